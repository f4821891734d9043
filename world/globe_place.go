package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Ground returns the height of the land in a unit direction from the centre, or that of the sea over it. A globe with no air is dry.
func (g Globe) Ground(up mgl64.Vec3) float64 {
	if g.Land == nil {
		return 0
	} else if g.Air > 0 {
		return max(g.Land.Elevation(up), 0)
	}
	return g.Land.Elevation(up)
}

// Clearance returns the voxels by which a point is above [Globe.Ground].
func (g Globe) Clearance(at mgl64.Vec3) float64 { return g.Height(at) - g.Ground(g.Up(at)) }

// Above returns the point of a round world that is so many voxels over the ground, in a unit direction from the centre.
func (g Globe) Above(up mgl64.Vec3, clearance float64) mgl64.Vec3 {
	return g.Centre.Add(up.Mul(g.Radius + g.Ground(up) + clearance))
}

// Dip returns the radians by which the horizon of a round world is below level, from so many voxels over it.
func (g Globe) Dip(height float64) float64 { return math.Acos(g.Radius / (g.Radius + max(height, 0))) }

// Coordinates returns the degrees by which a point is north of the equator, and east of the globe's top.
func (g Globe) Coordinates(at mgl64.Vec3) (latitude, longitude float64) {
	up := g.Up(at)
	return mgl64.RadToDeg(math.Atan2(up[1], math.Hypot(up[0], up[2]))), mgl64.RadToDeg(math.Atan2(up[0], up[2]))
}

// Arc returns the unit axis and the radians of the shortest turn from up at one point to up at another. Opposites are joined by way of east.
func (g Globe) Arc(from, to mgl64.Vec3) (axis mgl64.Vec3, angle float64) {
	a, b := g.Up(from), g.Up(to)
	axis = a.Cross(b.Sub(a)) // the difference keeps its digits where the two are close
	if angle = math.Atan2(axis.Len(), a.Dot(b)); axis.Len() == 0 || angle > math.Pi-1e-9 {
		return g.Compass(from).Col(1), angle
	}
	return axis.Normalize(), angle
}

// Carry returns the turn of [Globe.Arc], which takes a heading from one place to another with no twist.
func (g Globe) Carry(from, to mgl64.Vec3) mgl64.Quat {
	axis, angle := g.Arc(from, to)
	return mgl64.QuatRotate(angle, axis)
}

// Level returns the rotation whose columns are X, Y and Z stood upright at a point by the least turn from the nearest side of a cube.
// So, unlike [Globe.Compass], it follows the voxels' grid wherever up does.
func (g Globe) Level(at mgl64.Vec3) mgl64.Mat3 {
	if !g.Round() {
		return mgl64.Ident3()
	}
	step := g.UpStep(at).Point()
	east := g.Compass(g.Centre.Add(mgl64.Vec3(step).Mul(2))).Col(0)
	up := g.Up(at)
	east = east.Sub(up.Add(step).Mul(east.Dot(up) / (1 + up.Dot(step))))
	return mgl64.Mat3FromCols(east, up.Cross(east), up)
}

// UpStep returns the step to a voxel's neighbour that is nearest to up at a point.
func (g Globe) UpStep(at mgl64.Vec3) (step Pos) {
	up, longest := g.Up(at), 2
	for axis := range 2 {
		if math.Abs(up[axis]) > math.Abs(up[longest]) {
			longest = axis
		}
	}
	step[longest] = int32(math.Copysign(1, up[longest]))
	return step
}

// ZIsUp reports whether Z is within about a degree of up, for some thousands of voxels about a point. It is all over a flat world.
func (g Globe) ZIsUp(at mgl64.Vec3) bool {
	const about, sine = 2048, 0.02
	out := at.Sub(g.Centre)
	return !g.Round() || out.Vec2().Len()+about < sine*out[2]
}
