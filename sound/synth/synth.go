// Package synth makes sounds from numbers: footsteps, drips, water, wind and rain. Each is a source for package mix, and the same for the same seed.
//
// They are all made of two things. A tone dies away and may rise as it does, as a bubble's or a struck plate's does. Noise is kept to a band.
package synth

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"karst/sound/internal/dsp"
)

const rate = dsp.Rate

// chance is a stream of random numbers.
type chance struct{ pcg rand.PCG }

func newChance(seed uint64) (c chance) {
	c.pcg.Seed(seed, 0x9e3779b97f4a7c15)
	return c
}

// share is from 0 to 1.
func (c *chance) share() float64 { return float64(c.pcg.Uint64()>>11) / (1 << 53) }

// noise is white, with a power of 1.
func (c *chance) noise() float64 { return (c.share() - 0.5) * 3.4641 }

func (c *chance) between(low, high float64) float64 { return low + (high-low)*c.share() }

// pitch is as likely to be in any octave as in another.
func (c *chance) pitch(low, high float64) float64 { return low * math.Pow(high/low, c.share()) }

// about returns a number that is off by up to a share of itself.
func (c *chance) about(n, share float64) float64 { return n * c.between(1-share, 1+share) }

// A tone is a sine that dies away.
type tone struct {
	phase, turn, rise complex128
	left              int // samples
}

// newTone takes the seconds in which it falls to 1/e, and the share by which its pitch rises in that time.
func newTone(gain, hertz, seconds, rise float64) tone {
	const lives = 9 // after which it is 78 dB down
	angle, samples := 2*math.Pi*hertz/rate, seconds*rate
	return tone{phase: complex(gain, 0), turn: cmplx.Rect(math.Exp(-1/samples), angle), rise: cmplx.Rect(1, angle*rise/samples), left: int(lives * samples)}
}

// newBubble rings as one does in water: the smaller, the higher and the shorter, and it rises in pitch as it nears the surface.
func newBubble(gain, hertz, rise float64) tone {
	return newTone(gain, hertz, 1/(0.043*hertz+0.0014*hertz*math.Sqrt(hertz)), rise)
}

func (t *tone) next() float64 {
	t.phase, t.turn, t.left = t.phase*t.turn, t.turn*t.rise, t.left-1
	return imag(t.phase)
}

// A mellow takes off what is above hearing, and the hardest of what is just below.
type mellow [2]dsp.Filter

func newMellow(hertz float64) mellow {
	return mellow{dsp.LowPass(hertz, 0.54), dsp.LowPass(hertz, 1.31)}
}

func (m *mellow) next(x float64) float64 { return m[1].Next(m[0].Next(x)) }

// A Shot is a sound that has been made whole, and plays once.
type Shot struct{ samples []float64 }

// Fill is for the mixer.
func (s *Shot) Fill(middle, _ []float64) bool {
	s.samples = s.samples[copy(middle, s.samples):]
	return len(s.samples) > 0
}

// A take is a shot that is being made. Times are in seconds from its start.
type take struct {
	chance
	samples []float64
}

// span returns some samples from a time on, and lengthens the take to have them.
func (t *take) span(at float64, samples int) []float64 {
	first := int(at * rate)
	t.samples = append(t.samples, make([]float64, max(first+samples-len(t.samples), 0))...)
	return t.samples[first : first+samples]
}

func (t *take) ring(at float64, with tone) {
	for i, to := 0, t.span(at, with.left); i < len(to); i++ {
		to[i] += with.next()
	}
}

// A rush is noise in a band that swells and dies away.
type rush struct {
	gain, hertz, q float64
	attack, decay  float64 // seconds
}

func (t *take) rush(at float64, r rush, gain, pitch float64) {
	if r.gain == 0 {
		return
	}
	const lives = 8
	band, level := dsp.NoiseBand(t.about(r.hertz*pitch, 0.12), r.q), t.about(r.gain*gain, 0.2)
	fall := math.Exp(-1 / (r.decay * rate))
	for i, to := 0, t.span(at, int((r.attack+lives*r.decay)*rate)); i < len(to); i++ {
		swell := float64(i) / (r.attack * rate)
		if swell >= 1 {
			swell, level = 1, level*fall
		}
		to[i] += band.Next(t.noise()) * level * swell * swell * (3 - 2*swell)
	}
}

// A crunch is many small things that break or knock together. Most come early, and most are faint.
type crunch struct {
	count           int
	gain, low, high float64 // the last two are hertz
	seconds         float64 // the mean time before one
}

func (t *take) crunch(at float64, c crunch, gain, length float64) {
	for range c.count {
		hertz, early := t.pitch(c.low, c.high), t.share()*t.share()
		wait := -math.Log(early+1e-3) / 2 // two waits in a row, so that it swells before it thins out
		t.ring(at+max(wait, 0)*c.seconds*length, newTone(gain*c.gain*math.Pow(t.share(), 3)/(1+wait*wait/2), hertz, t.between(0.7, 2.5)/hertz, 0))
	}
}

func (t *take) bubbles(at, seconds float64, count int, gain, low, high float64) {
	for range count {
		hertz, when := t.pitch(low, high), t.share()*t.share()
		t.ring(at+when*seconds, newBubble(gain*(1-when)*math.Pow(t.share(), 2)*math.Sqrt(low/hertz), hertz, t.between(0.03, 0.15)))
	}
}

func (t *take) shot() *Shot {
	t.span(float64(len(t.samples))/rate, rate/50) // for the filters to die away in
	soften, steady := newMellow(11000), dsp.HighPass(35, dsp.Flat)
	for i, x := range t.samples {
		t.samples[i] = soften.next(steady.Next(x))
	}
	return &Shot{t.samples}
}
