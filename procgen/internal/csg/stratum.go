package csg

import (
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A Sheet is the heights of a [Stratum] over a window, by y and then x.
type Sheet struct {
	// Floor and Top are a column's first and last voxel. The least and greatest int16 stand for no end.
	Floor, Top [Edge][Edge]int16
}

// A Stratum is what lies between two height fields, such as the ground. It cannot be part of another shape.
type Stratum struct {
	// Column returns the first and last voxel at a place, as a [Sheet] has them.
	Column func(x, y int) (floor, top int16)
	// Sheet writes the columns of a window's cells. It may instead return false, if none of them reaches the window.
	Sheet func(w *Window, into *Sheet) bool
	// Reach returns heights beyond which no column of a box has a voxel.
	Reach func(b *fixed.Box) (floor, top int)
}

// Far is a coordinate beyond any window.
const Far = 1 << 40

// height16 brings a height within the range of a sheet.
func height16(z int) int16 { return int16(fixed.Clamp(z, -1<<15+1, 1<<15-2)) }

// Bounds implements [Shape].
func (*Stratum) Bounds() fixed.Box { return fixed.Box{}.Grow(Far) }

func (s *Stratum) reaches(b *fixed.Box) bool {
	floor, top := s.Reach(b)
	return b.Max.Z >= floor && b.Min.Z <= top
}

// Has implements [Shape].
func (s *Stratum) Has(p fixed.Vec) bool {
	if !s.reaches(&fixed.Box{Min: p, Max: p}) {
		return false
	}
	floor, top := s.Column(p.X, p.Y)
	return floor <= height16(p.Z) && height16(p.Z) <= top
}

// covers also readies the window for slice.
func (s *Stratum) covers(w *Window) world.Coverage {
	sheet, box := &w.sheet, w.Box()
	reached := s.Sheet(w, sheet)
	if !reached {
		return world.None
	}
	lo, hi := height16(box.Min.Z), height16(box.Max.Z)
	all, some := true, false
	for y := range Edge {
		for x, floor := range &sheet.Floor[y] {
			top := sheet.Top[y][x]
			all, some = all && floor <= lo && top >= hi, some || max(floor, lo) <= min(top, hi)
		}
		if some && !all {
			return world.Some
		}
	}
	if all {
		return world.All
	}
	return world.None
}

func (s *Stratum) slice(w *Window, y, z int, rows []Row, _ bool) {
	// A column flips its bit where it begins and past where it ends, and the flips are summed upwards.
	clear(rows)
	sheet := &w.sheet
	flip := func(i int, bit Row) {
		if i < len(rows) {
			rows[i] = Row{rows[i].cells ^ bit.cells, rows[i].ends ^ bit.ends}
		}
	}
	z0, _ := w.voxels(w.Corner.Z, z)
	_, z1 := w.voxels(w.Corner.Z, z+len(rows)-1)
	lo, hi := height16(z0), height16(z1)
	for x, floor := range &sheet.Floor[y+1] {
		top := sheet.Top[y+1][x]
		if max(floor, lo) > min(top, hi) {
			continue
		}
		first, bit := 0, run(x-1, x-1)
		if floor > lo {
			first = (int(floor) - z0) >> w.Level
		}
		if flip(first, bit); top < hi {
			flip((int(top)-z0)>>w.Level+1, bit)
		}
	}
	for i := 1; i < len(rows); i++ {
		flip(i, rows[i-1])
	}
}
