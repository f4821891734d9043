package stage

import (
	"math"

	"karst/render"
	"karst/tools/chart"
	"karst/viewport"
	"karst/world"
)

// The kinds of cutaway.
const (
	NoCut = iota
	PlaneCut
	BoxCut
)

// AcrossUp is the axis of a plane that lies level all round a globe, at a height over its sea.
const AcrossUp = 3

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
		if c.Axis == AcrossUp {
			return world.Box{}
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

// followCutaway works out what is cut away in this frame.
func (s *Stage) followCutaway() {
	c, g := &s.Cutaway, s.Globe()
	if c.Axis == AcrossUp && !g.Round() {
		c.Axis = 2
	}
	s.Cut, s.Lid = c.hidden(&s.Rig), render.Lid{}
	if c.Kind == PlaneCut && c.Axis == AcrossUp && g.Height(s.Rig.Camera().Eye) > float64(c.At) {
		s.Lid = render.Lid{On: true, Height: c.At}
	}
}

// Hidden returns the voxels that the cutaway hides, or nil if there is none.
func (s *Stage) Hidden() world.Shape {
	if s.Lid.On {
		return chart.Between(s.Globe(), s.Lid.Height, world.Limit)
	} else if s.Cut.Empty() {
		return nil
	}
	return s.Cut
}
