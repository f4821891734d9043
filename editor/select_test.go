package editor

import (
	"context"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/world"
)

// rigOnBlocks opens a slab with two cubes of 10 on it, of material 2. The left one wears a cap of material 3 on one corner.
func rigOnBlocks(t *testing.T) *rig {
	w := slab().Apply(0, world.Edit{Shape: world.Cube(world.Pos{-40, 0, 0}, 10), Material: 2}).
		Apply(0, world.Edit{Shape: world.Cube(world.Pos{30, 0, 0}, 10), Material: 2}).
		Apply(0, world.Edit{Shape: world.Cube(world.Pos{-40, 8, 10}, 2), Material: 3})
	return rigOn(t, w, [3]float64{0, -90, 110}, [3]float64{})
}

func (r *rig) expectSelected(what string, count int64) {
	r.t.Helper()
	if got := r.selection.Count(); got != count {
		r.t.Fatalf("%s: %d voxels are selected, not %d", what, got, count)
	}
}

// count returns how many voxels of a box are of a material.
func (r *rig) count(box world.Box, id world.MaterialID) (n int) {
	view := r.viewOf(r.doc.shown())
	for p := range box.Positions {
		if view.At(p) == id {
			n++
		}
	}
	return n
}

func TestSelectingByBoxAndBrush(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key B\ndrag %s %s", r.at(-29.5, -29.5, 0), r.at(9.5, 9.5, 0))
	r.expectSelected("a box", 40*40)
	r.play("drag %s %s", r.at(10, -10, -0.5), r.at(20, -10, -0.5))
	r.expectSelected("a pulled face", 50*40)
	r.play("drag %s %s", r.at(-5, -10, 0), r.at(-5, -10, 19))
	r.expectSelected("a raised top", 50*40*20)
	r.picture("select-box")
	r.play("drag %s %s Shift+left", r.at(40.5, 0.5, 0), r.at(49.5, 9.5, 0))
	r.expectSelected("an added box", 50*40*20+100)
	r.play("drag %s %s Ctrl+left", r.at(45.5, 0.5, 0), r.at(60.5, 20.5, 0))
	r.expectSelected("a subtracted box", 50*40*20+50)
	r.play("move %s\ndown\nmove %s\nkey Esc\nup", r.at(-60, 50, 0), r.at(-50, 60, 0))
	r.expectSelected("a cancelled drag", 50*40*20+50)
	r.play("key Esc")
	r.expectSelected("Esc", 0)
	r.play("key Ctrl+Shift+D")
	r.expectSelected("reselecting", 50*40*20+50)

	r.toolbox.selector.way = byBrush
	r.play("drag %s %s\ndrag %s %s Shift+left", r.at(-40.5, 0.5, 0), r.at(40.5, 0.5, 0), r.at(40.5, 0.5, 0), r.at(40.5, 50.5, 0))
	r.picture("select-brush")
	for x := int32(-41); x <= 40; x++ {
		if !r.selection.Contains(world.Pos{x, 4, -1}) || r.selection.Contains(world.Pos{x, -7, -1}) {
			t.Fatalf("the stroke is not 6 in radius at X = %d", x)
		}
	}
	if r.play("key Delete"); r.voxel(40, 30, -3) != world.Air || r.voxel(0, 30, -1) != 1 || r.steps() != 1 {
		t.Fatal("Delete should erase the stroke, and not its bounds")
	}
}

func TestSelectingByMaterialAndConnection(t *testing.T) {
	r := rigOnBlocks(t)
	tool, left, right := r.toolbox.selector, r.at(-35, 5, 10), r.at(35, 5, 10)
	tool.way = byMaterial
	r.play("key B\nclick %s", left)
	r.expectSelected("a material", 2000)
	tool.way, tool.through = byConnection, throughMaterial
	r.play("click %s Ctrl+left", right)
	r.expectSelected("less one block", 1000)
	r.play("key Ctrl+E")
	if got := r.export.plan.Contents[0].N; got != 1000 {
		t.Fatalf("%d voxels would be exported", got)
	}
	tool.through = throughRock
	r.play("key Esc\nwait 3\nclick %s", left)
	r.expectSelected("all that is joined", 200*200*40+2008)

	r.aids.cut = cutaway{kind: planeCut, axis: 2, at: 5}
	r.play("wait\nclick %s", r.at(0, 0, 0))
	r.expectSelected("under a cutaway", 200*200*40+1000)
}

func TestEditingTheSelection(t *testing.T) {
	r := rigOnBlocks(t)
	start, block := r.hash(), world.Cube(world.Pos{30, 0, 0}, 10)
	r.toolbox.selector.way, r.toolbox.selector.through, r.brush.material = byConnection, throughMaterial, 4
	r.play("key B\nclick %s", r.at(35, 5, 10))
	if r.play("key Ctrl+H"); r.count(block, 2) != 1000-6*6*6 {
		t.Error("the hollow block has no wall of 2")
	}
	if r.play("key Ctrl+Shift+F"); r.count(block, 4) != 1000-6*6*6 {
		t.Error("painting did not keep the hollow")
	}
	if r.play("key Ctrl+F"); r.count(block, 4) != 1000 {
		t.Error("filling left a gap")
	}
	r.do("select.grow")
	r.expectSelected("growing", 14*14*14)
	r.do("select.solid")
	r.expectSelected("without the air", 1000+14*14*2)
	r.do("select.shrink")
	r.expectSelected("shrinking", 6*6*8)
	r.play("click %s", r.at(35, 5, 10))
	if r.play("key Ctrl+X"); r.count(block, world.Air) != 1000 {
		t.Error("cutting left the block")
	}
	r.play("move %s\nwait\nkey Ctrl+V", r.at(0.5, -30.5, 0))
	if r.play("key Enter"); r.count(world.Cube(world.Pos{-5, -36, 0}, 10), 4) != 1000 || r.steps() != 5 {
		t.Errorf("the paste is at %v, after %d steps", r.selection.Bounds(), r.steps())
	}
	if r.jump(0); r.hash() != start {
		t.Error("undo did not restore the world")
	}
}

