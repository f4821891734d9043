// Package fixed is the integer arithmetic that generators are built from:
// hashes, random streams, noise and a little geometry. Floating point would let
// one machine's voxels differ from another's.
package fixed

import (
	"math"
	"math/bits"
)

// Coordinates are multiplied by frequencies in an int. This fails to compile where that has 32 bits.
const _ = uint(bits.UintSize - 64)

// One is 1.0, as a fraction of Shift bits.
const (
	Shift = 16
	One   = 1 << Shift
)

// Clamp returns the value from lo to hi that is nearest to v.
func Clamp(v, lo, hi int) int { return max(lo, min(v, hi)) }

// Abs returns v without its sign.
func Abs(v int) int { return max(v, -v) }

// FloorDiv divides by a positive d, rounding down.
func FloorDiv(v, d int) int {
	if v < 0 {
		v -= d - 1
	}
	return v / d
}

// Sqrt returns the root of v, rounded down. IEEE 754 fixes every bit of a
// square root, and below 2^52 its whole part is exact.
func Sqrt(v int) int { return int(math.Sqrt(float64(v))) }

// Lerp goes from a to b as t goes from 0 to One.
func Lerp(a, b, t int) int { return a + (b-a)*t>>Shift }

// Ease bends t, from 0 to One, so that it starts and ends level.
func Ease(t int) int { return t * t * (3*One - 2*t) >> (2 * Shift) }

// Ramp rises smoothly from 0 to One as v goes from lo to hi.
func Ramp(v, lo, hi int) int { return Ease(Clamp((v-lo)<<Shift/(hi-lo), 0, One)) }

// Sin returns the sine of an angle in degrees, to within 0.002, by Bhaskara's formula.
func Sin(degrees int) int {
	degrees -= FloorDiv(degrees, 360) * 360
	sign := 1
	if degrees >= 180 {
		degrees, sign = degrees-180, -1
	}
	p := degrees * (180 - degrees)
	return sign * 4 * p * One / (40500 - p)
}

// Cos returns the cosine of an angle in degrees.
func Cos(degrees int) int { return Sin(degrees + 90) }

// Vec is a position in voxels, or a direction whose length is One.
type Vec struct{ X, Y, Z int }

// Heading returns the direction at an angle from +X towards +Y and an angle above the horizon, in degrees.
func Heading(around, up int) Vec {
	return Vec{Cos(around) * Cos(up) >> Shift, Sin(around) * Cos(up) >> Shift, Sin(up)}
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Offset adds n to each coordinate.
func (v Vec) Offset(n int) Vec { return Vec{v.X + n, v.Y + n, v.Z + n} }

// Times returns v * n / One, to the nearest: a direction times a length is a step in voxels.
func (v Vec) Times(n int) Vec {
	return Vec{(v.X*n + One/2) >> Shift, (v.Y*n + One/2) >> Shift, (v.Z*n + One/2) >> Shift}
}

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) int { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the vector product of two directions.
func (v Vec) Cross(w Vec) Vec {
	return Vec{(v.Y*w.Z - v.Z*w.Y) >> Shift, (v.Z*w.X - v.X*w.Z) >> Shift, (v.X*w.Y - v.Y*w.X) >> Shift}
}

// Unit returns the direction of v, or straight up if it has none.
func (v Vec) Unit() Vec {
	length := Sqrt(v.Dot(v) << 8)
	if length == 0 {
		return Vec{Z: One}
	}
	return Vec{v.X << (Shift + 4) / length, v.Y << (Shift + 4) / length, v.Z << (Shift + 4) / length}
}

// Box is the voxels from Min to Max, both included. Unlike a world.Box it may reach beyond world.Limit.
type Box struct{ Min, Max Vec }

// Around returns the smallest box that holds two points.
func Around(a, b Vec) Box {
	return Box{Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)}, Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)}}
}

// Grow moves every face outwards by n.
func (b Box) Grow(n int) Box { return Box{b.Min.Offset(-n), b.Max.Offset(n)} }

// Union returns the smallest box around both.
func (b Box) Union(c Box) Box { return Box{Around(b.Min, c.Min).Min, Around(b.Max, c.Max).Max} }

// Intersect returns the voxels in both, which must overlap.
func (b Box) Intersect(c Box) Box { return Box{Around(b.Min, c.Min).Max, Around(b.Max, c.Max).Min} }

// Overlaps reports whether the boxes share a voxel.
func (b *Box) Overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y && b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}
