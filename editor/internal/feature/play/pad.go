package play

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/stage"
	"karst/viewport"
)

// padState is the gamepad, as its last event left it.
type padState struct {
	input.Pad
	jumped   bool // A went down since the last frame, though it may be up again
	steering bool // in the last frame
}

// padTurnRate is in radians a second, for a stick pushed all the way.
const padTurnRate = 2.6

func (p padState) hurrying() bool { return max(p.LeftTrigger, p.RightTrigger) > 0.3 }

func (e *play) gamepad(event input.Event) {
	if event.Kind != input.Gamepad {
		return
	}
	pad := &e.pad
	pressed := event.Pad.Buttons &^ pad.Buttons
	pad.Pad, pad.jumped = event.Pad, pad.jumped || pressed&input.PadA != 0
	if pressed&input.PadY != 0 && !e.Dialogs.Blocked() {
		e.Actions.Do("view.camera-mode")
	}
}

// steerByPad turns the camera and, unless it is on foot, flies it. It reports whether the pad is doing either.
func (e *play) steerByPad(elapsed time.Duration) bool {
	pad, rig := &e.pad, &e.Stage.Rig
	var flight mgl64.Vec3
	if rig.Mode != viewport.Walk {
		flight = mgl64.Vec3{float64(pad.Left.X), float64(pad.Left.Y), 0}
		if pad.Held(input.PadRightBumper) {
			flight[2]++
		}
		if pad.Held(input.PadLeftBumper) {
			flight[2]--
		}
	}
	if !pad.steering {
		elapsed = min(elapsed, stage.FirstStep)
	}
	if pad.steering = !e.Dialogs.Blocked() && (flight != mgl64.Vec3{} || pad.Right != input.Stick{}); !pad.steering {
		return false
	}
	seconds := min(elapsed, stage.MaxFlightStep).Seconds()
	pivot := rig.Camera().Eye
	if rig.Mode == viewport.Orbit {
		pivot = rig.Camera().Target
	}
	// Squaring the push leaves room for fine aim near the middle.
	turn := padTurnRate * seconds * math.Hypot(float64(pad.Right.X), float64(pad.Right.Y))
	rig.Turn(pivot, -float64(pad.Right.X)*turn, float64(pad.Right.Y)*turn)
	distance := stage.FlightSpeed * e.Stage.Pointer.Speed * seconds
	if pad.hurrying() {
		distance *= stage.Hurry
	}
	if flight != (mgl64.Vec3{}) {
		e.Stage.Fly(flight, distance)
	}
	return true
}
