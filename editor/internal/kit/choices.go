package kit

import (
	"image/color"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// A Toggle is a [Segment] that is on or off by itself.
type Toggle struct {
	Segment
	On bool
}

// ToggleRow shows switches side by side, and returns the index of the one clicked, or -1.
func ToggleRow(label string, toggles ...Toggle) (clicked int) {
	clicked = -1
	imgui.PushIDStr(Literal(label))
	columnsRow(label, len(toggles), func(i int, width float32) {
		t := toggles[i]
		b, pressed := pressable(strconv.Itoa(i), xy(width, imgui.FrameHeight()))
		if pressed {
			clicked = i
		}
		face, ink := ColorControl, ColorMuted
		if t.On {
			face, ink = ColorAccent, ColorOnAccent
		}
		b.fill(react(face), Px(rounding))
		b.caption(t.Label, t.Icon, ink)
		Tooltip(t.Tip)
	})
	imgui.PopID()
	return clicked
}

// Picker shows a name after a chip of colour, unless that is transparent, in a width in pixels.
// A click opens a popup that choices fills; it reports whether the popup is done with.
func Picker(id, name string, chip color.NRGBA, width float32, choices func() (done bool)) {
	imgui.BeginGroup()
	b, clicked := pressable(id, xy(width, imgui.FrameHeight()))
	b.fill(react(ColorControl), Px(rounding))
	popup(id, clicked, px(8, 8), func() {
		if choices() {
			imgui.CloseCurrentPopup()
		}
	})
	imgui.EndGroup()
	b.cutRight(Px(captionIcon+4)).icon(icons.NavigationExpandMore, captionIcon, ColorMuted)
	if b.cutLeft(Px(6)); chip.A > 0 {
		b.cutLeft(Px(captionIcon)).inset(0, round((b.height()-Px(captionIcon))/2)).chip(chip, Px(3))
		b.cutLeft(Px(6))
	}
	b.text(name, ColorText, alignLeft)
}
