package acoustics

import (
	"context"
	"math"
)

// A Room is how a place answers a sound that is made there. Amplitudes are multiples of that which the sound has a metre from its source.
type Room struct {
	RT60   Bands  // seconds in which the reverberation dies away by 60 dB; 0 where nothing comes back twice
	Level  Bands  // the amplitude of all that comes back, but for the echoes: the root of its energy
	Echoes []Echo // the first reflections, earliest first
	// Delay is the seconds until the first echo, before which there is no reverberation either.
	Delay      float64
	FreePath   float64 // the mean metres from one reflection to the next
	Absorption Bands   // the mean share that a reflection takes, openings included
	Sky        float64 // the share of the directions above the horizon that are open
	Underwater bool    // the listener is, and the room is that body of water
}

// Arrived returns when and how loud an arrival is in the room.
func (r Room) Arrived(a Arrival) Echo {
	if r.Underwater {
		return Echo{a.Metres / WaterSpeed, a.From, a.Heard()}
	}
	return Echo{a.Metres / AirSpeed, a.From, a.Heard()}
}

// Room returns the reverberation where the listener is. The error is [ErrBuried] if that is solid.
func (s *Space) Room(ctx context.Context) (Room, error) {
	if err := s.check(s.at); err != nil {
		return Room{}, err
	}
	t := s.newTracer(s.rays, s.at)
	heard := arrivals{span: t.horizon * s.metres}
	t.hear = heard.add
	if err := t.run(ctx, s.Rays); err != nil {
		return Room{}, err
	}
	r := Room{
		RT60: s.ringing(&t.tally), Echoes: s.echoes(), FreePath: t.freePath() * s.metres, Absorption: t.absorption(), Sky: t.sky / max(t.above, 1), Underwater: s.submerged,
	}
	if r.Level = heard.total(r.RT60.Scaled(s.speed)).root(); len(r.Echoes) > 0 {
		r.Delay = r.Echoes[0].Delay
	}
	if r.Level == (Bands{}) { // what rings far off, and out of sight, is not this place's
		r.RT60 = Bands{}
	}
	return r, nil
}

// arrivals sums the energy that gets to the listener within the metres for which rays are followed.
type arrivals struct {
	span        float64
	early, late Bands // in its two halves
}

func (a *arrivals) add(metres float64, energy Bands) {
	if metres < a.span/2 {
		a.early = a.early.plus(energy)
	} else if metres < a.span {
		a.late = a.late.plus(energy)
	}
}

// total adds all that is still to come, if it dies away by 60 dB in some metres.
func (a *arrivals) total(dies Bands) (sum Bands) {
	for band := range sum {
		sum[band] = a.early[band] + a.late[band]/(1-math.Pow(10, -6*a.span/2/dies[band]))
	}
	return sum
}
