package loop

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

// typeAhead holds back what is typed after a click on a panel, until the interface has taken that click.
// When frames are slow both come together, and the letters meant for a field would be shortcuts.
// A number for a slider waits in the same way, until that has become a field.
type typeAhead struct {
	events  []input.Event
	clicked bool // the interface may still be working through such a click
}

// inTurn returns the events that are due in this frame, of those held back and some new ones.
func (l *Loop) inTurn(events []input.Event) []input.Event {
	a := &l.ahead
	events = slices.Concat(a.events, events)
	a.events, a.clicked = nil, a.clicked && l.kit.Behind()
	for i, e := range events {
		switch {
		case e.Kind == input.MouseDown && (!l.Stage.Contains(imgui.Vec2{X: e.X, Y: e.Y}) || l.kit.WantsMouse()):
			a.clicked = true
		case a.clicked && (e.Kind == input.KeyDown || e.Kind == input.Text), l.kit.OpensNumber(events[i:]):
			a.events = events[i:]
			return events[:i]
		}
	}
	return events
}
