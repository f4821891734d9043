package world

import (
	"errors"
	"fmt"
	"math"
)

// MaxLamps is the most lamps that a picture may have.
const MaxLamps = 4096

// A Lamp is a placed point or spot light. It is not made of voxels, and no ray sees it.
type Lamp struct {
	Name   string
	At     [3]float64 // voxels
	Aim    [3]float64 // the direction of a spot light, of any length
	Colour [3]uint8   // sRGB
	Power  float32    // the radiance that it gives a white wall a metre away
	Radius float32    // voxels; a larger lamp casts softer shadows
	Cone   float32    // degrees across a spot light's beam; 0 shines all round
	Blend  float32    // the share of the beam, from 0 to 1, over which it fades out
	Off    bool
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
	case !(l.Power >= 0 && l.Power <= 1e6):
		return fmt.Errorf("a lamp's power must be from 0 to a million, not %g", l.Power)
	case !(l.Radius >= 0 && l.Radius <= 1000):
		return fmt.Errorf("a lamp's radius must be from 0 to 1000 voxels, not %g", l.Radius)
	case !(l.Cone >= 0 && l.Cone <= 180 && l.Blend >= 0 && l.Blend <= 1):
		return fmt.Errorf("a beam must be from 0 to 180 degrees with a blend from 0 to 1, not %g and %g", l.Cone, l.Blend)
	case !(aim < math.MaxFloat32):
		return errors.New("a lamp's direction must be finite")
	case l.Cone > 0 && aim <= 1e-9:
		return errors.New("a spot light needs a direction")
	}
	return nil
}
