package selection

import (
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/internal/statetest"
	"karst/projects"
	"karst/scene"

	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// A bench is a rig with the selection.
type bench struct {
	*rig.Rig
	e *selector
}

func rigOn(t *testing.T, w *world.World, eye, target [3]float64) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.e = &selector{Env: env}
		// Like saving, this command makes a step of what floats, and records it.
		save := shell.Action{ID: "file.save", Keys: shell.Keys("Ctrl+S"), Run: env.Doc.RecordAll}
		return []feature.Feature{r.e.feature(), {Actions: []shell.Action{save}}}
	})})
	r.Open(scene.New(w), eye, target)
	return r
}

func rigOnSlab(t *testing.T) *bench {
	return rigOn(t, rig.Slab(), [3]float64{0, -130, 150}, [3]float64{})
}

// rigOnBlocks opens a slab with two cubes of 10 on it, of material 2. The left one wears a cap of material 3 on one corner.
func rigOnBlocks(t *testing.T) *bench {
	w := rig.Slab().Apply(0, world.Edit{Shape: world.Cube(world.Pos{-40, 0, 0}, 10), Material: 2}).
		Apply(0, world.Edit{Shape: world.Cube(world.Pos{30, 0, 0}, 10), Material: 2}).
		Apply(0, world.Edit{Shape: world.Cube(world.Pos{-40, 8, 10}, 2), Material: 3})
	return rigOn(t, w, [3]float64{0, -90, 110}, [3]float64{})
}

func (r *bench) expectSelected(what string, count int64) {
	r.T.Helper()
	if got := r.Selection.Voxels.Count(); got != count {
		r.T.Fatalf("%s: %d voxels are selected, not %d", what, got, count)
	}
}

// count returns how many voxels of a box are of a material.
func (r *bench) count(box world.Box, id world.MaterialID) (n int) {
	view := r.Doc.ViewOf(r.Doc.ShownWorld())
	for p := range box.Positions {
		if view.At(p) == id {
			n++
		}
	}
	return n
}

func TestSelectingByBoxAndBrush(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key B\ndrag %s %s", r.At(-29.5, -29.5, 0), r.At(9.5, 9.5, 0))
	r.expectSelected("a box", 40*40)
	r.Play("drag %s %s", r.At(10, -10, -0.5), r.At(20, -10, -0.5))
	r.expectSelected("a pulled face", 50*40)
	r.Play("drag %s %s", r.At(-5, -10, 0), r.At(-5, -10, 19))
	r.expectSelected("a raised top", 50*40*20)
	r.Picture("select-box")
	r.Play("drag %s %s Shift+left", r.At(40.5, 0.5, 0), r.At(49.5, 9.5, 0))
	r.expectSelected("an added box", 50*40*20+100)
	r.Play("drag %s %s Ctrl+left", r.At(45.5, 0.5, 0), r.At(60.5, 20.5, 0))
	r.expectSelected("a subtracted box", 50*40*20+50)
	r.Play("move %s\ndown\nmove %s\nkey Esc\nup", r.At(-60, 50, 0), r.At(-50, 60, 0))
	r.expectSelected("a cancelled drag", 50*40*20+50)
	r.Play("key Esc")
	r.expectSelected("Esc", 0)
	r.Play("key Ctrl+Shift+D")
	r.expectSelected("reselecting", 50*40*20+50)

	r.e.tool.way = byBrush
	r.Play("drag %s %s\ndrag %s %s Shift+left", r.At(-40.5, 0.5, 0), r.At(40.5, 0.5, 0), r.At(40.5, 0.5, 0), r.At(40.5, 50.5, 0))
	r.Picture("select-brush")
	for x := int32(-41); x <= 40; x++ {
		if !r.Selection.Voxels.Contains(world.Pos{x, 4, -1}) || r.Selection.Voxels.Contains(world.Pos{x, -7, -1}) {
			t.Fatalf("the stroke is not 6 in radius at X = %d", x)
		}
	}
	if r.Play("key Delete"); r.Voxel(40, 30, -3) != world.Air || r.Voxel(0, 30, -1) != 1 || r.Steps() != 1 {
		t.Fatal("Delete should erase the stroke, and not its bounds")
	}
}

