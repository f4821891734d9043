package world

import "math/bits"

// Mask has a bit for each voxel of a brick. Each word is a 4x4x4 cell, and in
// both the words and their bits X changes fastest, then Y, then Z.
type Mask [8]uint64

// FullMask has every bit set. It must not be changed.
var FullMask = Mask{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// maskBit locates p, taken modulo the brick's size.
func maskBit(p Pos) (word int, bit uint) {
	return octantIndex(p.Shr(2)), uint(p[0]&3 | p[1]&3<<2 | p[2]&3<<4)
}

// Has reports whether the bit of p, taken modulo 8, is set.
func (m *Mask) Has(p Pos) bool {
	word, bit := maskBit(p)
	return m[word]>>bit&1 != 0
}

// Set sets the bit of p, taken modulo 8.
func (m *Mask) Set(p Pos) {
	word, bit := maskBit(p)
	m[word] |= 1 << bit
}

// Row returns the eight voxels along X at y and z.
func (m *Mask) Row(y, z int) uint8 {
	word, shift := (y>>2&1<<1|z>>2&1<<2)&6, uint(y&3<<2|z&3<<4)
	return uint8(m[word]>>shift&15 | m[word+1]>>shift&15<<4)
}

// AddRow sets voxels along X at y and z.
func (m *Mask) AddRow(y, z int, row uint8) {
	word, shift := (y>>2&1<<1|z>>2&1<<2)&6, uint(y&3<<2|z&3<<4)
	m[word] |= uint64(row&15) << shift
	m[word+1] |= uint64(row>>4) << shift
}

// Empty reports whether no bit is set.
func (m *Mask) Empty() bool { return m[0]|m[1]|m[2]|m[3]|m[4]|m[5]|m[6]|m[7] == 0 }

// Full reports whether every bit is set.
func (m *Mask) Full() bool { return m[0]&m[1]&m[2]&m[3]&m[4]&m[5]&m[6]&m[7] == ^uint64(0) }

// Count returns the number of set bits.
func (m *Mask) Count() (n int) {
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// And keeps the bits that o has too.
func (m *Mask) And(o *Mask) {
	for i := range m {
		m[i] &= o[i]
	}
}

// Or adds the bits of o.
func (m *Mask) Or(o *Mask) {
	for i := range m {
		m[i] |= o[i]
	}
}

// AndNot clears the bits of o.
func (m *Mask) AndNot(o *Mask) {
	for i := range m {
		m[i] &^= o[i]
	}
}

// Positions yields the place of each set bit.
func (m *Mask) Positions(yield func(Pos) bool) {
	for i, word := range m {
		corner := octant(i).Shl(2)
		for ; word != 0; word &= word - 1 {
			bit := int32(bits.TrailingZeros64(word))
			if !yield(Pos{corner[0] + bit&3, corner[1] + bit>>2&3, corner[2] + bit>>4}) {
				return
			}
		}
	}
}

// Bounds returns the box around the set bits.
func (m *Mask) Bounds() Box {
	var used [3]uint8
	for z := range BrickSize {
		for y := range BrickSize {
			if row := m.Row(y, z); row != 0 {
				used[0] |= row
				used[1] |= 1 << y
				used[2] |= 1 << z
			}
		}
	}
	var b Box
	for axis, u := range used {
		if u != 0 {
			b.Min[axis], b.Max[axis] = int32(bits.TrailingZeros8(u)), int32(bits.Len8(u))
		}
	}
	return b
}

// span returns a row with the bits from lo up to hi set, clipped to the brick.
func span(lo, hi int32) uint8 {
	lo, hi = max(lo, 0), min(hi, BrickSize)
	if lo >= hi {
		return 0
	}
	return uint8(1<<uint(hi) - 1<<uint(lo))
}
