package planet

import "karst/procgen/internal/fixed"

// Fractions have 24 bits here. With the 16 of package fixed, a mountain would rise in steps of a voxel.
const (
	fractionShift = 24
	one           = 1 << fractionShift
	percent       = one / 100
)

func mul(a, b int) int { return a * b >> fractionShift }

func lerp(a, b, t int) int { return a + mul(b-a, t) }

func ease(t int) int { return mul(mul(t, t), 3*one-2*t) }

// ramp rises smoothly from 0 to one as v goes from lo to hi.
func ramp(v, lo, hi int) int {
	switch {
	case v <= lo:
		return 0
	case v >= hi:
		return one
	}
	return ease((v - lo) << fractionShift / (hi - lo))
}

// A curve is straight between its knots, and level beyond them.
type curve []struct{ x, y int }

func (c curve) at(x int) int {
	if x <= c[0].x {
		return c[0].y
	}
	for i, to := range c[1:] {
		if from := c[i]; x < to.x {
			return from.y + (to.y-from.y)*(x-from.x)/(to.x-from.x)
		}
	}
	return c[len(c)-1].y
}

// A point is one direction in three frames. Octaves take turns to use them, so that no grid lines up with another or with the voxels.
type point [3]fixed.Vec

func pointOf(d fixed.Vec) point {
	return point{
		{X: (2*d.X + 3*d.Y + 6*d.Z) / 7, Y: (3*d.X - 6*d.Y + 2*d.Z) / 7, Z: (6*d.X + 2*d.Y - 3*d.Z) / 7},
		{X: (d.X + 4*d.Y + 8*d.Z) / 9, Y: (4*d.X + 7*d.Y - 4*d.Z) / 9, Z: (8*d.X - 4*d.Y + d.Z) / 9},
		{X: (2*d.X + 6*d.Y + 9*d.Z) / 11, Y: (6*d.X + 7*d.Y - 6*d.Z) / 11, Z: (9*d.X - 6*d.Y + 2*d.Z) / 11},
	}
}

// spread returns one of n directions that cover the sphere evenly, from the south pole to the north.
func spread(i, n int) fixed.Vec {
	y := (2*i + 1 - n) * fixed.One / n
	round := fixed.Heading(i*137_508/1000, 0).Times(fixed.Sqrt(fixed.One*fixed.One - y*y)) // by the golden angle
	return direction(fixed.Vec{X: round.X, Y: y, Z: round.Y})
}

// Large odd numbers that spread each axis over all 64 bits.
const (
	strideX = 0x9e3779b97f4a7c15
	strideY = 0xc2b2ae3d27d4eb4f
	strideZ = 0xd6e8feb86659fd93
)

const gradientShift = 12

// gradients have the length 2, which gives the noise a standard deviation of about 0.38.
var gradients = func() (all [256][4]int16) {
	for i := range all {
		g := shr(spread(i, len(all)), unitShift-gradientShift-1)
		all[i] = [4]int16{int16(g.X), int16(g.Y), int16(g.Z)}
	}
	return all
}()

// Bounds on the first and second derivatives of the noise, along any line.
const (
	steepest = 5
	sharpest = 32
)

func incline(h uint64, x, y, z int) int {
	g := &gradients[(h^h>>32)*strideZ>>56]
	return (int(g[0])*x + int(g[1])*y + int(g[2])*z) >> gradientShift
}

// noise is gradient noise, at coordinates in which one is a wavelength. It is beyond ±one in under 1% of places.
func noise(seed fixed.Seed, x, y, z int) int {
	h := uint64(seed) + uint64(x>>fractionShift)*strideX + uint64(y>>fractionShift)*strideY + uint64(z>>fractionShift)*strideZ
	x, y, z = x&(one-1), y&(one-1), z&(one-1)
	u, v, far := ease(x), ease(y), h+strideY
	under := lerp(lerp(incline(h, x, y, z), incline(h+strideX, x-one, y, z), u),
		lerp(incline(far, x, y-one, z), incline(far+strideX, x-one, y-one, z), u), v)
	h, far = h+strideZ, far+strideZ
	over := lerp(lerp(incline(h, x, y, z-one), incline(h+strideX, x-one, y, z-one), u),
		lerp(incline(far, x, y-one, z-one), incline(far+strideX, x-one, y-one, z-one), u), v)
	return lerp(under, over, ease(z))
}

// noiseWithin returns bounds on the noise within a reach of a point, held to ±one.
func noiseWithin(seed fixed.Seed, x, y, z, reach int) (lo, hi int) {
	if reach > one/4 {
		return -one, one
	}
	n, change := noise(seed, x, y, z), steepest*reach
	if reach > one>>12 { // the slope here is worth finding
		const stepShift = 10
		const step = one >> stepShift
		slope := fixed.Vec{X: noise(seed, x+step, y, z) - n, Y: noise(seed, x, y+step, z) - n, Z: noise(seed, x, y, z+step) - n}
		change = min(change, mul(fixed.Sqrt(slope.Dot(slope))<<stepShift+sharpest*(step+reach/2), reach))
	}
	const rounding = 32
	return held(n - change - rounding), held(n + change + rounding)
}

func held(n int) int { return fixed.Clamp(n, -one, one) }
