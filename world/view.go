package world

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"iter"
	"runtime"
	"sync"

	"github.com/zeebo/xxh3"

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

// Keys yields the chunks of a level that overlap region and may hold a voxel.
// Its cost follows what is there, however large the region.
func (v View) Keys(region Box, level int) iter.Seq[ChunkKey] {
	var visit func(key ChunkKey, yield func(ChunkKey) bool) bool
	visit = func(key ChunkKey, yield func(ChunkKey) bool) bool {
		if !key.Box().Overlaps(region) {
			return true
		}
		if generated, edited := v.World.kindsAt(key); !generated && !edited {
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

// A Summary describes the voxels of a region.
type Summary struct {
	Voxels int64
	Bounds Box
	Counts map[MaterialID]int64
	// Hash depends on where the voxels are and how their materials look, and not
	// on ids, names, layers or the edits that led there.
	Hash string
}

// Summarise reads every voxel of a region.
func (v View) Summarise(ctx context.Context, region Box) (Summary, error) {
	looks, alike := appearances(v.World.Materials)
	summary := Summary{Counts: map[MaterialID]int64{}}
	var sum xxh3.Uint128
	var mu sync.Mutex
	err := v.Each(ctx, region, func(key ChunkKey, c *Chunk) error {
		var own xxh3.Uint128
		var parts []Part
		var text []byte
		counts := map[MaterialID]int64{}
		for i, b := range c.Bricks {
			parts = b.AppendParts(parts[:0])
			for j := range parts {
				counts[parts[j].Material] += int64(parts[j].Mask.Count())
				parts[j].Material = alike[min(int(parts[j].Material), len(alike)-1)]
			}
			for _, part := range mergeParts(parts) {
				text = binary.LittleEndian.AppendUint64(text[:0], looks[part.Material])
				for _, coordinate := range key.Corner().Add(BrickCorner(i)) {
					text = binary.LittleEndian.AppendUint32(text, uint32(coordinate))
				}
				for _, word := range part.Mask {
					text = binary.LittleEndian.AppendUint64(text, word)
				}
				// A sum does not depend on the order in which workers finish.
				h := xxh3.Hash128(text)
				own.Lo, own.Hi = own.Lo+h.Lo, own.Hi+h.Hi
			}
		}
		bounds := c.Bounds().Moved(key.Corner())
		mu.Lock()
		defer mu.Unlock()
		sum.Lo, sum.Hi = sum.Lo+own.Lo, sum.Hi+own.Hi
		summary.Bounds = summary.Bounds.Union(bounds)
		for id, n := range counts {
			summary.Counts[id] += n
			summary.Voxels += n
		}
		return nil
	})
	digest := sum.Bytes()
	summary.Hash = hex.EncodeToString(digest[:])
	return summary, err
}

// appearances returns a hash of how each material looks, and the first id that
// looks the same. The last entry stands for ids beyond the table.
func appearances(t Materials) (looks []uint64, alike []MaterialID) {
	first := map[uint64]MaterialID{}
	n := min(max(len(t), 1)+1, 1<<16)
	looks, alike = make([]uint64, n), make([]MaterialID, n)
	for i := 1; i < n; i++ {
		m := t.At(MaterialID(i))
		looks[i] = xxh3.HashString(fmt.Sprintf("%x %d %x %x %x %x %x", m.Colour, m.Kind, m.Roughness, m.Metal, m.Emission, m.Transparency, m.IOR))
		if _, seen := first[looks[i]]; !seen {
			first[looks[i]] = MaterialID(i)
		}
		alike[i] = first[looks[i]]
	}
	return looks, alike
}
