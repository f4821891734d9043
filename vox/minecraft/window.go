package minecraft

import (
	"slices"

	"karst/world"
)

// A window is a box of voxels, each as the index of its block.
type window struct {
	box         world.Box
	steps       [3]int // from a voxel to its neighbour on each axis
	blocks      []uint16
	all, facing tally
}

func (w *window) place(p world.Pos) int {
	p = p.Sub(w.box.Min)
	return int(p[0]) + int(p[1])*w.steps[1] + int(p[2])*w.steps[2]
}

func (w *window) load(s *sampler, box world.Box) {
	size := box.Size()
	w.box, w.steps = box, [3]int{1, int(size[0]), int(size[0]) * int(size[1])}
	count := w.steps[2] * int(size[2])
	w.blocks = slices.Grow(w.blocks[:0], count)[:count]
	clear(w.blocks)
	var voxels brickVoxels
	s.chunks(box, func(key world.ChunkKey, c *world.Chunk) {
		for i, b := range c.Bricks {
			corner := key.Corner().Add(world.BrickCorner(i))
			part := world.Cube(corner, world.BrickSize).Intersect(box)
			if part.Empty() {
				continue
			}
			b.Unpack(&voxels)
			for z := part.Min[2]; z < part.Max[2]; z++ {
				for y := part.Min[1]; y < part.Max[1]; y++ {
					from := world.Pos{part.Min[0], y, z}
					in, to := from.Sub(corner), w.blocks[w.place(from):]
					for x, id := range voxels[in[0]+world.BrickSize*(in[1]+world.BrickSize*in[2]):][:part.Max[0]-from[0]] {
						to[x] = s.indexOf[id]
					}
				}
			}
		}
	})
}

// A tally counts voxels by block.
type tally struct {
	counts []int32
	met    []uint16
}

func (t *tally) add(block uint16) {
	if t.counts == nil {
		t.counts = make([]int32, 1<<16)
	}
	if t.counts[block] == 0 {
		t.met = append(t.met, block)
	}
	t.counts[block]++
}

// drain returns the commonest block, or air if there is none, and forgets all.
func (t *tally) drain() (winner uint16) {
	var most int32
	for _, block := range t.met {
		if t.counts[block] > most {
			winner, most = block, t.counts[block]
		}
		t.counts[block] = 0
	}
	t.met = t.met[:0]
	return winner
}

// vote returns the block that stands for a cell of voxels, which the window holds with a margin of a cell and a voxel.
//
// A cell that is half full is a block, and so is one in which a thinner wall has its middle. What shows from the air decides which,
// so a lawn stays green. Where the export ends, its cut faces are not counted as showing.
func (w *window) vote(cell, export world.Box) uint16 {
	size, filled := cell.Size(), int32(0)
	for z := cell.Min[2]; z < cell.Max[2]; z++ {
		for y := cell.Min[1]; y < cell.Max[1]; y++ {
			at := w.place(world.Pos{cell.Min[0], y, z})
			for x := cell.Min[0]; x < cell.Max[0]; x, at = x+1, at+1 {
				block := w.blocks[at]
				if block == 0 {
					continue
				}
				filled++
				w.all.add(block)
				b, dy, dz := w.blocks, w.steps[1], w.steps[2]
				if b[at+dz] == 0 || b[at-dz] == 0 && z > export.Min[2] || b[at-1] == 0 && x > export.Min[0] || b[at+1] == 0 && x+1 < export.Max[0] ||
					b[at-dy] == 0 && y > export.Min[1] || b[at+dy] == 0 && y+1 < export.Max[1] {
					w.facing.add(block)
				}
			}
		}
	}
	commonest, showing := w.all.drain(), w.facing.drain()
	middle := cell.Min.Add(world.Pos{(size[0] - 1) / 2, (size[1] - 1) / 2, (size[2] - 1) / 2})
	switch {
	case 2*filled < size[0]*size[1]*size[2] && !w.hasWall(cell, middle, filled):
		return 0
	case showing != 0:
		return showing
	}
	// The surface may lie just above, in a cell that is too empty to be a block.
	at := w.place(world.Pos{middle[0], middle[1], cell.Max[2]})
	for range (size[2] + 1) / 2 {
		if w.blocks[at] == 0 && w.blocks[at-w.steps[2]] != 0 {
			return w.blocks[at-w.steps[2]]
		}
		at += w.steps[2]
	}
	return commonest
}

// hasWall reports whether a line through a cell's middle crosses a sheet, no thicker than the cell, whose own middle is in the cell.
func (w *window) hasWall(cell world.Box, middle world.Pos, filled int32) bool {
	size := cell.Size()
	for axis, step := range w.steps {
		n := int(size[axis])
		if 2*filled*size[axis] < size[0]*size[1]*size[2] { // less than half a sheet
			continue
		}
		start := middle
		start[axis] = cell.Min[axis]
		line, began := w.place(start), -2*n
		for i := -n; i <= 2*n; i++ {
			switch solid, before := w.blocks[line+i*step] != 0, w.blocks[line+(i-1)*step] != 0; {
			case solid && !before:
				began = i
			case !solid && before && i-began <= n && (began+i-1)>>1 >= 0 && (began+i-1)>>1 < n:
				return true
			}
		}
	}
	return false
}
