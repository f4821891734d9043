package viewport

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Rock reports whether a point is in something that the eye cannot see out of.
type Rock func(mgl64.Vec3) bool

// RockOf returns the rock of a world: all but air, glass and water.
func RockOf(v world.View) Rock {
	return func(p mgl64.Vec3) bool {
		id := v.At(world.PosAt(p))
		return id != world.Air && (int(id) >= len(v.World.Materials) || !v.World.Materials[id].Clear())
	}
}

// near reports whether there is rock at a point, or at a distance from it along any axis.
func (rock Rock) near(p mgl64.Vec3, distance float64) bool {
	for i := range 6 {
		beside := p
		if beside[i/2] += distance * float64(i%2*2-1); rock(beside) {
			return true
		}
	}
	return rock(p)
}

// An Arm swings an eye about a pivot and keeps it out of rock. The eye slides in along the arm, and back out when there is
// room. Where the arm has no such place the eye waits, and only the gaze turns. It also comes past a wall that
// is right before it, but a pillar or a model that passes further off moves nothing. The zero Arm holds no camera.
type Arm struct {
	from           Rig // as the swing began
	pivot          mgl64.Vec3
	asked, reached angles
	length, full   float64      // voxels
	margin         float64      // the room that it keeps if it can, as a share of its length
	left           world.Camera // where it last put the rig
	sliding        bool
	hidden         bool // the pivot was, from the start
}

// angles are a turn in radians, as [Rig.Turn] takes it.
type angles struct{ yaw, pitch float64 }

const (
	armMargin  = 0.08
	mostMargin = 10 // voxels
	// The shortest arm, as a share of the full one and in voxels. Any closer, the eye would see nothing but the pivot.
	leastShare, leastArm = 0.15, 4
	// armSteps bounds the points tried along an arm, or in a radian: each may have to generate a chunk.
	armSteps = 256
	// The times in which a slide goes two thirds of its way.
	slideIn, slideOut = 70 * time.Millisecond, 220 * time.Millisecond
)

// Grip begins a swing. If the rig is where this arm slid it, what it slid in by is still owed.
func (a *Arm) Grip(r *Rig, pivot mgl64.Vec3, rock Rock) {
	owed, eye := 0.0, mgl64.Vec3(r.camera.Eye)
	if a.Holds(r) {
		owed = a.full - a.length
	}
	length := eye.Sub(pivot).Len()
	*a = Arm{from: *r, pivot: pivot, length: length, full: length + owed, margin: armMargin, left: r.camera}
	// An eye that the user put close to a wall is not pushed off it.
	for rock != nil && a.margin*length > 0.1 && rock.near(eye, a.room(length)) {
		a.margin /= 2
	}
	a.hidden = rock != nil && a.blind(a.direction(angles{}), length, rock)
}

// Holds reports whether nothing else has moved the rig since the arm did.
func (a *Arm) Holds(r *Rig) bool { return a.left == r.camera }

// Swing is [Rig.Turn] about the pivot. With no rock, nothing is in its way.
func (a *Arm) Swing(r *Rig, yaw, pitch float64, rock Rock) {
	a.asked = angles{a.asked.yaw + yaw, a.from.allowedPitch(a.pivot, a.asked.pitch+pitch)}
	if a.sliding = rock != nil; rock == nil {
		a.reached = a.asked
	}
	for a.sliding {
		// Each way is tried by itself, so that an eye on the floor still goes round.
		most, before := min(a.step()/a.length, 0.05), a.reached
		a.try(angles{towards(a.reached.yaw, a.asked.yaw, most), a.reached.pitch}, rock)
		a.try(angles{a.reached.yaw, towards(a.reached.pitch, a.asked.pitch, most)}, rock)
		if a.reached == before {
			break
		}
	}
	a.place(r)
}

func towards(from, to, most float64) float64 { return mgl64.Clamp(to, from-most, from+most) }

