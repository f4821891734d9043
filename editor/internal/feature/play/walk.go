package play

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/viewport"
)

// walkState ties the camera to a body on foot. It is one go at the level, and ends with walk mode.
type walkState struct {
	walker *walker.Walker // nil outside walk mode
	of     *scene.Document
	level  *reach.Level
	props  props
	eye    mgl64.Vec3 // where the walker left the camera
	moving bool       // in the last frame
	stuck  bool       // and the user has been told

	finished time.Duration // when it first got to an exit, or zero
	mishaps  int
}

// enterWalk begins a go at the level, and reports whether there is somewhere to stand.
func (e *play) enterWalk() bool {
	if !e.newWalker() {
		return false
	}
	e.Stage.LevelGaze()
	return true
}

func (e *play) newWalker() bool {
	level := e.level()
	e.walk = walkState{walker: walker.New(level), of: e.Doc.Shown(), level: level}
	return e.placeWalker()
}

// placeWalker stands the body under the camera, and brings the camera to its eye.
func (e *play) placeWalker() bool {
	s := &e.walk
	if !s.walker.Place(e.Stage.Rig.Camera().Eye) {
		*s = walkState{}
		return false
	}
	s.eye = s.walker.Eye()
	e.Stage.CarryEyeTo(s.eye)
	return true
}

// keepUp follows a change of the document or a move of the camera, and reports whether there is still somewhere to stand.
func (e *play) keepUp() bool {
	s := &e.walk
	if s.walker == nil || s.level.Body != e.body() {
		return e.newWalker()
	}
	if d := e.Doc.Shown(); d != s.of {
		s.of, s.level = d, e.level()
		s.walker.Enter(s.level)
	}
	const rounding = 1e-3 // voxels: looking around moves the eye by less
	return s.eye.Sub(e.Stage.Rig.Camera().Eye).Len() <= rounding || e.placeWalker()
}

// advanceWalk reports whether the walker, or a door, is still on the move.
func (e *play) advanceWalk(elapsed time.Duration) bool {
	s, rig, jumped := &e.walk, &e.Stage.Rig, e.pad.jumped
	e.pad.jumped = false
	if rig.Mode != viewport.Walk || e.Stage.Unframed {
		*s = walkState{}
		return rig.Mode == viewport.Walk && !e.Stage.Area.Empty()
	}
	if !e.keepUp() {
		rig.Mode = viewport.Fly
		e.Notices.Toast(kit.Warning, "There is nowhere to stand near here, so the camera flies.")
		return false
	}
	if !s.moving {
		elapsed = min(elapsed, stage.FirstStep)
	}
	in := e.walkInput(jumped)
	for _, news := range s.walker.Advance(in, elapsed) {
		e.announce(news)
	}
	if s.walker.Stuck() && !s.stuck {
		e.Notices.Toast(kit.Warning, "There is no room to stand near here. Undo, or press Tab to leave walk mode.")
	}
	if eye := s.walker.Eye(); eye != s.eye {
		s.eye = eye
		e.Stage.CarryEyeTo(eye)
		// A fall alone does not carry the stroke on, or digging at one's feet would never end.
		if e.Stage.Pointer.Using && in.Move != (mgl64.Vec2{}) {
			e.Stage.Tool().Drag(e.Stage.Pointer.At, e.Stage.Pointer.At)
		}
	}
	opening := s.props.update(s.of, s.level, s.walker)
	s.stuck, e.Stage.Gait = s.walker.Stuck(), s.walker.Gait()
	s.moving = !s.stuck && (!s.walker.Resting() || opening || in != walker.Input{Run: in.Run})
	return s.moving
}

// walkInput joins the keyboard and the gamepad, whose A may have gone down and up since the last frame.
func (e *play) walkInput(padJumped bool) walker.Input {
	pad, keyed, forward := e.pad, e.Stage.Pointer.Heading(), e.walk.walker.Facing(e.Stage.Lens().Forward)
	if e.Dialogs.Blocked() {
		return walker.Input{}
	}
	// A key that went down and up within a frame is no longer held, but ImGui still reports its press.
	tapped := !e.Stage.Typing() && imgui.IsKeyPressedBoolV(imgui.KeySpace, false)
	in := walker.Input{
		Run:    e.Stage.Pointer.Shifted() || pad.hurrying(),
		Jump:   tapped || e.Stage.Pointer.Held[input.KeySpace] || padJumped || pad.Held(input.PadA),
		Crouch: keyed[2] < 0 || pad.Held(input.PadB) || pad.Held(input.PadLeftBumper),
	}
	// These are sines. A glance up or down, as anyone gives while going along, does not count.
	const dive, descend = 0.3, 0.6
	right, ahead := keyed[0]+float64(pad.Left.X), keyed[1]+float64(pad.Left.Y)
	switch gait := e.walk.walker.Gait(); {
	case keyed[2] > 0 || pad.Held(input.PadRightBumper):
		in.Climb = 1
	case gait == reach.Swimming && math.Abs(forward[2]) > dive:
		in.Climb, ahead = ahead*forward[2], ahead*forward.Vec2().Len()
	case gait == reach.Climbing && forward[2] < -descend && ahead > 0:
		in.Climb, ahead = -ahead, 0
	}
	in.Move = walker.Heading(forward, right, ahead)
	return in
}
