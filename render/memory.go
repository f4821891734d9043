package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A memory is how much of the earlier frames a sample may keep. More is quieter, and slower to follow a change.
type memory struct {
	light, bounce float32 // samples of a pixel's history
	picture       float32 // frames of anti-aliasing
	cache         float32 // the share of each entry's samples
	shadowsMoved  bool    // so each tile of the history is tested against the new samples
	stirred       bool    // by the wind, so each pixel is
	fading        bool    // the picture stands still, and gives way evenly to one with more detail
}

const forever = 1 << 30

var (
	wholeMemory   = memory{light: forever, bounce: forever, picture: forever, cache: 1}
	memoryOnMove  = memory{light: 31, bounce: 31, picture: 7, cache: 0.98}
	memoryOnEdit  = memory{light: 6, bounce: 6, picture: 2, cache: 0.86, shadowsMoved: true}
	memoryOnClimb = memory{light: 31, bounce: 31, picture: 3, cache: 1}
)

func (m memory) and(o memory) memory {
	return memory{min(m.light, o.light), min(m.bounce, o.bounce), min(m.picture, o.picture), min(m.cache, o.cache), m.shadowsMoved || o.shadowsMoved, m.stirred || o.stirred, false}
}

// A doubt limits the memory for some samples, over which what is out of date fades away.
type doubt struct {
	memory
	samples int
}

// doubts are kept apart by cause, so that a camera that goes on moving does not prolong an edit's.
type doubts struct {
	all, light, flicker, wind, camera, chunks doubt
	fade                                      int // samples that are left of one
}

func (d *doubts) memory() memory {
	m := wholeMemory
	for _, doubt := range [...]*doubt{&d.all, &d.light, &d.flicker, &d.wind, &d.camera, &d.chunks} {
		if doubt.samples > 0 {
			m = m.and(doubt.memory)
		}
	}
	if d.fade > 0 {
		// Keeping one frame fewer each time makes the steps equal.
		m.picture, m.fading = float32(max(d.fade-fadeTail, 1)), true
	}
	return m
}

// fadeTail is the samples at the end of a fade, each of which halves what is left of the old picture.
const fadeTail = 3

func (d *doubts) endSample() {
	d.wind.samples = max(d.wind.samples-1, 0)
	d.chunks.samples, d.flicker.samples, d.fade = max(d.chunks.samples-1, 0), max(d.flicker.samples-1, 0), max(d.fade-1, 0)
	d.all.samples, d.light.samples, d.camera.samples = max(d.all.samples-1, 0), max(d.light.samples-1, 0), max(d.camera.samples-1, 0)
}

// forgetAll starts from nothing, after which there is nothing left to doubt.
func (d *doubts) forgetAll() { *d = doubts{all: doubt{samples: 1}} }

// A change in the light is measured from 0 to 1, as the share of it that one frame makes wrong.
const (
	slightChange = 0.001
	quickChange  = 0.1
	suddenChange = 0.4 // from here on, noise is better than the old light
)

// lag is the share by which a history may trail a light that changes steadily.
const lag = 0.25

// samplesFor returns the history that keeps up with a change in each frame.
func samplesFor(change float64) float32 { return float32(mgl64.Clamp(lag/change, 3, 31)) }

func memoryOnRelight(change float64, shadowsMoved bool) memory {
	samples := min(samplesFor(change), memoryOnEdit.light)
	return memory{light: samples, bounce: samples, picture: samples, cache: samples / (samples + 1), shadowsMoved: shadowsMoved}
}

func relativeChange(a, b float64) float64 {
	if a == b {
		return 0
	}
	return math.Abs(a-b) / max(a, b)
}

func colourChange(a, b vec3) (change float64) {
	for i := range a {
		change = max(change, math.Abs(float64(a[i]-b[i]))/float64(max(a[0], a[1], a[2], b[0], b[1], b[2], 1e-20)))
	}
	return change
}

// Moving a light by these amounts in one frame changes its light altogether.
const (
	wholeShift = 40.0 // voxels
	wholeTurn  = 0.6  // radians
)

func shiftChange(a, b mgl64.Vec3) float64 { return a.Sub(b).Len() / wholeShift }
func turnChange(a, b mgl64.Vec3) float64 {
	return a.Normalize().Sub(b.Normalize()).Len() / wholeTurn
}

// lightChange measures what differs between the lights of two scenes.
func lightChange(now, then *Scene) float64 {
	change := max(lampsChange(now.Lights.Lamps(), then.Lights.Lamps()), skyChange(&now.Look.Outdoors, &then.Look.Outdoors), globeChange(now, then))
	a, b := now.Look.Light, then.Look.Light
	if a.Bounces != b.Bounces || a.Caustics != b.Caustics || now.World.VoxelMetres != then.World.VoxelMetres {
		return 1
	}
	if a != b {
		change = max(change, slightChange, relativeChange(a.Headlamp, b.Headlamp), relativeChange(a.HeadlampCone, b.HeadlampCone))
	}
	return change
}

func lampsChange(now, then []world.Lamp) (change float64) {
	if slices.Equal(now, then) {
		return 0
	}
	if len(now) != len(then) {
		return 1
	}
	for i, a := range now {
		b := then[i]
		if a.Off != b.Off || a.Area.Shape != b.Area.Shape {
			return 1
		}
		change = max(change, slightChange, shiftChange(a.At, b.At), relativeChange(float64(a.Power), float64(b.Power)), relativeChange(float64(a.Cone), float64(b.Cone)),
			colourChange(world.Material{Colour: a.Colour}.Linear(), world.Material{Colour: b.Colour}.Linear()))
		if a.Cone > 0 && b.Cone > 0 {
			change = max(change, turnChange(a.Aim, b.Aim))
		}
		if x, y := a.Area, b.Area; x.Shape != world.NoArea {
			change = max(change, turnChange(a.Aim, b.Aim), turnChange(x.Across, y.Across), relativeChange(float64(x.Spread), float64(y.Spread)),
				math.Hypot(float64(x.Width-y.Width), float64(x.Height-y.Height))/wholeShift)
		}
	}
	return change
}

// memoryOnCamera is short for bounce light if the headlamp moves with the camera. Its direct light has no history.
func memoryOnCamera(now, then *Scene) memory {
	m := memoryOnMove
	if now.Look.Light.Headlamp > 0 {
		a, b := now.Lens(), then.Lens()
		change := max(shiftChange(a.Eye, b.Eye), turnChange(a.Gaze, b.Gaze), slightChange) / 2 // its beam is wide and soft
		m.bounce = samplesFor(change)
		m.cache = min(m.cache, m.bounce/(m.bounce+1))
	}
	return m
}
