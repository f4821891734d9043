package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"karst/scene/course"
)

// An Ease is how a key leads to the next. Their numbers are stored in projects.
type Ease uint8

// The eases.
const (
	Linear Ease = iota // at an even pace
	Smooth             // along a curve that flows through keys, rests at the first, the last and any turning point, and never overshoots
	Hold               // not at all, until the next key
)

// EaseNames has the name of each [Ease].
var EaseNames = []string{"linear", "smooth", "hold"}

// String names the ease.
func (e Ease) String() string { return EaseNames[e] }

// UnmarshalText takes one of [EaseNames].
func (e *Ease) UnmarshalText(text []byte) error {
	i := slices.Index(EaseNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("an ease is linear, smooth or hold, not %.40q", text)
	}
	*e = Ease(i)
	return nil
}

// A step is how far a number goes from one key to the next, and in how many frames. Past either end of the keys it is zero.
type step struct{ rise, frames float64 }

func (s step) pace() float64 { return s.rise / max(s.frames, 1) }

// smoothShare returns the share of a step's rise that [Smooth] has made at a share of its time.
func smoothShare(before, own, after step, t float64) float64 {
	if own.rise == 0 {
		return t
	}
	return course.Eased(t, course.PaceBetween(before.pace(), own.pace())/own.pace(), course.PaceBetween(own.pace(), after.pace())/own.pace())
}

// smoothPose returns the pose at a share of the way from a key to the next, along the curve through their neighbours.
func smoothPose(keys []Key, from int, t float64) Pose {
	number := func(of func(Pose) float64, period float64) float64 {
		stepFrom := func(i int) step {
			if i < 0 || i+1 >= len(keys) || keys[i].Ease == Hold {
				return step{}
			}
			rise := of(keys[i+1].Pose) - of(keys[i].Pose)
			if period > 0 {
				rise = math.Remainder(rise, period)
			}
			return step{rise, float64(keys[i+1].Frame - keys[i].Frame)}
		}
		own := stepFrom(from)
		return of(keys[from].Pose) + own.rise*smoothShare(stepFrom(from-1), own, stepFrom(from+1), t)
	}
	p := keys[from].Pose
	for axis := range 3 {
		p.At[axis] = number(func(p Pose) float64 { return p.At[axis] }, 0)
		p.Turn[axis] = tidy(number(func(p Pose) float64 { return p.Turn[axis] }, 360))
	}
	p.Scale = number(func(p Pose) float64 { return p.Scale }, 0)
	return p
}

// LinearKeys returns keys that give the same pose at every frame with no ease, for a format that has none.
func (o *Object) LinearKeys() []Key {
	if !slices.ContainsFunc(o.Keys, func(k Key) bool { return k.Ease != Linear }) {
		return o.Keys
	}
	var keys []Key
	for i, k := range o.Keys {
		keys = append(keys, Key{Frame: k.Frame, Pose: k.Pose})
		if k.Ease == Linear || i+1 == len(o.Keys) {
			continue
		}
		first, next := k.Frame+1, o.Keys[i+1].Frame
		if k.Ease == Hold {
			first = max(first, next-1)
		}
		for frame := first; frame < next; frame++ {
			keys = append(keys, Key{Frame: frame, Pose: o.PoseAt(frame)})
		}
	}
	return keys
}
