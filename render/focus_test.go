package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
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

func TestATiltedOrParallelLensSpreadsAPointAsOpticsSays(t *testing.T) {
	// The voxel is in a wall 100 away, and 8 to the right of the axis and 6 above it. A voxel there is 4 pixels wide.
	const size, window, depth, pixelsAVoxel, right, up, radius = 192, 32, 100.0, 4.0, 8.0, 6.0, 2.5
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, 1), world.Plain("", 0, 0, 0)), world.Pos{-40, 100, -40}, world.Pos{40, 102, 40}, 2)
	w = fill(w, world.Pos{right, 100, up}, world.Pos{right + 1, 101, up + 1}, 1)
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{0.5, 0, 0.5}, [3]float64{0.5, depth, 0.5}, size)
	s.Camera.FOV = 2 * math.Atan(size/2/pixelsAVoxel/depth) * 180 / math.Pi
	s.Look.Light.Bounces, s.Look.Quality.Samples, s.Look.Quality.Auto = 0, 2, false
	corner := image.Pt(size/2+right*pixelsAVoxel-window/2, size/2-up*pixelsAVoxel-window/2)
	around := func(whole [][3]float32) (part [][3]float32) {
		for y := range window {
			part = append(part, whole[(corner.Y+y)*size+corner.X:][:window]...)
		}
		return part
	}
	const sharp = 2.5 // the variance, in pixels squared, of a square of 4 x 4 of them
	slope := func(rise float64) float64 { return math.Atan(rise) * 180 / math.Pi }
	for _, f := range []look.Focus{
		{Distance: 20}, {Distance: 20, OnTarget: true}, {Distance: 10, Tilt: slope(8)}, {Distance: 10, Swing: slope(-6)},
	} {
		f.Aperture = 2 * radius * 10
		s.Look.Focus = f
		if f.OnTarget {
			f.Distance = depth / 10
		}
		// Either lens spreads a point in proportion to how far it is from the plane of focus, along the axis.
		plane := 10*f.Distance + up*math.Tan(f.Tilt*math.Pi/180) + right*math.Tan(f.Swing*math.Pi/180)
		disc := pixelsAVoxel * radius * math.Abs(depth-plane) / (10 * f.Distance)
		for _, s.Camera.Orthographic = range []bool{false, true} {
			tile := s
			tile.Width, tile.Height, tile.Tile = window, window, render.Tile{Whole: image.Pt(size, size), Corner: corner}
			what := fmt.Sprintf("%+v, orthographic %v", f, s.Camera.Orthographic)
			_, spread := spreadOf(r.still(tile, 16), window)
			within(t, "a tile with "+what, spread, math.Sqrt(sharp+disc*disc/2), 0.08)
			r.converge(s)
			_, spread = spreadOf(around(must(r.Radiance())), window)
			within(t, "live with "+what, spread, math.Sqrt(sharp+disc*disc/2), 0.15)
		}
	}
}
