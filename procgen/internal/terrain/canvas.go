package terrain

import (
	"math/bits"
	"sync"

	"karst/procgen/internal/raster"
	"karst/world"
)

// A canvas is a chunk in the making. A column of it is a word, lowest cell first,
// and a cell keeps the first role that it is painted with.
type canvas struct {
	*raster.Frame
	bottom int // in cells
	taken  [world.ChunkSize][world.ChunkSize]uint64
	// By brick, with X fastest and Z slowest.
	roles  [world.ChunkBricks]uint32 // a bit for each mask in use
	buried [world.ChunkBricks]bool
	masks  [world.ChunkBricks][Roles]world.Mask
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

func newCanvas(f *raster.Frame) *canvas {
	c := canvases.Get().(*canvas)
	c.Frame, c.bottom = f, f.Box.Min.Z>>f.Level
	clear(c.taken[:])
	clear(c.roles[:])
	clear(c.buried[:])
	return c
}

func (c *canvas) release() { canvases.Put(c) }

// below returns the cells of a column that are under a height.
func (c *canvas) below(z int) uint64 { return 1<<uint(max(z-c.bottom, 0)) - 1 }

func (c *canvas) between(from, to int) uint64 { return c.below(to) &^ c.below(from) }

// upright puts eight cells in the first column of a brick, as its lower and upper word.
var upright = func() (table [256][2]uint64) {
	for cells := range table {
		for z := range world.BrickSize {
			table[cells][z>>2] |= uint64(cells>>z&1) << (z & 3 * 16)
		}
	}
	return table
}()

func (c *canvas) paint(x, y int, role Role, cells uint64) {
	if cells != 0 {
		c.paintSome(x&63, y&63, role, cells)
	}
}

func (c *canvas) paintSome(x, y int, role Role, cells uint64) {
	cells &^= c.taken[y][x]
	c.taken[y][x] |= cells
	word, shift := (x>>2&1|y>>1&2)&3, (x&3|y&3<<2)&15
	for cells != 0 {
		z := bits.TrailingZeros64(cells) & 56
		brick := (x>>3 | y&56 | z<<3) & (world.ChunkBricks - 1)
		m, column := &c.masks[brick][role], &upright[uint8(cells>>z)]
		if c.roles[brick]>>(role&31)&1 == 0 {
			c.roles[brick] |= 1 << (role & 31)
			*m = world.Mask{}
		}
		m[word] |= column[0] << shift
		m[word+4] |= column[1] << shift
		cells &^= 0xff << z
	}
}

// bury makes rock of the whole bricks under a height in one pile of them, and returns their cells.
func (c *canvas) bury(x, y, height int) uint64 {
	count := min(max(height-c.bottom, 0), world.ChunkSize) >> 3
	for z := range count {
		c.buried[x|y<<3|z<<6] = true
	}
	return 1<<uint(8*count) - 1
}

func (c *canvas) chunk(materials *[Roles]world.MaterialID) *world.Chunk {
	var b world.Builder
	var room [Roles]world.Part
	rock := world.UniformBrick(materials[Rock])
	for i, roles := range &c.roles {
		index := raster.BrickIndex(i&7, i>>3&7, i>>6)
		if c.buried[i] {
			b.Set(index, rock)
		} else if roles != 0 {
			parts := room[:0]
			for ; roles != 0; roles &= roles - 1 {
				role := bits.TrailingZeros32(roles)
				parts = append(parts, world.Part{Material: materials[role], Mask: c.masks[i][role]})
			}
			b.Set(index, world.BrickOf(parts))
		}
	}
	return b.Chunk()
}
