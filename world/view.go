package world

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"karst/internal/crash"
)

// A View reads the finished voxels of a world. Every answer is exact, whether
// or not the chunks it needs are in memory.
type View struct {
	World *World
	Store *Store
}

// NewView returns a view with a small store of its own, for one pass over a world.
func NewView(w *World) View { return View{w, NewStore(StoreOptions{BudgetBytes: 256 << 20})} }

// Chunk returns a finished chunk.
func (v View) Chunk(key ChunkKey) *Chunk { return v.Store.Chunk(v.World, key) }

// At returns the material of one voxel.
func (v View) At(p Pos) MaterialID { return v.Chunk(ChunkAt(p, 0)).At(p) }

// Keys yields the chunks of a level, from 0 to 23, that overlap region and may hold a voxel.
// Its cost follows what is there, however large the region.
func (v View) Keys(region Box, level int) iter.Seq[ChunkKey] {
	var visit func(key ChunkKey, yield func(ChunkKey) bool) bool
	visit = func(key ChunkKey, yield func(ChunkKey) bool) bool {
		if !key.Box().Overlaps(region) || !v.World.touches(key) {
			return true
		}
		if key.Level == level {
			return yield(key)
		}
		for i := range 8 {
			if !visit(key.Child(i), yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(ChunkKey) bool) {
		for i := range 8 {
			if !visit(rootKey(i, topLevel), yield) {
				return
			}
		}
	}
}

// Each calls visit with every level-0 chunk that has voxels in region, clipped to
// it. It does so on all cores, in any order, until an error or ctx ends it.
func (v View) Each(ctx context.Context, region Box, visit func(ChunkKey, *Chunk) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	region = region.Intersect(Everywhere) // or moving it to a chunk's corner could overflow
	keys := make(chan ChunkKey, 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		crash.GoIn(&workers, func() {
			for key := range keys {
				if ctx.Err() != nil {
					continue
				}
				if c := v.Chunk(key).Clip(region.Moved(Pos{}.Sub(key.Corner()))); c != nil {
					if err := visit(key, c); err != nil {
						stop(err)
					}
				}
			}
		})
	}
	for key := range v.Keys(region, 0) {
		if ctx.Err() != nil {
			break
		}
		keys <- key
	}
	close(keys)
	workers.Wait()
	return context.Cause(ctx)
}
