package raster

// Lanes is a column of four signed 16-bit values, lowest first, kept as their
// weighted sum so that + and * act on all four. A lane lies where one height
// of a mask word does.
type Lanes uint64

// Same is 1 in every lane.
const Same Lanes = 0x0001_0001_0001_0001

const signs = Same << 15

// Pack returns four values as lanes.
func Pack(a, b, c, d int) Lanes { return Lanes(a + b<<16 + c<<32 + d<<48) }

// Rise returns four times the values at the first four quarters of the way from lo to hi.
func Rise(lo, hi int) Lanes {
	return Lanes(lo)*0x0001_0002_0003_0004 + Lanes(hi)*0x0003_0002_0001_0000
}

// Negative returns the mask word of the voxels at which a field is below zero.
// The field is bilinear between columns at x, y = 0,0; 4,0; 0,4 and 4,4, whose
// values must lie within ±2047.
func Negative(c00, c10, c01, c11 Lanes) uint64 {
	a, b, c, d := c00+signs, c10+signs, c01+signs, c11+signs
	switch {
	case a&b&c&d&signs == signs:
		return 0
	case (a|b|c|d)&signs == 0:
		return ^uint64(0)
	}
	start, step := 16*c00+signs, 4*(c10-c00)
	startRise, stepRise := 4*(c01-c00), c11-c01-c10+c00
	var word Lanes
	for range 4 {
		v1 := start + step
		v2 := v1 + step
		word = word>>4 | start&signs>>3 | v1&signs>>2 | v2&signs>>1 | (v2+step)&signs
		start, step = start+startRise, step+stepRise
	}
	return ^uint64(word)
}

// AllNegative reports whether every value of four columns is below zero.
func AllNegative(c00, c10, c01, c11 Lanes) bool {
	return ((c00+signs)|(c10+signs)|(c01+signs)|(c11+signs))&signs == 0
}
