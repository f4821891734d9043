package editor

import (
	"context"
	"weak"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

// selectionAids is what goes with the selection in one document.
type selectionAids struct {
	dropped selection.Set // the last that was deselected or replaced
	caged   selection.Set
	cage    []viewport.Line
	trail   []*landing
}

// A landing is a step that took the selection with it, so that undo can bring it back. It keeps no world alive.
type landing struct {
	worlds     [2]weak.Pointer[world.World] // before and after
	selections [2]selection.Set
}

// maxLandings bounds the selections that are kept for undo.
const maxLandings = 32

// followHistory puts the selection where it was at the current step.
func (e *Editor) followHistory() {
	now := weak.Make(e.doc.world())
	for _, l := range e.selecting.trail {
		for side, w := range l.worlds {
			if w == now && e.selection == l.selections[1-side] {
				e.selection = l.selections[side]
				return
			}
		}
	}
}

// selectedShape returns the selection, or nil if there is none.
func (e *Editor) selectedShape() world.Shape {
	if e.selection.Empty() {
		return nil
	}
	return e.selection
}

// replaceSelection keeps the old one for Reselect.
func (e *Editor) replaceSelection(s selection.Set) {
	if e.piece() != nil {
		e.useTool(e.toolbox.selector)
	}
	if !e.selection.Empty() && s != e.selection {
		e.selecting.dropped = e.selection
	}
	e.selection = s
}

func (e *Editor) deselect() { e.replaceSelection(selection.Set{}) }

// reshapeSelection replaces the selection by what is made of it, unless that is nothing.
func (e *Editor) reshapeSelection(label string, reshape func(context.Context, world.View, selection.Set, selection.Progress) (selection.Set, error)) {
	view, from := e.view(), e.selection
	perform(e, label, func(ctx context.Context, report func(float64)) (selection.Set, error) {
		return reshape(ctx, view, from, report)
	}, func(s selection.Set) {
		if s.Empty() {
			e.kit.Toast(kit.Warning, "That would leave nothing selected.")
			return
		}
		e.replaceSelection(s)
	})
}

// showSelection tints the selection in the picture.
func (e *Editor) showSelection(s *render.Scene) { s.Overlay.Marks[0] = e.selection.Sculpt() }

// outlineSelection draws the selection through the rock, since the tint shows only on surfaces, and not at all for air.
func (e *Editor) outlineSelection() {
	s, bounds := &e.selecting, e.selection.Bounds()
	if size := bounds.Size(); e.selection.Count() == int64(size[0])*int64(size[1])*int64(size[2]) {
		e.drawBox(bounds, kit.ColorAccent)
		return
	}
	if s.caged != e.selection {
		if p := e.piece(); e.pointer.using || p != nil && p.gizmo.dragging {
			e.drawBox(bounds, faded(kit.ColorAccent, 0.4)) // the cage takes too long for every move of a drag
			return
		}
		s.caged, s.cage = e.selection, viewport.Contours(e.selection)
	}
	list, end := e.overViewportList()
	defer end()
	for _, line := range s.cage {
		e.drawLine(list, line, faded(kit.ColorAccent, 0.6), 1)
	}
}
