package tunnels

import (
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/carve"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/tools/tunnel"
	"karst/world"
)

// growth is where a click adds a point.
type growth int

const (
	notGrowing growth = iota
	atEnd
	atStart
	asBranch // a new tunnel, from the chosen point
)

// tool lays tunnels point by point, and edits those that are there.
type tool struct {
	stage.IdleTool
	e        feature.Env
	objects  *inspect.Objects
	kind     *scene.Kind // tunnels or rivers
	unlined  bool        // the next river is
	unfolded bool        // the panel shows all its rows

	// These are the chosen tunnel's and its point's, and go on to the next.
	profile   world.Profile
	roughness float64
	coat      property.Values // a river's, or a tunnel's, of which only the coat counts
	size      int             // the radius, in voxels
	sizeWas   int

	// The last stretch's, for a tunnel that does not take after the one chosen.
	passage        int
	passageProfile world.Profile

	slope int // degrees that a new stretch climbs
	step  int // voxels: the length of a stretch dug from within, and of a shaft

	id     scene.ID // the chosen object, as of the last sync
	point  int      // the chosen one, or -1
	growth growth

	held    []grip // the points being dragged
	pressed imgui.Vec2
	moved   bool       // far enough from pressed to be a drag
	moveBy  mgl64.Vec3 // so far
	again   bool       // the press was on the point that was chosen already
}

func newTool(e feature.Env, objects *inspect.Objects) *tool {
	const radius = 20 // voxels: a passage for two abreast
	usual := tunnel.New()
	return &tool{
		e: e, objects: objects, kind: scene.Tunnel, profile: usual.Profile, roughness: usual.Roughness, coat: scene.Tunnel.Properties.Defaults(), size: radius, sizeWas: radius,
		passage: radius, passageProfile: usual.Profile, step: 80, point: -1,
	}
}

func (t *tool) Size() stage.Size {
	return stage.Size{Name: "Radius", Voxels: &t.size, Least: carve.MinRadius, Most: carve.MaxRadius}
}

func (t *tool) Shows(k *scene.Kind) bool { return k == t.kind }

// Handling leaves the gizmo to a tunnel that is chosen as a whole.
func (t *tool) Handling() bool {
	if t.hasPoint() {
		return true
	}
	_, _, over := t.pointAt(t.e.Stage.Pointer.At)
	return over
}

// Subject has Delete and nudges act on the chosen point. The other commands act on its tunnel.
func (t *tool) Subject() *feature.Subject {
	if !t.hasPoint() {
		return nil
	}
	s := t.objects.Subject()
	whole := s.Repose
	s.Delete = t.removePoint
	s.Copy = nil // or a cut would copy the tunnel, and take only the point
	s.Repose = func(verb string, change func(scene.Pose) scene.Pose) {
		if by := change(scene.PoseAt([3]float64{})); by == scene.PoseAt(by.At) {
			t.movePoint(t.gripsOf(t.id, t.point), by.At)
		} else {
			whole(verb, change)
		}
	}
	return s
}

func (t *tool) HoldsProposal() bool { return t.objects.Busy() }
func (t *tool) laying() bool        { return t.growth != notGrowing && t.hasPoint() }

func (t *tool) tunnel() world.Tunnel { return t.lookup(t.id) }

// chosen reports that there is a tunnel to edit. Undo, a lock or the outliner can take it away at any time.
func (t *tool) chosen() bool { return t.id == t.chosenID() && len(t.tunnel().Points) > 0 }

func (t *tool) chosenID() scene.ID {
	if p, one := t.e.Selection.Object(t.kind); one {
		return p.ID
	}
	return 0
}

func (t *tool) hasPoint() bool {
	return t.chosen() && t.point >= 0 && t.point < len(t.tunnel().Points)
}

// floor returns the chosen point's.
func (t *tool) floor() mgl64.Vec3 {
	chosen := t.tunnel()
	return carve.FloorOf(chosen, chosen.Points[t.point])
}

func (t *tool) choose(id scene.ID, point int, g growth) {
	t.objects.Choose(id)
	t.take(id, point, g)
	t.sync()
}

// take makes the chosen object, which may be none, the tool's tunnel.
func (t *tool) take(id scene.ID, point int, g growth) {
	t.id, t.point, t.growth, t.held = id, point, g, nil
	if t.chosen() {
		t.e.Selection.ChooseLayer(t.e.Doc.Shown().Objects.Get(id).Layer)
	} else {
		t.size, t.profile = t.passage, t.passageProfile
	}
	t.sizeWas = t.size
}

