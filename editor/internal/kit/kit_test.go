package kit

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

var laptop = Options{Width: 1200, Height: 680}

func expectPixel(t *testing.T, picture *image.RGBA, what string, at imgui.Vec2, want color.Color) {
	t.Helper()
	if got := picture.RGBAAt(int(at.X), int(at.Y)); got != color.RGBAModel.Convert(want) {
		t.Errorf("%s at %v is %v, want %v", what, at, got, want)
	}
}

func TestSampleFollowsTheScale(t *testing.T) {
	s := newSample(t, laptop)
	first := s.centre
	s.Toast(Success, "Exported cavern.vox")
	for _, scale := range []float32{1, 2, 1.5} {
		s.Feed(input.Event{Kind: input.Resize, Width: int(1200 * scale), Height: int(680 * scale), Scale: scale})
		s.settle()
		picture := s.picture(fmt.Sprint("scale-", scale))
		centre := box{point(s.centre.Min), point(s.centre.Max)}
		expectPixel(t, picture, "the viewport's first pixel", centre.min, viewColor)
		expectPixel(t, picture, "the viewport's last pixel", centre.max.Sub(xy(1, 1)), viewColor)
		expectPixel(t, picture, "the left panel", xy(Px(100), centre.max.Y-Px(20)), ColorPanel)
		expectPixel(t, picture, "the menu bar", px(600, 10), ColorChrome)
		expectPixel(t, picture, "the chosen tool", s.places["Add"].min.Add(px(3, 16)), ColorAccent)
		expectPixel(t, picture, "the top of its icon", s.places["Add"].min.Add(px(14, 11)), ColorOnAccent)
		expectPixel(t, picture, "the toast", xy(centre.centre().X, centre.max.Y-Px(24)), ColorRaised)
		if got, want := centre.width(), float32(first.Dx())*scale; got < want-4 || got > want+4 {
			t.Errorf("at scale %v the viewport is %v wide, want %v", scale, got, want)
		}
	}
}

func TestControlsTakeInput(t *testing.T) {
	s := newSample(t, laptop)
	s.play("click %s\nclick %s\nclick %s\nclick %s", s.at("Paint", 0.5), s.at("shape", 0.8), s.at("mirror", 0.05), s.at("radius", 2.0/3))
	if s.tool != 2 || s.shape != 1 || s.mirror || s.radius != 16 { // 64 to the power of two thirds
		t.Errorf("tool %d, shape %d, mirror %v, radius %v", s.tool, s.shape, s.mirror, s.radius)
	}
	s.play("click %s Ctrl\ntype 900\nkey Enter\nclick %s", s.at("radius", 0.2), s.at("origin", 0.5))
	s.play("type -7\nkey Enter\nclick %s", s.at("name", 0.9))
	if !s.WantsKeyboard() || !s.WantsMouse() || s.Cursor() != input.CursorText {
		t.Error("the text field does not have the input")
	}
	s.play("type Ore #1 é\nkey Enter\nclick %s", s.at("look", 0.5))
	s.picture("combo")
	s.play("click %v %v\nclick %s", s.places["look"].centre().X, s.places["look"].max.Y+40, s.at("colour", 0.5))
	s.picture("picker")
	s.play("click %v %v\nkey Esc\nmove 600 300", s.places["colour"].min.X+20, s.places["colour"].max.Y+40)
	if s.radius != 64 || s.origin != [3]int32{-12, -7, 256} || s.name != "Ore #1 é" || s.look != 1 || s.tint == rgb(0xb9a482) {
		t.Errorf("radius %v, origin %v, name %q, look %d, tint %v", s.radius, s.origin, s.name, s.look, s.tint)
	}
	if s.WantsKeyboard() || s.WantsMouse() {
		t.Error("the viewport does not have the input")
	}
}

func TestDialog(t *testing.T) {
	s := newSample(t, laptop)
	for key, want := range map[string]int{"Esc": 1, "Enter": 2} {
		s.play("click %s", s.at("file", 0.5))
		s.play("move %s", s.at("recent", 0.5))
		s.picture("menu")
		s.play("move %s", s.at("quit", 0.1))
		s.play("click %s\nmove 400 500", s.at("quit", 0.1))
		if got := s.picture("dialog").RGBAAt(400, 500); got.B > viewColor.B/2 || !s.WantsMouse() || !s.WantsKeyboard() {
			t.Errorf("the viewport is %v, and still takes input, behind a dialog", got)
		}
		if s.play("key %s", key); s.answer != want {
			t.Errorf("%s chose %d, want %d", key, s.answer, want)
		}
	}
	s.asking = true
	s.settle()
	s.asking = false
	s.play("move 401 500")
	if s.WantsMouse() || s.WantsKeyboard() {
		t.Error("a dialog that is no longer shown still takes input")
	}
}

