package kit

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Foot shows a strip, so many pixels tall, at the foot of what Dock has left, and gives what is left then.
func Foot(id string, height float32, body func()) image.Rectangle {
	centre := &current.dock.centre
	strip := box{xy(centre.min.X+hairline(), centre.max.Y-min(height, round(centre.height()/2))), centre.max}
	centre.max.Y = strip.min.Y
	imgui.SetNextWindowPos(strip.min)
	imgui.SetNextWindowSize(xy(strip.width()-hairline(), strip.height()))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, px(8, 6))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	open := imgui.BeginV(hidden(id), nil, fixedWindow)
	imgui.PopStyleVarV(2)
	if open {
		body()
	}
	imgui.End()
	return centre.rectangle()
}

// Blank is an item of a size in pixels that its caller draws. It gives its corners, and reports a click.
func Blank(id string, size imgui.Vec2) (from, to imgui.Vec2, clicked bool) {
	b, clicked := pressable(id, size)
	return b.min, b.max, clicked
}

// IntField is IntRow without a row, so many units wide.
func IntField(id string, value *int, low, high int32, width float32) bool {
	edited := int32(*value)
	imgui.SetNextItemWidth(Px(width))
	changed := dragInt(hidden(id), &edited, low, high)
	sighted(id)
	*value = int(edited)
	return changed
}
