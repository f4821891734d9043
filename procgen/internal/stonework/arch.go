package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// An Opening is the outline of a door, a window or a vault. It stands on the
// origin of a frame, reaches Half to each side along u, and is Height high.
type Opening struct {
	Half, Height int
	Pointed      bool
}

// arcs returns the radius of the head's two arcs, how far their centres lie from
// the middle, both in half voxels, and the height at which they spring.
func (o Opening) arcs() (radius, offset, spring int) {
	if o.Pointed {
		offset = o.Half * 3 / 2
	}
	radius = 2*o.Half + 1 + offset
	return radius, offset, o.Height - 1 - fixed.Sqrt(radius*radius-offset*offset)/2
}

// Spring returns the height at which the head begins.
func (o Opening) Spring() int {
	_, _, spring := o.arcs()
	return spring
}

// Through returns the outline, grown at the sides and the head, from v0 to v1.
func (o Opening) Through(f csg.Frame, grown, v0, v1 int) csg.Shape {
	radius, offset, spring := o.arcs()
	radius += 2 * grown
	return f.Loft(0, spring+fixed.Sqrt(max(radius*radius-offset*offset, 0))/2, func(w int) (int, int, int, int) {
		rise := 2 * max(w-spring, 0)
		half := (fixed.Sqrt(max(radius*radius-rise*rise, 0)) - offset) >> 1
		return -half, half, min(v0, v1), max(v0, v1)
	})
}

// Voussoirs is the stones of an opening's surround, which fan out about its head.
func (m *Mason) Voussoirs(f csg.Frame, o Opening) csg.Paint {
	spring := o.Spring()
	return csg.Paint{Core: Trim, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		stone := (spring - q.Z) / courseHeight
		if q.Z > spring {
			stone = 1 + around(fixed.Vec{}, fixed.Vec{X: fixed.Abs(q.X), Y: q.Z - spring}, o.Half+2)/3
		}
		return [...]csg.Role{Trim + 1, Trim, Trim + 1, Stone + 4}[stone&3]
	}}
}

// Pierce cuts an opening from v0 to v1, in a surround of a width.
func (m *Mason) Pierce(f csg.Frame, o Opening, surround, v0, v1 int) {
	m.Add(o.Through(f, surround, v0, v1), m.Voussoirs(f, o))
	m.Cut(o.Through(f, 0, min(v0, v1)-1, max(v0, v1)+1))
}

// Arch builds a free-standing archway about an opening.
func (m *Mason) Arch(f csg.Frame, o Opening, thickness, footing int) {
	ring := fixed.Clamp(o.Half/5, 2, 8)
	side, top := o.Half+ring+3, o.Height+ring+3
	v0, v1 := -thickness/2, (thickness-1)/2
	stone := m.Coursed(m.Straight(f), f.At(0, 0, 0).Z)
	m.Add(f.Box(-side, side, v0, v1, 0, top), stone)
	m.Add(f.Loft(top+1, top+3, func(w int) (int, int, int, int) {
		out := 1 - (w-top)/3*2
		return -side - out, side + out, v0 - out, v1 + out
	}), m.Dressed())
	for _, s := range []int{-1, 1} {
		m.Add(f.Box(s*(o.Half+1), s*(side+1), v0-2, v1+2, -footing, 3), stone)
		if spring := o.Spring(); spring > 6 {
			m.Add(f.Box(s*(o.Half+1), s*(side+1), v0-2, v1+2, spring-1, spring), m.Dressed())
		}
	}
	m.Pierce(f, o, ring, v0-1, v1+1)
	m.Add(f.Box(-1, 1, v0-2, v1+2, o.Height, o.Height+ring+1), csg.Plain(Trim+1))
}
