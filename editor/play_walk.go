package editor

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/viewport"
)

// walkState ties the camera to a body on foot.
type walkState struct {
	walker *walker.Walker // nil outside walk mode
	body   reach.Body
	eye    mgl64.Vec3 // where the walker left the camera
	moving bool       // in the last frame
	stuck  bool       // and the user has been told
}

// padState is the gamepad, as its last event left it.
type padState struct {
	input.Pad
	jumped   bool // A went down since the last frame, though it may be up again
	steering bool // in the last frame
}

const (
	// walkFirstStep is all that counts of the frame in which a move begins: the rest of it was sleep.
	walkFirstStep = time.Second / 60
	// padTurnRate is in radians a second, for a stick pushed all the way.
	padTurnRate = 2.6
	// walkLevelGaze is the sine of the steepest gaze that is kept on being set down, about 25°.
	walkLevelGaze = 0.42
)

// enterWalk reports whether there is somewhere to stand.
func (e *Editor) enterWalk() bool {
	if !e.placeWalker() {
		return false
	}
	e.levelGaze()
	return true
}

// placeWalker stands a body under the camera, and brings the camera to its eye.
func (e *Editor) placeWalker() bool {
	body := e.playBody()
	w := walker.New(body)
	if !w.Place(e.viewOf(e.doc.shown()), e.scene.rig.Camera().Eye) {
		return false
	}
	e.playing.walk = walkState{walker: w, body: body, eye: w.Eye()}
	e.carryEyeTo(w.Eye())
	return true
}

// carryEyeTo moves the camera without turning it.
func (e *Editor) carryEyeTo(eye mgl64.Vec3) { e.scene.rig.Shift(eye.Sub(e.scene.rig.Camera().Eye)) }

// levelGaze spares one who comes down from an overview the sight of their feet.
func (e *Editor) levelGaze() {
	if rise := e.scene.lens().Forward[2]; math.Abs(rise) > walkLevelGaze {
		e.scene.rig.Turn(e.scene.rig.Camera().Eye, 0, -math.Asin(mgl64.Clamp(rise, -1, 1)))
	}
}

// advanceWalk reports whether the walker is still on the move.
func (e *Editor) advanceWalk(elapsed time.Duration) bool {
	s, rig, in := &e.playing.walk, &e.scene.rig, e.walkInput()
	if rig.Mode != viewport.Walk || e.doc.unframed {
		*s = walkState{}
		return rig.Mode == viewport.Walk && !e.scene.area.Empty()
	}
	const rounding = 1e-3 // voxels: looking around moves the eye by less
	carried := s.eye.Sub(rig.Camera().Eye).Len() > rounding
	if (s.walker == nil || carried || s.body != e.playBody()) && !e.placeWalker() {
		rig.Mode = viewport.Fly
		e.kit.Toast(kit.Warning, "There is nowhere to stand near here, so the camera flies.")
		return false
	}
	if !s.moving {
		elapsed = min(elapsed, walkFirstStep)
	}
	outcome := s.walker.Advance(e.viewOf(e.doc.shown()), in, elapsed)
	switch {
	case outcome == walker.Returned:
		e.kit.Toast(kit.Info, "You fell off the world, and are back where you last stood.")
	case outcome == walker.Stuck && !s.stuck:
		e.kit.Toast(kit.Warning, "There is no room to stand near here. Undo, or press Tab to leave walk mode.")
	}
	if eye := s.walker.Eye(); eye != s.eye {
		s.eye = eye
		e.carryEyeTo(eye)
		// A fall alone does not carry the stroke on, or digging at one's feet would never end.
		if e.pointer.using && in.Move != (mgl64.Vec2{}) {
			e.tool.drag(e.pointer.at, e.pointer.at)
		}
	}
	s.stuck = outcome == walker.Stuck
	s.moving = !s.stuck && (!s.walker.Resting() || in.Jump || in.Move != mgl64.Vec2{})
	return s.moving
}

// walkInput joins the keyboard and the gamepad, and takes the pad's pending jump.
func (e *Editor) walkInput() walker.Input {
	pad, wish := e.playing.pad, e.pointer.heading()
	if e.playing.pad.jumped = false; e.blocked() {
		return walker.Input{}
	}
	// A key that went down and up within a frame is no longer held, but ImGui still reports its press.
	tapped := !e.kit.WantsKeyboard() && imgui.IsKeyPressedBoolV(imgui.KeySpace, false)
	return walker.Input{
		Move: walker.Heading(e.scene.lens().Forward, wish[0]+float64(pad.Left.X), wish[1]+float64(pad.Left.Y)),
		Run:  e.pointer.shifted() || pad.hurrying(),
		Jump: tapped || e.pointer.held[input.KeySpace] || pad.jumped || pad.Held(input.PadA),
	}
}

func (p padState) hurrying() bool { return max(p.LeftTrigger, p.RightTrigger) > 0.3 }

func (e *Editor) gamepad(event input.Event) {
	pad := &e.playing.pad
	pressed := event.Pad.Buttons &^ pad.Buttons
	pad.Pad, pad.jumped = event.Pad, pad.jumped || pressed&input.PadA != 0
	if pressed&input.PadY != 0 && !e.blocked() {
		e.start.close()
		e.run(e.actions.byID["view.camera-mode"])
	}
}

// steerByPad turns the camera and, unless it is on foot, flies it. It reports whether the pad is doing either.
func (e *Editor) steerByPad(elapsed time.Duration) bool {
	pad, rig := &e.playing.pad, &e.scene.rig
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
		elapsed = min(elapsed, walkFirstStep)
	}
	if pad.steering = !e.blocked() && (flight != mgl64.Vec3{} || pad.Right != input.Stick{}); !pad.steering {
		return false
	}
	seconds := min(elapsed, maxFlightStep).Seconds()
	pivot := rig.Camera().Eye
	if rig.Mode == viewport.Orbit {
		pivot = rig.Camera().Target
	}
	// Squaring the push leaves room for fine aim near the middle.
	turn := padTurnRate * seconds * math.Hypot(float64(pad.Right.X), float64(pad.Right.Y))
	rig.Turn(pivot, -float64(pad.Right.X)*turn, float64(pad.Right.Y)*turn)
	distance := flightSpeed * e.pointer.speed * seconds
	if pad.hurrying() {
		distance *= hurry
	}
	rig.Move(flight[0]*distance, flight[1]*distance, flight[2]*distance)
	return true
}