func TestAFloatingPiece(t *testing.T) {
	r := rigOnBlocks(t)
	start, home := r.hash(), world.Box{Min: world.Pos{-40, 0, 0}, Max: world.Pos{-30, 10, 12}}
	r.play("key B")
	r.toolbox.selector.setBox(home)
	r.play("key Ctrl+T")
	r.play("move %s\nwait 2\ndrag %[1]s %s", r.at(-27, 5, 6), r.at(-7, 5, 6)) // along the gizmo's X arrow
	r.picture("piece")
	moved := home.Moved(world.Pos{20, 0, 0})
	if r.selection.Bounds() != moved || r.count(moved, 2) != 1000 || r.count(home, 2) != 0 {
		t.Fatalf("the gizmo took the piece to %v", r.selection.Bounds())
	}
	if r.play("key Esc"); r.doc.draft != nil || r.steps() != 0 || r.selection.Bounds() != home {
		t.Fatal("Esc did not put the piece back")
	}

	r.play("key M")
	r.play("key Ctrl+S") // which makes it a step
	if r.play("key Esc"); r.hash() != start || len(r.doc.history.Steps()) != 1 || r.doc.session.Flush() != nil {
		t.Fatalf("Esc after a save left the history %v", r.doc.history.Steps())
	}

	r.play("key M")
	r.play("key Ctrl+S") // which finds it where it floats
	r.play("drag %s %s", r.at(0, -40, 6), r.at(20, -40, 6))
	r.play("key ,")
	if r.play("key Enter"); r.count(world.Cube(world.Pos{-20, 8, 10}, 2), 3) != 8 || r.steps() != 1 || r.piece() != nil {
		t.Fatalf("mirrored, slid and turned, it is at %v after %d steps", r.selection.Bounds(), r.steps())
	}
	if r.play("key Ctrl+Z"); r.hash() != start || r.selection.Bounds() != home {
		t.Fatal("undo did not bring back the block and its selection")
	}

	r.play("key Ctrl+D")
	r.piece().pose.Scale = 2
	r.play("wait\nclick %s Ctrl+left", r.at(0.5, 50.5, 0))
	if r.play("key R"); r.count(world.Box{Min: world.Pos{-10, 40, 0}, Max: world.Pos{10, 60, 20}}, 2) != 8000 || r.count(home, 2) != 1000 || r.steps() != 1 {
		t.Fatalf("taking another tool left the double at %v", r.selection.Bounds())
	}
}

func TestMovingARoom(t *testing.T) {
	room := world.Box{Min: world.Pos{-20, -20, -30}, Max: world.Pos{0, 0, -10}}
	r := rigOn(t, slab().Apply(0, world.Edit{Op: world.Erase, Shape: room}), [3]float64{-10, -18, -15}, [3]float64{-10, 0, -25})
	r.toolbox.selector.way, r.toolbox.selector.through = byConnection, throughAir
	r.play("key B\nclick %s", r.at(-10, 0, -25))
	r.expectSelected("the room", 8000)
	r.play("key Ctrl+T")
	panel, line := imgui.InternalFindWindowByName(toolPanel), imgui.FrameHeightWithSpacing()
	moveByX := panel.Pos().Add(imgui.Vec2{X: 0.5 * panel.Size().X, Y: panel.TitleBarHeight() + panel.WindowPadding().Y + 1.4*line})
	r.play("click %.0f %.0f Ctrl+left\nwait 2\ntype 50\nkey Enter\nwait 2", moveByX.X, moveByX.Y)
	if r.play("key Enter"); r.count(room, 1) != 8000 || r.count(room.Moved(world.Pos{50, 0, 0}), world.Air) != 8000 {
		t.Fatal("the room did not move through the rock")
	}
}

func TestSlowWorkShowsProgressAndCancels(t *testing.T) {
	r := rigOnSlab(t)
	perform(r.Editor, "Slow", func(ctx context.Context, report func(float64)) (int, error) {
		report(0.5)
		<-ctx.Done()
		return 1, nil
	}, func(int) { t.Error("cancelled work was kept") })
	r.until("progress", func() bool { return r.modalJob().done() == 0.5 })
	if r.play("wait 3\nkey Esc"); r.blocked() {
		t.Fatal("the editor still waits")
	}
}

func TestFramesGoOnUntilTheResultOfAJobIsLaidOut(t *testing.T) {
	r := rigOnSlab(t)
	r.play("wait 5")
	r.startJob("Quick", func(context.Context, func(float64)) func() { return func() {} })
	r.until("the job", func() bool { return len(r.jobs) == 0 })
	if after, due := r.kit.NextFrame(); !due || after != 0 {
		t.Error("the window would sleep with a dialog too small for what the job brought")
	}
}
