package grid

import (
	"context"
	"maps"
	"slices"

	"karst/world"
)

// Shift returns a sculpt that has only solid voxels moved by d, which must keep them within the world.
func Shift(ctx context.Context, s world.Sculpt, d world.Pos) (world.Sculpt, error) {
	if d == (world.Pos{}) {
		return s, nil
	}
	from, targets := map[world.Pos]*world.Chunk{}, map[world.Pos]bool{}
	for at := range s.Chunks() {
		if ctx.Err() != nil {
			return world.Sculpt{}, context.Cause(ctx)
		}
		key := world.ChunkKey{Pos: at}
		from[at] = s.Patch(key).Solid
		for target := range from[at].Bounds().Moved(key.Corner().Add(d)).Coarsen(world.ChunkShift).Positions {
			targets[target] = true
		}
	}
	return Build(ctx, slices.Collect(maps.Keys(targets)), func(target world.Pos) *world.Chunk {
		return world.Window(func(at world.Pos) *world.Chunk { return from[at] }, world.Turn{}, target.Shl(world.ChunkShift).Sub(d), world.Cube(world.Pos{}, world.ChunkSize))
	})
}
