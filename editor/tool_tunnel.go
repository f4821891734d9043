package editor

import (
	"context"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools/tunnel"
	"karst/world"
	"karst/world/layers"
)

// growth is where a click adds a point.
type growth int

const (
	notGrowing growth = iota
	atEnd
	atStart
	asBranch // a new tunnel, from the chosen point
)

// tunnelTool lays tunnels point by point, and edits those that are there.
type tunnelTool struct {
	idleTool
	e      *Editor
	carver carver

	// These are the chosen tunnel's and its point's, and go on to the next.
	profile   world.Profile
	roughness float64
	size      int // the radius, in voxels
	sizeWas   int

	// The last stretch's, for a tunnel that does not take after the one chosen.
	passage        int
	passageProfile world.Profile

	slope int // degrees that a new stretch climbs
	step  int // voxels: the length of a stretch dug from within, and of a shaft

	ref    tunnel.Ref
	point  int // the chosen one, or -1
	growth growth

	held    []tunnelGrip // the points being dragged
	pressed imgui.Vec2
	moved   bool       // far enough from pressed to be a drag
	moveBy  mgl64.Vec3 // so far
	again   bool       // the press was on the point that was chosen already
}

func newTunnelTool(e *Editor) *tunnelTool {
	return &tunnelTool{
		e: e, carver: carver{e: e}, profile: world.Arch, roughness: tunnel.DefaultRoughness, size: 20, sizeWas: 20,
		passage: 20, passageProfile: world.Arch, step: 80, point: -1,
	}
}

func (t *tunnelTool) radius() *int   { return &t.size }
func (t *tunnelTool) drafting() bool { return t.carver.busy() }
func (t *tunnelTool) laying() bool   { return t.growth != notGrowing && t.hasPoint() }

func (t *tunnelTool) tunnel() world.Tunnel {
	chosen, _ := t.carver.lookup(t.ref)
	return chosen
}

// chosen reports that there is a tunnel to edit. Undo, or a lock on its layer, can take it away at any time.
func (t *tunnelTool) chosen() bool {
	w := t.e.doc.shown()
	_, exists := tunnel.Lookup(w, t.ref)
	i, err := layers.Unlocked(w, t.ref.Layer)
	return exists && err == nil && !w.Layers[i].Hidden
}

func (t *tunnelTool) hasPoint() bool {
	return t.chosen() && t.point >= 0 && t.point < len(t.tunnel().Points)
}

// floor returns the chosen point's.
func (t *tunnelTool) floor() mgl64.Vec3 {
	chosen := t.tunnel()
	return floorOf(chosen.Points[t.point], chosen.Profile)
}

func tunnelBounds(t world.Tunnel) (box world.Box) {
	for _, p := range t.Points {
		box = box.Union(world.Cube(cellOf(p.At), 1).Grow(int32(1.5 * p.Radius)))
	}
	return box
}

func (t *tunnelTool) choose(ref tunnel.Ref, point int, g growth) {
	if t.ref, t.point, t.growth = ref, point, g; t.chosen() {
		t.e.chooseLayer(ref.Layer)
	} else {
		t.size, t.profile = t.passage, t.passageProfile
	}
	t.sizeWas = t.size
	t.sync()
}

// sync takes a radius that the user changed to the chosen point, and else the settings from the chosen tunnel.
func (t *tunnelTool) sync() {
	t.size = min(max(t.size, tunnel.MinRadius), tunnel.MaxRadius)
	defer func() { t.sizeWas = t.size }()
	if !t.chosen() {
		t.growth, t.held = notGrowing, nil
		return
	}
	chosen := t.tunnel()
	if t.growth != asBranch { // which is to have a style of its own
		t.profile, t.roughness = chosen.Profile, chosen.Roughness
	}
	switch {
	case t.growth == atEnd:
		t.point = len(chosen.Points) - 1
	case t.growth != notGrowing || !t.hasPoint():
	case t.size != t.sizeWas:
		chosen.Points[t.point] = t.pointOn(t.floor())
		t.carver.want("Resize tunnel point", t.ref, chosen)
	default:
		t.size = int(math.Round(chosen.Points[t.point].Radius))
	}
}

func (t *tunnelTool) pointOn(floor mgl64.Vec3) world.TunnelPoint {
	return tunnel.OnFloor(floor, float64(t.size), t.profile)
}

func (t *tunnelTool) press(at imgui.Vec2) {
	t.sync()
	t.pressed, t.moved, t.moveBy = at, false, mgl64.Vec3{}
	if !t.laying() && t.grab(at) {
		return
	}
	aim, ok := t.aim(at)
	switch {
	case !ok && t.e.pointer.shifted() && t.laying():
		t.e.kit.Toast(kit.Warning, "A shaft cannot be aimed from straight above. Look from the side, or use Shaft up and Shaft down.")
	case !ok:
		t.e.kit.Toast(kit.Warning, "There is nothing under the cursor to put a point on.")
	case t.laying():
		t.extend(aim)
	default:
		t.begin("Dig tunnel", atEnd, t.pointOn(aim.floor))
	}
}

