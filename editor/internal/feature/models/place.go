package models

import (
	"context"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/scene"
	"karst/tools/objects"
	"karst/tools/selection"
	"karst/tools/workpiece"
	"karst/world"
)

// A focus is how the object that is being edited shows. It follows the document in the background.
type focus struct {
	of         *world.World // that it was last worked out for
	objects    scene.Objects
	job        *shell.Job
	silhouette workpiece.Silhouette

	// A copy that is not square is seen in a layer that stands in for its own.
	layer      world.LayerID
	voxels     world.Sculpt
	real, seen *world.World // the last that was asked about, and the answer
}

func (f *focus) forget() {
	f.job.Stop()
	*f = focus{}
}

func (f *focus) standIn(w *world.World) *world.World {
	i := w.LayerIndex(f.layer)
	if f.layer == 0 || i < 0 {
		return w
	}
	if w != f.real {
		l := w.Layers[i]
		l.Sculpt = f.voxels
		f.real, f.seen = w, w.WithLayer(i, l)
	}
	return f.seen
}

// Enter begins to edit an object in place, with the brush in hand, and reports whether it can be. If not, it says why.
func (e *Models) Enter(id scene.ID) bool {
	e.Features.Finish()
	piece, err := workpiece.Model(e.Doc.Current(), id)
	if e.Notices.Failed(err) {
		return false
	}
	e.Stage.UseTool(nil)
	e.focus.forget()
	e.Selection.Choose()
	e.Selection.Editing, e.Selection.LastEdited, e.Selection.Voxels = id, id, selection.Set{}
	if p := piece.Object; p.InWorld.Scale != 1 {
		e.Stage.FrameBox(workpiece.Bounds(p).Grow(2))
	}
	e.follow()
	return true
}

// Leave ends editing in place, and reports whether there was any. The object is chosen again.
func (e *Models) Leave() bool {
	id := e.Selection.Editing
	if id == 0 {
		return false
	}
	e.Features.Finish()
	e.end()
	e.objects.Choose(id)
	return true
}

func (e *Models) end() {
	e.focus.forget()
	e.Selection.Editing, e.Selection.Voxels = 0, selection.Set{}
}

// follow brings the focus up to the document, and ends it if the object has gone from there, or from sight.
func (e *Models) follow() {
	f, d := &e.focus, e.Doc.Shown()
	if e.Selection.Editing == 0 || f.of == d.World && f.objects == d.Objects {
		return
	}
	p, err := objects.EditableModel(d, e.Selection.Editing)
	if err != nil || !objects.InSight(d, p) {
		e.end()
		e.Notices.Toast(kit.Info, "The object is gone, hidden or locked, so it is no longer being edited.")
		return
	}
	if f.job != nil {
		return
	}
	f.of, f.objects = d.World, d.Objects
	was, stale := f.silhouette, func() bool { return e.Selection.Editing != p.ID || f.of != d.World }
	f.job = e.Jobs.Attempt("Showing "+p.Name, shell.DragPatience, func(ctx context.Context, _ func(float64)) func() {
		var layer world.LayerID
		var voxels world.Sculpt
		silhouette, err := was.Following(ctx, p, render.InFocus)
		if err == nil && !workpiece.IsSquare(p) {
			layer = p.Layer
			voxels, err = workpiece.StandIn(ctx, d, p)
		}
		return func() {
			switch {
			case stale():
			case ctx.Err() != nil:
				f.job = nil
			case e.Notices.Failed(err):
				e.end()
			default:
				f.job, f.silhouette, f.layer, f.voxels, f.real = nil, silhouette, layer, voxels, nil
			}
		}
	})
}

func (e *Models) dim(s *render.Scene) {
	s.Overlay.Dim, s.Overlay.Focus = e.Selection.Editing != 0, e.focus.silhouette.Marks
}

// banner says what is being edited, and what follows from that.
func (e *Models) banner() {
	p, editing := e.Doc.Current().Objects.Lookup(e.Selection.Editing)
	if !editing {
		return
	}
	detail := words.Dimensions(p.Prefab.Frame(p.ModelFrame).Voxels.Bounds().Size())
	if frames := len(p.Prefab.Later) + 1; frames > 1 {
		detail += " · only this one of " + words.Counted(frames, "frame")
	}
	if twins := len(e.copiesOf(p)) - 1; twins > 0 {
		detail += " · " + words.Twins(twins)
	}
	if !workpiece.IsSquare(p) {
		detail += " · shown square for now"
	}
	kit.Overlay("editing", imgui.Vec2{}, func() {
		imgui.BeginGroup()
		kit.Styled(kit.Elide("Editing "+p.Name, kit.Px(280)), kit.Medium, kit.ColorAccent)
		kit.Styled(detail, kit.Small, kit.ColorMuted)
		imgui.EndGroup()
		imgui.SameLineV(0, kit.Px(14))
		if kit.Button("Done", kit.Primary) {
			e.Actions.Do("model.done")
		}
		kit.Tooltip(kit.Tip{Title: "Done", Shortcut: e.Actions.Key("edit.cancel"), Help: "Stop editing this object. Its changes stay."})
	})
}
