package vox

import (
	"context"
	"fmt"
	"slices"

	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/world"
)

// MergeInto returns w with the scene's layers on top, moved by at. A lone layer
// takes the given name, and several have it before their own. Only materials
// that voxels use join w's table. w itself is never changed.
func (s *Scene) MergeInto(w *world.World, name string, at world.Pos) (*world.World, error) {
	return s.MergeIntoContext(context.Background(), w, name, at)
}

// MergeIntoContext is [Scene.MergeInto] that stops when ctx ends.
func (s *Scene) MergeIntoContext(ctx context.Context, w *world.World, name string, at world.Pos) (*world.World, error) {
	layers := slices.DeleteFunc(slices.Clone(s.World.Layers), func(l world.Layer) bool { return l.Sculpt.Empty() })
	for _, l := range layers {
		bounds := l.Sculpt.Bounds()
		for axis, d := range at {
			if int64(bounds.Min[axis])+int64(d) < -world.Limit || int64(bounds.Max[axis])+int64(d) > world.Limit {
				return nil, format.OverLimit("at %v the model would lie more than %d voxels from the origin", at, world.Limit)
			}
		}
	}
	table, ids := w.Materials, make([]world.MaterialID, 1<<16)
	used, err := usedMaterials(ctx, layers)
	if err != nil {
		return nil, err
	}
	for _, id := range used {
		if table, ids[id], err = table.Intern(s.World.Materials.At(id)); err != nil {
			return nil, fmt.Errorf("cannot add the model's materials: %w", err)
		}
	}
	w = w.WithMaterials(table)
	for _, l := range layers {
		switch {
		case name == "":
		case len(layers) == 1:
			l.Name = name
		default:
			l.Name = name + ": " + l.Name
		}
		l.Sculpt, err = remapped(ctx, l.Sculpt, ids)
		if err == nil {
			l.Sculpt, err = grid.Shift(ctx, l.Sculpt, at)
		}
		if err != nil {
			return nil, err
		}
		w = w.Push(l)
	}
	return w, nil
}

// usedMaterials returns the ids that have voxels, in rising order.
func usedMaterials(ctx context.Context, layers []world.Layer) (ids []world.MaterialID, err error) {
	used := make([]bool, 1<<16)
	for _, l := range layers {
		for at := range l.Sculpt.Chunks() {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			for _, b := range l.Sculpt.Patch(world.ChunkKey{Pos: at}).Solid.Bricks {
				for _, id := range b.Palette() {
					used[id] = true
				}
			}
		}
	}
	for id, is := range used {
		if is {
			ids = append(ids, world.MaterialID(id))
		}
	}
	return ids, nil
}

func remapped(ctx context.Context, s world.Sculpt, ids []world.MaterialID) (world.Sculpt, error) {
	to := func(id world.MaterialID) world.MaterialID { return ids[id] }
	return grid.Build(ctx, slices.Collect(s.Chunks()), func(at world.Pos) *world.Chunk {
		solid := s.Patch(world.ChunkKey{Pos: at}).Solid
		if id, ok := solid.Uniform(); ok {
			return world.UniformChunk(to(id))
		}
		return solid.Map(func(_ int, b *world.Brick) *world.Brick { return b.Remap(to) })
	})
}
