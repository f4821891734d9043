package selection

import (
	"context"
	"fmt"

	"karst/world"
)

func solidMarks(c *world.Chunk) *world.Chunk { return recolour(c, world.Mark) }

// marksOf returns a function that marks one material, which may be air, in a chunk.
func marksOf(id world.MaterialID) func(*world.Chunk) *world.Chunk {
	if id == world.Air {
		return func(c *world.Chunk) *world.Chunk { return combine(Subtract, full, solidMarks(c)) }
	}
	return func(c *world.Chunk) *world.Chunk {
		return c.Remap(func(m world.MaterialID) world.MaterialID {
			if m == id {
				return world.Mark
			}
			return world.Air
		})

	}
}

// ByMaterial returns the voxels of one material, which may be air, within a region:
// a box such as [world.World.Region], or the selection so far.
func ByMaterial(ctx context.Context, v world.View, region world.Shape, id world.MaterialID, progress Progress) (Set, error) {
	return matching(ctx, v, region, marksOf(id), progress)
}

// Solid returns the voxels of a region that are not air.
func Solid(ctx context.Context, v world.View, region world.Shape, progress Progress) (Set, error) {
	return matching(ctx, v, region, solidMarks, progress)
}

func matching(ctx context.Context, v world.View, region world.Shape, match func(*world.Chunk) *world.Chunk, progress Progress) (Set, error) {
	if err := checkChunks(region, maxReadChunks); err != nil {
		return Set{}, err
	}
	within, err := Of(region)
	if err != nil {
		return Set{}, err
	}
	g, err := read(ctx, v, within, progress, match)
	if err != nil {
		return Set{}, err
	}
	return Set{}.become(g)
}

// Connected returns the voxels joined by faces to the one at from, without leaving
// a box: all that are solid, or only those of its material. From air it finds the
// air of a room. Cut reports that they go on beyond the box. The progress is the
// share of the box visited, so it may jump to the end.
func Connected(ctx context.Context, v world.View, from world.Pos, within world.Box, sameMaterial bool, progress Progress) (found Set, cut bool, err error) {
	if within = within.Intersect(world.Everywhere); !within.Contains(from) {
		return Set{}, false, fmt.Errorf("voxel %v is outside the region searched, %v", from, within)
	}
	v = withStore(v)
	match := solidMarks
	if id := v.At(from); sameMaterial || id == world.Air {
		match = marksOf(id)
	}
	f := flood{found: grid{}, seeds: map[world.Pos]*rows{}}
	f.seed(from.Shr(world.ChunkShift), int(from[1]&last), int(from[2]&last), 1<<(from[0]&last))
	inside, size := rasteriser(within), within.Coarsen(world.ChunkShift).Size()
	most := min(float64(size[0])*float64(size[1])*float64(size[2]), maxReadChunks)
	for ; len(f.queue) > 0; f.queue = f.queue[1:] {
		if err := ctx.Err(); err != nil {
			return Set{}, false, err
		}
		if len(f.found) > maxReadChunks {
			return Set{}, false, tooManyChunks(maxReadChunks)
		}
		at := f.queue[0]
		if allowed := inside(at); allowed != nil || !f.cut {
			f.visit(at, match(v.Chunk(world.ChunkKey{Pos: at})), allowed)
		}
		delete(f.seeds, at)
		progress.report(min(float64(len(f.found))/most, 1))
	}
	progress.report(1)
	found, err = Set{}.become(f.found)
	return found, f.cut, err
}

// A flood spreads a chunk at a time, and within one a run of voxels at a time.
type flood struct {
	found grid
	seeds map[world.Pos]*rows // voxels beside found ones, for each chunk in the queue
	queue []world.Pos
	cut   bool
}

func (f *flood) seed(at world.Pos, y, z int, bits uint64) {
	if bits == 0 {
		return
	}
	seeds := f.seeds[at]
	if seeds == nil {
		if f.found[at] == full {
			return
		}
		seeds = new(rows)
		f.seeds[at], f.queue = seeds, append(f.queue, at)
	}
	seeds[z][y] |= bits
}

func (f *flood) visit(at world.Pos, matches, inside *world.Chunk) {
	if matches == nil {
		return
	}
	open := rowsOf(combine(Subtract, combine(Intersect, matches, inside), f.found[at]))
	beyond, fresh := rowsOf(combine(Subtract, matches, inside)), new(rows)
	type run struct {
		y, z int
		bits uint64
	}
	var stack []run
	reach := func(y, z int, bits uint64) {
		if y&last != y || z&last != z {
			f.seed(at.Add(world.Pos{0, int32(y >> world.ChunkShift), int32(z >> world.ChunkShift)}), y&last, z&last, bits)
			return
		}
		if filled := runsAt(bits, open[z][y]); filled != 0 {
			open[z][y] &^= filled
			fresh[z][y] |= filled
			stack = append(stack, run{y, z, filled})
			bits |= filled<<1 | filled>>1
		}
		f.cut = f.cut || bits&beyond[z][y] != 0
	}
	for z, plane := range f.seeds[at] {
		for y, bits := range plane {
			if bits != 0 {
				reach(y, z, bits)
			}
		}
	}
	if len(stack) == 0 {
		return
	}
	for len(stack) > 0 {
		r := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		reach(r.y-1, r.z, r.bits)
		reach(r.y+1, r.z, r.bits)
		reach(r.y, r.z-1, r.bits)
		reach(r.y, r.z+1, r.bits)
		f.seed(at.Sub(world.Pos{1}), r.y, r.z, r.bits<<last)
		f.seed(at.Add(world.Pos{1}), r.y, r.z, r.bits>>last)
	}
	f.found[at] = combine(Add, f.found[at], fresh.marks())
}

// runsAt returns the runs of set bits in open that hold a bit of seeds.
func runsAt(seeds, open uint64) uint64 {
	seeds &= open
	for shift, up, down := 1, open, open; shift < edge && seeds != 0; shift *= 2 {
		seeds |= seeds<<shift&up | seeds>>shift&down
		up, down = up&(up<<shift), down&(down>>shift)
	}
	return seeds
}
