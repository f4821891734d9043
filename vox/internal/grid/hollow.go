package grid

import (
	"slices"

	"karst/world"
)

// Hollow returns c without the opaque voxels whose six neighbours are all opaque.
// beside returns the chunk one step from c; seeThrough is indexed by material.
//
// Voxels that let light through are all kept: a hole in glass would show.
func Hollow(c *world.Chunk, beside func(step world.Pos) *world.Chunk, seeThrough []bool) *world.Chunk {
	if c == nil {
		return nil
	}
	var sides [3][2]*world.Chunk
	for axis := range sides {
		for side := range sides[axis] {
			var step world.Pos
			step[axis] = int32(2*side - 1)
			sides[axis][side] = beside(step)
		}
	}
	var parts []world.Part
	opaque := func(b *world.Brick) world.Mask {
		m := *b.Solid()
		if slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return seeThrough[id] }) {
			parts = b.AppendParts(parts[:0])
			for i := range parts {
				if seeThrough[parts[i].Material] {
					m.AndNot(&parts[i].Mask)
				}
			}
		}
		return m
	}
	return c.Map(func(i int, b *world.Brick) *world.Brick {
		own := opaque(b)
		buried := own
		for axis := range sides {
			for side, chunk := range sides[axis] {
				step, at := int32(2*side-1), world.BrickCorner(i)
				if at[axis] += step * world.BrickSize; at[axis] >= 0 && at[axis] < world.ChunkSize {
					chunk = c
				}
				next := opaque(chunk.Brick(world.BrickIndex(at)))
				if own.Full() && next.Full() {
					continue
				}
				covered, edge := own.Moved(axis, -step), next.Moved(axis, step*(world.BrickSize-1))
				covered.Or(&edge)
				buried.And(&covered)
			}
		}
		return b.Without(&buried)
	})
}
