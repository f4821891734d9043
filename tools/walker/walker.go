// Package walker is walk mode: a person with weight, who makes the moves of package reach.
//
// On entering the mode, and after a teleport, call [Walker.Place] with the
// camera's eye. Then each frame call [Walker.Advance] and move the camera's eye to
// [Walker.Eye]; looking around stays the camera's business. Keep drawing frames
// until [Walker.Resting].
//
//	w := walker.New(level)
//	if !w.Place(eye) { /* say that there is nowhere to stand */ }
//	news := w.Advance(walker.Input{Move: walker.Heading(lens.Forward, right, ahead)}, elapsed)
//	rig.Shift(w.Eye().Sub(eye))
//
// The box that collides is always on whole voxels, while the eye glides between them. So it slips
// into a passage of exactly its width, and it can go just where [reach.Level.Explore] says.
package walker

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/reach"
	"karst/world"
)

const (
	// tick is the fixed step on the ground, which makes the path the same at any frame rate.
	tick = 8 * time.Millisecond
	// longestFrame is the most time that one frame makes up for.
	longestFrame = time.Second

	grip = 14.0 // a second: how fast the pace follows the controls
	// mostRead is the bytes of rock that are kept. Past it, a long walk forgets where it has been.
	mostRead = 32 << 20
)

// Input is the controls during a frame.
type Input struct {
	Move  mgl64.Vec2 // along X and Y, as [Walker.Facing] has them; a length of 1 or more is full speed
	Climb float64    // from -1 to 1, on a ladder or in deep water. Pushing against a ladder's wall climbs too
	// These are held. In deep water Jump swims up, and there and on a ladder Crouch goes down.
	Run, Jump, Crouch bool
}

// Heading turns a wish to go right and ahead, each from -1 to 1, into [Input.Move]
// for a camera that looks along forward.
func Heading(forward mgl64.Vec3, right, ahead float64) mgl64.Vec2 {
	sin, cos := math.Sincos(math.Atan2(forward[1], forward[0]))
	return mgl64.Vec2{cos*ahead + sin*right, sin*ahead - cos*right}
}

// limited returns the controls within their ranges.
func (in Input) limited() Input {
	if length := in.Move.Len() + math.Abs(in.Climb); math.IsNaN(length) || math.IsInf(length, 0) {
		in.Move, in.Climb = mgl64.Vec2{}, 0
	}
	in.Move, in.Climb = in.Move.Mul(1/max(in.Move.Len(), 1)), mgl64.Clamp(in.Climb, -1, 1)
	return in
}

// A Walker is a body in a level. It is for one goroutine.
type Walker struct {
	level   *reach.Level
	ground  *reach.Ground // of the level or, on a globe, of a chart of it
	triedAt world.Pos     // where it last had no room in another chart
	ahead   readAhead
	placed  bool
	stuck   bool // there is nowhere near to stand in this level
	motion
	game
	news []News
}

// motion is where the body is and how it moves, which starts afresh wherever it is put.
type motion struct {
	corner   world.Pos  // of the box
	offset   mgl64.Vec3 // from there, within about half a voxel
	velocity mgl64.Vec3 // voxels a second

	flying, landed bool // landed lasts until the next tick
	flight         reach.Flight
	jumpAsked      bool

	sinceTick, untilEvent time.Duration // the event is the flight's
	gaze
}

// New returns a walker that is nowhere until placed. The level's body must pass its Check.
func New(l *reach.Level) *Walker { return &Walker{level: l, ground: l.Ground(nil)} }

// Enter moves the walker to the same place in another level, as after an edit. The body must be the same.
func (w *Walker) Enter(l *reach.Level) {
	c := w.ground.Chart
	if eye := w.Eye(); l.View.World.Globe() != w.level.View.World.Globe() && w.placed {
		w.level, w.ground = l, l.Ground(w.keys)
		w.stuck = !w.Place(eye)
		return
	}
	w.level, w.ground, w.stuck = l, l.In(c).Ground(w.keys), false
}

// Box returns the voxels that the body fills, or would if it stood upright. On a globe they are cells of its chart.
func (w *Walker) Box() world.Box { return w.ground.Body.Box(w.corner) }

// Feet returns the voxel at the feet, as a spawn for [reach.Level.Survey].
func (w *Walker) Feet() world.Pos { return w.ground.Chart.Voxel(w.ground.Body.Feet(w.corner)) }

// Gait returns how the body is getting along.
func (w *Walker) Gait() reach.Gait {
	if w.flying {
		return reach.Falling
	}
	return w.ground.GaitAt(w.corner)
}

// Resting reports whether the eye will stay put until the controls or the level change.
func (w *Walker) Resting() bool {
	return !w.placed || w.stuck || !w.flying && !w.jumpAsked && w.velocity == mgl64.Vec3{} && w.lag == mgl64.Vec3{} && w.eye == w.oldEye
}

