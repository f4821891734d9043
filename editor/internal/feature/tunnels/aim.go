package tunnels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene"
	"karst/scene/carve"
	"karst/tools/tunnel"
	"karst/viewport"
	"karst/world"
)

// maxStretch is the longest stretch, in voxels, that one click digs. Near the horizon a pixel is worth far more.
const maxStretch = 1500

// An aim is where a click would put a point's floor.
type aim struct {
	floor mgl64.Vec3
	shaft bool // straight above or below the last point
	joins bool // on a point that is there already
}

func (t *tool) rayAt(at imgui.Vec2) (world.Ray, tunnel.Slack) {
	s, lens := t.e.Stage.Sightline(at), t.e.Stage.Lens()
	reach := float64(kit.Px(stage.HandleReach)) * 2 * lens.HalfHeight / float64(max(t.e.Stage.Area.Dy(), 1))
	if lens.Parallel > 0 {
		return world.NewRay(s.From, s.Along), tunnel.Slack{Voxels: reach * lens.Parallel}
	}
	return world.NewRay(s.From, s.Along), tunnel.Slack{Spread: reach}
}

// pointAt returns the point whose handle is at a pixel. Of those at a junction, the chosen tunnel's comes first.
func (t *tool) pointAt(at imgui.Vec2) (scene.ID, int, bool) {
	ray, slack := t.rayAt(at)
	id, index, ok := tunnel.PointNear(t.all(), ray, slack)
	if !ok {
		return id, 0, false
	}
	if id != t.id {
		for _, grip := range t.joinedTo(id, index) {
			if grip.id == t.id {
				return grip.id, grip.index, true
			}
		}
	}
	return id, index, true
}

// surfaceFloor returns the floor for a point on the surface at a pixel. A click low on a wall takes the floor before it.
func (t *tool) surfaceFloor(at imgui.Vec2) (mgl64.Vec3, bool) {
	pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at)
	if !ok || pick.Ground {
		return pick.Point, ok
	}
	air, xray := pick.Cell.Add(pick.Normal), t.e.Stage.View == render.XRay
	if xray {
		air = pick.Cell
	}
	_, up, down := carve.Extent(t.profile)
	reach := float32((up + down) * float64(t.size))
	if xray { // which picks a cave's roof
		reach = stage.TallestCave
	}
	if floor, ok := t.e.Stage.FloorUnder(viewport.Point(air).Add(mgl64.Vec3{0.5, 0.5, 0.5}), reach); ok {
		return t.e.Stage.AtHeight(pick.Point, float64(floor)), true
	}
	return pick.Point.Sub(t.e.Stage.Globe().Up(pick.Point).Mul(down * float64(t.size))), true
}

// aimAt returns where a click at a pixel would put the next point.
func (t *tool) aimAt(at imgui.Vec2) (aim, bool) {
	if t.kind == scene.River {
		return t.aimOnGround(at)
	}
	e, sight := t.e, t.e.Stage.Sightline(at)
	_, _, down := carve.Extent(t.profile)
	g := e.Stage.Globe()
	up := g.Up(e.Stage.Rig.Camera().Target)
	if t.laying() {
		up = g.Up(t.floor())
	}
	rise := up.Mul(down * float64(t.size)) // the cursor points at the handle, which is this far over the floor
	if !t.laying() {
		floor, ok := t.surfaceFloor(at)
		if !ok { // nothing but rock, or sky
			floor, ok = e.Stage.DragPlane(at, rise.Add(e.Stage.Rig.Camera().Target))
			floor = floor.Sub(rise)
			floor = e.Stage.AtHeight(floor, math.Round(g.Height(floor)))
		}
		return aim{floor: floor}, ok
	}
	from := t.floor()
	if e.Stage.Pointer.Shifted() {
		by, ok := sight.OnLine(from.Add(rise), up)
		return aim{floor: from.Add(up.Mul(math.Round(mgl64.Clamp(by, -maxStretch, maxStretch)))), shaft: true}, ok
	}
	if id, index, ok := t.pointAt(at); ok {
		other := t.lookup(id)
		return aim{floor: carve.FloorOf(other, other.Points[index]), joins: true}, true
	}
	if e.Stage.Pointer.Mods&input.Ctrl != 0 {
		floor, ok := t.surfaceFloor(at)
		return aim{floor: floor}, ok
	}
	// From within a cave a level plane is seen edge on, so there the cursor gives only the heading.
	outside := e.Stage.Rig.Parallel || e.Stage.Overhead() && math.Abs(sight.From.Sub(from).Dot(up)) > 3*float64(t.size)
	p, ok := e.Stage.DragPlane(at, from.Add(rise))
	if !outside || !ok {
		p = t.stepTowards(sight.From, sight.Along, from.Add(rise))
	}
	by := p.Sub(rise).Sub(from)
	if by.Len() > maxStretch {
		by = by.Normalize().Mul(maxStretch)
	}
	climb := by.Dot(up)
	if !e.Stage.Rig.Parallel || e.Stage.Overhead() {
		climb = by.Cross(up).Len() * math.Tan(mgl64.DegToRad(float64(t.slope)))
	}
	return aim{floor: e.Stage.AtHeight(from.Add(by), g.Height(from)+math.Round(climb))}, true
}

// stepTowards returns the place, level with from and a step away, that lies farthest along a ray
// as seen from above. If the ray passes farther off than that, it is the place where it passes.
func (t *tool) stepTowards(eye, along, from mgl64.Vec3) mgl64.Vec3 {
	up := t.e.Stage.Globe().Up(from)
	if eye, along = eye.Sub(up.Mul(eye.Sub(from).Dot(up))), along.Sub(up.Mul(along.Dot(up))); along.Len() < 1e-6 {
		return eye
	}
	along = along.Normalize()
	nearest := eye.Add(along.Mul(from.Sub(eye).Dot(along)))
	return nearest.Add(along.Mul(math.Sqrt(max(float64(t.step*t.step)-nearest.Sub(from).LenSqr(), 0))))
}
