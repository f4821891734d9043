package kit

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/internal/ticks"
)

// DrawScaleBar shows a round length, of at most so many pixels, just inside the bottom left corner of a map.
func DrawScaleBar(list *imgui.DrawList, corner imgui.Vec2, most float32, pixelMetres float64) {
	PushFont(Small)
	defer imgui.PopFont()
	metres := ticks.Step(float64(most) * pixelMetres)
	label, length := fmt.Sprintf("%.6g m", metres), float32(metres/pixelMetres)
	text, pad, ink := imgui.CalcTextSize(label), Px(5), Pack(ColorText)
	left := corner.Add(imgui.Vec2{X: 2 * pad, Y: -text.Y/2 - 1.5*pad})
	right, tick := left.Add(imgui.Vec2{X: length}), imgui.Vec2{Y: Px(3)}
	list.AddRectFilledV(left.Sub(imgui.Vec2{X: pad, Y: (text.Y + pad) / 2}), right.Add(imgui.Vec2{X: text.X + 2*pad, Y: (text.Y + pad) / 2}),
		Pack(Faded(ColorChrome, 0.8)), Px(4), 0)
	for _, line := range [][2]imgui.Vec2{{left, right}, {left.Sub(tick), left.Add(tick)}, {right.Sub(tick), right.Add(tick)}} {
		list.AddLineV(line[0], line[1], ink, Px(1))
	}
	list.AddTextVec2(right.Add(imgui.Vec2{X: pad, Y: -text.Y / 2}), ink, label)
}
