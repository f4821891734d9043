package render

import (
	"cmp"
	"math"

	"karst/render/internal/sky"
	"karst/world"
)

// LookSeconds returns the look's clock, which lamps flicker by unless [Scene.Flicker] stands in for it.
func (s *Scene) LookSeconds() float64 { return sky.Seconds(&s.Look.Sky) }

// flicker is a scene's lamps as they are at its time.
type flicker struct {
	of      *Lights
	seconds float64
	lamps   []world.Lamp
}

// sync follows a scene, and returns the greatest share by which flicker has changed a lamp's light.
func (f *flicker) sync(s *Scene) (change float64) {
	if !s.Lights.Flicker() {
		*f = flicker{lamps: s.Lights.Lamps()}
		return 0
	}
	seconds := cmp.Or(s.Flicker, s.LookSeconds())
	if s.Lights == f.of && seconds == f.seconds {
		return 0
	}
	now := make([]world.Lamp, len(s.Lights.lamps)) // the mirror keeps the last
	for i, l := range s.Lights.lamps {
		if now[i] = l.When(seconds); i < len(f.lamps) && l.Flickers() && now[i] != f.lamps[i] {
			change = max(change, slightChange, relativeChange(float64(now[i].Power), float64(f.lamps[i].Power)))
		}
	}
	*f = flicker{s.Lights, seconds, now}
	return change
}

// flickerLag is the share of a flickering lamp's light by which a history may trail it.
const flickerLag = 0.03

// memoryOnFlicker is far shorter than that for a light that is being dragged, since a history that trails flicker flattens it.
func memoryOnFlicker(change float64) memory {
	const refreshFrames = 6 // that the cache takes to gain as many samples as a pixel does in one
	samples := min(float32(flickerLag/change), memoryOnEdit.light)
	return memory{light: samples, bounce: samples, picture: samples, cache: float32(math.Pow(float64(samples/(samples+1)), refreshFrames)), shadowsMoved: true}
}

// steady returns the lights without their flicker.
func (l *Lights) steady() *Lights {
	if !l.Flicker() {
		return l
	}
	lamps := make([]world.Lamp, len(l.lamps))
	for i, lamp := range l.lamps {
		lamp.Flicker = world.Flicker{}
		lamps[i] = lamp
	}
	return NewLights(lamps...)
}
