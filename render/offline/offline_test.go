package offline

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/gputest"
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStudio(t *testing.T) *Studio {
	r := must(render.New(gputest.Shared(t), render.Options{BudgetBytes: 64 << 20}))
	t.Cleanup(r.Close)
	t.Chdir(t.TempDir())
	return &Studio{Renderer: r}
}

// yard is a pillar on a floor in the sun, with sky around.
func yard() Picture {
	w := worldtest.Blank(1).WithMaterials(world.Materials{{}, world.Plain("Stone", 190, 170, 150)})
	for _, box := range []world.Box{{Min: world.Pos{-30, -30, -4}, Max: world.Pos{30, 30, 0}}, {Min: world.Pos{2, -4, 0}, Max: world.Pos{10, 4, 24}}} {
		w = w.Apply(0, world.Edit{Shape: box, Material: 1})
	}
	l := must(look.Preset("daylight"))
	l.Grade.Vignette, l.Light.Bounces = 2, 1
	camera := world.Camera{Eye: [3]float64{-30, -60, 30}, Target: [3]float64{0, 0, 8}, FOV: 45}
	return Picture{Scene: render.Scene{World: w, Camera: camera, Look: l, Width: 96, Height: 56}, Samples: 6, Denoise: true}
}

func readPNG(path string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
}

func green(m image.Image, x, y int) float64 {
	_, g, _, _ := m.At(x, y).RGBA()
	return float64(g) / 257
}

func TestTilesWeighEveryPixelOnce(t *testing.T) {
	for _, length := range []int{17, 33, 100, 257, 5000} {
		for _, p := range []Picture{{TileSide: 16}, {TileSide: 16, Denoise: true}, {TileSide: 100, Denoise: true},
			{Denoise: true, Scene: render.Scene{Camera: world.Camera{Panorama: true}}}} {
			p.Width = MaxSide
			sums := make([]float32, length)
			for _, s := range p.spans(length, p.Camera.Panorama) {
				for at, to := s.grown(s.fade); at < to; at++ {
					sums[(at+length)%length] += s.weight(at)
				}
			}
			if slices.Min(sums) < 0.9999 || slices.Max(sums) > 1.0001 {
				t.Errorf("tiles of %d over %d weigh from %g to %g", p.TileSide, length, slices.Min(sums), slices.Max(sums))
			}
		}
	}
}

func TestTilesHaveNoSeams(t *testing.T) {
	s, p := newStudio(t), yard()
	var done []float64
	check(t, s.Write(t.Context(), p, "whole.png"))
	p.TileSide, s.Progress = 32, func(d float64) { done = append(done, d) }
	check(t, s.Write(t.Context(), p, "tiled.png"))
	if !slices.IsSorted(done) || done[len(done)-1] < 0.999 {
		t.Errorf("the progress was %v", done)
	}
	whole, tiled := readPNG("whole.png"), readPNG("tiled.png")
	var columns [96]float64
	var rows [56]float64
	for i := range 96 * 56 {
		difference := green(tiled, i%96, i/96) - green(whole, i%96, i/96)
		columns[i%96], rows[i/96] = columns[i%96]+difference/56, rows[i/96]+difference/96
	}
	if all := slices.Concat(columns[:], rows[:]); slices.Min(all) < -2 || slices.Max(all) > 2 {
		t.Errorf("columns and rows differ by %.2f to %.2f levels", slices.Min(all), slices.Max(all))
	}
}

