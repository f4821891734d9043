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

// ForthVoxel returns the voxel of the world that holds the middle of one of the generator's.
func (p GeneratorPose) ForthVoxel(at Pos) Pos { return PosAt(p.Forth(at.Middle())) }

// BackVoxel returns the generator's voxel that holds the middle of one of the world's.
func (p GeneratorPose) BackVoxel(at Pos) Pos { return PosAt(p.Back(at.Middle())) }

// ForthBox returns the box of the world about one of the generator's.
func (p GeneratorPose) ForthBox(b Box) Box { return p.about(b, p.ForthVoxel) }

// BackBox returns the generator's box about one of the world's.
func (p GeneratorPose) BackBox(b Box) Box { return p.about(b, p.BackVoxel) }

func (p GeneratorPose) about(b Box, to func(Pos) Pos) (all Box) {
	if b.Empty() {
		return Box{}
	}
	ends := [2]Pos{b.Min, b.Max.Offset(-1)}
	for i := range 8 {
		all = all.Union(Cube(to(Pos{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}), 1))
	}
	if p.Turn%90 != 0 { // a turned voxel reaches into the columns beside that of its middle
		all = Box{all.Min.Sub(Pos{1, 1, 0}), all.Max.Add(Pos{1, 1, 0})}.Intersect(Everywhere)
	}
	return all
}

// ForthCameras returns the views in the world of some in the generator's frame.
func (p GeneratorPose) ForthCameras(own []Camera) (cameras []Camera) {
	for _, c := range own {
		c.Eye, c.Target = p.Forth(c.Eye), p.Forth(c.Target)
		cameras = append(cameras, c)
	}
	return cameras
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
