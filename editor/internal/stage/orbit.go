package stage

import (
	"time"

	"karst/render"
	"karst/viewport"
	"karst/world"
)

// rock returns what the viewport shows as rock, or nil in a view that is made to be seen from within it.
func (s *Stage) rock() viewport.Rock {
	if s.Rig.Parallel || s.View == render.XRay || s.Lid.On || !s.Cut.Empty() && s.Cut.Contains(world.PosAt(s.Rig.Camera().Eye)) {
		return nil
	}
	return viewport.RockOf(s.doc.ViewOf(s.Seen(s.doc.World())))
}

// EyeInRock reports whether the picture is of caves from the outside, because the eye is in rock.
func (s *Stage) EyeInRock() bool {
	rock := s.rock()
	return rock != nil && rock(s.Rig.Camera().Eye)
}

// An orbit is the arm of the last drag that circled a point.
type orbit struct {
	viewport.Arm
	// free says that it passes through anything. It does if the user has gone into rock, or looks at a model from outside.
	free bool
}

func (s *Stage) beginOrbit() {
	o, w := &s.Pointer.orbit, s.Seen(s.doc.World())
	outside := !w.Endless() && !s.Globe().Round() && !w.Region().Contains(world.PosAt(s.Rig.Camera().Eye))
	o.free = outside || s.EyeInRock()
	o.Grip(&s.Rig, s.Pointer.pivot, s.inOrbitsWay())
}

func (s *Stage) inOrbitsWay() viewport.Rock {
	if s.Pointer.orbit.free {
		return nil
	}
	const longest = 2000 // voxels of an arm that is tried against a globe's voxels
	if g := s.Globe(); g.Round() && !s.Rig.Parallel && s.Pointer.pivot.Sub(s.Rig.Camera().Eye).Len() > longest && g.Clearance(s.Rig.Camera().Eye) > 0 {
		return viewport.LandOf(g)
	}
	return s.rock()
}

func (s *Stage) swing(yaw, pitch float64) {
	o := &s.Pointer.orbit
	if !o.Holds(&s.Rig) { // keys have moved the camera meanwhile
		s.beginOrbit()
	}
	o.Swing(&s.Rig, yaw, pitch, s.inOrbitsWay())
}

// slide goes on after the drag has ended, but never under a stroke.
func (s *Stage) slide(elapsed time.Duration) {
	p := &s.Pointer
	if !p.Using && p.orbit.Slide(&s.Rig, min(elapsed, MaxFlightStep), s.inOrbitsWay()) {
		s.Restless = true
	}
}
