package offline

import (
	"context"
	"math"
	"slices"

	"karst/render/look"
	"karst/scene"
)

// A film's frames are never metered one by one, so that their exposure cannot flicker, or depend on which of them a machine is given.

// leastReadings is how many sides a turntable is metered from, and the fewest steps in which a keyed film is.
const leastReadings = 4

func fixed(l *look.Look, stops float64) {
	l.Exposure.Metered, l.Exposure.EV = false, math.Round(100*stops)/100
}

func (s *Studio) reading(ctx context.Context, p Picture, key Key) (stops float64, _ error) {
	p.Camera, p.Look = key.Camera, key.Look
	s.Renderer.Reset() // as for a frame
	developer, err := s.survey(ctx, p, meterSide)
	if err != nil {
		return 0, err
	}
	return developer.Stops(), nil
}

// steadied gives each key the manual exposure that its meter chooses.
func (s *Studio) steadied(ctx context.Context, p Picture, f Film) ([]Key, error) {
	keys, readings := slices.Clone(f.Keys), 1
	if f.orbits() {
		readings = leastReadings
	}
	for i, key := range keys {
		if !key.Look.Exposure.Metered {
			continue
		}
		sum := 0.0
		for n := range readings {
			stops, err := s.reading(ctx, p, f.turned(key, float64(n)/float64(readings)))
			if err != nil {
				return nil, err
			}
			sum += stops
		}
		fixed(&keys[i].Look, sum/float64(readings))
	}
	return keys, nil
}

// A meter exposes a film that flies, or whose keys change its light or its view, from readings at even steps through it.
type meter struct {
	// follows has the exposure fade from reading to reading, as a camera on the move or a time lapse needs.
	// Otherwise it is that of the brightest throughout, so that a light that is keyed to fade is seen to.
	follows  bool
	steps    int
	readings map[int]float64 // by step, less the look's own compensation
}

// newMeter returns nil for a film that [Studio.steadied] will do for.
func (f Film) newMeter() *meter {
	const framesAStep, mostSteps = 12, 32
	a := f.Animation
	// The passages between two cameras may be far darker than either.
	flies := len(f.Keys) > 1 && !slices.ContainsFunc(f.Keys, func(k Key) bool { return !k.Look.Exposure.Metered })
	keyed := a != nil && (len(a.LookTracks) > 0 || a.movesCamera() ||
		slices.ContainsFunc(slices.Collect(a.Objects.Animated()), func(o *scene.Object) bool { return len(o.Tracks) > 0 }))
	if !flies && !keyed {
		return nil
	}
	m := &meter{steps: leastReadings, readings: map[int]float64{}}
	m.follows = len(f.Keys) > 1 || a.movesCamera() || a.keysHour()
	if m.follows {
		m.steps = min(max(f.Length/framesAStep, leastReadings), mostSteps)
	}
	m.steps = min(m.steps, f.Length-1)
	return m
}

// expose gives a frame's look its manual exposure.
func (m *meter) expose(ctx context.Context, s *Studio, p Picture, f Film, frame int, l *look.Look) error {
	place := float64((frame-1)*m.steps) / float64(f.Length-1)
	first, last := 0, m.steps
	if m.follows {
		first, last = int(place), int(math.Ceil(place))
	}
	stops := math.Inf(1)
	for step := first; step <= last; step++ {
		if _, read := m.readings[step]; !read {
			at := 1 + step*(f.Length-1)/m.steps
			then, picture, err := f, p, error(nil)
			if f.Animation != nil {
				if then, picture, err = f.posed(ctx, p, at); err != nil {
					return err
				}
			}
			key := then.at(at)
			key.Look.Exposure.Metered, key.Look.Exposure.EV = true, 0
			if m.readings[step], err = s.reading(ctx, picture, key); err != nil {
				return err
			}
		}
		stops = min(stops, m.readings[step])
	}
	if m.follows {
		stops = m.readings[first] + (m.readings[last]-m.readings[first])*(place-float64(first))
	}
	fixed(l, stops+l.Exposure.EV)
	return nil
}
