package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A Globe is the shape of a world, which says where up is. The zero Globe is a flat world, with Z up.
//
// A round one has its poles on the Y axis. So at its top, east, north and up are X, Y and Z, as they are in a flat world.
//
// A [Camera] carries its world's globe, which is never stored. A move over a globe is a turn of the whole camera about the centre,
// a change of height and a change of pitch, so none can flip the picture.
type Globe struct {
	Centre mgl64.Vec3
	Radius float64 // of the sea's level, in voxels
	Air    float64 // voxels above that in which the air thins by e; zero if it has none
	Land   Land
}

// Land is the surface that a generator gives a globe, before any edit. It is comparable with ==.
type Land interface {
	// Elevation returns the height of the ground over the sea's level, in voxels, in a unit direction from the centre.
	// It takes microseconds, and leaves out caves and plants.
	Elevation(up mgl64.Vec3) float64
}

// Rounded is a generator that may make a globe.
type Rounded interface {
	Globe() Globe
}

// Globe returns that of the top visible layer which makes one.
func (w *World) Globe() Globe {
	for _, l := range slices.Backward(w.Layers) {
		if g, ok := l.Generator.(Rounded); ok && !l.Hidden {
			if globe := g.Globe(); globe.Round() {
				return globe
			}
		}
	}
	return Globe{}
}

// Round reports whether the world is not flat.
func (g Globe) Round() bool { return g.Radius > 0 }

// Up returns the unit direction against gravity at a point.
func (g Globe) Up(at mgl64.Vec3) mgl64.Vec3 {
	out := at.Sub(g.Centre)
	if !g.Round() || out.Len() < 1 {
		return mgl64.Vec3{0, 0, 1}
	}
	return out.Normalize()
}

// Height returns the voxels by which a point is above the sea's level, or in a flat world above zero.
func (g Globe) Height(at mgl64.Vec3) float64 {
	if !g.Round() {
		return at[2]
	}
	return at.Sub(g.Centre).Len() - g.Radius
}

// Compass returns the rotation whose columns are east, north and up at a point. At a pole, east is X.
func (g Globe) Compass(at mgl64.Vec3) mgl64.Mat3 {
	up := g.Up(at)
	east := mgl64.Vec3{up[2], 0, -up[0]}
	if east.Len() < 1e-12 {
		east = mgl64.Vec3{1, 0, 0}
	}
	east = east.Normalize()
	return mgl64.Mat3FromCols(east, up.Cross(east), up)
}
