package kit

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Choice is a button of a dialog. Enter chooses the Primary one.
type Choice struct {
	Label    string
	Emphasis Emphasis
	Cancels  bool // Esc chooses it
	Disabled bool
}

// A Notice is what must be read before a choice is made. It stays by the buttons while the rest of a dialog scrolls.
type Notice struct {
	Text string // empty for none
	Ink  color.NRGBA
}

// DialogDesc describes a modal dialog.
type DialogDesc struct {
	Title, Message string
	Width          float32 // units; zero suits a short question
	Body           func()  // optional controls under the message
	Notice         Notice
	Choices        []Choice // from left to right, ending at the right edge
}

// Undecided is what Dialog gives until a choice is made.
const Undecided = -1

const dialogID = "###dialog"

const noticeGap = 4 // units

// focusFrames is how long a dialog takes to appear, and its field to have the keyboard.
const focusFrames = 2

// Dialog shows a modal dialog for as long as it is called each frame, and gives the index of the
// choice made in this frame, or Undecided. Call it at most once a frame, outside any panel.
func Dialog(d DialogDesc) int {
	c := current
	c.dialogSeen = true
	if !imgui.IsPopupOpenStr(dialogID) {
		imgui.OpenPopupStr(dialogID)
		// Good news that is left over would cover the buttons of a tall dialog.
		c.toasts = slices.DeleteFunc(c.toasts, func(t toast) bool { return t.tone < Warning && t.end != 0 })
		c.framesOwed, c.focusing = settleFrames, focusFrames
	}
	c.imgui.SetDimBgRatio(1) // no fade, which would take frames to finish
	if d.Width == 0 {
		d.Width = 420
	}
	screen := point(c.size)
	width := min(Px(d.Width), screen.X)
	// ImGui lets a window grow to fit its contents only as far as the space between the bars.
	tallest := max(imgui.MainViewport().WorkSize().Y-2*imgui.CurrentStyle().DisplaySafeAreaPadding().Y, 1)
	imgui.SetNextWindowPosV(xy(screen.X/2, max(screen.Y*0.46, min(tallest, screen.Y)/2)), imgui.CondAlways, xy(0.5, 0.5))
	imgui.SetNextWindowSizeConstraints(xy(width, 0), xy(width, tallest))
	pushPopupStyle(px(22, 20))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, Px(8))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, hairline())
	open := imgui.BeginPopupModalV(dialogID, nil,
		imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoMove|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	popPopupStyle()
	if !open {
		return Undecided
	}
	defer imgui.EndPopup()
	Wrapped(d.Title, Title, ColorText)
	Space(3)
	c.dialogScrolls = c.dialogScrolls && !imgui.IsWindowAppearing()
	top, spacing := imgui.CursorPosY(), imgui.CurrentStyle().ItemSpacing().Y
	room := tallest - top - Px(10) - Px(30) - Px(20) - 2*spacing - 2*hairline()
	if d.Notice.Text != "" {
		room -= Px(noticeGap) + c.noticeHeight + spacing
	}
	// What is too tall scrolls by itself, so that the buttons stay in view.
	scrolls := c.dialogScrolls
	if scrolls {
		if c.dialogUnscrolled { // all dialogs share the window, and with it how far the last one was scrolled
			imgui.SetNextWindowScroll(xy(0, 0))
		}
		pushColor(imgui.ColChildBg, fade(ColorChrome, 0))
		imgui.BeginChildStrV("body", xy(0, max(room, 1)), 0, 0)
		imgui.PopStyleColor()
		top = 0
	}
	if d.Message != "" {
		Wrapped(d.Message, Regular, ColorMuted)
		Space(4)
	}
	if d.Body != nil {
		d.Body()
	}
	c.dialogUnscrolled = !scrolls
	if c.dialogScrolls = imgui.CursorPosY()-spacing-top > room; c.dialogScrolls != scrolls {
		c.framesOwed = settleFrames
	}
	if scrolls {
		imgui.EndChild()
	}
	if d.Notice.Text != "" {
		Space(noticeGap)
		Wrapped(d.Notice.Text, Regular, d.Notice.Ink)
		if height := imgui.ItemRectSize().Y; height != c.noticeHeight {
			c.noticeHeight, c.framesOwed = height, settleFrames
		}
	}
	Space(10)
	chosen := choices(d.Choices)
	if chosen != Undecided {
		imgui.CloseCurrentPopup()
		c.framesOwed = settleFrames
	}
	return chosen
}

// LetEscapeThrough has Esc dismiss this frame's dialog even while a field is being typed in, which is for one that always is.
func LetEscapeThrough() { current.escapeThrough = true }

func choices(all []Choice) int {
	width := func(c Choice) float32 { return max(buttonWidth(c.Label, nil), Px(84)) }
	gap := Px(8)
	total := -gap
	for _, c := range all {
		total += width(c) + gap
	}
	AlignRight(total)
	// The key that opened the dialog, or closed a list within it, must not also answer it.
	listening := current.popups == 1 && !imgui.IsWindowAppearing()
	// Nor must the Enter that ends a number, as there may be more to type.
	enter := listening && imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) && current.numberFrame != imgui.FrameCount()
	escape := listening && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && (current.escapeThrough || !current.io.WantTextInput())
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
