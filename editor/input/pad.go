package input

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// PadButtons is a set of a gamepad's buttons, named as on an Xbox pad.
type PadButtons uint16

// The buttons, in GLFW's order.
const (
	PadA PadButtons = 1 << iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftStick
	PadRightStick
	PadUp
	PadRight
	PadDown
	PadLeft
)

var padButtonNames = []string{"a", "b", "x", "y", "lb", "rb", "back", "start", "guide", "ls", "rs", "up", "right", "down", "left"}

// A Pad is the whole state of the gamepad, which holds until the next Gamepad
// event. The zero Pad is at rest, and is sent when the pad or the focus is lost.
type Pad struct {
	Left, Right               Stick
	LeftTrigger, RightTrigger float32 // 0 to 1
	Buttons                   PadButtons
}

// Held reports whether any of the buttons is down.
func (p Pad) Held(b PadButtons) bool { return p.Buttons&b != 0 }

// A Stick is a push of length 0 to 1. Positive is right, and away from the user.
type Stick struct{ X, Y float32 }

// Dead zones, as shares of full travel. A worn stick rests up to a fifth off centre.
const (
	stickDeadZone   = 0.2
	triggerDeadZone = 0.1
)

// live rescales travel to start from 0 at the end of the dead zone.
func live(travel, deadZone float32) float32 {
	if !(travel > deadZone) {
		return 0
	}
	return min((travel-deadZone)/(1-deadZone), 1)
}

func (s Stick) live() Stick {
	travel := float32(math.Hypot(float64(s.X), float64(s.Y)))
	push := live(travel, stickDeadZone)
	if push == 0 {
		return Stick{}
	}
	return Stick{s.X / travel * push, s.Y / travel * push}
}

// WithDeadZones turns a device's readings into what events carry.
func (p Pad) WithDeadZones() Pad {
	return Pad{p.Left.live(), p.Right.live(), live(p.LeftTrigger, triggerDeadZone), live(p.RightTrigger, triggerDeadZone), p.Buttons}
}

func (p *player) padCommand(args string) error {
	const usage = "pad [LX LY [RX RY [LT RT]]] [BUTTON...]"
	numbers, words, err := numbersAndWords(args)
	if err != nil {
		return err
	}
	var axes [6]float32
	if len(numbers)%2 != 0 || len(numbers) > len(axes) {
		return fmt.Errorf("expected %q, but the arguments are %.60q", usage, args)
	}
	for i, n := range numbers {
		if axes[i] = n; n < -1 || n > 1 || i >= 4 && n < 0 {
			return fmt.Errorf("%v is out of range: a stick goes from -1 to 1, and a trigger from 0 to 1", n)
		}
	}
	pad := Pad{Stick{axes[0], axes[1]}, Stick{axes[2], axes[3]}, axes[4], axes[5], 0}
	for name := range strings.FieldsSeq(strings.ToLower(words)) {
		i := slices.Index(padButtonNames, name)
		if i < 0 {
			return fmt.Errorf("%.40q is not a gamepad button; use %s", name, strings.Join(padButtonNames, ", "))
		}
		pad.Buttons |= 1 << i
	}
	p.frame()
	p.add(Event{Kind: Gamepad, Pad: pad.WithDeadZones()})
	return nil
}
