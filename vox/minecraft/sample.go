package minecraft

import (
	"context"
	"math"
	"sync"

	"karst/internal/parallel"
	"karst/world"
)

// slack keeps a product such as 30 × 0.1 from rounding past its whole number.
const slack = 1e-6

// blocksIn returns how many blocks cover a length in voxels.
func blocksIn(voxels int64, scale float64) int64 {
	return max(int64(math.Ceil(float64(voxels)*scale-slack)), 1)
}

// A sampler turns a box of voxels into blocks, at a scale. Its axes are Karst's.
type sampler struct {
	voxels  world.Sculpt
	box     world.Box
	size    world.Pos // in blocks
	scale   float64
	indexOf []uint16 // the block of each material; 0 is air
}

// span returns the voxels along an axis that a block stands for. There is at least one.
func (s *sampler) span(axis int, block int32) (from, to int32) {
	if s.scale >= 1 {
		from = min(s.box.Min[axis]+int32((float64(block)+0.5)/s.scale), s.box.Max[axis]-1)
		return from, from + 1
	}
	edge := func(block int32) int32 { return s.box.Min[axis] + int32(float64(block)/s.scale+slack) }
	return edge(block), edge(block + 1)
}

func (s *sampler) cell(block world.Pos) (b world.Box) {
	for axis := range block {
		b.Min[axis], b.Max[axis] = s.span(axis, block[axis])
	}
	return b
}

// each passes on the rows in the file's order: from the ground up, and from north to south. It makes a storey at a time, on all cores.
func (s *sampler) each(ctx context.Context, progress func(float64), take func(row []uint16) error) error {
	const tileVoxels = 128 // wide, so that a tile's margin is a small part of it
	wide := int32(min(max(tileVoxels*s.scale, 1), tileVoxels))
	high := min(wide, world.BrickSize, s.size[2])
	across, deep := (s.size[0]+wide-1)/wide, (s.size[1]+wide-1)/wide
	storey, idle := make([]uint16, int(s.size[0])*int(s.size[1])*int(high)), sync.Pool{New: func() any { return new(window) }}
	for z := int32(0); z < s.size[2]; z += high {
		clear(storey)
		err := parallel.Workers(ctx, int(across*deep), func() func(context.Context, int) error {
			return func(_ context.Context, i int) error {
				w := idle.Get().(*window)
				defer idle.Put(w)
				from := world.Pos{int32(i) % across * wide, int32(i) / across * wide, z}
				s.fill(storey, w, world.Box{Min: from, Max: from.Add(world.Pos{wide, wide, high})}.Intersect(world.Box{Max: s.size}))
				return nil
			}
		})
		for level := int32(0); level < min(high, s.size[2]-z) && err == nil; level++ {
			for y := s.size[1] - 1; y >= 0 && err == nil; y-- {
				err = take(storey[(level*s.size[1]+y)*s.size[0]:][:s.size[0]])
			}
		}
		if err != nil {
			return err
		}
		progress(min(float64(z+high)/float64(s.size[2]), 1))
	}
	return nil
}

// fill works out a tile of blocks, which begins at the bottom of the storey.
func (s *sampler) fill(storey []uint16, w *window, tile world.Box) {
	reach := s.cell(tile.Min).Union(s.cell(tile.Max.Sub(world.Pos{1, 1, 1})))
	if s.scale < 1 {
		reach = reach.Grow(int32(math.Ceil(1/s.scale)) + 1)
	}
	only, uniform := s.uniform(reach)
	if uniform && only == 0 {
		return
	}
	if !uniform {
		w.load(s, reach)
	}
	for z := tile.Min[2]; z < tile.Max[2]; z++ {
		for y := tile.Min[1]; y < tile.Max[1]; y++ {
			row, cell := storey[((z-tile.Min[2])*s.size[1]+y)*s.size[0]:], s.cell(world.Pos{tile.Min[0], y, z})
			if s.scale == 1 && !uniform {
				copy(row[tile.Min[0]:tile.Max[0]], w.blocks[w.place(cell.Min):])
				continue
			}
			for x := tile.Min[0]; x < tile.Max[0]; x++ {
				switch cell.Min[0], cell.Max[0] = s.span(0, x); {
				case uniform:
					row[x] = only
				case s.scale > 1:
					row[x] = w.blocks[w.place(cell.Min)]
				default:
					row[x] = w.vote(cell, s.box)
				}
			}
		}
	}
}

// chunks visits those that reach into a box, with air for any that is missing.
func (s *sampler) chunks(box world.Box, visit func(key world.ChunkKey, c *world.Chunk)) {
	for at := range box.Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: at}
		visit(key, s.voxels.Patch(key).Solid)
	}
}

// uniform reports whether the chunks of a box are all one block, as open air and buried rock are.
func (s *sampler) uniform(box world.Box) (block uint16, is bool) {
	first := true
	s.chunks(box, func(_ world.ChunkKey, c *world.Chunk) {
		id, same := c.Uniform()
		is, block, first = same && (first || is && block == s.indexOf[id]), s.indexOf[id], false
	})
	return block, is
}