func TestSelectingByMaterialAndConnection(t *testing.T) {
	r := rigOnBlocks(t)
	tool, left, right := r.e.tool, r.At(-35, 5, 10), r.At(35, 5, 10)
	tool.way = byMaterial
	r.Play("key B\nclick %s", left)
	r.expectSelected("a material", 2000)
	tool.way, tool.through = byConnection, throughMaterial
	r.Play("click %s Ctrl+left", right)
	r.expectSelected("less one block", 1000)
	tool.through = throughRock
	r.Play("click %s", left)
	r.expectSelected("all that is joined", 200*200*40+2008)

	r.Stage.Cutaway = stage.Cutaway{Kind: stage.PlaneCut, Axis: 2, At: 5}
	r.Play("wait\nclick %s", r.At(0, 0, 0))
	r.expectSelected("under a cutaway", 200*200*40+1000)
}

func TestEditingTheSelection(t *testing.T) {
	r := rigOnBlocks(t)
	start, block := r.Hash(), world.Cube(world.Pos{30, 0, 0}, 10)
	r.e.tool.way, r.e.tool.through, r.Selection.Material = byConnection, throughMaterial, 4
	r.Play("key B\nclick %s", r.At(35, 5, 10))
	if r.Play("key Ctrl+H"); r.count(block, 2) != 1000-6*6*6 {
		t.Error("the hollow block has no wall of 2")
	}
	if r.Play("key Ctrl+Shift+F"); r.count(block, 4) != 1000-6*6*6 {
		t.Error("painting did not keep the hollow")
	}
	if r.Play("key Ctrl+F"); r.count(block, 4) != 1000 {
		t.Error("filling left a gap")
	}
	r.Do("select.grow")
	r.expectSelected("growing", 14*14*14)
	r.Do("select.solid")
	r.expectSelected("without the air", 1000+14*14*2)
	r.Do("select.shrink")
	r.expectSelected("shrinking", 6*6*8)
	r.Play("click %s", r.At(35, 5, 10))
	if r.Play("key Ctrl+X"); r.count(block, world.Air) != 1000 {
		t.Error("cutting left the block")
	}
	r.Play("move %s\nwait\nkey Ctrl+V", r.At(0.5, -30.5, 0))
	if r.Play("key Enter"); r.count(world.Cube(world.Pos{-5, -36, 0}, 10), 4) != 1000 || r.Steps() != 5 {
		t.Errorf("the paste is at %v, after %d steps", r.Selection.Voxels.Bounds(), r.Steps())
	}
	if r.Features.Jump(0); r.Hash() != start {
		t.Error("undo did not restore the world")
	}
}

func TestAFloatingPiece(t *testing.T) {
	r := rigOnBlocks(t)
	start, home := r.Hash(), world.Box{Min: world.Pos{-40, 0, 0}, Max: world.Pos{-30, 10, 12}}
	r.Play("key B")
	r.e.tool.setBox(home)
	r.Play("key Ctrl+T")
	r.Play("move %s\nwait 2\ndrag %[1]s %s", r.At(-27, 5, 6), r.At(-7, 5, 6)) // along the gizmo's X arrow
	r.Picture("piece")
	moved := home.Moved(world.Pos{20, 0, 0})
	if r.Selection.Voxels.Bounds() != moved || r.count(moved, 2) != 1000 || r.count(home, 2) != 0 {
		t.Fatalf("the gizmo took the piece to %v", r.Selection.Voxels.Bounds())
	}
	if r.Play("key Esc"); r.Doc.Proposing() || r.Steps() != 0 || r.Selection.Voxels.Bounds() != home {
		t.Fatal("Esc did not put the piece back")
	}

	r.Play("key M")
	r.Play("key Ctrl+S") // which makes it a step
	if r.Play("key Esc"); r.Hash() != start || len(r.Doc.History.Steps()) != 1 || r.Doc.Session.Flush() != nil {
		t.Fatalf("Esc after a save left the history %v", r.Doc.History.Steps())
	}

	r.Play("key M")
	r.Play("key Ctrl+S") // which finds it where it floats
	r.Play("drag %s %s", r.At(0, -40, 6), r.At(20, -40, 6))
	r.Play("key ,")
	if r.Play("key Enter"); r.count(world.Cube(world.Pos{-20, 8, 10}, 2), 3) != 8 || r.Steps() != 1 || r.e.piece() != nil {
		t.Fatalf("mirrored, slid and turned, it is at %v after %d steps", r.Selection.Voxels.Bounds(), r.Steps())
	}
	if r.Play("key Ctrl+Z"); r.Hash() != start || r.Selection.Voxels.Bounds() != home {
		t.Fatal("undo did not bring back the block and its selection")
	}

	r.Play("key Ctrl+D")
	r.e.piece().pose.Scale = 2
	r.Play("wait\nclick %s Ctrl+left", r.At(0.5, 50.5, 0))
	if r.Play("key V"); r.count(world.Box{Min: world.Pos{-10, 40, 0}, Max: world.Pos{10, 60, 20}}, 2) != 8000 || r.count(home, 2) != 1000 || r.Steps() != 1 {
		t.Fatalf("taking another tool left the double at %v", r.Selection.Voxels.Bounds())
	}
}

