package editor

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/world"
)

// selectTool drags out the box that exports and new prefabs are taken from.
type selectTool struct {
	idleTool
	e        *Editor
	anchor   world.Box
	dragging bool
}

func newSelectTool(e *Editor) *selectTool { return &selectTool{e: e} }

func (t *selectTool) cellAt(at imgui.Vec2) (world.Box, bool) {
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if pick.Ground {
		pick.Cell[2] = 0
	}
	return world.Cube(pick.Cell, 1), ok
}

func (t *selectTool) press(at imgui.Vec2) {
	e := t.e
	if t.anchor, t.dragging = t.cellAt(at); !t.dragging {
		t.anchor = world.Box{}
	}
	if e.pointer.shifted() {
		t.anchor = t.anchor.Union(e.selection.Bounds())
	}
	e.selectBox(t.anchor)
}

func (t *selectTool) drag(_, to imgui.Vec2) {
	if cell, ok := t.cellAt(to); ok && t.dragging {
		t.e.selectBox(t.anchor.Union(cell))
	}
}

func (t *selectTool) finish() { t.dragging = false }

func (t *selectTool) cancel() bool {
	had := !t.e.selection.Empty()
	t.e.selection, t.dragging = selectionState{}, false
	return had
}

// boxRows edits a box by its corner and size.
func boxRows(box *world.Box) bool {
	corner, size := box.Min, box.Size()
	changed := kit.Int3Row("Corner", (*[3]int32)(&corner), -world.Limit, world.Limit-1)
	changed = kit.Int3Row("Size", (*[3]int32)(&size), 1, 1<<16) || changed
	if changed {
		*box = world.Box{Min: corner, Max: corner.Add(size)}.Intersect(world.Everywhere)
	}
	return changed
}

func (t *selectTool) options() {
	e := t.e
	if e.selection.Empty() {
		kit.Hint("Drag from one corner of a box to the opposite one. Shift+click makes the box take in another voxel.")
		e.actionButton("select.all", nil, kit.Secondary)
		return
	}
	if box := e.selection.Bounds(); boxRows(&box) {
		e.selectBox(box)
	}
	size, metres := e.selection.Bounds().Size(), e.doc.world().VoxelMetres
	kit.ValueRow("Metres", fmt.Sprintf("%.4g × %.4g × %.4g", float64(size[0])*metres, float64(size[1])*metres, float64(size[2])*metres))
	kit.Space(4)
	e.actionButton("prefab.save", kit.IconCube, kit.Secondary)
	e.actionButton("file.export", icons.FileFileDownload, kit.Secondary)
}

func (*selectTool) hints() [][2]string {
	return [][2]string{{"Drag", "Select a box"}, {"Shift", "Extend"}, {"Esc", "Deselect"}}
}