// sync takes a radius that the user changed to the chosen point, and else the settings from the chosen tunnel.
func (t *tool) sync() {
	if id := t.chosenID(); id != t.id {
		t.take(id, -1, notGrowing)
	}
	t.size = min(max(t.size, carve.MinRadius), carve.MaxRadius)
	defer func() { t.sizeWas = t.size }()
	if !t.chosen() {
		t.growth, t.held = notGrowing, nil
		return
	}
	chosen := t.tunnel()
	if t.growth != asBranch { // which is to have a style of its own
		t.profile, t.roughness, t.coat = chosen.Profile, chosen.Roughness, t.objects.Ahead().Objects.Get(t.id).Values
	}
	switch {
	case t.growth == atEnd:
		t.point = len(chosen.Points) - 1
	case t.growth != notGrowing || !t.hasPoint():
	case t.size != t.sizeWas:
		chosen.Points[t.point] = t.pointOn(t.floor())
		t.change("Resize "+t.kind.Name+" point", chosen)
	default:
		t.size = int(math.Round(chosen.Points[t.point].Radius))
	}
}

func (t *tool) pointOn(floor mgl64.Vec3) world.TunnelPoint {
	return tunnel.Over(floor, t.e.Stage.Globe().Up(floor), float64(t.size), t.profile)
}

func (t *tool) Press(at imgui.Vec2) {
	t.sync()
	t.pressed, t.moved, t.moveBy = at, false, mgl64.Vec3{}
	if !t.laying() && t.grab(at) {
		return
	}
	to, ok := t.aimAt(at)
	switch {
	case !ok && t.e.Stage.Pointer.Shifted() && t.laying() && t.kind == scene.Tunnel:
		t.e.Notices.Toast(kit.Warning, "A shaft cannot be aimed from straight above. Look from the side, or use Shaft up and Shaft down.")
	case !ok:
		t.e.Notices.Toast(kit.Warning, "There is nothing under the cursor to put a point on.")
	case t.laying():
		t.extend(to)
	default:
		t.begin(t.kind.Title, atEnd, t.pointOn(to.floor))
	}
}

// grab takes hold of the point at a pixel, or of a new one on the chosen curve, or chooses another curve.
func (t *tool) grab(at imgui.Vec2) bool {
	id, index, ok := t.pointAt(at)
	inserted := !ok
	if !ok {
		ray, slack := t.rayAt(at)
		var spot carve.Spot
		if id, spot, ok = tunnel.CurveNear(t.all(), ray, slack); !ok {
			return false
		}
		if id != t.id {
			t.choose(id, -1, notGrowing)
			return true
		}
		chosen := t.tunnel()
		index = min(spot.Before, len(chosen.Points))
		chosen.Points = slices.Insert(chosen.Points, index, spot.TunnelPoint)
		t.change("Insert "+t.kind.Name+" point", chosen)
	}
	t.again = id == t.id && index == t.point && !inserted
	t.choose(id, index, notGrowing)
	t.held = t.gripsOf(id, index)
	return true
}

// dig adds a tunnel with a name, as a step.
func (t *tool) dig(name string, fresh world.Tunnel, then func(scene.ID)) {
	o := scene.NewTunnel(fresh)
	if t.kind == scene.River {
		o = t.newRiver(fresh.Points)
	}
	o.Name = name
	t.objects.Do("Dig "+strings.ToLower(name), func(d *scene.Document) objects.Plan { return objects.Add(d, o) }, func(...scene.ID) { then(o.ID) })
}

// begin digs a new tunnel, and chooses its last point.
func (t *tool) begin(name string, g growth, points ...world.TunnelPoint) {
	fresh := t.style()
	fresh.Points = points
	t.dig(name, fresh, func(id scene.ID) { t.choose(id, len(points)-1, g) })
}

// extend digs from the chosen point. A shaft is a tunnel of its own, as a curve that turned into one would dip or hump before it.
func (t *tool) extend(to aim) {
	chosen, from, next := t.tunnel(), t.floor(), t.pointOn(to.floor)
	after := atEnd
	t.passage, t.passageProfile = t.size, t.profile
	if to.joins {
		after = notGrowing
	}
	switch {
	case to.floor.Sub(from).Len() < 1: // the last point again, as in a double click
		t.growth = notGrowing
	case to.shaft:
		t.begin("Shaft", asBranch, t.pointOn(from), next)
	case t.growth == asBranch:
		t.begin(t.kind.Title, after, t.pointOn(from), next)
	default:
		if t.point = len(chosen.Points); t.growth == atStart {
			t.point = 0
		}
		chosen.Points = slices.Insert(chosen.Points, t.point, next)
		t.change("Dig "+t.kind.Name, chosen)
		if to.joins {
			t.growth = notGrowing
		}
	}
}

// shaft digs a step up from the chosen point, or with -1 down. At the end of a shaft, it makes that one longer.
func (t *tool) shaft(direction float64) {
	by := t.e.Stage.Globe().Up(t.floor()).Mul(direction * float64(t.step))
	if points := t.tunnel().Points; isShaft(t.tunnel()) && mgl64.Vec3(points[t.point].At).Sub(points[1-t.point].At).Dot(by) > 0 {
		if joined := t.joinedTo(t.id, t.point); len(joined) == 1 {
			t.movePoint(joined, by)
			return
		}
	}
	t.extend(aim{floor: t.floor().Add(by), shaft: true})
}

