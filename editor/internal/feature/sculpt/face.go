package sculpt

import (
	"context"

	"karst/editor/internal/shell"
	"karst/render"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

// A faceQuestion is all that a face depends on, but for the voxel that it is found from.
type faceQuestion struct {
	world       *world.World
	normal      world.Pos
	oneMaterial bool
}

// A hoveredFace is the face that Extrude would move. A wide one is found in the background.
type hoveredFace struct {
	asked faceQuestion
	from  world.Pos
	job   *shell.Job
	found *brush.Face

	under, marks world.Sculpt // marks is under with the face, once that has been made
}

// over returns some marks with the face under the pointer tinted too, once it is known.
func (h *hoveredFace) over(e *sculpt, marks world.Sculpt) world.Sculpt {
	pick := e.Stage.Pointer.Hover
	if q := (faceQuestion{e.Stage.Seen(e.Doc.World()), pick.Normal, e.brush.OneMaterial}); h.job == nil && (q != h.asked || h.leftBy(pick.Cell)) {
		h.find(e, q, pick)
	}
	if h.found == nil {
		return marks
	}
	if h.marks.Empty() || h.under != marks {
		h.under, h.marks = marks, marks.Apply(world.Edit{Shape: h.found.Shape(), Material: render.Blue})
	}
	return h.marks
}

// leftBy reports that a voxel has another face than the one last found.
func (h *hoveredFace) leftBy(cell world.Pos) bool {
	const drift = 16 // voxels by which the edge of a face that is cut short may lag behind the cursor
	switch {
	case h.found == nil:
		return cell != h.from
	case h.found.Bounded && !world.Cube(h.from, 1).Grow(drift).Contains(cell):
		return true
	}
	return h.found.Shape().Covers(world.Cube(cell, 1)) == world.None
}

func (h *hoveredFace) find(e *sculpt, q faceQuestion, pick viewport.Pick) {
	if q != h.asked || h.found != nil && !h.found.Bounds.Contains(pick.Cell) {
		h.found = nil
	}
	h.asked, h.from = q, pick.Cell
	view := e.Doc.ViewOf(q.world)
	h.job = e.Jobs.Attempt("Finding the face", shell.DragPatience, func(ctx context.Context, _ func(float64)) func() {
		face, _ := brush.FindFace(ctx, view, pick.Cell, q.normal, q.oneMaterial) // a press says why there is none
		return func() { h.job, h.found, h.marks = nil, face, world.Sculpt{} }
	})
}
