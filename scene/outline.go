package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Line joins two points of the world.
type Line [2]mgl64.Vec3

// Ring returns the sides of a circle about a unit axis.
func Ring(centre, axis mgl64.Vec3, radius float64, sides int) []Line {
	other := mgl64.Vec3{1, 0, 0}
	if math.Abs(axis[0]) > 0.5 {
		other = mgl64.Vec3{0, 1, 0}
	}
	u := axis.Cross(other).Normalize()
	corner := func(i int) mgl64.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i)/float64(sides) + 0.125))
		return centre.Add(u.Mul(radius * cos)).Add(axis.Cross(u).Mul(radius * sin))
	}
	lines := make([]Line, sides)
	for i := range lines {
		lines[i] = Line{corner(i), corner(i + 1)}
	}
	return lines
}

// The shapes that an object with a size can have. Their order is that of the property's choices.
const (
	ballShape = iota
	boxShape
)

var shapeNames = []string{"ball", "box"}

// shapeOutline returns the edges of a box, or three rings round a ball, of a whole size about a pose's origin.
func shapeOutline(shape int, size mgl64.Vec3, pose Pose) (lines []Line) {
	for axis := range 3 {
		along := mgl64.Ident3().Col(axis)
		if shape == ballShape {
			lines = append(lines, Ring(mgl64.Vec3{}, along, 1, 40)...)
			continue
		}
		for corner := range 4 {
			var middle mgl64.Vec3
			middle[(axis+1)%3], middle[(axis+2)%3] = float64(corner&1*2-1), float64(corner&2-1)
			lines = append(lines, Line{middle.Sub(along), middle.Add(along)})
		}
	}
	for i := range lines {
		for end, p := range lines[i] {
			lines[i][end] = pose.Point(mgl64.Diag3(size).Mul3x1(p).Mul(0.5))
		}
	}
	return lines
}

// facingOutline is an arrow along an object's own +Y, whatever its scale.
func facingOutline(p Placed) []Line {
	const length, barb = 8, 2 // voxels
	at := func(x, y float64) mgl64.Vec3 { return p.InWorld.Direction(mgl64.Vec3{x, y, 0}).Add(p.InWorld.At) }
	tip := at(0, length)
	return []Line{{at(0, 0), tip}, {at(-barb, length-barb), tip}, {at(barb, length-barb), tip}}
}
