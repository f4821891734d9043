package render_test

import (
	"context"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"karst/exchange"
	"karst/render"
)

// TestWindPictures leaves playing frames of a template beside the converged one.
func TestWindPictures(t *testing.T) {
	dir, name := os.Getenv("KARST_TEST_PICTURES"), os.Getenv("KARST_TEST_TEMPLATE")
	if name == "" {
		return
	}
	r, state := newRig(t, render.Options{BudgetBytes: 3 << 30}), must(exchange.FromTemplate(name, 1))
	d := state.Document()
	s := set(render.Scene{World: d.World, Lights: render.NewLights(d.Lamps()...), Camera: state.View, Look: d.Look, Width: 1920, Height: 1080}, "wind.sway=1", "wind.waves=1", "quality.auto=false")
	save := func(what string) {
		f := must(os.Create(filepath.Join(dir, name+"-"+what+".png")))
		defer f.Close()
		must(0, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(f, must(r.Screen())))
	}
	s.Blow = 100
	must(0, r.Still(context.Background(), s, render.StillOptions{Samples: 16, Denoise: true}))
	for range 60 {
		s.Blow += 1.0 / 60
		r.frame(s)
	}
	save("playing")
	must(0, r.Still(context.Background(), s, render.StillOptions{Samples: 128, Denoise: true}))
	save("still")
}
