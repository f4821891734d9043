package vox

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/vox/internal/choice"
	"karst/vox/internal/grid"
	"karst/world"
)

// heldBytes is the most memory in which a plan keeps chunks for writing. Any beyond it are made again.
const heldBytes = 256 << 20

// roomBytes is what an export may hold: the store has half of the memory, and the garbage collector half of the rest.
func (o ExportOptions) roomBytes(v world.View) int64 {
	return cmp.Or(o.MemoryBytes, v.Store.Budget()) / 4
}

// A source is the voxels that an export's options choose.
type source struct {
	*choice.Voxels
	seeThrough []bool // by material; nil unless hidden voxels are dropped
	holds      int64  // bytes of chunks
}

func newSource(v world.View, o ExportOptions) (*source, error) {
	chosen, err := choice.New(v, o.Region, o.Within, o.Layers)
	if err != nil {
		return nil, err
	}
	s := &source{Voxels: chosen, holds: min(heldBytes, o.roomBytes(v))}
	if o.DropHidden {
		s.seeThrough = make([]bool, 1<<16)
		for id, m := range v.World.Materials {
			s.seeThrough[id] = m.Transparency > 0 || m.Kind == world.Glass || m.Inside().Kind != world.NoInterior
		}
	}
	return s, nil
}

// seen returns what the file must show of a chunk, and how many hidden voxels that leaves out.
// Neighbours are cut as it is, so the faces that the cut opens count as seen.
func (s *source) seen(key world.ChunkKey) (c *world.Chunk, dropped int) {
	c = s.Chunk(key)
	if s.seeThrough == nil {
		return c, 0
	}
	seen := grid.Hollow(c, func(step world.Pos) *world.Chunk {
		return s.Chunk(world.ChunkKey{Pos: key.Pos.Add(step)})
	}, s.seeThrough)
	return seen, c.Count() - seen.Count()
}

// A piece is a chunk with voxels to write.
type piece struct {
	key    world.ChunkKey
	bounds world.Box
	voxels int64
	chunk  func() *world.Chunk
}

// A survey is what one pass over a source finds.
type survey struct {
	pieces          []*piece
	bounds          world.Box
	byMaterial      []int64
	voxels, dropped int64
	// seen counts the voxels that show, those of objects too.
	seen       int64
	seenBounds world.Box
}

// A share is the part of what shows in a chunk that one set of tiles has.
type share func(key world.ChunkKey, seen *world.Chunk) *world.Chunk

// survey reads a share of the chunks. It gives up with tooMany as soon as it has seen more than most voxels.
func (s *source) survey(ctx context.Context, keys []world.ChunkKey, of share, meter *parallel.Meter, most int64, tooMany error) (*survey, error) {
	found := &survey{pieces: make([]*piece, len(keys)), byMaterial: make([]int64, 1<<16)}
	var mu sync.Mutex
	var held int64
	err := parallel.Workers(ctx, len(keys), func() func(context.Context, int) error {
		var counter grid.Counter
		return func(_ context.Context, i int) error {
			seen, dropped := s.seen(keys[i])
			c := of(keys[i], seen)
			p := &piece{key: keys[i], bounds: c.Bounds().Moved(keys[i].Corner()), chunk: func() *world.Chunk {
				seen, _ := s.seen(keys[i])
				return of(keys[i], seen)
			}}
			count, bounds := int64(seen.Count()), p.bounds
			if c != seen {
				bounds = seen.Bounds().Moved(keys[i].Corner())
			}
			bytes := int64(c.Bytes())
			counter.Add(c)
			meter.Add(1)
			mu.Lock()
			defer mu.Unlock()
			counter.Drain(func(id world.MaterialID, n int64) {
				found.byMaterial[id] += n
				p.voxels += n
			})
			if held+bytes <= s.holds {
				p.chunk, held = func() *world.Chunk { return c }, held+bytes
			}
			if count > 0 {
				found.seen, found.seenBounds = found.seen+count, found.seenBounds.Union(bounds)
			}
			found.pieces[i], found.bounds = p, found.bounds.Union(p.bounds)
			found.voxels, found.dropped = found.voxels+p.voxels, found.dropped+int64(dropped)
			if found.voxels > most {
				return tooMany
			}
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	if found.pieces = slices.DeleteFunc(found.pieces, func(p *piece) bool { return p.voxels == 0 }); len(found.pieces) == 0 {
		found.bounds = world.Box{}
	}
	return found, nil
}
