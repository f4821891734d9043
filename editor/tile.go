package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render/ui"
)

// A tileDesc is a picture with a label under it.
type tileDesc struct {
	label    string
	picture  *ui.Texture
	icon     kit.Icon // shown while there is no picture
	badge    kit.Icon // a warning over the picture
	width    float32  // units
	aspect   float32
	selected bool
}

// tile shows a picture that can be clicked, and reports a click.
func tile(id string, d tileDesc) bool {
	size := imgui.Vec2{X: kit.Px(d.width), Y: kit.Px(d.width / d.aspect)}
	imgui.PushIDStr(id)
	clicked := imgui.InvisibleButton("tile", size.Add(imgui.Vec2{Y: kit.Px(22)}))
	imgui.PopID()
	if !imgui.IsItemVisible() {
		return clicked
	}
	list, from, rounding := imgui.WindowDrawList(), imgui.ItemRectMin(), kit.Px(4)
	to := from.Add(size)
	if d.picture != nil {
		list.AddImageRounded(d.picture.Ref(), from, to, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff, rounding)
	} else {
		list.AddRectFilledV(from, to, kit.Pack(kit.ColorControl), rounding, 0)
		kit.DrawIcon(list, d.icon, from.Add(size.Mul(0.5)), 26, kit.ColorFaint)
	}
	if d.badge != nil {
		kit.DrawIcon(list, d.badge, imgui.Vec2{X: to.X - kit.Px(12), Y: from.Y + kit.Px(12)}, 18, kit.ColorDanger)
	}
	ink := kit.ColorMuted
	if d.selected || imgui.IsItemHovered() {
		if ink = kit.ColorText; d.selected {
			ink = kit.ColorAccent
		}
		list.AddRectV(from, to, kit.Pack(ink), rounding, 0, kit.Px(2))
	}
	kit.PushFont(kit.Small)
	label := kit.Elide(d.label, size.X)
	list.AddTextVec2(imgui.Vec2{X: from.X + (size.X-kit.TextWidth(label))/2, Y: to.Y + kit.Px(3)}, kit.Pack(ink), label)
	imgui.PopFont()
	return clicked
}
