package selection

import (
	"context"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/world"
)

// maxReadChunks is the most chunks of 64³ voxels that one operation reads from
// the world: a cube 2,560 voxels wide.
const maxReadChunks = 1 << 16

// A Progress is told the share of the work that is done, rising from 0 to 1.
// Calls come from any goroutine, one at a time.
type Progress func(done float64)

func (p Progress) report(done float64) {
	if p != nil {
		p(done)
	}
}

// part returns the progress of the ith of n equal stages.
func (p Progress) part(i, n int) Progress {
	return func(done float64) { p.report((float64(i) + done) / float64(n)) }
}

// mapChunks calls f for every chunk on all cores, and returns the results that are not nil.
func mapChunks[In any](ctx context.Context, in map[world.Pos]In, progress Progress, f func(world.Pos, In) *world.Chunk) (grid, error) {
	positions := slices.Collect(maps.Keys(in))
	results := make([]*world.Chunk, len(positions))
	parallel.Each(ctx, len(positions), progress, func(i int) { results[i] = f(positions[i], in[positions[i]]) })
	out := make(grid, len(in))
	for i, c := range results {
		if c != nil {
			out[positions[i]] = c
		}
	}
	return out, ctx.Err()
}

// read returns what keep makes of each finished chunk that the set reaches, cut to the set.
func read(ctx context.Context, v world.View, s Set, progress Progress, keep func(*world.Chunk) *world.Chunk) (grid, error) {
	if s.chunks > maxReadChunks {
		return nil, tooManyChunks(maxReadChunks)
	}
	v = withStore(v)
	return mapChunks(ctx, s.grid(), progress, func(at world.Pos, marks *world.Chunk) *world.Chunk {
		return combine(Intersect, keep(v.Chunk(world.ChunkKey{Pos: at})), marks)
	})
}

func withStore(v world.View) world.View {
	if v.Store == nil {
		return world.NewView(v.World)
	}
	return v
}
