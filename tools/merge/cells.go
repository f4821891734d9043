package merge

import (
	"maps"
	"slices"

	"karst/world"
)

func and(a, b world.Mask) world.Mask   { a.And(&b); return a }
func or(a, b world.Mask) world.Mask    { a.Or(&b); return a }
func minus(a, b world.Mask) world.Mask { a.AndNot(&b); return a }

// differ returns the voxels whose material is not the same in two bricks.
func differ(a, b *world.Brick) (m world.Mask) {
	if a == b {
		return m
	}
	m = or(*a.Solid(), *b.Solid())
	var roomA, roomB [8]world.Part
	others := b.AppendParts(roomB[:0])
	for _, part := range a.AppendParts(roomA[:0]) {
		if i, both := slices.BinarySearch(b.Palette(), part.Material); both {
			m = minus(m, and(part.Mask, others[i].Mask))
		}
	}
	return m
}

// spliced returns a brick with some voxels as another has them.
func spliced(b *world.Brick, m world.Mask, from *world.Brick) *world.Brick {
	if m.Empty() || b == from {
		return b
	}
	return b.Without(&m).Under(from.Within(&m))
}

// cells is what one layer does to one brick.
type cells struct{ carved, solid, painted *world.Brick }

func cellsAt(p world.Patch, i int) cells {
	return cells{p.Carved.Brick(i), p.Solid.Brick(i), p.Painted.Brick(i)}
}

// opaque returns the cells that give some voxels of a brick, whatever lies beneath.
func opaque(b *world.Brick, m world.Mask) cells {
	air := minus(m, *b.Solid())
	return cells{carved: world.FillBrick(&air, world.Mark), solid: b.Within(&m)}
}

func (c cells) touched() world.Mask {
	return or(*c.carved.Solid(), or(*c.solid.Solid(), *c.painted.Solid()))
}

func (c cells) differ(d cells) (m world.Mask) {
	if c == d {
		return m
	}
	return or(differ(c.carved, d.carved), or(differ(c.solid, d.solid), differ(c.painted, d.painted)))
}

func (c cells) within(m world.Mask) cells {
	return cells{c.carved.Within(&m), c.solid.Within(&m), c.painted.Within(&m)}
}

func (c cells) spliced(m world.Mask, from cells) cells {
	return cells{spliced(c.carved, m, from.carved), spliced(c.solid, m, from.solid), spliced(c.painted, m, from.painted)}
}

func (c cells) over(under *world.Brick) *world.Brick {
	if c == (cells{}) {
		return under
	}
	b := under.Without(c.carved.Solid())
	return b.Under(c.painted.Within(b.Solid())).Under(c.solid)
}

// A patchBuilder is a [world.Builder] for a whole patch. The zero one starts from nothing.
type patchBuilder struct{ carved, solid, painted world.Builder }

func editPatch(p world.Patch) patchBuilder {
	return patchBuilder{p.Carved.Edit(), p.Solid.Edit(), p.Painted.Edit()}
}

func (b *patchBuilder) set(i int, c cells) {
	b.carved.Set(i, c.carved)
	b.solid.Set(i, c.solid)
	b.painted.Set(i, c.painted)
}

func (b *patchBuilder) patch() world.Patch {
	return world.Patch{Carved: b.carved.Chunk(), Solid: b.solid.Chunk(), Painted: b.painted.Chunk()}
}

// eachBrick returns a patch with the cells of every brick replaced: p itself if none is.
func eachBrick(p world.Patch, replace func(i int, c cells) cells) world.Patch {
	next := editPatch(p)
	for i := range world.ChunkBricks {
		c := cellsAt(p, i)
		if now := replace(i, c); now != c {
			if changed := now.differ(c); !changed.Empty() {
				next.set(i, now)
			}
		}
	}
	return next.patch()
}

func patchAt(s world.Sculpt, chunk world.Pos) world.Patch { return s.Patch(world.ChunkKey{Pos: chunk}) }

// withPatch is [world.Sculpt.With] that leaves a chunk shared if it has that patch already.
func withPatch(s world.Sculpt, chunk world.Pos, p world.Patch) world.Sculpt {
	if p.Equal(patchAt(s, chunk)) {
		return s
	}
	return s.With(chunk, p)
}

func brickCorner(chunk world.Pos, i int) world.Pos {
	return chunk.Shl(world.ChunkShift).Add(world.BrickCorner(i))
}

// A reader composes one chunk of several worlds, and runs a generator that they share once.
type reader struct {
	chunk     world.Pos
	generated map[world.Generator]world.Patch
}

func newReader(chunk world.Pos) reader { return reader{chunk, map[world.Generator]world.Patch{}} }

func (r reader) patch(l world.Layer) world.Patch {
	key := world.ChunkKey{Pos: r.chunk}
	if l.Generator == nil {
		return l.Sculpt.Patch(key)
	}
	p, known := r.generated[l.Generator]
	if !known && !l.Generator.Untouched(key) {
		p = l.Generator.Generate(key)
		r.generated[l.Generator] = p
	}
	return p
}

func (r reader) seen(stack []world.Layer) (c *world.Chunk) {
	for _, l := range stack {
		if !l.Hidden {
			c = r.patch(l).Over(c)
		}
	}
	return c
}

// A chunkSet holds the positions of level-0 chunks.
type chunkSet map[world.Pos]bool

func (s chunkSet) add(chunks func(yield func(world.Pos) bool)) {
	for chunk := range chunks {
		s[chunk] = true
	}
}

// addLayer adds the chunks that a layer may touch within a box.
func (s chunkSet) addLayer(l world.Layer, within world.Box) {
	l.Hidden = false
	for key := range (world.View{World: &world.World{Layers: []world.Layer{l}}}).Keys(within, 0) {
		s[key.Pos] = true
	}
}

func (s chunkSet) sorted() []world.Pos { return slices.SortedFunc(maps.Keys(s), world.Pos.Compare) }
