package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

// A touchedNumber is the slider or the dragged number that the hand is still on: a number that is typed now is meant for it.
type touchedNumber struct {
	id    imgui.ID   // zero is none
	at    imgui.Vec2 // where the pointer let go of it
	shown bool       // in this frame
	opens bool       // it becomes a text field in this frame
}

// typable shows an ImGui slider or dragged number, which becomes a text field if a number is typed after a click on it.
func typable(label string, control func() bool) bool {
	t, id := &current.touched, imgui.IDStr(label)
	if t.id == id && t.opens {
		current.imgui.SetNavActivateId(id)
		current.imgui.SetNavActivateFlags(imgui.ActivateFlagsPreferInput)
	}
	if imgui.InternalTempInputIsActive(id) {
		current.numberFrame = imgui.FrameCount()
	}
	changed := control()
	switch {
	case imgui.InternalTempInputIsActive(id):
		*t = touchedNumber{}
	case imgui.IsItemActive():
		*t = touchedNumber{id: id, at: imgui.MousePos(), shown: true}
	case t.id == id:
		t.shown = !imgui.IsAnyMouseDown()
	}
	return changed
}

// forgetTouched lets go of a number that is gone, or that the hand has left for the viewport.
func (c *Context) forgetTouched() {
	t := &c.touched
	if left := !c.WantsMouse() && PixelLength(imgui.MousePos().Sub(t.at)) > Px(16); left || !t.shown || t.opens {
		*t = touchedNumber{}
	}
	t.shown = false
}

// OpensNumber reports whether some events begin with typing that is meant for a slider that was just clicked.
// The slider then becomes a text field in the next frame, and the events must wait for the one after.
func (c *Context) OpensNumber(events []input.Event) bool {
	t, e := &c.touched, events[0]
	if t.id == 0 || e.Kind != input.KeyDown && e.Kind != input.Text || e.Key.Mod() != 0 {
		return false
	}
	// Which keys are digits depends on the layout and on Num Lock, so it goes by the text that follows a key.
	if e.Kind == input.KeyDown && len(events) > 1 && events[1].Kind == input.Text {
		e = events[1]
	}
	digitKey := e.Key >= '0' && e.Key <= '9' && e.Mods == 0
	if t.opens = digitKey || e.Kind == input.Text && e.Mods&(input.Ctrl|input.Alt) == 0 && strings.ContainsAny(e.Text, "0123456789.-"); e.Key == input.KeyEscape {
		*t = touchedNumber{}
	}
	return t.opens
}
