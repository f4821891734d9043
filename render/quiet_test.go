package render_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"karst/procgen"
	"karst/render"
	"karst/render/look"
	"karst/world"
)

// newLiveRig returns a renderer that takes one sample a frame.
func newLiveRig(t *testing.T) rig {
	t.Helper()
	r := newRig(t, render.Options{})
	r.AsOnAGPU()
	return r
}

// denoised returns the radiance of the live pipeline's nth frame from a cold start.
func (r rig) denoised(s render.Scene, frames int) [][3]float32 {
	r.Helper()
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: frames, Denoise: true}); err != nil {
		r.Fatal(err)
	}
	return must(r.Radiance())
}

// drift takes frames with the camera moving by a hair, so that none has the help of being at rest.
func (r rig) drift(s *render.Scene, frames int) [][3]float32 {
	r.Helper()
	for range frames {
		s.Camera.Eye[0] += 1e-4
		r.frame(*s)
	}
	return must(r.Radiance())
}

// pillaredRoom is a closed room with a pillar between a glowing block and the far wall.
func pillaredRoom(size int) render.Scene {
	w := withMaterials(world.Plain("", 200, 190, 170), world.Glowing("", 255, 220, 170, 30), world.Plain("", 200, 60, 50))
	w = fill(fill(w, world.Pos{-21, -31, -1}, world.Pos{21, 21, 25}, 1), world.Pos{-20, -30, 0}, world.Pos{20, 20, 24}, world.Air)
	w = fill(fill(w, world.Pos{-12, -22, 10}, world.Pos{-9, -19, 13}, 2), world.Pos{-20, -10, 0}, world.Pos{-19, 20, 24}, 3)
	s := scene(fill(w, pillar.Min, pillar.Max, 1), [3]float64{12.5, -22, 13.5}, [3]float64{0, 20, 7}, size)
	s.Look.Quality, s.Look.Exposure.EV = must(look.QualityPreset("good")), 3
	return s
}

var pillar = world.Box{Min: world.Pos{-9, -12, 0}, Max: world.Pos{-4, -7, 24}}

// meanOver returns the mean of the green of the pixels that pass a test.
func meanOver(pixels [][3]float32, chosen func(i int) bool) float64 {
	sum, count := 0.0, 0.0
	for i, p := range pixels {
		if chosen(i) {
			sum, count = sum+float64(p[1]), count+1
		}
	}
	return sum / count
}

func rootMeanSquare(a, b [][3]float32) (sum float64) {
	for i := range a {
		for c := range 3 {
			sum += float64(a[i][c]-b[i][c]) * float64(a[i][c]-b[i][c])
		}
	}
	return math.Sqrt(sum / float64(3*len(a)))
}

func TestAStillCameraDoesNotShimmer(t *testing.T) {
	const side = 24
	r, s := newLiveRig(t), pillaredRoom(side)
	var last *image.RGBA
	worst := 0.0
	// From half a second in, across both changes of method: to whole paths, and to plain samples.
	for status := r.frame(s); status.Samples < 420; status = r.frame(s) {
		if status.Samples < 30 {
			continue
		}
		screen, moved := must(r.Screen()), 0.0
		for i := range screen.Pix {
			if last != nil && i%4 != 3 {
				moved += math.Abs(float64(screen.Pix[i])-float64(last.Pix[i])) / (3 * side * side)
			}
		}
		last, worst = screen, max(worst, moved)
	}
	if t.Logf("%.3f of a level", worst); worst >= 0.15 || worst == 0 {
		t.Fatalf("a pixel moves by %.3f of a level in a frame, on average", worst)
	}
}

func TestFrameSixteenIsBrightEnoughAndBeatsSixtyFourSamples(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(40)
	truth := r.still(s, 256)
	plain, live := rootMeanSquare(r.still(s, 64), truth), r.denoised(s, 16)
	within(t, "frame 16's brightness", mean(live)[1], mean(truth)[1], 0.03)
	if t.Logf("errors: %.5f live, %.5f plain", rootMeanSquare(live, truth), plain); rootMeanSquare(live, truth) >= plain {
		t.Error("frame 16 is no closer to the converged picture than 64 plain samples")
	}
	for _, name := range []string{"good", "fast", "draft"} {
		s.Look.Quality = must(look.QualityPreset(name))
		within(t, "a moving picture's brightness at quality "+name, mean(r.drift(&s, 24))[1], mean(truth)[1], 0.05)
	}
}

