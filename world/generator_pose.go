package world

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A GeneratorPose takes a generator's own frame to the world: first a turn about the Z axis, then a move.
// The zero pose changes nothing.
type GeneratorPose struct {
	Move Pos
	Turn int32 // whole degrees from 0 to 359, anticlockwise as seen from above
}

// TurnShift is the number of fractional bits in [GeneratorPose.CosSin].
const TurnShift = 30

// CosSin returns the turn in fixed point. No whole degree comes near a tie in rounding, so it is the same on every machine.
func (p GeneratorPose) CosSin() (cos, sin int64) {
	s, c := math.Sincos(float64(p.Turn) * math.Pi / 180)
	return int64(math.Round(c * (1 << TurnShift))), int64(math.Round(s * (1 << TurnShift)))
}

// Forth returns where a point of the generator's frame lies in the world.
func (p GeneratorPose) Forth(at [3]float64) [3]float64 {
	cos, sin := p.CosSin()
	c, s := float64(cos)/(1<<TurnShift), float64(sin)/(1<<TurnShift)
	return [3]float64{c*at[0] - s*at[1] + float64(p.Move[0]), s*at[0] + c*at[1] + float64(p.Move[1]), at[2] + float64(p.Move[2])}
}

// Back is the inverse of [GeneratorPose.Forth].
func (p GeneratorPose) Back(at [3]float64) [3]float64 {
	return GeneratorPose{Turn: -p.Turn}.Forth([3]float64{at[0] - float64(p.Move[0]), at[1] - float64(p.Move[1]), at[2] - float64(p.Move[2])})
}

// A PinKind is what a generator must make at a pin.
type PinKind uint8

// The kinds of pin. Projects store these numbers.
const (
	PinEntrance PinKind = iota
	PinChamber
	PinExit
)

// PinKinds has the name of each [PinKind].
var PinKinds = []string{"entrance", "chamber", "exit"}

func (k PinKind) String() string {
	if int(k) < len(PinKinds) {
		return PinKinds[k]
	}
	return fmt.Sprintf("pin %d", uint8(k))
}

// ParsePinKind returns the kind with a name. Case does not matter.
func ParsePinKind(name string) (PinKind, error) {
	i := slices.Index(PinKinds, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("there is no kind of pin called %q; the kinds are %s", name, strings.Join(PinKinds, ", "))
	}
	return PinKind(i), nil
}

// A GeneratorPin is a place that a generator's caves must pass through.
type GeneratorPin struct {
	Kind PinKind
	At   Pos // in the generator's own frame, so that it moves with the pose
}
