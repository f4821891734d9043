// Package selection is choosing voxels, editing those that are chosen, and the piece that they float as when they are moved or pasted.
package selection

import (
	"context"
	"weak"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/render"
	"karst/scene"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

type selector struct {
	feature.Env
	state
}

// state is what belongs to one document.
type state struct {
	tool    *selectTool
	dropped selection.Set // the last that was deselected or replaced
	caged   selection.Set
	cage    []viewport.Line
	trail   []*landing
}

// New returns the feature.
func New(env feature.Env) feature.Feature { return (&selector{Env: env}).feature() }

func (e *selector) feature() feature.Feature {
	return feature.Feature{
		Actions: e.actions(), Subject: e.subject, Cancel: e.cancel, Jumped: e.followHistory, Preview: e.tint, Overlay: e.outline,
		Reset: func() { e.state = state{tool: &selectTool{e: e, settings: defaults, face: -1}} },
	}
}

func (e *selector) subject() *feature.Subject {
	if e.Selection.Voxels.Empty() {
		return nil
	}
	s := &feature.Subject{Bounds: e.Selection.Voxels.Bounds, Delete: e.deleteSelection, Duplicate: e.duplicate, Copy: e.copySelection}
	if e.Stage.Tool() == e.tool { // with a brush, the selection is a mask, which a stray key must not lift
		s.Repose = func(verb string, change func(scene.Pose) scene.Pose) {
			e.lift(false, func(p *pieceTool) { p.repose(verb, change) })
		}
	}
	return s
}

func (e *selector) cancel() bool {
	had := !e.Selection.Voxels.Empty()
	e.deselect()
	return had
}

// A landing is a step that took the selection with it, so that undo can bring it back. It keeps no world alive.
type landing struct {
	worlds     [2]weak.Pointer[world.World] // before and after
	selections [2]selection.Set
}

// maxLandings bounds the selections that are kept for undo.
const maxLandings = 32

// followHistory puts the selection where it was at the current step.
func (e *selector) followHistory() {
	now := weak.Make(e.Doc.World())
	for _, l := range e.trail {
		for side, w := range l.worlds {
			if w == now && e.Selection.Voxels == l.selections[1-side] {
				e.Selection.Voxels = l.selections[side]
				return
			}
		}
	}
}

// replaceSelection keeps the old one for Reselect.
func (e *selector) replaceSelection(s selection.Set) {
	if e.piece() != nil {
		e.Stage.UseTool(e.tool)
	}
	if !e.Selection.Voxels.Empty() && s != e.Selection.Voxels {
		e.dropped = e.Selection.Voxels
	}
	e.Selection.Voxels = s
}

func (e *selector) deselect() { e.replaceSelection(selection.Set{}) }

// reshapeSelection replaces the selection by what is made of it, unless that is nothing.
func (e *selector) reshapeSelection(label string, reshape func(context.Context, world.View, selection.Set, selection.Progress) (selection.Set, error)) {
	view, from := e.EditedView(), e.Selection.Voxels
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (selection.Set, error) {
		return reshape(ctx, view, from, report)
	}, func(s selection.Set) {
		if s.Empty() {
			e.Notices.Toast(kit.Warning, "That would leave nothing selected.")
			return
		}
		e.replaceSelection(s)
	})
}

// tint shows the selection in the picture.
func (e *selector) tint(s *render.Scene) { s.Overlay.Marks[0] = e.Selection.Voxels.Sculpt() }

// outline draws the selection through the rock, since the tint shows only on surfaces, and not at all for air.
func (e *selector) outline() {
	bounds := e.Selection.Voxels.Bounds()
	if size := bounds.Size(); e.Selection.Voxels.Count() == int64(size[0])*int64(size[1])*int64(size[2]) {
		e.Stage.DrawBox(bounds, kit.ColorAccent)
		return
	}
	if e.caged != e.Selection.Voxels {
		if p := e.piece(); e.Stage.Pointer.Using || p != nil && p.gizmo.Dragging {
			e.Stage.DrawBox(bounds, kit.Faded(kit.ColorAccent, 0.4)) // the cage takes too long for every move of a drag
			return
		}
		e.caged, e.cage = e.Selection.Voxels, viewport.Contours(e.Selection.Voxels)
	}
	list, end := e.Stage.Canvas()
	defer end()
	for _, line := range e.cage {
		e.Stage.DrawLine(list, line, kit.Faded(kit.ColorAccent, 0.6), 1)
	}
}
