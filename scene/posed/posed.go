// Package posed moves, turns, mirrors and scales a whole sculpt: its holes and its paint as well as its rock.
//
// Each voxel of the result takes what lies under its centre. Quarter turns and mirrors are therefore exact,
// and sculpts that are given one pose still fit one another after any other turn.
package posed

import (
	"math"

	"karst/scene/stamp"
	"karst/world"
)

// fractionBits is the precision of a point. Whole numbers give the same voxels on every machine.
const fractionBits = 28

// A Map takes a sculpt's own voxels into the world.
type Map struct {
	pose   world.Placement
	turn   stamp.Matrix
	back   [3][3]int64 // from half a voxel of the world to the sculpt's own, in fixed point
	exact  bool
	origin world.Pos // the place in the sculpt that the pose turns about
}

// By returns the map of a pose, whose prefab is ignored.
func By(pose world.Placement) *Map {
	pose = world.Placement{At: pose.At, Turn: pose.Turn, Scale: pose.Scale, Mirror: pose.Mirror}
	m := &Map{pose: pose, turn: stamp.Orientation(pose), exact: pose.Scale == 1}
	for row := range 3 {
		for column, value := range m.turn[row] {
			m.back[column][row] = int64(math.Round(value / pose.Scale * (1 << (fractionBits - 1))))
			m.exact = m.exact && value == math.Trunc(value)
		}
	}
	return m
}

// From returns the map for holes and paint whose origin is elsewhere.
func (m Map) From(origin world.Pos) *Map {
	m.origin = origin
	return &m
}

// Exact reports whether the map takes each voxel to one voxel.
func (m *Map) Exact() bool { return m.exact }

// Source returns the sculpt's own voxel that lies under one of the world.
func (m *Map) Source(p world.Pos) (own world.Pos) {
	p = p.Sub(m.pose.At)
	x, y, z := 2*int64(p[0])+1, 2*int64(p[1])+1, 2*int64(p[2])+1
	for axis := range own {
		row := &m.back[axis]
		own[axis] = int32((row[0]*x + row[1]*y + row[2]*z) >> fractionBits)
	}
	return own.Add(m.origin)
}

// Under returns the box around the sources of some voxels of the world.
func (m *Map) Under(b world.Box) (own world.Box) {
	for corner := range corners(b.Min, b.Max.Offset(-1)) {
		own = own.Union(world.Cube(m.Source(corner), 1))
	}
	return own
}

// Around returns a box around all that comes of some of the sculpt's own voxels. For an exact map it is the smallest.
func (m *Map) Around(own world.Box) world.Box {
	if own.Empty() {
		return world.Box{}
	}
	low, high := world.Everywhere.Max, world.Everywhere.Min
	for corner := range corners(own.Min.Sub(m.origin), own.Max.Sub(m.origin)) {
		for axis, row := range m.turn {
			c := m.pose.Scale * (row[0]*float64(corner[0]) + row[1]*float64(corner[1]) + row[2]*float64(corner[2]))
			low[axis], high[axis] = min(low[axis], int32(math.Floor(c))), max(high[axis], int32(math.Ceil(c)))
		}
	}
	return world.Box{Min: low, Max: high}.Moved(m.pose.At)
}

func corners(low, high world.Pos) func(func(world.Pos) bool) {
	return func(yield func(world.Pos) bool) {
		for side := range world.Cube(world.Pos{}, 2).Positions {
			p := low
			for axis, far := range side {
				p[axis] += far * (high[axis] - low[axis])
			}
			if !yield(p) {
				return
			}
		}
	}
}

// Inverse returns the map that undoes an exact one.
func (m *Map) Inverse() *Map {
	inverse := &Map{pose: world.Placement{At: m.origin, Scale: 1}, turn: m.turn.Transposed(), exact: true, origin: m.pose.At}
	for row := range 3 {
		for column, value := range m.turn[row] {
			inverse.back[row][column] = int64(value) << (fractionBits - 1)
		}
	}
	return inverse
}

// Chunks returns the chunks of the world that some of a sculpt's own can reach.
func (m *Map) Chunks(own func(func(world.Pos) bool)) map[world.Pos]bool {
	reached := map[world.Pos]bool{}
	for chunk := range own {
		box := m.Around(world.ChunkKey{Pos: chunk}.Box())
		if !m.exact {
			box = box.Grow(Margin + int32(m.pose.Scale))
		}
		for at := range box.Coarsen(world.ChunkShift).Positions {
			reached[at] = true
		}
	}
	return reached
}

// Sculpt returns all of a sculpt in its pose.
func (m *Map) Sculpt(s world.Sculpt) (placed world.Sculpt) {
	for chunk := range m.Chunks(s.Chunks()) {
		if patch := m.Patch(s, chunk); !patch.Empty() {
			placed = placed.With(chunk, patch)
		}
	}
	return placed
}

// Bounds returns the box around all that a sculpt adds, digs or paints.
func Bounds(s world.Sculpt) world.Box {
	return world.New().Push(world.Layer{Sculpt: s}).Edited()
}
