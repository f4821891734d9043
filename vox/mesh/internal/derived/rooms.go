package derived

import (
	"math/bits"
	"slices"

	"karst/world"
)

const chunkRows = world.ChunkSize * world.ChunkSize

// rooms are the connected spaces of one chunk that light can cross, found as runs along X.
type rooms struct {
	open   [chunkRows]uint64    // by y + 64z
	first  [chunkRows + 1]int32 // each row's first run
	ofRun  []int32
	voxels []int64 // in each room
}

// A forest is sets of numbers, each named by its lowest.
type forest []int32

func (f forest) root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j int32) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}

func runStarts(row uint64) uint64 { return row &^ (row << 1) }

// runs yields the bits of each run of a row.
func runs(row uint64) func(yield func(uint64) bool) {
	return func(yield func(uint64) bool) {
		for row != 0 {
			rest := row & (row + row&-row)
			if !yield(row ^ rest) {
				return
			}
			row = rest
		}
	}
}

// run returns the number of the run at a voxel of a row, which must be open.
func (r *rooms) run(row, x int) int32 {
	return r.first[row] + int32(bits.OnesCount64(runStarts(r.open[row])<<(63-x))) - 1
}

func rowOf(p world.Pos) int { return int(p[1]&63 | p[2]&63<<6) }

// at returns the room of a voxel, taken modulo 64, or -1.
func (r *rooms) at(p world.Pos) int32 {
	row, x := rowOf(p), int(p[0]&63)
	if r.open[row]>>x&1 == 0 {
		return -1
	}
	return r.ofRun[r.run(row, x)]
}

// findRooms looks within a box of a chunk.
func findRooms(c *world.Chunk, within world.Box, seeThrough []bool) *rooms {
	r := new(rooms)
	span := (uint64(1)<<within.Size()[0] - 1) << within.Min[0]
	for z := within.Min[2]; z < within.Max[2]; z++ {
		for y := within.Min[1]; y < within.Max[1]; y++ {
			r.open[y+z<<6] = span
		}
	}
	for i, b := range c.Bricks {
		if slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return seeThrough[id] }) {
			b = b.Remap(func(id world.MaterialID) world.MaterialID {
				if seeThrough[id] {
					return world.Air
				}
				return id
			})
		}
		corner, solid := world.BrickCorner(i), b.Solid()
		for j := range world.BrickSize * world.BrickSize {
			r.open[rowOf(corner)+j&7+j>>3<<6] &^= uint64(solid.Row(j&7, j>>3)) << corner[0]
		}
	}
	for row, open := range r.open {
		r.first[row+1] = r.first[row] + int32(bits.OnesCount64(runStarts(open)))
	}
	r.number(r.connect())
	return r
}

func (r *rooms) connect() forest {
	sets := make(forest, r.first[chunkRows])
	for i := range sets {
		sets[i] = int32(i)
	}
	join := func(row, other int) {
		for both := runStarts(r.open[row] & r.open[other]); both != 0; both &= both - 1 {
			x := bits.TrailingZeros64(both)
			sets.join(r.run(row, x), r.run(other, x))
		}
	}
	for row := range chunkRows {
		if row%world.ChunkSize > 0 {
			join(row, row-1)
		}
		if row >= world.ChunkSize {
			join(row, row-world.ChunkSize)
		}
	}
	return sets
}

func (r *rooms) number(sets forest) {
	r.ofRun = make([]int32, 0, len(sets))
	for _, open := range r.open {
		for run := range runs(open) {
			i := int32(len(r.ofRun))
			if root := sets.root(i); root == i {
				r.ofRun, r.voxels = append(r.ofRun, int32(len(r.voxels))), append(r.voxels, 0)
			} else {
				r.ofRun = append(r.ofRun, r.ofRun[root])
			}
			r.voxels[r.ofRun[i]] += int64(bits.OnesCount64(run))
		}
	}
}

// fill returns c with a material in every room that is chosen.
func (r *rooms) fill(c *world.Chunk, chosen []bool, id world.MaterialID) *world.Chunk {
	masks := make([]world.Mask, world.ChunkBricks)
	for row, open := range r.open {
		var filled uint64
		i := r.first[row]
		for run := range runs(open) {
			if chosen[r.ofRun[i]] {
				filled |= run
			}
			i++
		}
		for x := int32(0); filled != 0; x, filled = x+world.BrickSize, filled>>world.BrickSize {
			masks[world.BrickIndex(world.Pos{x, int32(row & 63), int32(row >> 6)})].AddRow(row&7, row>>6&7, uint8(filled))
		}
	}
	builder := c.Edit()
	for i := range masks {
		builder.Set(i, builder.Brick(i).Filled(&masks[i], id))
	}
	return builder.Chunk()
}
