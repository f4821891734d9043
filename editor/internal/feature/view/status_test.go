package view_test

import (
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/feature/view"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/scene"
	"karst/world"
)

func TestStatusBarNamesTheFaceAndTheView(t *testing.T) {
	w := rig.Slab().Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, -30}, Max: world.Pos{30, 30, -10}}})
	w = w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{50, 0, 0}, Max: world.Pos{70, 20, 20}}, Material: 2})
	var f feature.Feature
	r := rig.New(t, rig.Options{GPU: true, Features: func(env feature.Env) []feature.Feature {
		f = view.New(env)
		return []feature.Feature{f}
	}}).Open(scene.New(w), [3]float64{0, -130, 150}, [3]float64{})
	says := func(text string) {
		t.Helper()
		if all := f.Status(); !slices.ContainsFunc(all, func(s shell.Status) bool { return strings.Contains(s.Text, text) }) {
			t.Errorf("the status bar lacks %q: %v", text, all)
		}
	}
	r.Play("move %s", r.At(60.5, 0, 10.5))
	says(words.MaterialName(w.Materials, 2) + " at 60, 0, 10 · -Y face")
	r.Play("key Z\nmove %s", r.At(3.5, 4.5, -10))
	says(words.MaterialName(w.Materials, 1) + " at 3, 4, -10 · -Z face")
	says("X-ray: air is solid")

	for _, v := range render.Views() {
		if !r.Actions.Get("view." + v.String()).Can() {
			t.Errorf("the list lacks the view %v", v)
		}
	}
	r.Do("view.steps")
	says("Steps per ray: blue is few")

	r.Doc.ProposeSettings("Quality", func(s *scene.Settings) { s.Look.Quality.Auto, s.Look.Quality.Scale = false, 2 })
	for _, f := range rig.Playback("drag 600 300 620 300 right 3") {
		r.Frames(f.Events)
		if r.Stage.Picture.Status.Traced != r.Stage.Picture.Status.Size {
			break
		}
	}
	says("Upscaled 2×")
}
