package render_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

// rig is a renderer on a validated device.
type rig struct {
	*testing.T
	*render.Renderer
}

// sharedDevice is one that the tests take turns on.
func sharedDevice(t *testing.T) *gpu.Device {
	t.Helper()
	return gputest.Shared(t)
}

func newRig(t *testing.T, o render.Options) rig {
	t.Helper()
	if o.BudgetBytes == 0 {
		o.BudgetBytes = 64 << 20
	}
	r, err := render.New(sharedDevice(t), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	t.Cleanup(r.ShareKernels())
	return rig{t, r}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func scene(w *world.World, eye, target [3]float64, size int) render.Scene {
	return render.Scene{
		World: w, Camera: world.Camera{Eye: eye, Target: target, FOV: 60},
		Look: must(look.Preset("neutral")), Width: size, Height: size,
	}
}

func point(p world.Pos) [3]float64 { return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])} }

// still returns the radiance of a plain picture.
func (r rig) still(s render.Scene, samples int) [][3]float32 {
	r.Helper()
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: samples}); err != nil {
		r.Fatal(err)
	}
	return must(r.Radiance())
}

// frame takes one live frame and waits for it.
func (r rig) frame(s render.Scene) render.Status {
	r.Helper()
	status := must(r.Frame(s))
	if err := r.Wait(); err != nil {
		r.Fatal(err)
	}
	return status
}

// converge takes live frames until there is nothing left to do.
func (r rig) converge(s render.Scene) render.Status {
	r.Helper()
	for range 200_000 {
		if status := r.frame(s); !status.Busy {
			return status
		}
	}
	r.Fatal("the picture never converged")
	return render.Status{}
}

func mean(pixels [][3]float32) (rgb [3]float64) {
	for _, p := range pixels {
		for i, v := range p {
			rgb[i] += float64(v) / float64(len(pixels))
		}
	}
	return rgb
}

// rubble returns a world of random shapes in a box, in many materials.
func rubble(r *rand.Rand, box world.Box, edits int) *world.World {
	w := worldtest.Blank(300)
	for range edits {
		e, _ := worldtest.RandomEdit(r, box, 300, 22)
		w = w.Apply(0, e)
	}
	return w
}
