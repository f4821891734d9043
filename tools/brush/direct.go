package brush

import (
	"context"
	"fmt"

	"karst/world"
)

// A Result is the outcome of a one-off edit.
type Result struct {
	World   *world.World // the target's own if no voxel changed
	Label   string       // for the history
	Changed world.Box    // around every changed voxel
	Bounded bool         // a flood or face would have gone on beyond its bound
}

func (d *canvas) result(label string) Result {
	return Result{World: d.world(), Label: label, Changed: d.changedBox()}
}

// Line drags any brush from one voxel to another.
func Line(ctx context.Context, t Target, b Brush, from, to world.Pos, progress Progress) (Result, error) {
	s, err := NewStroke(t, b)
	if err != nil {
		return Result{}, err
	}
	if _, err := s.drag(ctx, progress, true, from, to); err != nil {
		return Result{}, err
	}
	return s.canvas.result(b.Op.String() + " line"), nil
}

// maxBoxChunks is the most chunks that [FillBox] may touch: a cube 4,096 voxels wide.
const maxBoxChunks = 1 << 18

// FillBox adds, erases, paints or replaces in the box between two voxels, both
// included, in any order. Of the brush it uses Op, Coat and From.
func FillBox(ctx context.Context, t Target, b Brush, from, to world.Pos, progress Progress) (Result, error) {
	box := world.Cube(clamped(from), 1).Union(world.Cube(clamped(to), 1))
	if n := box.Coarsen(world.ChunkShift).Size(); float64(n[0])*float64(n[1])*float64(n[2]) > maxBoxChunks {
		return Result{}, fmt.Errorf("a box of %v voxels is too large: fill it in parts", box.Size())
	}
	if !b.Op.Fills() {
		return Result{}, fmt.Errorf("%v needs a brush: a box can add, erase, paint or replace", b.Op)
	}
	s, err := NewStroke(t, b)
	if err != nil {
		return Result{}, err
	}
	return s.canvas.fill(ctx, b, box, b.Op.String()+" box", progress)
}

// fill does a brush's operation, hard and at full strength, to a shape.
func (d *canvas) fill(ctx context.Context, b Brush, s world.Shape, label string, progress Progress) (Result, error) {
	b = Brush{Op: b.Op, Coat: b.Coat, From: b.From, Hardness: 1, Strength: 1}
	_, err := d.edit(ctx, progress, b.stampSweeps(), func(r *run) {
		region := r.target.Mirror.of(s)
		switch base, needsPaint := baseOf(b.Coat); b.Op {
		case Erase:
			r.erase(region)
		case Add:
			if r.add(region, base); needsPaint {
				b.Op = Paint
				r.paint(b, region)
			}
		default:
			r.paint(b, region)
		}
	})
	if err != nil {
		return Result{}, err
	}
	return d.result(label), nil
}
