package world

import "math/bits"

// A Turn takes axes to axes about the origin, as quarter turns and mirrors do. The zero Turn changes nothing.
type Turn struct {
	Step [3]uint8 // each axis of the result comes from the one so many after it, going round
	Flip [3]bool  // and runs against that one
}

func (t Turn) from(axis int) int { return (axis + int(t.Step[axis])) % 3 }

// Forth returns where the turn takes a box.
func (t Turn) Forth(b Box) (to Box) {
	for axis, flips := range t.Flip {
		if to.Min[axis], to.Max[axis] = b.Min[t.from(axis)], b.Max[t.from(axis)]; flips {
			to.Min[axis], to.Max[axis] = -to.Max[axis], -to.Min[axis]
		}
	}
	return to
}

// Back is the inverse of [Turn.Forth].
func (t Turn) Back(b Box) (from Box) {
	for axis, flips := range t.Flip {
		if flips {
			b.Min[axis], b.Max[axis] = -b.Max[axis], -b.Min[axis]
		}
		from.Min[t.from(axis)], from.Max[t.from(axis)] = b.Min[axis], b.Max[axis]
	}
	return from
}

// clearAt has, for each bit of a voxel's place in a mask's word, the places in which that bit is clear.
// Bits 2a and 2a+1 are the coordinate along axis a.
var clearAt = [6]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}

// mask turns the voxels of a brick within it.
func (t Turn) mask(m *Mask) {
	holds := [3]int{0, 1, 2} // the axis of the source that each has so far
	for a := range 3 {
		for b := a + 1; b < 3; b++ {
			if holds[b] == t.from(a) {
				holds[a], holds[b] = holds[b], holds[a]
				m.swapAxes(a, b)
			}
		}
		if t.Flip[a] {
			m.flip(a)
		}
	}
}

// swapAxes needs a to be less than b.
func (m *Mask) swapAxes(a, b int) {
	for i, word := range *m {
		for low := range 2 {
			gap := 1<<(2*b+low) - 1<<(2*a+low)
			differ := (word ^ word>>gap) &^ clearAt[2*a+low] & clearAt[2*b+low]
			word ^= differ | differ<<gap
		}
		m[i^(i>>a^i>>b)&1*(1<<a|1<<b)] = word
	}
}

func (m *Mask) flip(axis int) {
	for i, word := range *m {
		for bit := 2 * axis; bit < 2*axis+2; bit++ {
			word = word&clearAt[bit]<<(1<<bit) | word>>(1<<bit)&clearAt[bit]
		}
		m[i^1<<axis] = word
	}
}

// Window returns a chunk of a turned grid: the one whose lowest voxel is at corner, aligned or not. Only the bricks
// that part touches, relative to that corner, are filled. The result shares what it can with the grid's own chunks.
func Window(grid func(chunk Pos) *Chunk, t Turn, corner Pos, part Box) *Chunk {
	source := t.Back(Cube(corner, ChunkSize))
	first, needed := source.Min.Shr(ChunkShift), t.Back(part.Bricks().Moved(corner)).Coarsen(ChunkShift)
	var near [8]*Chunk
	one, alike := grid(needed.Min), true
	for at := range needed.Positions {
		c := grid(at)
		near[octantIndex(at.Sub(first))], alike = c, alike && c == one
	}
	_, uniform := one.Uniform()
	aligned := source.Min == first.Shl(ChunkShift)
	if alike && (one == nil || part == wholeChunk && (uniform || aligned && t == Turn{})) {
		return one
	}
	c := cutter{turn: t, offset: source.Min.Sub(source.Min.Shr(BrickShift).Shl(BrickShift))}
	pieces := Cube(c.offset, BrickSize).Coarsen(BrickShift)
	var out Builder
	for at := range part.Coarsen(BrickShift).Positions {
		at = at.Shl(BrickShift)
		from := t.Back(Cube(corner.Add(at), BrickSize)).Min.Sub(first.Shl(ChunkShift))
		var bricks [8]*Brick
		alike := true
		for piece := range pieces.Positions {
			p := from.Add(piece.Shl(BrickShift))
			b := near[octantIndex(p.Shr(ChunkShift))].Brick(BrickIndex(p))
			bricks[octantIndex(piece)] = b
			alike = alike && b == bricks[0]
		}
		if _, uniform := bricks[0].Uniform(); (!alike || !uniform) && (c.offset != Pos{} || t != Turn{}) {
			bricks[0] = c.cut(&bricks)
		}
		out.Set(BrickIndex(at), bricks[0])
	}
	return out.Chunk()
}

