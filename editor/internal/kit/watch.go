package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// watched is the label of a control that a test is looking for, and where it was last seen.
type watched struct {
	label string
	at    box
	found bool
}

// Watch has the context look out for a row, a button, a line of a list or an item of a menu by its label, until the
// function that it returns is called. That gives the corners of the last one that was on show.
func Watch(label string) (stop func() (from, to imgui.Vec2, found bool)) {
	w := &watched{label: label}
	current.watched = w
	return func() (imgui.Vec2, imgui.Vec2, bool) {
		current.watched = nil
		return w.at.min, w.at.max, w.found
	}
}

// sighted notes that the last item has a label.
func sighted(label string) {
	if w := current.watched; w != nil && w.label == label && imgui.IsItemVisible() {
		w.at, w.found = itemBox(), true
	}
}

// sightedRow notes that the control which comes next has a label, and takes the rest of the line.
func sightedRow(label string) {
	if w := current.watched; w != nil && w.label == label {
		w.at, w.found = boxAt(imgui.CursorScreenPos(), xy(imgui.ContentRegionAvail().X, imgui.FrameHeight())), true
	}
}
