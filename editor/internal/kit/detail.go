package kit

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
)

// ListOverDetail fills the rest of a panel with a list that scrolls, and under it what detail says of the chosen line.
// That takes up to about half, so no line moves from under the pointer when another is chosen.
func ListOverDetail(id string, list, detail func()) {
	storage, key := imgui.StateStorage(), imgui.IDStr(id)
	room, gap := imgui.ContentRegionAvail().Y, imgui.CurrentStyle().ItemSpacing().Y
	needed := storage.FloatV(key, 0)
	height := max(min(needed, 0.55*room), 1)
	if imgui.BeginChildStrV(hidden(id), xy(0, max(room-height-2*gap-hairline(), imgui.FrameHeight())), 0, imgui.WindowFlagsNoBackground) {
		list()
	}
	imgui.EndChild()
	imgui.Separator()
	if imgui.BeginChildStrV(hidden(id+" detail"), xy(0, max(imgui.ContentRegionAvail().Y, 1)), 0, imgui.WindowFlagsNoBackground) {
		detail()
		if now := imgui.CursorPosY() - gap + Px(2); now != needed {
			storage.SetFloat(key, now)
			current.framesOwed = settleFrames
		}
	}
	imgui.EndChild()
}

// ScrollToRow brings a line of the [ListEntry] items that follow into view. A negative index does nothing.
func ScrollToRow(index int) {
	pitch := imgui.FrameHeight() + hairline()
	top := imgui.CursorPosY() + float32(index)*pitch
	if index >= 0 {
		imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+2*pitch-imgui.WindowHeight()), max(top-pitch, 0)))
	}
}

// RowCheck shows a bare checkbox at the start of a list's line, and reports a change.
func RowCheck(id string, on *bool) bool {
	defer sighted(id)
	return checkbox(id, "", on, Px(captionIcon+4))
}

// RowButton ends a [ListEntry] that has left it imgui.FrameHeight to spare, and reports a click.
func RowButton(icon Icon, selected bool, tip Tip) bool {
	imgui.SameLineV(0, 0)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, hairline())
	defer imgui.PopStyleVar()
	return IconButton(icon, selected, tip)
}

// Chipped shows a short text after a chip of colour, as in a legend.
func Chipped(chip color.NRGBA, text string) {
	imgui.BeginGroup()
	side := imgui.TextLineHeight()
	imgui.Dummy(xy(side, side))
	itemBox().inset(Px(2), Px(2)).chip(chip, Px(2))
	imgui.SameLineV(0, Px(4))
	Text(text)
	imgui.EndGroup()
}
