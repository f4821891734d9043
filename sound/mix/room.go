package mix

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Room is what a place gives back of a sound. The zero Room gives nothing.
type Room struct {
	// Decay is the seconds in which the ringing falls by 60 dB.
	Decay Bands
	// Late is the root of all the energy of the ringing, for a sound whose own is 1.
	Late Bands
	// Onset is the seconds before the ringing begins.
	Onset float64
	// Echoes are the early reflections. Those past [MaxEchoes] or [LongestEcho] are left out.
	Echoes []Echo
}

// An Echo is one reflection.
type Echo struct {
	Delay float64 // seconds
	Gain  Bands
	From  mgl64.Vec3 // as a [Path] has it
}

// The limits of a room.
const (
	MaxEchoes   = 16
	LongestEcho = 1.3 // seconds
)

// The two things that a room is given.
const (
	early = iota
	late
)

// remembered is the frames that echoes are taken from: a power of two that holds the longest.
const remembered = 1 << 16

// A room plays a [Room]. A delay that glided would bend the pitch, so one set of echoes fades into the next.
type room struct {
	past    [2][remembered][3]float32 // early and late
	now     int
	of      *Room
	was, is taps
	faded   int // frames since is began, up to a beat
	tail    tail
	feed    [block]float64
}

type taps struct {
	echoes [MaxEchoes]tap
	n      int
	onset  int // frames
	late   Bands
}

type tap struct {
	Echo
	frames int
	ears   [2]Bands // at the end of the last block
}

func (r *room) init() {
	r.faded = Beat
	r.tail.init()
}

func (r *room) adopt(of *Room) {
	r.of, r.was, r.is, r.faded = of, r.is, taps{}, 0
	for _, e := range of.Echoes {
		if r.is.n < MaxEchoes && e.Delay >= 0 && e.Delay <= LongestEcho {
			r.is.echoes[r.is.n] = tap{Echo: Echo{Gain: soundGain(e.Gain), From: atMostUnit(e.From)}, frames: int(math.Round(e.Delay * Rate))}
			r.is.n++
		}
	}
	r.is.late = soundGain(of.Late)
	r.is.onset = max(int(within(of.Onset, 0, LongestEcho)*Rate)-lineLengths[0], 0)
	// Nobody hears a small change of the onset, but a steady note would waver at each.
	if change := r.is.onset - r.was.onset; max(change, -change) < r.was.onset/4+Rate/200 {
		r.is.onset = r.was.onset
	}
	if r.is.late != (Bands{}) { // otherwise what rings is left to die as it would have
		r.tail.aimAt(of.Decay, r.was.late == Bands{})
	}
}

func (r *room) addTo(b *bus, of *Room, h Head) {
	if of != r.of && r.faded == Beat {
		r.adopt(of)
	}
	for part := range r.past {
		for i, x := range &b.toRoom[part] {
			r.past[part][(r.now+i)%remembered] = [3]float32{float32(x[0]), float32(x[1]), float32(x[2])}
		}
	}
	r.feed = [block]float64{}
	before := float64(r.faded) / Beat
	r.faded = min(r.faded+block, Beat)
	after := float64(r.faded) / Beat
	if before < 1 {
		r.addTaps(b, &r.was, h, 1-before, 1-after)
	}
	r.addTaps(b, &r.is, h, before, after)
	r.tail.addTo(&b.ears, &r.feed)
	r.now = (r.now + block) % remembered
}

// addTaps adds a set of echoes and feeds the tail, by a share that changes over the block.
func (r *room) addTaps(b *bus, set *taps, h Head, before, after float64) {
	for i := range set.n {
		e := &set.echoes[i]
		ears := panned(mgl64.Vec3(e.Gain).Mul(after), e.From, h)
		for ear := range ears {
			r.addPast(&b.ears[ear], early, e.frames, e.ears[ear], ears[ear])
		}
		e.ears = ears
	}
	var from, to Bands
	for band, gain := range set.late {
		from[band], to[band] = before*gain*r.tail.wasFed[band], after*gain*r.tail.fed[band]
	}
	r.addPast(&r.feed, late, set.onset, from, to)
}

// addPast adds what the room was given some frames ago, with gains that change over the block.
func (r *room) addPast(to *[block]float64, part, ago int, first, last Bands) {
	step := mgl64.Vec3(last).Sub(first).Mul(1.0 / block)
	low, middle, high := first[0], first[1], first[2]
	for i := range to {
		x := &r.past[part][(r.now+i-ago)&(remembered-1)]
		low, middle, high = low+step[0], middle+step[1], high+step[2]
		to[i] += float64(x[0])*low + float64(x[1])*middle + float64(x[2])*high
	}
}
