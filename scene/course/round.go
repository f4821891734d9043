package course

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Stop is a view that a flight over a round world passes at a time.
type Stop struct {
	world.Camera
	Time float64
}

// lowest is added to a height over the ground, in voxels, before its logarithm is taken. Below it a flight's speed is about even.
const lowest = 100

// steepest is the most pitch, in degrees, that keeps its yaw through the rounding of an eye's place at the Earth's radius.
const steepest = 89.99

// A leap is the way between two places that keeps the ground's speed across the picture even. It is the shortest one when a step counts by
// its length over its height: an arc of a circle in a plane of distance and height. See van Wijk and Nuij, "Smooth and efficient zooming and panning".
type leap struct {
	axis        mgl64.Vec3
	angle       float64    // radians round the globe
	clearance   [2]float64 // of its ends
	first, last float64    // the ends' places on the arc, which count in factors of e
}

func leapBetween(g world.Globe, from, to mgl64.Vec3) (l leap) {
	const (
		arching = 0.5    // a long leap rises by about half this share of its length
		stroll  = 20_000 // voxels; one that is much shorter stays level
	)
	l.axis, l.angle = g.Arc(from, to)
	l.clearance = [2]float64{g.Clearance(from), g.Clearance(to)}
	length, a, b := l.angle*g.Radius, l.height(0), l.height(1)
	width := max(arching*length*length/(length+min(stroll, g.Radius)), 1e-6*max(a, b))
	middle := (width*width + b*b - a*a) / (2 * width)
	l.first, l.last = math.Asinh(-middle/a), math.Asinh((width-middle)/b)
	return l
}

func (l leap) height(end int) float64 { return max(l.clearance[end], 0) + lowest }

