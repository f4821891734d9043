package tunnels

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/walker"
	"karst/viewport"
	"karst/world"
)

// togglePlan looks down through the rock, where tunnels are easiest to lay out, or goes back.
func (t *tool) togglePlan() {
	e, s := t.e, t.e.Stage
	if s.Planning() {
		s.LeavePlan()
		e.Notices.Toast(kit.Info, "Plan view off")
		return
	}
	camera := s.Rig.Camera()
	centre := mgl64.Vec3(camera.Target)
	if floor, ok := s.FloorUnder(camera.Eye, stage.TallestCave); ok {
		centre = s.AtHeight(centre, float64(floor))
	} else { // from within the rock, the caves' level is of more use than the camera's
		for _, first := range t.all() {
			centre = s.AtHeight(centre, s.Globe().Height(carve.FloorOf(first, first.Points[0])))
			break
		}
	}
	if t.hasPoint() {
		centre = t.floor()
	}
	var all world.Box
	for _, each := range t.all() {
		all = all.Union(carve.Bounds(each))
	}
	s.EnterPlan(centre, all)
	// A tool that shows markers stays in hand, so that objects can be placed and clicked in the plan.
	_, plans := s.Tool().(stage.Planner)
	if held, keeps := s.Tool().(inspect.Tool); !plans && (!keeps || !held.Shows(scene.Marker)) {
		s.UseTool(t)
	}
	e.Notices.Toast(kit.Info, "Plan view: the caves from above, through the rock. "+e.Actions.Key("tunnel.plan")+" goes back.")
}

// visit looks at the chosen point from the way that leads to it, at the height of a person's eye.
func (t *tool) visit() {
	const standOff, clearance = 110, 8 // voxels: back from the point, and at least from the wall behind
	e, axes := t.e, t.e.Stage.Globe().Compass(t.floor())
	back, target := axes.Col(1).Mul(-1), t.floor().Add(axes.Col(2).Mul(min(walker.EyeShare*float64(e.Doc.Shown().Body().Height), float64(t.size))))
	away := float64(standOff)
	for _, grip := range slices.Backward(t.joinedTo(t.id, t.point)) {
		if other := t.lookup(grip.id); len(other.Points) == 1 { // a chamber is seen from its door
			side, _, _ := carve.Extent(other.Profile)
			away = min(away, side*other.Points[0].Radius)
		} else if !isShaft(other) {
			neighbour := max(grip.index-1, 1-grip.index)
			if way := carve.FloorOf(other, other.Points[neighbour]).Sub(t.floor()); way.Len() > 1 {
				back = way.Normalize()
			}
		}
	}
	if wall, ok := e.Doc.ViewOf(e.Doc.ShownWorld()).Cast(world.NewRay(target, back), float32(away)+clearance); ok {
		away = max(float64(wall.Distance)-clearance, 1)
	}
	e.Stage.ComeInside()
	e.Stage.Rig.Set(world.Camera{Eye: target.Add(back.Mul(away)), Target: target, FOV: e.Stage.Rig.Camera().FOV})
	t.growth = notGrowing
	e.Stage.SetMode(viewport.Fly)
}