// try turns the arm, if it has air with a view no further out than the eye is.
func (a *Arm) try(to angles, rock Rock) {
	if to == a.reached {
		return
	}
	along := a.direction(to)
	for length := a.length; length == a.length || length >= a.shortest(); length -= a.step() {
		if !rock.near(a.at(along, length), a.room(length)/4) && !a.blind(along, length, rock) {
			a.reached, a.length = to, length
			return
		}
	}
}

// Slide moves the eye some of the way to where it has room, and reports whether it has further to go.
func (a *Arm) Slide(r *Rig, elapsed time.Duration, rock Rock) bool {
	if a.sliding = a.sliding && a.Holds(r) && rock != nil; !a.sliding {
		return false
	}
	along := a.direction(a.reached)
	goal, lag := a.goal(along, rock), slideOut
	if goal < a.length {
		lag = slideIn
	}
	const arrived = 0.05 // voxels
	a.length += (goal - a.length) * (1 - math.Exp(-elapsed.Seconds()/lag.Seconds()))
	for rock.near(a.at(along, a.length), a.room(a.length)/4) && a.length != goal {
		a.length = towards(a.length, goal, a.step())
	}
	if a.sliding = math.Abs(goal-a.length) > arrived; !a.sliding {
		a.length = goal
	}
	a.place(r)
	return a.sliding
}

// goal returns the greatest length at which the eye has room and a view. Outwards it goes only through air.
func (a *Arm) goal(along mgl64.Vec3, rock Rock) float64 {
	// Lengths are whole steps short of the full one, so that the answer holds still while the eye slides to it.
	length := func(steps int) float64 { return a.full - float64(steps)*a.step() }
	steps := int(math.Ceil((a.full-a.length)/a.step() - 1e-6))
	for steps > 0 && !rock(a.at(along, length(steps-1))) {
		steps--
	}
	for ; length(steps) >= a.shortest(); steps++ {
		if l := length(steps); !rock.near(a.at(along, l), a.room(l)) && !a.blind(along, l, rock) {
			return l
		}
	}
	return a.length
}

// blind reports whether something close to the eye, and wider than a pillar, hides the pivot.
func (a *Arm) blind(along mgl64.Vec3, length float64, rock Rock) bool {
	const within, wide = 0.4, 0.15 // a share of the length; the tangent of an angle to either side
	side := along.Cross(a.from.Globe().Up(a.pivot)).Mul(wide)
	for ahead := a.step(); !a.hidden && ahead < within*length; ahead += a.step() {
		if p := a.at(along, length-ahead); rock(p) && (rock(p.Add(side.Mul(ahead))) || rock(p.Sub(side.Mul(ahead)))) {
			return true
		}
	}
	return false
}

func (a *Arm) at(along mgl64.Vec3, length float64) mgl64.Vec3 { return a.pivot.Add(along.Mul(length)) }

func (a *Arm) step() float64               { return max(a.full/armSteps, 0.5) }
func (a *Arm) shortest() float64           { return min(max(leastShare*a.full, leastArm), a.full) }
func (a *Arm) room(length float64) float64 { return a.margin * min(length, mostMargin/armMargin) }

func (a *Arm) turned(by angles) Rig {
	r := a.from
	r.Turn(a.pivot, by.yaw, by.pitch)
	return r
}

// direction returns the way from the pivot to the eye.
func (a *Arm) direction(at angles) mgl64.Vec3 {
	return mgl64.Vec3(a.turned(at).camera.Eye).Sub(a.pivot).Normalize()
}

func (a *Arm) place(r *Rig) {
	c := a.turned(a.asked).camera
	if was := mgl64.Vec3(c.Eye).Sub(a.pivot).Len(); was > 0 {
		// The target comes in with the eye, since it stands for how far away things are.
		eye, gaze := a.at(a.direction(a.reached), a.length), mgl64.Vec3(c.Target).Sub(c.Eye)
		c.Eye, c.Target = eye, eye.Add(gaze.Mul(a.length/was))
	}
	r.Set(c)
	a.left = r.camera
}
