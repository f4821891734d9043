package wind

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

// The waves' lengths fall from the longest, in metres, by a ratio.
const (
	waveBands   = 12
	longestWave = 14.0
	waveRatio   = 0.66
	gravity     = 9.81
)

// rippleSlope is the standard deviation of the slope of the look's own ripples at a strength of 1, which the waves take the place of.
const rippleSlope = 0.019

// faintest is the share of the steepest wave's slope below which one is left out.
const faintest = 0.1

// breakingWind is where the first whitecaps show, in metres a second: a moderate breeze.
const breakingWind = 6.5

// seaAt has waves of equal slope up to a length that grows with the square of the wind, as on a lake. Each runs at the speed of its length in deep water.
func seaAt(l *look.Look, voxelMetres, heading, seconds float64) (s Sea) {
	speed := l.Weather.Wind
	peak := max(0.13*speed*speed, 0.9)
	// About half of what Cox and Munk measured on the open sea.
	slope := min(math.Hypot(l.Surface.Ripples*rippleSlope, l.Wind.Waves*0.012*math.Pow(speed, 0.85)), 0.3)
	var slopes, crests float64 // their sums of squares
	for n := range waveBands {
		metres := longestWave * math.Pow(waveRatio, float64(n))
		strength := max(math.Exp(-0.7*metres*metres/(peak*peak))-faintest, 0) * math.Pow(metres/peak, 0.15)
		// Short waves stray further from the wind.
		b := band{voxels: metres / voxelMetres, seconds: math.Sqrt(2 * math.Pi * metres / gravity), skew: (0.1 + 0.045*float64(n)) * float64(1-n%2*2)}
		b.each(n, heading, seconds, func(i int, along mgl64.Vec2, share float64, phase uint32) {
			own, crest := strength*share, strength*share*math.Sqrt(metres)
			s.Waves[2*n+i] = Wave{[2]uint32{angle(along[0] / b.voxels), angle(along[1] / b.voxels)}, phase, float32(b.voxels), pair(along), float32(own), float32(crest)}
			slopes, crests = slopes+own*own, crests+crest*crest
		})
	}
	// A sine's variance is half its square, and that of a slope is shared by two axes.
	for i := range s.Waves {
		s.Waves[i].Slope *= float32(slope * 2 / math.Sqrt(slopes))
		s.Waves[i].Crest *= float32(math.Sqrt(2 / crests))
	}
	// The share that is white goes by the cube of the wind beyond the first.
	white := min(5e-5*math.Pow(max(speed*math.Sqrt(l.Wind.Waves)-breakingWind+2, 0), 3), 0.16)
	s.Slope, s.Breaks = float32(slope), float32(min(math.Sqrt2*math.Erfcinv(2*white), never))
	if speed*math.Sqrt(l.Wind.Waves) < breakingWind {
		s.Breaks = never
	}
	return s
}

// never is a height that no crest reaches.
const never = 9

// Breaking reports whether there are whitecaps.
func (s *Sea) Breaking() bool { return s.Slope > 0 && s.Breaks < never }
