package csg

import (
	"math"

	"karst/procgen/internal/fixed"
)

// A rect is u from u0 to u1 and v from v0 to v1, ends included.
type rect struct{ u0, u1, v0, v1 int16 }

var noRect = rect{math.MaxInt16, math.MinInt16, math.MaxInt16, math.MinInt16}

func (r rect) empty() bool { return r.u0 > r.u1 || r.v0 > r.v1 }

func (r rect) hull(s rect) rect {
	return rect{min(r.u0, s.u0), max(r.u1, s.u1), min(r.v0, s.v0), max(r.v1, s.v1)}
}

func (r rect) shared(s rect) rect {
	return rect{max(r.u0, s.u0), min(r.u1, s.u1), max(r.v0, s.v0), min(r.v1, s.v1)}
}

// A loft is a pile of rectangles in a frame, each one voxel thick.
type loft struct {
	frame Frame
	rects []rect // one alone stands for every height
	box   fixed.Box
}

// Box returns the voxels within three ranges, whose ends are included and may come in either order.
func (f Frame) Box(u0, u1, v0, v1, w0, w1 int) Shape {
	w0, w1 = min(w0, w1), max(w0, w1)
	l := f.loft(w0, w0, func(int) (int, int, int, int) { return min(u0, u1), max(u0, u1), min(v0, v1), max(v0, v1) })
	l.box.Max.Z += w1 - w0
	return l
}

// Loft returns a pile of rectangles, one for each w from w0 to w1. One whose ends are reversed is empty.
func (f Frame) Loft(w0, w1 int, section func(w int) (u0, u1, v0, v1 int)) Shape {
	return f.loft(w0, w1, section)
}

func (f Frame) loft(w0, w1 int, section func(w int) (u0, u1, v0, v1 int)) *loft {
	l, hull := &loft{frame: f, rects: make([]rect, max(w1-w0+1, 1))}, noRect
	for i := range l.rects {
		u0, u1, v0, v1 := section(w0 + i)
		if l.rects[i] = (rect{int16(u0), int16(u1), int16(v0), int16(v1)}); l.rects[i].empty() || w1 < w0 {
			l.rects[i] = noRect
		}
		hull = hull.hull(l.rects[i])
	}
	if hull.empty() {
		hull = rect{}
	}
	u0, u1, v0, v1 := int(hull.u0), int(hull.u1), int(hull.v0), int(hull.v1)
	l.box = fixed.Around(f.At(u0, v0, w0), f.At(u1, v1, max(w0, w1))).Union(fixed.Around(f.At(u0, v1, w0), f.At(u1, v0, w0)))
	if f.dx != 0 && f.dy != 0 {
		// Corners are rounded, and a slanting direction is only nearly of length One.
		slack := 2 + max(fixed.Abs(u0+f.u), fixed.Abs(u1+f.u), fixed.Abs(v0+f.v), fixed.Abs(v1+f.v))/64
		l.box.Min, l.box.Max = l.box.Min.Sub(fixed.Vec{X: slack, Y: slack}), l.box.Max.Add(fixed.Vec{X: slack, Y: slack})
	}
	return l
}

func (l *loft) Bounds() fixed.Box { return l.box }

func (l *loft) at(z int) rect { return l.rects[min(z-l.box.Min.Z, len(l.rects)-1)] }

func (l *loft) Has(p fixed.Vec) bool {
	r, q := l.at(p.Z), l.frame.Local(p)
	return q.X >= int(r.u0) && q.X <= int(r.u1) && q.Y >= int(r.v0) && q.Y <= int(r.v1)
}

// clip narrows a cell's voxels along one axis to a shape's, and reports whether the cell may still count.
func clip(first, last, lo, hi int, whole bool) (from, to int, counts bool) {
	from, to = max(first, lo), min(last, hi)
	return from, to, from <= to && (!whole || from == first && to == last)
}

func (l *loft) slice(w *Window, y, z int, rows []Row, whole bool) {
	clear(rows)
	y0, y1 := w.voxels(w.Corner.Y, y)
	y0, y1, counts := clip(y0, y1, l.box.Min.Y, l.box.Max.Y, whole)
	if !counts {
		return
	}
	last, row := noRect, Row{}
	for i := range rows {
		z0, z1 := w.voxels(w.Corner.Z, z+i)
		if z0, z1, counts = clip(z0, z1, l.box.Min.Z, l.box.Max.Z, whole); !counts {
			continue
		}
		r := l.at(z0)
		for h := z0 + 1; h <= z1 && len(l.rects) > 1; h++ {
			if whole {
				r = r.shared(l.at(h))
			} else {
				r = r.hull(l.at(h))
			}
		}
		if r != last {
			last, row = r, l.row(w, r, y0, y1, whole)
		}
		rows[i] = row
	}
}

// row returns the cells in a rectangle, of a row that is from y0 to y1 wide.
func (l *loft) row(w *Window, r rect, y0, y1 int, whole bool) Row {
	if r.empty() {
		return Row{}
	}
	f := &l.frame
	x0, x1 := l.box.Min.X-f.anchor.X, l.box.Max.X-f.anchor.X
	// between keeps each x for which a*x + b*y rounds to a value from first to last.
	between := func(a, b, first, last int) {
		p, q := b*(y0-f.anchor.Y), b*(y1-f.anchor.Y)
		if (p < q) != whole {
			p, q = q, p
		}
		lo, hi := first<<fixed.Shift-half-p, last<<fixed.Shift+half-1-q
		if a < 0 {
			a, lo, hi = -a, -hi, -lo
		}
		switch {
		case a == fixed.One:
			x0, x1 = max(x0, -(-lo>>fixed.Shift)), min(x1, hi>>fixed.Shift)
		case a > 0:
			x0, x1 = max(x0, -fixed.FloorDiv(-lo, a)), min(x1, fixed.FloorDiv(hi, a))
		case lo > 0 || hi < 0:
			x1 = x0 - 1
		}
	}
	between(f.dx, f.dy, int(r.u0)+f.u, int(r.u1)+f.u)
	between(-f.dy, f.dx, int(r.v0)+f.v, int(r.v1)+f.v)
	return w.span(x0+f.anchor.X, x1+f.anchor.X, whole)
}
