// Package field is formulas of position. One is built as an [Expr], compiled to a
// [Tape], and then read at a point, over 64 points at once, or over a whole box.
//
// Values are integers in fixed point. A product, quotient or root passes through
// one IEEE operation whose result no machine may vary, and never meets an
// addition there, so nothing can be fused.
package field

import "math"

// A Num is a number with Shift bits of fraction, within ±Huge.
type Num int64

// The scale of a Num. Results saturate at Huge, so no operation can fail or wrap.
const (
	Shift     = 24
	One   Num = 1 << Shift
	Half      = One / 2
	Huge  Num = 1 << 61
)

// Of returns the Num nearest to v, which must not be NaN.
func Of(v float64) Num { return truncate(math.Round(v * float64(One))) }

// Whole returns n as a Num.
func Whole[T int | int32](n T) Num { return Num(n) << Shift }

// Float returns n as a float.
func (n Num) Float() float64 { return float64(float64(n) / float64(One)) }

// Floor returns the whole part, rounded down.
func (n Num) Floor() int { return int(n >> Shift) }

func truncate(v float64) Num {
	if v > float64(Huge) {
		return Huge
	}
	if v < -float64(Huge) {
		return -Huge
	}
	return Num(v)
}

// Plus returns n + m.
func (n Num) Plus(m Num) Num { return min(max(n+m, -Huge), Huge) }

// Times returns n * m.
func (n Num) Times(m Num) Num { return truncate(float64(n) * float64(m) / float64(One)) }

// Over returns n / m, or 0 if m is.
func (n Num) Over(m Num) Num {
	if m == 0 {
		return 0
	}
	return truncate(float64(n) / float64(m) * float64(One))
}

// Abs returns n without its sign.
func (n Num) Abs() Num { return max(n, -n) }

// Sqrt returns the root of n, or 0 if it is negative.
func (n Num) Sqrt() Num { return Num(math.Sqrt(float64(max(n, 0))) * (1 << (Shift / 2))) }

func (n Num) mod(m Num) Num {
	if n %= m; n < 0 {
		n += m
	}
	return n
}

// Angles are in degrees.
const (
	quarterTurn = 90 * One
	halfTurn    = 180 * One
	fullTurn    = 360 * One
)

// sineTerms is Taylor's series for sin(t * 90°), highest power first.
var sineTerms = [...]Num{1, -60, 2692, -78547, 1337020, -10837479, 26353589}

// sineError bounds how far rounding takes sine from a curve that only rises.
const sineError = 16

func sine(degrees Num) Num {
	degrees = degrees.mod(fullTurn)
	if degrees >= halfTurn {
		return -sine(degrees - halfTurn)
	}
	t := min(degrees, halfTurn-degrees) / 90
	if t == One {
		return One // so that quarter turns are exact
	}
	return min(series(sineTerms[:], t), One)
}

// series sums odd powers of t, which lies from 0 to One.
func series(terms []Num, t Num) (sum Num) {
	square := t * t >> Shift
	for _, term := range terms {
		sum = sum*square>>Shift + term
	}
	return sum * t >> Shift
}

// arctangentTerms is Abramowitz and Stegun's 4.4.49, in degrees, highest power first.
var arctangentTerms = func() (terms []Num) {
	for _, radians := range []float64{0.0028662257, -0.0161657367, 0.0429096138, -0.0752896400, 0.1065626393, -0.1420889944, 0.1999355085, -0.3333314528, 1} {
		terms = append(terms, Of(radians*(180/math.Pi)))
	}
	return terms
}()

// arctangentError is to arctangent as sineError is to sine.
const arctangentError = One >> 12

func arctangent(y, x Num) Num {
	angle := series(arctangentTerms, min(x.Abs(), y.Abs()).Over(max(x.Abs(), y.Abs())))
	if y.Abs() > x.Abs() {
		angle = quarterTurn - angle
	}
	if x < 0 {
		angle = halfTurn - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}
