package teardown

import (
	"context"
	"maps"
	"slices"

	"karst/internal/words"
	"karst/vox/internal/bitgrid"
	"karst/world"
)

// mostPools is how many boxes of water are written.
const mostPools = 1024

// A flood covers water with boxes. A box may reach into rock, where nobody sees it, but into no air and no other box's water.
type flood struct {
	*planner
	left  map[world.Pos]*world.Mask // the water that no box has yet, by the corner of a brick
	banks map[world.Pos]*world.Chunk
}

// fillPools starts each box at the highest water that is left, so that a lake's is at its surface.
func (p *planner) fillPools(ctx context.Context, water map[world.Pos]*world.Mask) {
	f := flood{p, water, map[world.Pos]*world.Chunk{}}
	corners := slices.SortedFunc(maps.Keys(water), func(a, b world.Pos) int { return b.Compare(a) })
	for len(corners) > 0 && ctx.Err() == nil {
		layer := 1
		for layer < len(corners) && corners[layer][2] == corners[0][2] {
			layer++
		}
		for z := world.BrickSize - 1; z >= 0; z-- {
			for _, corner := range corners[:layer] {
				for v := range (world.Box{Min: world.Pos{0, 0, int32(z)}, Max: world.Pos{world.BrickSize, world.BrickSize, int32(z) + 1}}).Positions {
					if water[corner].Has(v) && len(p.pools) < mostPools {
						p.pools = append(p.pools, f.grow(world.Cube(corner.Add(v), 1)))
					}
				}
			}
		}
		corners = corners[layer:]
	}
	var dry int64
	for _, mask := range water {
		dry += int64(mask.Count())
	}
	if dry > 0 {
		p.lose("Water takes more than %d boxes, so %s voxels of the lowest are left out.", mostPools, words.Grouped(dry))
	}
}

// grow widens a box while that takes in more water, then deepens it, and so on until it can do neither.
func (f *flood) grow(box world.Box) world.Box {
	for was := (world.Box{}); was != box; {
		was = box
		for _, side := range []world.Pos{{1}, {-1}, {0, 1}, {0, -1}} {
			box = f.extend(box, side)
		}
		if was == box {
			box = f.extend(box, world.Pos{0, 0, -1})
		}
	}
	for b := range box.Coarsen(world.BrickShift).Positions {
		if corner := b.Shl(world.BrickShift); f.left[corner] != nil {
			f.left[corner].AndNot(new(box.Mask(corner)))
		}
	}
	return box
}

func (f *flood) extend(box world.Box, side world.Pos) world.Box {
	slab, wet := box.Moved(side), false
	for axis, step := range side {
		if step > 0 {
			slab.Min[axis] = box.Max[axis]
		} else if step < 0 {
			slab.Max[axis] = box.Min[axis]
		}
	}
	for b := range slab.Coarsen(world.BrickShift).Positions {
		corner := b.Shl(world.BrickShift)
		at := corner.Shr(world.ChunkShift)
		if _, known := f.banks[at]; !known {
			f.banks[at] = f.seen(at)
		}
		rest := slab.Mask(corner)
		rest.AndNot(new(bitgrid.Among(f.banks[at].Brick(world.BrickIndex(corner)), f.solid)))
		wet = wet || !rest.Empty()
		if left := f.left[corner]; left != nil {
			rest.AndNot(left)
		}
		if !rest.Empty() {
			return box
		}
	}
	if !wet {
		return box
	}
	return box.Union(slab)
}
