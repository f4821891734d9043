package room

import (
	"context"
	"iter"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/tools/selection"
	"karst/world"
)

// A picker returns some of the voxels of the brick with a corner.
type picker func(corner world.Pos) world.Mask

// picked returns what a patch of a chunk does to some voxels, and to the others.
func picked(p world.Patch, chunk world.Pos, pick picker) (in, out world.Patch) {
	part := func(c *world.Chunk) (in, out *world.Chunk) {
		in = c.Map(func(i int, b *world.Brick) *world.Brick {
			m := pick(chunk.Shl(world.ChunkShift).Add(world.BrickCorner(i)))
			return b.Within(&m)
		})
		return in, c.Map(func(i int, b *world.Brick) *world.Brick { return b.Without(in.Brick(i).Solid()) })
	}
	in.Carved, out.Carved = part(p.Carved)
	in.Solid, out.Solid = part(p.Solid)
	in.Painted, out.Painted = part(p.Painted)
	return in, out
}

// split is [picked] for some chunks of a sculpt.
func split(s world.Sculpt, chunks iter.Seq[world.Pos], pick picker) (in, out world.Sculpt) {
	out = s
	for chunk := range chunks {
		if taken, left := picked(s.Patch(world.ChunkKey{Pos: chunk}), chunk, pick); !taken.Empty() {
			in, out = in.With(chunk, taken), out.With(chunk, left)
		}
	}
	return in, out
}

func chunksOf(box world.Box) iter.Seq[world.Pos] { return box.Coarsen(world.ChunkShift).Positions }

// touched picks the voxels that some patches dig, fill or paint.
func touched(patchAt func(world.ChunkKey) []world.Patch) picker {
	known := map[world.ChunkKey][]world.Patch{}
	return func(corner world.Pos) (m world.Mask) {
		key, i := world.ChunkAt(corner, 0), world.BrickIndex(corner)
		if _, asked := known[key]; !asked {
			known[key] = patchAt(key)
		}
		for _, p := range known[key] {
			m.Or(p.Carved.Brick(i).Solid())
			m.Or(p.Solid.Brick(i).Solid())
			m.Or(p.Painted.Brick(i).Solid())
		}
		return m
	}
}

// differing returns the voxels that is has, and was has not or has in another material.
func differing(was, is *world.Chunk) *world.Chunk {
	return is.Map(func(i int, b *world.Brick) *world.Brick {
		old := was.Brick(i)
		if old.Equal(b) {
			return nil
		}
		var same world.Mask
		for p := range old.Solid().Positions {
			if old.At(p) == b.At(p) {
				same.Set(p)
			}
		}
		return b.Without(&same)
	})
}

func filled(c *world.Chunk, id world.MaterialID) *world.Chunk {
	return c.Map(func(_ int, b *world.Brick) *world.Brick { return world.FillBrick(b.Solid(), id) })
}

// between returns the patch that makes one finished chunk of another. It paints where it can, which blocks no passage.
func between(was, is *world.Chunk) world.Patch {
	added := is.Without(was)
	return world.Patch{Carved: filled(was.Without(is), world.Mark), Solid: added, Painted: differing(was, is).Without(added)}
}

// difference returns the sculpt that makes one world look like another in some chunks.
func difference(ctx context.Context, store *world.Store, was, is *world.World, chunks iter.Seq[world.Pos]) (s world.Sculpt) {
	unique := map[world.Pos]bool{}
	for chunk := range chunks {
		unique[chunk] = true
	}
	all, patches := slices.Collect(maps.Keys(unique)), make([]world.Patch, len(unique))
	parallel.Each(ctx, len(all), nil, func(i int) {
		key := world.ChunkKey{Pos: all[i]}
		patches[i] = between(store.Chunk(was, key), store.Chunk(is, key))
	})
	for i, patch := range patches {
		s = s.With(all[i], patch)
	}
	return s
}

// patchOf returns what any layer does to a chunk.
func patchOf(l world.Layer, key world.ChunkKey) world.Patch {
	if l.Generator != nil && !l.Generator.Untouched(key) {
		return l.Generator.Generate(key)
	}
	return l.Sculpt.Patch(key)
}

// A field reads the voxels of some chunks, each of which is fetched once.
type field struct {
	fetch  func(world.ChunkKey) *world.Chunk
	chunks map[world.ChunkKey]*world.Chunk
}

func newField(fetch func(world.ChunkKey) *world.Chunk) field {
	return field{fetch, map[world.ChunkKey]*world.Chunk{}}
}

func (f field) brick(p world.Pos) *world.Brick {
	key := world.ChunkAt(p, 0)
	c, known := f.chunks[key]
	if !known {
		c = f.fetch(key)
		f.chunks[key] = c
	}
	return c.Brick(world.BrickIndex(p))
}

func (f field) has(p world.Pos) bool { return f.brick(p).Solid().Has(p) }

func holesOf(sculpts ...world.Sculpt) field {
	return newField(func(key world.ChunkKey) *world.Chunk {
		var all world.Patch
		for _, s := range sculpts {
			all = all.Then(world.Patch{Carved: s.Patch(key).Carved})
		}
		return all.Carved
	})
}

// bricksOf yields the corner of each brick that a box touches.
func bricksOf(box world.Box) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		for at := range box.Coarsen(world.BrickShift).Positions {
			if !yield(at.Shl(world.BrickShift)) {
				return
			}
		}
	}
}

// A shape is the voxels in a box that a picker gives.
type shape struct {
	box  world.Box
	pick picker
}

func (s shape) Bounds() world.Box                 { return s.box }
func (s shape) Covers(b world.Box) world.Coverage { return min(s.box.Covers(b), world.Some) }

func (s shape) Mask(corner world.Pos) world.Mask {
	m, inBox := s.pick(corner), s.box.Mask(corner)
	m.And(&inBox)
	return m
}

// setOf returns the voxels in a box that a picker gives, which is called on one goroutine.
func setOf(box world.Box, pick picker) (selection.Set, error) {
	masks := map[world.Pos]world.Mask{}
	for corner := range bricksOf(box) {
		if m := pick(corner); !m.Empty() {
			masks[corner] = m
		}
	}
	return selection.Of(shape{box, func(corner world.Pos) world.Mask { return masks[corner] }})
}
