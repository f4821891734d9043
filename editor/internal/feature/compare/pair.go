package compare

import (
	"context"
	"slices"

	"karst/editor/internal/shell"
	"karst/render"
	"karst/scene"
	"karst/tools/merge"
	"karst/world"
)

// tints has the mark of each class of change. Blue stands apart from both the others for the colour-blind, and from lamplight.
var tints = [...]render.Mark{merge.Added: render.Green, merge.Removed: render.Red, merge.Repainted: render.Blue}

// conflictTint marks where the two sides of a conflict differ.
const conflictTint = render.Violet

// A question asks how a document differs from another, or how the sides of one of its conflicts do.
type question struct {
	of       *scene.Document
	other    *scene.Document
	alone    bool // the document's variants do not count
	conflict scene.ID
}

// sameSubject reports whether the answer to one question may stand until that to another comes.
func (q question) sameSubject(o question) bool { return q.other == o.other && q.conflict == o.conflict }

// A pair is two documents and what differs, as it was last worked out.
type pair struct {
	asked question
	job   *shell.Job
	answer
	failure error
}

type answer struct {
	mine, theirs side
	difference   *merge.Difference // from theirs to mine; nil until there is one
	marks        world.Sculpt
}

// A side is a document that the viewport can show.
type side struct {
	*scene.Document
	lights *render.Lights
}

// sideOf keeps the lights of the last, if they are the same, since new ones restart the picture.
func sideOf(d *scene.Document, last side) side {
	if last.Document != nil && last.Objects == d.Objects {
		return side{d, last.lights}
	}
	return side{d, render.NewLights(d.Lamps()...)}
}

func (p *pair) end() {
	p.job.Stop()
	*p = pair{}
}

// refresh lets work that is under way end before it starts the next, so that a run of strokes cannot starve it.
func (e *Compare) refresh(p *pair, q question) {
	if !q.sameSubject(p.asked) {
		p.end()
	}
	if p.job != nil || q == p.asked {
		return
	}
	last := p.answer
	var job *shell.Job
	job = e.Jobs.Start("Comparing", func(ctx context.Context, report func(float64)) func() {
		next, err := q.answer(ctx, last, report)
		return func() {
			switch {
			case p.job != job:
			case ctx.Err() != nil && q.conflict != 0:
				e.leaveConflict()
			case ctx.Err() != nil:
				e.stop()
			default:
				p.job, p.answer, p.failure = nil, next, err
			}
		}
	})
	p.asked, p.job = q, job
}

// sides returns the two documents, at the frame of the animation that shows.
func (q question) sides(ctx context.Context, last answer) (mine, theirs *scene.Document, err error) {
	if q.conflict != 0 {
		if mine, err = merge.Resolve(ctx, q.of, merge.Mine, q.conflict); err == nil {
			theirs, err = merge.Resolve(ctx, q.of, merge.Theirs, q.conflict)
		}
		return mine, theirs, err
	}
	if mine = q.of; q.alone {
		mine = mine.Alone()
	}
	if last.difference != nil && last.theirs.Objects.Frame() == mine.Objects.Frame() {
		return mine, last.theirs.Document, nil
	}
	theirs, err = q.other.AtFrame(ctx, mine.Objects.Frame())
	return mine, theirs, err
}

// answer costs what has been edited since the last.
func (q question) answer(ctx context.Context, last answer, report func(float64)) (answer, error) {
	mine, theirs, err := q.sides(ctx, last)
	if err != nil {
		return answer{}, err
	}
	d, err := last.difference.Again(ctx, theirs, mine, report)
	if err != nil {
		return answer{}, err
	}
	if q.conflict == 0 {
		d.Changes = append(d.Changes, merge.VariantChanges(theirs, mine)...)
		if len(mine.Conflicts) > 0 { // they have lines of their own
			d.Changes = slices.DeleteFunc(d.Changes, func(c merge.Change) bool { return c.About == scene.AboutSetting && c.Name == "conflicts" })
		}
	}
	tint := func(class merge.Class) render.Mark {
		if q.conflict != 0 {
			return conflictTint
		}
		return tints[class]
	}
	var marked world.Sculpt
	if last.difference != nil {
		marked = last.difference.Voxels
	}
	marks := last.marks
	for chunk := range d.Voxels.ChangedSince(marked) {
		if err := ctx.Err(); err != nil {
			return answer{}, err
		}
		classes := d.Voxels.Patch(world.ChunkKey{Pos: chunk}).Solid
		marks = marks.With(chunk, world.Patch{Solid: classes.Remap(tint)})
	}
	return answer{sideOf(mine, last.mine), sideOf(theirs, last.theirs), d, marks}, nil
}
