package mix

import (
	"math"
	"math/bits"
	"math/cmplx"

	"karst/sound/internal/dsp"
)

// The range of [Room.Decay], in seconds.
const (
	ShortestDecay = 0.08
	LongestDecay  = 30
)

const lines = 16

// lineLengths are primes, in frames, from 19 to 81 ms. They never change, so the pitch of what rings never does.
var lineLengths = [lines]int{907, 1009, 1103, 1217, 1361, 1483, 1627, 1801, 1987, 2179, 2399, 2647, 2909, 3203, 3527, 3889}

// A tail is the late reverberation: a feedback delay network whose lines each lose as much of every band as the decay asks.
// They are mixed without loss, by a Hadamard matrix and by rotations that turn slowly, so that no note rings on by itself.
type tail struct {
	boom        dsp.Filter // it keeps out the lowest notes, which would only drone
	diffusers   [4]delay
	lines       [lines]line
	turn, speed [lines / 2]complex128
	decay, aim  Bands
	// fed is the factor that gives the ringing an energy of 1, now and a block ago.
	fed, wasFed Bands
}

type delay struct {
	samples []float64
	at      int
}

type line struct {
	delay
	gain, wasGain float64
	low, high     dsp.Filter
	out           [block]float64
}

func (t *tail) init() {
	for i, frames := range [...]int{67, 109, 173, 281} {
		t.diffusers[i].samples = make([]float64, frames)
	}
	for i, frames := range lineLengths {
		t.lines[i].samples = make([]float64, frames)
	}
	for i := range t.turn {
		hertz := 0.11 + 0.043*float64(i)
		t.turn[i], t.speed[i] = cmplx.Rect(1, float64(i)), cmplx.Rect(1, 2*math.Pi*hertz/Rate)
	}
	t.decay, t.aim, t.boom = Evenly(1), Evenly(1), dsp.HighPass(110, dsp.Flat)
	t.tune()
}

// aimAt sets the decay to glide to. It gets there quickly if the room has had none.
func (t *tail) aimAt(decay Bands, first bool) {
	const apart = 8 // the greatest ratio of a band's decay to the middle one's, which the shelves can keep to
	middle := within(decay[1], ShortestDecay, LongestDecay)
	for band, seconds := range decay {
		t.aim[band] = within(seconds, max(middle/apart, ShortestDecay), min(middle*apart, LongestDecay))
	}
	if first && t.silent() {
		t.decay = t.aim
		t.tune()
	}
}

func (t *tail) silent() bool {
	return math.Abs(t.lines[0].out[0])+math.Abs(t.lines[1].out[block/2]) < 1e-7
}

func (t *tail) tune() {
	// An octave from its corner a shelf still has a seventeenth of its effect, so the bands are set a little further apart than is asked.
	const near, far = 1.0 / 17, 1.0 / 4097
	var asked Bands // decibels a frame
	for band, seconds := range t.decay {
		asked[band] = -60 / (seconds * Rate)
	}
	loss := asked
	for range 3 {
		low, high := loss[0]-loss[1], loss[2]-loss[1]
		for band, got := range (Bands{low*(1-near) + high*far, (low + high) * near, low*far + high*(1-near)}) {
			loss[band] = min(loss[band]+asked[band]-loss[1]-got, asked[band]*0.6)
		}
	}
	var kept Bands // the mean share of the energy that gets through a line
	for i := range t.lines {
		l, frames := &t.lines[i], float64(lineLengths[i])
		l.gain = math.Pow(10, loss[1]*frames/20)
		l.low.Tune(dsp.LowShelf(lowEdge, (loss[0]-loss[1])*frames))
		l.high.Tune(dsp.HighShelf(highEdge, (loss[2]-loss[1])*frames))
		for band := range kept {
			kept[band] += math.Pow(10, asked[band]*frames/10) / lines
		}
	}
	for band, share := range kept {
		t.fed[band] = math.Sqrt((1 - share) / share)
	}
}

func (t *tail) addTo(ears *[2][block]float64, feed *[block]float64) {
	if t.wasFed = t.fed; t.decay != t.aim {
		const fastest = 1.015 // a block, which doubles it in an eighth of a second. The shelves change in steps, so those must be small
		for band, seconds := range t.decay {
			t.decay[band] = within(glide(seconds, t.aim[band], levelGlide), seconds/fastest, seconds*fastest)
		}
		t.tune()
	}
	for i, x := range feed {
		feed[i] = t.boom.Next(x)
	}
	for i := range t.diffusers {
		t.diffusers[i].diffuse(feed)
	}
	for i := range t.lines {
		t.lines[i].read()
	}
	t.scatter()
	for i := range block { // each row of the matrix is a sum of all the lines, and no two are alike
		ears[0][i] += t.lines[5].out[i]
		ears[1][i] += t.lines[10].out[i]
	}
	for pair := range t.turn {
		a, b, turn := &t.lines[pair].out, &t.lines[lines-1-pair].out, t.turn[pair]
		for i := range block {
			turn *= t.speed[pair]
			both := complex(a[i], b[i]) * turn
			a[i], b[i] = real(both), imag(both)
		}
		t.turn[pair] = turn / complex(cmplx.Abs(turn), 0)
	}
	for i := range t.lines {
		// These signs are no row of the matrix, which would gather all that is fed into one line again.
		t.lines[i].write(feed, float64(1-2*(bits.OnesCount(uint(i&(i>>2)&3))&1)))
	}
}

// scatter multiplies by the Hadamard matrix, which makes everything four times as large.
func (t *tail) scatter() {
	for span := 1; span < lines; span *= 2 {
		for first := range lines {
			if first&span == 0 {
				a, b := &t.lines[first].out, &t.lines[first+span].out
				for i := range block {
					a[i], b[i] = a[i]+b[i], a[i]-b[i]
				}
			}
		}
	}
}

// diffuse smears samples out in time, and keeps their spectrum.
func (d *delay) diffuse(samples *[block]float64) {
	const feedback = 0.62
	for i, x := range samples {
		old := d.samples[d.at]
		x += feedback*old + 1e-20 // which keeps clear of denormal numbers
		d.samples[d.at], samples[i] = x, old-feedback*x
		if d.at++; d.at == len(d.samples) {
			d.at = 0
		}
	}
}

func (l *line) read() {
	n := copy(l.out[:], l.samples[l.at:])
	copy(l.out[n:], l.samples)
	low, high := l.low, l.high
	for i, x := range &l.out {
		l.out[i] = high.Next(low.Next(x)) * (l.wasGain + (l.gain-l.wasGain)*float64(i+1)/block)
	}
	l.low, l.high, l.wasGain = low, high, l.gain
}

func (l *line) write(feed *[block]float64, sign float64) {
	for i, x := range &l.out {
		l.samples[l.at] = (x + sign*feed[i]) / 4
		if l.at++; l.at == len(l.samples) {
			l.at = 0
		}
	}
}
