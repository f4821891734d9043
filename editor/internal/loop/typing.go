package loop

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

// typeAhead holds back what is typed after a click on a panel, until the interface has taken that click.
// When frames are slow both come together, and the letters meant for a field would be shortcuts.
// A number for a slider waits in the same way, until that has become a field.
// So does a click in the viewport, which would be lost while the interface still has the pointer on the panel.
type typeAhead struct {
	events  []input.Event
	clicked bool // the interface may still be working through such a click
	waits   int  // frames for which all is held back, while another workspace is laid out, the next field opens or a dialog closes
}

// nextFieldFrames is how long after Tab the next field begins to take text.
const nextFieldFrames = 2

// closingFrames is how long after Enter or Esc a dialog, a menu or a field has let go of the keyboard and the mouse.
const closingFrames = 2

func isPress(e input.Event) bool { return e.Kind == input.KeyDown || e.Kind == input.MouseDown }

// inTurn returns the events that are due in this frame, of those held back and some new ones.
func (l *Loop) inTurn(events []input.Event) []input.Event {
	a := &l.ahead
	events = slices.Concat(a.events, events)
	a.events, a.clicked = nil, a.clicked && l.kit.Behind()
	if a.waits > 0 {
		if a.events = events; !l.kit.Behind() {
			a.waits--
		}
		return nil
	}
	for i, e := range events {
		switch {
		case e.Kind == input.MouseDown && a.clicked && l.Stage.Contains(imgui.Vec2{X: e.X, Y: e.Y}):
			a.events = events[i:]
			return events[:i]
		case e.Kind == input.MouseDown && (!l.Stage.Contains(imgui.Vec2{X: e.X, Y: e.Y}) || l.kit.WantsMouse()):
			a.clicked = true
		case a.clicked && (e.Kind == input.KeyDown || e.Kind == input.Text), l.kit.OpensNumber(events[i:]):
			a.events = events[i:]
			return events[:i]
		case e.Kind == input.KeyDown && e.Key == input.KeyTab && imgui.IsAnyItemActive():
			a.events, a.waits = events[i+1:], nextFieldFrames
			return events[:i+1]
		case e.Kind == input.KeyDown && (e.Key == input.KeyEnter || e.Key == input.KeyEscape) && (len(l.Dialogs.All()) > 0 || slices.ContainsFunc(events[i+1:], isPress)):
			a.events, a.waits = events[i+1:], closingFrames
			return events[:i+1]
		case e.Kind == input.KeyDown && l.changesWorkspace(e):
			a.events, a.waits = events[i+1:], workspaceFrames
			return events[:i+1]
		}
	}
	return events
}
