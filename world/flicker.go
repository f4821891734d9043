package world

import "math"

// A FlickerKind is how a lamp's light wavers.
type FlickerKind uint8

// The kinds of flicker.
const (
	Steady     FlickerKind = iota
	Torch                  // it billows all the time
	Candle                 // it is calm, and gutters in a draught now and then
	FaultyTube             // it is steady, but for fits of blinking
)

// Flicker is how a lamp changes with time. The zero Flicker is steady.
type Flicker struct {
	Kind   FlickerKind
	Amount float32 // the greatest share of its power that it loses, or that a flame gains
	Speed  float32 // 1 is natural
	Seed   uint64
}

// Flickers reports whether the lamp's light depends on the time.
func (l Lamp) Flickers() bool { return !l.Off && l.Flicker.Kind != Steady && l.Flicker.Amount > 0 }

// leastGain keeps a lamp that blinks out among the lights, whose number decides which kernels draw a picture.
const leastGain = 0.001

// When returns the lamp as it is at a time, which is all that it depends on. A flame averages its power,
// and sways by up to half its radius, so its shadows dance.
func (l Lamp) When(seconds float64) Lamp {
	if !l.Flickers() {
		return l
	}
	f := l.Flicker
	t, amount := seconds*float64(f.Speed), float64(f.Amount)
	change, sway := 0.0, amount*float64(l.Radius)/2
	switch f.Kind {
	case Torch:
		change = 0.4*f.wave(1.9*t, 0) + 0.37*f.wave(5.3*t, 1) + 0.23*f.wave(11.7*t, 2)
	case Candle:
		draught := 0.15 + 0.85*min(max(2*f.wave(0.45*t, 0), 0), 1)
		change, sway = 0.2*f.wave(1.3*t, 1)+0.8*draught*f.wave(12.3*t, 2), sway*draught
	default:
		if sway = 0; f.wave(0.9*t, 0) > 0.35 && f.draw(math.Floor(13*t), 1) > -0.1 {
			change = -1
		}
	}
	l.Power = float32(min(float64(l.Power)*max(1+amount*change, leastGain), maxLampPower))
	for axis := 0; axis < 3 && l.Area.Shape == NoArea; axis++ {
		l.At[axis] += sway / math.Sqrt(3) * f.wave(3.1*t, uint64(3+axis))
	}
	return l
}

// draw returns a number from -1 to 1 for a whole step of one of the lamp's sequences.
func (f Flicker) draw(step float64, sequence uint64) float64 {
	h := f.Seed*0xd1342543de82ef95 + uint64(int64(step))*0x9e3779b97f4a7c15 + sequence*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return float64(h>>11)/(1<<52) - 1
}

// wave goes smoothly through a sequence's draws. Each lamp has its own phase, so that no two turn together.
func (f Flicker) wave(t float64, sequence uint64) float64 {
	t += f.draw(-1, ^sequence)
	step := math.Floor(t)
	t -= step
	from := f.draw(step, sequence)
	return from + (f.draw(step+1, sequence)-from)*t*t*(3-2*t)
}
