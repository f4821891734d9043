package render_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

// litRoom is a room in endless ground, lit by one block.
func litRoom() render.Scene {
	w := worldtest.OnGround(100)
	w = w.WithMaterials(w.Materials.With(1, world.Plain("", 180, 170, 160)).With(3, world.Glowing("", 255, 220, 170, 20)))
	w = fill(fill(w, world.Pos{-30, -30, 0}, world.Pos{30, 30, 30}, world.Air), world.Pos{-20, -25, 20}, world.Pos{-14, -19, 26}, 3)
	return scene(w, [3]float64{0.5, -20, 15.5}, [3]float64{0.5, 30, 15.5}, 48)
}

func TestAStrokeIsLitInTheVeryNextFrame(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.Look.Quality.Auto = false // or a busy machine traces fewer pixels
	r.converge(s)
	// The tunnel ends in a chunk that no ray has seen.
	s.World = fill(s.World, world.Pos{-12, 30, 4}, world.Pos{12, 70, 26}, world.Air)
	s.World = fill(s.World, world.Pos{-6, 50, 4}, world.Pos{6, 56, 7}, 3)
	status := r.frame(s)
	middle := status.Size.Y/2*status.Size.X + status.Size.X/2
	if hit, light := must(r.Hits())[middle], must(r.Radiance())[middle]; hit.Cell[1] != 70 || light[0] < 0.01 {
		t.Fatalf("the tunnel's end is at %v, with radiance %v", hit.Cell, light)
	}
}

func TestAConvergedPictureRestsAndIsRight(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.Width, s.Height = 112, 112 // enough pixels for their mean to be steady
	status := r.converge(s)
	live, screen := must(r.Radiance()), must(r.Screen())
	r.ResetTimers()
	r.frame(s)
	if passes := r.Metrics().Passes; len(passes) != 0 || status.Samples != status.Goal {
		t.Fatalf("at %d of %d samples a frame ran %+v", status.Samples, status.Goal, passes)
	}

	for _, change := range []func(){
		func() { s.Look.Exposure.EV = 1 },
		func() { s.Overlay.Grid = 4 },
		func() {
			s.Overlay.Cursor = render.Cursor{Form: render.SphereCursor, Centre: world.Pos{0, 29, 15}, Radius: 9, Material: 4}
		},
		func() { s.Overlay.Cursor.Form = render.BoxCursor },
		func() { s.Overlay.Cursor.Op = world.Erase },
		func() { s.Overlay.Cursor.Op = world.Paint },
	} {
		change()
		before := screen
		status, screen = r.frame(s), must(r.Screen())
		if status.Samples != status.Goal || bytes.Equal(before.Pix, screen.Pix) {
			t.Fatalf("%+v should change the screen and keep the samples; there are %d", s.Overlay, status.Samples)
		}
	}
	within(t, "the live picture's brightness", mean(live)[1], mean(r.still(s, 16))[1], 0.04)
}

func TestTheCursorCoversTheVoxelsADabWouldAdd(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.View, s.Width, s.Height = render.Albedo, 96, 96
	r.still(s, 1)
	plain, centre := must(r.Screen()), world.Pos{4, 26, 12}
	s.Overlay.Cursor = render.Cursor{Form: render.SphereCursor, Centre: centre, Radius: 9, Material: 5}
	r.still(s, 1)
	previewed := must(r.Screen())
	s.World = s.World.Apply(1, world.Edit{Shape: world.Sphere{Centre: centre, Radius: 8.5}, Material: 5})
	r.still(s, 1)
	covered, wrong := 0, 0
	for i, hit := range must(r.Hits()) {
		ghost := !bytes.Equal(plain.Pix[4*i:4*i+4], previewed.Pix[4*i:4*i+4])
		if ghost {
			covered++
		}
		if ghost != (hit.Material == 5) {
			wrong++
		}
	}
	if covered < 500 || wrong > 4 {
		t.Fatalf("the ghost covers %d pixels, and %d disagree with the dab", covered, wrong)
	}
}

func TestDenoisingComesCloserThanPlainSamples(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	truth := r.still(s, 64)
	distance := func(pixels [][3]float32) (sum float64) {
		for i, p := range pixels {
			sum += math.Abs(float64(p[1] - truth[i][1]))
		}
		return sum
	}
	plain := distance(r.still(s, 4))
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: 4, Denoise: true}); err != nil {
		t.Fatal(err)
	}
	denoised := distance(must(r.Radiance()))
	if t.Logf("%.2f of the error", denoised/plain); denoised > plain/2 {
		t.Fatalf("the error is %g denoised and %g plain", denoised, plain)
	}
}

