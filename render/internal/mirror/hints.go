package mirror

import "math/bits"

// addHints gives each empty brick three bits for each octant of ray directions:
// how many more bricks the empty cube ahead of it spans. Outside the chunk counts
// as empty, because the walk stops at the chunk's sides anyway.
func addHints(table []uint32, occupied [8]uint64) {
	const firstX, lastX = 0x0101_0101_0101_0101, 0x8080_8080_8080_8080
	for octant := range 8 {
		blocked := occupied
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
				for free := ^b; free != 0; free &= free - 1 {
					table[z<<6|bits.TrailingZeros64(free)] += 1 << (3 * octant)
				}
			}
		}
	}
}
