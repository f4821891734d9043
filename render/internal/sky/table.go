package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The size of a [Table]. Rows crowd towards the horizon, which is the middle one.
const (
	Columns = 64
	Rows    = 2*horizon + 1
	horizon = 32
)

// A Table is the radiance of every direction, as tableLight in shaders/sky.glsl blends it.
// Rows rise from the nadir, and columns run anticlockwise.
type Table [Rows][Columns][4]float32

type rgb = mgl64.Vec3

// Times multiplies two colours.
func Times(a, b rgb) rgb { return rgb{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// Blend goes from a at 0 to b at 1.
func Blend(a, b rgb, t float64) rgb {
	return rgb{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

// Grey has the same in each channel.
func Grey(v float64) rgb { return rgb{v, v, v} }

// Luminance is that of linear sRGB.
func Luminance(c rgb) float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// Smoothstep is GLSL's, and may also fall.
func Smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func elevationOf(row float64) float64 {
	s := mgl64.Clamp(row/horizon-1, -1, 1)
	return s * math.Abs(s) * math.Pi / 2
}

func rowOf(elevation float64) float64 {
	return horizon * (1 + math.Copysign(math.Sqrt(math.Abs(elevation)/(math.Pi/2)), elevation))
}

func (t *Table) at(row, column int) rgb {
	c := &t[row][column]
	return rgb{float64(c[0]), float64(c[1]), float64(c[2])}
}

func (t *Table) set(row, column int, c rgb) {
	t[row][column] = [4]float32{float32(c[0]), float32(c[1]), float32(c[2])}
}

// levelShare is the part of the light on level ground that a row gives, if all rows are as bright.
func levelShare(row int) float64 {
	low, high := math.Sin(max(elevationOf(float64(row)-0.5), 0)), math.Sin(elevationOf(float64(row)+0.5))
	return high*high - low*low
}

// Mean returns the radiance of an even sky that would light level ground as the table does.
func (t *Table) Mean() (mean rgb) {
	for row := horizon; row < Rows; row++ {
		share := levelShare(row) / Columns
		for column := range Columns {
			mean = mean.Add(t.at(row, column).Mul(share))
		}
	}
	return mean
}

// fillGround makes what is below the horizon a haze over plain ground, so that a model's underside is not black.
func (t *Table) fillGround(ground rgb) {
	for row := range horizon {
		haze := GroundHaze(math.Sin(elevationOf(float64(row))))
		for column := range Columns {
			t.set(row, column, Blend(ground, t.at(horizon, column), haze))
		}
	}
}
