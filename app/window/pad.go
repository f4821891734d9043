package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"karst/editor/input"
)

// padInterval is how often a connected gamepad is read while the window sleeps:
// GLFW wakes for a new pad, but not for a stick.
const padInterval = 16 * time.Millisecond

// readPad returns the state of the first gamepad that is in use, and whether any is connected.
func readPad() (pad input.Pad, connected bool) {
	for j := glfw.Joystick1; j <= glfw.JoystickLast && pad == (input.Pad{}); j++ {
		if !j.IsGamepad() {
			continue
		}
		if state := j.GetGamepadState(); state != nil {
			pad, connected = padOf(state), true
		}
	}
	return pad, connected
}

// padOf converts from GLFW, whose sticks point down and whose triggers rest at -1.
func padOf(s *glfw.GamepadState) input.Pad {
	pad := input.Pad{
		Left:        input.Stick{X: s.Axes[glfw.AxisLeftX], Y: -s.Axes[glfw.AxisLeftY]},
		Right:       input.Stick{X: s.Axes[glfw.AxisRightX], Y: -s.Axes[glfw.AxisRightY]},
		LeftTrigger: (s.Axes[glfw.AxisLeftTrigger] + 1) / 2, RightTrigger: (s.Axes[glfw.AxisRightTrigger] + 1) / 2,
	}
	for i, action := range s.Buttons {
		if action == glfw.Press {
			pad.Buttons |= 1 << i
		}
	}
	return pad.WithDeadZones()
}

// notePad reports a change of the gamepad, and returns whether there is one to watch.
// Without the focus, the pad is another program's.
func (w *Window) notePad() (connected bool) {
	var pad input.Pad
	if !w.unfocused {
		pad, connected = w.readPad()
	}
	if pad != w.pad {
		w.pad = pad
		w.push(input.Event{Kind: input.Gamepad, Pad: pad})
	}
	return connected
}
