package stage

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/scene/course"
	"karst/viewport"
	"karst/world"
)

// Globe returns the shape of the world that is shown.
func (s *Stage) Globe() world.Globe { return s.Rig.Globe() }

// followGlobe tells the camera of a change in the world's shape, and keeps it over ground that has risen or sunk.
func (s *Stage) followGlobe() {
	was, now := s.Globe(), s.doc.ShownWorld().Globe()
	s.Rig.SetGlobe(now)
	switch {
	case !now.Round():
		s.journey = nil
	case procgen.Reshaped(was, now):
		s.Rig.Set(procgen.Regrounded(s.Rig.Camera(), was, now))
	}
}

// soar flies a step over a globe. One who comes down from above stops at standing height, and goes into the ground only with another press.
func (s *Stage) soar(step mgl64.Vec3) {
	const near = 200 // voxels over the land, from which a pit or a cave's mouth is looked for
	p, eye := &s.Pointer, mgl64.Vec3(s.Rig.Camera().Eye)
	clearance := s.Globe().Clearance(eye)
	p.aloft = clearance > viewport.Standing+1 || p.aloft && clearance > viewport.Standing-1
	solid := clearance > near
	p.flown = true
	if p.aloft && !solid {
		_, solid = s.doc.View().Cast(world.NewRay(eye, s.Globe().Up(eye).Mul(-1)), float32(clearance+viewport.Standing))
	}
	least := -s.Globe().Radius
	if p.aloft && solid {
		least = viewport.Standing
	}
	s.Rig.Soar(step, least)
}

// zoom goes towards what is under the cursor. To back away from a globe's sky is to rise.
func (s *Stage) zoom(notches float64) {
	towards := s.PointUnderCursor()
	if g, eye := s.Globe(), s.Rig.Camera().Eye; g.Round() && notches < 0 && !s.Rig.Parallel && g.Clearance(eye) > 1 {
		if _, ground := s.PickFar(s.doc.View(), s.Pointer.At); !ground {
			towards = g.Above(g.Up(eye), 0)
		}
	}
	s.Rig.Zoom(towards, notches)
}

// A journey is a flight that the camera makes by itself.
type journey struct {
	from, to     world.Camera
	left         world.Camera // where it last put the rig
	gone, length time.Duration
}

// Travel flies the camera over a globe to another view. Any other move of the camera ends the flight.
func (s *Stage) Travel(to world.Camera) {
	const speed, least = 220, 0.8 // voxels of [course.Effort] a second; seconds
	s.LeavePlan()
	if s.Rig.Parallel = false; s.Rig.Mode == viewport.Walk {
		s.Rig.Mode = viewport.Fly
	}
	from := s.Rig.Camera()
	seconds := least + min(course.Effort(from.Globe, from.Eye, to.Eye), 2000)/speed
	s.journey, s.Restless = &journey{from: from, to: to, left: from, length: time.Duration(seconds * float64(time.Second))}, true
}

// Travelling reports whether a flight of [Stage.Travel] is under way.
func (s *Stage) Travelling() bool { return s.journey != nil }

func (s *Stage) travel(elapsed time.Duration) {
	j := s.journey
	if j == nil || j.left != s.Rig.Camera() {
		s.journey = nil
		return
	}
	if j.gone == 0 {
		elapsed = min(elapsed, FirstStep)
	}
	j.gone = min(j.gone+min(elapsed, MaxFlightStep), j.length)
	s.Rig.Set(course.Leap(s.Globe(), j.from, j.to, course.Eased(float64(j.gone)/float64(j.length), 0, 0)))
	if j.left, s.Restless = s.Rig.Camera(), true; j.gone == j.length {
		s.journey = nil
	}
}