func TestTiledDepthIsTheWholeInFlatMemory(t *testing.T) {
	s, p := newStudio(t), yard()
	p.View, p.Samples, p.Denoise, p.Width, p.Height = render.Depth, 1, false, 301, 203
	check(t, s.Write(t.Context(), p, "whole.pfm"))
	p.TileSide = 64
	check(t, s.Write(t.Context(), p, "tiled.pfm"))
	depths := func(path string) []float32 {
		data, values := must(os.ReadFile(path)), make([]float32, 3*301*203)
		must(binary.Decode(data[len(data)-4*len(values):], binary.LittleEndian, values))
		return values
	}
	differing, whole, tiled, bytes := 0, depths("whole.pfm"), depths("tiled.pfm"), s.Metrics.TargetBytes
	for i := range whole {
		if math.Abs(float64(tiled[i]-whole[i])) <= 0.01 {
			continue
		}
		// A ray may round to either side of an edge. Then it finds what a neighbour does.
		least, most := whole[i], whole[i]
		for n := range 9 {
			x, y := min(max(i/3%301+n%3-1, 0), 300), min(max(i/3/301+n/3-1, 0), 202)
			near := whole[3*(y*301+x)+i%3]
			least, most = min(least, near), max(most, near)
		}
		t.Logf("pixel %d, %d is %g deep in tiles and %g whole, among %g to %g", i/3%301, i/3/301, tiled[i], whole[i], least, most)
		if differing++; tiled[i] < 0.98*least || tiled[i] > 1.02*most {
			t.Error("that is at no edge")
		}
	}
	if differing > 3*12 || s.Metrics.PrimaryRays != 301*203 { // twelve pixels; a seam would be hundreds
		t.Errorf("%d values differ, after %d rays", differing, s.Metrics.PrimaryRays)
	}
	p.Width, p.Height = 3*301, 2*203
	if check(t, s.Write(t.Context(), p, "large.exr")); s.Metrics.TargetBytes > bytes*11/10 {
		t.Errorf("six times the pixels took %d bytes, against %d", s.Metrics.TargetBytes, bytes)
	}
}

func TestATransparentPictureHasNoSkyInItsEdges(t *testing.T) {
	s, p := newStudio(t), yard()
	p.World = p.World.WithMaterials(world.Materials{{}, world.Plain("Red", 255, 0, 0)})
	p.Look.Grade, p.Look.Sky.Aerial, p.Transparent = look.PlainGrade(), 0, true
	p.Look.Grade.Curve = look.Exponential
	check(t, s.Write(t.Context(), p, "out.png"))
	m, edges := readPNG("out.png").(*image.NRGBA), 0
	for c := range slices.Chunk(m.Pix, 4) {
		if c[3] > 0 && c[3] < 255 {
			if edges++; c[2] > 2 {
				t.Fatalf("an edge has the colour %v", c)
			}
		}
	}
	if edges < 50 || m.NRGBAAt(0, 0).A != 0 || m.NRGBAAt(48, 40).A != 255 {
		t.Errorf("%d soft pixels, with %v in the sky and %v on the floor", edges, m.NRGBAAt(0, 0), m.NRGBAAt(48, 40))
	}
}

func TestCancellingKeepsTheOldFile(t *testing.T) {
	s, p := newStudio(t), yard()
	check(t, os.WriteFile("out.exr", []byte("old"), 0o666))
	ctx, cancel := context.WithCancel(t.Context())
	p.View, p.TileSide, s.Progress = render.Draft, 32, func(done float64) {
		if done > 0.6 {
			cancel()
		}
	}
	if err := s.Write(ctx, p, "out.exr"); !errors.Is(err, context.Canceled) || string(must(os.ReadFile("out.exr"))) != "old" || len(must(os.ReadDir("."))) != 1 {
		t.Errorf("got %v, and the files %v", err, must(os.ReadDir(".")))
	}
}