// grab takes hold of the point at a pixel, or of a new one on the chosen curve, or chooses another curve.
func (t *tunnelTool) grab(at imgui.Vec2) bool {
	ref, index, ok := t.pointAt(at)
	inserted := !ok
	if !ok {
		ray, slack := t.rayAt(at)
		var spot tunnel.Spot
		if ref, spot, ok = tunnel.CurveNear(t.e.doc.shown(), ray, slack); !ok {
			return false
		}
		if ref != t.ref {
			t.choose(ref, -1, notGrowing)
			return true
		}
		chosen := t.tunnel()
		index = min(spot.Before, len(chosen.Points))
		chosen.Points = slices.Insert(chosen.Points, index, spot.TunnelPoint)
		t.carver.want("Insert tunnel point", ref, chosen)
	}
	t.again = ref == t.ref && index == t.point && !inserted
	t.choose(ref, index, notGrowing)
	t.held = t.carver.gripsOf(ref, index)
	return true
}

// begin digs a new tunnel, and chooses its last point.
func (t *tunnelTool) begin(label string, g growth, points ...world.TunnelPoint) {
	fresh := tunnel.New(points...)
	fresh.Profile, fresh.Roughness = t.profile, t.roughness
	t.carver.now(label, tunnelEdit{to: fresh}, func(ref tunnel.Ref) { t.choose(ref, len(points)-1, g) })
}

// extend digs from the chosen point. A shaft is a tunnel of its own, as a curve that turned into one would dip or hump before it.
func (t *tunnelTool) extend(aim tunnelAim) {
	chosen, from, next := t.tunnel(), t.floor(), t.pointOn(aim.floor)
	after := atEnd
	t.passage, t.passageProfile = t.size, t.profile
	if aim.joins {
		after = notGrowing
	}
	switch {
	case aim.floor.Sub(from).Len() < 1: // the last point again, as in a double click
		t.growth = notGrowing
	case aim.shaft:
		t.begin("Dig shaft", asBranch, t.pointOn(from), next)
	case t.growth == asBranch:
		t.begin("Dig tunnel", after, t.pointOn(from), next)
	default:
		if t.point = len(chosen.Points); t.growth == atStart {
			t.point = 0
		}
		chosen.Points = slices.Insert(chosen.Points, t.point, next)
		if t.carver.want("Dig tunnel", t.ref, chosen); aim.joins {
			t.growth = notGrowing
		}
	}
}

// shaft digs a step up from the chosen point, or with -1 down. At the end of a shaft, it makes that one longer.
func (t *tunnelTool) shaft(direction float64) {
	by := mgl64.Vec3{0, 0, direction * float64(t.step)}
	if points := t.tunnel().Points; isShaft(points) && (points[t.point].At[2]-points[1-t.point].At[2])*direction > 0 {
		if joined := t.carver.joinedTo(t.ref, t.point); len(joined) == 1 {
			t.carver.movePoint(joined, by)
			return
		}
	}
	t.extend(tunnelAim{floor: t.floor().Add(by), shaft: true})
}

// chamber hollows out a room on the chosen point's floor. It is a tunnel of one point, so the
// passage keeps its width up to the door, and digging goes on from where it was.
func (t *tunnelTool) chamber() {
	const roominess = 2.75 // times the passage's radius
	room := tunnel.New(tunnel.OnFloor(t.floor(), min(math.Round(roominess*float64(t.size)), tunnel.MaxRadius), world.FlatFloor))
	room.Profile, room.Roughness = world.FlatFloor, t.roughness
	t.carver.now("Dig chamber", tunnelEdit{to: room}, func(ref tunnel.Ref) {
		if !t.laying() {
			t.choose(ref, 0, notGrowing)
		}
	})
}

func isShaft(points []world.TunnelPoint) bool {
	return len(points) == 2 && points[0].At[0] == points[1].At[0] && points[0].At[1] == points[1].At[1]
}

func (t *tunnelTool) drag(from, to imgui.Vec2) {
	const slop = 3 // units that a click may wander
	away := to.Sub(t.pressed)
	if len(t.held) == 0 || !t.moved && pixelLength(away) < kit.Px(slop) {
		return
	}
	if !t.moved {
		t.moved, from = true, t.pressed
	}
	// Each move adds to the last, so Shift can be taken up in the middle of a drag.
	e, at := t.e, t.held[0].from.Add(t.moveBy)
	place := func(pixel imgui.Vec2) (mgl64.Vec3, bool) {
		if !e.pointer.shifted() {
			return e.dragPlane(pixel, at)
		}
		height, ok := e.scene.sightline(pixel).OnAxis(at, 2)
		return mgl64.Vec3{0, 0, height}, ok
	}
	a, okFrom := place(from)
	if b, okTo := place(to); okFrom && okTo {
		t.moveBy = t.moveBy.Add(b.Sub(a))
		t.carver.movePoint(t.held, mgl64.Vec3{math.Round(t.moveBy[0]), math.Round(t.moveBy[1]), math.Round(t.moveBy[2])})
	}
}

