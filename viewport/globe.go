package viewport

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// A move over a globe is a turn of the whole camera about its centre, a change of height and a change of pitch.
// None of the three rolls the picture, so no move flips it, over a pole or anywhere else.

// Standing is the voxels from the ground to the eye of one who stands on it.
const Standing = 17

// steadyPitch is the most pitch, in degrees, that keeps its heading through the rounding of many moves at the Earth's radius.
const steadyPitch = 89.99

// steady returns a camera that has a heading of its own. One that looks straight down goes by north, which turns over at a pole.
func steady(c world.Camera) world.Camera {
	if yaw, pitch := c.Angles(); math.Abs(pitch) > steadyPitch+0.001 {
		return c.Turned(yaw, math.Copysign(steadyPitch, pitch))
	}
	return c
}

// carried returns a camera at another eye, with its pitch and its heading.
func carried(c world.Camera, eye mgl64.Vec3) world.Camera {
	c.Eye, c.Target = eye, eye.Add(c.Globe.Carry(c.Eye, eye).Rotate(mgl64.Vec3(c.Target).Sub(c.Eye)))
	return c
}

// spun returns a camera after a turn about the centre of its globe.
func spun(c world.Camera, turn mgl64.Quat) world.Camera {
	eye := c.Globe.Centre.Add(turn.Rotate(mgl64.Vec3(c.Eye).Sub(c.Globe.Centre)))
	c.Eye, c.Target = eye, eye.Add(turn.Rotate(mgl64.Vec3(c.Target).Sub(c.Eye)))
	return c
}

// tilted returns a camera that looks further down by some radians, as far as it can.
func tilted(c world.Camera, down float64) world.Camera {
	yaw, pitch := c.Angles()
	return c.Turned(yaw, mgl64.Clamp(pitch+mgl64.RadToDeg(down), -steadyPitch, steadyPitch))
}

// tiltFor returns the radians to look down by for a change of height over a globe. Going up, the horizon keeps its
// place in the picture, so the globe is never lost. Coming down it sinks half as much, so the ground is met at a slant.
func tiltFor(g world.Globe, from, to float64) float64 {
	change := g.Dip(to) - g.Dip(from)
	return max(change, change/2)
}

// highest returns the most voxels that a camera is taken away from a globe.
func highest(g world.Globe) float64 {
	return min(max(12*g.Radius, world.MaxWalk/8), 0.9*world.Limit-g.Radius-g.Centre.Len())
}

// glide moves the eye by the upright part of a step, and round the globe by the level part as that is at a radius.
func (r *Rig) glide(by mgl64.Vec3, radius float64) {
	c := steady(r.camera)
	up, height := c.Globe.Up(c.Eye), c.Globe.Height(c.Eye)
	rise := up.Mul(mgl64.Clamp(by.Dot(up), min(2-c.Globe.Radius-height, 0), max(highest(c.Globe)-height, 0)))
	c.Eye, c.Target = rise.Add(c.Eye), rise.Add(c.Target)
	if axis := up.Cross(by); axis.Len() > 0 {
		c = spun(c, mgl64.QuatRotate(axis.Len()/max(radius, 1), axis.Normalize()))
	}
	r.Set(c)
}

// pitchOnGlobe is [Rig.allowedPitch] where up changes as the eye goes round the pivot.
func pitchOnGlobe(g world.Globe, lens render.Lens, pivot mgl64.Vec3, pitch float64) float64 {
	allowed := func(pitch float64) bool {
		turn := mgl64.QuatRotate(pitch, lens.Level)
		up := g.Up(pivot.Add(turn.Rotate(lens.Eye.Sub(pivot))))
		return turn.Rotate(lens.Gaze).Dot(up.Cross(lens.Level)) >= math.Cos(maxPitch)
	}
	if pitch = mgl64.Clamp(pitch, -math.Pi, math.Pi); allowed(pitch) {
		return pitch
	}
	good := -math.Copysign(math.Pi/2, lens.Rise()) // a turn that is allowed, from a gaze that is already too steep
	if allowed(0) {
		good = 0
	}
	for range 40 {
		if middle := (good + pitch) / 2; allowed(middle) {
			good = middle
		} else {
			pitch = middle
		}
	}
	return good
}

// zoomed returns a camera at another distance from a point, which keeps its place in the picture for as long as it can.
func zoomed(c world.Camera, towards mgl64.Vec3, distance float64, tilts bool) world.Camera {
	g, offset := c.Globe, towards.Sub(c.Eye)
	before, up := render.NewLens(c, 1), g.Up(c.Eye)
	ground, height := towards.Sub(g.Centre).Len(), g.Height(c.Eye)-g.Height(towards)
	guess := height * distance / offset.Len()
	if tilts {
		c = tilted(c, tiltFor(g, height, guess))
	}
	lens := render.NewLens(c, 1)
	way := mgl64.Mat3FromCols(lens.Right, lens.Up, lens.Forward).Mul3x1(mgl64.Mat3FromRows(before.Right, before.Up, before.Forward).Mul3x1(offset.Normalize()))
	// The triangle of the centre, the eye and the point gives the eye's radius.
	aside := distance * way.Cross(up).Len()
	keeps := aside < ground && towards.Sub(g.Centre).Dot(up) > 0
	radius := ground + guess
	if keeps {
		radius = math.Sqrt((ground-aside)*(ground+aside)) - distance*way.Dot(up)
	}
	if radius < 2 {
		return c
	}
	eye := g.Centre.Add(up.Mul(radius))
	c.Eye, c.Target = eye, eye.Add(lens.Gaze.Mul(max(distance*way.Dot(lens.Gaze), closest)))
	if keeps {
		c = spun(c, g.Carry(eye.Add(way.Mul(distance)), towards))
	}
	return c
}

