package selection

import (
	"context"
	"errors"
	"fmt"

	"karst/world"
	"karst/world/layers"
)

// Delete makes the selected voxels air, in the sculpt layer with the given id.
func Delete(ctx context.Context, v world.View, layer world.LayerID, s Set, progress Progress) (*world.World, error) {
	return Fill(ctx, v, layer, s, world.Air, progress)
}

// Fill makes every selected voxel, air too, of one material. To repaint, fill the set that [Solid] gives.
func Fill(ctx context.Context, v world.View, layer world.LayerID, s Set, id world.MaterialID, progress Progress) (*world.World, error) {
	w := v.World
	index, err := layers.Writable(w, layer)
	switch {
	case err != nil:
		return w, err
	case s.Empty():
		return w, ErrEmpty
	case id != world.Air && int(id) >= len(w.Materials):
		return w, fmt.Errorf("the world has no material %d", id)
	}
	filled := remembered(func(marks *world.Chunk) world.Patch {
		if id == world.Air {
			return world.Patch{Carved: marks}
		}
		return world.Patch{Solid: recolour(marks, id)}
	})
	l, done := w.Layers[index], 0
	l.Sculpt = l.Sculpt.Rewrite(s, func(at world.Pos, p world.Patch) world.Patch {
		if ctx.Err() != nil {
			return p
		}
		done++
		progress.report(min(float64(done)/float64(s.chunks), 1))
		return over(w, p, filled(s.chunk(at)))
	})
	if err := ctx.Err(); err != nil || l.Sculpt == w.Layers[index].Sculpt {
		return w, err
	}
	return w.WithLayer(index, l), nil
}

// over returns the patch that does p and then q in a layer of w: p itself if that is the same.
func over(w *world.World, p, q world.Patch) world.Patch {
	if q.Empty() {
		return p
	}
	if _, uniform := q.Solid.Uniform(); q.Carved != full && (!uniform || q.Solid == nil) {
		q = p.Then(q)
	}
	if len(w.Layers) == 1 { // as in [world.World.Apply], there is nothing for a hole to be in
		q.Carved = nil
	}
	if q.Equal(p) {
		return p
	}
	return q
}

// ErrTooThin is wrapped by the error of a [Hollow] that would empty nothing.
var ErrTooThin = errors.New("nothing selected is thick enough to hollow")

// Hollow empties the selected rock but for a wall of 1 to [MaxSteps] voxels, along
// both its own surface and that of the selection. The wall has no gap, even diagonally.
func Hollow(ctx context.Context, v world.View, layer world.LayerID, s Set, wall int, progress Progress) (*world.World, error) {
	switch _, err := layers.Writable(v.World, layer); {
	case err != nil:
		return v.World, err
	case s.Empty():
		return v.World, ErrEmpty
	case wall < 1 || wall > MaxSteps:
		return v.World, fmt.Errorf("the wall is %d voxels thick, and must be from 1 to %d", wall, MaxSteps)
	}
	core, err := Solid(ctx, v, s, progress.part(0, 3))
	if err == nil {
		core, err = core.Shrink(ctx, wall, progress.part(1, 3))
	}
	if err != nil {
		return v.World, err
	}
	if core.Empty() {
		return v.World, fmt.Errorf("%w with a wall of %d voxels", ErrTooThin, wall)
	}
	return Delete(ctx, v, layer, core, progress.part(2, 3))
}
