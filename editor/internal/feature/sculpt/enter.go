package sculpt

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools/objects"
)

// An objectPress is one on an object that the brush leaves alone, with the step of history before it.
type objectPress struct {
	stage.Click
	on     scene.ID
	before *scene.Document
}

// entersObject reports that a press is the second on such an object, and begins to edit that. What the first did to the rock is taken back.
func (t *brushTool) entersObject(at imgui.Vec2) bool {
	e, first := t.e, t.first
	t.first = objectPress{}
	if e.brush.mode >= digMode {
		return false
	}
	if !e.Stage.Pointer.Doubles(first.Click) {
		t.first = t.pressOnObject(at)
		return false
	}
	e.strokes.cancel()
	if h := e.Doc.History; h.At() > 0 && h.Steps()[h.At()-1].Document == first.before {
		h.Retract()
	}
	e.Selection.Choose(first.on)
	e.Actions.Do("model.edit")
	return true
}

func (t *brushTool) pressOnObject(at imgui.Vec2) objectPress {
	e := t.e
	pick, picked := e.Stage.Pick(e.Doc.View(), at)
	if !picked || len(e.strokes.strokes) > 0 || t.spares(pick) == "" {
		return objectPress{}
	}
	if p, spared := e.Spared(pick.Cell); spared {
		if _, err := objects.EditableModel(e.Doc.Current(), p.ID); err == nil {
			return objectPress{e.Stage.Pointer.Click(), p.ID, e.Doc.Current()}
		}
	}
	return objectPress{}
}
