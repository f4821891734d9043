package timeline

import (
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/animate"
)

// drawKeys shows a linear key as a diamond, a smooth one as a dot and one that holds as a square.
func (e *timeline) drawKeys(a axis, l animate.Lane, y float32) {
	list, drawn := imgui.WindowDrawList(), float32(none)
	for _, m := range l.Marks(e.Doc.Shown()) {
		at, ink := xy(a.middle(e.hand.placeOf(key, l, m.Frame)), y), kit.ColorText
		if m.Frame == e.frame() {
			ink = kit.ColorAccent
		} else if at.X >= drawn && at.X < drawn+2 { // pixels; a long animation has many keys to each
			continue
		}
		drawn = at.X
		shape := func(radius float32, c color.NRGBA) {
			switch half := xy(kit.Px(radius-1.75), kit.Px(radius-1.75)); m.Ease {
			case scene.Smooth:
				list.AddCircleFilled(at, kit.Px(radius-1.25), kit.Pack(c))
			case scene.Hold:
				fill(at.Sub(half), at.Add(half), c, 0)
			default:
				list.AddNgonFilled(at, kit.Px(radius), kit.Pack(c), 4)
			}
		}
		shape(7, kit.ColorChrome)
		shape(5.5, ink)
	}
}

// drawValues shows how a track changes: a colour as itself, and anything else as a graph.
func (e *timeline) drawValues(a axis, p property.Property, t scene.Track, top, bottom float32) {
	height := func(v property.Value) float64 { // only one of these is not zero
		parts := v.Vector()
		return v.Number() + parts[0] + parts[1] + parts[2]
	}
	low, high := height(t.Keys[0].Value), height(t.Keys[0].Value)
	for _, k := range t.Keys {
		low, high = min(low, height(k.Value)), max(high, height(k.Value))
	}
	top, bottom = top+kit.Px(3), bottom-kit.Px(4)
	list, last, stride := imgui.WindowDrawList(), imgui.Vec2{}, max(int(kit.Px(2)/a.cell), 1)
	for frame, end := 0, min(e.length(), a.span); frame < end; frame += stride {
		v := t.At(p, frame)
		if p.Type == property.ColourType {
			fill(xy(a.edge(frame), top+kit.Px(3)), xy(a.edge(min(frame+stride, end)), bottom-kit.Px(2)), kit.Opaque(v.Colour()), 0)
			continue
		}
		at := xy(a.middle(frame), (top+bottom)/2)
		if high > low {
			at.Y = bottom + (top-bottom)*float32(min(max((height(v)-low)/(high-low), 0), 1))
		}
		if frame > 0 {
			list.AddLineV(last, at, kit.Pack(kit.Faded(kit.ColorMuted, 0.7)), kit.Px(1))
		}
		last = at
	}
}
