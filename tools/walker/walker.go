// Package walker is walk mode: a person with weight, moved by the rules of package reach.
//
// On entering the mode, and after a teleport, call [Walker.Place] with the
// camera's eye. Then each frame call [Walker.Advance] and move the camera's eye to
// [Walker.Eye]; looking around stays the camera's business. Keep drawing frames
// until [Walker.Resting].
//
//	w := walker.New(reach.Person)
//	if !w.Place(view, eye) { /* say that there is nowhere to stand */ }
//	w.Advance(view, walker.Input{Move: walker.Heading(lens.Forward, right, ahead)}, elapsed)
//	rig.Shift(w.Eye().Sub(eye))
//
// The box that collides is always on whole voxels, while the eye glides between
// them. So it slips into a passage of exactly its width, and without jumping it
// goes only where [reach.Reachable] says it can. For the same reason it drops
// straight down from a ledge, unless it jumped.
package walker

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/reach"
	"karst/world"
)

// How a person moves, in metres and seconds.
const (
	walkSpeed  = 3.0
	RunSpeed   = 6.5
	jumpHeight = 0.9
	gravity    = 9.81

	smallestVoxel = 1e-4 // bounds the voxels crossed in a tick, and so its cost
	fastestFall   = 55.0
	grip          = 14.0 // a second: how fast the pace follows the controls
	eyeSpring     = 16.0 // a second: how fast the eye follows a step
)

// tick is the fixed step, which makes the path the same at any frame rate.
const tick = 8 * time.Millisecond

// longestFrame is the most time that one frame makes up for.
const longestFrame = time.Second

// EyeShare is the eye's height as a share of the body's.
const EyeShare = 0.92

// Input is the controls during a frame.
type Input struct {
	Move      mgl64.Vec2 // along the world's X and Y; a length of 1 or more is full speed
	Run, Jump bool       // held
}

// Heading turns a wish to go right and ahead, each from -1 to 1, into [Input.Move]
// for a camera that looks along forward.
func Heading(forward mgl64.Vec3, right, ahead float64) mgl64.Vec2 {
	sin, cos := math.Sincos(math.Atan2(forward[1], forward[0]))
	return mgl64.Vec2{cos*ahead + sin*right, sin*ahead - cos*right}
}

// An Outcome is what the user should be told after a frame.
type Outcome uint8

// The outcomes.
const (
	Fine     Outcome = iota
	Freed            // it was buried, and has been moved to the nearest place with room
	Returned         // it fell off the world, and is back where it last stood
	Stuck            // there is nowhere near to stand; every frame says so until an edit or Place helps
)

// A Walker is a body in a world. It is for one goroutine.
type Walker struct {
	body     reach.Body
	corner   world.Pos  // of the box
	offset   mgl64.Vec3 // from there: within half a voxel along X and Y, and 0 to 1 up
	velocity mgl64.Vec3 // voxels a second
	lag      float64    // of the eye behind a step, in voxels

	standing, jumped, jumpAsked bool
	lastStood                   world.Pos
	placed                      bool
	stuckIn                     *world.World

	owed        time.Duration
	eye, oldEye mgl64.Vec3
}

// New returns a walker that is nowhere until placed. A body that fails its Check is taken as [reach.Person].
func New(b reach.Body) *Walker {
	if b.Check() != nil {
		b = reach.Person
	}
	return &Walker{body: b}
}

// Eye returns where to look from.
func (w *Walker) Eye() mgl64.Vec3 {
	return w.oldEye.Add(w.eye.Sub(w.oldEye).Mul(float64(w.owed) / float64(tick)))
}

// Box returns the voxels that the body fills.
func (w *Walker) Box() world.Box { return w.body.Box(w.corner) }

// Feet returns the air voxel at the feet, as a spawn for [reach.Survey].
func (w *Walker) Feet() world.Pos { return w.body.Feet(w.corner) }

// Resting reports whether the eye will stay put until the controls or the world change.
func (w *Walker) Resting() bool {
	return !w.placed || w.stuckIn != nil || w.standing && !w.jumpAsked && w.velocity == mgl64.Vec3{} && w.lag == 0 && w.eye == w.oldEye
}

// Advance moves the walker through a frame's time, of which a second at most counts.
// The view may be of another world each time.
func (w *Walker) Advance(v world.View, in Input, elapsed time.Duration) (outcome Outcome) {
	if !w.placed || w.stuckIn == v.World {
		return Stuck
	}
	g := &ground{View: v, body: w.body}
	if w.stuckIn = nil; !g.fits(w.corner) {
		if outcome = Freed; !w.standNear(v, w.Feet()) {
			w.stuckIn = v.World
			return Stuck
		}
	}
	if length := in.Move.Len(); math.IsNaN(length) || math.IsInf(length, 0) {
		in.Move = mgl64.Vec2{}
	} else if length > 1 {
		in.Move = in.Move.Mul(1 / length)
	}
	w.jumpAsked = w.jumpAsked || in.Jump // a frame may be shorter than a tick
	for w.owed += max(0, min(elapsed, longestFrame)); w.owed >= tick; w.owed -= tick {
		w.step(g, in)
		if !w.standing && w.fellOff(v.World) {
			if outcome = Returned; !w.standNear(v, w.body.Feet(w.lastStood)) {
				w.putAt(w.lastStood)
				w.stuckIn = v.World
				return Stuck
			}
			break
		}
	}
	return outcome
}

