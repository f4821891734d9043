// Package csg is constructive solid geometry. It turns an ordered list of solids and cuts into chunks. Shapes
// answer for 64 cells at a time, and only voxels that can be seen are painted
// one by one.
package csg

import (
	"math/bits"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// Edge is the cells along a [Window]: a chunk's, and one more at each end, which
// tell whether the chunk's outermost cells can be seen.
const Edge = world.ChunkSize + 2

// A Row is a bit for each cell of a window along X.
type Row struct {
	cells uint64 // 0 to 63
	ends  uint64 // bit 0 is cell -1, and bit 1 is cell 64
}

var fullRow = Row{^uint64(0), 3}

func (r Row) or(s Row) Row     { return Row{r.cells | s.cells, r.ends | s.ends} }
func (r Row) and(s Row) Row    { return Row{r.cells & s.cells, r.ends & s.ends} }
func (r Row) andNot(s Row) Row { return Row{r.cells &^ s.cells, r.ends &^ s.ends} }

// run returns the cells from first to last.
func run(first, last int) (r Row) {
	if first > last {
		return r
	}
	if first <= -1 && last >= -1 {
		r.ends = 1
	}
	if first <= world.ChunkSize && last >= world.ChunkSize {
		r.ends |= 2
	}
	if first, last = max(first, 0), min(last, world.ChunkSize-1); first <= last {
		r.cells = (uint64(2)<<last - 1) >> first << first
	}
	return r
}

// A Window is a chunk and the cells about it. Its cells are counted from -1 to 64.
type Window struct {
	Level  int
	Corner fixed.Vec // the lowest voxel of cell 0, 0, 0
	sheet  Sheet     // of the stratum being laid
	spare  []*[Edge]Row
}

// voxels returns the first and last voxel of a cell, along the axis on which the corner is given.
func (w *Window) voxels(corner, cell int) (first, last int) {
	first = corner + cell<<w.Level
	return first, first + 1<<w.Level - 1
}

// Middle returns the voxel that stands for a cell.
func (w *Window) Middle(x, y, z int) fixed.Vec {
	return w.Corner.Add(fixed.Vec{X: x << w.Level, Y: y << w.Level, Z: z << w.Level}).Offset(1 << w.Level >> 1)
}

// Box returns the voxels of the window's cells.
func (w *Window) Box() fixed.Box {
	return fixed.Box{Min: w.Corner, Max: w.Corner.Offset(world.ChunkSize<<w.Level - 1)}.Grow(1 << w.Level)
}

// span returns the cells that have voxels from x0 to x1, or that have no others.
func (w *Window) span(x0, x1 int, whole bool) Row {
	if x0 > x1 {
		return Row{}
	}
	x0, x1 = x0-w.Corner.X, x1-w.Corner.X
	if whole {
		x0, x1 = x0+1<<w.Level-1, x1-1<<w.Level+1
	}
	return run(x0>>w.Level, x1>>w.Level)
}

// A Shape is a set of voxels. It is safe for concurrent use.
type Shape interface {
	Bounds() fixed.Box
	// Has is the shape's definition, for a voxel within its bounds.
	Has(p fixed.Vec) bool
	// slice overwrites rows with those at y, from z upwards. A coarse cell counts
	// if it may hold a voxel of the shape or, if whole is set, surely holds no other.
	slice(w *Window, y, z int, rows []Row, whole bool)
}

func holds(s Shape, p fixed.Vec) bool {
	box := s.Bounds()
	return box.Overlaps(&fixed.Box{Min: p, Max: p}) && s.Has(p)
}

// A blend is a first shape, less the others or only where they are too.
type blend struct {
	first  Shape
	others []Shape
	minus  bool
	box    fixed.Box
}

// Minus returns the voxels of s that are in none of the holes.
func Minus(s Shape, holes ...Shape) Shape { return &blend{s, holes, true, s.Bounds()} }

// Both returns the voxels that all the shapes share.
func Both(s Shape, others ...Shape) Shape {
	box := s.Bounds()
	for _, o := range others {
		if bounds := o.Bounds(); box.Overlaps(&bounds) {
			box = box.Intersect(bounds)
		}
	}
	return &blend{s, others, false, box}
}

func (b *blend) Bounds() fixed.Box { return b.box }

func (b *blend) Has(p fixed.Vec) bool {
	for _, o := range b.others {
		if holds(o, p) == b.minus {
			return false
		}
	}
	return holds(b.first, p)
}

func (b *blend) slice(w *Window, y, z int, rows []Row, whole bool) {
	b.first.slice(w, y, z, rows, whole)
	var room *[Edge]Row
	if n := len(w.spare); n > 0 {
		room, w.spare = w.spare[n-1], w.spare[:n-1]
	} else {
		room = new([Edge]Row)
	}
	for _, o := range b.others {
		o.slice(w, y, z, room[:len(rows)], whole != b.minus)
		for i := range rows {
			if b.minus {
				rows[i] = rows[i].andNot(room[i])
			} else {
				rows[i] = rows[i].and(room[i])
			}
		}
	}
	w.spare = append(w.spare, room)
}

type sieve struct {
	Shape
	keep func(fixed.Vec) bool
}

// Sieve returns the voxels of s that pass a test. It asks of each one, and of a
// coarse cell's middle alone, so it is for foliage and relief and not for walls.
func Sieve(s Shape, keep func(fixed.Vec) bool) Shape { return &sieve{s, keep} }

func (s *sieve) Has(p fixed.Vec) bool { return s.Shape.Has(p) && s.keep(p) }

func (s *sieve) slice(w *Window, y, z int, rows []Row, whole bool) {
	s.Shape.slice(w, y, z, rows, whole)
	for i := range rows {
		r := &rows[i]
		for left := r.cells; left != 0; left &= left - 1 {
			if !s.keep(w.Middle(bits.TrailingZeros64(left), y, z+i)) {
				r.cells &^= left & -left
			}
		}
		for left := r.ends; left != 0; left &= left - 1 {
			if !s.keep(w.Middle(bits.TrailingZeros64(left)*(Edge-1)-1, y, z+i)) {
				r.ends &^= left & -left
			}
		}
	}
}
