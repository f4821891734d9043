package editor

import (
	"context"
	"math"
	"slices"
	"weak"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

// pieceTool holds voxels that were lifted or pasted, until they land. They are the document's
// draft, so a command such as Save finds them where they show. If that makes them a step, the
// next pose takes its place: a piece is one step however often it moves.
type pieceTool struct {
	idleTool
	e        *Editor
	label    string
	target   selectionTarget
	floating *selection.Floating
	lifted   bool             // and not copied
	leaves   world.MaterialID // in the place of a lifted one
	gizmo    gizmo

	pose    world.Placement // wanted
	posed   world.Placement // of shown
	origin  *world.World    // the step that it began from
	shown   *world.World
	job     *job // it is posing the piece
	landing *landing
	ending  bool // once the pose is reached
	dropped bool

	grip     mgl64.Vec3 // where a slide took hold, relative to the pose
	gripping bool
}

// piece returns the floating piece, or nil.
func (e *Editor) piece() *pieceTool {
	p, _ := e.tool.(*pieceTool)
	return p
}

func (e *Editor) float(label string, target selectionTarget, f *selection.Floating) *pieceTool {
	w := e.doc.world()
	t := &pieceTool{e: e, label: label, target: target, floating: f, pose: f.Pose(), origin: w, shown: w}
	if f.AllAir() {
		t.pose.Mode = world.Replace
	}
	t.landing = &landing{worlds: [2]weak.Pointer[world.World]{weak.Make(w)}, selections: [2]selection.Set{e.selection}}
	trail := append(e.selecting.trail, t.landing)
	e.selecting.trail = trail[max(len(trail)-maxLandings, 0):]
	e.useTool(t)
	e.panels.reveal = toolPanel
	return t
}

func (t *pieceTool) drafting() bool { return true }

// follow brings the world up to the pose. Poses that come while it works are skipped, but for the last.
func (t *pieceTool) follow() {
	if t.job != nil || t.pose == t.posed {
		return
	}
	e, pose, floating := t.e, t.pose, t.floating
	t.job = e.attempt(t.label, dragPatience, func(ctx context.Context, _ func(float64)) func() {
		w, landed, err := floating.Commit(ctx, pose)
		return func() {
			switch t.job = nil; {
			case t.dropped || e.doc.shown() != t.shown:
			case ctx.Err() == nil && !e.failed(err):
				t.show(pose, w, landed)
			case t.posed == world.Placement{}:
				t.drop()
			default:
				t.gizmo.abort()
				t.pose, t.ending = t.posed, false
			}
			if e.tool != t && !t.dropped && e.doc.shown() == t.shown {
				t.follow()
			}
		}
	})
}

func (t *pieceTool) show(pose world.Placement, w *world.World, landed selection.Set) {
	t.withdraw()
	if w != t.target.view.World { // else it is back where it was lifted from
		t.e.doc.propose(t.label, w)
	}
	t.posed, t.shown, t.e.selection = pose, t.e.doc.shown(), landed
	t.landing.worlds[1], t.landing.selections[1] = weak.Make(w), landed
}

// withdraw takes the piece out of the document, as a draft or as a step.
func (t *pieceTool) withdraw() {
	d := t.e.doc
	if d.draft = nil; d.world() != t.origin {
		d.retractEdit()
	}
}

// drop ends the piece. The selection stays with it only if it has become a step.
func (t *pieceTool) drop() {
	e, h := t.e, t.e.doc.history
	t.job.stop()
	t.gizmo.abort()
	if t.dropped = true; e.doc.draft == nil && !slices.ContainsFunc(h.Steps()[:h.At()+1], func(s world.Step) bool { return s.World == t.shown }) {
		e.selection = t.target.set
	}
	if e.tool == t {
		e.useTool(e.toolbox.selector)
	}
}

func (t *pieceTool) commit() { t.ending = true }

func (t *pieceTool) cancel() bool {
	if t.gizmo.abort() {
		t.pose = t.gizmo.from
		return true
	}
	t.withdraw()
	t.drop()
	t.e.selection = t.target.set
	return true
}

// discard deletes the piece, and leaves alone what it floats over.
func (t *pieceTool) discard() {
	if t.cancel(); t.dropped && t.lifted {
		t.e.doc.commit("Erase selection", t.floating.Base())
	}
}

// rest stands the piece on a surface. One that digs is sunk into it, or for a floor set level with it.
func (t *pieceTool) rest(pick viewport.Pick) {
	box, air := t.floating.Bounds(t.pose), pick.Cell.Add(pick.Normal)
	for axis, n := range pick.Normal {
		switch {
		case n == 0 || t.pose.Mode == world.Carve || t.floating.AllAir() && axis != 2:
			t.pose.At[axis] += pick.Cell[axis] - (box.Min[axis]+box.Max[axis])>>1
		case n > 0:
			t.pose.At[axis] += air[axis] - box.Min[axis]
		default:
			t.pose.At[axis] += air[axis] + 1 - box.Max[axis]
		}
	}
}

func (t *pieceTool) press(at imgui.Vec2) {
	var p mgl64.Vec3
	p, t.gripping = t.e.dragPlane(at, viewport.Point(t.pose.At))
	t.grip = p.Sub(viewport.Point(t.pose.At))
	t.drag(at, at)
}

func (t *pieceTool) drag(_, to imgui.Vec2) {
	e := t.e
	if e.pointer.mods&input.Ctrl != 0 {
		if pick, ok := e.scene.pick(e.viewOf(t.floating.Base()), to); ok {
			t.rest(pick)
		}
		t.gripping = false
	} else if p, ok := e.dragPlane(to, viewport.Point(t.pose.At)); ok && t.gripping {
		t.pose.At = cellOf(p.Sub(t.grip).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
	}
}

// overhead reports that the camera looks down, or up, steeply enough to point at a level plane.
func (e *Editor) overhead() bool {
	const steep = 0.3 // the sine of about 17 degrees
	return math.Abs(e.scene.lens().Forward[2]) > steep
}

// dragPlane returns the place under a pixel in the plane that a point is dragged in:
// level when seen from above, and else upright and facing the camera.
func (e *Editor) dragPlane(at imgui.Vec2, through mgl64.Vec3) (mgl64.Vec3, bool) {
	normal := mgl64.Vec3{0, 0, 1}
	if !e.overhead() {
		normal = e.scene.lens().Right.Cross(normal)
	}
	return e.scene.sightline(at).OnPlane(through, normal)
}

func (t *pieceTool) overlay() {
	if t.e.doc.shown() != t.shown { // undone, or built upon
		t.drop()
		return
	}
	if t.pose = t.gizmo.show(t.e, t.pose); t.job != nil {
		t.e.drawBox(t.floating.Bounds(t.pose), faded(kit.ColorText, 0.7))
	}
	if t.follow(); t.ending && t.job == nil && !t.dropped {
		t.e.doc.settle()
		t.drop()
	}
}

// relift changes what a lifted piece leaves behind.
func (t *pieceTool) relift(leave world.MaterialID) {
	from := t.target
	perform(t.e, t.label, func(ctx context.Context, report func(float64)) (*selection.Floating, error) {
		return selection.Lift(ctx, from.view, from.layer, from.set, leave, report)
	}, func(f *selection.Floating) {
		t.floating, t.leaves = f, leave
		t.pose.Prefab, t.pose.Mode = f.Pose().Prefab, f.Pose().Mode
	})
}

func (t *pieceTool) options() {
	t.gizmo.chooser()
	home := t.floating.Pose().At
	if by := t.pose.At.Sub(home); kit.Int3Row("Move by", (*[3]int32)(&by), -world.Limit/2, world.Limit/2) {
		t.pose.At = home.Add(by)
	}
	tipped("Move by", "Voxels from where it came. Drag a number, or double-click it to type.")
	poseRows(&t.pose)
	t.e.poseButtons()
	modeChooser(&t.pose.Mode, "The air that was selected is dug out too, as for a chamber.")
	if leaves := min(int(t.leaves), 1); t.lifted {
		rock := t.e.brush.material
		if kit.SegmentedRow("Leaves", &leaves,
			kit.Segment{Label: "Air", Tip: kit.Tip{Title: "Leave air", Help: "To move an object."}},
			kit.Segment{Label: "Solid", Tip: kit.Tip{Title: "Leave " + materialName(t.origin.Materials, rock), Help: "The chosen material closes behind it, to move a chamber."}}) {
			t.relift([...]world.MaterialID{world.Air, rock}[leaves])
		}
	}
	kit.Space(4)
	if kit.ButtonWith("Land it", nil, kit.Primary, halfLine()) {
		t.commit()
	}
	kit.Tooltip(kit.Tip{Title: "Land it", Shortcut: t.e.tip("edit.commit").Shortcut})
	imgui.SameLine()
	if kit.ButtonWith("Cancel", nil, kit.Secondary, kit.Fill) {
		t.cancel()
	}
	kit.Tooltip(kit.Tip{Title: "Cancel", Shortcut: t.e.tip("edit.cancel").Shortcut})
}

// halfLine returns the width, in units, of one of two buttons that share a line.
func halfLine() float32 {
	return (imgui.ContentRegionAvail().X - imgui.CurrentStyle().ItemSpacing().X) / 2 / kit.Scale()
}

func (*pieceTool) hints() [][2]string {
	return [][2]string{{"Enter", "Land it"}, {"Esc", "Cancel"}, {"Drag", "Slide"}, {"Ctrl+click", "Stand it there"}, {", .", "Turn"}, {"M", "Mirror"}}
}
