package kit

import "github.com/AllenDang/cimgui-go/imgui"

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

// focusFrames is how long a dialog takes to appear, and its field to have the keyboard.
const focusFrames = 2

// Dialog shows a modal dialog for as long as it is called each frame, and gives the index of the
// choice made in this frame, or Undecided. Call it at most once a frame, outside any panel.
func Dialog(d DialogDesc) int {
	c := current
	c.dialogSeen = true
	if !imgui.IsPopupOpenStr(dialogID) {
		imgui.OpenPopupStr(dialogID)
		c.framesOwed, c.focusing = settleFrames, focusFrames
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
	// The key that opened the dialog, or closed a list within it, must not also answer it.
	listening := current.popups == 1 && !imgui.IsWindowAppearing()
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
