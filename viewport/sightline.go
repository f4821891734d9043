package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Sightline is the ray through a point of the picture. Along has length 1.
type Sightline struct{ From, Along mgl64.Vec3 }

// edgeOn is the sine of the angle, about 2 degrees, under which a plane or an axis is too nearly in line with the eye to point at.
const edgeOn = 0.035

// OnPlane returns where the ray meets the plane through a point with a unit normal.
func (s Sightline) OnPlane(through, normal mgl64.Vec3) (mgl64.Vec3, bool) {
	slope := s.Along.Dot(normal)
	distance := through.Sub(s.From).Dot(normal) / slope
	return s.From.Add(s.Along.Mul(distance)), math.Abs(slope) > edgeOn && distance > 0
}

// OnAxis returns how far along one of the world's axes, from a point, the ray passes nearest.
func (s Sightline) OnAxis(through mgl64.Vec3, axis int) (float64, bool) {
	var along mgl64.Vec3
	along[axis] = 1
	return s.OnLine(through, along)
}

// OnLine is [Sightline.OnAxis] for any unit direction.
func (s Sightline) OnLine(through, along mgl64.Vec3) (float64, bool) {
	facing := s.Along.Sub(along.Mul(s.Along.Dot(along)))
	if facing.Len() < edgeOn {
		return 0, false
	}
	p, ok := s.OnPlane(through, facing.Normalize())
	return p.Sub(through).Dot(along), ok
}