func TestMovingARoom(t *testing.T) {
	room := world.Box{Min: world.Pos{-20, -20, -30}, Max: world.Pos{0, 0, -10}}
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Op: world.Erase, Shape: room}), [3]float64{-10, -18, -15}, [3]float64{-10, 0, -25})
	r.e.tool.way, r.e.tool.through = byConnection, throughAir
	r.Play("key B\nclick %s", r.At(-10, 0, -25))
	r.expectSelected("the room", 8000)
	r.Play("key Ctrl+T")
	r.Play("click %s Ctrl+left\nwait 2\ntype 50\nkey Enter\nwait 2", r.Control("Move by", 0.15))
	if r.Play("key Enter"); r.count(room, 1) != 8000 || r.count(room.Moved(world.Pos{50, 0, 0}), world.Air) != 8000 {
		t.Fatal("the room did not move through the rock")
	}
}

func TestArrowsLiftAndNudgeTheSelection(t *testing.T) {
	r := rigOnBlocks(t)
	home := world.Cube(world.Pos{30, 0, 0}, 10)
	r.e.tool.setBox(home)
	if r.Play("key Right"); r.e.piece() != nil {
		t.Fatal("an arrow lifted the selection without the Select tool")
	}
	r.Play("key B\nkey Right")
	r.Play("key Shift+Up\nkey Ctrl+Up")
	moved := home.Moved(world.Pos{1, 10, 1})
	if r.Play("key Enter"); r.count(moved, 2) != 1000 || r.count(home, 2) != 0 || r.Selection.Voxels.Bounds() != moved || r.Steps() != 1 {
		t.Fatalf("it is at %v after %d steps", r.Selection.Voxels.Bounds(), r.Steps())
	}
}

func TestAFloatingPieceCanBeCutIntoAnotherDocument(t *testing.T) {
	r := rigOnBlocks(t)
	home := world.Cube(world.Pos{30, 0, 0}, 10)
	r.e.tool.setBox(home)
	r.Play("key B\nkey Shift+Up")
	if r.Play("key Ctrl+X"); r.count(home.Grow(20), 2) != 0 || r.Steps() != 1 {
		t.Fatalf("the cut left voxels, or took %d steps", r.Steps())
	}
	other := projects.NewState(scene.New(rig.Slab()))
	r.Doc.Replace(rig.Must(projects.Begin(r.Dirs.State, "", other, r.Doc.Store)), other)
	r.Play("key Ctrl+Shift+V")
	if r.Play("key Enter"); r.count(home.Moved(world.Pos{1: 10}), 2) != 1000 {
		t.Fatalf("the paste is at %v", r.Selection.Voxels.Bounds())
	}
}

func TestAPieceNeverTakesBackAChangeOfObjects(t *testing.T) {
	r := rigOnBlocks(t)
	r.e.tool.setBox(world.Cube(world.Pos{30, 0, 0}, 10))
	r.Play("key B\nkey Right")
	r.Doc.Settle()
	d := *r.Doc.Current()
	d.Objects = d.Objects.With(scene.Marker.New([3]float64{}))
	r.Doc.Commit("Add marker", &d)
	if r.Play("key Esc"); r.Doc.Current().Objects.Len() != 1 || r.Steps() != 2 || r.e.piece() != nil {
		t.Fatalf("%d objects after %d steps", r.Doc.Current().Objects.Len(), r.Steps())
	}
}

func TestSelectAllAndNoneGoToObjectsWithTheirTool(t *testing.T) {
	r := rigOnSlab(t)
	r.Do("object.add.marker")
	if r.Do("select.none"); len(r.Selection.Objects()) != 0 {
		t.Fatal("the marker is still chosen")
	}
	if r.Do("select.all"); len(r.Selection.Objects()) != 1 || !r.Selection.Voxels.Empty() {
		t.Fatal("Select all did not choose the marker alone")
	}
	r.Play("key B\nkey Ctrl+A")
	r.expectSelected("all voxels", 200*200*40)
}
