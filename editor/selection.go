package editor

import (
	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/selection"
	"karst/world"
)

// selectionState is what is selected.
type selectionState = selection.Set

// selectedShape returns the selection, or nil if there is none.
func (e *Editor) selectedShape() world.Shape {
	if e.selection.Empty() {
		return nil
	}
	return e.selection
}

func (e *Editor) deselect() { e.selection = selection.Set{} }

func (e *Editor) selectBox(box world.Box) {
	if s, err := e.selection.Combine(selection.Replace, box); !e.failed(err) {
		e.selection = s
	}
}

// showSelection tints the selection in the picture.
func (e *Editor) showSelection(s *render.Scene) { s.Overlay.Marks[0] = e.selection.Sculpt() }

// outlineSelection draws over the picture.
func (e *Editor) outlineSelection() { e.drawBox(e.selection.Bounds(), kit.ColorAccent) }
