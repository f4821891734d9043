package sheet

import (
	"bytes"
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/tools/caves"
	"karst/tools/caves/cavetest"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawn(t *testing.T, title, name string) *Sheet {
	marker := scene.Marker.New([3]float64{160, 120, 0})
	marker.Name = name
	d := must(cavetest.New(nil).Put(marker))
	store := world.NewView(d.World).Store
	return must(Draw(t.Context(), d, store, must(caves.Of(t.Context(), d, store, nil)), title, nil))
}

func TestTextsStayTexts(t *testing.T) {
	const title, name = `</title><script>"&`, "Höhle <b>&amp;\x01\n]]>"
	var file bytes.Buffer
	if err := drawn(t, title, name).WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	var read struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(file.Bytes(), &read); err != nil || read.Title != title {
		t.Fatalf("the title is %q: %v", read.Title, err)
	}
	for _, want := range []string{title, "Höhle <b>&amp; ]]>", "Entrance 1", "68 m", "N", "Stream or pool"} {
		if !slices.Contains(read.Texts, want) {
			t.Errorf("no text says %q", want)
		}
	}
	if slices.ContainsFunc(read.Texts, func(text string) bool { return strings.HasPrefix(text, "Shaft;") }) {
		t.Error("the legend has a symbol that the sheet lacks")
	}
}

func TestThePlanHasTheCavesShape(t *testing.T) {
	s := drawn(t, "T", "End")
	picture := must(s.Image(t.Context(), pageWidth))
	tint, inPlan := (&draughtsman{}).tint(0), 0
	// The plan is the only thing in the upper left of the page.
	for y := margin + headHeight; y < 750; y++ {
		for x := margin; x < pageWidth-margin-sideWidth-36; x++ {
			if c := picture.RGBAAt(x, y); c.R == tint.R && c.G == tint.G && c.B == tint.B || c.R == water.R && c.B == water.B {
				inPlan++
			}
		}
	}
	const width = 2*cavetest.Radius + 1
	if want := (400 + 120 + 160 + width) * width * mostScale * mostScale; math.Abs(float64(inPlan)/want-1) > 0.08 {
		t.Errorf("its passages take %d pixels, want %.0f", inPlan, want)
	}
}
