package grid

import (
	"context"
	"maps"
	"slices"

	"karst/world"
)

// below has, for each axis, the bits of a mask word whose coordinate is less than 0 to 4.
var below = [3][5]uint64{
	{0, 0x1111111111111111, 0x3333333333333333, 0x7777777777777777, 1<<64 - 1},
	{0, 0x000f000f000f000f, 0x00ff00ff00ff00ff, 0x0fff0fff0fff0fff, 1<<64 - 1},
	{0, 1<<16 - 1, 1<<32 - 1, 1<<48 - 1, 1<<64 - 1},
}

// slide moves a mask by n along an axis, and drops what leaves the brick.
func slide(m *world.Mask, axis int, n int32) (out world.Mask) {
	words, rest := int(n>>2), uint(n&3)
	stride, stay := uint(1)<<(2*axis), below[axis][4-rest]
	for i, word := range m {
		to, row := i>>axis&1+words, i&^(1<<axis)
		if to == 0 || to == 1 {
			out[row|to<<axis] |= word & stay << (rest * stride)
		}
		if to == -1 || to == 0 {
			out[row|(to+1)<<axis] |= word &^ stay >> ((4 - rest) * stride)
		}
	}
	return out
}

// Shift returns a sculpt that has only solid voxels moved by d, which must keep them within the world.
func Shift(ctx context.Context, s world.Sculpt, d world.Pos) (world.Sculpt, error) {
	if d == (world.Pos{}) {
		return s, nil
	}
	from, targets := map[world.Pos]*world.Chunk{}, map[world.Pos]bool{}
	for at := range s.Chunks() {
		if ctx.Err() != nil {
			return world.Sculpt{}, context.Cause(ctx)
		}
		key := world.ChunkKey{Pos: at}
		from[at] = s.Patch(key).Solid
		for target := range from[at].Bounds().Moved(key.Corner().Add(d)).Coarsen(world.ChunkShift).Positions {
			targets[target] = true
		}
	}
	return Build(ctx, slices.Collect(maps.Keys(targets)), func(target world.Pos) *world.Chunk {
		return cut(from, world.Cube(target.Shl(world.ChunkShift).Sub(d), world.ChunkSize))
	})
}

// cut returns as one chunk a box of a chunk's size that may lie anywhere.
func cut(from map[world.Pos]*world.Chunk, box world.Box) *world.Chunk {
	var near [2][2][2]*world.Chunk
	chunks := box.Coarsen(world.ChunkShift)
	first, alike := from[chunks.Min], true
	for at := range chunks.Positions {
		i := at.Sub(chunks.Min)
		near[i[0]][i[1]][i[2]], alike = from[at], alike && from[at] == first
	}
	if _, uniform := first.Uniform(); alike && uniform || chunks.Size() == (world.Pos{1, 1, 1}) {
		return first
	}
	brickAt := func(at world.Pos) *world.Brick {
		i := at.Shr(world.ChunkShift - world.BrickShift).Sub(chunks.Min)
		return near[i[0]][i[1]][i[2]].Brick(world.BrickIndex(at.Shl(world.BrickShift)))
	}
	var out world.Builder
	var parts []world.Part
	for i := range world.ChunkBricks {
		corner := box.Min.Add(world.BrickCorner(i))
		bricks := world.Cube(corner, world.BrickSize).Coarsen(world.BrickShift)
		first := brickAt(bricks.Min)
		_, whole := first.Uniform()
		for at := range bricks.Positions {
			whole = whole && brickAt(at) == first
		}
		if whole || bricks.Size() == (world.Pos{1, 1, 1}) {
			out.Set(i, first)
			continue
		}
		parts = parts[:0]
		for at := range bricks.Positions {
			start := len(parts)
			parts = brickAt(at).AppendParts(parts)
			for j := start; j < len(parts); j++ {
				for axis, n := range at.Shl(world.BrickShift).Sub(corner) {
					parts[j].Mask = slide(&parts[j].Mask, axis, n)
				}
			}
		}
		out.Set(i, world.BrickOf(parts))
	}
	return out.Chunk()
}
