package water

import "math"

// The noise has a value every noiseCell voxels, and repeats after noiseCells of those.
const noiseCell, noiseCells = 15, 31

// noise is smooth over the level, and from -256 to 256.
func noise(x, y int32, salt uint32) int32 {
	const period = noiseCell * noiseCells
	x, y = (x%period+period)%period, (y%period+period)%period
	at := func(dx, dy int32) int32 {
		h := uint32((x/noiseCell+dx)%noiseCells)*0x9e3779b1 + uint32((y/noiseCell+dy)%noiseCells)*0x85ebca77 + salt*0xc2b2ae3d
		h = (h ^ h>>15) * 0x2c1b3c6d
		return int32((h^h>>12)*0x297a2d39>>23) - 256
	}
	u, v := x%noiseCell, y%noiseCell
	return ((at(0, 0)*(noiseCell-u)+at(1, 0)*u)*(noiseCell-v) + (at(0, 1)*(noiseCell-u)+at(1, 1)*u)*v) / (noiseCell * noiseCell)
}

// root rounds down. A square root is correctly rounded on every machine, and these numbers are far below 2^52.
func root(n int64) int64 { return int64(math.Sqrt(float64(n))) }
