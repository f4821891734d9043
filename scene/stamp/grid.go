package stamp

import "karst/world"

// A grid is sparse voxels, by chunk position.
type grid map[world.Pos]*world.Chunk

func solidOf(s world.Sculpt) grid {
	g := grid{}
	for at := range s.Chunks() {
		if c := s.Patch(world.ChunkKey{Pos: at}).Solid; c != nil {
			g[at] = c
		}
	}
	return g
}

// bricks yields each brick that is not all air, with its corner.
func (g grid) bricks(yield func(world.Pos, *world.Brick) bool) {
	for at, c := range g {
		for i, b := range c.Bricks {
			if !yield(at.Shl(world.ChunkShift).Add(world.BrickCorner(i)), b) {
				return
			}
		}
	}
}

func (g grid) brick(p world.Pos) *world.Brick {
	return g[p.Shr(world.ChunkShift)].Brick(world.BrickIndex(p))
}

func (g grid) bounds() (b world.Box) {
	for at, c := range g {
		box := world.ChunkKey{Pos: at}.Box()
		if _, uniform := c.Uniform(); !uniform {
			box = c.Bounds().Moved(box.Min)
		}
		b = b.Union(box)
	}
	return b
}

func (g grid) bytes() (n int) {
	const entry = 48 // bytes of a map slot, with its share of spare ones
	for _, c := range g {
		n += entry + c.Bytes()
	}
	return n
}

// without returns g with air wherever o is solid.
func (g grid) without(o grid) grid {
	left := make(grid, len(g))
	for at, c := range g {
		if other := o[at]; other != nil {
			c = c.Map(func(i int, b *world.Brick) *world.Brick { return b.Without(other.Brick(i).Solid()) })
		}
		if c != nil {
			left[at] = c
		}
	}
	return left
}

// marking returns g, which is all Mark, with o's solid voxels marked too.
func (g grid) marking(o grid) grid {
	all := gridBuilder{}
	for at, c := range g {
		edit := c.Edit()
		all[at] = &edit
	}
	for corner, b := range o.bricks {
		all.set(corner, g.brick(corner).Filled(b.Solid(), world.Mark))
	}
	return all.grid()
}

type gridBuilder map[world.Pos]*world.Builder

func (g gridBuilder) set(corner world.Pos, b *world.Brick) {
	if b == nil {
		return
	}
	at := corner.Shr(world.ChunkShift)
	if g[at] == nil {
		g[at] = new(world.Builder)
	}
	g[at].Set(world.BrickIndex(corner), b)
}

func (g gridBuilder) grid() grid {
	done := make(grid, len(g))
	for at, builder := range g {
		done[at] = builder.Chunk()
	}
	return done
}

// A reader looks up nearby voxels of a grid without hashing for each.
type reader struct {
	grid   grid
	recent [512]struct {
		at    world.Pos // in bricks
		known bool
		brick *world.Brick
	}
}

func (r *reader) at(p world.Pos) world.MaterialID {
	x, y, z := p[0]>>world.BrickShift, p[1]>>world.BrickShift, p[2]>>world.BrickShift
	slot := &r.recent[x&7|y&7<<3|z&7<<6]
	if slot.at[0] != x || slot.at[1] != y || slot.at[2] != z || !slot.known {
		slot.at, slot.known, slot.brick = world.Pos{x, y, z}, true, r.grid.brick(p)
	}
	if slot.brick == nil {
		return world.Air
	}
	return slot.brick.At(p)
}

// voxels is a brick unpacked, as [world.NewBrick] takes it.
type voxels = [world.BrickVoxels]world.MaterialID
