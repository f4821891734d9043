package editor

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
)

// axisGizmo shows which way X, Y and Z point. A click on an end looks from that side.
func (e *Editor) axisGizmo() {
	lens, radius := e.scene.lens(), kit.Px(40)
	corner := imgui.Vec2{X: float32(e.scene.area.Max.X) - 2*radius - kit.Px(8), Y: float32(e.scene.area.Min.Y) + kit.Px(8)}
	imgui.SetNextWindowPos(corner)
	imgui.SetNextWindowSize(imgui.Vec2{X: 2 * radius, Y: 2 * radius})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.BeginV("##axes", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBackground|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoDocking)
	imgui.PopStyleVar()
	defer imgui.End()
	list, centre := imgui.WindowDrawList(), corner.Add(imgui.Vec2{X: radius, Y: radius})
	list.AddCircleFilled(centre, radius-1, kit.Pack(faded(kit.ColorChrome, 0.4)))

	ends := []mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}
	slices.SortStableFunc(ends, func(a, b mgl64.Vec3) int { return cmp.Compare(b.Dot(lens.Forward), a.Dot(lens.Forward)) })
	for _, end := range ends {
		axis, knob := longestAxis(end), kit.Px(8)
		name, colour := "XYZ"[axis:axis+1], axisColours[axis]
		tip := centre.Add(imgui.Vec2{X: float32(end.Dot(lens.Right)), Y: -float32(end.Dot(lens.Up))}.Mul(radius - kit.Px(12)))
		title := "From +" + name
		if end[axis] > 0 {
			list.AddLineV(centre, tip, kit.Pack(colour), kit.Px(2))
			list.AddCircleFilled(tip, knob, kit.Pack(colour))
			kit.PushFont(kit.Small)
			list.AddTextVec2(tip.Sub(imgui.CalcTextSize(name).Mul(0.5)), kit.Pack(kit.ColorChrome), name)
			imgui.PopFont()
		} else {
			title = "From -" + name
			list.AddCircleFilled(tip, knob*0.7, kit.Pack(faded(colour, 0.5)))
		}
		imgui.SetCursorScreenPos(tip.Sub(imgui.Vec2{X: knob, Y: knob}))
		imgui.SetNextItemAllowOverlap()
		if imgui.InvisibleButton(title, imgui.Vec2{X: 2 * knob, Y: 2 * knob}) {
			e.lookAlong(title, end.Mul(-1))
		}
		kit.Tooltip(kit.Tip{Title: title})
	}
}
