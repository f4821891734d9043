package world

import (
	"context"
	"iter"

	"karst/internal/parallel"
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
	region = region.Intersect(Everywhere) // or moving it to a chunk's corner could overflow
	return parallel.Stream(ctx, v.Keys(region, 0), func(key ChunkKey) error {
		if c := v.Chunk(key).Clip(region.Moved(Pos{}.Sub(key.Corner()))); c != nil {
			return visit(key, c)
		}
		return nil
	})
}
