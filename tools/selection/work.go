package selection

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"karst/internal/crash"
	"karst/world"
)

// MaxReadChunks is the most chunks of 64³ voxels that one operation reads from
// the world: a cube 2,560 voxels wide.
const MaxReadChunks = 1 << 16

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

// mapChunks calls f for every chunk on all cores, and returns the results that are not zero.
func mapChunks[In any, Out comparable](ctx context.Context, in map[world.Pos]In, progress Progress, f func(world.Pos, In) Out) (map[world.Pos]Out, error) {
	positions, out := slices.Collect(maps.Keys(in)), make(map[world.Pos]Out, len(in))
	var (
		next    atomic.Int64
		mu      sync.Mutex
		done    int
		workers sync.WaitGroup
		zero    Out
	)
	for range runtime.GOMAXPROCS(0) {
		crash.GoIn(&workers, func() {
			for i := int(next.Add(1)) - 1; i < len(positions) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				result := f(positions[i], in[positions[i]])
				mu.Lock()
				if result != zero {
					out[positions[i]] = result
				}
				done++
				progress.report(float64(done) / float64(len(positions)))
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return out, ctx.Err()
}

// read returns what keep makes of each finished chunk that the set reaches, cut to the set.
func read(ctx context.Context, v world.View, s Set, progress Progress, keep func(*world.Chunk) *world.Chunk) (grid, error) {
	if s.chunks > MaxReadChunks {
		return nil, tooManyChunks(MaxReadChunks)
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
