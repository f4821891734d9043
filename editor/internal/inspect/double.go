package inspect

import (
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
)

// A click is one on an object.
type click struct {
	on, chosen scene.ID // the latter is what was chosen before it, if one object was
	onHandles  bool
	stage.Click
}

func (t *objectTool) remember() {
	t.first = click{}
	if t.under.Object == nil || t.adding() {
		return
	}
	t.first = click{on: t.under.ID, Click: t.Stage.Pointer.Click()}
	if p, one := t.Selection.Object(nil); one {
		t.first.chosen = p.ID
	}
}

// mayDouble reports that a click now would be the second of two. The gizmo waits meanwhile, or its handles could take that click.
func (t *objectTool) mayDouble() bool {
	return t.Stage.Pointer.Doubles(t.first.Click)
}

// watchHandles counts a click on the gizmo towards a double click on the object behind it, which the handles may all but cover.
func (t *objectTool) watchHandles(wasHeld bool) {
	at := t.Stage.Pointer.At
	switch held := t.gizmo.Dragging; {
	case held && !wasHeld:
		t.pressed, t.moved = at, false
	case held:
		t.moved = t.moved || kit.PixelLength(at.Sub(t.pressed)) >= kit.Px(stage.ClickSlop)
	case wasHeld && !t.moved && t.Stage.Tool() == t:
		if t.aim(t.pressed); t.doubles() {
			t.doubleClick()
		} else {
			t.remember()
			t.first.onHandles = true
		}
	}
}

// Tick asks for the frame in which the gizmo comes.
func (t *objectTool) Tick(time.Duration) bool { return t.mayDouble() }

func (t *objectTool) doubles() bool {
	return t.under.Object != nil && t.under.ID == t.first.on && !t.adding() && t.mayDouble()
}

// doubleClick goes one level into a group that was chosen or is clicked, and else does what Enter does to the object.
func (t *objectTool) doubleClick() {
	all, outer, inner := t.Doc.Shown().Objects, t.first.chosen, t.under.Object
	t.first = click{}
	for up := range all.Above(inner) {
		if up.ID == outer && up.Kind == scene.Group {
			t.Choose(inner.ID)
			return
		}
		inner = up
	}
	chosen := []scene.ID{t.under.ID}
	if t.under.Kind == scene.Group && all.CountChildren(t.under.ID) > 0 {
		chosen = nil
		for o := range all.Children(t.under.ID) {
			chosen = append(chosen, o.ID)
		}
	}
	t.Choose(chosen...)
	if t.under.Kind != scene.Group {
		t.Stage.Pointer.Using = false // the action may take up another tool, which would end this press again
		t.Commit()
	}
}
