package vox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/work"
	"karst/world"
)

const (
	// maxExportChunks is a cube 4,096 voxels wide: 17 times MagicaVoxel's world.
	maxExportChunks = 1 << 18
	// heldBytes is the memory in which a plan keeps chunks for writing. Any
	// beyond it are made again.
	heldBytes = 256 << 20
)

// A source is the voxels that an export's options choose.
type source struct {
	view       world.View
	region     world.Box
	within     world.Shape // nil for all of the region
	seeThrough []bool      // by material; nil unless hidden voxels are dropped
}

func newSource(v world.View, o ExportOptions) (*source, error) {
	if o.Layers != nil {
		layers := slices.Clone(v.World.Layers)
		for _, id := range o.Layers {
			if v.World.LayerIndex(id) < 0 {
				return nil, fmt.Errorf("the world has no layer %d to export", id)
			}
		}
		for i := range layers {
			layers[i].Hidden = !slices.Contains(o.Layers, layers[i].ID)
		}
		if !slices.EqualFunc(layers, v.World.Layers, func(a, b world.Layer) bool { return a.Hidden == b.Hidden }) {
			// Its own store, or the caller's would lose every chunk to one of another stack.
			v = world.NewView(v.World.WithLayers(layers))
		}
	}
	s := &source{view: v, region: o.Region, within: o.Within}
	switch {
	case !s.region.Empty():
	case o.Within != nil:
		s.region = o.Within.Bounds()
	default:
		if s.region = v.World.Region(); s.region.Empty() && v.World.Endless() {
			return nil, errors.New("the world is endless and has no home region; choose a region to export")
		}
	}
	if o.Within != nil {
		s.region = s.region.Intersect(o.Within.Bounds())
	}
	s.region = s.region.Intersect(world.Everywhere)
	if o.DropHidden {
		s.seeThrough = make([]bool, 1<<16)
		for id, m := range v.World.Materials {
			s.seeThrough[id] = m.Transparency > 0 || m.Kind == world.Glass || m.Kind == world.Media
		}
	}
	return s, nil
}

// keys returns the chunks that may hold a chosen voxel. It goes down a few
// levels at a time, so that the gaps of a scattered selection are skipped whole.
func (s *source) keys(ctx context.Context) ([]world.ChunkKey, error) {
	const top, step = 21, 3
	var keys []world.ChunkKey
	var visit func(box world.Box, level int) error
	visit = func(box world.Box, level int) error {
		for key := range s.view.Keys(box, level) {
			switch {
			case s.within != nil && s.within.Covers(key.Box().Intersect(box)) == world.None:
			case level > 0:
				if err := visit(key.Box().Intersect(box), level-step); err != nil {
					return err
				}
			case len(keys) == maxExportChunks:
				size := s.region.Size()
				return format.OverLimit("the region is %d x %d x %d voxels, and an export can read at most as much as a cube of 4,096; choose a smaller one",
					size[0], size[1], size[2])
			default:
				keys = append(keys, key)
			}
		}
		return ctx.Err()
	}
	return keys, visit(s.region, top)
}

// chosen returns a chunk cut to the region and the selection.
func (s *source) chosen(key world.ChunkKey) *world.Chunk {
	box := key.Box().Intersect(s.region)
	if box.Empty() {
		return nil
	}
	coverage := world.All
	if s.within != nil {
		coverage = s.within.Covers(box)
	}
	if coverage == world.None {
		return nil
	}
	c := clip(s.view.Chunk(key), key, box)
	if coverage == world.All {
		return c
	}
	return c.Map(func(i int, b *world.Brick) *world.Brick {
		corner := key.Corner().Add(world.BrickCorner(i))
		switch s.within.Covers(world.Cube(corner, world.BrickSize)) {
		case world.None:
			return nil
		case world.All:
			return b
		}
		m := s.within.Mask(corner)
		return b.Within(&m)
	})
}

func clip(c *world.Chunk, key world.ChunkKey, box world.Box) *world.Chunk {
	return c.Clip(box.Intersect(key.Box()).Moved(world.Pos{}.Sub(key.Corner())))
}

// chunk returns what is written of a chunk, and how many hidden voxels that leaves out.
// Neighbours are cut as it is, so the faces that the cut opens count as seen.
func (s *source) chunk(key world.ChunkKey) (c *world.Chunk, dropped int) {
	c = s.chosen(key)
	if s.seeThrough == nil {
		return c, 0
	}
	seen := grid.Hollow(c, func(step world.Pos) *world.Chunk {
		return s.chosen(world.ChunkKey{Pos: key.Pos.Add(step)})
	}, s.seeThrough)
	return seen, c.Count() - seen.Count()
}

// A piece is a chunk with voxels to write.
type piece struct {
	key    world.ChunkKey
	bounds world.Box
	voxels int64
	held   *world.Chunk // nil if it must be made again
}

func (s *source) chunkOf(p *piece) *world.Chunk {
	if p.held != nil {
		return p.held
	}
	c, _ := s.chunk(p.key)
	return c
}

// A survey is what one pass over a source finds.
type survey struct {
	pieces          []*piece
	bounds          world.Box
	byMaterial      []int64
	voxels, dropped int64
}

// survey reads the chunks. It gives up with tooMany as soon as it has seen more than most voxels.
func (s *source) survey(ctx context.Context, keys []world.ChunkKey, meter *work.Meter, most int64, tooMany error) (*survey, error) {
	found := &survey{pieces: make([]*piece, len(keys)), byMaterial: make([]int64, 1<<16)}
	var mu sync.Mutex
	var held int64
	err := work.Each(ctx, len(keys), func() func(context.Context, int) error {
		var counter grid.Counter
		return func(_ context.Context, i int) error {
			c, dropped := s.chunk(keys[i])
			p := &piece{key: keys[i], bounds: c.Bounds().Moved(keys[i].Corner())}
			bytes := int64(c.Bytes())
			counter.Add(c)
			meter.Add(1)
			mu.Lock()
			defer mu.Unlock()
			counter.Drain(func(id world.MaterialID, n int64) {
				found.byMaterial[id] += n
				p.voxels += n
			})
			if held+bytes <= heldBytes {
				p.held, held = c, held+bytes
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
