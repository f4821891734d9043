package render_test

import (
	"context"
	"image"
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

func block() *world.World {
	return worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 20), Material: 1})
}

func TestATileSeesItsPartOfTheWhole(t *testing.T) {
	r := newRig(t, render.Options{})
	for _, parallel := range []bool{false, true} {
		whole := scene(block(), [3]float64{-9.3, -14.1, 31.7}, [3]float64{10, 10, 10}, 24)
		whole.Width, whole.View, whole.Camera.Orthographic = 40, render.Depth, parallel
		want := r.still(whole, 1)
		tile := whole
		tile.Width, tile.Height, tile.Tile = 17, 9, render.Tile{Whole: image.Pt(40, 24), Corner: image.Pt(21, 3)}
		for i, got := range r.still(tile, 1) {
			x, y := i%17, i/17
			if want := want[(y+3)*40+x+21]; math.Abs(float64(got[0]-want[0])) > 1e-3 {
				t.Fatalf("parallel %v: the depth at %d, %d is %g, and %g in the whole", parallel, x, y, got[0], want[0])
			}
		}
		lens := tile.Lens()
		if u, v, _ := lens.Project(lens.Origin(0.2, 0.7).Add(lens.Direction(0.2, 0.7))); math.Hypot(u-0.2, v-0.7) > 1e-9 {
			t.Errorf("a ray through 0.2, 0.7 projects to %g, %g", u, v)
		}
	}
}

func TestCoverageIsTheAreaOfTheWorld(t *testing.T) {
	r := newRig(t, render.Options{})
	s := scene(block(), [3]float64{10, -40, 10}, [3]float64{10, 10, 10}, 24)
	s.View, s.Look = render.Draft, look.Default()
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: 64, Transparent: true}); err != nil {
		t.Fatal(err)
	}
	radiance, sum := must(r.Radiance()), 0.0
	for i, covered := range must(r.Coverage()) {
		if sum += float64(covered); (covered == 0) != (radiance[i] == [3]float32{}) {
			t.Fatalf("pixel %d has coverage %g and radiance %v", i, covered, radiance[i])
		}
	}
	if side := 24 * 10 / (40 * math.Tan(math.Pi/6)); math.Abs(sum-side*side) > 0.01*side*side {
		t.Errorf("the face covers %g pixels, want %g", sum, side*side)
	}
}
