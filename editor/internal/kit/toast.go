package kit

import (
	"image/color"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Tone says what kind of news a toast brings.
type Tone int

// The tones.
const (
	Info Tone = iota
	Success
	Warning
	Failure
)

var toneMarks = [...]struct {
	icon  Icon
	color color.NRGBA
}{
	Info: {icons.ActionInfoOutline, ColorMuted}, Success: {icons.ActionCheckCircle, ColorSuccess},
	Warning: {icons.AlertWarning, ColorAccent}, Failure: {icons.AlertError, ColorDanger},
}

type toast struct {
	text string
	tone Tone
	left time.Duration // to show it for, until first drawn
	end  time.Duration
}

// Toast shows a message at the foot of the viewport for long enough to read it. It takes no input.
// A new Info toast replaces the last, so that a run of mode changes does not pile up.
func (c *Context) Toast(tone Tone, text string) {
	const most, glance, perCharacter, longest = 4, 1500 * time.Millisecond, 50 * time.Millisecond, 15 * time.Second
	life := min(glance+perCharacter*time.Duration(len(text)), longest)
	if tone >= Warning {
		life += 3 * time.Second
	}
	text = paragraph(text)
	c.toasts = slices.DeleteFunc(c.toasts, func(t toast) bool { return t.text == text || tone == Info && t.tone == Info })
	c.toasts = append(c.toasts[max(len(c.toasts)-most+1, 0):], toast{text: text, tone: tone, left: life})
	c.framesOwed = max(c.framesOwed, 1)
}

func (c *Context) drawToasts() {
	c.toasts = slices.DeleteFunc(c.toasts, func(t toast) bool { return t.end != 0 && t.end <= c.now })
	area := c.dock.centre
	if area.width() < Px(240) {
		area = box{max: point(c.size)}
	}
	list, padding, indent := imgui.ForegroundDrawListViewportPtr(), px(14, 10), Px(iconSize+8)
	wrap := max(min(Px(520), area.width()-Px(32))-2*padding.X-indent, Px(40))
	bottom := area.max.Y - Px(20)
	for i := range slices.Backward(c.toasts) {
		t := &c.toasts[i]
		if t.end == 0 {
			t.end = c.now + t.left
		}
		c.wakeAfter(t.end - c.now)
		size := imgui.CalcTextSizeV(t.text, false, wrap).Add(padding.Mul(2)).Add(xy(indent, 0))
		if card := c.lowCard; c.lowCardFrame == imgui.FrameCount() && card.min.X < area.centre().X+size.X/2 && card.max.X > area.centre().X-size.X/2 {
			bottom = min(bottom, card.min.Y-Px(8))
		}
		b := boxAt(xy(round(area.centre().X-size.X/2), bottom-size.Y), size)
		edge := b.inset(-hairline(), -hairline())
		list.AddRectFilledV(edge.min, edge.max, Pack(ColorHover), Px(7), 0)
		list.AddRectFilledV(b.min, b.max, Pack(ColorRaised), Px(6), 0)
		corner, mark := b.min.Add(padding), toneMarks[t.tone]
		DrawIcon(list, mark.icon, corner.Add(xy(Px(iconSize), imgui.FontSize()).Div(2)), iconSize, mark.color)
		clip := imgui.Vec4{X: b.min.X, Y: b.min.Y, Z: b.max.X, W: b.max.Y}
		list.AddTextFontPtrV(c.fonts[Regular], imgui.FontSize(), corner.Add(xy(indent, 0)), Pack(ColorText), t.text, wrap, &clip)
		bottom = b.min.Y - Px(8)
	}
}
