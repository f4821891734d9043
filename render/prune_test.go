package render_test

import (
	"flag"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/world"
)

var litUnpruned = flag.Bool("unpruned", false, "compare lit pictures too with those of whole kernels, which are slow to compile")

// The driver, which specialises the whole kernels by itself, is the twin.
func TestPrunedKernelsDrawWhatWholeOnesDo(t *testing.T) {
	plain := render.Scene{World: garden(), Camera: world.Camera{Eye: [3]float64{-3, -19, 7}, Target: [3]float64{0, 0, 5}, FOV: 75}, Look: look.Default(), Width: 32, Height: 24}
	draft := plain
	draft.View = render.Draft
	scenes := []render.Scene{draft}
	if *litUnpruned {
		scenes = append(scenes, set(plain, "surface.shape=contour", "fog.density=100", "clouds.cover=0.5", "surface.leaves=0.5"))
	}
	for _, s := range scenes {
		picture := func(pruned bool) [][3]float32 {
			r := must(render.New(sharedDevice(t), render.Options{BudgetBytes: 64 << 20}))
			defer r.Close()
			r.Prune(pruned)
			return rig{t, r}.still(s, 2)
		}
		whole := picture(false)
		apart := rootMeanSquare(picture(true), whole) / mean(whole)[1]
		if t.Logf("%v: %g apart", s.View, apart); !(apart < 1e-3) {
			t.Errorf("the %v view differs", s.View)
		}
	}
}
