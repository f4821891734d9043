package reverb

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render"
	"karst/world"
)

// scale has each tint, from the seconds at which it begins. Each step is about half as long again as the last.
var scale = [...]struct {
	from float64
	tint render.Mark
}{{0, render.Violet}, {0.4, render.Navy}, {0.7, render.Blue}, {1, render.Green}, {1.5, render.Yellow}, {2, render.Orange}, {3, render.Red}, {4.5, render.Maroon}}

func tintOf(seconds float64) render.Mark {
	step := len(scale) - 1
	for step > 0 && seconds < scale[step].from {
		step--
	}
	return scale[step].tint
}

// pointed returns the time in the air under the pointer.
func (e *reverb) pointed() (seconds float64, known bool) {
	p := e.Stage.Pointer
	if e.Survey == nil || !p.Hovered || p.Hover.Ground {
		return 0, false
	}
	// An X-ray picks the air itself, and sound goes through plants.
	for _, at := range []world.Pos{p.Hover.Cell, p.Hover.Cell.Add(p.Hover.Normal)} {
		if seconds, known = e.At(at); known {
			break
		}
	}
	return seconds, known
}

// caption says what the colours are, or what is under the pointer.
func (e *reverb) caption() string {
	switch seconds, known := e.pointed(); {
	case e.err != nil:
		return words.Sentence(e.err.Error())
	case e.Survey == nil:
		return "Listening…"
	case e.covered:
		return "Other tints hide the reverberation"
	case known && seconds == 0:
		return "Open air does not ring"
	case known:
		return fmt.Sprintf("A sound rings for %.1f s here", seconds)
	case e.marks.Empty():
		return "No room or cave is near"
	}
	return "Reverberation time, in seconds"
}

func (e *reverb) legend() {
	kit.Overlay("reverberation", imgui.Vec2{Y: 1}, func() {
		step, tall := kit.Px(32), kit.Px(9)
		width, left := step*float32(len(scale)), imgui.CursorPosX()
		imgui.AlignTextToFramePadding()
		kit.Text(kit.Elide(e.caption(), width-imgui.FrameHeight()))
		imgui.SameLineV(left+width-imgui.FrameHeight(), 0)
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Hide the reverberation"}) {
			e.end()
		}
		kit.PushFont(kit.Small)
		from, _, _ := kit.Blank("Scale of times", imgui.Vec2{X: width, Y: tall + kit.Px(2) + imgui.FontSize()})
		list := imgui.WindowDrawList()
		for i, each := range scale {
			at := from.Add(imgui.Vec2{X: float32(i) * step})
			list.AddRectFilled(at, at.Add(imgui.Vec2{X: step, Y: tall}), kit.Pack(render.MarkColour(each.tint)))
			if label := fmt.Sprint(each.from); i > 0 {
				list.AddTextVec2(at.Add(imgui.Vec2{X: -float32(int(kit.TextWidth(label) / 2)), Y: tall + kit.Px(2)}), kit.Pack(kit.ColorMuted), label)
			}
		}
		imgui.PopFont()
		kit.Tipped("Reverberation time", "The seconds in which a sound of 1 kHz dies away by 60 dB. A bedroom has about 0.4, a concert hall 2 and a cathedral over 5. The open air has no colour.")
	})
}