func TestEveryViewShowsSomethingOfItsOwn(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	var seen [][]byte
	for _, view := range render.Views() {
		s.View = must(render.ParseView(view.String()))
		r.still(s, 2)
		pixels := must(r.Screen()).Pix
		if slices.Max(pixels[:3]) == 0 || slices.ContainsFunc(seen, func(p []byte) bool { return bytes.Equal(p, pixels) }) {
			t.Errorf("the %v view is black, or the same as another", view)
		}
		seen = append(seen, pixels)
	}
}

func TestGroundHasNoHolesOutToTheHorizon(t *testing.T) {
	store := world.NewStore(world.StoreOptions{})
	r := newRig(t, render.Options{Store: store})
	s := scene(fill(worldtest.OnGround(0), world.Pos{-150, 3000, 0}, world.Pos{150, 3001, 600}, 5), [3]float64{0, 0, 300}, [3]float64{0, 1000, 130}, 128)
	s.View = render.Level
	r.still(s, 1)
	lens, levels, wall := render.NewLens(s.Camera, 1), map[int]bool{}, 0
	for i, hit := range must(r.Hits()) {
		dir := lens.Direction((float64(i%128)+0.5)/128, (float64(i/128)+0.5)/128)
		switch want := 300 / -dir[2]; {
		case hit.Material == 5:
			wall++
		case hit.Unknown || want > 0 && want < 25_000 && math.Abs(float64(hit.Distance)/want-1) > 1e-3:
			t.Fatalf("pixel %d sees %+v, not the ground at %g", i, hit, want)
		case hit.Found && hit.Distance < world.DefaultDetail && hit.Level != 0:
			t.Fatalf("pixel %d sees level %d within the full detail", i, hit.Level)
		}
		levels[hit.Level] = true
	}
	if len(levels) < 5 || wall < 150 {
		t.Fatalf("levels %v are in view, and %d pixels of a far wall one voxel thick", levels, wall)
	}
	if store.Holds(s.World, world.ChunkAt(world.Pos{0, 700, -100}, 0)) {
		t.Fatal("buried rock was made")
	}
}

// Each batch of chunks starts the picture again, which must not pass for the end of loading.
func TestAPictureIsLoadingUntilItIsWhole(t *testing.T) {
	r, s := newRig(t, render.Options{}), scene(worldtest.OnGround(100), [3]float64{0, 0, 300}, [3]float64{200, 100, 100}, 24)
	s.View, s.Look.Quality.Samples = render.Depth, 1
	r.frame(s) // its rays have not reported yet
	for r.frame(s).Loading {
	}
	early := must(r.Radiance())
	if r.converge(s); !slices.Equal(early, must(r.Radiance())) {
		t.Errorf("the mean depth was %v when loading ended, and is %v", mean(early), mean(must(r.Radiance())))
	}
}

func TestASmallBudgetLowersDetail(t *testing.T) {
	r := newRig(t, render.Options{BudgetBytes: 1})
	s := scene(worldtest.OnGround(5), [3]float64{0, 0, 200}, [3]float64{0, 1000, 0}, 128)
	s.View, s.Camera.FOV = render.Depth, 100
	r.still(s, 1)
	m := r.Metrics()
	if unknown := slices.ContainsFunc(must(r.Hits()), func(s render.Sighting) bool { return s.Unknown }); unknown || !m.Stream.Reduced || m.VoxelBytes > m.BudgetBytes {
		t.Fatalf("holes: %v, with %+v", unknown, m)
	}
}

func TestTooLittleMemoryIsAnErrorAndNotTheEnd(t *testing.T) {
	device := must(gpu.Open(gpu.Options{MemoryLimitBytes: 56 << 20}))
	defer device.Close()
	r := must(render.New(device, render.Options{}))
	defer r.Close()
	s := litRoom()
	s.Look, s.Width, s.Height = look.Default(), 2000, 2000
	if _, err := r.Frame(s); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Fatalf("got %v", err)
	}
	s.Width, s.Height = 32, 32
	if got := mean(rig{t, r}.still(s, 1)); got[0] == 0 {
		t.Fatal("the smaller picture is black")
	}
}
