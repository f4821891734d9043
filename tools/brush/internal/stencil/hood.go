// Package stencil reads a tile of the finished world with a halo around it, so
// that neighbourhood filters work a row at a time and see no chunk borders.
package stencil

import (
	"slices"
	"sync"

	"karst/world"
)

// A tile and its widest halo make a row of one 64-bit word.
const (
	TileSize = 32
	MaxHalo  = 16
)

// A Reader reads one world. A store keeps one version of each chunk, so two worlds
// read in turn would otherwise rebuild each other's. It is safe for concurrent use.
type Reader struct {
	view   world.View
	chunks sync.Map // of world.Pos to func() *world.Chunk
}

// NewReader returns a reader of v.
func NewReader(v world.View) *Reader { return &Reader{view: v} }

// Chunk returns the finished chunk that holds voxel p.
func (r *Reader) Chunk(p world.Pos) *world.Chunk {
	key := world.ChunkAt(p, 0)
	get, ok := r.chunks.Load(key.Pos)
	if !ok {
		get, _ = r.chunks.LoadOrStore(key.Pos, sync.OnceValue(func() *world.Chunk { return r.view.Chunk(key) }))
	}
	return get.(func() *world.Chunk)()
}

// Brick returns the finished brick that holds voxel p.
func (r *Reader) Brick(p world.Pos) *world.Brick { return r.Chunk(p).Brick(world.BrickIndex(p)) }

// At returns the material of one voxel.
func (r *Reader) At(p world.Pos) world.MaterialID { return r.Brick(p).At(p) }

// A Hood is the bricks of a tile and its halo.
type Hood struct {
	origin     world.Pos // MaxHalo before the tile's corner
	halo       int
	bricks     [8][8][8]*world.Brick
	air, solid bool             // some voxel is
	sole       world.MaterialID // the only solid material, or Air
}

// Hood reads the tile with the given corner, and halo voxels around it.
func (r *Reader) Hood(corner world.Pos, halo int) *Hood {
	h := &Hood{origin: corner.Offset(-MaxHalo), halo: halo}
	box := world.Cube(corner, TileSize).Grow(int32(halo))
	for at := range box.Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: at}
		chunk := r.Chunk(key.Corner())
		for p := range box.Intersect(key.Box()).Coarsen(world.BrickShift).Positions {
			b, i := chunk.Brick(world.BrickIndex(p.Shl(3))), p.Sub(h.origin.Shr(3))
			h.bricks[i[2]][i[1]][i[0]], h.air = b, h.air || !b.Solid().Full()
			for _, id := range b.Palette() {
				if !h.solid {
					h.solid, h.sole = true, id
				} else if id != h.sole {
					h.sole = world.Air
				}
			}
		}
	}
	return h
}

// HasSurface reports whether the hood holds both air and solid.
func (h *Hood) HasSurface() bool { return h.air && h.solid }

// Brick returns the brick that holds p, which must lie in the hood.
func (h *Hood) Brick(p world.Pos) *world.Brick {
	return h.bricks[(p[2]-h.origin[2])>>3&7][(p[1]-h.origin[1])>>3&7][(p[0]-h.origin[0])>>3&7]
}

// Solid reports whether p, which must lie in the hood, is not air.
func (h *Hood) Solid(p world.Pos) bool { return h.Brick(p).Solid().Has(p) }

var byDistance = sync.OnceValue(func() []world.Pos {
	offsets := slices.Collect(world.Cube(world.Pos{}, 1).Grow(MaxBlur).Positions)
	square := func(p world.Pos) int { return int(p[0]*p[0] + p[1]*p[1] + p[2]*p[2]) }
	slices.SortStableFunc(offsets, func(a, b world.Pos) int { return square(a) - square(b) })
	return offsets
})

// Nearest returns the material of the solid voxel nearest to p, which is in the
// tile; the lowest of equals. It looks as far as MaxBlur along each axis.
func (h *Hood) Nearest(p world.Pos) world.MaterialID {
	for _, d := range byDistance() {
		q := p.Add(d)
		if id := h.Brick(q).At(q); id != world.Air {
			return id
		}
	}
	return world.Air
}

// Grown returns the voxels of m, in the brick at corner, each of its nearest material.
func (h *Hood) Grown(corner world.Pos, m *world.Mask) *world.Brick {
	if h.sole != world.Air {
		return world.FillBrick(m, h.sole)
	}
	var voxels [world.BrickVoxels]world.MaterialID
	for p := range m.Positions {
		voxels[p[0]|p[1]<<3|p[2]<<6] = h.Nearest(corner.Add(p))
	}
	return world.NewBrick(&voxels)
}
