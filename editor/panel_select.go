package editor

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/tools/selection"
	"karst/world"
)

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

var selectionWays = []kit.Segment{
	byBox:        explained("Box", "", "Drag from one corner to the opposite one, then pull the dots on its faces. It takes air as well as rock."),
	byBrush:      explained("Brush", "", "Drag over a surface. It takes air as well as rock."),
	byMaterial:   explained("Material", "", "Click a voxel to take all of its material."),
	byConnection: explained("Joined", "", "Click a voxel to take all that is connected to it, or the air of its room."),
}

func (t *selectTool) options() {
	e := t.e
	kit.Segmented("way", &t.way, kit.Fill, selectionWays...)
	mode := int(t.heldMode())
	if kit.Segmented("mode", &mode, kit.Fill,
		explained("New", "", "Replace the selection."), explained("Add", "Shift", "Add to the selection."),
		explained("Subtract", "Ctrl", "Take out of the selection."), explained("Overlap", "Ctrl+Shift", "Keep only what is in both.")) {
		t.mode = selection.Mode(mode)
	}
	t.wayRows()
	if !e.scene.cut.Empty() {
		kit.CheckRow("Behind cutaway", &t.behindCut)
		tipped("Behind cutaway", "Also select what the cutaway hides.")
	}
	if e.selection.Empty() {
		kit.Hint(selectionWays[t.way].Tip.Help)
		e.actionButton("select.all", nil, kit.Secondary)
		if e.clipboard != nil {
			e.actionButton("edit.paste", nil, kit.Secondary)
		}
		return
	}
	size, metres := e.selection.Bounds().Size(), e.doc.world().VoxelMetres
	kit.Hint(fmt.Sprintf("%s in %.4g × %.4g × %.4g m", counted(e.selection.Count(), "voxel"), float64(size[0])*metres, float64(size[1])*metres, float64(size[2])*metres))
	e.actionButton("select.move", e.actions.byID["select.move"].icon, kit.Secondary)
	for _, row := range []struct {
		label string
		ids   []string
	}{
		{"Clipboard", []string{"edit.cut", "edit.copy", "edit.paste", "edit.duplicate"}},
		{"Voxels", []string{"select.fill", "select.paint", "select.hollow", "edit.delete"}},
		{"Selection", []string{"select.grow", "select.shrink", "select.solid", "select.invert"}},
		{"Keep", []string{"prefab.save", "file.export"}},
	} {
		kit.Row(row.label)
		imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
		e.actionIcons(kit.IconButton, row.ids...)
		imgui.PopStyleVar()
	}
	kit.IntSliderRow("Thickness", &t.thickness, kit.Range{Min: 1, Max: selection.MaxSteps, Unit: "voxels", Log: true})
	tipped("Thickness", "The wall that Hollow leaves, and how far Grow and Shrink go.")
}

func (t *selectTool) wayRows() {
	switch t.way {
	case byBox:
		if box := t.box; t.boxStands() && boxRows(&box) {
			t.setBox(box)
		}
		return
	case byBrush:
		kit.IntSliderRow("Radius", &t.size, kit.Range{Min: tools.MinRadius, Max: tools.MaxRadius, Unit: "voxels", Log: true})
		kit.Tooltip(kit.Tip{Title: "Radius", Shortcut: "[ and ]", Help: "1 is a single voxel."})
		return
	case byConnection:
		kit.ComboRow("Takes", &t.through, "All that is solid", "One material", "The room's air")
		tipped("Takes", "What the selection spreads through, from face to face.")
	}
	if t.bounded() {
		kit.IntSliderRow("Reach", &t.reach, kit.Range{Min: 8, Max: 1024, Unit: "voxels", Log: true})
		tipped("Reach", "How far from the click it looks, along each axis.")
	}
}
