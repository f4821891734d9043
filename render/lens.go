package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Lens maps between a picture and the world. Picking and overlays use it too,
// so that they agree with what is drawn.
type Lens struct {
	Eye                mgl64.Vec3
	Right, Up, Forward mgl64.Vec3 // of the film, each of length 1
	Gaze               mgl64.Vec3 // towards the target, which is Forward unless the film is held upright
	Level              mgl64.Vec3 // Right, as it would be with no roll
	Zenith             mgl64.Vec3 // against gravity at the eye
	HalfWidth          float64    // of the picture, at a distance of 1; all round, in radians
	HalfHeight         float64
	Parallel           float64    // 0 in perspective; else rays are parallel, and the picture is the size it would have at this distance
	Shift              [2]float64 // of the picture's middle from the axis, in pictures to the right and down
	AllRound           bool       // the picture is equirectangular: longitude across, and latitude down
}

// mostUpright is the pitch, in radians, that a shift of the lens makes up for. The picture would stretch without end at a quarter turn.
const mostUpright = math.Pi / 3

// NewLens returns the lens of a camera, for a picture with the given width over height.
func NewLens(c world.Camera, aspect float64) Lens {
	zenith, plumb := c.Globe.Up(c.Eye), 1e-9
	if c.Globe.Round() {
		plumb = world.Plumb
	}
	l := Lens{Eye: c.Eye, Zenith: zenith, Gaze: mgl64.Vec3(c.Target).Sub(c.Eye).Normalize(), HalfHeight: math.Tan(mgl64.DegToRad(c.FOV) / 2)}
	if l.Level = l.Gaze.Cross(zenith); l.Level.Len() < plumb {
		l.Level = c.Globe.Compass(c.Eye).Col(0) // straight up or down: east, or +X, is to the right
		if c.Globe.Round() {
			l.Level = l.Level.Sub(l.Gaze.Mul(l.Level.Dot(l.Gaze)))
		}
	}
	l.Level = l.Level.Normalize()
	l.Right, l.Forward, l.HalfWidth = l.Level, l.Gaze, l.HalfHeight*aspect
	upright := c.Upright && !c.Orthographic
	switch {
	case c.Panorama:
		l.Forward, l.Up, l.HalfWidth, l.HalfHeight, l.AllRound = zenith.Cross(l.Level), zenith, math.Pi, math.Pi/2, true
		return l
	case c.Orthographic:
		l.Parallel = c.Distance()
	case upright:
		l.Forward = mgl64.QuatRotate(-mgl64.Clamp(l.Rise(), -mostUpright, mostUpright), l.Level).Rotate(l.Gaze)
	}
	if c.Roll != 0 {
		l.Right = mgl64.QuatRotate(mgl64.DegToRad(c.Roll), l.Forward).Rotate(l.Level)
	}
	l.Up = l.Right.Cross(l.Forward)
	if upright {
		u, v, _ := l.Project(c.Target)
		l.Shift = [2]float64{u - 0.5, v - 0.5}
	}
	l.Shift[0], l.Shift[1] = l.Shift[0]+c.Shift[0]/aspect, l.Shift[1]-c.Shift[1]
	return l
}

// Rise returns the radians by which the gaze is above level.
func (l Lens) Rise() float64 { return math.Asin(mgl64.Clamp(l.Gaze.Dot(l.Zenith), -1, 1)) }

// CheckCamera says why a camera cannot make a picture, if it cannot.
func CheckCamera(c world.Camera) error {
	for axis := range 3 {
		if !(math.Abs(c.Eye[axis]) < world.Limit && math.Abs(c.Target[axis]) < 2*world.Limit) {
			return fmt.Errorf("the camera must be within %d voxels of the origin", world.Limit)
		}
	}
	if mgl64.Vec3(c.Target).Sub(c.Eye).Len() < 1e-9 {
		return errors.New("the camera's eye and target are the same point")
	}
	if !(c.FOV > 0 && c.FOV < 180) {
		return fmt.Errorf("the field of view must be between 0 and 180 degrees, not %g", c.FOV)
	}
	if !(math.Abs(c.Roll) <= 360) {
		return fmt.Errorf("the roll must be from -360 to 360 degrees, not %g", c.Roll)
	}
	if !(math.Abs(c.Shift[0]) <= world.MostShift && math.Abs(c.Shift[1]) <= world.MostShift) {
		return fmt.Errorf("the lens's shift must be within %d heights of the picture, not %g,%g", world.MostShift, c.Shift[0], c.Shift[1])
	}
	return nil
}

func (l Lens) aside(u, v float64) mgl64.Vec3 {
	u, v = u+l.Shift[0], v+l.Shift[1]
	return l.Right.Mul((2*u - 1) * l.HalfWidth).Add(l.Up.Mul((1 - 2*v) * l.HalfHeight))
}

// Origin returns where the ray through a point of the picture starts. The picture runs from 0, 0 at the top left to 1, 1.
func (l Lens) Origin(u, v float64) mgl64.Vec3 { return l.Eye.Add(l.aside(u, v).Mul(l.Parallel)) }

// Direction returns the unit direction through a point of the picture.
func (l Lens) Direction(u, v float64) mgl64.Vec3 {
	if l.Parallel > 0 {
		return l.Forward
	}
	aside := l.aside(u, v)
	if l.AllRound {
		east, ahead := math.Sincos(aside.Dot(l.Right))
		rise, level := math.Sincos(aside.Dot(l.Up))
		return l.Right.Mul(east * level).Add(l.Forward.Mul(ahead * level)).Add(l.Up.Mul(rise))
	}
	return l.Forward.Add(aside).Normalize()
}

// Ray returns the ray through a point of the picture.
func (l Lens) Ray(u, v float64) world.Ray { return world.NewRay(l.Origin(u, v), l.Direction(u, v)) }

// Spread returns what HalfWidth and HalfHeight are multiplied by at a depth.
func (l Lens) Spread(depth float64) float64 { return cmp.Or(l.Parallel, depth) }

// Project returns where a point is in the picture. u and v mean nothing unless depth is positive. All round, depth is the distance.
func (l Lens) Project(p mgl64.Vec3) (u, v, depth float64) {
	d := p.Sub(l.Eye)
	x, y, depth := d.Dot(l.Right), d.Dot(l.Up), d.Dot(l.Forward)
	if l.AllRound {
		x, y, depth = math.Atan2(x, depth), math.Atan2(y, math.Hypot(x, depth)), d.Len()
	} else {
		x, y = x/l.Spread(depth), y/l.Spread(depth)
	}
	return (x/l.HalfWidth+1)/2 - l.Shift[0], (1-y/l.HalfHeight)/2 - l.Shift[1], depth
}
