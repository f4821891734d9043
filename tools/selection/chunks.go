package selection

import (
	"karst/world"
)

// full is a chunk with every voxel selected.
var full = world.UniformChunk(world.Mark)

// remembered returns f, computing each result once. It is not safe for concurrent use.
func remembered[K comparable, V any](f func(K) V) func(K) V {
	known := map[K]V{}
	return func(key K) V {
		value, ok := known[key]
		if !ok {
			value = f(key)
			known[key] = value
		}
		return value
	}
}

// rasteriser returns a function that gives a shape's voxels in a chunk, as marks.
// It is not safe for concurrent use.
func rasteriser(shape world.Shape) func(at world.Pos) *world.Chunk {
	switch s := shape.(type) {
	case Set:
		return s.chunk
	case world.Box: // however large, it is made of at most 27 distinct chunks
		part := remembered(full.Clip)
		return func(at world.Pos) *world.Chunk {
			box := world.ChunkKey{Pos: at}.Box()
			if !s.Overlaps(box) {
				return nil
			}
			return part(s.Intersect(box).Moved(world.Pos{}.Sub(box.Min)))
		}
	}
	bounds := shape.Bounds()
	return func(at world.Pos) *world.Chunk {
		box := world.ChunkKey{Pos: at}.Box()
		if shape.Covers(box) == world.All {
			return full
		}
		var out world.Builder
		for brick := range bounds.Intersect(box).Coarsen(world.BrickShift).Positions {
			corner := brick.Shl(world.BrickShift)
			switch shape.Covers(world.Cube(corner, world.BrickSize)) {
			case world.All:
				out.Set(world.BrickIndex(corner), world.UniformBrick(world.Mark))
			case world.Some:
				m := shape.Mask(corner)
				out.Set(world.BrickIndex(corner), world.FillBrick(&m, world.Mark))
			}
		}
		return out.Chunk()
	}
}

// combine returns a with the voxels of b added, removed or kept. Only Add needs both to be marks.
func combine(mode Mode, a, b *world.Chunk) *world.Chunk {
	switch {
	case mode == Replace, mode == Add && (a == nil || b == full):
		return b
	case mode == Intersect && b == full, mode != Intersect && b == nil:
		return a
	case mode == Intersect && b == nil, mode == Subtract && b == full:
		return nil
	case mode == Intersect:
		return a.Map(func(i int, brick *world.Brick) *world.Brick { return brick.Within(b.Brick(i).Solid()) })
	case mode == Subtract:
		return a.Map(func(i int, brick *world.Brick) *world.Brick { return brick.Without(b.Brick(i).Solid()) })
	}
	out := a.Edit()
	for i, brick := range b.Bricks {
		out.Set(i, a.Brick(i).Filled(brick.Solid(), world.Mark))
	}
	return out.Chunk()
}

// recolour gives every solid voxel of a chunk one material.
func recolour(c *world.Chunk, id world.MaterialID) *world.Chunk {
	return c.Remap(func(world.MaterialID) world.MaterialID { return id })
}

// rootLevel is the level at which eight chunks cover [world.Everywhere].
const rootLevel = 23

// eachCovered calls visit with the chunks that a shape may reach, until it returns
// false. A chunk that the shape fills comes whole, at its own level.
func eachCovered(shape world.Shape, visit func(world.ChunkKey) bool) {
	bounds := shape.Bounds()
	var descend func(key world.ChunkKey) bool
	descend = func(key world.ChunkKey) bool {
		box := key.Box()
		if !box.Overlaps(bounds) {
			return true
		}
		switch coverage := shape.Covers(box); {
		case coverage == world.None:
			return true
		case coverage == world.All || key.Level == 0:
			return visit(key)
		}
		for i := range 8 {
			if !descend(key.Child(i)) {
				return false
			}
		}
		return true
	}
	for at := range world.Everywhere.Coarsen(world.ChunkShift + rootLevel).Positions {
		if !descend(world.ChunkKey{Level: rootLevel, Pos: at}) {
			return
		}
	}
}

// checkChunks refuses a shape that reaches too many chunks, before anything is made.
func checkChunks(shape world.Shape, limit int) error {
	const ample = 8 // a chunk of this level is over every limit, and its count fits an int
	n := 0
	eachCovered(shape, func(key world.ChunkKey) bool {
		n += 1 << (3 * min(key.Level, ample))
		return n <= limit
	})
	if n > limit {
		return tooManyChunks(limit)
	}
	return nil
}

// An overlap is the voxels of both of two shapes.
type overlap [2]world.Shape

func (o overlap) Bounds() world.Box { return o[0].Bounds().Intersect(o[1].Bounds()) }

func (o overlap) Covers(b world.Box) world.Coverage { return min(o[0].Covers(b), o[1].Covers(b)) }

func (o overlap) Mask(corner world.Pos) world.Mask {
	m, other := o[0].Mask(corner), o[1].Mask(corner)
	m.And(&other)
	return m
}

// A footprint is whole chunks as a shape, to steer [world.Sculpt.Rewrite] to them.
type footprint struct {
	keys   map[world.ChunkKey]bool // the chunks and all their ancestors
	bounds world.Box
}

func footprintOf[V any](chunks map[world.Pos]V) footprint {
	f := footprint{keys: make(map[world.ChunkKey]bool, len(chunks))}
	for at := range chunks {
		key := world.ChunkKey{Pos: at}
		if !world.Everywhere.Coarsen(world.ChunkShift).Contains(at) {
			continue
		}
		f.bounds = f.bounds.Union(key.Box())
		for ; key.Level <= rootLevel && !f.keys[key]; key = key.Ancestor(key.Level + 1) {
			f.keys[key] = true
		}
	}
	return f
}

func (f footprint) Bounds() world.Box { return f.bounds }

func (f footprint) Covers(b world.Box) world.Coverage {
	key := world.ChunkAt(b.Min, 0)
	for key.Level < rootLevel && key.Box().Covers(b) != world.All {
		key = key.Ancestor(key.Level + 1)
	}
	return coverageOf(f.keys[key] || key.Box().Covers(b) != world.All, false)
}

func (f footprint) Mask(corner world.Pos) (m world.Mask) {
	if f.keys[world.ChunkAt(corner, 0)] {
		return world.FullMask
	}
	return m
}
