package world

import (
	"sync/atomic"
	"unsafe"
)

// ChunkBricks is the number of bricks in a chunk.
const ChunkBricks = 512

// Chunk is 64x64x64 cells that never change. A nil Chunk is all air.
//
// Its bricks sit in eight groups, so that an edit copies 64 pointers and not 512.
type Chunk struct {
	groups [8]*group
}

// A group is the 4x4x4 bricks of one octant of a chunk; nil is all air.
type group [64]*Brick

var (
	uniformGroups [1 << 16]atomic.Pointer[group]
	uniformChunks [1 << 16]atomic.Pointer[Chunk]
)

// BrickIndex returns the index of the brick that holds cell p, taken modulo 64.
// The order is that of a [Mask]: octants first, X fastest.
func BrickIndex(p Pos) int {
	word, bit := maskBit(p.Shr(BrickShift))
	return word<<6 | int(bit)
}

// BrickCorner returns the lowest cell of the brick with the given index.
func BrickCorner(index int) Pos {
	i := int32(index)
	return octant(index >> 6).Shl(2).Add(Pos{i & 3, i >> 2 & 3, i >> 4 & 3}).Shl(BrickShift)
}

func uniformGroup(id MaterialID) *group {
	if id == Air {
		return nil
	}
	return interned(&uniformGroups[id], func() *group {
		g := new(group)
		for i := range g {
			g[i] = UniformBrick(id)
		}
		return g
	})
}

// UniformChunk returns the chunk that is all of one material.
func UniformChunk(id MaterialID) *Chunk {
	if id == Air {
		return nil
	}
	return interned(&uniformChunks[id], func() *Chunk {
		g := uniformGroup(id)
		return &Chunk{[8]*group{g, g, g, g, g, g, g, g}}
	})
}

func (g *group) brick(i int) *Brick {
	if g == nil {
		return nil
	}
	return g[i]
}

func (g *group) uniform() (MaterialID, bool) {
	id, ok := g.brick(0).Uniform()
	return id, ok && g == uniformGroup(id)
}

// shared returns the common group of that material if g is uniform, and else g.
func (g *group) shared() *group {
	id, ok := g[0].Uniform()
	if !ok {
		return g
	}
	for _, b := range g {
		if b != g[0] {
			return g
		}
	}
	return uniformGroup(id)
}

func (c *Chunk) group(i int) *group {
	if c == nil {
		return nil
	}
	return c.groups[i]
}

func chunkOf(groups *[8]*group) *Chunk {
	if id, ok := groups[0].uniform(); ok {
		if g := groups[0]; *groups == [8]*group{g, g, g, g, g, g, g, g} {
			return UniformChunk(id)
		}
	}
	return &Chunk{*groups}
}

// Brick returns the brick with the given index.
func (c *Chunk) Brick(index int) *Brick { return c.group(index >> 6).brick(index & 63) }

// At returns the material of cell p, taken modulo 64.
func (c *Chunk) At(p Pos) MaterialID { return c.Brick(BrickIndex(p)).At(p) }

// Uniform reports whether the chunk is all air or all one material, and which.
func (c *Chunk) Uniform() (MaterialID, bool) {
	id, ok := c.group(0).uniform()
	return id, ok && c == UniformChunk(id)
}

// Bricks yields the index and contents of each brick that is not all air.
func (c *Chunk) Bricks(yield func(int, *Brick) bool) {
	for i := range 8 {
		if g := c.group(i); g != nil {
			for j, b := range g {
				if b != nil && !yield(i<<6|j, b) {
					return
				}
			}
		}
	}
}

// Count returns the number of solid cells.
func (c *Chunk) Count() (n int) {
	if id, ok := c.Uniform(); ok && id != Air {
		return ChunkBricks * BrickVoxels
	}
	for _, b := range c.Bricks {
		n += b.solid.Count()
	}
	return n
}

// Bounds returns the box around the solid cells, relative to the chunk.
func (c *Chunk) Bounds() (box Box) {
	if id, ok := c.Uniform(); ok && id != Air {
		return Cube(Pos{}, ChunkSize)
	}
	for i, b := range c.Bricks {
		if corner := BrickCorner(i); box.Covers(Cube(corner, BrickSize)) != All {
			box = box.Union(b.solid.Bounds().Moved(corner))
		}
	}
	return box
}

