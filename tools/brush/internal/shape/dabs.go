// Package shape holds the sets of voxels that brushes work on, as [world.Shape] values.
package shape

import (
	"math"

	"karst/tools/brush/internal/noise"
	"karst/world"
)

// Form is the outline of a dab.
type Form uint8

// The forms, whose formulas package brush states.
const (
	Sphere Form = iota
	Box
	Cylinder
	Cone
)

// Dabs is one form repeated at several centres.
type Dabs struct {
	Form    Form
	Radius  int32
	Axis    int   // of a cylinder or cone
	Sign    int32 // 1 if the cone's tip is up that axis, and else -1
	Centres []world.Pos

	// A sphere's radius shrinks by Bite voxels where Noise is highest. The noise is
	// fixed in space, so dragging the brush does not wipe it smooth.
	Bite  int32
	Noise noise.Field
	Cut   int32 // voxels taken off the bottom of each dab
}

func (d *Dabs) box(centre world.Pos) world.Box {
	b := world.Cube(centre, 1).Grow(d.Radius - 1)
	b.Min[2] += d.Cut
	return b
}

// Bounds returns the box around the dabs.
func (d *Dabs) Bounds() (b world.Box) {
	for _, c := range d.Centres {
		b = b.Union(d.box(c))
	}
	return b
}

// Covers returns the best coverage of any one dab.
func (d *Dabs) Covers(b world.Box) (best world.Coverage) {
	for _, c := range d.Centres {
		if best = max(best, d.covers(c, b)); best == world.All {
			break
		}
	}
	return best
}

func (d *Dabs) covers(centre world.Pos, b world.Box) world.Coverage {
	boxed := d.box(centre).Covers(b)
	if boxed == world.None || d.Form == Box {
		return boxed
	}
	r, inner := int64(d.Radius), int64(d.Radius-d.Bite)
	var near, far int64
	widest, narrowest := r*(r-1), inner*(inner-1)
	for axis, c := range centre {
		lo, hi := int64(b.Min[axis])-int64(c), int64(b.Max[axis])-1-int64(c)
		switch {
		case d.Form == Sphere || axis != d.Axis:
			n, f := max(lo, -hi, 0), max(-lo, hi)
			near, far = near+n*n, far+f*f
		case d.Form == Cone:
			if d.Sign < 0 {
				lo, hi = -hi, -lo
			}
			widest, narrowest = min(widest, (r-lo)*(r-lo)/4), (r-hi)*(r-hi)/4
		}
	}
	switch {
	case near > widest:
		return world.None
	case far <= narrowest:
		return boxed
	}
	return world.Some
}

func (d *Dabs) narrow(b world.Box) world.Shape {
	near := *d
	near.Centres = nil
	for _, c := range d.Centres {
		switch d.covers(c, b) {
		case world.All:
			return b
		case world.Some:
			near.Centres = append(near.Centres, c)
		}
	}
	return &near
}

// Mask returns the dabs' voxels in one brick, a row at a time.
func (d *Dabs) Mask(corner world.Pos) world.Mask {
	var lattice noise.Lattice
	bound := *d
	if d.Bite > 0 {
		// The noise varies little within a brick, which leaves few voxels in doubt.
		d.Noise.Sample(corner, &lattice)
		least, most := d.Bite*lattice.Low>>8, (d.Bite*lattice.High+255)>>8
		bound.Radius, bound.Bite, bound.Cut = d.Radius-least, most-least, max(d.Cut-least, 0)
	}
	var room [64]world.Pos
	near := room[:0]
	var outer, inner [64]uint8
	for _, c := range d.Centres {
		switch bound.covers(c, world.Cube(corner, world.BrickSize)) {
		case world.All:
			return world.FullMask
		case world.Some:
			from := corner.Sub(c)
			near = append(near, from)
			if d.addRows(&outer, from, bound.Radius); bound.Bite > 0 {
				d.addRows(&inner, from, bound.Radius-bound.Bite)
			}
		}
	}
	m := ofRows(&outer)
	if bound.Bite == 0 || inner == outer {
		return m
	}
	doubtful := m
	m = ofRows(&inner)
	doubtful.AndNot(&m)
	var values noise.Values
	lattice.Fill(&values)
	for p := range doubtful.Positions {
		radius := int64(d.Radius<<8 - 128 - d.Bite*int32(values[p.InBrick()]))
		reach := int32(radius * radius >> 16)
		for i := range near {
			x, y, z := near[i][0]+p[0], near[i][1]+p[1], near[i][2]+p[2]
			if x*x+y*y+z*z <= reach && z > d.Cut-d.Radius {
				m.Set(p)
				near[0], near[i] = near[i], near[0] // the next voxel is likely in the same dab
				break
			}
		}
	}
	return m
}

func ofRows(rows *[64]uint8) (m world.Mask) {
	for i, row := range rows {
		m.AddRow(i&7, i>>3, row)
	}
	return m
}

// addRows adds a dab of radius r to a brick whose corner lies at from, seen from the centre.
func (d *Dabs) addRows(rows *[64]uint8, from world.Pos, r int32) {
	for z := max(0, 1-r-from[2], 1-d.Radius+d.Cut-from[2]); z < min(8, r-from[2]); z++ {
		for y := max(0, 1-r-from[1]); y < min(8, r-from[1]); y++ {
			if row := &rows[y|z<<3]; *row != 0xff {
				lo, hi := d.span(from[1]+y, from[2]+z, r)
				if lo, hi = max(lo-from[0], 0), min(hi+1-from[0], 8); lo < hi {
					*row |= uint8(1<<uint(hi) - 1<<uint(lo))
				}
			}
		}
	}
}

// span returns the first and last X of the row at y and z, from the centre.
func (d *Dabs) span(y, z, r int32) (lo, hi int32) {
	left := r*(r-1) - y*y - z*z
	switch {
	case d.Form == Box || d.Form == Cylinder && d.Axis == 0 && left >= 0:
		return 1 - r, r - 1
	case d.Form == Cone && d.Axis == 0:
		last := min(r-1, r-int32(math.Ceil(math.Sqrt(float64(4*(y*y+z*z))))))
		if d.Sign < 0 {
			return -last, r - 1
		}
		return 1 - r, last
	case d.Form != Sphere && d.Axis != 0:
		along, across := z, y
		if d.Axis == 1 {
			along, across = y, z
		}
		if left = r*(r-1) - across*across; d.Form == Cone {
			left = (r-d.Sign*along)*(r-d.Sign*along)/4 - across*across
		}
	}
	if left < 0 {
		return 0, -1
	}
	half := int32(math.Sqrt(float64(left)))
	return -half, half
}
