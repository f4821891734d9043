// Package mix places voices in stereo, and has a room ring with them.
//
// A device's goroutine calls [Mixer.Read], which allocates nothing and waits for nobody. Any other says what is to be heard,
// and every number glides to what was said, so nothing clicks however seldom or suddenly it changes.
package mix

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/internal/dsp"
)

const (
	// Rate is the frames a second. A frame is a sample for the left ear and one for the right.
	Rate = dsp.Rate
	// Beat is the frames from one of [Mixer.Beats] to the next, which is a tenth of a second.
	Beat = Rate / 10
	// MaxVoices is the most that sound at once, those that are fading out among them.
	MaxVoices = 96
	// Ceiling is the largest sample that comes out. What would be louder is turned down just before.
	Ceiling = 0.9

	block = 120 // frames that are made at a time: 2.5 ms
)

// The shares of the way to its aim that a number goes in a block.
var (
	levelGlide = dsp.Approach(block, 0.06) // which has smoothed over one update when the next comes
	headGlide  = dsp.Approach(block, 0.015)
	recovery   = dsp.Approach(block, 0.25) // of the limiter
)

// Bands has a number for each of the bands about 250, 1,000 and 4,000 Hz.
type Bands = [3]float64

// The edges between the bands, in hertz.
const lowEdge, highEdge = 500, 2000

// Evenly returns one number for all the bands.
func Evenly(n float64) Bands { return Bands{n, n, n} }

// A Scene is all that goes on sounding. It must not be changed once the mixer has it.
type Scene struct {
	Room Room
	// Voices that were in the last scene and are not in this one fade out.
	Voices []Placed
	// Underwater muffles everything.
	Underwater bool
}

// A Head is the way that the listener faces, as unit directions.
type Head struct{ Right, Forward mgl64.Vec3 }

// A Mixer is silent until it is given a volume.
type Mixer struct {
	scene  atomic.Pointer[Scene]
	facing atomic.Pointer[Head]
	volume atomic.Uint64 // the bits of a float64
	frames atomic.Int64
	shots  chan Placed
	beats  chan struct{}

	// The rest is the reader's alone.

	heard  *Scene
	head   Head
	voices []*Voice
	room   room
	bus    bus
	master master
	ready  [2 * block]float32
	taken  int // samples of ready
}

// A bus is one block of what all the voices make.
type bus struct {
	ears         [2][block]float64
	toRoom       [2][block]Bands // early and late
	middle, side [block]float64  // of the voice in hand
}

// New returns a mixer with nothing to play.
func New() *Mixer {
	m := &Mixer{shots: make(chan Placed, MaxVoices), beats: make(chan struct{}, 1), voices: make([]*Voice, 0, MaxVoices), taken: 2 * block}
	m.head = Head{Right: mgl64.Vec3{1, 0, 0}, Forward: mgl64.Vec3{0, 1, 0}}
	m.Face(m.head)
	m.Set(Scene{})
	m.room.init()
	m.master.init()
	return m
}

// Set says what is heard from now on.
func (m *Mixer) Set(s Scene) { m.scene.Store(&s) }

// Face turns the listener's head.
func (m *Mixer) Face(h Head) { m.facing.Store(&h) }

// SetVolume sets the factor of all that comes out.
func (m *Mixer) SetVolume(factor float64) { m.volume.Store(math.Float64bits(factor)) }

// Play has a sound begin at once and go on to its end, whatever the scene. With too many waiting it is left out.
func (m *Mixer) Play(s Source, by Path) {
	v := NewVoice(s)
	v.Sudden, v.shot = true, true
	select {
	case m.shots <- Placed{v, by}:
	default:
	}
}

// Beats has a value after each tenth of a second that has been read, unless the last is still there.
func (m *Mixer) Beats() <-chan struct{} { return m.beats }

// Frames returns how many have been made. It is the clock of all that is played.
func (m *Mixer) Frames() int64 { return m.frames.Load() }

