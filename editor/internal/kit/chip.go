package kit

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Chip is a swatch among many, which touch.
type Chip struct {
	Colour                color.NRGBA
	Badge                 Icon // may be nil
	Marked, Selected, Lit bool // it has a folded corner, a ring, or a thin one
}

// DrawChip draws one between two corners.
func DrawChip(from, to imgui.Vec2, c Chip) {
	cell := box{from, to}
	b, ink := box{from, to.Sub(xy(hairline(), hairline()))}, fade(inkOn(c.Colour), 0.85)
	if c.Selected {
		cell.outline(ColorAccent, Px(3), Px(2))
		b = cell.inset(Px(3), Px(3))
	}
	b.chip(c.Colour, Px(1))
	if c.Lit && !c.Selected {
		b.outline(ColorText, Px(1), hairline())
	}
	b.icon(c.Badge, 0.6*b.width()/Scale(), ink)
	if side := round(0.42 * b.width()); c.Marked {
		imgui.WindowDrawList().AddTriangleFilled(b.max, b.max.Sub(xy(side, 0)), b.max.Sub(xy(0, side)), Pack(ink))
	}
}
