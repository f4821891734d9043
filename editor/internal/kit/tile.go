package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render/ui"
)

// A TileDesc is a picture with a label under it.
type TileDesc struct {
	Label    string
	Picture  *ui.Texture
	Icon     Icon    // shown while there is no picture
	Badge    Icon    // a warning over the picture
	Width    float32 // units
	Aspect   float32
	Selected bool
}

// Tile shows a picture that can be clicked, and reports a click.
func Tile(id string, d TileDesc) bool {
	size := imgui.Vec2{X: Px(d.Width), Y: Px(d.Width / d.Aspect)}
	imgui.PushIDStr(id)
	clicked := imgui.InvisibleButton("tile", size.Add(imgui.Vec2{Y: Px(22)}))
	imgui.PopID()
	sighted(d.Label)
	if !imgui.IsItemVisible() {
		return clicked
	}
	list, from, rounding := imgui.WindowDrawList(), imgui.ItemRectMin(), Px(4)
	to := from.Add(size)
	if d.Picture != nil {
		list.AddImageRounded(d.Picture.Ref(), from, to, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff, rounding)
	} else {
		list.AddRectFilledV(from, to, Pack(ColorControl), rounding, 0)
		DrawIcon(list, d.Icon, from.Add(size.Mul(0.5)), 26, ColorFaint)
	}
	if d.Badge != nil {
		DrawIcon(list, d.Badge, imgui.Vec2{X: to.X - Px(12), Y: from.Y + Px(12)}, 18, ColorDanger)
	}
	ink := ColorMuted
	if d.Selected || imgui.IsItemHovered() {
		if ink = ColorText; d.Selected {
			ink = ColorAccent
		}
		list.AddRectV(from, to, Pack(ink), rounding, 0, Px(2))
	}
	PushFont(Small)
	label := Elide(d.Label, size.X)
	list.AddTextVec2(imgui.Vec2{X: from.X + (size.X-TextWidth(label))/2, Y: to.Y + Px(3)}, Pack(ink), label)
	imgui.PopFont()
	return clicked
}
