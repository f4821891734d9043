package mix

import (
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/internal/dsp"
)

// A Source makes a sound. The device's goroutine calls it, so it must neither allocate nor wait.
type Source interface {
	// Fill writes the next samples into two silent buffers of one length, and reports whether more follow.
	// The left is the middle plus the side, and the right is the middle less it.
	Fill(middle, side []float64) (more bool)
}

// A Path is how a sound gets to the listener. Its numbers are factors of amplitude.
type Path struct {
	Direct Bands
	// From leads towards the sound. Its length is 1 for a point, and less for what is spread out, down to 0 for all around.
	From mgl64.Vec3
	// Width is how much of the source's own stereo is kept, from 0 to 1.
	Width float64
	// Early is how much of it the room echoes, and Late how much of it rings there.
	Early, Late Bands
}

// loudest is the largest factor of a path, far above any that is meant.
const loudest = 64

// sound returns the path with every number in its range, since one bad sample would ring in the room for good.
func (p Path) sound() Path {
	return Path{Direct: soundGain(p.Direct), Early: soundGain(p.Early), Late: soundGain(p.Late), From: atMostUnit(p.From), Width: within(p.Width, 0, 1)}
}

func soundGain(b Bands) Bands {
	return Bands{within(b[0], 0, loudest), within(b[1], 0, loudest), within(b[2], 0, loudest)}
}

func atMostUnit(v mgl64.Vec3) mgl64.Vec3 {
	if length := v.Len(); length < math.MaxFloat64 {
		return v.Mul(1 / max(length, 1))
	}
	return mgl64.Vec3{}
}

// Placed is a voice and its path.
type Placed struct {
	Voice *Voice
	Path  Path
}

// A Voice is a source as one mixer plays it.
type Voice struct {
	// Sudden has it begin at its whole level, for a sound that has an attack of its own. Otherwise it fades in.
	Sudden bool

	source Source
	ended  atomic.Bool

	shot, mixing, leaving bool
	aim, path             Path
	gains                 gains // at the end of the last block
	low, high             dsp.Filter
	trail                 [2][trail + block]float64 // what each ear is given, before its delay
}

// trail is the samples by which the far ear may be late, and two to interpolate with.
const trail = earsApart + 2

// earsApart is in samples. A head is 30 wide, but that much sounds hollow from loudspeakers.
const earsApart = 20

// NewVoice returns a voice that is silent until a [Scene] has it.
func NewVoice(s Source) *Voice {
	return &Voice{source: s, low: dsp.LowPass(lowEdge, dsp.Flat), high: dsp.LowPass(highEdge, dsp.Flat)}
}

// Ended reports that the source has no more. Any goroutine may call it.
func (v *Voice) Ended() bool { return v.ended.Load() }

// gains is a path as a head hears it.
type gains struct {
	ears  [2]Bands
	delay [2]float64 // samples
	side  float64
	room  [2]Bands // early and late
}

// shadow is how much of each band's power goes over to the near ear. A head is small beside a low sound.
var shadow = Bands{0.5, 0.75, 0.9}

// panned returns what each ear gets of a sound from a direction. The two have the same power together from any side.
func panned(gain Bands, from mgl64.Vec3, h Head) (ears [2]Bands) {
	const dullerBehind = 0.35 // of the high band
	right := mgl64.Clamp(from.Dot(h.Right), -1, 1)
	gain[2] *= 1 - dullerBehind*max(0, -from.Dot(h.Forward))
	for band, g := range gain {
		ears[0][band], ears[1][band] = g*math.Sqrt(1-shadow[band]*right), g*math.Sqrt(1+shadow[band]*right)
	}
	return ears
}

func (p Path) heardBy(h Head) gains {
	right := mgl64.Clamp(p.From.Dot(h.Right), -1, 1)
	return gains{
		ears: panned(p.Direct, p.From, h), room: [2]Bands{p.Early, p.Late},
		delay: [2]float64{earsApart * max(right, 0), earsApart * max(-right, 0)},
		side:  p.Width * min(p.Direct[0], p.Direct[1], p.Direct[2]), // it has no bands, so it must not leak what rock has taken
	}
}

func (v *Voice) begin(h Head) {
	if v.path = (Path{From: v.aim.From, Width: v.aim.Width}); v.Sudden {
		v.path = v.aim
	}
	v.gains, v.mixing, v.Sudden = v.path.heardBy(h), true, false
}

// addTo mixes a block, and reports whether the voice is to have another.
func (v *Voice) addTo(b *bus, h Head) bool {
	b.middle, b.side = [block]float64{}, [block]float64{}
	if !v.source.Fill(b.middle[:], b.side[:]) {
		v.ended.Store(true)
	}
	p := &v.path
	p.Direct, p.Early, p.Late = glided(p.Direct, v.aim.Direct, levelGlide), glided(p.Early, v.aim.Early, levelGlide), glided(p.Late, v.aim.Late, levelGlide)
	p.From, p.Width = glided(p.From, v.aim.From, levelGlide), glide(p.Width, v.aim.Width, levelGlide)
	was, is := v.gains, p.heardBy(h)
	v.gains = is
	for i, x := range &b.middle {
		t := float64(i+1) / block
		low, notHigh := v.low.Next(x), v.high.Next(x)
		side := b.side[i] * (was.side + (is.side-was.side)*t)
		left, right := side, -side
		for band, part := range (Bands{low, notHigh - low, x - notHigh}) {
			left += part * (was.ears[0][band] + (is.ears[0][band]-was.ears[0][band])*t)
			right += part * (was.ears[1][band] + (is.ears[1][band]-was.ears[1][band])*t)
			b.toRoom[early][i][band] += part * (was.room[early][band] + (is.room[early][band]-was.room[early][band])*t)
			b.toRoom[late][i][band] += part * (was.room[late][band] + (is.room[late][band]-was.room[late][band])*t)
		}
		v.trail[0][trail+i], v.trail[1][trail+i] = left, right
	}
	for ear := range v.trail {
		given := &v.trail[ear]
		for i := range block {
			delay := was.delay[ear] + (is.delay[ear]-was.delay[ear])*float64(i+1)/block
			at, share := trail+i-int(delay), delay-float64(int(delay))
			b.ears[ear][i] += given[at] + (given[at-1]-given[at])*share
		}
		copy(given[:trail], given[block:])
	}
	const unheard = 1e-5 // -100 dB
	return !v.Ended() && (!v.leaving || mgl64.Vec3(p.Direct).Add(p.Early).Add(p.Late).Len() > unheard)
}
