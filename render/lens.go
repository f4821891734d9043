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
	Right, Up, Forward mgl64.Vec3 // of length 1
	HalfWidth          float64    // of the picture, at a distance of 1
	HalfHeight         float64
	Parallel           float64    // 0 in perspective; else rays are parallel, and the picture is the size it would have at this distance
	Shift              [2]float64 // of the picture's middle from the axis, in pictures to the right and down; 0 unless it is a [Tile]
}

// NewLens returns the lens of a camera, for a picture with the given width over height.
func NewLens(c world.Camera, aspect float64) Lens {
	l := Lens{Eye: c.Eye, Forward: mgl64.Vec3(c.Target).Sub(c.Eye).Normalize(), HalfHeight: math.Tan(mgl64.DegToRad(c.FOV) / 2)}
	if l.Right = l.Forward.Cross(mgl64.Vec3{0, 0, 1}); l.Right.Len() < 1e-9 {
		l.Right = mgl64.Vec3{1, 0, 0} // straight up or down: +X is to the right
	}
	l.Right = l.Right.Normalize()
	l.Up, l.HalfWidth = l.Right.Cross(l.Forward), l.HalfHeight*aspect
	return l
}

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
	return l.Forward.Add(l.aside(u, v)).Normalize()
}

// Ray returns the ray through a point of the picture.
func (l Lens) Ray(u, v float64) world.Ray { return world.NewRay(l.Origin(u, v), l.Direction(u, v)) }

// Spread returns what HalfWidth and HalfHeight are multiplied by at a depth.
func (l Lens) Spread(depth float64) float64 { return cmp.Or(l.Parallel, depth) }

// Project returns where a point is in the picture. u and v mean nothing unless depth is positive.
func (l Lens) Project(p mgl64.Vec3) (u, v, depth float64) {
	d := p.Sub(l.Eye)
	depth = d.Dot(l.Forward)
	return (d.Dot(l.Right)/l.Spread(depth)/l.HalfWidth+1)/2 - l.Shift[0], (1-d.Dot(l.Up)/l.Spread(depth)/l.HalfHeight)/2 - l.Shift[1], depth
}
