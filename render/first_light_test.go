package render_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

// vagueGround cannot tell where its sky begins, as no generator with mountains can. So light has to ask for the air that it crosses.
type vagueGround struct{ worldtest.Ground }

func (g *vagueGround) Untouched(key world.ChunkKey) bool { return key.Corner()[2] >= 900 }

func underALowSun(eye, target [3]float64) render.Scene {
	s := scene(worldtest.OnGround(0).WithLayer(0, world.Layer{Generator: &vagueGround{}}), eye, target, 32)
	s.Look = must(look.Preset("daylight"))
	s.Look.Sky.Hour, s.Look.Sky.Aerial, s.Look.Quality = 16.5, 0, look.Quality{Scale: 1, Samples: 4}
	return s
}

func TestTheSunIsThereFromTheFirstFrame(t *testing.T) {
	s := underALowSun([3]float64{10, 10, 30}, [3]float64{10, 22, 0})
	s.World = fill(s.World, world.Pos{4, 24, 0}, world.Pos{9, 29, 12}, 3)
	known := s
	known.World = s.World.WithLayer(0, world.Layer{Generator: &worldtest.Ground{}})
	truth := mean(newLiveRig(t).still(known, 32))[1]
	for frames, limit := range map[int]float64{1: 0.1, 4: 0.03} {
		within(t, fmt.Sprint("the light of frame ", frames), mean(newLiveRig(t).denoised(s, frames))[1], truth, limit)
	}
}

func TestLiveGroundIsSunlitAsSoonAsItShows(t *testing.T) {
	r, s := newLiveRig(t), underALowSun([3]float64{10, 10, 12}, [3]float64{10, 70, 12})
	known := s
	known.World = s.World.WithLayer(0, world.Layer{Generator: &worldtest.Ground{}})
	near := func(i int) bool { return i >= 32*28 }
	truth := meanOver(newLiveRig(t).still(known, 16), near)
	// The eye's chunks are in, and none of those that light needs.
	flat := s
	flat.View = render.Depth
	r.still(flat, 1)
	r.frame(s)
	within(t, "the ground in the first lit frame", meanOver(must(r.Radiance()), near), truth, 0.1)
}

func TestNoSunFlashesInASealedCaveWhileItsWallsArrive(t *testing.T) {
	r, s := newLiveRig(t), underALowSun([3]float64{0, 0, -80}, [3]float64{0, 30, -110})
	s.World = fill(s.World, world.Pos{-150, -150, -110}, world.Pos{150, 150, -3}, world.Air)
	for frame, busy := 0, true; busy; frame++ {
		status := r.frame(s)
		if busy = status.Busy; status.Image != nil && mean(must(r.Radiance()))[1] > 0 {
			t.Fatalf("frame %d has light", frame)
		}
	}
}

func TestARoomLitRoundACornerIsAsBrightLiveAsConverged(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 220, 220, 220), world.Glowing("", 255, 255, 255, 40)), world.Pos{-17, -25, -1}, world.Pos{17, 13, 13}, 1)
	w = fill(fill(w, world.Pos{-16, -24, 0}, world.Pos{16, 12, 12}, world.Air), world.Pos{-16, -12, 0}, world.Pos{-4, -10, 12}, 1)
	// Few paths find the light, so the mean of a small picture is noisy. A GPU has time for a large one, in which its threads contend.
	size, limit := 768, 0.03
	if sharedDevice(t).Info().Kind == gpu.Software {
		size, limit = 48, 0.08
	}
	r, s := newLiveRig(t), scene(fill(w, world.Pos{-13, -19, 5}, world.Pos{-10, -16, 8}, 2), [3]float64{12, 8, 6}, [3]float64{-16, -4, 5}, size)
	s.Look.Quality = must(look.QualityPreset("good"))
	truth := mean(r.still(s, 48))[1]
	for _, frames := range []int{4, 16} {
		live := mean(r.denoised(s, frames))[1]
		t.Logf("frame %d has %.3f of the light", frames, live/truth)
		within(t, fmt.Sprint("the light of frame ", frames), live, truth, limit)
	}
}

