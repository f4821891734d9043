package mirror

import (
	"slices"

	"karst/world"
)

// byteForBit has a byte of 0 or 1 for each bit of its index.
var byteForBit = func() (table [256]uint64) {
	for row := range table {
		for x := range 8 {
			table[row] |= uint64(row>>x&1) << (8 * x)
		}
	}
	return table
}()

// addHints gives each empty brick three bits for each octant of ray directions:
// how many more bricks the empty cube ahead of it spans. Outside the chunk counts
// as empty, because the walk stops at the chunk's sides anyway.
func addHints(table []uint32, occupied [8]uint64) {
	const firstX, lastX = 0x0101_0101_0101_0101, 0x8080_8080_8080_8080
	for octant := range 8 {
		blocked := occupied
		var counts [8][3]uint64 // for each z, a word for each bit of the bricks' counts
		for range 7 {
			// A cube one brick larger is blocked if the brick's or any neighbour's ahead is.
			for z, b := range blocked {
				if octant&1 == 0 {
					b |= b >> 1 &^ lastX
				} else {
					b |= b << 1 &^ firstX
				}
				if octant&2 == 0 {
					blocked[z] = b | b>>8
				} else {
					blocked[z] = b | b<<8
				}
			}
			for z := range 7 {
				if octant&4 == 0 {
					blocked[z] |= blocked[z+1]
				} else {
					blocked[7-z] |= blocked[6-z]
				}
			}
			for z, b := range blocked {
				c, free := &counts[z], ^b
				c[0], c[1], c[2] = c[0]^free, c[1]^c[0]&free, c[2]^c[1]&c[0]&free
			}
		}
		for line := range 64 {
			c, shift := &counts[line>>3], line&7<<3
			row, words := byteForBit[uint8(c[0]>>shift)]|byteForBit[uint8(c[1]>>shift)]<<1|byteForBit[uint8(c[2]>>shift)]<<2, (*[8]uint32)(table[line<<3:])
			for x := 0; x < 8 && row != 0; x, row = x+1, row>>8 {
				words[x] |= uint32(row&7) << (3 * octant)
			}
		}
	}
}

// addDepths lets rays cross a sea a chunk at a time. It gives the bricks that are all of one clear
// material a bit for each octant in which the rest of the chunk is that too. A chunk's first such material is enough.
func addDepths(table []uint32, t world.Materials) {
	var opaque uint32 // the last word that was, which spares looking its material up again
	first := slices.IndexFunc(table, func(word uint32) bool {
		if word&(brickMixed|brickUniform) != brickUniform || word == opaque {
			return false
		}
		opaque = word
		return t.At(world.MaterialID(word)).Clear()
	})
	if first < 0 {
		return
	}
	var others [8]uint64
	for slot, word := range table {
		if word != table[first] {
			others[slot>>6] |= 1 << (slot & 63)
		}
	}
	var hints [world.ChunkBricks]uint32
	addHints(hints[:], others)
	for slot, counts := range hints {
		for octant := 0; counts != 0; octant, counts = octant+1, counts>>3 {
			table[slot] |= (counts&7 + 1) >> 3 << (deepShift + octant)
		}
	}
}
