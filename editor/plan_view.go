package editor

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/tunnel"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

// planDistance is the voxels from the eye to the level being worked on: clear of the caves, and well within an X-ray's reach.
const planDistance = 520

// A planReturn is the view that the plan view was entered from.
type planReturn struct {
	rig  viewport.Rig
	view render.View
}

func (e *Editor) planning() bool { return e.aids.beforePlan != nil }

// togglePlan looks down through the rock, where tunnels are easiest to lay out, or goes back.
func (e *Editor) togglePlan() {
	s, t := &e.scene, e.toolbox.tunnel
	if e.planning() {
		e.leavePlan()
		e.kit.Toast(kit.Info, "Plan view off")
		return
	}
	if e.aids.beforePlan = (&planReturn{s.rig, s.view}); s.view != render.XRay {
		e.aids.viewUnder = s.view
	}
	camera := s.rig.Camera()
	centre := mgl64.Vec3(camera.Target)
	if floor, ok := e.floorUnder(camera.Eye, tallestCave); ok {
		centre[2] = float64(floor)
	}
	if t.hasPoint() {
		centre = t.floor()
	}
	// It takes in all tunnels, with room to dig on, unless they are too far apart for that.
	all := world.Cube(cellOf(centre), 1)
	for _, other := range tunnel.All(e.doc.shown()) {
		all = all.Union(tunnelBounds(other))
	}
	const leastHalf, mostHalf = 320.0, 1000.0 // voxels from the middle of the picture to its top
	half := 0.65 * max(float64(all.Size()[0])/s.aspect(), float64(all.Size()[1]))
	if half < mostHalf {
		centre[0], centre[1] = float64(all.Min[0]+all.Max[0])/2, float64(all.Min[1]+all.Max[1])/2
	}
	s.rig.Set(world.Camera{Eye: centre.Add(mgl64.Vec3{0, 0, planDistance}), Target: centre, FOV: planFOV(mgl64.Clamp(half, leastHalf, mostHalf))})
	s.rig.Mode, s.rig.Parallel, s.view = viewport.Orbit, true, render.XRay
	e.useTool(t)
	e.kit.Toast(kit.Info, "Plan view: the caves from above, through the rock. "+e.tip("tunnel.plan").Shortcut+" goes back.")
}

func (e *Editor) leavePlan() {
	if before := e.aids.beforePlan; before != nil {
		e.scene.rig, e.scene.view, e.aids.beforePlan = before.rig, before.view, nil
	}
}

// comeInside ends the plan view and the X-ray, which show nothing of a cave from within it.
func (e *Editor) comeInside() {
	if e.leavePlan(); e.scene.view == render.XRay {
		e.scene.view = e.aids.viewUnder
	}
}

// visit looks at the chosen point from the way that leads to it, at the height of a person's eye.
func (t *tunnelTool) visit() {
	const standOff, clearance = 110, 8 // voxels: back from the point, and at least from the wall behind
	e, back := t.e, mgl64.Vec3{0, -1, 0}
	target := t.floor().Add(mgl64.Vec3{0, 0, min(walker.EyeShare*float64(e.playBody().Height), float64(t.size))})
	away := float64(standOff)
	for _, grip := range slices.Backward(t.carver.joinedTo(t.ref, t.point)) {
		if other, _ := t.carver.lookup(grip.ref); len(other.Points) == 1 { // a chamber is seen from its door
			side, _, _ := tunnel.Extent(other.Profile)
			away = min(away, side*other.Points[0].Radius)
		} else if !isShaft(other.Points) {
			neighbour := max(grip.index-1, 1-grip.index)
			if way := floorOf(other.Points[neighbour], other.Profile).Sub(t.floor()); way.Len() > 1 {
				back = way.Normalize()
			}
		}
	}
	if wall, ok := e.viewOf(e.doc.shown()).Cast(world.NewRay(target, back), float32(away)+clearance); ok {
		away = max(float64(wall.Distance)-clearance, 1)
	}
	e.comeInside()
	e.scene.rig.Set(world.Camera{Eye: target.Add(back.Mul(away)), Target: target, FOV: e.scene.rig.Camera().FOV})
	t.growth = notGrowing
	e.setCameraMode(viewport.Fly)
}

// planFOV returns the field of view, in degrees, that shows so many voxels above the middle of the picture.
func planFOV(half float64) float64 {
	return mgl64.Clamp(mgl64.RadToDeg(2*math.Atan(half/planDistance)), 3, 150)
}

// holdPlan turns the plan view's zooming into a change of angle. An eye that backed away would lose the
// caves beyond the X-ray's reach, and one that came near would sink into them. Leaving the X-ray ends the plan.
func (e *Editor) holdPlan() {
	s, before := &e.scene, e.aids.beforePlan
	if before == nil {
		return
	}
	switch camera, lens := s.rig.Camera(), s.lens(); {
	case s.view != render.XRay:
		s.rig, e.aids.beforePlan = before.rig, nil
	case !s.rig.Parallel:
		camera.FOV = before.rig.Camera().FOV
		s.rig.Set(camera)
	case math.Abs(lens.Parallel-planDistance) > 1e-3:
		camera.Eye, camera.FOV = lens.Forward.Mul(-planDistance).Add(camera.Target), planFOV(lens.HalfHeight*lens.Parallel)
		s.rig.Set(camera)
	}
}

// keptCamera returns the view that a project is saved with. The plan's eye is deep in rock, and would open on nothing.
func (e *Editor) keptCamera() world.Camera {
	if e.planning() {
		return e.aids.beforePlan.rig.Camera()
	}
	return e.scene.rig.Camera()
}
