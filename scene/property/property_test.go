package property

import (
	"math"
	"strings"
	"testing"
)

type flavour uint8

type lamp struct {
	Power   float32
	Rays    int
	On      bool
	Flavour flavour
	Shape   string
	Tint    [3]uint8
	Size    [3]float64
	Mask    File
	Note    string
	Heading float64
}

var usualLamp = lamp{Power: 0.1, Rays: 2, Shape: "ball", Size: [3]float64{1, 1, 1}}

var lampSchema = NewSchema(usualLamp,
	Bind(func(l *lamp) *float32 { return &l.Power }, Property{Key: "power", Max: 10}),
	Bind(func(l *lamp) *int { return &l.Rays }, Property{Key: "rays", Min: 1, Max: 8}),
	Bind(func(l *lamp) *bool { return &l.On }, Property{Key: "on"}),
	Bind(func(l *lamp) *flavour { return &l.Flavour }, Property{Key: "flavour", Choices: []string{"warm", "cold"}}),
	Bind(func(l *lamp) *string { return &l.Shape }, Property{Key: "shape", Choices: []string{"ball", "box"}}),
	Bind(func(l *lamp) *[3]uint8 { return &l.Tint }, Property{Key: "tint"}),
	Bind(func(l *lamp) *[3]float64 { return &l.Size }, Property{Key: "size", Min: 1, Max: 9}),
	Bind(func(l *lamp) *File { return &l.Mask }, Property{Key: "mask", Extensions: []string{"png"}}),
	Bind(func(l *lamp) *string { return &l.Note }, Property{Key: "note"}),
	Bind(func(l *lamp) *float64 { return &l.Heading }, Property{Key: "heading", Min: -180, Max: 180, Wraps: true}),
)

func TestEveryTypeIsSetFromTextAndWrittenAgain(t *testing.T) {
	got := usualLamp
	for _, c := range []struct{ key, typed, written string }{
		{"power", " 0.3", "0.3"}, {"rays", "4", "4"}, {"on", "Yes", "true"}, {"flavour", "COLD", "cold"}, {"shape", "Box", "box"},
		{"tint", "FFa040", "#ffa040"}, {"size", "2, 3.5,4", "2,3.5,4"}, {"mask", "a b.png", "a b.png"}, {"note", "30", "30"},
	} {
		if err := lampSchema.Set(&got, c.key, c.typed); err != nil {
			t.Fatal(err)
		}
		if text := lampSchema.Only(c.key)[0].Text(&got); text != c.written {
			t.Errorf("%s=%s is written as %s", c.key, c.typed, text)
		}
	}
	if want := (lamp{0.3, 4, true, 1, "box", [3]uint8{255, 160, 64}, [3]float64{2, 3.5, 4}, File{Path: "a b.png"}, "30", 0}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if power := lampSchema[0].Default; power != Number(0.1) {
		t.Errorf("the default power is %v", power)
	}
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for _, c := range [][3]string{
		{"power", "NaN", "power must be from 0 to 10"}, {"power", "1,5", "a number"}, {"rays", "1.5", "whole"}, {"on", "2", "true or false"},
		{"flavour", "hot", "warm, cold"}, {"tint", "#fff", "#ffa040"}, {"size", "1,2", "three numbers"}, {"size", "1,2,30", "from 1 to 9"},
		{"pwoer", "1", "did you mean power?"},
	} {
		got := usualLamp
		if err := lampSchema.Set(&got, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) || got != usualLamp {
			t.Errorf("%s=%s gives %v and %+v", c[0], c[1], err, got)
		}
	}
}

func TestClampBringsAllIntoRange(t *testing.T) {
	got := lamp{Power: float32(math.NaN()), Rays: 99, Flavour: 7, Shape: "pear", Size: [3]float64{0, 5, 50}}
	lampSchema.Clamp(&got)
	if want := (lamp{Power: 0.1, Rays: 8, Shape: "ball", Size: [3]float64{1, 5, 9}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBlending(t *testing.T) {
	a := lamp{Power: 0, Rays: 1, Shape: "ball", Size: [3]float64{1, 1, 1}, Heading: 170}
	b := lamp{Power: 8, Rays: 8, On: true, Shape: "box", Tint: [3]uint8{255, 0, 100}, Size: [3]float64{5, 1, 9}, Heading: -110}
	want := lamp{Power: 2, Rays: 3, Shape: "ball", Tint: [3]uint8{64, 0, 25}, Size: [3]float64{2, 1, 3}, Heading: -170}
	if got := lampSchema.Blend(a, b, 0.25); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := lampSchema.Blend(a, b, 1); got != b {
		t.Errorf("the end is %+v", got)
	}
}

func TestGuessLosesNothingTyped(t *testing.T) {
	for text, want := range map[string]Value{
		"30": Number(30), "-1.50": Number(-1.5), "true": Switch(true), "#ff0000": RGB(Colour{255}), "1,2,3": Vector([3]float64{1, 2, 3}),
		"007": Text("007"), "1e3": Text("1e3"), "NaN": Text("NaN"), "+Inf": Text("+Inf"), "facade": Text("facade"), "": Text(""),
		"1,000,000": Text("1,000,000"), "12345678901234567890": Text("12345678901234567890"),
	} {
		if got := Guess(text); got != want {
			t.Errorf("%q is taken for %#v", text, got)
		}
	}
}

func TestValuesAreNeverChangedInPlace(t *testing.T) {
	two := Values{}.With("b", Number(2)).With("a", Number(1))
	changed := two.With("a", Text("x")).With("c", Number(3)).Without("b")
	list := func(s Values) (text string) {
		for key, v := range s.All() {
			text += key + "=" + v.String() + " "
		}
		return text
	}
	if list(two) != "a=1 b=2 " || list(changed) != "a=x c=3 " {
		t.Errorf("got %q and %q", list(two), list(changed))
	}
}