// chamber hollows out a room on the chosen point's floor. It is a tunnel of one point, so the
// passage keeps its width up to the door, and digging goes on from where it was.
func (t *tool) chamber() {
	const roominess = 2.75 // times the passage's radius
	room := t.style()
	room.Profile = world.FlatFloor
	room.Points = []world.TunnelPoint{tunnel.Over(t.floor(), t.e.Stage.Globe().Up(t.floor()), min(math.Round(roominess*float64(t.size)), carve.MaxRadius), room.Profile)}
	t.dig("Chamber", room, func(id scene.ID) {
		if !t.laying() {
			t.choose(id, 0, notGrowing)
		}
	})
}

// Chamber returns the chamber that is at the chosen point, or 0. A click there may well have chosen its passage.
func (t *tool) Chamber() scene.ID {
	if t.kind != scene.Tunnel || !t.hasPoint() {
		return 0
	}
	for _, g := range t.joinedTo(t.id, t.point) {
		if len(t.lookup(g.id).Points) == 1 && !t.laying() {
			return g.id
		}
	}
	return 0
}

func isShaft(t world.Tunnel) bool {
	const rounding = 1e-3 // voxels
	return len(t.Points) == 2 && mgl64.Vec3(t.Points[1].At).Sub(t.Points[0].At).Cross(t.Up(t.Points[0].At)).Len() < rounding
}

func (t *tool) Drag(from, to imgui.Vec2) {
	away := to.Sub(t.pressed)
	if len(t.held) == 0 || !t.moved && kit.PixelLength(away) < kit.Px(stage.ClickSlop) {
		return
	}
	if !t.moved {
		t.moved, from = true, t.pressed
	}
	// Each move adds to the last, so Shift can be taken up in the middle of a drag.
	e, at := t.e, t.held[0].from.Add(t.moveBy)
	place := func(pixel imgui.Vec2) (mgl64.Vec3, bool) {
		return e.Stage.DragPoint(pixel, at, e.Stage.Pointer.Shifted())
	}
	a, okFrom := place(from)
	if b, okTo := place(to); okFrom && okTo {
		t.moveBy = t.moveBy.Add(b.Sub(a))
		t.movePoint(t.held, mgl64.Vec3{math.Round(t.moveBy[0]), math.Round(t.moveBy[1]), math.Round(t.moveBy[2])})
	}
}

// Finish lets go. Another click on a junction chooses the next of the tunnels that meet there.
func (t *tool) Finish() {
	if len(t.held) > 1 && !t.held[1].level && t.again && !t.moved {
		t.choose(t.held[1].id, t.held[1].index, notGrowing)
	}
	t.held = nil
}

// Commit ends the laying of points, or takes it up again from the chosen one.
func (t *tool) Commit() {
	if t.laying() || !t.hasPoint() {
		t.growth = notGrowing
		return
	}
	switch points := t.tunnel().Points; {
	case len(points) == 1 && t.size > t.passage && t.kind == scene.Tunnel: // a chamber, whose way out should not be as wide
		t.growth, t.size, t.profile = asBranch, t.passage, t.passageProfile
	case isShaft(t.tunnel()) || t.point > 0 && t.point < len(points)-1:
		t.growth = asBranch
	case t.point == len(points)-1:
		t.growth = atEnd
	default:
		t.growth = atStart
	}
	t.e.Notices.Toast(kit.Info, "Click to dig on from this point.")
}

// Cancel leaves letting go of the tunnel to the objects.
func (t *tool) Cancel() bool {
	switch {
	case t.held != nil || t.objects.Busy():
		t.held = nil
		t.objects.GiveUp()
		t.e.Doc.Discard()
	case t.laying():
		t.growth = notGrowing
	default:
		return false
	}
	return true
}

func (t *tool) removePoint() {
	chosen := t.tunnel()
	if len(chosen.Points) == 1 {
		t.objects.Subject().Delete()
		return
	}
	chosen.Points = slices.Delete(chosen.Points, t.point, t.point+1)
	t.change("Remove "+t.kind.Name+" point", chosen)
	t.point = max(t.point-1, 0)
}

func (t *tool) Hints() [][2]string {
	switch {
	case t.kind == scene.River:
		return t.riverHints()
	case t.laying():
		return [][2]string{{"Click", "Dig to here"}, {"Enter", "Finish"}, {t.e.Actions.Key("tunnel.chamber"), "Chamber"}, {"Shift", "Shaft"}, {"Ctrl", "To a surface"}, {t.e.Actions.SizeKeys(), "Radius"}}
	case t.hasPoint():
		return [][2]string{{"Drag", "Move a point"}, {"Shift", "Up and down"}, {"Enter", "Dig on"}, {t.e.Actions.Key("tunnel.visit"), "Go there"}, {t.e.Actions.SizeKeys(), "Radius"}, {"Delete", "Remove it"}}
	case t.chosen():
		return [][2]string{{"Drag", "Move a point"}, {"Click the line", "Insert one"}, {"Delete", "Remove the tunnel"}}
	}
	return [][2]string{{"Click", "Start a tunnel, or choose one"}, {t.e.Actions.Key("tunnel.plan"), "Plan view"}, {t.e.Actions.SizeKeys(), "Radius"}}
}
