package models_test

import (
	"testing"

	"karst/editor/internal/rig"
	"karst/world"
)

func TestCutAndPasteInACaveMoveOnlyRock(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	before := rig.Summarise(y.Doc.World()).Counts
	y.selectBox(world.Cube(world.Pos{-10, -10, -4}, 20))
	y.Play("key B")
	y.Play("key Ctrl+X")
	if y.Voxel(0, 0, -1) != world.Air || y.Voxel(0, 0, 1) != 3 {
		t.Fatal("the rock stayed, or the chest went")
	}
	y.Selection.Clip(true)
	y.Settle()
	y.Play("key Ctrl+Up\nkey Ctrl+Shift+Up\nkey Ctrl+Shift+Up")
	y.Play("key Enter")
	if after := rig.Summarise(y.Doc.World()).Counts; y.Voxel(0, 0, -1) != world.Air || after[1] != before[1] || after[3] != before[3] {
		t.Errorf("the voxels were %v, and are %v", before, after)
	}
}