// Stuck reports that the walker is nowhere, or buried with no room near. An edit or [Walker.Place] may help.
func (w *Walker) Stuck() bool { return !w.placed || w.stuck }

// Advance moves the walker through a frame's time, of which a second at most counts, and returns what the user should be told.
func (w *Walker) Advance(in Input, elapsed time.Duration) []News {
	if w.Stuck() {
		return nil
	}
	w.news = nil
	if g := w.ground; g.Bytes() > mostRead*(1+g.Body.Height/world.ChunkSize) {
		w.ground = g.With(g.Body).Ground(w.keys)
	}
	if !w.ground.Fits(w.corner) || w.ground.Drowns(w.corner) {
		if w.stuck = !w.standNear(w.ground.Body.Feet(w.corner)); w.stuck {
			return nil
		}
		w.tell(News{What: Freed})
	}
	in = in.limited()
	w.jumpAsked = w.jumpAsked || in.Jump // a frame may be shorter than a tick
	for left := max(0, min(elapsed, longestFrame)); left > 0 && !w.stuck; {
		pass := min(left, w.untilNext())
		left, w.sinceTick, w.untilEvent, w.clock = left-pass, w.sinceTick+pass, w.untilEvent-pass, w.clock+pass
		if w.flying && w.untilEvent == 0 {
			w.steer(in)
		}
		if w.sinceTick == tick {
			w.sinceTick, in.Move = 0, w.rechart(in.Move)
			w.step(in)
		}
	}
	w.readAhead()
	return w.news
}

// untilNext returns the time until the controls are next read.
func (w *Walker) untilNext() time.Duration {
	if w.flying {
		return min(tick-w.sinceTick, w.untilEvent)
	}
	return tick - w.sinceTick
}

// pace returns the speed of a gait, in voxels a second.
func (w *Walker) pace(gait reach.Gait, running bool) float64 {
	return reach.Speed(w.ground.Body, gait, running) / max(w.ground.View.World.VoxelMetres, reach.SmallestVoxel)
}

func (w *Walker) step(in Input) {
	asked := w.jumpAsked || in.Jump
	if w.jumpAsked = false; !w.flying {
		w.meet()
		if !w.ground.Stops(w.corner) {
			w.fly(reach.Fall(w.corner)) // its floor was dug away, or was a door
		} else if f, can := w.ground.TakeOff(w.corner); can && asked {
			w.fly(f)
		} else {
			w.stride(in)
		}
	}
	w.followWithEye(in)
}

// stride moves a body at rest through one tick.
func (w *Walker) stride(in Input) {
	g, dt, gait := w.ground, tick.Seconds(), w.Gait()
	if in.Crouch && gait == reach.Walking && g.Body.Crouch > 0 {
		gait = reach.Crouching
	}
	speed, wish := w.pace(gait, in.Run), in.Move.Vec3(w.climb(in))
	if wish[2] != 0 && gait != reach.Swimming {
		wish[2] *= w.pace(reach.Climbing, false) / speed
	}
	for axis := range wish {
		w.velocity[axis] += (wish[axis]*speed - w.velocity[axis]) * grip * dt
		if w.landed { // steering in the air is instant, so there is no skid to make up for
			w.velocity[axis] = wish[axis] * speed
		}
		if wish[axis] == 0 && math.Abs(w.velocity[axis]) < speed/100 {
			w.velocity[axis] = 0
		}
	}
	w.landed = false
	// No part of a move is over half a voxel, so none can skip a wall.
	parts := math.Ceil(2 * dt * max(math.Abs(w.velocity[0]), math.Abs(w.velocity[1]), math.Abs(w.velocity[2])))
	for range int(parts) {
		velocity := w.velocity
		if axis, way, snagged := w.wayRound(in.Move); snagged {
			velocity[axis] = way * math.Abs(velocity[1-axis])
		}
		for axis := range wish {
			w.slide(axis, velocity[axis]*dt/parts)
		}
	}
}

