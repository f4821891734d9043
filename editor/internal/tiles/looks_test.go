package tiles

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/jpeg"
	"os"
	"slices"
	"testing"

	"karst/exchange"
	"karst/render"
	"karst/render/gputest"
	"karst/render/look"
	"karst/render/offline"
	"karst/world"
)

var update = flag.Bool("update", false, "render the pictures of the presets again")

var lookSize = image.Pt(256, 144)

// A stage is a template, and one of its cameras.
type stage struct {
	template string
	camera   int
}

// stages has the presets that are not shown on the castle.
var stages = map[string]stage{
	"default": {"castle", 1}, "toy": {"castle", 1}, "studio": {"castle", 1}, "valley": {"terrain", 0}, "glade": {"glade", 0}, "limestone": {"limestone", 0},
	"planet": {"planet", 1},
	"cave":   {"cavern", 2}, "cavern": {"cavern", 0}, "contour": {"cavern", 1}, "neutral": {"cavern", 1},
	"contour-sharp": {"cavern", 1}, "contour-grain": {"cavern", 1}, "blocky": {"cavern", 1},
}

func TestEveryPresetHasAPicture(t *testing.T) {
	if *update {
		renderPresets(t)
		return
	}
	for _, name := range look.PresetNames() {
		if m, err := jpeg.Decode(bytes.NewReader(Look(name))); err != nil || m.Bounds().Size() != lookSize {
			t.Errorf("%s has none (%v): run go test ./editor/internal/tiles -update", name, err)
		}
	}
}

func renderPresets(t *testing.T) {
	check := func(t *testing.T, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	device := gputest.Open(t)
	r, err := render.New(device, render.Options{})
	check(t, err)
	defer r.Close()
	scene, shown := render.Scene{Width: lookSize.X, Height: lookSize.Y}, ""
	var cameras []world.Camera
	names, stageOf := look.PresetNames(), func(name string) stage { return cmp.Or(stages[name], stage{template: "castle"}) }
	// Each template is generated once.
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(stageOf(a).template, stageOf(b).template) })
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			on := stageOf(name)
			if on.template != shown {
				state, err := exchange.FromTemplate(on.template, 1)
				check(t, err)
				r.Reset()
				scene.World, cameras, shown = state.World(), state.Document().Cameras(), on.template
			}
			scene.Camera = cameras[on.camera]
			scene.Look, _ = look.Preset(name)
			check(t, r.Still(t.Context(), scene, render.StillOptions{Samples: offline.DefaultSamples(device.Info()), Denoise: true}))
			picture, err := r.Screen()
			check(t, err)
			var encoded bytes.Buffer
			check(t, jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: 90}))
			check(t, os.WriteFile("looks/"+name+".jpg", encoded.Bytes(), 0o666))
		})
	}
}
