package grid

import (
	"context"

	"karst/internal/parallel"
	"karst/world"
)

// Build returns the sculpt that has a chunk, which may be air, at each of some places. It makes them on all cores.
func Build(ctx context.Context, places []world.Pos, chunkAt func(world.Pos) *world.Chunk) (built world.Sculpt, err error) {
	chunks := make([]*world.Chunk, len(places))
	parallel.Each(ctx, len(places), nil, func(i int) { chunks[i] = chunkAt(places[i]) })
	for i := 0; i < len(chunks) && ctx.Err() == nil; i++ {
		if chunks[i] != nil {
			built = built.With(places[i], world.Patch{Solid: chunks[i]})
		}
	}
	return built, context.Cause(ctx)
}
