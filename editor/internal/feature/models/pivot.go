package models

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools/objects"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

func (e *Models) setPivot(p scene.Placed, corner world.Pos) {
	e.objects.Commit("Set the pivot of "+p.Name, func(ctx context.Context, d *scene.Document, report func(float64)) (*scene.Document, error) {
		return objects.SetPivot(ctx, d, p.ID, corner, report)
	}, nil)
}

// pivotTool takes one click, since the cursor is on the menu when the command is given.
type pivotTool struct {
	stage.IdleTool
	e      *Models
	id     scene.ID
	before stage.Tool
}

func (e *Models) pivotByClick(p scene.Placed) {
	if _, again := e.Stage.Tool().(*pivotTool); !again {
		e.Stage.UseTool(&pivotTool{e: e, id: p.ID, before: e.Stage.Tool()})
	}
}

// Shows keeps the object chosen, without a gizmo in the way.
func (*pivotTool) Shows(*scene.Kind) bool { return false }

// corner returns the one of the model that is nearest to a pick, and where that shows.
func (t *pivotTool) corner(pick viewport.Pick) (p scene.Placed, corner world.Pos, shown [3]float64, exists bool) {
	if p, exists = t.e.Doc.Shown().Objects.Lookup(t.id); !exists {
		return p, corner, shown, false
	}
	if t.id == t.e.Selection.Editing {
		p.InWorld = scene.PoseOf(workpiece.Square(p))
	}
	corner = objects.CornerNear(p, pick.Point)
	return p, corner, p.InWorld.Point(corner.Point()), true
}

func (t *pivotTool) Press(at imgui.Vec2) {
	pick, picked := t.e.Stage.Pick(t.e.Doc.View(), at)
	if p, corner, _, exists := t.corner(pick); picked && exists {
		t.e.setPivot(p, corner)
		t.e.Stage.PassTo(t.before)
	}
}

func (t *pivotTool) Cancel() bool {
	t.e.Stage.UseTool(t.before)
	return true
}

func (t *pivotTool) Overlay() {
	pointer := &t.e.Stage.Pointer
	if _, _, shown, exists := t.corner(pointer.Hover); pointer.Hovered && exists {
		list, end := t.e.Stage.Canvas()
		defer end()
		t.e.Stage.DrawHandle(list, shown, 5, kit.ColorAccent)
	}
}

func (*pivotTool) Options() {
	kit.ToolTitle("Pivot")
	kit.Hint("Click the point that the object should turn about. It goes to the nearest corner of a voxel, and nothing moves.")
}

func (*pivotTool) Hints() [][2]string {
	return [][2]string{{"Click", "Put the pivot here"}, {"Esc", "Cancel"}}
}