func TestALampSwitchedOffTakesItsBounceWithIt(t *testing.T) {
	for name, dim := range map[string]func(s *render.Scene, share float32){
		"placed lamp": func(s *render.Scene, share float32) {
			s.Lights = render.NewLights(world.Lamp{At: [3]float64{0, -5, 12}, Colour: [3]uint8{255, 255, 255}, Power: share})
		},
		"headlamp": func(s *render.Scene, share float32) { s.Look.Light.Headlamp = float64(share) },
	} {
		r, s := newLiveRig(t), pillaredRoom(40)
		s.World, s.View = s.World.WithMaterials(s.World.Materials.With(2, world.Plain("", 9, 9, 9))), render.Indirect
		// At once, and then faded out too gently to count as sudden.
		for _, steps := range []int{1, 12} {
			dim(&s, 1)
			lit := mean(r.drift(&s, 24))[1]
			for i := 1; i < steps; i++ {
				dim(&s, float32(math.Pow(0.7, float64(i))))
				r.drift(&s, 1)
			}
			dim(&s, float32(math.Pow(0.7, float64(steps)))*float32(min(steps-1, 1)))
			if left := mean(r.drift(&s, 8))[1] / lit; !(left < 0.1) {
				t.Errorf("8 frames after the %s went out in %d steps, %.0f%% of its bounce is left", name, steps, 100*left)
			}
		}
	}
}

func TestACarveLeavesNoGhost(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(64)
	carved := s
	carved.World = fill(s.World, pillar.Min, pillar.Max, world.Air)
	before, after := r.still(s, 48), r.still(carved, 48)
	shadow := func(i int) bool { return after[i][1] > 2*before[i][1] }
	r.drift(&s, 32)
	s.World = carved.World
	for range 8 {
		r.frame(s)
	}
	dark, lit := meanOver(before, shadow), meanOver(after, shadow)
	ghost := (lit - meanOver(must(r.Radiance()), shadow)) / (lit - dark)
	if t.Logf("%.3f is left", ghost); !(math.Abs(ghost) < 0.1) {
		t.Fatalf("8 frames after the pillar went, %.0f%% of it and its shadow is left", 100*ghost)
	}
}

func TestPulsingOreDoesNotFlicker(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(48)
	ore := s.World.Materials[2]
	var frames [][][3]float32
	for i := range 70 {
		pulsed := ore
		pulsed.Emission *= 1 + 0.5*float32(math.Sin(float64(i)*2*math.Pi/60))
		s.World = s.World.WithMaterials(s.World.Materials.With(2, pulsed))
		r.frame(s)
		frames = append(frames, must(r.Radiance()))
	}
	// A smooth pulse has next to no second difference, and flicker is all second difference.
	least, most := math.Inf(1), 0.0
	for i := 12; i < len(frames)-1; i++ {
		level, jerks := mean(frames[i])[1], make([]float64, len(frames[i]))
		for p := range jerks {
			jerks[p] = math.Abs(float64(frames[i-1][p][1]-2*frames[i][p][1]+frames[i+1][p][1]) / float64(frames[i][p][1]))
		}
		slices.Sort(jerks)
		whole := math.Abs(mean(frames[i-1])[1]-2*level+mean(frames[i+1])[1]) / level
		if least, most = min(least, level), max(most, level); whole > 0.025 || jerks[len(jerks)/2] > 0.035 {
			t.Fatalf("in frame %d the picture jerks by %.1f%%, and the median pixel by %.1f%%", i, 100*whole, 100*jerks[len(jerks)/2])
		}
	}
	if most/least < 2 {
		t.Fatalf("a pulse from 1 to 3 shows as one from 1 to %.2f", most/least)
	}
}

func TestLightsComeOnTogether(t *testing.T) {
	// Sixty-four cells on a floor, open above, each with a light of its own under a hood.
	w := fill(withMaterials(world.Plain("", 200, 200, 200), world.Glowing("", 255, 255, 255, 20)), world.Pos{0, 0, -1}, world.Pos{161, 161, 10}, 1)
	for cell := range (world.Box{Max: world.Pos{8, 8, 1}}).Positions {
		at := world.Pos{20*cell[0] + 1, 20*cell[1] + 1, 0}
		w = fill(w, at, at.Add(world.Pos{19, 19, 10}), world.Air)
		w = fill(fill(w, at.Add(world.Pos{8, 8, 8}), at.Add(world.Pos{11, 11, 9}), 1), at.Add(world.Pos{9, 9, 7}), at.Add(world.Pos{10, 10, 8}), 2)
	}
	r, s := newLiveRig(t), scene(w, [3]float64{80.5, 80.5, 1000}, [3]float64{80.5, 80.5, 0}, 96)
	s.Camera.FOV = 2 * math.Atan(80.0/995) * 180 / math.Pi
	truth, first := r.still(s, 16), r.denoised(s, 1)
	for cell := range 64 {
		inCell := func(i int) bool { return i%96/12+i/96/12*8 == cell }
		within(t, "one light's pool in the first frame", meanOver(first, inCell), meanOver(truth, inCell), 0.5)
	}
}

