package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/viewport"
	"karst/world"
)

// planDistance is the voxels from the eye to the level being worked on: clear of the caves, and well within an X-ray's reach.
// Outdoors the eye also stays over the land, up to where detail gets too coarse for caves.
const planDistance, farthestPlan = 520, 3000

// A planReturn is the view that the plan view was entered from.
type planReturn struct {
	rig  viewport.Rig
	view render.View
	// distance is the voxels from the eye to the level being worked on, while the plan lasts.
	distance float64
}

// fov returns the field of view, in degrees, that shows so many voxels above the middle of the picture.
func (p *planReturn) fov(half float64) float64 {
	return mgl64.Clamp(mgl64.RadToDeg(2*math.Atan(half/p.distance)), 3, 150)
}

// holdPlan turns the plan view's zooming into a change of angle. An eye that backed away would lose the
// caves beyond the X-ray's reach, and one that came near would sink into them. Leaving the X-ray ends the plan.
func (s *Stage) holdPlan() {
	before := s.beforePlan
	if before == nil {
		return
	}
	switch camera, lens := s.Rig.Camera(), s.Lens(); {
	case s.View != render.XRay:
		s.Rig, s.beforePlan = before.rig, nil
	case !s.Rig.Parallel:
		camera.FOV = before.rig.Camera().FOV
		s.Rig.Set(camera)
	case math.Abs(lens.Parallel-before.distance) > 1e-3:
		camera.Eye, camera.FOV = lens.Forward.Mul(-before.distance).Add(camera.Target), before.fov(lens.HalfHeight*lens.Parallel)
		s.Rig.Set(camera)
	}
}

// Planning reports whether the view is the plan: from above, through the rock.
func (s *Stage) Planning() bool { return s.beforePlan != nil }

// EnterPlan looks down on a level, and takes in a box with room about it unless that is too wide.
func (s *Stage) EnterPlan(centre mgl64.Vec3, all world.Box) {
	const leastHalf, mostHalf = 320.0, 1000.0 // voxels from the middle of the picture to its top
	s.beforePlan = &planReturn{rig: s.Rig, view: s.View}
	s.SetXRay(true)
	all = all.Union(world.Cube(world.PosAt(centre), 1))
	half := 0.65 * max(float64(all.Size()[0])/s.Aspect(), float64(all.Size()[1]))
	if half < mostHalf && !s.Globe().Round() {
		centre[0], centre[1] = float64(all.Min[0]+all.Max[0])/2, float64(all.Min[1]+all.Max[1])/2
	}
	s.beforePlan.distance = s.overLand(centre)
	s.Rig.Set(world.Camera{Eye: centre.Add(s.Globe().Up(centre).Mul(s.beforePlan.distance)), Target: centre, FOV: s.beforePlan.fov(mgl64.Clamp(half, leastHalf, mostHalf))})
	s.Rig.Mode, s.Rig.Parallel = viewport.Orbit, true
}

// overLand returns how far over a level the plan's eye must be.
func (s *Stage) overLand(centre mgl64.Vec3) float64 {
	const level, clearance = 4, 200 // the chunks that are sounded, and voxels for the hills round them
	v, distance := s.doc.ViewOf(s.doc.ShownWorld()), float64(planDistance)
	if g := s.Globe(); g.Round() {
		return math.Round(mgl64.Clamp(clearance-g.Clearance(centre), distance, farthestPlan))
	}
	if !v.World.Outdoors() {
		return distance
	}
	about := world.Cube(world.PosAt(centre), 1).Grow(planDistance)
	about.Min[2], about.Max[2] = int32(centre[2]), int32(centre[2])+farthestPlan
	for key := range v.Keys(about, level) {
		if solid := v.Chunk(key).Clip(about.Moved(world.Pos{}.Sub(key.Corner())).Coarsen(level)).Bounds(); !solid.Empty() {
			distance = max(distance, float64(key.Corner()[2]+solid.Max[2]<<level)+clearance-centre[2])
		}
	}
	return math.Round(min(distance, farthestPlan))
}

// LeavePlan goes back to the view that the plan was entered from, if it was.
func (s *Stage) LeavePlan() {
	if before := s.beforePlan; before != nil {
		s.Rig, s.View, s.beforePlan = before.rig, before.view, nil
	}
}

// SetXRay shows the air as a solid, or goes back to the view before that.
func (s *Stage) SetXRay(on bool) {
	switch {
	case on && s.View != render.XRay:
		s.underXRay, s.View = s.View, render.XRay
	case !on && s.View == render.XRay:
		s.View = s.underXRay
	}
}

// ComeInside ends the plan view and the X-ray, which show nothing of a cave from within it.
func (s *Stage) ComeInside() {
	s.LeavePlan()
	s.SetXRay(false)
}

// KeptCamera returns the view that a project is saved with. The plan's eye is deep in rock, and would open on nothing.
func (s *Stage) KeptCamera() world.Camera {
	if before := s.beforePlan; before != nil {
		return before.rig.View()
	}
	return s.Camera()
}
