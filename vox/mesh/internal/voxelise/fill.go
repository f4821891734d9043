package voxelise

import (
	"context"
	"slices"
	"sort"

	"karst/internal/parallel"
	"karst/world"
)

// build joins the shell and what is inside it.
func (v *voxeliser) build(ctx context.Context) (voxels world.Sculpt, err error) {
	touched := map[world.Pos]bool{}
	for at := range v.shell.patches {
		touched[at.Shr(world.ChunkShift-world.BrickShift)] = true
	}
	places := slices.Collect(world.Box{Max: v.size}.Coarsen(world.ChunkShift).Positions)
	chunks := make([]*world.Chunk, len(places))
	build := func(_ context.Context, i int) error {
		chunks[i] = v.chunk(places[i].Shl(world.ChunkShift), touched[places[i]])
		v.meter.Add(v.effortPerPass / int64(len(places)))
		return nil
	}
	if err := parallel.Workers(ctx, len(places), func() func(context.Context, int) error { return build }); err != nil {
		return voxels, err
	}
	for i, c := range chunks {
		if c != nil {
			voxels = voxels.With(places[i], world.Patch{Solid: c})
		}
	}
	return voxels, nil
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
		patch := v.shell.patches[box.Min.Shr(world.BrickShift)]
		if patch == nil {
			if id, ok := v.uniform(box); ok {
				chunk.Set(i, world.UniformBrick(id))
				continue
			}
		}
		var voxels [world.BrickVoxels]world.MaterialID
		if !v.Hollow {
			v.fillBrick(box, &voxels)
		}
		if patch != nil {
			for _, voxel := range patch.voxels {
				voxels[voxel.place] = v.palette.ids[voxel.paint]
			}
		}
		chunk.Set(i, world.NewBrick(&voxels))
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
	for i := 1; i < 8 && v.open; i++ {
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

// A cursor goes up one line.
type cursor struct {
	row  []crossing
	next int // the first crossing beyond the place
	u    uint16
}

func (v *voxeliser) cursorAt(p world.Pos, w int) cursor {
	row, u := v.lines[w][p[(w+2)%3]], uint16(p[(w+1)%3])
	return cursor{row, sort.Search(len(row), func(i int) bool { return row[i].u > u || row[i].u == u && row[i].after() > p[w] }), u}
}

func (c *cursor) on(i int) bool { return i >= 0 && i < len(c.row) && c.row[i].u == c.u }

// at moves up to a voxel, and returns the verdict there and, inside, the paint of the surface ahead.
func (c *cursor) at(depth int32) (verdict, uint32) {
	for c.on(c.next) && c.row[c.next].after() <= depth {
		c.next++
	}
	switch {
	case c.on(c.next) && c.on(c.next-1):
		return c.row[c.next-1].beyond, c.row[c.next].paint
	case c.on(c.next) && c.row[c.next].beyond == unsure, c.on(c.next-1) && c.row[c.next-1].beyond == unsure:
		return unsure, 0
	}
	return outside, 0
}

// materialAt is air outside. Inside, it is that of the surface above, or failing that beside.
func (v *voxeliser) materialAt(p world.Pos) (id world.MaterialID) {
	var votes verdict
	for w := range 3 {
		c := v.cursorAt(p, w)
		said, paint := c.at(p[w])
		if votes += said; said == inside {
			id = v.palette.ids[paint]
		}
	}
	if votes <= 0 {
		return world.Air
	}
	return id
}

// fillBrick is materialAt for a brick, with one search for each line.
func (v *voxeliser) fillBrick(box world.Box, voxels *[world.BrickVoxels]world.MaterialID) {
	var votes [world.BrickVoxels]verdict
	box = box.Intersect(world.Box{Max: v.size})
	for w := range 3 {
		face := box
		face.Max[w] = face.Min[w] + 1
		for p := range face.Positions {
			c, i := v.cursorAt(p, w), p[0]&7|p[1]&7<<3|p[2]&7<<6
			for depth := p[w]; depth < box.Max[w]; depth, i = depth+1, i+1<<(3*w) {
				said, paint := c.at(depth)
				if votes[i] += said; said == inside {
					voxels[i] = v.palette.ids[paint]
				}
			}
		}
	}
	for i, n := range votes {
		if n <= 0 {
			voxels[i] = world.Air
		}
	}
}
