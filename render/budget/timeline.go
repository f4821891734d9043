package budget

import (
	"math"
	"slices"
	"time"
)

// Window is how many frames a [Timeline] holds: two seconds at 60 Hz.
const Window = 120

// A Timeline holds the time that each part of the last frames took. The zero value is
// empty. Once it has met every name, it does not allocate.
type Timeline struct {
	frames int // since it was cleared
	total  track
	parts  []*track
}

// A track is a ring of milliseconds.
type track struct {
	name string
	ms   [Window]float32
}

// Begin starts a frame, in which nothing has taken any time yet.
func (t *Timeline) Begin() {
	at := t.frames % Window
	t.total.ms[at] = 0
	for _, part := range t.parts {
		part.ms[at] = 0
	}
	t.frames++
}

// Add counts time towards a part of the frame last begun, and towards the whole.
func (t *Timeline) Add(name string, spent time.Duration) {
	t.AddBeside(name, spent)
	t.total.ms[t.newest()] += milliseconds(spent)
}

// AddBeside is Add for work that does not lengthen the frame: it is within another part, or on another thread.
func (t *Timeline) AddBeside(name string, spent time.Duration) {
	i := slices.IndexFunc(t.parts, func(part *track) bool { return part.name == name })
	if i < 0 {
		i, t.parts = len(t.parts), append(t.parts, &track{name: name})
	}
	t.parts[i].ms[t.newest()] += milliseconds(spent)
}

// Frames returns how many have been begun since the timeline was cleared.
func (t *Timeline) Frames() int { return t.frames }

// Clear forgets every frame.
func (t *Timeline) Clear() { t.frames = 0 }

func (t *Timeline) newest() int { return (t.frames + Window - 1) % Window }

func milliseconds(d time.Duration) float32 { return float32(d.Seconds() * 1000) }

// history returns a copy of a track's frames, oldest first.
func (t *Timeline) history(of *track) []float32 {
	if t.frames <= Window {
		return slices.Clone(of.ms[:t.frames])
	}
	return slices.Concat(of.ms[t.frames%Window:], of.ms[:t.frames%Window])
}

// percentiles returns the median and the 99th percentile, by nearest rank.
func percentiles(history []float32) (median, p99 float64) {
	if len(history) == 0 {
		return 0, 0
	}
	var room [Window]float32
	sorted := append(room[:0], history...)
	slices.Sort(sorted)
	rank := func(share float64) float64 { return float64(sorted[int(math.Ceil(share*float64(len(sorted))))-1]) }
	return rank(0.5), rank(0.99)
}
