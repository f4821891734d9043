// Package noise holds the brushes' noise: pure integer functions of position and seed.
package noise

import "karst/world"

func hash(x, y, z int64, seed uint32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(z)*0xc2b2ae3d ^ (seed+1)*0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// White returns 0 to 65535, evenly and unrelated from voxel to voxel.
func White(p world.Pos, seed uint32) int32 {
	return int32(hash(int64(p[0]), int64(p[1]), int64(p[2]), seed) >> 16)
}

// A Field is smooth noise of three octaves, spread about evenly over 0 to 255.
// It is sampled on a lattice and interpolated, so a brick costs few samples.
type Field struct {
	Size int32 // voxels across the largest features; at least 2
	Seed uint32
}

// Values holds a field over one brick, by [world.Pos.InBrick].
type Values [world.BrickVoxels]uint8

// shift is the base-2 logarithm of the lattice's step.
func (f Field) shift() int {
	switch {
	case f.Size >= 12:
		return 2
	case f.Size >= 4:
		return 1
	}
	return 0
}

func (f Field) sample(p world.Pos) int32 {
	// Features are a third flatter than wide, like bedded rock. The matrix is three
	// times a rotation, and keeps the noise's own grid from showing in the voxels'.
	x, y, z := int64(p[0])*2, int64(p[1])*2, int64(p[2])*3
	scale := (1 << 24) / (6 * int64(f.Size))
	u, v, w := (2*x-y+2*z)*scale, (2*x+2*y-z)*scale, (2*y+2*z-x)*scale
	sum := 4*octave(u>>16, v>>16, w>>16, f.Seed) + 2*octave(u>>15+77, v>>15+141, w>>15+39, f.Seed+101) + octave(u>>14+191, v>>14+53, w>>14+117, f.Seed+202)
	// Sums crowd about the middle; a gain of 2.2 spreads them over the range.
	return min(max(128+(sum-7*128)*80>>8, 0), 255)
}

// octave is value noise from 0 to 255, at a point given in 256ths of a cell.
func octave(u, v, w int64, seed uint32) int32 {
	ease := func(c int64) int32 { t := int32(c & 255); return t * t * (768 - 2*t) >> 16 }
	x, y, z, tx, ty := u>>8, v>>8, w>>8, ease(u), ease(v)
	var planes [2]int32
	for k := range int64(2) {
		a, b := int32(hash(x, y, z+k, seed)>>24), int32(hash(x+1, y, z+k, seed)>>24)
		c, d := int32(hash(x, y+1, z+k, seed)>>24), int32(hash(x+1, y+1, z+k, seed)>>24)
		near, far := a<<8+(b-a)*tx, c<<8+(d-c)*tx
		planes[k] = near + (far-near)*ty>>8
	}
	return (planes[0]<<8 + (planes[1]-planes[0])*ease(w)) >> 16
}

// At returns the field at one voxel. It is the plain twin of [Field.Fill].
func (f Field) At(p world.Pos) int32 {
	s, sum := f.shift(), int32(0)
	for corner := range world.Cube(p.Shr(s), 2).Positions {
		weight := int32(1)
		for _, d := range corner.Shl(s).Sub(p) {
			weight *= 1<<s - max(d, -d)
		}
		sum += weight * f.sample(corner.Shl(s))
	}
	return sum >> (3 * s)
}

// A Lattice is a field's samples over one brick.
type Lattice struct {
	Low, High int32 // no voxel of the brick is outside these
	shift     int
	samples   [9][9][9]uint8
}

// Sample reads the field over the brick with the given corner.
func (f Field) Sample(corner world.Pos, l *Lattice) {
	l.shift, l.Low, l.High = f.shift(), 255, 0
	for p := range world.Cube(world.Pos{}, 8>>l.shift+1).Positions {
		v := f.sample(corner.Add(p.Shl(l.shift)))
		l.samples[p[2]][p[1]][p[0]], l.Low, l.High = uint8(v), min(l.Low, v), max(l.High, v)
	}
}

// Fill writes the field over the brick with the given corner.
func (f Field) Fill(corner world.Pos, out *Values) {
	var l Lattice
	f.Sample(corner, &l)
	l.Fill(out)
}

// Fill interpolates the samples.
func (l *Lattice) Fill(out *Values) {
	s, lattice := l.shift&3, &l.samples
	step, n := int32(1)<<s, int32(8)>>s+1
	for z := range int32(8) {
		for y := range int32(8) {
			low, high, tz, j, ty := &lattice[z>>s], &lattice[z>>s+1], z&(step-1), y>>s, y&(step-1)
			var row [9]int32
			for i := range n {
				row[i] = (int32(low[j][i])*(step-ty)+int32(low[j+1][i])*ty)*(step-tz) + (int32(high[j][i])*(step-ty)+int32(high[j+1][i])*ty)*tz
			}
			for x := range int32(8) {
				tx := x & (step - 1)
				out[x|y<<3|z<<6] = uint8((row[x>>s]*(step-tx) + row[x>>s+1]*tx) >> (3 * s))
			}
		}
	}
}

// Plan returns smooth noise from 0 to 255 that depends on X and Y alone, with features so many voxels across.
func Plan(p world.Pos, size int32, seed uint32) int32 {
	x, y := int64(p[0]), int64(p[1])
	// A turn of 37 degrees keeps the noise's own grid from showing in the voxels'.
	return octave((4*x+3*y)<<8/(5*int64(size)), (4*y-3*x)<<8/(5*int64(size)), 0, seed)
}
