package kit

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Control is a row, a button, a line of a list or an item of a menu, as it was laid out. Places are pixels.
type Control struct {
	Label    string
	Window   string     // the title of its panel, or ImGui's name for any other window
	Depth    int        // how many dialogs and menus it is within
	At       imgui.Rect // for a row, the part beside the label
	Pane     imgui.Rect // what shows of the window, or of the part that scrolls, that it is in
	Disabled bool

	shows bool
}

// watched is the controls that have been laid out since a test began to look.
type watched []Control

// WatchAll has the context list every control, also those that are scrolled out of sight, until the function that it returns is called.
func WatchAll() (stop func() []Control) {
	w := new(watched)
	current.watched = w
	return func() []Control {
		current.watched = nil
		return *w
	}
}

// Watch has the context look out for a control by its label, until the function that it returns is called.
// That gives the corners of the last one that was on show.
func Watch(label string) (stop func() (from, to imgui.Vec2, found bool)) {
	all := WatchAll()
	return func() (from, to imgui.Vec2, found bool) {
		for _, c := range slices.Backward(all()) {
			if c.Label == label && c.shows {
				return c.At.Min, c.At.Max, true
			}
		}
		return from, to, false
	}
}

// sighted notes that the last item has a label.
func sighted(label string) {
	if w := current.watched; w != nil {
		w.add(label, itemBox(), imgui.IsItemVisible())
	}
}

// sightedRow notes that the control which comes next has a label, and takes the rest of the line.
func sightedRow(label string) {
	if w := current.watched; w != nil {
		w.add(label, boxAt(imgui.CursorScreenPos(), xy(imgui.ContentRegionAvail().X, imgui.FrameHeight())), true)
	}
}

func (w *watched) add(label string, at box, shows bool) {
	in := imgui.InternalCurrentWindowRead()
	*w = append(*w, Control{
		Label: label, Window: in.RootWindow().Name(), Depth: current.imgui.BeginPopupStack().Size,
		At: imgui.Rect{Min: at.min, Max: at.max}, Pane: in.InnerClipRect(), shows: shows,
		Disabled: current.imgui.CurrentItemFlags()&imgui.ItemFlags(imgui.ItemFlagsDisabled) != 0,
	})
}

// DialogScrolls reports whether the last dialog's body was too tall to show whole.
func DialogScrolls() bool { return current.dialogScrolls }
