package chart

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Layer returns the Z that a voxel has in every chart of a globe, and in a flat world its own.
func Layer(g world.Globe, voxel world.Pos) int32 { return int32(math.Floor(g.Height(voxel.Middle()))) }

// Between returns the voxels whose [Layer] is from low to high, both included.
func Between(g world.Globe, low, high int32) world.Shape {
	if !g.Round() {
		box := world.Everywhere
		box.Min[2], box.Max[2] = max(low, -world.Limit), min(high, world.Limit-1)+1
		return box
	}
	square := func(height float64) float64 { return math.Pow(max(g.Radius+height, 0), 2) }
	return shell{g.Centre, square(float64(low)), square(float64(high) + 1)}
}

// A shell is the voxels whose middles have a squared distance from a centre that is from inner up to outer.
type shell struct {
	centre       mgl64.Vec3
	inner, outer float64
}

func (shell) Bounds() world.Box { return world.Everywhere }

func (s shell) Covers(b world.Box) world.Coverage {
	var nearest, farthest mgl64.Vec3
	for axis, c := range s.centre {
		low, high := float64(b.Min[axis])+0.5-c, float64(b.Max[axis])-0.5-c
		nearest[axis], farthest[axis] = mgl64.Clamp(0, low, high), max(-low, high)
	}
	switch near, far := nearest.LenSqr(), farthest.LenSqr(); {
	case far < s.inner || near >= s.outer:
		return world.None
	case near >= s.inner && far < s.outer:
		return world.All
	}
	return world.Some
}

func (s shell) Mask(corner world.Pos) (m world.Mask) {
	for p := range world.Cube(corner, world.BrickSize).Positions {
		if square := s.centre.Sub(p.Middle()).LenSqr(); square >= s.inner && square < s.outer {
			m.Set(p)
		}
	}
	return m
}

// across yields each place of a brick with the one that a map takes its middle to. Over so few voxels the map is as good as linear.
func across(corner world.Pos, to func(mgl64.Vec3) mgl64.Vec3) iter.Seq2[world.Pos, world.Pos] {
	const half = world.BrickSize / 2
	middle := mgl64.Vec3(corner.Offset(half).Point())
	origin := to(middle)
	var steps [3]mgl64.Vec3
	for axis := range steps {
		next := middle
		next[axis]++
		steps[axis] = to(next).Sub(origin)
	}
	return func(yield func(world.Pos, world.Pos) bool) {
		linear := mgl64.Mat3FromCols(steps[0], steps[1], steps[2])
		for p := range world.Cube(world.Pos{}, world.BrickSize).Positions {
			if !yield(corner.Add(p), world.PosAt(origin.Add(linear.Mul3x1(p.Offset(-half).Middle())))) {
				return
			}
		}
	}
}

// Voxels yields each cell of the chart's brick at a corner, with the voxel that it shows.
func (c Chart) Voxels(corner world.Pos) iter.Seq2[world.Pos, world.Pos] {
	return across(corner, c.World)
}

// Cells yields each voxel of the world's brick at a corner, with its cell.
func (c Chart) Cells(corner world.Pos) iter.Seq2[world.Pos, world.Pos] {
	return across(corner, c.Local)
}

// Bricks returns the corners of the world's bricks that may have a voxel in some of the chart's, or next to one.
func (c Chart) Bricks(corners iter.Seq[world.Pos]) map[world.Pos]bool {
	all := map[world.Pos]bool{}
	for corner := range corners {
		for at := range c.WorldBox(world.Cube(corner, world.BrickSize)).Coarsen(world.BrickShift).Positions {
			all[at.Shl(world.BrickShift)] = true
		}
	}
	return all
}

// Hit returns the face of a cell that stands for a hit in the world. normal is the way that the rock there looks as a whole, since on a
// globe's side even level ground is made of faces that look three ways.
func (c Chart) Hit(v world.View, hit world.Hit, normal mgl64.Vec3) world.Hit {
	if !c.Round() {
		return hit
	}
	normal = c.Direction(hit.Cell.Middle(), normal)
	axis := 2
	for i, n := range normal {
		if math.Abs(n) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	hit.Cell, hit.Normal = c.Cell(hit.Cell), world.Pos{}
	hit.Normal[axis] = int32(math.Copysign(1, normal[axis]))
	const most = 2 // cells by which the surface may be out
	for n := 0; n < most && v.At(c.Voxel(hit.Cell)) == world.Air; n++ {
		hit.Cell = hit.Cell.Sub(hit.Normal)
	}
	for n := 0; n < most && v.At(c.Voxel(hit.Cell.Add(hit.Normal))) != world.Air; n++ {
		hit.Cell = hit.Cell.Add(hit.Normal)
	}
	return hit
}
