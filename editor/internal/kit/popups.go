package kit

import (
	"image/color"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// pushPopupStyle is for the call that begins a popup.
func pushPopupStyle(padding imgui.Vec2) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	pushColor(imgui.ColBorder, ColorHover)
}

func popPopupStyle() {
	imgui.PopStyleColor()
	imgui.PopStyleVar()
}

// closeOnEscape closes the popup being built, unless Esc is ending an edit in it.
func closeOnEscape() {
	if imgui.IsKeyPressedBool(imgui.KeyEscape) && imgui.IsWindowFocused() && !current.io.WantTextInput() {
		imgui.CloseCurrentPopup()
	}
}

// A Tip explains a control. Any part may be empty.
type Tip struct {
	Title    string
	Shortcut string // as in "Ctrl+Z"
	Help     string
}

// Tooltip shows a tip once the pointer has rested on the last item.
func Tooltip(tip Tip) {
	if tip == (Tip{}) || !imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) || imgui.IsItemActive() {
		return
	}
	if !imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		current.wakeAfter(100 * time.Millisecond) // ImGui counts the delay only in frames that are drawn
		return
	}
	pushPopupStyle(px(10, 8))
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, 1) // a disabled control's tip is not faded
	if imgui.BeginTooltip() {
		if imgui.IsWindowAppearing() {
			current.framesOwed = settleFrames
		}
		if tip.Title != "" {
			Styled(tip.Title, Medium, ColorText)
		}
		if tip.Shortcut != "" {
			if tip.Title != "" {
				imgui.SameLineV(0, Px(12))
			}
			KeyCap(tip.Shortcut)
		}
		if tip.Help != "" {
			imgui.PushTextWrapPosV(Px(280))
			show(paragraph(tip.Help), Small, ColorMuted)
			imgui.PopTextWrapPos()
		}
		imgui.EndTooltip()
	}
	imgui.PopStyleVar()
	popPopupStyle()
}

// KeyCap shows a shortcut as a key, in a line as tall as text.
func KeyCap(shortcut string) {
	height := imgui.FontSize()
	PushFont(Small)
	imgui.Dummy(xy(max(TextWidth(shortcut)+2*Px(5), Px(19)), height))
	b := itemBox().inset(0, -Px(2))
	b.fill(fade(ColorText, 0.11), Px(3))
	b.text(shortcut, mix(ColorMuted, ColorText, 0.5), alignCentre)
	imgui.PopFont()
}

// Menu shows a menu in a MenuBar, or a submenu, and calls items while it is open.
func Menu(title string, items func()) {
	pushPopupStyle(px(12, 9))
	open := imgui.BeginMenu(Literal(title))
	popPopupStyle()
	if open {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(16, 10))
		imgui.Dummy(px(170, 0)) // the least width
		imgui.SetCursorPos(imgui.CursorStartPos())
		items()
		closeOnEscape()
		imgui.PopStyleVar()
		imgui.EndMenu()
	}
}

// MenuItem shows a command in a menu, and reports that it was chosen. imgui.Separator parts groups of them.
func MenuItem(title, shortcut string, checked, enabled bool) bool {
	pushColor(imgui.ColTextDisabled, mix(ColorFaint, ColorMuted, 0.5))
	defer imgui.PopStyleColor()
	return imgui.MenuItemBoolV(Literal(title)+"    ", shortcut, checked, enabled)
}

// A Choice is a button of a dialog. Enter chooses the Primary one.
type Choice struct {
	Label    string
	Emphasis Emphasis
	Cancels  bool // Esc chooses it
	Disabled bool
}

// DialogDesc describes a modal dialog.
type DialogDesc struct {
	Title, Message string
	Width          float32  // units; zero suits a short question
	Body           func()   // optional controls under the message
	Choices        []Choice // from left to right, ending at the right edge
}

// Undecided is what Dialog gives until a choice is made.
const Undecided = -1

const dialogID = "###dialog"

// Dialog shows a modal dialog for as long as it is called each frame, and gives the index of the
// choice made in this frame, or Undecided. Call it at most once a frame, outside any panel.
func Dialog(d DialogDesc) int {
	c := current
	c.dialogSeen = true
	if !imgui.IsPopupOpenStr(dialogID) {
		imgui.OpenPopupStr(dialogID)
		c.framesOwed = settleFrames
	}
	c.imgui.SetDimBgRatio(1) // no fade, which would take frames to finish
	if d.Width == 0 {
		d.Width = 420
	}
	screen := point(c.size)
	width := min(Px(d.Width), screen.X)
	imgui.SetNextWindowPosV(xy(screen.X/2, screen.Y*0.46), imgui.CondAlways, xy(0.5, 0.5))
	imgui.SetNextWindowSizeConstraints(xy(width, 0), xy(width, screen.Y*0.9))
	pushPopupStyle(px(22, 20))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, Px(8))
	open := imgui.BeginPopupModalV(dialogID, nil,
		imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoMove|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVar()
	popPopupStyle()
	if !open {
		return Undecided
	}
	defer imgui.EndPopup()
	Wrapped(d.Title, Title, ColorText)
	Space(3)
	if d.Message != "" {
		Wrapped(d.Message, Regular, ColorMuted)
		Space(4)
	}
	if d.Body != nil {
		d.Body()
	}
	Space(10)
	chosen := choices(d.Choices)
	if chosen != Undecided {
		imgui.CloseCurrentPopup()
		c.framesOwed = settleFrames
	}
	return chosen
}

func choices(all []Choice) int {
	width := func(c Choice) float32 { return max(buttonWidth(c.Label, nil), Px(84)) }
	gap := Px(8)
	total := -gap
	for _, c := range all {
		total += width(c) + gap
	}
	AlignRight(total)
	// The key that opened the dialog must not also answer it.
	listening := imgui.IsWindowFocused() && !imgui.IsWindowAppearing()
	enter := listening && imgui.IsKeyPressedBoolV(imgui.KeyEnter, false)
	escape := listening && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && !current.io.WantTextInput()
	chosen := Undecided
	for i, c := range all {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.BeginDisabledV(c.Disabled)
		clicked := button(c.Label, nil, c.Emphasis, xy(width(c), Px(30)))
		imgui.EndDisabled()
		if !c.Disabled && (clicked || enter && c.Emphasis == Primary || escape && c.Cancels) {
			chosen = i
		}
	}
	if len(all) == 0 {
		imgui.Dummy(imgui.Vec2{})
	}
	return chosen
}

// closeAbandonedDialog lets a caller dismiss a dialog by no longer showing it.
func (c *Context) closeAbandonedDialog() {
	if !c.dialogSeen && imgui.IsPopupOpenStr(dialogID) {
		imgui.InternalClosePopupToLevel(0, true)
	}
}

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
