package render_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

var whiteLight = [3]uint8{255, 255, 255}

// areaAbove returns a lamp of power 1 that points down, and its radiance.
func areaAbove(at [3]float64, shape world.AreaShape, width, height, spread float32) (world.Lamp, float64) {
	area := float64(width * height)
	if shape == world.Disc {
		area *= math.Pi / 4
	}
	a := world.Area{Shape: shape, Across: [3]float64{1, 0, 0}, Width: width, Height: height, Spread: spread}
	return world.Lamp{At: at, Aim: [3]float64{0, 0, -1}, Colour: whiteLight, Power: 1, Area: a}, 100 * math.Pi / area
}

// discFactor is the form factor from a point to a parallel disc whose axis passes some way aside.
func discFactor(radius, height, aside float64) float64 {
	sum := height*height + aside*aside
	return (1 - (sum-radius*radius)/math.Sqrt((sum+radius*radius)*(sum+radius*radius)-4*radius*radius*aside*aside)) / 2
}

// polygonFactor is Lambert's form factor from the origin, facing up, to a polygon.
func polygonFactor(corners ...mgl64.Vec3) (sum float64) {
	for i, corner := range corners {
		a, b := corner.Normalize(), corners[(i+1)%len(corners)].Normalize()
		sum += math.Acos(a.Dot(b)) * a.Cross(b).Normalize()[2] / (2 * math.Pi)
	}
	return math.Abs(sum)
}

func TestAreaLightsLightAFloorByTheirFormFactors(t *testing.T) {
	type lit struct {
		lamp world.Lamp
		want float64
	}
	cases := map[string]lit{}
	for _, height := range []float64{0.5, 20, 300} {
		l, radiance := areaAbove([3]float64{10, -2, height}, world.Rectangle, 40, 20, 180)
		factor := cornerFactor(10, 12, height) + cornerFactor(10, 8, height) + cornerFactor(30, 12, height) + cornerFactor(30, 8, height)
		cases[fmt.Sprint("a rectangle at ", height)] = lit{l, radiance * factor}
		l, radiance = areaAbove([3]float64{6, 8, height}, world.Disc, 24, 24, 180)
		cases[fmt.Sprint("a disc at ", height)] = lit{l, radiance * discFactor(12, height, 10)}
	}
	l, radiance := areaAbove([3]float64{8, 3, 7}, world.Rectangle, 30, 10, 180)
	l.Aim, l.Area.Across = [3]float64{-1, 0, 0}, [3]float64{0, 1, 0}
	cases["a window"] = lit{l, radiance * polygonFactor(mgl64.Vec3{8, -12, 2}, mgl64.Vec3{8, 18, 2}, mgl64.Vec3{8, 18, 12}, mgl64.Vec3{8, -12, 12})}
	l.Aim = [3]float64{1, 0, 0}
	cases["the back of one"] = lit{l, 0}
	// Where a point sees nothing but the light within the spread, it gets all that leaves as much of the light.
	l, radiance = areaAbove([3]float64{3, 1, 30}, world.Rectangle, 40, 30, 20)
	cases["a narrow beam"] = lit{l, radiance}
	l.At[0] = 26
	cases["the floor beside it"] = lit{l, 0}

	// A ceiling at the height of the middle lights is flush with them.
	w := fill(withMaterials(world.Plain("", 255, 255, 255), world.Plain("", 0, 0, 0)), world.Pos{-60, -60, -4}, world.Pos{60, 60, 0}, 1)
	r := newLiveRig(t)
	for name, c := range cases {
		s := scene(w, [3]float64{0, -0.1, 0.3}, [3]float64{}, 32)
		if c.lamp.At[2] == 20 {
			s.World = fill(w, world.Pos{-60, -60, 20}, world.Pos{60, 60, 21}, 2)
		}
		s.Lights, s.Camera.FOV, s.Look.Light.Bounces = render.NewLights(c.lamp), 0.5, 0
		r.Reset()
		within(t, name+", converged", mean(r.still(s, 8))[1], c.want, 0.015)
		within(t, name+", live", mean(r.denoised(s, 4))[1], c.want, 0.03)
		probes := slices.Repeat([]world.Probe{{At: [3]float64{0, 0, 0.001}, Normal: [3]float32{0, 0, 1}}}, 500)
		within(t, name+", baked", meanLight(must(r.Bake(t.Context(), s, probes, render.BakeOptions{Samples: 8})), 1), c.want, 0.015)
	}
}

