package editor

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/tunnel"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

// rigInRock opens a block of rock from within its one room, whose floor is at Z = 0, looking along X.
func rigInRock(t *testing.T) *rig {
	w := worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Box{}.Grow(256), Material: 1}).
		Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, 0}, Max: world.Pos{30, 30, 40}}})
	r := rigOn(t, w, [3]float64{-20, 0, 16}, [3]float64{30, 0, 16})
	r.toolbox.tunnel.roughness = 0
	return r
}

func (r *rig) expectFloors(ref tunnel.Ref, floors ...mgl64.Vec3) {
	r.t.Helper()
	got, _ := tunnel.Lookup(r.doc.world(), ref)
	if len(got.Points) != len(floors) {
		r.t.Fatalf("the tunnel has the points %v", got.Points)
	}
	for i, want := range floors {
		if floor := floorOf(got.Points[i], got.Profile); floor.Sub(want).Len() > 1.5 || math.Abs(floor[2]-want[2]) > 0.01 {
			r.t.Fatalf("point %d has its floor at %v, not %v", i, floor, want)
		}
		if c := cellOf(want); r.voxel(c[0], c[1], c[2]+2) != world.Air {
			r.t.Fatalf("there is rock over %v", want)
		}
	}
}

func TestLayingAndEditingATunnel(t *testing.T) {
	r := rigInRock(t)
	start, tool := r.hash(), r.toolbox.tunnel
	r.play("key N\nclick %s", r.at(30, 0, 20))
	r.play("click %s", r.at(110, 0, 30)) // from within, a click digs a step on the level
	r.play("key Shift+N")
	r.play("click %s", r.at(150, 90, 0))
	r.picture("tunnel-laying")
	r.play("key Enter")
	ref := tool.ref
	r.expectFloors(ref, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{150, 90, 0})
	if r.steps() != 3 || r.voxel(70, 0, -1) != 1 || r.voxel(70, 0, 0) != world.Air {
		t.Fatalf("after %d steps, the tunnel's floor should be the room's", r.steps())
	}
	laid := r.hash()

	r.play("move %s\ndown\nmove %s", r.at(150, 90, 0), r.at(150, -90, 0))
	if shown := r.viewOf(r.doc.shown()); shown.At(world.Pos{150, -90, 9}) != world.Air || shown.At(world.Pos{150, 90, 9}) != 1 {
		t.Fatal("the rock does not follow the drag")
	}
	if r.play("key Esc\nup"); r.hash() != laid {
		t.Fatal("Esc did not cancel the drag")
	}
	r.play("drag %s %s", r.at(150, 90, 0), r.at(190, 0, 0))
	r.play("drag %s %s", r.at(70, 0, 0), r.at(70, 60, 0))
	r.play("key ]")
	r.expectFloors(ref, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{70, 60, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{190, 0, 0})
	if got := tool.tunnel().Points[1].Radius; got != 24 || r.steps() != 6 {
		t.Fatalf("the inserted point has a radius of %g, after %d steps", got, r.steps())
	}

	saved, path := r.hash(), r.doc.session.Path()
	r.play("key Ctrl+S")
	r.close()
	if r = newRig(t, r.dir, path); r.hash() != saved {
		t.Fatal("the tunnel was not saved")
	}
	r.play("key Shift+N")
	r.play("click %s\nkey Delete", r.at(70, 60, 0))
	if r.expectFloors(ref, mgl64.Vec3{30, 0, 0}, mgl64.Vec3{110, 0, 0}, mgl64.Vec3{190, 0, 0}); r.voxel(70, 60, 9) != 1 {
		t.Fatal("the rock did not close behind the deleted point")
	}
	if r.play("key Esc\nclick %s\nkey Delete", r.at(150, 0, 0)); r.hash() != start {
		t.Fatal("removing the tunnel did not restore the rock")
	}
}

func TestShaftsAndJunctions(t *testing.T) {
	r := rigInRock(t)
	tool := r.toolbox.tunnel
	r.play("key Shift+N")
	r.play("click %s", r.at(0, 0, 0))
	r.play("click %s", r.at(120, 0, 0))
	passage := tool.ref
	r.play("key F3")
	r.play("click %s Shift+left", r.at(140, 0, 9-60))
	r.play("key Shift+PageDown")
	shaft := tool.ref
	r.play("click %s", r.at(0, 0, 9-120))
	r.picture("tunnel-shaft")
	r.expectFloors(tool.ref, mgl64.Vec3{120, 0, -140}, mgl64.Vec3{0, 0, -120})
	r.play("key Enter\ndrag %s %s", r.at(120, 0, 9), r.at(150, 0, 29))
	r.expectFloors(passage, mgl64.Vec3{}, mgl64.Vec3{150, 0, 20})
	r.expectFloors(shaft, mgl64.Vec3{150, 0, 20}, mgl64.Vec3{150, 0, -140})

	r.doc.commit("Lock", must(layers.SetLocked(r.doc.world(), passage.Layer, true)))
	locked := r.hash()
	if r.play("key Delete\nkey ]"); r.hash() != locked {
		t.Fatal("a locked tunnel was changed")
	}
}

func TestALargeTunnelIsDugInTheBackgroundAndCancels(t *testing.T) {
	r := rigInRock(t)
	r.play("key Shift+N")
	r.play("click %s", r.at(0, 0, 0))
	tool, before := r.toolbox.tunnel, r.doc.world()
	tool.roughness, tool.size = 1, tunnel.MaxRadius
	tool.extend(tunnelAim{floor: mgl64.Vec3{maxStretch, 0, 0}})
	r.until("the digging", func() bool { return len(r.jobs) > 0 })
	if r.blocked() {
		t.Fatal("editing waits for the rock")
	}
	if r.play("key Esc"); r.doc.shown() != before || len(tool.tunnel().Points) != 1 {
		t.Fatal("Esc did not cancel the digging")
	}
}

func TestUndoDuringADigDropsOnlyThatDig(t *testing.T) {
	r := rigInRock(t)
	r.play("key Shift+N")
	r.play("click %s", r.at(0, 0, 0))
	tool, before := r.toolbox.tunnel, r.doc.world()
	tool.roughness, tool.size = 1, tunnel.MaxRadius
	tool.extend(tunnelAim{floor: mgl64.Vec3{maxStretch, 0, 0}})
	r.until("the digging", func() bool { return len(r.jobs) > 0 })
	if r.play("key Ctrl+Z"); r.doc.shown() != before || r.steps() != 1 {
		t.Fatalf("undo left %d steps, not the one before the dig", r.steps())
	}
}

func TestAChamberMovesWithItsPassageAndIsSizedAlone(t *testing.T) {
	r := rigInRock(t)
	tool := r.toolbox.tunnel
	r.play("key Shift+N")
	r.play("click %s", r.at(0, 0, 0))
	r.play("click %s", r.at(130, 0, 0))
	r.play("key Shift+C")
	if !tool.laying() || r.voxel(130, 55, 10) != world.Air || r.voxel(130, 55, -1) != 1 || r.voxel(45, 25, 10) != 1 {
		t.Fatal("the chamber should be on the passage's floor, and leave it narrow")
	}
	if r.play("key Enter\ndrag %s %s", r.at(130, 0, 0), r.at(130, -100, 0)); r.voxel(130, 55, 10) != 1 || r.voxel(130, -155, 10) != world.Air {
		t.Fatal("the chamber did not move with the point")
	}
	if r.play("click %s\nkey ]", r.at(130, -100, 0)); len(tool.tunnel().Points) != 1 || r.voxel(130, -175, 20) != world.Air {
		t.Fatal("another click should choose the chamber, to widen it")
	}
	r.play("key Enter\nclick %s", r.at(-100, -100, 0))
	if out := tool.tunnel(); len(out.Points) != 2 || out.Points[0].Radius != 20 || out.Profile != world.Arch {
		t.Fatalf("the way out is %+v", out)
	}
}

func TestThePlanViewZoomsWithoutLosingTheCaves(t *testing.T) {
	r := rigInRock(t)
	camera := r.scene.rig.Camera()
	r.play("key Shift+N")
	for _, notches := range []int{-8, 20} {
		r.play("move %s\nwheel %d", r.at(0, 0, 0), notches)
		if r.play("move %s", r.at(0, 0, 0)); !r.pointer.hovered || r.pointer.hover.Cell[2] != 39 {
			t.Fatalf("after %d notches the cursor is on %+v", notches, r.pointer.hover)
		}
	}
	if r.state().View != camera {
		t.Error("the project would open on the plan's camera")
	}
	if r.play("key Shift+N"); r.scene.rig.Camera() != camera || r.scene.rig.Parallel {
		t.Error("the view did not go back")
	}
}

func TestBakingTunnelsKeepsTheRock(t *testing.T) {
	r := rigInRock(t)
	r.play("key N\nclick %s", r.at(30, 0, 20))
	r.play("key Shift+PageUp")
	dug := r.hash()
	for left, id := range []string{"tunnel.bake", "layer.bake"} {
		r.chooseLayer(r.doc.world().Layers[1].ID)
		if r.do(id); r.hash() != dug || len(r.doc.world().Layers[1].Tunnels) != 1-left {
			t.Fatalf("%s changed the rock, or left the tunnel", id)
		}
	}
	if r.play("key Ctrl+Z\nkey Ctrl+Z"); len(r.doc.world().Layers[1].Tunnels) != 2 {
		t.Fatal("undo did not bring the tunnels back")
	}
}
