package tunnels

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/tunnel"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	tool *tool
}

// rigInRock opens a block of rock from within its one room, whose floor is at Z = 0, looking along X.
func rigInRock(t *testing.T) *bench {
	w := worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Box{}.Grow(256), Material: 1}).
		Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, 0}, Max: world.Pos{30, 30, 40}}})
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		r.tool = newTool(env, objects)
		return []feature.Feature{r.tool.feature()}
	})}).Open(scene.New(w), [3]float64{-20, 0, 16}, [3]float64{30, 0, 16})
	r.tool.roughness = 0
	return r
}

func (r *bench) expectFloors(id scene.ID, floors ...mgl64.Vec3) {
	r.T.Helper()
	got, _ := tunnel.Lookup(r.Doc.Current(), id)
	if len(got.Points) != len(floors) {
		r.T.Fatalf("the tunnel has the points %v", got.Points)
	}
	for i, want := range floors {
		if floor := carve.Floor(got.Points[i], got.Profile); floor.Sub(want).Len() > 1.5 || math.Abs(floor[2]-want[2]) > 0.01 {
			r.T.Fatalf("point %d has its floor at %v, not %v", i, floor, want)
		}
		if c := world.PosAt(want); r.Voxel(c[0], c[1], c[2]+2) != world.Air {
			r.T.Fatalf("there is rock over %v", want)
		}
	}
}

// widen is the key that makes any tool a fifth larger.
func (r *bench) widen() {
	radius := r.tool.Size().Voxels
	*radius += *radius / 5
	r.Settle()
}

func TestThePlanFromWithinRockIsAtTheLevelOfTheTunnels(t *testing.T) {
	r := rigInRock(t)
	r.Play("key N\nclick %s\nkey Enter\nkey Esc", r.At(30, 0, 20))
	r.Stage.Rig.Set(world.Camera{Eye: [3]float64{0, 0, 200}, Target: [3]float64{50, 0, 200}, FOV: 60})
	if r.Play("key Shift+N"); math.Abs(r.Stage.Rig.Camera().Target[2]) > 0.01 {
		t.Errorf("the plan is about %v", r.Stage.Rig.Camera().Target)
	}
}

