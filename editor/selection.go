package editor

import (
	"karst/editor/internal/kit"
	"karst/render"
	"karst/world"
)

// selectionState is what is selected. The rest of the editor uses only its Empty and Bounds.
type selectionState = world.Box

// selectedShape returns the selection, or nil if there is none.
func (e *Editor) selectedShape() world.Shape {
	if e.selection.Empty() {
		return nil
	}
	return e.selection
}

func (e *Editor) deselect() { e.selection = selectionState{} }

// showSelection tints the selection in the picture.
func (e *Editor) showSelection(s *render.Scene) { s.Overlay.Selection = e.selection }

// outlineSelection draws over the picture.
func (e *Editor) outlineSelection() { e.drawBox(e.selection, kit.ColorAccent) }
