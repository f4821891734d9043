package kit

import (
	"image"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Cramped reports whether the window is too small for panels on both sides, as 1080p is at 200%.
func Cramped() bool {
	const leastWidth, leastHeight = 1080, 580 // units, which leave the viewport 460 and the lower panels four rows
	size := imgui.MainViewport().Size()
	return size.X < Px(leastWidth) || size.Y < Px(leastHeight)
}

// NoDock stands in for [Dock] in a cramped window, and leaves the user's arrangement as it is for a larger one.
func NoDock() image.Rectangle {
	screen := imgui.MainViewport()
	centre := boxAt(screen.WorkPos(), screen.WorkSize())
	if centre != current.dock.centre { // a bar's room is taken off a frame after it shows
		current.dock.centre = centre
		current.Unsettle()
	}
	return centre.rectangle()
}

// SidePanel shows a panel at the right edge and at full height, and reports whether the pointer is over it.
func SidePanel(title string, body func()) (hovered bool) {
	const width = 300 // units
	screen := imgui.MainViewport()
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	flags := fixedWindow &^ (imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse | imgui.WindowFlagsNoNav)
	open := imgui.InternalBeginViewportSideBar(Literal(title)+"##side", screen, imgui.DirRight, min(Px(width), round(screen.Size().X*0.4)), flags)
	imgui.PopStyleVar()
	if open {
		Styled(title, Small, ColorMuted)
		body()
		hovered = imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows | imgui.HoveredFlagsAllowWhenBlockedByActiveItem | imgui.HoveredFlagsAllowWhenBlockedByPopup)
	}
	imgui.End()
	return hovered
}

// TabButton is a ToolButton that is chosen more quietly, since it is no tool.
func TabButton(icon Icon, selected bool, tip Tip) bool {
	b, clicked := pressable(tip.Title, px(toolSize, toolSize))
	face, ink := color.NRGBA{}, ColorMuted
	if selected {
		face, ink = ColorControl, ColorAccent
	}
	b.fill(react(face), Px(rounding+1))
	b.icon(icon, 20, ink)
	Tooltip(tip)
	return clicked
}