func TestLayingAndEditingATunnel(t *testing.T) {
	r := rigInRock(t)
	start, tool := r.Hash(), r.tool
	r.Play("key N\nclick %s", r.At(30, 0, 20))
	r.Play("click %s", r.At(110, 0, 30)) // from within, a click digs a step on the level
	r.Play("key Shift+N")
	r.Play("click %s", r.At(150, 90, 0))
	r.Picture("tunnel-laying")
	r.Play("key Enter")
	id := tool.id
	r.expectFloors(id, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{150, 90, 0})
	if r.Steps() != 3 || r.Voxel(70, 0, -1) != 1 || r.Voxel(70, 0, 0) != world.Air {
		t.Fatalf("after %d steps, the tunnel's floor should be the room's", r.Steps())
	}
	laid := r.Hash()

	r.Play("move %s\ndown\nmove %s", r.At(150, 90, 0), r.At(150, -90, 0))
	if shown := r.Doc.ViewOf(r.Doc.ShownWorld()); shown.At(world.Pos{150, -90, 9}) != world.Air || shown.At(world.Pos{150, 90, 9}) != 1 {
		t.Fatal("the rock does not follow the drag")
	}
	if r.Play("key Esc\nup"); r.Hash() != laid {
		t.Fatal("Esc did not cancel the drag")
	}
	r.Play("drag %s %s", r.At(150, 90, 0), r.At(190, 0, 0))
	r.Play("drag %s %s", r.At(70, 0, 0), r.At(70, 60, 0))
	r.widen()
	r.expectFloors(id, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{70, 60, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{190, 0, 0})
	if got := tool.tunnel().Points[1].Radius; got != 24 || r.Steps() != 6 {
		t.Fatalf("the inserted point has a radius of %g, after %d steps", got, r.Steps())
	}

	saved := r.Hash()
	r.Reopen()
	if r.Hash() != saved {
		t.Fatal("the tunnel was not saved")
	}
	r.Play("key Shift+N")
	r.Play("click %s\nkey Delete", r.At(70, 60, 0))
	if r.expectFloors(id, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{190, 0, 0}); r.Voxel(70, 60, 9) != 1 {
		t.Fatal("the rock did not close behind the deleted point")
	}
	if r.Play("key Esc\nclick %s\nkey Delete", r.At(150, 0, 0)); r.Hash() != start {
		t.Fatal("removing the tunnel did not restore the rock")
	}
}

func TestShaftsAndJunctions(t *testing.T) {
	r := rigInRock(t)
	tool := r.tool
	r.Play("key Shift+N")
	r.Play("click %s", r.At(0, 0, 0))
	r.Play("click %s", r.At(120, 0, 0))
	passage := tool.id
	r.Play("key F3")
	r.Play("click %s Shift+left", r.At(140, 0, 9-60))
	r.Play("key Shift+PageDown")
	shaft := tool.id
	r.Play("click %s", r.At(0, 0, 9-120))
	r.Picture("tunnel-shaft")
	r.expectFloors(tool.id, mgl64.Vec3{120, 0, -140}, mgl64.Vec3{0, 0, -120})
	r.Play("key Enter\ndrag %s %s", r.At(120, 0, 9), r.At(150, 0, 29))
	r.expectFloors(passage, mgl64.Vec3{}, mgl64.Vec3{150, 0, 20})
	r.expectFloors(shaft, mgl64.Vec3{150, 0, 20}, mgl64.Vec3{150, 0, -140})

	r.Doc.CommitWorld("Lock", rig.Must(layers.SetLocked(r.Doc.World(), r.Doc.Current().Objects.Get(passage).Layer, true)))
	locked := r.Hash()
	r.Play("key Delete")
	if r.widen(); r.Hash() != locked {
		t.Fatal("a locked tunnel was changed")
	}
}

// inALongDig returns a rig that is still digging, and the world before that.
func inALongDig(t *testing.T) (*bench, *world.World) {
	r := rigInRock(t)
	r.Play("key Shift+N")
	r.Play("click %s", r.At(0, 0, 0))
	tool, before := r.tool, r.Doc.World()
	tool.roughness, tool.size = 1, carve.MaxRadius
	tool.extend(aim{floor: mgl64.Vec3{maxStretch, 0, 0}})
	r.Until("the digging", func() bool { return len(r.Jobs.All()) > 0 })
	return r, before
}

func TestALargeTunnelIsDugInTheBackgroundAndCancels(t *testing.T) {
	r, before := inALongDig(t)
	if r.Dialogs.Blocked() {
		t.Fatal("editing waits for the rock")
	}
	if r.Play("key Esc"); r.Doc.ShownWorld() != before || len(r.tool.tunnel().Points) != 1 {
		t.Fatal("Esc did not cancel the digging")
	}
}

func TestUndoDuringADigDropsOnlyThatDig(t *testing.T) {
	r, before := inALongDig(t)
	if r.Play("key Ctrl+Z"); r.Doc.ShownWorld() != before || r.Steps() != 1 {
		t.Fatalf("undo left %d steps, not the one before the dig", r.Steps())
	}
}

func TestAChamberMovesWithItsPassageAndIsSizedAlone(t *testing.T) {
	r := rigInRock(t)
	tool := r.tool
	r.Play("key Shift+N")
	r.Play("click %s", r.At(0, 0, 0))
	r.Play("click %s", r.At(130, 0, 0))
	r.Play("key Shift+C")
	if !tool.laying() || r.Voxel(130, 55, 10) != world.Air || r.Voxel(130, 55, -1) != 1 || r.Voxel(45, 25, 10) != 1 {
		t.Fatal("the chamber should be on the passage's floor, and leave it narrow")
	}
	if r.Play("key Enter\ndrag %s %s", r.At(130, 0, 0), r.At(130, -100, 0)); r.Voxel(130, 55, 10) != 1 || r.Voxel(130, -155, 10) != world.Air {
		t.Fatal("the chamber did not move with the point")
	}
	r.Play("click %s", r.At(130, -100, 0))
	if r.widen(); len(tool.tunnel().Points) != 1 || r.Voxel(130, -175, 20) != world.Air {
		t.Fatal("another click should choose the chamber, to widen it")
	}
	r.Play("key Enter\nclick %s", r.At(-100, -100, 0))
	if out := tool.tunnel(); len(out.Points) != 2 || out.Points[0].Radius != 20 || out.Profile != world.Arch {
		t.Fatalf("the way out is %+v", out)
	}
}

func TestThePlanViewZoomsWithoutLosingTheCaves(t *testing.T) {
	r := rigInRock(t)
	camera := r.Stage.Rig.Camera()
	r.Play("key Shift+N")
	for _, notches := range []int{-8, 20} {
		r.Play("move %s\nwheel %d", r.At(0, 0, 0), notches)
		if r.Play("move %s", r.At(0, 0, 0)); !r.Stage.Pointer.Hovered || r.Stage.Pointer.Hover.Cell[2] != 39 {
			t.Fatalf("after %d notches the cursor is on %+v", notches, r.Stage.Pointer.Hover)
		}
	}
	if r.Stage.KeptCamera() != camera {
		t.Error("the project would open on the plan's camera")
	}
	if r.Play("key Shift+N"); r.Stage.Rig.Camera() != camera || r.Stage.Rig.Parallel {
		t.Error("the view did not go back")
	}
}

// dig lays a straight tunnel in the plan, from the room along X.
func (r *bench) dig() scene.ID {
	r.Play("key Shift+N")
	r.Play("click %s", r.At(0, 0, 0))
	r.Play("click %s\nkey Enter", r.At(200, 0, 0))
	return r.tool.id
}

func TestTheChosenObjectIsTheToolsTunnel(t *testing.T) {
	r := rigInRock(t)
	id := r.dig()
	if !r.Selection.Has(id) {
		t.Fatal("the new tunnel is not chosen")
	}
	r.OneStep("Move tunnel point", "key Shift+Up")
	r.expectFloors(id, mgl64.Vec3{}, mgl64.Vec3{200, 10, 0})
	r.Play("key Esc")
	r.Play("click %s", r.Control("Tunnel", 0.3))
	if r.Stage.Tool() != r.tool || r.tool.id != id || r.tool.hasPoint() {
		t.Fatalf("after a click in the outliner the tool has %v, and its point %d", r.tool.id, r.tool.point)
	}
	r.Picture("tunnel-whole")
	r.OneStep("Profile of Tunnel", "click %s", r.Control("Round", 0.5))
	r.expectFloors(id, mgl64.Vec3{}, mgl64.Vec3{200, 10, 0})
	if got := r.tool.tunnel(); got.Profile != world.Round || got.Points[0].At[2] != 20 {
		t.Errorf("a round tunnel of radius 20 on the floor is %+v", got)
	}
}

func TestTheGizmoMovesAWholeTunnelInThePlan(t *testing.T) {
	r := rigInRock(t)
	id := r.dig()
	r.Play("key Esc\nkey Shift+N\nkey V\nkey Shift+N")
	r.Play("click %s", r.At(120, 0, 0))
	if r.Stage.Tool() != r.tool.objects.Tool() || !r.Selection.Has(id) {
		t.Fatal("the Objects tool should stay in hand in the plan, and choose the tunnel")
	}
	for i, key := range []string{"V", "N"} {
		y := 60 * float64(i)
		r.Play("key %s", key)
		r.OneStep("Move Tunnel", "move %s\nwait 2\ndrag %[1]s %s", r.At(0, y+55, 0), r.At(0, y+115, 0))
		r.expectFloors(id, mgl64.Vec3{0, y + 60, 0}, mgl64.Vec3{200, y + 60, 0})
		if r.Voxel(120, int32(y), 9) != 1 {
			t.Fatal("the rock did not close behind it")
		}
	}
}
