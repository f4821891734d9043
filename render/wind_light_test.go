package render_test

import (
	"math"
	"slices"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/world"
)

// lakeside has a white floor with two slabs over it, of leaves and of rock. Further on is a lake, half of which is roofed.
func lakeside() *world.World {
	water := world.Material{Colour: [3]uint8{20, 60, 80}, Kind: world.Glass, Transparency: 1, IOR: 1.33, Traits: world.Water}
	unused := water.Running(world.Current{Falling: true}) // so that a breeze has the kernels of a gale, and one set does
	return built(world.Materials{{}, world.Plain("Rock", 200, 200, 200), world.Plain("Hedge", 90, 190, 60).With(world.Leaves), water, unused},
		boxOf(1, -30, -30, -2, 30, 30, 0), boxOf(2, -6, -36, 30, -1, -33, 31), boxOf(1, -6, -28, 30, -1, -25, 31),
		boxOf(3, 200, -64, -24, 512, 64, 0), boxOf(1, 384, -64, 10, 512, 64, 11))
}

func sunny(w *world.World, eye, target [3]float64, size int) render.Scene {
	s := set(scene(w, eye, target, size), "headlamp.strength=0", "sun.strength=1", "sky.strength=0.3", "sun.manual=true", "sun.azimuth=180", "sun.elevation=45",
		"sun.size=0.3", "light.caustics=off", "light.bounces=1", "weather.wind=6", "weather.wind_from=270", "wind.sway=1", "wind.waves=1")
	s.Look.Quality, s.Blow = must(look.QualityPreset("good")), 10
	return s
}

// The shadows lie side by side on the floor, under a camera that looks straight down: that of the leaves in the lower half of the picture.
func TestAShadowFollowsItsCasterWithNoSmear(t *testing.T) {
	const size, voxelsWide = 96, 20.0
	r, s := newLiveRig(t), sunny(lakeside(), [3]float64{0, -0.01, 20}, [3]float64{}, size)
	s.Camera.FOV = 2 * math.Atan(voxelsWide/2/20) * 180 / math.Pi
	leaves, rock := func(p [][3]float32) [][3]float32 { return p[size*size/2:] }, func(p [][3]float32) [][3]float32 { return p[:size*size/2] }
	// middles returns the mean X of the leaves and of their shadow, in voxels.
	middles := func(s render.Scene) (caster, shadow float64) {
		voxels, dark := r.drawn(s, world.Box{Min: world.Pos{-12, -42, 30}, Max: world.Pos{6, -29, 31}}), 0.0
		for p := range voxels {
			caster += (float64(p[0]) + 0.5) / float64(len(voxels))
		}
		picture := leaves(r.still(s, 2))
		lit := meanOver(picture, func(i int) bool { return i%size > size-4 })
		for i, p := range picture {
			if float64(p[1]) < lit/2 {
				shadow, dark = shadow+(float64(i%size)+0.5-size/2)*voxelsWide/size, dark+1
			}
		}
		return caster, shadow / dark
	}
	var casters []float64
	for _, seconds := range []float64{10, 12, 13.5} {
		s.Blow = seconds
		caster, shadow := middles(s)
		if casters = append(casters, caster); !(math.Abs(caster-shadow) < 0.2) {
			t.Errorf("at %g s the leaves are about X = %.2f, and their shadow about %.2f", seconds, caster, shadow)
		}
	}
	if slices.Max(casters)-slices.Min(casters) < 1 {
		t.Errorf("the leaves have hardly moved: %v", casters)
	}

	// The clock creeps, so that the picture is always playing, and takes one step in which the shadow jumps.
	play := func(from float64, frames int) [][3]float32 {
		for frame := range frames {
			s.Blow = from + float64(frame)*1e-5
			r.frame(s)
		}
		return must(r.Radiance())
	}
	const before, after = 11.25, 11.45
	s.Blow = after
	truth := r.still(s, 8)
	wrong := func(picture [][3]float32) (pixels int) {
		for i, p := range leaves(picture) {
			if math.Abs(float64(p[1]-leaves(truth)[i][1])) > 0.5*float64(truth[0][1]) {
				pixels++
			}
		}
		return pixels
	}
	s.Blow = before
	r.denoised(s, 8)
	old := play(before, 12)
	second := play(after, 2)
	third := play(after+1e-4, 1)
	fifth := play(after+2e-4, 2)
	restless := rootMeanSquare(rock(second), rock(third)) / float64(truth[0][1])
	t.Logf("%d pixels are wrong, then %d after two frames and %d after five; the still half changes by %.4f a frame", wrong(old), wrong(second), wrong(fifth), restless)
	if wrong(old) < 80 || wrong(second) > wrong(old)/2 || wrong(fifth) > wrong(old)/5 || restless > 0.01 {
		t.Error("the moving shadow is smeared, or the still one is restless")
	}

	// Paused at another time, it settles on the plain picture.
	s.Look.Quality.Samples = 12
	play(13.5, 1)
	s.Blow = after
	if r.converge(s); wrong(must(r.Radiance())) > 2 {
		t.Errorf("paused, %d pixels are wrong", wrong(must(r.Radiance())))
	}
	within(t, "the paused picture's light", mean(must(r.Radiance()))[1], mean(truth)[1], 0.02)
}

func TestWavesAreOnOpenWaterAloneAndBreakInAGale(t *testing.T) {
	r, w := newLiveRig(t), lakeside()
	view := func(x float64, seconds float64, pairs ...string) [][3]float32 {
		s := set(sunny(w, [3]float64{x, -14, 8}, [3]float64{x, 0, 0}, 32), pairs...)
		s.Camera.FOV, s.Blow = 20, seconds
		return r.still(s, 2)
	}
	moved := func(x float64, pairs ...string) float64 {
		before := view(x, 10, pairs...)
		return rootMeanSquare(before, view(x, 10.4, pairs...)) / mean(before)[1]
	}
	if light, fresh, roofed := moved(290, "weather.wind=1.5"), moved(290), moved(448); !(light > 0 && fresh > 1.2*light) || roofed > 0.02*fresh {
		t.Errorf("water changes by %.3f in a light air, by %.3f in a breeze, and by %.3f under a roof", light, fresh, roofed)
	}
	// A moving picture finds that out in another way. It has the same noise each time that it is begun.
	playing := func(x, seconds float64) [][3]float32 {
		s := sunny(w, [3]float64{x, -14, 8}, [3]float64{x, 0, 0}, 32)
		s.Camera.FOV, s.Look.Light.Bounces, s.Blow = 20, 0, seconds
		r.denoised(s, 4)
		return r.drift(&s, 4)
	}
	if open, roofed := rootMeanSquare(playing(290, 10), playing(290, 10.4)), rootMeanSquare(playing(448, 10), playing(448, 10.4)); !(roofed < 0.01*open) {
		t.Errorf("a moving picture of water changes by %.2g in the open, and by %.2g under a roof", open, roofed)
	}
	white := func(speed string) (share float64) {
		s := set(sunny(w, [3]float64{290, -0.01, 100}, [3]float64{290, 0, 0}, 32), "weather.wind="+speed)
		for _, s.Blow = range []float64{10, 20, 30} {
			for _, p := range r.still(s, 2) {
				if p[0] > 0.6*p[2] && p[0] > 0.15 {
					share += 1.0 / (3 * 32 * 32)
				}
			}
		}
		return share
	}
	if breeze, gale := white("5"), white("20"); breeze > 0.005 || gale < 0.03 || gale > 0.4 {
		t.Errorf("%.3f of the water is white in a breeze, and %.3f in a gale", breeze, gale)
	}
}
