package fixed

import "math"

// A Seed names one random field or stream.
type Seed uint64

// Large odd numbers that spread each axis over all 64 bits.
const (
	strideX = 0x9e3779b97f4a7c15
	strideY = 0xc2b2ae3d27d4eb4f
	strideZ = 0xd6e8feb86659fd93
)

func scramble(h uint64) uint64 {
	h = (h ^ h>>32) * strideZ
	h = (h ^ h>>29) * strideX
	return h ^ h>>32
}

// Fork returns a seed unrelated to s and to its other forks.
func (s Seed) Fork(n int) Seed { return Seed(scramble(scramble(uint64(s)+strideY) + uint64(n))) }

// At returns the seed of one point of a grid.
func (s Seed) At(x, y, z int) Seed { return Seed(scramble(s.point(x, y, z))) }

func (s Seed) point(x, y, z int) uint64 {
	return uint64(s) + uint64(x)*strideX + uint64(y)*strideY + uint64(z)*strideZ
}

// level is a grid point's value, from -One to One.
func level(h uint64) int { return int(int64((h^h>>32)*strideZ) >> (63 - Shift)) }

// A Shaft is smooth noise in three dimensions, read along one upright line.
// Heights that are close together share most of the work.
type Shaft struct {
	foot         uint64
	u, v         int
	storey       int // the grid cell that was read last
	under, above int // the noise at its floor and its roof
}

// Shaft returns the line at coordinates in which One is the size of a feature.
func (s Seed) Shaft(x, y int) Shaft {
	return Shaft{foot: s.point(x>>Shift, y>>Shift, 0), u: Ease(x & (One - 1)), v: Ease(y & (One - 1)), storey: math.MinInt}
}

// At returns the noise at a height, from -One to One.
func (s *Shaft) At(z int) int {
	if storey := z >> Shift; storey != s.storey {
		h := s.foot + uint64(storey)*strideZ
		if s.under = s.above; storey != s.storey+1 {
			s.under = square(h, s.u, s.v)
		}
		s.storey, s.above = storey, square(h+strideZ, s.u, s.v)
	}
	return Lerp(s.under, s.above, Ease(z&(One-1)))
}

func square(h uint64, u, v int) int {
	far := h + strideY
	return Lerp(Lerp(level(h), level(h+strideX), u), Lerp(level(far), level(far+strideX), u), v)
}

// Noise2 is gradient noise within -One to One, at coordinates in which One is
// the size of a feature. It shows its grid less than a [Shaft] does.
func (s Seed) Noise2(x, y int) int {
	h := s.point(x>>Shift, y>>Shift, 0)
	far := h + strideY
	x, y = x&(One-1), y&(One-1)
	u := Ease(x)
	return Lerp(Lerp(incline(h, x, y), incline(h+strideX, x-One, y), u),
		Lerp(incline(far, x, y-One), incline(far+strideX, x-One, y-One), u), Ease(y))
}

// MaxSlope2 bounds the slope of [Seed.Noise2] along either axis. The steepest
// that four planes can make it is 2.38.
const MaxSlope2 = One * 5 / 2

// incline is the height at x, y of a random plane through a grid point.
func incline(h uint64, x, y int) int {
	h = (h ^ h>>32) * strideZ
	return (int(int8(h>>56))*x + int(int8(h>>48))*y) >> 7
}

// Rand is a stream of random numbers.
type Rand struct{ state uint64 }

// Rand starts the seed's stream.
func (s Seed) Rand() *Rand { return &Rand{uint64(s)} }

// Range returns a number from lo to hi, both included.
func (r *Rand) Range(lo, hi int) int {
	r.state += strideX
	return lo + int(scramble(r.state)>>32*uint64(hi-lo+1)>>32)
}

// Spread returns a number from -n to n.
func (r *Rand) Spread(n int) int { return r.Range(-n, n) }

// Chance is true so many times in a hundred.
func (r *Rand) Chance(percent int) bool { return r.Range(0, 99) < percent }
