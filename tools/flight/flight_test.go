package flight

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/world"
	"karst/world/worldtest"
)

// roomAt is the distance to the nearest voxel, found by asking for each, up to a reach.
func roomAt(view world.View, p mgl64.Vec3, reach int32) float64 {
	nearest := float64(reach)
	for voxel := range world.Cube(world.PosAt(p), 1).Grow(reach).Positions {
		if view.At(voxel) != world.Air {
			var off mgl64.Vec3
			for axis, low := range voxel.Point() {
				off[axis] = max(low-p[axis], p[axis]-low-1, 0)
			}
			nearest = min(nearest, off.Len())
		}
	}
	return nearest
}

// dug returns a block of rock, 200 voxels wide, with some boxes of air in it.
func dug(boxes ...world.Box) world.View {
	w := worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-100, -100, -100}, 200), Material: 1})
	for _, box := range boxes {
		w = w.Apply(0, world.Edit{Shape: box, Material: world.Air})
	}
	return world.NewView(w)
}

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

func cameraAt(name string, x, y, z float64) world.Camera {
	return world.Camera{Name: name, Eye: [3]float64{x, y, z}, Target: [3]float64{x + 50, y, z}, FOV: 50}
}

var west, east = box(-80, -20, -15, -40, 20, 15), box(40, -20, -15, 80, 20, 15)

func routed(t testing.TB, view world.View, cameras ...world.Camera) *Flight {
	t.Helper()
	f, err := Route(t.Context(), view, cameras, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// survey returns the least room that a flight has, and the most that its step or its gaze changes from one to the next, as a share of its mean step.
func survey(view world.View, f *Flight, frames int) (room, jerk float64) {
	var last, lastStep [2]mgl64.Vec3
	room = ample
	for i := range frames + 1 {
		c, _, _ := f.At(float64(i) / float64(frames))
		room = min(room, roomAt(view, c.Eye, ample))
		for n, now := range [2]mgl64.Vec3{c.Eye, mgl64.Vec3(c.Target).Sub(c.Eye).Normalize().Mul(voxelsARadian)} {
			step := now.Sub(last[n])
			if i > 1 {
				jerk = max(jerk, step.Sub(lastStep[n]).Len()/(f.Effort()/float64(frames)))
			}
			last[n], lastStep[n] = now, step
		}
	}
	return room, jerk
}

func TestRoomIsTheDistanceToTheNearestVoxel(t *testing.T) {
	r, w := rand.New(rand.NewPCG(3, 4)), worldtest.Blank(2)
	for range 40 {
		w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{r.Int32N(60) - 30, r.Int32N(60) - 30, r.Int32N(60) - 30}, 1+r.Int32N(9)), Material: 1})
	}
	view := world.NewView(w)
	a := newAir(view, world.Box{}, func(world.MaterialID) bool { return true })
	for range 60 {
		p := mgl64.Vec3{60*r.Float64() - 30, 60*r.Float64() - 30, 60*r.Float64() - 30}
		if got, _ := a.room(p); math.Abs(got-roomAt(view, p, roomy)) > 1e-9 {
			t.Errorf("%v has %g, want %g", p, got, roomAt(view, p, roomy))
		}
	}
}

func TestAFlightWindsSmoothlyDownTheMiddleOfAPassage(t *testing.T) {
	view := dug(west, east, box(-68, 0, -8, -52, 80, 8), box(-68, 64, -8, 68, 80, 8), box(52, 0, -8, 68, 80, 8))
	from, to := cameraAt("West", -60, 0, 0), cameraAt("East", 60, 0, 0)
	f := routed(t, view, from, to, from)
	if room, jerk := survey(view, f, 600); room < ample || jerk > 0.3 || f.Cuts != nil {
		t.Errorf("it comes within %g voxels of rock, jerks by %g, and has the cuts %v", room, jerk, f.Cuts)
	}
	for i, want := range f.Cameras {
		if c, _, _ := f.At(f.Share(i)); mgl64.Vec3(c.Eye).Sub(want.Eye).Len()+mgl64.Vec3(c.Target).Sub(want.Target).Len() > 1e-6 {
			t.Errorf("it passes camera %d as %v", i, c)
		}
	}
	if c, _, _ := f.At(0.75); c.Target[0] > c.Eye[0]-40 {
		t.Errorf("on the way back it does not look where it goes: %v", c)
	}
}

func TestAFlightTakesAGapOfOneVoxelIfItMust(t *testing.T) {
	view := dug(west, east, box(-40, 13, 5, 1, 14, 6), box(0, -9, 5, 1, 14, 6), box(0, -9, 5, 40, -8, 6))
	f := routed(t, view, cameraAt("On the floor", -60, 0, -15), cameraAt("East", 60, 0, 0))
	if room, _ := survey(view, f, 500); room < grazing || f.Cuts != nil {
		t.Errorf("it comes within %g voxels of rock, and has the cuts %v", room, f.Cuts)
	}
}

func TestAClearFlightIsLeftAsItIs(t *testing.T) {
	if routed(t, dug(west), cameraAt("A", -70, -10, -14), cameraAt("B", -50, 10, -14), cameraAt("C", -50, 10, -14)).Routed() {
		t.Error("a flight along the floor was routed")
	}
}

func TestWhereNoAirJoinsTwoCamerasItCutsOrSaysWhy(t *testing.T) {
	view, from, to := dug(west, east), cameraAt("West", -60, 0, 0), cameraAt("East", 60, 0, 0)
	f := routed(t, view, cameraAt("Start", -70, 10, 0), from, to)
	if room, _ := survey(view, f, 100); room < ample || len(f.Notices()) != 1 || f.Cuts[0] != 1 {
		t.Errorf("it comes within %g voxels of rock, and says %q", room, f.Notices())
	}
	if _, err := Route(t.Context(), view, []world.Camera{from, cameraAt("Buried", 0, 0, 0)}, Options{}); !errors.As(err, new(StuckError)) {
		t.Errorf("a camera in rock gave %v", err)
	}
	if f, err := Route(t.Context(), view, []world.Camera{from, to}, Options{Cut: box(-50, -9, -9, 50, 9, 9)}); err != nil || f.Routed() {
		t.Errorf("what is cut away is in the way: %v", err)
	}
}

func cavern(t testing.TB) (world.View, []world.Camera) {
	made, err := procgen.NewTemplate("cavern", 1, procgen.Choices{})
	if err != nil {
		t.Fatal(err)
	}
	return world.NewView(made.World), made.Cameras
}

func TestAFlightThroughTheCavernsCamerasIsNeverInRock(t *testing.T) {
	view, cameras := cavern(t)
	f := routed(t, view, cameras...)
	direct, _ := survey(view, Direct(cameras), 15)
	if room, jerk := survey(view, f, 600); direct > 0 || room < 1 || jerk > 0.5 || f.Cuts != nil {
		t.Errorf("it comes within %g voxels of rock, where the direct one comes within %g; it jerks by %g, and has the cuts %v", room, direct, jerk, f.Cuts)
	}
}

func BenchmarkRouteTheCavern(b *testing.B) {
	view, cameras := cavern(b)
	for b.Loop() {
		b.ReportMetric(routed(b, world.NewView(view.World), cameras...).Effort(), "voxels")
	}
}
