package window

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"karst/editor/input"
)

func TestPadAxesPointAwayFromTheUser(t *testing.T) {
	state := glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftY: -1, glfw.AxisRightX: 1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1}}
	state.Buttons[glfw.ButtonA], state.Buttons[glfw.ButtonDpadLeft] = glfw.Press, glfw.Press
	want := input.Pad{Left: input.Stick{Y: 1}, Right: input.Stick{X: 1}, RightTrigger: 1, Buttons: input.PadA | input.PadLeft}
	if got := padOf(&state); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAStickEndsASleep(t *testing.T) {
	d := openDesktop(t)
	if d == nil {
		return
	}
	for len(d.Wait(200*time.Millisecond)) > 0 {
	}
	reads := 0
	d.readPad = func() (input.Pad, bool) {
		reads++
		return input.Pad{}, false
	}
	if d.Wait(10 * padInterval); reads != 1 {
		t.Errorf("with no pad, one sleep looked for it %d times", reads)
	}
	pushed := input.Pad{Left: input.Stick{Y: 1}}
	d.readPad = func() (input.Pad, bool) {
		if reads++; reads < 6 {
			return input.Pad{}, true
		}
		return pushed, true
	}
	if events := d.Wait(patience); !slices.ContainsFunc(events, func(e input.Event) bool { return e.Kind == input.Gamepad && e.Pad == pushed }) {
		t.Errorf("got %+v", events)
	}
	time.AfterFunc(3*padInterval, d.Wake)
	if events := d.Wait(forever); len(events) > 0 {
		t.Errorf("a stick that is held still gave %+v", events)
	}
}