// Read fills a buffer with the next samples, left and right in turn. It is for one goroutine at a time.
func (m *Mixer) Read(samples []float32) {
	for len(samples) > 0 {
		if m.taken == len(m.ready) {
			m.makeBlock()
			m.taken = 0
		}
		n := copy(samples, m.ready[m.taken:])
		samples, m.taken = samples[n:], m.taken+n
	}
}

func (m *Mixer) makeBlock() {
	m.takeNews()
	facing := m.facing.Load()
	m.head = Head{glided(m.head.Right, facing.Right, headGlide), glided(m.head.Forward, facing.Forward, headGlide)}
	m.bus.ears, m.bus.toRoom = [2][block]float64{}, [2][block]Bands{}
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		v.mixing = v.addTo(&m.bus, m.head)
		return !v.mixing
	})
	m.room.addTo(&m.bus, &m.heard.Room, m.head)
	m.master.finish(&m.ready, &m.bus.ears, math.Float64frombits(m.volume.Load()), m.heard.Underwater)
	if m.frames.Add(block)%Beat == 0 {
		select {
		case m.beats <- struct{}{}:
		default:
		}
	}
}

func (m *Mixer) takeNews() {
	if s := m.scene.Load(); s != m.heard {
		m.heard = s
		for _, v := range m.voices {
			if !v.shot {
				v.aim, v.leaving = Path{From: v.aim.From}, true
			}
		}
		for _, p := range s.Voices {
			m.admit(p)
		}
	}
	for len(m.shots) > 0 {
		m.admit(<-m.shots)
	}
}

func (m *Mixer) admit(p Placed) {
	v := p.Voice
	v.aim, v.leaving = p.Path.sound(), false
	if !v.mixing && !v.Ended() && len(m.voices) < MaxVoices {
		v.begin(m.head)
		m.voices = append(m.voices, v)
	}
}

// glided returns three numbers a share of the way to three others.
func glided[T ~[3]float64](from, to T, share float64) T {
	for i := range from {
		from[i] = glide(from[i], to[i], share)
	}
	return from
}

// glide arrives in the end, so that what follows from a number need not be worked out for ever.
func glide(from, to, share float64) float64 {
	if math.Abs(to-from) < 1e-7 {
		return to
	}
	return from + (to-from)*share
}

// within is a clamp that takes what is no number to the low end.
func within(n, low, high float64) float64 {
	if n > low {
		return min(n, high)
	}
	return low
}

// A master is the last stage: the volume, the water over the ears, and a limiter that looks one block ahead.
type master struct {
	volume, sunk float64
	water        [2]dsp.Filter
	held         [2][block]float64
	room         float64 // the most gain that held can take
	gain         float64
}

func (m *master) init() {
	const heardUnderwater = 450 // hertz
	m.water[0], m.water[1] = dsp.LowPass(heardUnderwater, 1), dsp.LowPass(heardUnderwater, 1)
	m.room, m.gain = 1, 1
}

func (m *master) finish(out *[2 * block]float32, ears *[2][block]float64, volume float64, underwater bool) {
	sunk := 0.0
	if underwater {
		sunk = 1
	}
	volume, sunk = glide(m.volume, volume, 2*levelGlide), glide(m.sunk, sunk, levelGlide)
	peak := Ceiling
	for ear := range ears {
		for i, x := range &ears[ear] {
			t := float64(i+1) / block
			x += (m.water[ear].Next(x) - x) * (m.sunk + (sunk-m.sunk)*t)
			x *= m.volume + (volume-m.volume)*t
			if ears[ear][i] = x; math.Abs(x) > peak {
				peak = math.Abs(x)
			}
		}
	}
	gain := min(glide(m.gain, 1, recovery), m.room, Ceiling/peak)
	for i := range block {
		t := float64(i+1) / block
		g := m.gain + (gain-m.gain)*t*t*(3-2*t)
		out[2*i], out[2*i+1] = float32(m.held[0][i]*g), float32(m.held[1][i]*g)
	}
	m.volume, m.sunk, m.held, m.room, m.gain = volume, sunk, *ears, Ceiling/peak, gain
}