func TestWindowSleepsOnceTipsAndToastsAreDone(t *testing.T) {
	s := newSample(t, laptop)
	s.play("move %s", s.at("Erase", 0.5))
	s.Toast(Failure, "cave.vox could not be opened: it ends in the middle of a model. Export it again from the program that made it.")
	tip := s.places["Erase"].centre().Add(px(275, 40))
	expectPixel(t, s.picture("toast"), "the viewport, before the tip", tip, viewColor)
	frames := 0
	for after, due := s.NextFrame(); due; after, due = s.NextFrame() {
		if s.frame(max(after, frameTime)); frames > 20 {
			t.Fatal("the interface never comes to rest")
		}
		frames++
	}
	if s.now < 5*time.Second || len(s.toasts) != 0 {
		t.Errorf("%d toasts are left after %v", len(s.toasts), s.now)
	}
	expectPixel(t, s.picture("tip"), "the tip", tip, ColorRaised)
}

func TestLayoutIsSavedInUnits(t *testing.T) {
	s := newSample(t, laptop)
	standard := s.centre
	s.play("move %d 400", standard.Min.X-1)
	s.play("drag %d 400 %d 400", standard.Min.X-1, standard.Min.X+59)
	if s.centre.Min.X != standard.Min.X+60 {
		t.Fatalf("dragging the splitter by 60 took the viewport from %v to %v", standard, s.centre)
	}
	saved := s.SaveLayout()
	if got, want := newSampleLaidOut(t, Options{Width: 2400, Height: 1360, Scale: 2}, saved).centre.Min.X, 2*s.centre.Min.X; got != want {
		t.Errorf("at twice the scale the viewport starts at %d, want %d", got, want)
	}
	if got := newSampleLaidOut(t, Options{Width: 1200, Height: 680}, saved[:len(saved)/2]).centre; got != standard {
		t.Errorf("half a layout gave %v, want %v", got, standard)
	}
	s.ResetLayout()
	if s.settle(); s.centre != standard {
		t.Errorf("after a reset the viewport is %v, want %v", s.centre, standard)
	}
}

func TestNamesStayText(t *testing.T) {
	c := New(laptop)
	defer c.Close()
	c.Begin(frameTime)
	defer c.End()
	const name = "50%s ##ore\x00!"
	// A label is measured up to its id, and a C string up to its first zero.
	if got, want := imgui.CalcTextSizeV(Literal(name), true, -1).X, imgui.CalcTextSize("50%s ##ore !").X; got != want {
		t.Errorf("the label is %v wide, want %v", got, want)
	}
	if short := Elide(strings.Repeat("é", 500), 100); TextWidth(short) > 100 || TextWidth("é"+short) <= 100 || !strings.HasSuffix(short, "…") {
		t.Errorf("elided to %q", short)
	}
}

func TestWhatIsNotANumberIsNotTaken(t *testing.T) {
	c := New(laptop)
	defer c.Close()
	slider, halves, number := float32(3), [3]float64{3, 3, 3}, 3.0
	for name, control := range map[string]func(){
		"slider": func() { SliderRow("a", &slider, Range{Max: 9}) },
		"halves": func() { Halves3Row("b", &halves, 0, 9) },
		"number": func() { NumberField("c", &number, 9, 1, "") },
	} {
		var at imgui.Vec2
		frames := func(events ...input.Event) {
			c.Feed(events...)
			for range settleFrames {
				c.Begin(time.Second) // so that no click is a double one
				Panel(name, false, func() { control(); at = itemBox().centre() })
				c.End()
			}
		}
		frames()
		for _, typed := range []string{"4", "nan"} {
			for _, frame := range must(input.ParsePlayback(strings.NewReader(fmt.Sprintf("click %v %v Ctrl\ntype %s\nkey Enter", at.X, at.Y, typed)))) {
				frames(frame.Events...)
			}
		}
	}
	if slider != 4 || halves != [3]float64{3, 4, 3} || number != 4 {
		t.Errorf("typing 4 and then nan gave %v, %v and %v", slider, halves, number)
	}
}
