// Package chart flattens a round world about a place, for the tools that take Z for up.
//
// In a [Chart], Z is the height over the sea's level, and X and Y are distances along the sphere from the chart's anchor. So up is
// exactly Z all through it, however small the globe, and lengths are true near the anchor. The zero Chart is that of a flat world, and changes nothing.
//
// A chart's view resamples the world as chunks are asked for. The walker goes on to a new chart as it travels.
package chart

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/world"
)

// A Chart is an azimuthal equidistant map of a globe.
type Chart struct {
	globe  world.Globe
	axes   mgl64.Mat3 // its X, Y and Z at the anchor
	radius float64    // of the anchor
}

// anchorAt is the X and the Y of a chart's anchor. What is about it then lies in one column of chunks, and not in four.
const anchorAt = world.ChunkSize / 2

// At returns the chart about a point. Where up lies along an axis, its cells are the world's voxels.
func At(g world.Globe, anchor mgl64.Vec3) Chart {
	if !g.Round() {
		return Chart{}
	}
	anchor = world.PosAt(anchor).Point()
	return Chart{g, g.Level(anchor), max(anchor.Sub(g.Centre).Len(), 1)}
}

// Near is [At] with an anchor that the places round a point share, so that patterns stay put from one stroke to the next.
func Near(g world.Globe, p mgl64.Vec3) Chart {
	step := math.Exp2(math.Floor(math.Log2(mgl64.Clamp(p.Sub(g.Centre).Len()/8, 1, 4096))))
	for axis, c := range p {
		p[axis] = step * math.Round(c/step)
	}
	return At(g, p)
}

// NorthUp is [At] with X to the east and Y to the north.
func NorthUp(g world.Globe, anchor mgl64.Vec3) Chart {
	c := At(g, anchor)
	if c.Round() {
		c.axes = g.Compass(world.PosAt(anchor).Point())
	}
	return c
}

// Round reports whether the chart is of a globe.
func (c Chart) Round() bool { return c.globe.Round() }

// Suits reports whether lengths at a point of the chart are true to within about a tenth.
func (c Chart) Suits(local mgl64.Vec3) bool {
	const widest, highest = 0.4, 0.08 // radians; a share of the radius
	return !c.Round() || math.Hypot(local[0]-anchorAt, local[1]-anchorAt) < widest*c.radius && math.Abs(c.globe.Radius+local[2]-c.radius) < max(highest*c.radius, 8)
}

// Local returns where a point of the world is in the chart.
func (c Chart) Local(p mgl64.Vec3) mgl64.Vec3 {
	if !c.Round() {
		return p
	}
	out := p.Sub(c.globe.Centre)
	x, y, z := out.Dot(c.axes.Col(0)), out.Dot(c.axes.Col(1)), out.Dot(c.axes.Col(2))
	aside, height := math.Sqrt(x*x+y*y), math.Sqrt(out.Dot(out))-c.globe.Radius
	if aside == 0 {
		return mgl64.Vec3{anchorAt + c.radius*math.Atan2(0, z), anchorAt, height}
	}
	scale := c.radius * math.Atan2(aside, z) / aside
	return mgl64.Vec3{anchorAt + x*scale, anchorAt + y*scale, height}
}

// up returns the world's direction of a column of the chart.
func (c Chart) up(x, y float64) mgl64.Vec3 {
	x, y = x-anchorAt, y-anchorAt
	aside := math.Sqrt(x*x + y*y)
	if aside == 0 {
		return c.axes.Col(2)
	}
	sin, cos := math.Sincos(aside / c.radius)
	return c.axes.Mul3x1(mgl64.Vec3{x * sin / aside, y * sin / aside, cos})
}

// World is the inverse of [Chart.Local].
func (c Chart) World(local mgl64.Vec3) mgl64.Vec3 {
	if !c.Round() {
		return local
	}
	return c.globe.Centre.Add(c.up(local[0], local[1]).Mul(max(c.globe.Radius+local[2], 0)))
}

// Cell returns the chart's cell that has the middle of a voxel.
func (c Chart) Cell(voxel world.Pos) world.Pos {
	if !c.Round() {
		return voxel
	}
	return world.PosAt(c.Local(voxel.Middle()))
}

// Voxel returns the world's voxel that a cell shows.
func (c Chart) Voxel(cell world.Pos) world.Pos {
	if !c.Round() {
		return cell
	}
	return world.PosAt(c.World(cell.Middle()))
}

// Axes returns the rotation whose columns are the chart's X, Y and Z at a point of the world.
func (c Chart) Axes(p mgl64.Vec3) mgl64.Mat3 {
	if !c.Round() {
		return mgl64.Ident3()
	}
	return c.globe.Carry(c.globe.Centre.Add(c.axes.Col(2).Mul(c.radius+1)), p).Mat4().Mat3().Mul3(c.axes)
}

// Direction returns the chart's for one of the world at a point there.
func (c Chart) Direction(p, along mgl64.Vec3) mgl64.Vec3 {
	if !c.Round() {
		return along
	}
	return c.Axes(p).Transpose().Mul3x1(along)
}

// LocalPose returns the chart's pose for one of the world.
func (c Chart) LocalPose(p scene.Pose) scene.Pose {
	if !c.Round() {
		return p
	}
	local := p.Under(scene.Standing(p.At, c.Axes(p.At)))
	local.At = c.Local(p.At)
	return local
}

// WorldPose is the inverse of [Chart.LocalPose]. Within half a degree of the voxels' grid it keeps to that, so that a model loses none of its own.
func (c Chart) WorldPose(p scene.Pose) scene.Pose {
	if !c.Round() {
		return p
	}
	const slack = 0.009
	at := c.World(p.At)
	axes := c.Axes(at)
	var whole mgl64.Mat3
	for i, n := range axes {
		whole[i] = math.Round(n)
	}
	if whole.ApproxFuncEqual(axes, func(a, b float64) bool { return math.Abs(a-b) < slack }) {
		axes = whole
	}
	p.At = [3]float64{}
	return scene.Standing(at, axes).Times(p)
}

// LocalBox returns a box of cells around one of voxels.
func (c Chart) LocalBox(b world.Box) world.Box { return c.around(b, c.Local) }

// WorldBox returns a box of voxels around one of cells.
func (c Chart) WorldBox(b world.Box) world.Box { return c.around(b, c.World) }

func (c Chart) around(b world.Box, to func(mgl64.Vec3) mgl64.Vec3) (all world.Box) {
	if !c.Round() || b.Empty() {
		return b
	}
	size, steps := mgl64.Vec3(b.Size().Point()), 1.0
	bulge := func() float64 { return size.LenSqr() / (steps * steps * 4 * c.radius) } // of the sphere between two samples, at most
	for bulge() > 1 && steps < 8 {
		steps *= 2
	}
	for i := range world.Cube(world.Pos{}, int32(steps)+1).Positions {
		p := mgl64.Vec3(b.Min.Point())
		for axis := range p {
			p[axis] += size[axis] * float64(i[axis]) / steps
		}
		all = all.Union(world.Cube(world.PosAt(to(p)), 1))
	}
	return all.Grow(int32(min(math.Ceil(bulge()), 1<<20))).Intersect(world.Everywhere)
}
