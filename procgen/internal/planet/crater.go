package planet

import "karst/procgen/internal/fixed"

// A crater is where the ground cuts a ball, which lies within one cube of an octave's grid. Lengths are in cubes.
type crater struct {
	offset fixed.Vec // from the ball's middle to the point that was asked about
	radius int
	fresh  int // up to one. An old crater is shallow
}

// A crater's shape, over the radius of its apron.
const (
	rimAt       = 70 * percent
	rimHeight   = 30 * percent
	craterSlope = 5 // a bound
)

// craterAt returns that of the cube which holds a point, if it has one.
func (o *octave) craterAt(p *point) (c crater, ok bool) {
	x, y, z := o.place(p)
	chance := o.seed.At(x>>fractionShift, y>>fractionShift, z>>fractionShift)
	draw := func(n int) int { return int(chance >> (8 * n) & 255) }
	if draw(0) >= o.craters {
		return c, false
	}
	c.radius, c.fresh = one/5+draw(1)*(one*3/10)>>8, one/3+draw(2)*(one*2/3)>>8
	from := func(at, n int) int { return at&(one-1) - c.radius - draw(n)*(one-2*c.radius)>>8 }
	c.offset = fixed.Vec{X: from(x, 3), Y: from(y, 4), Z: from(z, 5)}
	return c, true
}

// profile returns the height of a bowl in its rim, from -one/2 up, and the dust that it threw out.
func (c *crater) profile(up *fixed.Vec) (height, dust int) {
	square := c.offset.Dot(c.offset)
	if square >= c.radius*c.radius {
		return 0, 0
	}
	over := c.offset.Dot(*up) >> unitShift
	radius := fixed.Sqrt(max(c.radius*c.radius-over*over, 1))
	out := min(fixed.Sqrt(max(square-over*over, 0))<<fractionShift/radius, one)
	if out < rimAt {
		t := out << fractionShift / rimAt
		height, dust = mul(mul(t, t), one+rimHeight)-one, one/3+mul(t, t)*2/3
	} else {
		t := (one - out) << fractionShift / (one - rimAt)
		height, dust = mul(mul(t, t), rimHeight), t
	}
	return mul(mul(height, radius), c.fresh), mul(dust, mul(c.fresh, mul(c.fresh, c.fresh)))
}

// cratersWithin returns bounds on the height of an octave's craters within a reach of a point.
func (o *octave) cratersWithin(p *point, reach int) (lo, hi int) {
	x, y, z := o.place(p)
	x, y, z = x&(one-1), y&(one-1), z&(one-1)
	height, slope := 0, 0
	if c, ok := o.craterAt(p); ok && fixed.Sqrt(c.offset.Dot(c.offset)) < c.radius+reach {
		height, _ = c.profile(&p[o.frame])
		slope = c.fresh
	}
	if min(x, y, z, one-x, one-y, one-z) <= reach { // another cube's may be near
		slope = one
	}
	change := mul(craterSlope*min(reach, one), slope)
	return max(height-change, -one/2), min(height+change, rimHeight/2)
}
