package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Narrowed lays out a row so many units short of the right edge, and leaves the cursor there.
func Narrowed(units float32, row func()) {
	window := imgui.InternalCurrentWindow()
	whole := window.ContentRegionRect()
	narrow := whole
	narrow.Max.X -= Px(units)
	window.SetContentRegionRect(narrow)
	row()
	window.SetContentRegionRect(whole)
	imgui.SameLineV(0, 0)
	imgui.SetCursorScreenPos(xy(narrow.Max.X, imgui.CursorScreenPos().Y))
}

// Resettable shows a row and, if its value is not the default, a button after it. It reports a click on that.
func Resettable(changed bool, tip Tip, row func()) (reset bool) {
	const width = 20
	Narrowed(width, row)
	if !changed {
		imgui.Dummy(xy(Px(width), imgui.FrameHeight()))
		return false
	}
	b, clicked := pressable("reset", xy(Px(width), imgui.FrameHeight()))
	ink := ColorMuted
	if imgui.IsItemHovered() {
		ink = ColorAccent
	}
	b.cutLeft(Px(4))
	b.icon(icons.AVReplay, 15, ink)
	Tooltip(tip)
	return clicked
}

// Dimmed shows controls faintly if dim is set. Unlike disabled ones, they still work.
func Dimmed(dim bool, controls func()) {
	if dim {
		imgui.PushStyleVarFloat(imgui.StyleVarAlpha, imgui.CurrentStyle().Alpha()*0.4)
		defer imgui.PopStyleVar()
	}
	controls()
}

// Scrolling fills the rest of a panel with a part that scrolls by itself.
func Scrolling(id string, body func()) {
	// It reaches the panel's edges, so that its rules and its scroll bar are where a panel's own would be.
	padding := imgui.CurrentStyle().WindowPadding()
	imgui.SetCursorPosX(0)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, xy(padding.X, Px(4)))
	open := imgui.BeginChildStrV(hidden(id), xy(imgui.WindowWidth(), max(imgui.ContentRegionAvail().Y, Px(80))), imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsNoBackground)
	imgui.PopStyleVar()
	if open {
		body()
	}
	imgui.EndChild()
}