func TestAFilmsExposureIsSteadyInAnyRange(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Samples, p.Look.Exposure.Follow = 32, 18, 2, 1
	f := Film{Keys: []Key{{p.Camera, p.Look}}, Length: 3, First: 1, Last: 3}
	must(s.WriteFilm(t.Context(), p, f, "all-##.png"))
	f.First = 3
	if n := must(s.WriteFilm(t.Context(), p, f, "part.png")); n != 1 || !bytes.Equal(must(os.ReadFile("all-03.png")), must(os.ReadFile("part-0003.png"))) {
		t.Errorf("the last frame alone, one of %d, is another picture", n)
	}
	f.First, f.Resume = 1, true
	if n := must(s.WriteFilm(t.Context(), p, f, "part.png")); n != 2 {
		t.Errorf("resuming made %d frames", n)
	}
	f.Keys = must(s.steadied(t.Context(), p, f))
	if a, b := f.at(1).Look, f.at(2).Look; a.Exposure.Metered || a != b || a.Exposure.EV == 0 {
		t.Errorf("two frames have %+v and %+v", a.Exposure, b.Exposure)
	}
}

func TestATurntableKeepsItsDistanceAndLoops(t *testing.T) {
	f := Film{Keys: []Key{{Camera: world.Camera{Eye: [3]float64{15, 5, 9}, Target: [3]float64{5, 5, 0}}}}, Length: 4}
	for i, want := range []mgl64.Vec3{{15, 5, 9}, {5, 15, 9}, {-5, 5, 9}, {5, -5, 9}} {
		if got := f.at(i + 1).Camera.Eye; want.Sub(got).Len() > 1e-9 {
			t.Errorf("frame %d is at %v, want %v", i+1, got, want)
		}
	}
}

func TestTimeRunsAtAFilmsRate(t *testing.T) {
	l := look.Default()
	l.Sky.Hour, l.Sky.Day = 23.5, 365
	if sky := (Film{Keys: []Key{{Look: l}}, Length: 9000, Rate: 2}).at(7201).Look.Sky; math.Abs(sky.Hour-0.5) > 1e-9 || sky.Day != 1 {
		t.Errorf("an hour later it is %g h on day %g", sky.Hour, sky.Day)
	}
}

func TestLightsFlickerAtTheFilmsPaceEvenIfTheHourStandsStill(t *testing.T) {
	l := look.Default()
	l.Sky.Hour, l.Sky.Day = 1, 1
	for rate, want := range map[float64]float64{0: 3600 + 60.0/UsualRate, 24: 3602.5} {
		if got := (Film{Keys: []Key{{Look: l}}, Rate: rate}).flickerAt(61); got != want {
			t.Errorf("at a rate of %g, frame 61 is at %g s, want %g", rate, got, want)
		}
	}
}

func TestAPathPassesSmoothlyThroughItsKeys(t *testing.T) {
	dusk := look.Default()
	dusk.Sky.Hour, dusk.Grade.GainTint = 18, property.Colour{228, 128, 28}
	f := Film{Length: 2001, Keys: []Key{
		{world.Camera{Eye: [3]float64{0, 0, 10}, Target: [3]float64{-10, 1, 10}, FOV: 40}, look.Default()},
		{world.Camera{Eye: [3]float64{200, 0, 10}, Target: [3]float64{190, -1, 10}, FOV: 60}, look.Default()},
		{world.Camera{Eye: [3]float64{220, 90, 10}, Target: [3]float64{220, 90, 0}, FOV: 60}, dusk},
	}}
	nearest, last, lastStep := math.Inf(1), f.at(1), mgl64.Vec3{}
	for frame := 2; frame <= f.Length; frame++ {
		now := f.at(frame)
		eye := mgl64.Vec3(now.Camera.Eye)
		step := eye.Sub(last.Camera.Eye)
		if nearest = min(nearest, eye.Sub(f.Keys[1].Camera.Eye).Len()); step.Sub(lastStep).Len() > 0.005 || math.Abs(eye[2]-10) > 1e-9 {
			t.Fatalf("frame %d jerks from %v to %v", frame, lastStep, step)
		}
		if eye[0] < 200 && now.Camera.Target[0] > eye[0] {
			t.Fatalf("frame %d turns the long way round", frame)
		}
		if math.Abs(now.Look.Sky.Hour-last.Look.Sky.Hour) > 0.02 || now.Look.Grade.GainTint[0]-last.Look.Grade.GainTint[0] > 1 {
			t.Fatalf("the look jumps at frame %d", frame)
		}
		last, lastStep = now, step
	}
	if nearest > 0.2 || mgl64.Vec3(last.Camera.Target).Sub(f.Keys[2].Camera.Target).Len() > 1e-6 || last.Look != dusk {
		t.Errorf("it came within %g of the middle key, and ended at %v", nearest, last.Camera)
	}
}

