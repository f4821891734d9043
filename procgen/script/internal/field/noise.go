package field

import (
	"math"

	"karst/procgen/internal/fixed"
)

// Noise is smooth, from -1 to 1, with features one apart in p. Each further
// octave is half the size and half as strong, and turned to hide its grid.
func Noise(seed fixed.Seed, p Vec, octaves int) *Expr {
	sum, total := Const(0), One<<octaves-One
	for i := range octaves {
		own := seed.Fork(i)
		random, frequency, angle := own.Rand(), One<<i, Whole(37*i+21)
		offset := func() Num { return Num(random.Range(0, int(One))) }
		sin, cos := sine(angle).Times(frequency), sine(angle+quarterTurn).Times(frequency)
		octave := node(opNoise, Num(own>>3),
			p.Dot([3]Num{cos, -sin}).Shifted(offset()), p.Dot([3]Num{sin, cos}).Shifted(offset()), p[2].Scaled(frequency).Shifted(offset()))
		sum = sum.Add(octave.Scaled((One << (octaves - 1 - i)).Over(total)))
	}
	return sum
}

// Speckle is one random value from 0 up to 1 in each unit cube of p.
func Speckle(seed fixed.Seed, p Vec) *Expr { return node(opSpeckle, Num(seed>>3), p[0], p[1], p[2]) }

func speckle(seed, x, y, z Num) Num {
	return Num(fixed.Seed(seed).At(x.Floor(), y.Floor(), z.Floor()) >> (64 - Shift))
}

// A lattice blends random values at whole coordinates. It keeps the corners of the cube it read last.
type lattice struct {
	seed    fixed.Seed
	x, y, z int
	corners [8]int
}

func newLattice(seed Num) *lattice { return &lattice{seed: fixed.Seed(seed), x: math.MinInt} }

const coarser = Shift - fixed.Shift

func ease(n Num) int { return fixed.Ease(int(n&(One-1)) >> coarser) }

func (l *lattice) at(x, y, z Num) Num {
	if x.Floor() != l.x || y.Floor() != l.y || z.Floor() != l.z {
		l.x, l.y, l.z = x.Floor(), y.Floor(), z.Floor()
		for i := range l.corners {
			l.corners[i] = int(int64(l.seed.At(l.x+i&1, l.y+i>>1&1, l.z+i>>2)) >> (63 - fixed.Shift))
		}
	}
	u, v, c := ease(x), ease(y), &l.corners
	under := fixed.Lerp(fixed.Lerp(c[0], c[1], u), fixed.Lerp(c[2], c[3], u), v)
	above := fixed.Lerp(fixed.Lerp(c[4], c[5], u), fixed.Lerp(c[6], c[7], u), v)
	return Num(fixed.Lerp(under, above, ease(z))) << coarser
}

// noiseError bounds the rounding of three blends, twice over.
const noiseError = 8 << coarser

// noiseSpan is tight: within one cube, noise is greatest and least at the corners of any box.
func noiseSpan(seed Num, box Box) Span {
	var stops [3][3]Num
	var counts [3]int
	for axis, s := range box {
		switch crossed := s.Hi.Floor() - s.Lo.Floor(); {
		case crossed > 1:
			return Span{-One, One}
		case crossed == 1:
			stops[axis], counts[axis] = [3]Num{s.Lo, s.Hi &^ (One - 1), s.Hi}, 3
		case s.Lo == s.Hi:
			stops[axis], counts[axis] = [3]Num{s.Lo}, 1
		default:
			stops[axis], counts[axis] = [3]Num{s.Lo, s.Hi}, 2
		}
	}
	l, span := newLattice(seed), Span{Huge, -Huge}
	for _, z := range stops[2][:counts[2]] {
		for _, y := range stops[1][:counts[1]] {
			for _, x := range stops[0][:counts[0]] {
				span = span.with(l.at(x, y, z))
			}
		}
	}
	return span.Grow(noiseError).Meet(Span{-One, One})
}
