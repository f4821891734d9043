package world

import "math/bits"

// A half is a patch at half its resolution: one octant of the next coarser
// level's Carved, Solid and Painted grids.
type half [3]*group

// halve errs towards solid, so that no wall opens with distance: a coarse cell
// is solid if any of its eight is, and carved only if all are.
func (p Patch) halve() *half {
	h := &half{halveChunk(p.Carved, allOfEight), halveChunk(p.Solid, anyOfEight), halveChunk(p.Painted, anyOfEight)}
	if h[1] != nil && h[2] != nil {
		painted := *h[2]
		for i, b := range painted {
			painted[i] = b.Without(h[1][i].Solid())
		}
		h[2] = painted.shared()
	}
	return h
}

// A reduction leaves, at the lowest bit of each 2x2x2 block of a cell, what that block becomes.
type reduction func(cell uint64) uint64

const blockCorners = 0x0000_0505_0000_0505

func anyOfEight(m uint64) uint64 {
	m |= m >> 1
	m |= m >> 4
	return (m | m>>16) & blockCorners
}

func allOfEight(m uint64) uint64 {
	m &= m >> 1
	m &= m >> 4
	return m & (m >> 16) & blockCorners
}

func halveChunk(c *Chunk, reduce reduction) *group {
	if id, ok := c.Uniform(); ok {
		return uniformGroup(id)
	}
	g := new(group)
	for i := range g {
		corner := BrickCorner(i).Shl(1)
		var fine [8]*Brick
		for j := range fine {
			fine[j] = c.Brick(BrickIndex(corner.Add(octant(j).Shl(BrickShift))))
		}
		g[i] = halveBricks(&fine, reduce)
	}
	return g.shared()
}

// halveBricks turns eight bricks into the eight cells of one.
func halveBricks(fine *[8]*Brick, reduce reduction) *Brick {
	if _, ok := fine[0].Uniform(); ok {
		if b := fine[0]; *fine == [8]*Brick{b, b, b, b, b, b, b, b} {
			return b
		}
	}
	var room [8]Part
	parts := room[:0]
	add := func(id MaterialID, cell int, set uint64) {
		for i := range parts {
			if parts[i].Material == id {
				parts[i].Mask[cell] |= set
				return
			}
		}
		parts = append(parts, Part{Material: id})
		parts[len(parts)-1].Mask[cell] = set
	}
	for cell, b := range fine {
		if b == nil {
			continue
		}
		for word, solid := range b.solid {
			blocks := reduce(solid)
			shift := uint(word&1<<1 | word>>1&1<<3 | word>>2<<5)
			if b.mixed == nil {
				add(b.only[0], cell, packBlocks(blocks)<<shift)
				continue
			}
			for ; blocks != 0; blocks &= blocks - 1 {
				// The topmost voxel lends its material: grass stays green from afar.
				block := blocks & -blocks
				top := int32(bits.Len64(solid&(block*0x33_0033)) - 1)
				add(b.At(octant(word).Shl(2).Add(Pos{top & 3, top >> 2 & 3, top >> 4})), cell, packBlocks(block)<<shift)
			}
		}
	}
	return BrickOf(parts)
}

// packBlocks moves the eight block corners of a cell into its lowest block.
func packBlocks(m uint64) uint64 {
	m = (m | m>>1) & 0x0000_0303_0000_0303
	m = (m | m>>4) & 0x0000_0033_0000_0033
	return (m | m>>16) & 0x33_0033
}
