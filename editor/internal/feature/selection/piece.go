package selection

import (
	"context"
	"slices"
	"weak"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

// pieceTool holds voxels that were lifted or pasted, until they land. They are the document's
// proposal, so a command such as Save finds them where they show. If that makes them a step, the
// next pose takes its place: a piece is one step however often it moves.
type pieceTool struct {
	stage.IdleTool
	e        *selector
	label    string
	target   selectionTarget
	floating *selection.Floating
	lifted   bool             // and not copied
	leaves   world.MaterialID // in the place of a lifted one
	gizmo    stage.Gizmo

	pose    world.Placement // wanted
	posed   world.Placement // of shown
	origin  *world.World    // the step that it began from
	shown   *world.World
	objects scene.Objects // of shown
	job     *shell.Job    // it is posing the piece
	landing *landing
	ending  bool // once the pose is reached
	dropped bool

	grip     mgl64.Vec3 // where a slide took hold, relative to the pose
	gripping bool
}

// piece returns the floating piece, or nil.
func (e *selector) piece() *pieceTool {
	p, _ := e.Stage.Tool().(*pieceTool)
	return p
}

// still reports that no piece is on its way to a pose. A command that copies a piece finds it where it floats, so must wait for that.
func (e *selector) still() bool { return e.piece() == nil || e.piece().job == nil }

func (e *selector) float(label string, target selectionTarget, f *selection.Floating) *pieceTool {
	w := e.Doc.World()
	t := &pieceTool{e: e, label: label, target: target, floating: f, pose: f.Pose(), origin: w, shown: w, objects: e.Doc.Current().Objects}
	if f.AllAir() {
		t.pose.Mode = world.Replace
	}
	t.landing = &landing{worlds: [2]weak.Pointer[world.World]{weak.Make(w)}, selections: [2]selection.Set{e.Selection.Voxels}}
	trail := append(e.trail, t.landing)
	e.trail = trail[max(len(trail)-maxLandings, 0):]
	e.Stage.UseTool(t)
	return t
}

func (t *pieceTool) HoldsProposal() bool { return true }

func (t *pieceTool) Subject() *feature.Subject {
	s := &feature.Subject{Bounds: func() world.Box { return t.floating.Bounds(t.pose) }, Delete: t.discard, Repose: t.repose}
	if t.job == nil {
		s.Copy, s.Duplicate = t.e.copySelection, t.e.duplicate
	}
	return s
}

func (t *pieceTool) repose(_ string, change func(scene.Pose) scene.Pose) {
	t.pose = change(scene.PoseOf(t.pose)).Onto(t.pose)
}

// overtaken reports that the piece was undone or built upon, so that it can no longer be withdrawn.
func (t *pieceTool) overtaken() bool {
	d := t.e.Doc.Shown()
	return d.World != t.shown || d.Objects != t.objects
}

// follow brings the world up to the pose. Poses that come while it works are skipped, but for the last.
func (t *pieceTool) follow() {
	if t.job != nil || t.pose == t.posed {
		return
	}
	e, pose, floating, onto := t.e, t.pose, t.floating, t.target.piece
	t.job = e.Jobs.Attempt(t.label, shell.DragPatience, func(ctx context.Context, _ func(float64)) func() {
		w, landed, err := floating.Commit(ctx, pose)
		var made *scene.Document
		if err == nil {
			made, err = onto.Result(ctx, w)
		}
		return func() {
			t.job = nil
			switch {
			case t.dropped || t.overtaken():
			case ctx.Err() == nil && !e.Notices.Failed(err):
				t.show(pose, made, landed)
			case t.posed == world.Placement{}:
				t.drop()
			default:
				t.gizmo.Abort()
				t.pose, t.ending = t.posed, false
			}
			if e.Stage.Tool() != t && !t.dropped && !t.overtaken() {
				t.follow()
			}
		}
	})
}

func (t *pieceTool) show(pose world.Placement, d *scene.Document, landed selection.Set) {
	t.withdraw()
	if from := t.target.piece.From; d != from { // else it is back where it was lifted from
		t.e.Doc.ProposeVoxels(t.label, from, d)
	}
	t.posed, t.shown, t.objects, t.e.Selection.Voxels = pose, t.e.Doc.ShownWorld(), t.e.Doc.Shown().Objects, landed
	t.landing.worlds[1], t.landing.selections[1] = weak.Make(d.World), landed
}

// withdraw takes the piece out of the document, as a proposal or as a step.
func (t *pieceTool) withdraw() {
	t.e.Doc.Discard()
	if t.e.Doc.World() != t.origin {
		t.e.Doc.RetractWorld()
	}
}

// drop ends the piece. The selection stays with it only if it has become a step.
func (t *pieceTool) drop() {
	e, h := t.e, t.e.Doc.History
	t.job.Stop()
	t.gizmo.Abort()
	t.dropped = true
	if !e.Doc.Proposing() && !slices.ContainsFunc(h.Steps()[:h.At()+1], func(s scene.Step) bool { return s.World == t.shown }) {
		e.Selection.Voxels = t.target.set
	}
	if e.Stage.Tool() == t {
		e.Stage.UseTool(e.tool)
	}
}

func (t *pieceTool) Commit() { t.ending = true }

func (t *pieceTool) Cancel() bool {
	if t.gizmo.Abort() {
		t.pose = t.gizmo.From.Onto(t.pose)
		return true
	}
	if t.overtaken() {
		t.drop()
		return true
	}
	t.withdraw()
	t.drop()
	t.e.Selection.Voxels = t.target.set
	return true
}

// discard deletes the piece, and leaves alone what it floats over.
func (t *pieceTool) discard() {
	erases := t.lifted && !t.overtaken()
	t.Cancel()
	if t.dropped && erases {
		base := t.floating.Base()
		t.e.EditWorkpiece("Erasing", "Erase selection", t.target.piece, func(context.Context, func(float64)) (*world.World, error) { return base, nil }, nil)
	}
}

// ground returns what the piece can be stood on, which it is no part of.
func (t *pieceTool) ground() world.View {
	return world.View{World: t.floating.Base(), Store: t.target.view.Store}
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

func (t *pieceTool) Press(at imgui.Vec2) {
	var p mgl64.Vec3
	p, t.gripping = t.e.Stage.DragPlane(at, viewport.Point(t.pose.At))
	t.grip = p.Sub(viewport.Point(t.pose.At))
	t.Drag(at, at)
}

func (t *pieceTool) Drag(_, to imgui.Vec2) {
	e := t.e
	if e.Stage.Pointer.Mods&input.Ctrl != 0 {
		if pick, ok := e.Stage.Pick(t.ground(), to); ok {
			t.rest(pick)
		}
		t.gripping = false
	} else if p, ok := e.Stage.DragPlane(to, viewport.Point(t.pose.At)); ok && t.gripping {
		t.pose.At = world.PosAt(p.Sub(t.grip).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
	}
}

func (t *pieceTool) Overlay() {
	if t.overtaken() {
		t.drop()
		return
	}
	t.pose = t.gizmo.Show(t.e.Stage, scene.PoseOf(t.pose)).Onto(t.pose)
	if t.job != nil {
		t.e.Stage.DrawBox(t.floating.Bounds(t.pose), kit.Faded(kit.ColorText, 0.7))
	}
	t.follow()
	if t.ending && t.job == nil && !t.dropped {
		t.e.Doc.Settle()
		t.drop()
	}
}

// relift changes what a lifted piece leaves behind.
func (t *pieceTool) relift(leave world.MaterialID) {
	from := t.target
	feature.Perform(t.e.Env, t.label, func(ctx context.Context, report func(float64)) (*selection.Floating, error) {
		return selection.Lift(ctx, from.view, from.layer, from.set, leave, report)
	}, func(f *selection.Floating) {
		t.floating, t.leaves = f, leave
		t.pose.Prefab, t.pose.Mode = f.Pose().Prefab, f.Pose().Mode
	})
}

// modeProperty is a prefab's, but that a piece replaces only what was selected, and not its whole box.
var modeProperty = func() property.Property {
	p := scene.ModeProperty
	p.ChoiceHelp = slices.Clone(p.ChoiceHelp)
	p.ChoiceHelp[world.Replace] = "The air that was selected is dug out too, as for a chamber."
	return p
}()

func (t *pieceTool) Options() {
	t.gizmo.Chooser(stage.Scale)
	home := t.floating.Pose().At
	if by := t.pose.At.Sub(home); kit.Int3Row("Move by", (*[3]int32)(&by), -world.Limit/2, world.Limit/2) {
		t.pose.At = home.Add(by)
	}
	kit.Tipped("Move by", "Voxels from where it came. Drag a number, or double-click it to type.")
	if pose := scene.PoseOf(t.pose); inspect.PoseRows(&pose, true) != "" {
		t.pose = pose.Onto(t.pose)
	}
	inspect.TurnButtons(t.e.Actions)
	mode, _ := inspect.Row(modeProperty, property.Choice(int(t.pose.Mode)))
	t.pose.Mode = world.PlaceMode(mode.Int())
	if leaves := min(int(t.leaves), 1); t.lifted {
		rock := t.e.Selection.Material
		if kit.SegmentedRow("Leaves", &leaves,
			kit.Segment{Label: "Air", Tip: kit.Tip{Title: "Leave air", Help: "To move an object."}},
			kit.Segment{Label: "Solid", Tip: kit.Tip{Title: "Leave " + words.MaterialName(t.origin.Materials, rock), Help: "The chosen material closes behind it, to move a chamber."}}) {
			t.relift([...]world.MaterialID{world.Air, rock}[leaves])
		}
	}
	kit.Space(4)
	if kit.ButtonWith("Land it", nil, kit.Primary, kit.HalfLine()) {
		t.Commit()
	}
	kit.Tooltip(kit.Tip{Title: "Land it", Shortcut: t.e.Actions.Key("edit.commit")})
	imgui.SameLine()
	if kit.ButtonWith("Cancel", nil, kit.Secondary, kit.Fill) {
		t.Cancel()
	}
	kit.Tooltip(kit.Tip{Title: "Cancel", Shortcut: t.e.Actions.Key("edit.cancel")})
}

func (t *pieceTool) Hints() [][2]string {
	return [][2]string{{"Enter", "Land it"}, {"Esc", "Cancel"}, {"Drag", "Slide"}, {"Arrows", "Nudge"}, {"Ctrl+click", "Stand it there"}, {t.e.Actions.TurnKeys(), "Turn"}, {t.e.Actions.Key("prefab.mirror"), "Mirror"}}
}