func TestFramesAreNumbered(t *testing.T) {
	for pattern, want := range map[string]string{"a.png": "a-0012.png", "#1/a#_###.exr": "#1/a#_012.exr", "#/a.b.png": "#/a.b-0012.png", "#.png": "12.png"} {
		if got := FramePath(pattern, 12); got != want {
			t.Errorf("%s gave %s", pattern, got)
		}
	}
}

func TestAShotSurvivesItsFile(t *testing.T) {
	dir := t.TempDir()
	path, want := filepath.Join(dir, "a.toml"), Shot{World: filepath.Join(dir, `a "b".karst`), Scene: yard().Scene, Frames: 7}
	scene := &want.Scene
	scene.World, scene.Camera.Orthographic, scene.View, scene.Cut, scene.Camera.Eye[0] = nil, true, render.Draft, world.Cube(world.Pos{-1 << 30, 2, 3}, 9), 1e-7/3
	check(t, want.WriteFile(path))
	if got, err := ReadShot(path); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	check(t, os.WriteFile(path, []byte("[shot]\nsize = [1.5, 2]"), 0o666))
	if _, err := ReadShot(path); err == nil || !strings.Contains(err.Error(), "line 2: shot.size") {
		t.Errorf("got %v", err)
	}
}

// The file is never changed: what a release wrote must always be read.
func TestTheShotOfRelease1OpensWhole(t *testing.T) {
	project, _ := filepath.Abs("testdata/castle-0001.karst")
	want := Shot{World: project, Frames: 16, Scene: render.Scene{
		Width: 1280, Height: 720, Camera: world.Camera{Eye: [3]float64{10.5, -200, 1e6}, Target: [3]float64{0, 0, 12.25}, FOV: 35.5, Orthographic: true},
		View: render.Albedo, Cut: world.Box{Min: world.Pos{-1, -2, -3}, Max: world.Pos{8, 9, 10}}, Look: look.Default(),
	}}
	want.Scene.Look.Exposure.Lock, want.Scene.Look.Exposure.LockedAt = true, 1.25
	if got, err := ReadShot("testdata/shot-1.0.0.toml"); err != nil || got != want {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestABearingFadesTheShortWayRound(t *testing.T) {
	a, b := look.Default(), look.Default()
	a.Sun.Azimuth, b.Sun.Azimuth, a.Sky.Heading, b.Sky.Heading, a.Sky.Hour, b.Sky.Hour = 350, 30, -170, 150, 4, 20
	if l := look.Settings.Blend(a, b, 0.5); l.Sun.Azimuth != 10 || l.Sky.Heading != 170 || l.Sky.Hour != 12 {
		t.Errorf("half way are %v, %v and %v h", l.Sun.Azimuth, l.Sky.Heading, l.Sky.Hour)
	}
}

func TestAFilmHasItsCamerasProjections(t *testing.T) {
	a, b := world.Camera{Eye: [3]float64{0, -90, 0}, FOV: 45, Orthographic: true}, world.Camera{Eye: [3]float64{90, 0, 0}, FOV: 45}
	path, turntable := Film{Keys: []Key{{Camera: a}, {Camera: b}}, Length: 4}, Film{Keys: []Key{{Camera: a}}, Length: 4}
	for frame := 1; frame <= 4; frame++ {
		if path.at(frame).Camera.Orthographic != (frame <= 2) || !turntable.at(frame).Camera.Orthographic {
			t.Errorf("frame %d has the wrong projection", frame)
		}
	}
}