// finish lets go. Another click on a junction chooses the next of the tunnels that meet there.
func (t *tunnelTool) finish() {
	if len(t.held) > 1 && !t.held[1].level && t.again && !t.moved {
		t.choose(t.held[1].ref, t.held[1].index, notGrowing)
	}
	t.held = nil
}

// commit ends the laying of points, or takes it up again from the chosen one.
func (t *tunnelTool) commit() {
	if t.laying() || !t.hasPoint() {
		t.growth = notGrowing
		return
	}
	switch points := t.tunnel().Points; {
	case len(points) == 1 && t.size > t.passage: // a chamber, whose way out should not be as wide
		t.growth, t.size, t.profile = asBranch, t.passage, t.passageProfile
	case isShaft(points) || t.point > 0 && t.point < len(points)-1:
		t.growth = asBranch
	case t.point == len(points)-1:
		t.growth = atEnd
	default:
		t.growth = atStart
	}
	t.e.kit.Toast(kit.Info, "Click to dig on from this point.")
}

func (t *tunnelTool) cancel() bool {
	switch {
	case t.held != nil || t.carver.busy():
		t.giveUp()
	case t.laying():
		t.growth = notGrowing
	case t.chosen():
		t.choose(tunnel.Ref{}, -1, notGrowing)
	default:
		return false
	}
	return true
}

// giveUp drops the digging that is not a step yet.
func (t *tunnelTool) giveUp() {
	t.carver.stop()
	t.held, t.e.doc.draft = nil, nil
}

// undoes gives up a dig that is still under way, if the command is Undo, and reports whether it did.
// That dig is what was done last, so the step before it stays.
func (t *tunnelTool) undoes(a *action) bool {
	if a.id != "edit.undo" || !t.carver.busy() {
		return false
	}
	t.giveUp()
	return true
}

func (t *tunnelTool) removePoint() {
	chosen := t.tunnel()
	if len(chosen.Points) == 1 {
		t.remove()
		return
	}
	chosen.Points = slices.Delete(chosen.Points, t.point, t.point+1)
	t.carver.want("Remove tunnel point", t.ref, chosen)
	t.point = max(t.point-1, 0)
}

func (t *tunnelTool) remove() {
	t.carver.now("Remove tunnel", tunnelEdit{ref: t.ref}, func(none tunnel.Ref) { t.choose(none, -1, notGrowing) })
}

func (t *tunnelTool) bake() {
	from, ref, edits := t.e.doc.shown(), t.ref, t.carver.stop()
	perform(t.e, "Baking", func(ctx context.Context, report func(float64)) (*world.World, error) {
		result, err := carveAll(ctx, from, edits, report)
		if err != nil {
			return nil, err
		}
		return tunnel.Bake(ctx, result.world, ref, report)
	}, func(w *world.World) {
		t.e.doc.commit("Bake tunnel", w)
		t.choose(tunnel.Ref{}, -1, notGrowing)
	})
}

// restyle changes the chosen tunnel, if there is one, and keeps its floor where it is.
func (t *tunnelTool) restyle(label string) {
	if !t.chosen() || t.growth == asBranch {
		return
	}
	chosen := t.tunnel()
	for i, p := range chosen.Points {
		if chosen.Profile != t.profile {
			chosen.Points[i] = tunnel.OnFloor(floorOf(p, chosen.Profile), p.Radius, t.profile)
		}
	}
	chosen.Profile, chosen.Roughness = t.profile, t.roughness
	t.carver.want(label, t.ref, chosen)
}

func (t *tunnelTool) reseed() {
	chosen := t.tunnel()
	chosen.Seed++
	t.carver.want("Reseed tunnel", t.ref, chosen)
}

func (t *tunnelTool) hints() [][2]string {
	switch {
	case t.laying():
		return [][2]string{{"Click", "Dig to here"}, {"Enter", "Finish"}, {t.e.tip("tunnel.chamber").Shortcut, "Chamber"}, {"Shift", "Shaft"}, {"Ctrl", "To a surface"}, {"[ ]", "Radius"}}
	case t.hasPoint():
		return [][2]string{{"Drag", "Move a point"}, {"Shift", "Up and down"}, {"Enter", "Dig on"}, {t.e.tip("tunnel.visit").Shortcut, "Go there"}, {"[ ]", "Radius"}, {"Delete", "Remove it"}}
	case t.chosen():
		return [][2]string{{"Drag", "Move a point"}, {"Click the line", "Insert one"}, {"Delete", "Remove the tunnel"}}
	}
	return [][2]string{{"Click", "Start a tunnel, or choose one"}, {t.e.tip("tunnel.plan").Shortcut, "Plan view"}, {"[ ]", "Radius"}}
}
