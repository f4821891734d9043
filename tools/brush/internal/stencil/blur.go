package stencil

import (
	"math/bits"
	"sync"

	"karst/world"
)

// MaxBlur is the largest reach of a blur, in voxels.
const MaxBlur = 7

// Margin is how far beyond its tile a [Density] can be read.
const Margin = 2

const blurWidth = TileSize + 2*Margin

// lanes is a row of 16-bit counts, four to a word, so that one addition makes four.
type lanes [blurWidth / 4]uint64

// Density counts the set voxels in a cube around each voxel of a tile.
type Density struct {
	origin world.Pos
	counts [blurWidth + 2*MaxBlur][blurWidth]lanes
}

var spareDensities = sync.Pool{New: func() any { return new(Density) }}

// Free hands d back for reuse.
func (d *Density) Free() { spareDensities.Put(d) }

// At returns the count at p.
func (d *Density) At(p world.Pos) int32 {
	x := p[0] - d.origin[0]
	return int32(uint16(d.counts[p[2]-d.origin[2]][p[1]-d.origin[1]][x>>2] >> (x & 3 << 4)))
}

// Blur counts within reach along each axis, by one sliding sum for each. The
// halo must be at least reach + Margin.
func (b *Bits) Blur(reach int) *Density {
	d := spareDensities.Get().(*Density)
	d.origin = b.origin.Offset(MaxHalo - Margin)
	first, edge, rows := MaxHalo-Margin-reach, 2*reach+1, blurWidth+2*reach
	window, whole := uint64(1)<<edge-1, uint64(1)<<rows-1
	var along [blurWidth + 2*MaxBlur]lanes
	for z := range rows {
		var sum lanes
		for y := range rows {
			row := b.rows[first+z][first+y] >> first & whole
			if y == 0 || row != b.rows[first+z][first+y-1]>>first&whole {
				for i := range sum {
					r := row >> (4 * i)
					along[y][i] = uint64(bits.OnesCount64(r&window) | bits.OnesCount64(r>>1&window)<<16 |
						bits.OnesCount64(r>>2&window)<<32 | bits.OnesCount64(r>>3&window)<<48)
				}
			} else {
				along[y] = along[y-1]
			}
			sum.slide(&along[y], &along[max(y+1-edge, 0)], &d.counts[z][max(y+1-edge, 0)], y+1 >= edge)
		}
	}
	var sums [blurWidth]lanes
	for z := range rows {
		for y := range sums {
			oldest := &d.counts[max(z+1-edge, 0)][y]
			sums[y].slide(&d.counts[z][y], oldest, oldest, z+1 >= edge)
		}
	}
	return d
}

// slide adds a row. Once the window is full it writes the sum out and drops the oldest row.
func (sum *lanes) slide(newest, oldest, out *lanes, full bool) {
	for i := range sum {
		if sum[i] += newest[i]; full {
			out[i], sum[i] = sum[i], sum[i]-oldest[i]
		}
	}
}

// Majority returns the voxels of a brick whose count is more than half of total, which is odd.
func (d *Density) Majority(corner world.Pos, total int32) (m world.Mask) {
	const ones = 0x0001_0001_0001_0001
	p, bias := corner.Sub(d.origin), uint64(0x7fff-total/2)*ones
	// The bias carries a majority into each lane's top bit, and the product gathers the four.
	tops := func(word uint64) uint64 {
		return (word + bias) >> 15 & ones * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 & 15
	}
	for n := range 64 {
		row := d.counts[int(p[2])+n>>3][int(p[1])+n&7][p[0]>>2:]
		m.AddRow(n&7, n>>3, uint8((tops(row[0])|tops(row[1])<<4|tops(row[2])<<8)>>Margin))
	}
	return m
}