// A white metal gives back all the light, so it shows the radiance of an area that fills its lobe, however near or wide that is.
func TestMirrorsAndGlossyMetalShowAreaLights(t *testing.T) {
	// Each is 20 over the floor, where the eye's reflection passes 4 to the side of its middle. The others are out of the way.
	lamp := func(shape world.AreaShape, width, spread float32) (lamps []world.Lamp, radiance float64) {
		for i := range 9 {
			l, _ := areaAbove([3]float64{300 * float64(i-4), 400, 20}, world.Disc, 9, 9, 20)
			lamps = append(lamps, l)
		}
		l, radiance := areaAbove([3]float64{3, 3, 20}, shape, width, width, spread)
		return append(lamps, l), radiance * l.Area.Gain()
	}
	r := newLiveRig(t)
	for name, c := range map[string]struct {
		floor         world.Material
		shape         world.AreaShape
		width, spread float32
		roof          int32
		share         float64
	}{
		"a mirror":                {metal(0), world.Rectangle, 7, 180, 20, 1},
		"a mirror, past a disc":   {metal(0), world.Disc, 7, 180, 20, 0},
		"a mirror, in a beam":     {metal(0), world.Disc, 12, 60, 20, 1},
		"a mirror, under a shade": {metal(0), world.Rectangle, 7, 180, 19, 0},
		"glass":                   {glass(1.5, 0), world.Rectangle, 7, 180, 20, 0.04},
		"glossy metal":            {metal(0.15), world.Rectangle, 60, 180, 20, 1},
	} {
		// The unused glass has all need the same kernels.
		w := fill(withMaterials(c.floor, world.Plain("", 0, 0, 0), glass(1.5, 0)), world.Pos{-60, -60, -1}, world.Pos{60, 60, 0}, 1)
		w = fill(w, world.Pos{-60, -60, -2}, world.Pos{60, 60, -1}, 2)
		s := scene(fill(w, world.Pos{-60, -60, c.roof}, world.Pos{60, 60, 21}, 2), [3]float64{0, -0.01, 10}, [3]float64{}, 24)
		lamps, radiance := lamp(c.shape, c.width, c.spread)
		s.Lights, s.Camera.FOV, s.Look.Light.Bounces = render.NewLights(lamps...), 0.1, 0
		for way, pixels := range r.bothWays(s, 16) {
			within(t, "the "+way+" light in "+name, mean(pixels)[1], c.share*radiance, 0.04)
			even := slices.Repeat([][3]float32{{float32(radiance), float32(radiance), float32(radiance)}}, len(pixels))
			if noise := rootMeanSquare(pixels, even) / radiance; c.share == 1 && noise > 0.2 {
				t.Errorf("the %s light in %s is out by %.2f in a pixel", way, name, noise)
			}
		}
	}
}

func TestTheLivePictureKeepsUpWithFlicker(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(32)
	s.World = s.World.WithMaterials(s.World.Materials.With(2, world.Plain("", 200, 190, 170)))
	lamp := world.Lamp{At: [3]float64{0, -5, 12}, Colour: whiteLight, Power: 1}
	s.Lights = render.NewLights(lamp)
	steady := mean(r.still(s, 32))[1]
	for _, kind := range []world.FlickerKind{world.Torch, world.FaultyTube} {
		lamp.Flicker = world.Flicker{Kind: kind, Amount: 0.7, Speed: 1, Seed: 3}
		s.Lights, s.Flicker = render.NewLights(lamp), 3
		r.drift(&s, 6)
		var squares, swing float64
		const frames = 45
		for frame := range frames {
			s.Flicker = 3 + float64(frame)/60
			r.frame(s)
			got, want := mean(must(r.Radiance()))[1]/steady, float64(lamp.When(s.Flicker).Power)
			squares, swing = squares+(got-want)*(got-want)/frames, swing+(want-1)*(want-1)/frames
		}
		t.Logf("flicker %d: error %.3f, swing %.3f", kind, math.Sqrt(squares), math.Sqrt(swing))
		if math.Sqrt(squares) > 0.03 || math.Sqrt(swing) < 0.08 {
			t.Errorf("flicker %d swings by %.3f, and the picture is off by %.3f", kind, math.Sqrt(swing), math.Sqrt(squares))
		}
	}
	// Paused, it goes by the look's clock, and comes to rest.
	lamp.Flicker.Kind = world.Torch
	s.Lights, s.Flicker, s.Look.Quality.Samples = render.NewLights(lamp), 0, 40
	r.converge(s)
	within(t, "a paused torch", mean(must(r.Radiance()))[1], steady*float64(lamp.When(s.LookSeconds()).Power), 0.02)
}

// A sealed room gets no light from outside, so a lamp there may change nothing in it.
func TestABrightLampBeyondTheRockDoesNotStarveThoseInARoom(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(32)
	near := world.Lamp{At: [3]float64{0, -5, 12}, Colour: whiteLight, Power: 1}
	var probes []world.Probe
	for i := range 1000 {
		probes = append(probes, world.Probe{At: [3]float64{float64(i%10) + 5, float64(i / 100), 0.01}, Normal: [3]float32{0, 0, 1}})
	}
	// Noise is no loss of light, but smoothing and the tone curve make one of it. So the typical point is judged, and not the mean.
	medians := func(lamps ...world.Lamp) (baked, pictured float64) {
		s.Lights = render.NewLights(lamps...)
		var atProbes, atPixels []float64
		for _, found := range must(r.Bake(t.Context(), s, probes, render.BakeOptions{Samples: 24})) {
			atProbes = append(atProbes, meanLight([]world.Irradiance{found}, 1))
		}
		for _, pixel := range r.still(s, 24) {
			atPixels = append(atPixels, float64(pixel[1]))
		}
		return slices.Sorted(slices.Values(atProbes))[len(atProbes)/2], slices.Sorted(slices.Values(atPixels))[len(atPixels)/2]
	}
	wantBaked, wantPictured := medians(near)
	baked, pictured := medians(near, world.Lamp{At: [3]float64{100, -300, 300}, Colour: whiteLight, Power: 1e6})
	within(t, "a typical probe", baked, wantBaked, 0.03)
	within(t, "a typical pixel", pictured, wantPictured, 0.1)
}