// lifted returns a camera that has backed away from a point, by a ratio and from a distance, kept out of the ground that it was so many voxels over.
// One that is a long way from the point also gains height, whatever it was pointed at.
func lifted(c world.Camera, was, ratio, distance float64) world.Camera {
	const far = 1000 // voxels
	g, least := c.Globe, min(was, Standing)
	if distance > far {
		least = was * math.Sqrt(ratio)
	}
	now := g.Clearance(c.Eye)
	if was <= 0 || now >= least {
		return c
	}
	return tilted(carried(c, g.Above(g.Up(c.Eye), least)), tiltFor(g, now, least))
}

// FarOut reports whether the eye is so far from a globe that dragging turns that.
func (r *Rig) FarOut() bool {
	g := r.Globe()
	return g.Round() && g.Clearance(r.camera.Eye) > max(g.Radius/2, 4*Standing)
}

// Stride returns the voxels that the eye flies in a frame, given those that it would near the ground.
// Over a globe its speed follows its height, and a stride is always shorter than that.
func (r *Rig) Stride(usual float64) float64 {
	const slowest = 40 // voxels over the ground, below which it has the usual speed
	if g := r.Globe(); g.Round() {
		return max(usual, -g.Clearance(r.camera.Eye)*math.Expm1(-usual/slowest))
	}
	return usual
}

// Soar is [Rig.Move] for a flight over a globe. It stays so many voxels over the ground, and its target comes and goes with its height.
func (r *Rig) Soar(step mgl64.Vec3, least float64) {
	g := r.Globe()
	was := g.Clearance(r.camera.Eye)
	r.Move(step.Elem())
	c := r.camera
	now := g.Clearance(c.Eye)
	if now < least {
		c, now = carried(c, g.Above(g.Up(c.Eye), least)), least
	}
	if step[1] == 0 && step[2] != 0 && !r.Parallel {
		c = tilted(c, tiltFor(g, was, now))
	}
	const low = 100 // voxels, below which the target keeps its distance
	distance := mgl64.Clamp(c.Distance()*max(now, low)/max(was, low), closest, max(highest(g), c.Distance()))
	c.Target = mgl64.Vec3(c.Target).Sub(c.Eye).Normalize().Mul(distance).Add(c.Eye)
	r.Set(c)
}

// FromOrbit returns the view of a whole globe from straight above a camera, with that one's heading.
func FromOrbit(c world.Camera, aspect float64) world.Camera {
	const margin = 1.15
	g := c.Globe
	yaw, _ := c.Angles()
	c.Roll, c.Shift, c.Panorama, c.Upright = 0, [2]float64{}, false, false
	up, radius := g.Up(c.Eye), g.Radius
	for i := range 6 { // an asteroid is far from round
		var side mgl64.Vec3
		side[i/2] = float64(i%2*2 - 1)
		radius = max(radius, g.Radius+g.Ground(side))
	}
	half := math.Atan(math.Tan(mgl64.DegToRad(c.FOV)/2) * min(aspect, 1) / margin)
	c.Eye, c.Target = g.Centre.Add(up.Mul(min(radius/math.Sin(half), g.Radius+highest(g)))), g.Above(up, 0)
	return c.Turned(yaw, steadyPitch)
}

// Landed returns the view of one who stands on a point of a globe, and faces the way that a camera does.
func Landed(c world.Camera, on mgl64.Vec3) world.Camera {
	const pitch, distance = 5, 100 // degrees below the horizon; voxels
	g := c.Globe
	c = carried(steady(c), on.Add(g.Up(on).Mul(Standing)))
	yaw, _ := c.Angles()
	c.Roll, c.Orthographic, c.Target = 0, false, g.Up(on).Mul(distance).Add(c.Eye)
	return c.Turned(yaw, pitch+mgl64.RadToDeg(g.Dip(Standing)))
}

// Clearing returns a point of a globe's ground, in a unit direction or within some metres of it, that has no tree over it.
// In a thick wood it is on the treetops. It has to generate chunks.
func Clearing(ctx context.Context, v world.View, up mgl64.Vec3) (on mgl64.Vec3) {
	const tries, apart, tallest, low = 40, 24, 400, 6 // the last three are voxels
	const goldenAngle = 2.4
	g := v.World.Globe()
	middle := g.Above(up, 0)
	axes := g.Compass(middle)
	for i := 0; i < tries && ctx.Err() == nil; i++ {
		north, east := math.Sincos(goldenAngle * float64(i))
		up = g.Up(middle.Add(axes.Mul3x1(mgl64.Vec3{east, north, 0}).Mul(apart * math.Sqrt(float64(i)))))
		hit, found := v.Cast(world.NewRay(g.Above(up, tallest), up.Mul(-1)), tallest+low)
		over := tallest - float64(hit.Distance)
		if found && over < low {
			return g.Above(up, over)
		}
		if i == 0 {
			if on = middle; found {
				on = g.Above(up, over)
			}
		}
	}
	return on
}
