package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Handle floats a square that can be dragged over the viewport, about a pixel and so many units from it to each side.
// It is the last item while paint runs.
func Handle(id string, at imgui.Vec2, radius float32, paint func()) {
	size := px(radius, radius).Mul(2)
	imgui.SetNextWindowPos(at.Sub(size.Mul(0.5)))
	imgui.SetNextWindowSize(size)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, size)
	imgui.BeginV(hidden(id), nil, fixedWindow|imgui.WindowFlagsNoBackground)
	imgui.PopStyleVarV(2)
	pressable("grip", size)
	paint()
	imgui.End()
}

// Grip is a round [Handle] with an icon. While it is held it gives the pointer's place.
func Grip(id string, at imgui.Vec2, icon Icon) (pointer imgui.Vec2, held bool) {
	const radius, margin = 16, 2
	Handle(id, at, radius+margin, func() {
		if held = imgui.IsItemActive(); held || imgui.IsItemHovered() {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
		b := itemBox().inset(Px(margin), Px(margin))
		b.fill(react(ColorChrome), Px(radius))
		b.outline(ColorText, Px(radius), Px(2))
		b.icon(icon, 20, ColorText)
	})
	return imgui.MousePos(), held
}