func TestNoLiveLightPassesAWallOneVoxelThick(t *testing.T) {
	// The wall is in the middle of the cache's cells, and is slanted in one half, where its voxels touch only by their edges.
	w := fill(withMaterials(world.Plain("", 230, 230, 230), world.Glowing("", 255, 255, 255, 20)), world.Pos{-17, -13, -1}, world.Pos{19, 13, 11}, 1)
	w = fill(fill(w, world.Pos{-16, -12, 0}, world.Pos{18, 12, 10}, world.Air), world.Pos{-8, -2, 6}, world.Pos{-5, 1, 8}, 2)
	for y := int32(-12); y < 12; y++ {
		w = fill(w, world.Pos{1 + max(y, 0), y, 0}, world.Pos{2 + max(y, 0), y + 1, 10}, 1)
	}
	r, s := newLiveRig(t), scene(w, [3]float64{-12, -9, 5}, [3]float64{1, 0, 0}, 64)
	s.Look.Quality = must(look.QualityPreset("good"))
	bright := mean(r.drift(&s, 12))[1]
	s.Camera.Eye = [3]float64{15, -9, 5}
	if dark := mean(r.drift(&s, 2))[1]; dark > 1e-4*bright {
		t.Errorf("through the wall, the dark room has %g of the lit one's light", dark/bright)
	}

	// With the roof cut away both floors are in one picture, and in one plane.
	s.Camera, s.Cut = world.Camera{Eye: [3]float64{1.5, -6, 400}, Target: [3]float64{1.5, 0, 0}, FOV: 3.4}, world.Box{Min: world.Pos{-99, -99, 5}, Max: world.Pos{99, 99, 999}}
	s.Look.Quality.Sharpen = 0
	both := r.drift(&s, 16)
	if dark := meanOver(both, func(i int) bool { return i%64 >= 35 && i/64 >= 34 }); dark > 0.005*bright {
		t.Errorf("from above, the dark room has %g of the lit one's light", dark/bright)
	}
}

// edgeSpread returns the pixels over which a slanted edge rises from a tenth to nine tenths.
// Each row crosses it at another offset, so together they sample its profile finely.
func edgeSpread(pixels [][3]float32, size int) float64 {
	between, rows := 0, 0
	for y := size / 8; y < size-size/8; y++ {
		rows++
		for _, p := range pixels[y*size:][:size] {
			if p[1] > 0.1 && p[1] < 0.9 {
				between++
			}
		}
	}
	return float64(between) / float64(rows)
}

func TestAnEdgeStaysSharp(t *testing.T) {
	r := newLiveRig(t)
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, 1)), world.Pos{0, -400, -1}, world.Pos{400, 400, 0}, 1)
	for _, c := range []struct{ scale, still, moving float64 }{{1, 1.2, 1.6}, {1.5, 1.2, 1.7}, {2, 1.3, 1.8}} {
		// Looking a little aside from straight down turns the edge by a few degrees.
		s := scene(w, [3]float64{0, 0, 100}, [3]float64{0.11, 1, 0}, 96)
		s.Look.Quality = look.Quality{Scale: c.scale}
		still := edgeSpread(r.denoised(s, 16), 96)
		for range 24 {
			s.Camera.Eye[0] += 0.44 // over a third of a pixel
			s.Camera.Target[0] += 0.44
			r.frame(s)
		}
		moving := edgeSpread(must(r.Radiance()), 96)
		if t.Logf("scale %g: %.2f pixels still, %.2f moving", c.scale, still, moving); still > c.still || moving > c.moving || min(still, moving) < 0.4 {
			t.Errorf("at scale %g an edge should spread over 0.4 to %g pixels still, and up to %g moving", c.scale, c.still, c.moving)
		}
	}
}

func TestTheSteadyFrameDoesNotAllocate(t *testing.T) {
	r, s := newLiveRig(t), pillaredRoom(16)
	rock := must(procgen.New(world.GeneratorSpec{Name: "rock", Version: 1, Materials: map[string]world.MaterialID{"rock": 1}}))
	s.World = s.World.Push(world.Layer{Name: "Rock", Generator: rock})
	if err := r.Load(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	r.drift(&s, 12)
	if n := testing.AllocsPerRun(8, func() {
		s.Camera.Eye[0] += 1e-3
		if _, err := r.Frame(s); err != nil {
			t.Fatal(err)
		}
	}); n > 0 {
		t.Fatalf("a moving frame makes %g allocations", n)
	}
}

func TestARepeatablePictureDoesNotDependOnTheOrderInWhichChunksCame(t *testing.T) {
	s := pillaredRoom(48)
	for i := range int32(120) { // enough lights, in four chunks, that some tallies share a slot
		at := world.Pos{i%10*4 - 19, i/10*4 - 28, i * 7 % 24}
		s.World = fill(s.World, at, at.Offset(1), 2)
	}
	picture := func(first [3]float64) [][3]float32 {
		r, before := newLiveRig(t), s
		before.Camera.Eye = first // its chunk comes first
		if err := errors.Join(r.Load(t.Context(), before), r.Still(t.Context(), s, render.StillOptions{Samples: 4, Denoise: true, Repeatable: true})); err != nil {
			t.Fatal(err)
		}
		return must(r.Radiance())
	}
	if !slices.Equal(picture(s.Camera.Eye), picture([3]float64{-10, 10, 12})) {
		t.Error("the two pictures differ")
	}
}
