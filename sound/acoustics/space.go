// Package acoustics follows sound through voxels. It gives the reverberation of a place, and the ways by which a sound gets there.
//
// Places are in voxels, and all else is in metres and seconds. Directions are of length 1, in the world's axes.
// The same question always gets the same answer, and nothing is kept from one world to the next, so an edit is heard at once.
//
// Rays leave the listener, and are mirrored or scattered at each wall. They measure the mean free path and the mean absorption, which
// Eyring's formula turns into a time. A ray that leaves for the sky is wholly absorbed, and steps of one voxel count as one slope, since
// sound is too long to meet them. A source is heard through walls by the mass law, and round them by a search of the open air.
//
// The tests hold rooms to Eyring's formula, a box's echoes to their geometry, and a response's decay to Schroeder's integral in each band.
// With no filter for the band, a response of rock seems to ring up to a fifth longer than its time, as the low band outlasts the rest.
package acoustics

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Bands has a figure for each of [world.SoundBands].
type Bands [3]float64

// The bands.
const (
	Low = iota
	Mid
	High
)

var whole = Bands{1, 1, 1}

// Scaled returns each figure times one.
func (b Bands) Scaled(by float64) Bands { return Bands{b[0] * by, b[1] * by, b[2] * by} }

// Times returns each figure times that of the same band.
func (b Bands) Times(o Bands) Bands { return Bands{b[0] * o[0], b[1] * o[1], b[2] * o[2]} }

func (b Bands) plus(o Bands) Bands { return Bands{b[0] + o[0], b[1] + o[1], b[2] + o[2]} }
func (b Bands) rest() Bands        { return Bands{1 - b[0], 1 - b[1], 1 - b[2]} }
func (b Bands) root() Bands        { return Bands{math.Sqrt(b[0]), math.Sqrt(b[1]), math.Sqrt(b[2])} }
func (b Bands) most() float64      { return max(b[0], b[1], b[2]) }

// Decibels returns the level of an amplitude. That of silence is -120.
func Decibels(amplitude float64) float64 { return max(20*math.Log10(amplitude), -120) }

// The speeds of sound at 20 °C, in metres a second.
const (
	AirSpeed   = 343.0
	WaterSpeed = 1481.0
)

// airLoss is the rate at which air takes energy, for each metre: 1.1, 5 and 22.9 dB a kilometre, as at 20 °C and 70% humidity.
var airLoss = Bands{1.1, 5, 22.9}.Scaled(math.Ln10 / 10 / 1000)

// ErrBuried says that a place is not one where sound can be made or heard.
var ErrBuried = errors.New("inside a solid voxel")

// Options change how sound is followed. The zero value is right for a listener who moves.
type Options struct {
	Rays       int      // zero is 256
	Absorption *float64 // if not nil, that of every material in every band
	NoAir      bool     // the air absorbs nothing
}

const usualRays = 256

// A Space is what surrounds a listener in one world. It is cheap to make, and keeps what its questions read,
// so ask one all that is to be known of a moment. It is not safe for concurrent use.
type Space struct {
	Options
	view      world.View
	at        mgl64.Vec3
	metres    float64 // of a voxel
	submerged bool    // sound goes through the water, and the air is a wall
	speed     float64
	loss      Bands // of energy to the air, for each metre
	surfaces  []*surface
	exact     *grid
	rays      *grid // it is coarser with distance, in a large generated world
	parts     map[world.Pos][]*part
	searches  int
}

// NewSpace returns the space about a listener. Doors stop sound if the view has their voxels.
func NewSpace(v world.View, at mgl64.Vec3, o Options) *Space {
	s := &Space{Options: o, view: v, at: at, metres: v.World.VoxelMetres, speed: AirSpeed, surfaces: make([]*surface, len(v.World.Materials)+1)}
	if s.Rays <= 0 {
		s.Rays = usualRays
	}
	if here := v.World.Materials.At(v.At(world.PosAt(at))); here.Liquid() && !here.Current.Falling {
		s.submerged, s.speed = true, WaterSpeed
	} else if !o.NoAir {
		s.loss = airLoss
	}
	s.exact = &grid{space: s}
	// A listener who touches a wall, as one with whole coordinates may, would hear its echo at once.
	cell := world.PosAt(at)
	for _, step := range world.Faces {
		for axis, n := range step {
			if n < 0 && at[axis] == float64(cell[axis]) && s.exact.solid(cell.Add(step)) {
				s.at[axis] += 0.5
			}
		}
	}
	s.rays = s.gridFor(usualRing)
	return s
}

// Next is [NewSpace] for a listener who has moved on. While the world is the same it takes over the open air
// that has been searched, which makes paths several times as quick. s may be nil, and must not be used again.
func (s *Space) Next(v world.View, at mgl64.Vec3, o Options) *Space {
	const mostBricks = 1 << 17 // about 25 MB
	next := NewSpace(v, at, o)
	if s != nil && s.view.World == v.World && s.submerged == next.submerged && len(s.parts) < mostBricks {
		next.parts, next.searches = s.parts, s.searches
	}
	return next
}

// Hear returns the reverberation at a place.
func Hear(ctx context.Context, v world.View, at mgl64.Vec3) (Room, error) {
	return NewSpace(v, at, Options{}).Room(ctx)
}

// check refuses a place that is solid, or is nowhere.
func (s *Space) check(at mgl64.Vec3) error {
	for _, c := range at {
		if !(math.Abs(c) < world.Limit) {
			return fmt.Errorf("%.10g,%.10g,%.10g is outside the world", at[0], at[1], at[2])
		}
	}
	if cell := world.PosAt(at); s.exact.solid(cell) {
		return fmt.Errorf("%v is %w", cell, ErrBuried)
	}
	return nil
}

// kept returns the share of a sound's energy that the air leaves after some metres.
func (s *Space) kept(metres float64) Bands {
	return Bands{math.Exp(-s.loss[0] * metres), math.Exp(-s.loss[1] * metres), math.Exp(-s.loss[2] * metres)}
}
