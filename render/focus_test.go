package render_test

import (
	"math"
	"testing"

	"karst/render"
	"karst/world"
)

// spreadOf returns the light in a picture, and its root mean square distance from the middle, in pixels.
func spreadOf(pixels [][3]float32, size int) (light, radius float64) {
	for i, p := range pixels {
		x, y := float64(i%size)-float64(size-1)/2, float64(i/size)-float64(size-1)/2
		light, radius = light+float64(p[1]), radius+float64(p[1])*(x*x+y*y)
	}
	return light, math.Sqrt(radius / light)
}

func TestBothLensesSpreadAPointAsOpticsSays(t *testing.T) {
	// One glowing voxel, 10 m away and 4 pixels wide, before a black wall.
	const size, depth, pixelsAVoxel = 192, 100.0, 4.0
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, 1), world.Plain("", 0, 0, 0)), world.Pos{-40, 101, -40}, world.Pos{40, 102, 40}, 2)
	w = fill(w, world.Pos{0, 100, 0}, world.Pos{1, 101, 1}, 1)
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{0.5, 0, 0.5}, [3]float64{0.5, 1, 0.5}, size)
	s.Camera.FOV = 2 * math.Atan(size/2/pixelsAVoxel/depth) * 180 / math.Pi
	s.Look.Light.Bounces, s.Look.Quality.Samples, s.Look.Quality.Auto = 0, 2, false
	r.converge(s)
	_, sharp := spreadOf(must(r.Radiance()), size)

	s.Look.Focus.Aperture = 50
	cases := map[float64]float64{10: 0, 6.667: 5, 20: 5} // the focus, and the radius of the disc in pixels
	check := func(lens string, pixels [][3]float32, tolerance float64) {
		t.Helper()
		got, radius := spreadOf(pixels, size)
		disc := cases[s.Look.Focus.Distance]
		within(t, lens+": the light", got, pixelsAVoxel*pixelsAVoxel, 0.15)
		within(t, lens+": the spread", radius, math.Sqrt(sharp*sharp+disc*disc/2), tolerance)
	}
	r.ResetTimers()
	for s.Look.Focus.Distance = range cases {
		r.converge(s)
		if check("live", must(r.Radiance()), 0.15); levelsApart(must(r.Screen()), developed(s, must(r.Radiance()))) > 1 {
			t.Error("the screen does not show the blurred radiance")
		}
	}
	if r.Metrics().PrimaryRays > 0 {
		t.Error("focusing restarted the picture")
	}
	for s.Look.Focus.Distance = range cases {
		check("plain", r.still(s, 12), 0.06)
	}
}
