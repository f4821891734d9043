package stage

import (
	"fmt"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

// A Gesture is a drag that moves the camera.
type Gesture int

// The gestures.
const (
	NoGesture Gesture = iota
	Orbiting
	Looking
	Panning
)

// Radians that the camera turns for each interface unit that the mouse moves.
const (
	orbitRate = 0.006
	lookRate  = 0.003
)

// Flight, in voxels a second: a run at 10 cm a voxel, and four times that with Shift.
const (
	FlightSpeed = 60
	Hurry       = 4
)

// MaxFlightStep keeps the first frame after a sleep, or a stalled one, from throwing the camera.
const MaxFlightStep = 150 * time.Millisecond

// FirstStep is all that counts of the frame in which a move begins: the rest of it was sleep.
const FirstStep = time.Second / 60

func (s *Stage) beginGesture(button input.Button) {
	p := &s.Pointer
	p.Button, p.pivot, p.Gesture = button, s.PointUnderCursor(), Panning
	p.pressedAt, p.travel, p.before, p.orbitBefore = p.At, 0, s.Rig, p.orbit
	if button != input.Right || s.Rig.Mode == viewport.Orbit && s.Rig.FarOut() {
		return
	}
	if p.Gesture = Looking; s.Rig.Mode == viewport.Orbit {
		p.Gesture = Orbiting
		// Circling a point of empty space would throw the model out of view.
		if pick, ok := s.PickFar(s.doc.View(), p.At); !ok || pick.Ground {
			p.pivot = s.Rig.Camera().Target
		}
		s.beginOrbit()
	}
}

// notAClick is the travel of a gesture during which something else was done.
const notAClick = math.MaxFloat32

// endGesture opens the menu if the right button was only clicked, and takes back what the hand's tremor did to the camera.
func (s *Stage) endGesture() {
	p := &s.Pointer
	p.Gesture = NoGesture
	switch {
	case p.Button == input.Left:
		s.Release()
	case p.Button == input.Right && p.travel < kit.Px(ClickSlop) && s.Menu != nil && s.Rig.Mode != viewport.Walk:
		s.Rig, p.orbit = p.before, p.orbitBefore
		s.Menu(p.pressedAt)
	}
}

// steer applies a move of the mouse, in pixels, to the gesture under way.
func (s *Stage) steer(by imgui.Vec2) {
	rig, p := &s.Rig, &s.Pointer
	x, y := float64(by.X/kit.Scale()), float64(by.Y/kit.Scale())
	p.travel += kit.PixelLength(by)
	switch p.Gesture {
	case Orbiting:
		s.swing(-x*orbitRate, -y*orbitRate)
	case Looking:
		rig.Turn(rig.Camera().Eye, -x*lookRate, -y*lookRate)
	case Panning:
		_, _, depth := s.Lens().Project(p.pivot)
		if rig.FarOut() {
			depth = s.Globe().Clearance(rig.Camera().Eye)
		}
		height := float64(max(s.Area.Dy(), 1))
		rig.Pan(float64(by.X)/height, float64(by.Y)/height, max(depth, 1))
	}
}

// Heading returns the sum of the held motions: right, forward, up.
func (p *Pointer) Heading() (sum mgl64.Vec3) {
	for _, m := range motions {
		if p.Held[m.key] {
			sum = sum.Add(m.direction)
		}
	}
	return sum
}

// Flying reports whether keys are moving the camera.
func (p *Pointer) Flying() bool { return p.Heading() != mgl64.Vec3{} }

func (s *Stage) fly(elapsed time.Duration) {
	p := &s.Pointer
	if s.dialogs.Blocked() {
		clear(p.Held)
	}
	driver, _ := s.tool.(Driver)
	if !p.Flying() || s.Rig.Mode == viewport.Walk || driver != nil && driver.Driving() {
		p.aloft = p.aloft && p.flown
		p.flown = false
		return
	}
	distance := FlightSpeed * p.Speed * min(elapsed, MaxFlightStep).Seconds()
	if p.Shifted() {
		distance *= Hurry
	}
	s.Fly(p.Heading().Normalize(), distance)
	if p.Using {
		s.tool.Drag(p.At, p.At)
	}
}

// Fly moves the camera right, forward and up, by shares of a distance. That is the one near the ground: see [viewport.Rig.Stride].
func (s *Stage) Fly(shares mgl64.Vec3, distance float64) {
	if step := shares.Mul(s.Rig.Stride(distance)); s.Globe().Round() {
		s.soar(step)
	} else {
		s.Rig.Move(step.Elem())
	}
}

func (s *Stage) changeSpeed(notches float64) {
	p := &s.Pointer
	p.travel = notAClick
	p.Speed = mgl64.Clamp(p.Speed*math.Pow(1.3, notches), 0.1, 100)
	s.notices.Toast(kit.Info, fmt.Sprintf("Flying at %.3g m/s.", FlightSpeed*p.Speed*s.doc.World().VoxelMetres))
}

// SetMode changes how the camera moves, and says how.
func (s *Stage) SetMode(mode viewport.Mode) {
	if mode == viewport.Walk {
		s.ComeInside()
	}
	if mode == viewport.Walk && (s.EnterWalk == nil || !s.EnterWalk()) {
		s.Rig.Mode = viewport.Orbit
		s.notices.Toast(kit.Warning, "There is nowhere to stand near here, so the camera orbits.")
		return
	}
	s.Rig.Mode, s.Rig.Parallel = mode, s.Rig.Parallel && mode == viewport.Orbit
	moving := s.actions.Key("move.forward", "move.left", "move.back", "move.right")
	s.notices.Toast(kit.Info, [...]string{
		viewport.Orbit: "Orbit: the right button circles the point under the cursor.",
		viewport.Fly:   "Fly: the right button looks around, " + moving + " " + s.actions.Key("move.down", "move.up") + " move, and the wheel sets the speed meanwhile.",
		viewport.Walk:  "Walk: the right button looks around, " + moving + " move, Shift runs, " + s.actions.Key("move.jump") + " jumps and " + s.actions.Key("move.down") + " ducks.",
	}[mode])
}

// CarryEyeTo moves the camera without turning it.
func (s *Stage) CarryEyeTo(eye mgl64.Vec3) { s.Rig.Shift(eye.Sub(s.Rig.Camera().Eye)) }

// LevelGaze spares one who comes down from an overview the sight of their feet.
func (s *Stage) LevelGaze() {
	const steepest = 0.42 // the sine of about 25 degrees
	if rise := s.Lens().Rise(); math.Abs(math.Sin(rise)) > steepest {
		s.Rig.Turn(s.Rig.Camera().Eye, 0, -rise)
	}
}

// FrameBox moves the camera to show a box.
func (s *Stage) FrameBox(box world.Box) { s.Rig.FrameWithLens(s.doc.View(), box, s.Aspect()) }

// Camera returns the view, with whether it is orthographic.
func (s *Stage) Camera() world.Camera { return s.Rig.View() }

// LookFrom is the inverse of [Stage.Camera].
func (s *Stage) LookFrom(c world.Camera) {
	s.LeavePlan()
	s.Rig.Set(c)
	s.Rig.Parallel = c.Orthographic && !c.Panorama
	if s.Rig.Parallel {
		s.Rig.Mode = viewport.Orbit
	}
}

// LookAlong takes an orthographic view of the camera's target, and names it.
func (s *Stage) LookAlong(name string, direction mgl64.Vec3) {
	s.Rig.LookAlong(direction)
	s.Rig.Mode, s.Rig.Parallel = viewport.Orbit, true
	s.notices.Toast(kit.Info, name+", orthographic. "+s.actions.Key("view.parallel")+" goes back to perspective.")
}