// wayRound finds the short step aside, along an axis, that frees a body whose shoulder has caught on a corner.
// A rough wall is all corners, and each would otherwise stop dead a body that only brushes it.
func (w *Walker) wayRound(move mgl64.Vec2) (axis int, way float64, found bool) {
	g, forward := w.ground, 0
	if math.Abs(move[1]) > math.Abs(move[0]) {
		forward = 1
	}
	axis, ahead := 1-forward, along(forward, move[forward])
	if move[forward] == 0 || w.flying || g.Held(w.corner) {
		return 0, 0, false
	}
	if _, open := g.Step(w.corner, ahead); open {
		return 0, 0, false
	}
	// tread is a step that neither falls nor drowns.
	tread := func(from, direction world.Pos) (world.Pos, bool) {
		next, open := g.Step(from, direction)
		if !open {
			return from, false
		}
		next, rests := g.Settle(next)
		return next, rests && !g.Drowns(next)
	}
	leaning := math.Copysign(1, move[axis])
	for _, way := range [...]float64{leaning, -leaning} {
		at := w.corner
		// Going against the wish must cost less than the voxel ahead gains, or the body would never settle in a corner.
		for n := 1; n <= g.Body.Width/2 && -way*move[axis]*float64(n) < math.Abs(move[forward]); n++ {
			var open bool
			if at, open = tread(at, along(axis, way)); !open {
				break
			}
			if _, past := tread(at, ahead); past {
				return axis, way, true
			}
		}
	}
	return 0, 0, false
}

// climb returns the wish to go up, from -1 to 1.
func (w *Walker) climb(in Input) float64 {
	g := w.ground
	switch {
	case !g.Held(w.corner):
		return 0
	case in.Crouch:
		return -1
	case in.Jump && g.Deep(w.corner):
		return 1
	case in.Climb != 0 || g.Deep(w.corner):
		return in.Climb
	}
	for axis, push := range in.Move {
		const firm = 0.5 // so brushing along a wall does not climb it
		if _, open := g.Step(w.corner, along(axis, push)); !open && math.Abs(push) > firm {
			return 1
		}
	}
	return 0
}

// along returns one voxel along an axis, the way that a number points.
func along(axis int, way float64) (direction world.Pos) {
	direction[axis] = int32(math.Copysign(1, way))
	return direction
}

// slide moves a body at rest along an axis by at most half a voxel.
func (w *Walker) slide(axis int, by float64) {
	if by == 0 || w.flying {
		return
	}
	sign, offset := math.Copysign(1, by), w.offset[axis]+by
	if offset*sign <= 0 {
		w.offset[axis] = offset
		return
	}
	direction := along(axis, by)
	switch next, open := w.ground.Step(w.corner, direction); {
	case !open || !world.Everywhere.Contains(next):
		w.offset[axis] = sign * max(0, w.offset[axis]*sign)
	case offset*sign <= 0.5:
		w.offset[axis] = offset
	default:
		w.corner, w.offset[axis] = w.corner.Add(direction), offset-sign
		next, rests := w.ground.Settle(next)
		w.glideTo(next)
		switch {
		case !rests:
			w.fly(reach.Fall(next))
		case w.ground.Drowns(next):
			w.putBack(News{What: Drowned})
		default:
			w.meet()
		}
	}
}

// fly goes on with a flight, until its next event.
func (w *Walker) fly(f reach.Flight) {
	w.glideTo(f.Place)
	_, seconds, climb := w.ground.Next(f)
	w.flying, w.flight, w.untilEvent, w.velocity[2] = true, f, max(time.Duration(seconds*float64(time.Second)), 1), climb
}

// steer is an event of the flight. The controls build up the offset, and the body follows once that is half a voxel.
func (w *Walker) steer(in Input) {
	g := w.ground
	axes, _, _ := g.Next(w.flight)
	if g.FateOf(w.flight) != reach.Flying { // an edit has put a floor under it
		w.flying = false
		return
	}
	push := in.Move.Mul(w.pace(reach.Jumping, in.Run) / w.pace(reach.Jumping, true))
	var direction world.Pos
	before, most := w.offset, 0.0
	for axis, by := range push {
		if by == 0 || !axes.Has(axis) {
			continue
		}
		sign := math.Copysign(1, by)
		ahead := min(w.offset[axis]*sign+by*sign, 1.5)
		if !g.Fits(w.corner.Add(along(axis, by))) {
			ahead = min(ahead, max(0, w.offset[axis]*sign))
		}
		if w.offset[axis] = ahead * sign; ahead >= 0.5 && ahead > most {
			direction, most = along(axis, by), ahead
		}
	}
	w.offset = w.offset.Sub(direction.Point())
	w.lag = w.lag.Add(before.Sub(w.offset))
	f, fate := g.Fly(w.flight, direction)
	switch {
	case fate == reach.Drowned:
		w.putBack(News{What: Drowned})
	case fate == reach.Crashed:
		w.putBack(News{What: Crashed, Fallen: f.Fallen()})
	case fate == reach.Landed:
		w.glideTo(f.Place)
		before = w.offset
		w.offset = mgl64.Vec3{mgl64.Clamp(before[0], -0.5, 0.5), mgl64.Clamp(before[1], -0.5, 0.5), 0}
		w.flying, w.landed, w.velocity[2], w.lag = false, true, 0, w.lag.Add(before.Sub(w.offset))
		w.meet()
	case w.fellOff():
		w.putBack(News{What: FellOff})
	default:
		w.fly(f)
	}
}
