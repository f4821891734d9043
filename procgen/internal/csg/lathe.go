package csg

import "karst/procgen/internal/fixed"

// Fine is the parts of a voxel in which a lathe's radius is given.
const Fine = 16

// A lathe is a pile of discs about an upright axis.
type lathe struct {
	x, y    int
	squares []int32 // of each disc's radius, in voxels; negative for none
	box     fixed.Box
}

// Lathe returns a pile of discs from w0 to w1 above a voxel. A radius is in [Fine] parts; a negative one is no disc.
func Lathe(axis fixed.Vec, w0, w1 int, radius func(w int) int) Shape {
	l, reach := &lathe{x: axis.X, y: axis.Y, squares: make([]int32, max(w1-w0+1, 1))}, 0
	for i := range l.squares {
		l.squares[i] = -1
		if r := radius(w0 + i); r >= 0 && w0 <= w1 {
			l.squares[i], reach = int32(r*r/(Fine*Fine)), max(reach, r/Fine)
		}
	}
	l.box = fixed.Box{Min: axis.Add(fixed.Vec{X: -reach, Y: -reach, Z: w0}), Max: axis.Add(fixed.Vec{X: reach, Y: reach, Z: max(w0, w1)})}
	return l
}

// Drum returns an upright cylinder. Half a voxel is added to its radius, so that no lone voxel stands out on an axis.
func Drum(axis fixed.Vec, radius, w0, w1 int) Shape {
	return Lathe(axis, w0, w1, func(int) int { return radius*Fine + Fine/2 })
}

// Ball returns a spheroid of a radius in plan and another in height.
func Ball(centre fixed.Vec, radius, rise int) Shape {
	r, h := radius*Fine+Fine/2, 2*rise+1
	return Lathe(centre, -rise, rise, func(w int) int { return fixed.Sqrt(r * r * (h*h - 4*w*w) / (h * h)) })
}

func (l *lathe) Bounds() fixed.Box { return l.box }

func (l *lathe) Has(p fixed.Vec) bool {
	x, y := p.X-l.x, p.Y-l.y
	return x*x+y*y <= int(l.squares[p.Z-l.box.Min.Z])
}

func (l *lathe) slice(w *Window, y, z int, rows []Row, whole bool) {
	clear(rows)
	y0, y1 := w.voxels(w.Corner.Y, y)
	y0, y1, counts := clip(y0, y1, l.box.Min.Y, l.box.Max.Y, whole)
	if !counts {
		return
	}
	across := max(y0-l.y, l.y-y1, 0)
	if whole {
		across = max(l.y-y0, y1-l.y)
	}
	last, row := int32(-1), Row{}
	for i := range rows {
		z0, z1 := w.voxels(w.Corner.Z, z+i)
		if z0, z1, counts = clip(z0, z1, l.box.Min.Z, l.box.Max.Z, whole); !counts {
			continue
		}
		square := l.squares[z0-l.box.Min.Z]
		for _, s := range l.squares[z0-l.box.Min.Z+1 : z1-l.box.Min.Z+1] {
			if (s < square) == whole {
				square = s
			}
		}
		if square != last {
			last, row = square, Row{}
			if left := int(square) - across*across; left >= 0 {
				row = w.span(l.x-fixed.Sqrt(left), l.x+fixed.Sqrt(left), whole)
			}
		}
		rows[i] = row
	}
}
