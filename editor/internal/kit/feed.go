package kit

import (
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

// Feed gives events to ImGui, which acts on them from the next Begin.
func (c *Context) Feed(events ...input.Event) {
	for _, e := range events {
		if e.Kind == input.Resize { // the window has that size already, so it cannot wait behind clicks
			c.resize(e)
		} else {
			c.pending = append(c.pending, e)
		}
	}
}

func (c *Context) resize(e input.Event) {
	c.framesOwed = settleFrames
	// A minimised window keeps its layout.
	if e.Width > 0 && e.Height > 0 {
		c.size = image.Pt(e.Width, e.Height)
	}
	if e.Scale > 0 {
		c.displayScale = e.Scale
	}
}

// feedPending stops at a button's release until ImGui has seen what came before it. Given both in
// one frame, as on a slow machine, ImGui would end a drag short of where the pointer went.
// What is typed after a shortcut waits too, as that may open a dialog whose field has yet to take the keyboard.
func (c *Context) feedPending() {
	fed, keysWait := 0, c.focusing > 0
	c.focusing = max(c.focusing-1, 0)
	for _, e := range c.pending {
		if e.Kind == input.MouseUp && c.imgui.CData.InputEventsQueue.Size > 0 || keysWait && (e.Kind == input.Text || e.Kind == input.KeyDown) {
			break
		}
		c.feed(e)
		keysWait = keysWait || e.Kind == input.KeyDown && e.Mods&(input.Ctrl|input.Alt) != 0 && e.Key.Mod() == 0
		fed++
	}
	if len(c.pending) > 0 {
		c.framesOwed = settleFrames
	}
	c.pending = slices.Delete(c.pending, 0, fed)
}

func (c *Context) feed(e input.Event) {
	switch e.Kind {
	case input.MouseMove:
		c.io.AddMousePosEvent(e.X, e.Y)
	case input.MouseLeave:
		c.io.AddMousePosEvent(-math.MaxFloat32, -math.MaxFloat32)
	case input.MouseDown, input.MouseUp:
		c.setMods(e.Mods)
		c.io.AddMousePosEvent(e.X, e.Y)
		c.io.AddMouseButtonEvent(int32(e.Button), e.Kind == input.MouseDown)
	case input.Wheel:
		c.setMods(e.Mods)
		c.io.AddMouseWheelEvent(e.WheelX, e.WheelY)
	case input.KeyDown, input.KeyUp:
		c.setMods(e.Mods)
		if key := imguiKey(e.Key); key != imgui.KeyNone {
			c.io.AddKeyEvent(key, e.Kind == input.KeyDown)
		}
	case input.Text:
		c.io.AddInputCharactersUTF8(e.Text)
	case input.Focus:
		c.setMods(0)
		c.io.AddFocusEvent(e.Focused)
	}
}

func (c *Context) setMods(mods input.Mods) {
	for i, key := range [...]imgui.Key{imgui.ModCtrl, imgui.ModShift, imgui.ModAlt, imgui.ModSuper} {
		if bit := input.Ctrl << i; (mods^c.mods)&bit != 0 {
			c.io.AddKeyEvent(key, mods&bit != 0)
		}
	}
	c.mods = mods
}

// editingKeys are the keys beyond letters and digits that ImGui's own widgets use.
var editingKeys = map[input.Key]imgui.Key{
	input.KeySpace: imgui.KeySpace, input.KeyEscape: imgui.KeyEscape, input.KeyEnter: imgui.KeyEnter, input.KeyTab: imgui.KeyTab,
	input.KeyBackspace: imgui.KeyBackspace, input.KeyInsert: imgui.KeyInsert, input.KeyDelete: imgui.KeyDelete,
	input.KeyArrowLeft: imgui.KeyLeftArrow, input.KeyArrowRight: imgui.KeyRightArrow,
	input.KeyArrowUp: imgui.KeyUpArrow, input.KeyArrowDown: imgui.KeyDownArrow,
	input.KeyPageUp: imgui.KeyPageUp, input.KeyPageDown: imgui.KeyPageDown, input.KeyHome: imgui.KeyHome, input.KeyEnd: imgui.KeyEnd,
}

func imguiKey(k input.Key) imgui.Key {
	switch {
	case k >= 'A' && k <= 'Z':
		return imgui.KeyA + imgui.Key(k-'A')
	case k >= '0' && k <= '9':
		return imgui.Key0 + imgui.Key(k-'0')
	}
	return editingKeys[k]
}

// Cursor gives the pointer's shape that the last frame asks for.
func (c *Context) Cursor() input.Cursor {
	switch imgui.CurrentMouseCursor() {
	case imgui.MouseCursorNone:
		return input.CursorHidden
	case imgui.MouseCursorTextInput:
		return input.CursorText
	case imgui.MouseCursorResizeEW:
		return input.CursorResizeX
	case imgui.MouseCursorResizeNS:
		return input.CursorResizeY
	case imgui.MouseCursorHand:
		return input.CursorHand
	}
	return input.CursorArrow
}
