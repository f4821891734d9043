// Package dsp has the filters that the mixer and the made sounds share. Nothing in it allocates.
package dsp

import "math"

// Rate is the samples a second of all that is played.
const Rate = 48000

// Flat is the Q of a filter that has no peak at its corner.
const Flat = math.Sqrt2 / 2

// A Filter is of the second order, with the bilinear transform's usual coefficients.
type Filter struct {
	b0, b1, b2, a1, a2 float64
	z1, z2             float64
}

func corner(hertz, q float64) (cos, alpha float64) {
	sin, cos := math.Sincos(2 * math.Pi * min(hertz, 0.45*Rate) / Rate)
	return cos, sin / (2 * q)
}

func filter(b0, b1, b2, a0, a1, a2 float64) Filter {
	return Filter{b0: b0 / a0, b1: b1 / a0, b2: b2 / a0, a1: a1 / a0, a2: a2 / a0}
}

// LowPass lets through what is below a frequency.
func LowPass(hertz, q float64) Filter {
	c, alpha := corner(hertz, q)
	return filter((1-c)/2, 1-c, (1-c)/2, 1+alpha, -2*c, 1-alpha)
}

// HighPass lets through what is above a frequency.
func HighPass(hertz, q float64) Filter {
	c, alpha := corner(hertz, q)
	return filter((1+c)/2, -1-c, (1+c)/2, 1+alpha, -2*c, 1-alpha)
}

// NoiseBand lets through what is about a frequency, and gives white noise back at about the power that it had.
func NoiseBand(hertz, q float64) Filter {
	c, alpha := corner(hertz, q)
	gain := alpha * math.Sqrt((1+alpha)/alpha)
	return filter(gain, 0, -gain, 1+alpha, -2*c, 1-alpha)
}

// LowShelf changes what is below a frequency by some decibels.
func LowShelf(hertz, decibels float64) Filter { return shelf(hertz, decibels, 1) }

// HighShelf changes what is above a frequency by some decibels.
func HighShelf(hertz, decibels float64) Filter { return shelf(hertz, decibels, -1) }

// shelf takes a side of 1 for the low one. The high one is its mirror image about a quarter of the rate.
func shelf(hertz, decibels, side float64) Filter {
	c, alpha := corner(hertz, Flat)
	a := math.Pow(10, decibels/40)
	c, slope := c*side, 2*math.Sqrt(a)*alpha
	over, under := a+1-(a-1)*c, a+1+(a-1)*c
	return filter(a*(over+slope), side*2*a*(a-1-(a+1)*c), a*(over-slope), under+slope, side*-2*(a-1+(a+1)*c), under-slope)
}

// Tune gives the filter the response of another, and keeps what is passing through it.
func (f *Filter) Tune(to Filter) {
	to.z1, to.z2 = f.z1, f.z2
	*f = to
}

// Next filters one sample.
func (f *Filter) Next(x float64) float64 {
	x += 1e-20 // so that a dying sound never gets down to denormal numbers, which are slow
	y := f.b0*x + f.z1
	f.z1, f.z2 = f.b1*x-f.a1*y+f.z2, f.b2*x-f.a2*y
	return y
}

// Approach returns the share of the way to its aim that something goes in some samples, if it is a time behind.
func Approach(samples int, seconds float64) float64 {
	return 1 - math.Exp(-float64(samples)/(seconds*Rate))
}
