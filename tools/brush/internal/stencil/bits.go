package stencil

import (
	"sync"

	"karst/world"
)

// Bits has a bit for each voxel of a hood, and a word for each row along X.
type Bits struct {
	origin world.Pos
	lo, hi int // the rows in use, along Y and Z
	rows   [64][64]uint64
}

var spareBits = sync.Pool{New: func() any { return new(Bits) }}

// Free hands b back for reuse.
func (b *Bits) Free() { spareBits.Put(b) }

// Occupancy returns the solid voxels.
func (h *Hood) Occupancy() *Bits {
	return h.Select(func(b *world.Brick) world.Mask { return *b.Solid() })
}

// Select returns the voxels that pick chooses in each brick that is not all air.
func (h *Hood) Select(pick func(*world.Brick) world.Mask) *Bits {
	b := spareBits.Get().(*Bits)
	b.origin, b.lo, b.hi = h.origin, MaxHalo-h.halo, MaxHalo+TileSize+h.halo
	clear(b.rows[b.lo:b.hi])
	for k := b.lo >> 3; k<<3 < b.hi; k++ {
		for j := b.lo >> 3; j<<3 < b.hi; j++ {
			var full uint64
			for i, brick := range h.bricks[k][j] {
				if brick == nil {
					continue
				}
				m := pick(brick)
				if m.Full() {
					full |= 0xff << (8 * i)
					continue
				}
				for n := range 64 {
					b.rows[k<<3|n>>3][j<<3|n&7] |= uint64(m.Row(n&7, n>>3)) << (8 * i)
				}
			}
			for n := 0; n < 64 && full != 0; n++ {
				b.rows[k<<3|n>>3][j<<3|n&7] |= full
			}
		}
	}
	return b
}

// Mask returns the bits of the brick with the given corner.
func (b *Bits) Mask(corner world.Pos) (m world.Mask) {
	p := corner.Sub(b.origin)
	for n := range 64 {
		m.AddRow(n&7, n>>3, uint8(b.rows[int(p[2])+n>>3][int(p[1])+n&7]>>p[0]))
	}
	return m
}

// Invert flips every bit, and returns b.
func (b *Bits) Invert() *Bits {
	for z := b.lo; z < b.hi; z++ {
		for y := b.lo; y < b.hi; y++ {
			b.rows[z][y] = ^b.rows[z][y]
		}
	}
	return b
}

// And keeps the bits that o has too, and returns b.
func (b *Bits) And(o *Bits) *Bits {
	for z := b.lo; z < b.hi; z++ {
		for y := b.lo; y < b.hi; y++ {
			b.rows[z][y] &= o.rows[z][y]
		}
	}
	return b
}

// Spread adds each voxel that shares a face with a set one, or an edge too if
// edges is true. It uses up one voxel of the halo, and returns b.
func (b *Bits) Spread(edges bool) *Bits {
	below := b.rows[b.lo]
	b.lo, b.hi = b.lo+1, b.hi-1
	for z := b.lo; z < b.hi; z++ {
		here, above := b.rows[z], &b.rows[z+1]
		for y := b.lo; y < b.hi; y++ {
			wide, rest := here[y], here[y-1]|here[y+1]|below[y]|above[y]
			if edges {
				wide, rest = wide|rest, below[y-1]|below[y+1]|above[y-1]|above[y+1]
			}
			b.rows[z][y] = wide | wide<<1 | wide>>1 | rest
		}
		below = here
	}
	return b
}
