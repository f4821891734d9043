package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Grip floats a round handle over the viewport, about a pixel. While it is held it gives the pointer's place.
func Grip(id string, at imgui.Vec2, icon Icon) (pointer imgui.Vec2, held bool) {
	const radius = 16
	imgui.SetNextWindowPosV(at, imgui.CondAlways, xy(0.5, 0.5))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, px(2, 2))
	open := imgui.BeginV(hidden(id), nil, fixedWindow|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoBackground)
	imgui.PopStyleVar()
	if open {
		b, _ := pressable("grip", px(2*radius, 2*radius))
		if held = imgui.IsItemActive(); held || imgui.IsItemHovered() {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
		b.fill(react(ColorChrome), Px(radius))
		b.outline(ColorText, Px(radius), Px(2))
		b.icon(icon, 20, ColorText)
	}
	imgui.End()
	return imgui.MousePos(), held
}
