package voxelise

import (
	"context"
	"slices"

	"karst/vox/internal/grid"
	"karst/world"
)

// axes are in the order in which their paint counts. Z is first, so that a voxel on an edge takes
// the colour of its top, and one inside that of the surface above it.
var axes = [3]int{2, 0, 1}

// build joins the surface and what is inside it, with an id for each paint. It counts for so much of the progress.
func (v *voxeliser) build(ctx context.Context, ids []world.MaterialID, effort int64) (world.Sculpt, error) {
	v.ids = ids
	touched := map[world.Pos]bool{}
	for at := range v.crust.patches {
		touched[at.Shr(world.ChunkShift-world.BrickShift)] = true
	}
	places := slices.Collect(world.Box{Max: v.size}.Coarsen(world.ChunkShift).Positions)
	return grid.Build(ctx, places, func(at world.Pos) *world.Chunk {
		v.meter.Add(effort / int64(len(places)))
		return v.chunk(at.Shl(world.ChunkShift), touched[at])
	})
}

func (v *voxeliser) chunk(corner world.Pos, touched bool) *world.Chunk {
	if !touched {
		if id, ok := v.uniform(world.Cube(corner, world.ChunkSize)); ok {
			return world.UniformChunk(id)
		}
	}
	var chunk world.Builder
	for i := range world.ChunkBricks {
		box := world.Cube(corner.Add(world.BrickCorner(i)), world.BrickSize)
		patch := v.crust.patches[box.Min.Shr(world.BrickShift)]
		if patch == nil {
			if id, ok := v.uniform(box); ok {
				chunk.Set(i, world.UniformBrick(id))
				continue
			}
		}
		chunk.Set(i, v.brick(box.Intersect(world.Box{Max: v.size}), patch))
	}
	return chunk.Chunk()
}

// uniform reports whether a box with no surface is all inside or all outside. Only
// across a hole can it be neither, and there its corners disagree.
func (v *voxeliser) uniform(box world.Box) (id world.MaterialID, ok bool) {
	whole := box
	if box = box.Intersect(world.Box{Max: v.size}); v.Hollow || box.Empty() {
		return world.Air, true
	}
	id = v.materialAt(box.Min)
	for i := 1; i < 8 && v.leaky; i++ {
		p := box.Min
		for axis := range p {
			p[axis] += int32(i>>axis&1) * (box.Size()[axis] - 1)
		}
		if (v.materialAt(p) == world.Air) != (id == world.Air) {
			return id, false
		}
	}
	return id, id == world.Air || box == whole
}

func (v *voxeliser) cursorAt(p world.Pos, w int) cursor {
	return v.rows[w][p[(w+2)%3]].cursor(p[(w+1)%3], p[w])
}

// materialAt is air outside. Inside, it is that of the surface above, or failing that beside.
func (v *voxeliser) materialAt(p world.Pos) (id world.MaterialID) {
	var votes verdict
	for _, w := range axes {
		c := v.cursorAt(p, w)
		said, _, paint := c.at(p[w])
		votes += said
		if said == inside && id == world.Air {
			id = v.ids[paint]
		}
	}
	if votes < v.quorum {
		return world.Air
	}
	return id
}

// brick lays the surface over what materialAt gives, with one search for each line. patch may be nil.
func (v *voxeliser) brick(box world.Box, patch *patch) *world.Brick {
	var surface, filling [world.BrickVoxels]world.MaterialID
	var votes [world.BrickVoxels]verdict
	var ranks [world.BrickVoxels]rank
	for _, w := range axes {
		face, low, high, stride := box, box.Min[w], box.Max[w], int32(1)<<(3*w)
		face.Max[w] = low + 1
		for p := range face.Positions {
			c, first := v.cursorAt(p, w), p.InBrick()
			for _, s := range c.stops[c.next:] {
				if s.after() > high || s.paint() == blank {
					break
				}
				if at := s.voxel(v.size[w]); at >= low && at < high && s.rank() > ranks[first+(at-low)*stride] {
					i := first + (at-low)*stride
					surface[i], ranks[i] = v.ids[s.paint()], s.rank()
				}
			}
			for depth, i := low, first; depth < high && !v.Hollow; {
				said, until, paint := c.at(depth)
				for ; depth < min(until, high); depth, i = depth+1, i+stride {
					votes[i] += said
					if said == inside && filling[i] == world.Air {
						filling[i] = v.ids[paint]
					}
				}
			}
		}
	}
	if patch != nil && patch.strays != nil {
		for _, stray := range patch.strays.voxels {
			if surface[stray.place] == world.Air {
				surface[stray.place] = v.ids[stray.paint]
			}
		}
	}
	for i, n := range votes {
		if n >= v.quorum && surface[i] == world.Air {
			surface[i] = filling[i]
		}
	}
	return world.NewBrick(&surface)
}
