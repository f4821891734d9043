package editor

import (
	"fmt"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/viewport"
)

// A gesture is a drag that moves the camera.
type gesture int

const (
	noGesture gesture = iota
	orbiting
	looking
	panning
)

// Radians that the camera turns for each interface unit that the mouse moves.
const (
	orbitRate = 0.006
	lookRate  = 0.003
)

// Flight, in voxels a second: a run at 10 cm a voxel, and four times that with Shift.
const (
	flightSpeed = 60
	hurry       = 4
)

// maxFlightStep keeps the first frame after a sleep, or a stalled one, from throwing the camera.
const maxFlightStep = 150 * time.Millisecond

// pointUnderCursor returns the surface there or, failing that, the point as far away as the camera's target.
func (e *Editor) pointUnderCursor() mgl64.Vec3 {
	s, at := &e.scene, e.pointer.at
	if pick, ok := s.pick(e.view(), at); ok && (!pick.Ground || float64(pick.Distance) < 1.5*s.rig.Distance()) {
		return pick.Point
	}
	line := s.sightline(at)
	return line.From.Add(line.Along.Mul(s.rig.Distance()))
}

func (e *Editor) beginGesture(button input.Button) {
	p := &e.pointer
	p.button, p.pivot, p.gesture = button, e.pointUnderCursor(), panning
	if button != input.Right {
		return
	}
	if p.gesture = looking; e.scene.rig.Mode == viewport.Orbit {
		p.gesture = orbiting
		// Circling a point of empty space would throw the model out of view.
		if pick, ok := e.scene.pick(e.view(), p.at); !ok || pick.Ground {
			p.pivot = e.scene.rig.Camera().Target
		}
	}
}

// steer applies a move of the mouse, in pixels, to the gesture under way.
func (e *Editor) steer(by imgui.Vec2) {
	rig, p := &e.scene.rig, &e.pointer
	x, y := float64(by.X/kit.Scale()), float64(by.Y/kit.Scale())
	switch p.gesture {
	case orbiting:
		rig.Turn(p.pivot, -x*orbitRate, -y*orbitRate)
	case looking:
		rig.Turn(rig.Camera().Eye, -x*lookRate, -y*lookRate)
	case panning:
		_, _, depth := e.scene.lens().Project(p.pivot)
		height := float64(max(e.scene.area.Dy(), 1))
		rig.Pan(float64(by.X)/height, float64(by.Y)/height, max(depth, 1))
	}
}

func (p *pointer) heading() (sum mgl64.Vec3) {
	for key := range p.held {
		sum = sum.Add(flightKeys[key])
	}
	return sum
}

func (p *pointer) flying() bool { return p.heading() != mgl64.Vec3{} }

func (e *Editor) fly(elapsed time.Duration) {
	p := &e.pointer
	if e.blocked() {
		clear(p.held)
	}
	if !p.flying() || e.scene.rig.Mode == viewport.Walk || e.digging() {
		return
	}
	distance := flightSpeed * p.speed * min(elapsed, maxFlightStep).Seconds()
	if p.shifted() {
		distance *= hurry
	}
	step := p.heading().Normalize().Mul(distance)
	e.scene.rig.Move(step[0], step[1], step[2])
	if p.using {
		e.tool.drag(p.at, p.at)
	}
}

func (e *Editor) changeSpeed(notches float64) {
	p := &e.pointer
	p.speed = mgl64.Clamp(p.speed*math.Pow(1.3, notches), 0.1, 100)
	e.kit.Toast(kit.Info, fmt.Sprintf("Flying at %.3g m/s.", flightSpeed*p.speed*e.doc.world().VoxelMetres))
}

func (e *Editor) setCameraMode(mode viewport.Mode) {
	if mode == viewport.Walk {
		e.comeInside()
	}
	if mode == viewport.Walk && !e.enterWalk() {
		e.scene.rig.Mode = viewport.Orbit
		e.kit.Toast(kit.Warning, "There is nowhere to stand near here, so the camera orbits.")
		return
	}
	e.scene.rig.Mode, e.scene.rig.Parallel = mode, e.scene.rig.Parallel && mode == viewport.Orbit
	e.kit.Toast(kit.Info, [...]string{
		viewport.Orbit: "Orbit: the right button circles the point under the cursor.",
		viewport.Fly:   "Fly: the right button looks around, W A S D Q E move, and the wheel sets the speed meanwhile.",
		viewport.Walk:  "Walk: the right button looks around, W A S D move, Shift runs and Space jumps.",
	}[mode])
}