// A cutter makes a brick of the pieces of up to eight, a word at a time.
type cutter struct {
	turn   Turn
	offset Pos // of the brick within the first of the eight

	ids   []MaterialID
	words [][27]uint64 // for each id, the 3x3x3 words that the brick overlaps, X fastest
	parts []Part
}

func (c *cutter) cut(bricks *[8]*Brick) *Brick {
	c.ids, c.words, c.parts = c.ids[:0], c.words[:0], c.parts[:0]
	first := c.offset.Shr(2)
	for cell := range Cube(c.offset, BrickSize).Coarsen(2).Positions {
		if b := bricks[octantIndex(cell.Shr(1))]; b != nil {
			at := cell.Sub(first)
			c.gather(b, octantIndex(cell), at[0]+3*at[1]+9*at[2])
		}
	}
	for i, id := range c.ids {
		m := slid(&c.words[i], c.offset)
		if c.turn != (Turn{}) {
			c.turn.mask(&m)
		}
		c.parts = append(c.parts, Part{id, m})
	}
	return BrickOf(c.parts)
}

// gather parts one word of a brick by material.
func (c *cutter) gather(b *Brick, word int, place int32) {
	for rest := b.solid[word]; rest != 0; {
		same, index, bit, planes := rest, 0, bits.TrailingZeros64(rest), b.Planes()
		for i := range planes {
			set := planes[i][word] >> bit & 1
			same, index = same&(planes[i][word]^(set-1)), index|int(set)<<i
		}
		slot, id := 0, b.Palette()[index]
		for slot < len(c.ids) && c.ids[slot] != id {
			slot++
		}
		if slot == len(c.ids) {
			c.ids, c.words = append(c.ids, id), append(c.words, [27]uint64{})
		}
		c.words[slot][place], rest = same, rest&^same
	}
}

// below has, for each axis, the bits of a mask's word whose coordinate is less than 0 to 4.
var below = [3][5]uint64{
	{0, 0x1111111111111111, 0x3333333333333333, 0x7777777777777777, 1<<64 - 1},
	{0, 0x000f000f000f000f, 0x00ff00ff00ff00ff, 0x0fff0fff0fff0fff, 1<<64 - 1},
	{0, 1<<16 - 1, 1<<32 - 1, 1<<48 - 1, 1<<64 - 1},
}

// Moved returns the mask moved by n along an axis, without what leaves the brick.
func (m *Mask) Moved(axis int, n int32) (out Mask) {
	words, rest := int(n>>2), uint(n&3)
	stride, stay := uint(1)<<(2*axis), below[axis][4-rest]
	for i, word := range m {
		to, row := i>>axis&1+words, i&^(1<<axis)
		if to == 0 || to == 1 {
			out[row|to<<axis] |= word & stay << (rest * stride)
		}
		if to == -1 || to == 0 {
			out[row|(to+1)<<axis] |= word &^ stay >> ((4 - rest) * stride)
		}
	}
	return out
}

// slid returns the mask that begins at an offset, taken modulo 4, within 3x3x3 words. It overwrites them.
func slid(words *[27]uint64, offset Pos) Mask {
	for axis, next := range [3]int{1, 3, 9} {
		n := uint(offset[axis] & 3)
		if n == 0 {
			continue
		}
		down, up, stay := n<<(2*axis), (4-n)<<(2*axis), below[axis][4-n]
		for i := range len(words) - next { // the last of each row comes out wrong, and is not used
			words[i] = words[i]>>down&stay | words[i+next]<<up&^stay
		}
	}
	return Mask{words[0], words[1], words[3], words[4], words[9], words[10], words[12], words[13]}
}