// at returns the share of the distance that is done at a share of the time, and the clearance there.
func (l leap) at(t float64) (done, clearance float64) {
	now := mix(l.first, l.last, t)
	done = math.Sinh(now-l.first) * math.Cosh(l.last) / (math.Cosh(now) * math.Sinh(l.last-l.first))
	return done, l.height(0)*math.Cosh(l.first)/math.Cosh(now) - lowest + mix(min(l.clearance[0], 0), min(l.clearance[1], 0), t)
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// Leaps reports whether two places of a round world are too far apart, in distance or in height, for an even speed between them.
func Leaps(g world.Globe, from, to mgl64.Vec3) bool {
	const farthest, widest, mostRise = 16384, math.Pi / 3, 3 // voxels; radians; a ratio of heights
	l := leapBetween(g, from, to)
	return to.Sub(from).Len() > farthest || l.angle > widest || max(l.height(0), l.height(1)) > mostRise*min(l.height(0), l.height(1))
}

// Effort returns how long the way between two places seems, in voxels. It is their distance, unless it [Leaps].
func Effort(g world.Globe, from, to mgl64.Vec3) float64 {
	if !g.Round() || !Leaps(g, from, to) {
		return to.Sub(from).Len()
	}
	l := leapBetween(g, from, to)
	return lowest * (l.last - l.first)
}

// Leap returns the view at a share of the way from one camera to another, over a round world. Its height over the ground changes by an even
// ratio and its place along the sphere, the horizon keeps its place in the picture as far as the two let it, and it stays above the ground if they are.
func Leap(g world.Globe, from, to world.Camera, t float64) world.Camera {
	from, to = from.On(g), to.On(g)
	if t <= 0 {
		return from
	} else if t >= 1 {
		return to
	}
	l := leapBetween(g, from.Eye, to.Eye)
	done, clearance := l.at(t)
	carry := mgl64.QuatRotate(done*l.angle, l.axis)
	up := carry.Rotate(g.Up(from.Eye))
	height := mix(g.Height(from.Eye)-l.clearance[0], g.Height(to.Eye)-l.clearance[1], done) + clearance
	if least := min(l.clearance[0], l.clearance[1]); least > 0 {
		height = max(height, g.Ground(up)+least/2)
	}
	dip := func(clearance float64) float64 { return mgl64.RadToDeg(g.Dip(clearance)) }
	_, first := from.Angles()
	_, last := to.Angles()
	pitch := mix(first-dip(l.clearance[0]), last-dip(l.clearance[1]), t) + dip(clearance)
	c := aimed(from, g.Centre.Add(up.Mul(g.Radius+height)), carry, t*turnBetween(from, to), pitch, from.Distance()*math.Pow(to.Distance()/from.Distance(), t))
	c.FOV, c.Roll = mix(from.FOV, to.FOV, t), from.Roll+t*math.Remainder(to.Roll-from.Roll, 360)
	c.Shift = [2]float64{mix(from.Shift[0], to.Shift[0], t), mix(from.Shift[1], to.Shift[1], t)}
	return c
}

// carriedYaw returns the yaw at a place of a camera's heading, once a turn has carried it there.
func carriedYaw(c world.Camera, carry mgl64.Quat, to mgl64.Vec3) float64 {
	yaw, _ := c.Angles()
	ahead := c.Globe.Compass(to).Transpose().Mul3x1(carry.Rotate(c.Globe.Compass(c.Eye).Mul3x1(world.Gaze(yaw, 0))))
	return mgl64.RadToDeg(math.Atan2(-ahead[0], ahead[1]))
}

// turnBetween returns the degrees that a camera turns by on its way to another. Yaws cannot be compared, as north swings round near a pole.
func turnBetween(from, to world.Camera) float64 {
	yaw, _ := to.Angles()
	return math.Remainder(yaw-carriedYaw(from, from.Globe.Carry(from.Eye, to.Eye), to.Eye), 360)
}

// aimed returns a camera that has been carried to an eye, and then turned by some degrees and given a pitch.
func aimed(c world.Camera, eye mgl64.Vec3, carry mgl64.Quat, turn, pitch, distance float64) world.Camera {
	gaze := world.Gaze(carriedYaw(c, carry, eye)+turn, mgl64.Clamp(pitch, -steepest, steepest))
	c.Eye, c.Target = eye, eye.Add(c.Globe.Compass(eye).Mul3x1(gaze).Mul(distance))
	return c
}

// Over returns the eye and the target at a share of the time from one stop to the next, over a round world. A smooth flight
// flows through its stops, rests at the first and the last, and never overshoots.
func Over(g world.Globe, stops []Stop, leg int, t float64, smooth bool) world.Camera {
	// gone returns how much of a number's change is made, given its change over any leg.
	gone := func(change func(from, to world.Camera) float64) float64 {
		pace := func(i int) float64 {
			if i < 0 || i+1 >= len(stops) {
				return 0
			}
			return change(stops[i].On(g), stops[i+1].On(g)) / (stops[i+1].Time - stops[i].Time)
		}
		own, share := pace(leg), t
		if smooth && own != 0 {
			share = Eased(t, PaceBetween(pace(leg-1), own)/own, PaceBetween(own, pace(leg+1))/own)
		}
		return share * own * (stops[leg+1].Time - stops[leg].Time)
	}
	from, to := stops[leg].On(g), stops[leg+1].On(g)
	if Leaps(g, from.Eye, to.Eye) {
		effort := func(a, b world.Camera) float64 { return Effort(g, a.Eye, b.Eye) }
		return Leap(g, from, to, gone(effort)/effort(from, to))
	}
	blend := func(of func(world.Camera) float64) float64 {
		return of(from) + gone(func(a, b world.Camera) float64 { return of(b) - of(a) })
	}
	var eye mgl64.Vec3
	for axis := range eye {
		eye[axis] = blend(func(c world.Camera) float64 { return c.Eye[axis] })
	}
	eye = eye.Add(g.Up(eye).Mul(blend(func(c world.Camera) float64 { return g.Height(c.Eye) }) - g.Height(eye)))
	pitch := blend(func(c world.Camera) float64 { _, pitch := c.Angles(); return pitch })
	distance := math.Exp(blend(func(c world.Camera) float64 { return math.Log(c.Distance()) }))
	return aimed(from, eye, g.Carry(from.Eye, eye), gone(turnBetween), pitch, distance)
}
