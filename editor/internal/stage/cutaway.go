package stage

import (
	"math"

	"karst/viewport"
	"karst/world"
)

// The kinds of cutaway.
const (
	NoCut = iota
	PlaneCut
	BoxCut
)

// A Cutaway hides part of the world from the eye and from the brushes.
type Cutaway struct {
	Kind    int
	Follows bool // the camera

	Axis  int   // of the plane
	At    int32 // its coordinate; the side that the eye is on is hidden
	Ahead int32 // or, when it follows, its distance from the eye in voxels

	Box   world.Box
	Reach int32 // of a box that follows: voxels from the eye to each side
}

// hidden returns the voxels that are cut away for a camera.
func (c *Cutaway) hidden(rig *viewport.Rig) world.Box {
	lens := rig.Lens(1)
	eye := world.PosAt(lens.Eye)
	switch c.Kind {
	case PlaneCut:
		if c.Follows {
			c.Axis = LongestAxis(lens.Gaze)
			c.At = eye[c.Axis] + int32(math.Copysign(float64(c.Ahead), lens.Gaze[c.Axis]))
		}
		side := world.Everywhere
		if eye[c.Axis] >= c.At {
			side.Min[c.Axis] = c.At
		} else {
			side.Max[c.Axis] = c.At
		}
		return side
	case BoxCut:
		if c.Follows {
			c.Box = world.Cube(eye, 1).Grow(c.Reach)
		}
		return c.Box
	}
	return world.Box{}
}