// Equal reports whether two chunks hold the same cells.
func (c *Chunk) Equal(o *Chunk) bool {
	for i := range 8 {
		if g, h := c.group(i), o.group(i); g != h {
			for j := range 64 {
				if !g.brick(j).Equal(h.brick(j)) {
					return false
				}
			}
		}
	}
	return true
}

// Map returns the chunk with each brick that is not all air replaced.
func (c *Chunk) Map(replace func(index int, b *Brick) *Brick) *Chunk {
	builder := c.Edit()
	for i, b := range c.Bricks {
		builder.Set(i, replace(i, b))
	}
	return builder.Chunk()
}

// Remap returns the chunk with each material replaced. Mapping to Air removes voxels.
func (c *Chunk) Remap(to func(MaterialID) MaterialID) *Chunk {
	if id, uniform := c.Uniform(); uniform && c != nil {
		return UniformChunk(to(id))
	}
	return c.Map(func(_ int, b *Brick) *Brick { return b.Remap(to) })
}

// Without returns c with air wherever o is solid.
func (c *Chunk) Without(o *Chunk) *Chunk {
	return c.Map(func(i int, b *Brick) *Brick { return b.Without(o.Brick(i).Solid()) })
}

// Clip returns c with air outside box, which is relative to the chunk.
func (c *Chunk) Clip(box Box) *Chunk {
	if box.Covers(Cube(Pos{}, ChunkSize)) == All {
		return c
	}
	return c.Map(func(i int, b *Brick) *Brick {
		m := box.Mask(BrickCorner(i))
		return b.Within(&m)
	})
}

// Bytes returns the memory the chunk holds, counting bricks it may share with others.
func (c *Chunk) Bytes() int { return c.bytesBeyond(nil) }

// bytesBeyond returns the memory that c holds and o does not.
func (c *Chunk) bytesBeyond(o *Chunk) int {
	if _, shared := c.Uniform(); shared || c == o {
		return 0
	}
	n := int(unsafe.Sizeof(*c))
	for i, g := range c.groups {
		other := o.group(i)
		if _, shared := g.uniform(); shared || g == other {
			continue
		}
		n += int(unsafe.Sizeof(*g))
		for j, b := range g {
			if b != other.brick(j) {
				n += b.bytes()
			}
		}
	}
	return n
}

// A Builder makes a chunk brick by brick, copying only the groups it changes.
// The zero Builder starts from air.
type Builder struct {
	from    *Chunk
	groups  [8]*group
	owned   uint8 // a bit for each group that is not published yet
	changed bool
}

// Edit returns a Builder that starts from c.
func (c *Chunk) Edit() Builder {
	if c == nil {
		return Builder{}
	}
	return Builder{from: c, groups: c.groups}
}

// Brick returns the brick with the given index.
func (b *Builder) Brick(index int) *Brick { return b.groups[index>>6].brick(index & 63) }

// Set replaces the brick with the given index.
func (b *Builder) Set(index int, brick *Brick) {
	if b.Brick(index) == brick {
		return
	}
	i := index >> 6
	if b.owned>>i&1 == 0 {
		g := new(group)
		if b.groups[i] != nil {
			*g = *b.groups[i]
		}
		b.groups[i], b.owned, b.changed = g, b.owned|1<<i, true
	}
	b.groups[i][index&63] = brick
}

func (b *Builder) setGroup(i int, g *group) {
	if b.groups[i] != g {
		b.groups[i], b.owned, b.changed = g, b.owned&^(1<<i), true
	}
}

// Chunk publishes the bricks so far: the starting chunk itself if none changed.
func (b *Builder) Chunk() *Chunk {
	if b.changed {
		for i, g := range b.groups {
			if b.owned>>i&1 != 0 {
				b.groups[i] = g.shared()
			}
		}
		b.from, b.owned, b.changed = chunkOf(&b.groups), 0, false
	}
	return b.from
}