func TestACacheThatIsFarTooSmallAddsNoFireflies(t *testing.T) {
	// Each wall of this room has more cells than the cache has entries, so paths fight for them in every frame.
	wall := world.Glowing("", 188, 188, 188, 1)
	w := fill(fill(withMaterials(wall), world.Pos{-81, -81, -81}, world.Pos{81, 81, 81}, 1), world.Pos{-80, -80, -80}, world.Pos{80, 80, 80}, world.Air)
	size := 768
	if sharedDevice(t).Info().Kind == gpu.Software {
		size = 48
	}
	r, s := newLiveRig(t), scene(w, [3]float64{0, -40, 0}, [3]float64{}, size)
	r.LimitCache()
	s.Look.Quality = must(look.QualityPreset("good"))
	albedo := float64(wall.Linear()[1])
	want := albedo * (1 - math.Pow(albedo, s.Look.Light.Bounces+2)) / (1 - albedo)
	for _, frames := range []int{1, 4} {
		pixels := r.denoised(s, frames)
		within(t, fmt.Sprint("the light of frame ", frames), mean(pixels)[1], want, 0.03)
		if i := slices.IndexFunc(pixels, func(p [3]float32) bool { return !(float64(p[1]) < 2*want) }); i >= 0 {
			t.Errorf("in frame %d pixel %d has %v, where %g is due", frames, i, pixels[i], want)
		}
	}
}

func TestLightsBehindAWallAddLittleNoise(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 200, 200, 200)), world.Pos{-21, -21, -1}, world.Pos{21, 21, 13}, 1)
	r, s := newLiveRig(t), scene(fill(w, world.Pos{-20, -20, 0}, world.Pos{20, 20, 12}, world.Air), [3]float64{0, -6, 9}, [3]float64{0, 0, 0}, 48)
	s.Look.Light.Bounces = 0
	lamps := []world.Lamp{{At: [3]float64{3, 2, 10}, Colour: [3]uint8{255, 255, 255}, Power: 1}}
	s.Lights = render.NewLights(lamps...)
	truth := r.still(s, 2)
	s.Lights = render.NewLights(append(lamps, world.Lamp{At: [3]float64{0, 0, 20}, Colour: [3]uint8{255, 255, 255}, Power: 12})...)
	// The hidden lamp would give three times the light. So a ray that knew nothing would find the other one time in four, with a deviation of the root of 3.
	const samples, rays = 16, 2
	blind := math.Sqrt(3.0/(samples*rays)) * mean(truth)[1]
	lit := r.still(s, samples)
	within(t, "the floor's light", mean(lit)[1], mean(truth)[1], 0.02)
	if noise := rootMeanSquare(lit, truth); noise > 0.6*blind {
		t.Errorf("the noise is %.2f of a blind choice's", noise/blind)
	}
}

func TestFogLitByOreStartsSmooth(t *testing.T) {
	w := withMaterials(world.Plain("", 0, 0, 0), world.Glowing("", 255, 40, 20, 30), world.Glowing("", 20, 60, 255, 30))
	w = fill(fill(w, world.Pos{-14, -8, 14}, world.Pos{-11, -5, 17}, 2), world.Pos{11, -8, 14}, world.Pos{14, -5, 17}, 3)
	r, s := newLiveRig(t), scene(fill(w, world.Pos{-60, 30, -60}, world.Pos{60, 31, 60}, 1), [3]float64{0, -20, 0}, [3]float64{0, 30, -12}, 96)
	s.Camera.FOV, s.Look.Fog.High, s.Look.Light.Bounces = 30, look.FogLayer{Density: 100, Height: 100, Falloff: 10}, 0
	first := r.denoised(s, 1)
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: 1, Denoise: true, Seed: 1000}); err != nil {
		t.Fatal(err)
	}
	level := mean(first)
	noise := rootMeanSquare(first, must(r.Radiance())) / math.Sqrt2 / ((level[0] + level[1] + level[2]) / 3)
	if t.Logf("%.1f%%", 100*noise); !(noise < 0.06) {
		t.Error("the first frame's fog is blotchy")
	}
}

func TestWhatATurnBringsIntoViewIsLitAtOnce(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(64)
	r.Specialise()
	s.Camera.Target = [3]float64{-20, 10, 7}
	turned := s
	turned.Camera.Target = [3]float64{10, 20, 7}
	truth := r.still(turned, 24)
	r.drift(&s, 8)
	live := r.drift(&turned, 2)
	fresh := func(i int) bool { return i%64 >= 40 }
	within(t, "the light of the new part", meanOver(live, fresh), meanOver(truth, fresh), 0.06)
}
