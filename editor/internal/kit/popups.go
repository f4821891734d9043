package kit

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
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

// popup opens one if open is set, calls body while it stays open, and reports whether it does.
func popup(id string, open bool, padding imgui.Vec2, body func()) bool {
	if open {
		imgui.OpenPopupStr(hidden(id))
	}
	pushPopupStyle(padding)
	open = imgui.BeginPopup(hidden(id))
	popPopupStyle()
	if open {
		body()
		closeOnEscape()
		imgui.EndPopup()
	}
	return open
}

// closeOnEscape closes the popup being built, unless Esc is ending an edit in it.
func closeOnEscape() {
	if imgui.IsKeyPressedBool(imgui.KeyEscape) && imgui.IsWindowFocused() && !current.io.WantTextInput() {
		imgui.CloseCurrentPopup()
	}
}

// escapePopup closes the topmost popup if nothing took the Esc: ImGui's own do not, nor one whose list has the focus.
func (c *Context) escapePopup() {
	open, dialogs := int(c.imgui.CData.OpenPopupStack.Size), 0
	if c.dialogSeen {
		dialogs = 1
	}
	if open == c.popups && open > dialogs && imgui.IsKeyPressedBool(imgui.KeyEscape) && !c.io.WantTextInput() {
		imgui.InternalClosePopupToLevel(int32(open-1), true)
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
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(8, 7))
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
	imgui.PopStyleVarV(2)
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
