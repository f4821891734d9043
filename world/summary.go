package world

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"sync"

	"github.com/zeebo/xxh3"
)

// A Summary describes the voxels of a region.
type Summary struct {
	Voxels int64
	Bounds Box
	Counts map[MaterialID]int64
	// Hash depends on where the voxels are and how their materials look, and not
	// on ids, names, traits, layers or the edits that led there.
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
