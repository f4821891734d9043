package inspect_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"karst/render"
	"karst/scene"
	"karst/world"
)

// dressed has a crate and a lamp in a group, and a marker and some fog outside it.
func dressed(t *testing.T) bench {
	camp, box, lamp := object(scene.Group, "Camp", -40, 0, 0), object(scene.Prefab, "Crate", 0, 0, 0), object(scene.Light, "Lamp", 0, 30, 12)
	box.Parent, lamp.Parent = camp.ID, camp.ID
	b := newBench(t, camp, box, lamp, object(scene.Marker, "Exit", 40, -30, 0), object(scene.Fog, "Mist", 40, 50, 10))
	b.Play("key V")
	return b
}

func (b bench) expectChosen(want ...string) {
	b.T.Helper()
	var got []string
	for _, id := range b.Selection.Objects() {
		got = append(got, b.Doc.Shown().Objects.Get(id).Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		b.T.Fatalf("%q are chosen, and not %q", got, want)
	}
}

func TestClicksAndBoxesChooseInTheViewport(t *testing.T) {
	b := dressed(t)
	onCrate := b.At(-43, -5, 3)
	b.Play("click %s", onCrate)
	b.expectChosen("Crate")
	b.Play("wait 30\nclick %s", b.At(-44.5, -5, 9))
	b.expectChosen("Camp")
	b.Play("click %s", b.At(40, -30, 0))
	b.expectChosen("Exit")
	b.Play("down Shift\nclick %s\nup Shift", b.At(-40, 30, 12))
	b.expectChosen("Exit", "Lamp")
	b.Picture("objects-several")
	b.Play("click %s", b.At(0, -70, 0))
	b.expectChosen()
	b.Play("drag %s %s", b.At(-75, 60, 0), b.At(-10, -30, 0))
	b.expectChosen("Crate", "Lamp")
	b.Play("key Esc")
	b.expectChosen()
	if b.Steps() != 0 {
		t.Errorf("choosing made %d steps", b.Steps())
	}

	b.Stage.EnterPlan([3]float64{}, world.Box{})
	b.Settle()
	b.Play("click %s", b.At(-40, 0, 0))
	b.expectChosen("Crate")
	if b.Stage.View != render.XRay {
		t.Error("that was no plan")
	}
}

func TestADragSlidesAGroupAsOneStepAndEscTakesItBack(t *testing.T) {
	b := dressed(t)
	b.objects.Choose(b.placed("Camp").ID)
	b.Settle()
	from, to := b.At(-40, 30, 12), b.At(-40, 0, 12)
	b.Play("move %s\ndown\nmove %s\nwait 2\nkey Esc\nup", from, to)
	if b.Steps() != 0 || b.Doc.Proposing() {
		t.Fatalf("a cancelled slide left %d steps", b.Steps())
	}
	b.Play("drag %s %s", from, to)
	at := b.placed("Crate").Feet()
	if b.Steps() != 1 || at[1] > -25 || at[2] != 0 || b.placed("Lamp").Feet() != at.Add(world.Pos{0, 30, 12}) {
		t.Fatalf("%d steps, and the crate is at %v", b.Steps(), at)
	}
	if b.Voxel(-40, 0, 5) != world.Air || b.Voxel(at[0], at[1], 5) != 3 {
		t.Error("the voxels did not follow")
	}
}

func TestTheGizmoMovesSeveralAlongOneAxis(t *testing.T) {
	b := dressed(t)
	b.objects.Choose(b.placed("Exit").ID, b.placed("Camp").ID)
	b.Settle()
	// The handles stand in the middle of the floor of their box, which runs from -45, -30 to 43, 31.
	b.Play("move %[1]s\nwait 2\ndrag %[1]s %s", b.At(14, 0, 0), b.At(34, 0, 0))
	if exit, box := b.placed("Exit").Feet(), b.placed("Crate").Feet(); b.Steps() != 1 || exit != (world.Pos{60, -30, 0}) || box != (world.Pos{-20, 0, 0}) {
		t.Errorf("%d steps, and they are at %v and %v", b.Steps(), exit, box)
	}
}

func TestTheOutliner(t *testing.T) {
	b := dressed(t)
	line := func(name string) string { return b.Control(name, 0.4) }
	b.Play("click %s\ndown Shift\nclick %s\nup Shift", line("Lamp"), line("Mist"))
	b.expectChosen("Exit", "Lamp", "Mist")
	b.Play("down Ctrl\nclick %s\nup Ctrl", line("Lamp"))
	b.expectChosen("Exit", "Mist")

	b.Play("wait 30\ndrag %s %s", line("Exit"), line("Camp"))
	if exit := b.placed("Exit"); exit.Parent != b.placed("Camp").ID || b.placed("Mist").Parent != exit.Parent || exit.Feet() != (world.Pos{40, -30, 0}) {
		t.Fatalf("after the drag the marker is %+v", exit)
	}
	b.Picture("outliner")
	b.Play("wait 30\nclick %s\nwait 30\nmove %[1]s\ndown\nmove %s\nwait 2", line("Mist"), line("Lamp"))
	b.Play("move %s\nwait 2\nup", b.Control("Drop here for no group", 0.5))
	if b.placed("Mist").Parent != 0 || b.Steps() != 2 {
		t.Fatalf("the fog is still in the group, after %d steps", b.Steps())
	}
	b.Play("wait 30\ndrag %s %s", line("Camp"), line("Crate"))
	if b.Steps() != 2 {
		t.Fatal("a group went inside its own child")
	}

	b.Play("wait 30\nclick %[1]s\nclick %[1]s\nwait 3\ntype Way out\nkey Enter", line("Exit"))
	b.placed("Way out")
	b.Play("click %s\nwait 2\ntype light\nkey Enter", b.Control("search", 0.5))
	b.Play("key Esc")
	b.Play("click %s", b.Control("Lock", 0.5)) // of the last line, which is the only one
	if !b.placed("Lamp").Locked {
		t.Fatal("the search for a kind did not leave its one object")
	}
}

func TestHidingIsolatingAndLocking(t *testing.T) {
	b := dressed(t)
	showing := func() string {
		d := b.Doc.Current()
		shown := d.WithFog(d.Look)
		return fmt.Sprint(b.Voxel(-40, 0, 5), len(d.Lamps()), len(shown.Fog.Volumes()))
	}
	b.objects.Choose(b.placed("Camp").ID)
	for _, c := range [][2]string{{"Alt+H", "0 0 1"}, {"Alt+H", "3 1 1"}, {"Alt+I", "3 1 0"}, {"Alt+I", "3 1 1"}} {
		if b.Play("key %s", c[0]); showing() != c[1] {
			t.Fatalf("after %s the crate, the lights and the fog are %s", c[0], showing())
		}
	}
	b.Play("key Alt+L")
	steps := b.Steps()
	b.objects.Choose(b.placed("Crate").ID)
	if b.Play("key Right\nkey Delete"); b.Steps() != steps || !strings.Contains(b.Notices.Last, "locked") {
		t.Errorf("a lock let a change through, and says %q", b.Notices.Last)
	}
	b.Play("key Esc\nclick %s", b.At(-43, -5, 3))
	b.expectChosen()
}

func TestRightClickMenus(t *testing.T) {
	b := dressed(t)
	view := b.Stage.Rig
	b.Play("click %s right", b.At(-43, -5, 3))
	b.expectChosen("Crate")
	b.Picture("object-menu")
	b.Play("click %s", b.Control("Duplicate", 0.5))
	b.expectChosen("Crate 2")
	b.Play("click %[1]s\nmove %[1]s\nwait 3\nclick %[1]s right", b.At(40, -30, 0)) // whose icon is then under the gizmo
	b.Play("click %s", b.Control("Delete", 0.5))
	if _, err := b.Doc.Current().Objects.Find("Exit"); err == nil {
		t.Error("the gizmo kept the menu from its object")
	}

	b.Play("click %s right", b.At(0.5, -60.5, 0))
	b.Play("click %s", b.Control("Add", 0.5))
	b.Play("click %s", b.Control("Volume", 0.5))
	if at := b.placed("Volume").Feet(); at != (world.Pos{0, -61, 0}) || b.Stage.Rig != view {
		t.Errorf("the volume is at %v, or the camera moved", at)
	}
	if b.Play("drag %s %s right", b.At(0, -20, 0), b.At(20, -20, 0)); b.Stage.Rig == view || b.Stage.Typing() {
		t.Error("a right drag must still orbit, and open no menu")
	}
}

// BenchmarkFrame is a frame of the interface with the outliner open and one of many objects being dragged.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name string
		kind *scene.Kind
		view render.View
	}{{"copies", scene.Prefab, 0}, {"copies in the X-ray", scene.Prefab, render.XRay}, {"markers", scene.Marker, 0}} {
		for _, n := range []int{100, 10000} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				all, side := make([]scene.Object, n), int(math.Sqrt(float64(n)))
				for i := range all {
					all[i] = object(c.kind, fmt.Sprint(c.kind.Title, " ", i), float64((i%side-side/2)*14), float64((i/side-side/2)*14), 0)
				}
				r, dragged := newBench(b, all...), all[n/2+side/2]
				r.Stage.View = c.view
				r.objects.Choose(dragged.ID)
				r.Settle()
				for i := 0; b.Loop(); i++ {
					r.objects.Repose("Move", func(scene.Pose) scene.Pose { return scene.PoseAt([3]float64{float64(1 + i%8), 0, 0}) })
					r.Frames(nil)
				}
			})
		}
	}
}