func (w *Walker) step(g *ground, in Input) {
	dt, metre := tick.Seconds(), 1/max(g.World.VoxelMetres, smallestVoxel)
	if w.offset[2] > 0 && !g.fits(raised(w.corner, 1)) {
		w.offset[2] = 0 // an edit has lowered the ceiling
	}
	w.standing = w.offset[2] == 0 && w.velocity[2] <= 0 && !g.fits(raised(w.corner, -1))
	if w.standing {
		w.jumped, w.lastStood, w.velocity[2] = false, w.corner, 0
		if w.jumpAsked || in.Jump {
			w.standing, w.jumped, w.velocity[2] = false, true, math.Sqrt(2*gravity*jumpHeight)*metre
		}
	}
	w.jumpAsked = false
	speed := walkSpeed * metre
	if in.Run {
		speed = RunSpeed * metre
	}
	for axis, wish := range in.Move {
		w.velocity[axis] += (wish*speed - w.velocity[axis]) * grip * dt
		if wish == 0 && math.Abs(w.velocity[axis]) < speed/100 {
			w.velocity[axis] = 0
		}
	}
	// No part of a move is over half a voxel, so none can skip a wall.
	parts := math.Ceil(2 * dt * max(math.Abs(w.velocity[0]), math.Abs(w.velocity[1])))
	for range int(parts) {
		w.slide(g, 0, w.velocity[0]*dt/parts)
		w.slide(g, 1, w.velocity[1]*dt/parts)
	}
	if !w.standing {
		before := w.velocity[2]
		w.velocity[2] = max(before-gravity*metre*dt, -fastestFall*metre)
		w.rise(g, (before+w.velocity[2])/2*dt)
	}
	w.followWithEye(g)
}

// slide moves along X or Y by at most half a voxel.
func (w *Walker) slide(g *ground, axis int, by float64) {
	if by == 0 || !w.standing && !w.jumped {
		return
	}
	sign, offset := math.Copysign(1, by), w.offset[axis]+by
	if offset*sign <= 0 {
		w.offset[axis] = offset
		return
	}
	next := w.corner
	next[axis] += int32(sign)
	open := g.fits(next) && (w.offset[2] == 0 || g.fits(raised(next, 1)))
	for rise := int32(1); !open && w.standing && rise <= int32(w.body.Step) && g.fits(raised(w.corner, rise)); rise++ {
		next[2]++
		open = g.fits(next)
	}
	switch {
	case !open || !world.Everywhere.Contains(next):
		w.offset[axis] = sign * max(0, w.offset[axis]*sign)
	case offset*sign <= 0.5:
		w.offset[axis] = offset
	default:
		if w.standing {
			next, w.standing = g.stepDown(next)
		}
		w.lag += float64(w.corner[2] - next[2])
		w.corner, w.offset[axis] = next, offset-sign
	}
}

// rise moves up or down, a voxel at a time, until a ceiling or a floor.
func (w *Walker) rise(g *ground, by float64) {
	for w.offset[2] += by; w.offset[2] < 0; w.offset[2]++ {
		if !g.fits(raised(w.corner, -1)) {
			w.offset[2], w.velocity[2], w.standing = 0, 0, true
			return
		}
		w.corner[2]--
	}
	for ; by > 0 && w.offset[2] > 0; w.offset[2]-- {
		if !g.fits(raised(w.corner, 1)) {
			w.offset[2], w.velocity[2] = 0, 0
		}
		if w.offset[2] < 1 {
			return
		}
		w.corner[2]++
	}
}

func (w *Walker) followWithEye(g *ground) {
	limit := min(float64(2*w.body.Step), float64(w.body.Height)/2)
	if w.lag = mgl64.Clamp(w.lag, -limit, limit) * (1 - eyeSpring*tick.Seconds()); math.Abs(w.lag) < 0.01 {
		w.lag = 0
	}
	// After a step down, the eye may trail above the box only as far as there is air.
	for rise := int32(1); w.lag > float64(rise-1); rise++ {
		if !g.fits(raised(w.corner, rise)) {
			w.lag = float64(rise - 1)
		}
	}
	w.oldEye, w.eye = w.eye, EyeAt(w.body, w.corner).Add(w.offset).Add(mgl64.Vec3{0, 0, w.lag})
}
