package selection

import (
	"errors"
	"fmt"

	"karst/world"
)

// maxChunks is the most chunks of 64³ voxels that a selection may touch: a cube 5,120 voxels wide.
const maxChunks = 1 << 19

var (
	// ErrTooLarge is wrapped by the error for anything over a limit of size.
	ErrTooLarge = errors.New("the selection is too large")
	// ErrEmpty is returned by an operation that needs a selection and has none.
	ErrEmpty = errors.New("nothing is selected")
)

// A Set is some voxels, solid or air. It never changes, the zero Set is empty,
// and == tells that one is unchanged. It is a [world.Shape].
type Set struct {
	marks  world.Sculpt
	bounds world.Box
	count  int64
	chunks int
}

// Mode is how a shape meets the selection so far.
type Mode uint8

// The modes of [Set.Combine].
const (
	Replace   Mode = iota // the shape alone
	Add                   // the voxels of either
	Subtract              // those not in the shape
	Intersect             // those of both
)

// Of returns the voxels of a shape, such as a [world.Box] or a brush's dab.
func Of(shape world.Shape) (Set, error) { return Set{}.Combine(Add, shape) }

// Empty reports whether no voxel is selected.
func (s Set) Empty() bool { return s.count == 0 }

// Count returns the number of selected voxels, air included.
func (s Set) Count() int64 { return s.count }

// Bounds returns the smallest box around the voxels.
func (s Set) Bounds() world.Box { return s.bounds }

// Sculpt returns a sculpt whose Solid grid is [world.Mark] at each selected voxel.
// It shares every chunk that did not change with the sculpt of the set s was made from.
func (s Set) Sculpt() world.Sculpt { return s.marks }

// Contains reports whether a voxel is selected.
func (s Set) Contains(p world.Pos) bool {
	return s.bounds.Contains(p) && s.chunk(p.Shr(world.ChunkShift)).At(p) != world.Air
}

func (s Set) chunk(at world.Pos) *world.Chunk { return s.marks.Patch(world.ChunkKey{Pos: at}).Solid }

// Mask returns the selected voxels of the brick with the given corner.
func (s Set) Mask(corner world.Pos) world.Mask {
	return *s.chunk(corner.Shr(world.ChunkShift)).Brick(world.BrickIndex(corner)).Solid()
}

// Covers reports how much of b is selected. It is exact for a brick and for a chunk.
func (s Set) Covers(b world.Box) world.Coverage {
	in := b.Intersect(s.bounds)
	if in.Empty() {
		return world.None
	}
	size, level := in.Size(), 0
	for max(size[0], size[1], size[2]) > world.ChunkSize<<level {
		level++
	}
	some, all := false, in == b && level == 0
	for at := range in.Coarsen(world.ChunkShift + level).Positions {
		key := world.ChunkKey{Level: level, Pos: at}
		if level > 0 {
			some = some || s.marks.Touches(key)
			continue
		}
		coverage := chunkCovers(s.chunk(at), in.Intersect(key.Box()))
		some, all = some || coverage != world.None, all && coverage == world.All
	}
	return coverageOf(some, all)
}

func coverageOf(some, all bool) world.Coverage {
	switch {
	case all:
		return world.All
	case some:
		return world.Some
	}
	return world.None
}

// chunkCovers judges by the whole bricks that part, a box within the chunk, touches.
func chunkCovers(c *world.Chunk, part world.Box) world.Coverage {
	if _, uniform := c.Uniform(); uniform || part.Size() == (world.Pos{}).Offset(world.ChunkSize) {
		return coverageOf(c != nil, c == full)
	}
	some, all := false, true
	for at := range part.Coarsen(world.BrickShift).Positions {
		b := c.Brick(world.BrickIndex(at.Shl(world.BrickShift)))
		if some, all = some || b != nil, all && b.Solid().Full(); some && !all {
			break
		}
	}
	return coverageOf(some, all)
}

// Combine returns the set after a shape, which may be another Set, has met it.
// If that changes nothing, or with an error, it returns s itself.
func (s Set) Combine(mode Mode, shape world.Shape) (Set, error) {
	var where world.Shape = s
	if mode == Add || mode == Replace {
		if err := checkChunks(shape, maxChunks); err != nil {
			return s, err
		}
		where = world.Union{s, shape}
	}
	switch mode {
	case Add:
		where = shape
	case Subtract:
		where = overlap{s, shape}
	}
	inShape := rasteriser(shape)
	merged := remembered(func(c [2]*world.Chunk) *world.Chunk { return combine(mode, c[0], c[1]) })
	return s.rewrite(where, func(at world.Pos, old *world.Chunk) *world.Chunk {
		return merged([2]*world.Chunk{old, inShape(at)})
	})
}

// rewrite replaces the chunks that a shape reaches, and keeps those that come out equal.
func (s Set) rewrite(where world.Shape, replace func(at world.Pos, old *world.Chunk) *world.Chunk) (Set, error) {
	// The faces of a box repeat one chunk, so each distinct chunk is measured once.
	count, bounds := remembered((*world.Chunk).Count), remembered((*world.Chunk).Bounds)
	equal := remembered(func(c [2]*world.Chunk) bool { return c[0].Equal(c[1]) })
	next, mayShrink := s, false
	next.marks = s.marks.Rewrite(where, func(at world.Pos, p world.Patch) world.Patch {
		c := replace(at, p.Solid)
		if c == p.Solid || equal([2]*world.Chunk{c, p.Solid}) {
			return p
		}
		box := world.ChunkKey{Pos: at}.Box()
		next.count += int64(count(c) - count(p.Solid))
		if p.Solid != nil {
			next.chunks--
			mayShrink = mayShrink || s.bounds.Grow(-1).Covers(box) != world.All && bounds(c).Covers(bounds(p.Solid)) != world.All
		}
		if c != nil {
			next.chunks++
			next.bounds = next.bounds.Union(bounds(c).Moved(box.Min))
		}
		return world.Patch{Solid: c}
	})
	switch {
	case next.chunks > maxChunks:
		return s, tooManyChunks(maxChunks)
	case next.count == 0:
		return Set{}, nil
	case mayShrink:
		next.bounds = world.Box{}
		for at := range next.marks.Chunks() {
			if box := (world.ChunkKey{Pos: at}).Box(); next.bounds.Covers(box) != world.All {
				next.bounds = next.bounds.Union(bounds(next.chunk(at)).Moved(box.Min))
			}
		}
	}
	return next, nil
}

// A grid is sparse chunks, by position.
type grid map[world.Pos]*world.Chunk

func (s Set) grid() grid {
	g := make(grid, s.chunks)
	for at := range s.marks.Chunks() {
		g[at] = s.chunk(at)
	}
	return g
}

// become returns the set of a grid's marks, sharing with s what is the same.
func (s Set) become(g grid) (Set, error) {
	return s.rewrite(world.Union{s, footprintOf(g)}, func(at world.Pos, _ *world.Chunk) *world.Chunk { return g[at] })
}

func tooManyChunks(limit int) error {
	return fmt.Errorf("%w: it reaches over %d blocks of 64x64x64 voxels; take a smaller part", ErrTooLarge, limit)
}
