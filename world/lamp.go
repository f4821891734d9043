package world

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxLamps is the most lamps that a picture may have.
const MaxLamps = 4096

const maxLampPower = 1e6

// A Lamp is a placed point, spot or area light. It is not made of voxels, and no ray sees it.
type Lamp struct {
	Name   string
	At     [3]float64 // voxels
	Aim    [3]float64 // the direction of a spot or an area light, of any length
	Colour [3]uint8   // sRGB
	Power  float32    // the radiance that it gives a white wall a metre away
	Radius float32    // voxels; a larger lamp casts softer shadows
	Cone   float32    // degrees across a spot light's beam; 0 shines all round
	Blend  float32    // the share of the beam, from 0 to 1, over which it fades out
	Off    bool

	Area    Area // with one, it has no radius and no cone
	Flicker Flicker
}

// An AreaShape is the outline of an area light.
type AreaShape uint8

// The shapes.
const (
	NoArea AreaShape = iota
	Rectangle
	Disc
)

// An Area is a flat light, which shines from the side that its lamp aims at. The lamp's power is that from afar, straight ahead, at the full spread.
type Area struct {
	Shape         AreaShape
	Across        [3]float64 // the direction of its width
	Width, Height float32    // voxels; a disc has the same for both
	Spread        float32    // degrees across the beam of each of its points. At 180 it is matte.
}

// The limits of an area.
const (
	MinAreaSide = 0.1 // voxels
	MaxAreaSide = 2000
	MinSpread   = 1 // degrees
)

// Gain is how much brighter than at 180 degrees the middle of the beam is. Its light falls off as
// through a honeycomb, by 1 - tan(angle) / tan(spread / 2), and adds up to the same at any spread.
func (a Area) Gain() float64 {
	half := mgl64.DegToRad(float64(a.Spread)) / 2
	return 1 / (1 - half/math.Tan(half))
}

// Axes returns the unit directions of an area light's width and height.
func (l Lamp) Axes() (across, up mgl64.Vec3) {
	aim := mgl64.Vec3(l.Aim).Normalize()
	up = aim.Cross(l.Area.Across).Normalize()
	return up.Cross(aim), up
}

// AsSpot returns the spot light that comes nearest to an area light, with as much light in all, for a format that has none. Any other lamp stays as it is.
func (l Lamp) AsSpot() Lamp {
	a := l.Area
	if a.Shape == NoArea {
		return l
	}
	// A cone that fades all the way from its middle holds half of what an even one would.
	share := 1 - math.Cos(mgl64.DegToRad(float64(a.Spread))/2)
	l.Area, l.Cone, l.Blend, l.Power = Area{}, a.Spread, 1, float32(min(float64(l.Power)/share, maxLampPower))
	l.Radius = float32(math.Sqrt(float64(a.Width*a.Height))) / 2
	return l
}

// Check says why a lamp cannot be used, if it cannot.
func (l Lamp) Check() error {
	aim := 0.0
	for axis, c := range l.At {
		if aim += math.Abs(l.Aim[axis]); !(math.Abs(c) < Limit) {
			return fmt.Errorf("a lamp must be within %d voxels of the origin", Limit)
		}
	}
	switch {
	case !(l.Power >= 0 && l.Power <= maxLampPower):
		return fmt.Errorf("a lamp's power must be from 0 to a million, not %g", l.Power)
	case !(l.Radius >= 0 && l.Radius <= 1000):
		return fmt.Errorf("a lamp's radius must be from 0 to 1000 voxels, not %g", l.Radius)
	case !(l.Cone >= 0 && l.Cone <= 180 && l.Blend >= 0 && l.Blend <= 1):
		return fmt.Errorf("a beam must be from 0 to 180 degrees with a blend from 0 to 1, not %g and %g", l.Cone, l.Blend)
	case !(aim < math.MaxFloat32):
		return errors.New("a lamp's direction must be finite")
	case l.Cone > 0 && aim <= 1e-9:
		return errors.New("a spot light needs a direction")
	case l.Area.Shape != NoArea:
		return l.Area.check(l.Aim)
	}
	return nil
}

func (a Area) check(aim mgl64.Vec3) error {
	switch {
	case !(min(a.Width, a.Height) >= MinAreaSide && max(a.Width, a.Height) <= MaxAreaSide):
		return fmt.Errorf("an area light's sides must be from %g to %d voxels, not %g and %g", MinAreaSide, MaxAreaSide, a.Width, a.Height)
	case !(a.Spread >= MinSpread && a.Spread <= 180):
		return fmt.Errorf("an area light's spread must be from %d to 180 degrees, not %g", MinSpread, a.Spread)
	case !(aim.Cross(a.Across).Len() > 1e-9):
		return errors.New("an area light needs a direction, and another for its width")
	}
	return nil
}
