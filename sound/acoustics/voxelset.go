package acoustics

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// voxelSet has a bit for each voxel of a brick: a word for each Z, and in that a byte for each Y.
type voxelSet [world.BrickSize]uint64

const (
	firstColumn = 0x0101_0101_0101_0101
	lastColumn  = firstColumn << 7
)

var wholeBrick = []*voxelSet{new(voxelSet(world.FullMask))}

func voxelsOf(m *world.Mask) (v voxelSet) {
	for z := 0; z < len(v) && !m.Empty(); z++ {
		for y := range world.BrickSize {
			v[z] |= uint64(m.Row(y, z)) << (8 * y)
		}
	}
	return v
}

func (v *voxelSet) has(p world.Pos) bool { return v[p[2]&7]>>(p[0]&7|p[1]&7<<3)&1 != 0 }
func (v *voxelSet) set(p world.Pos)      { v[p[2]&7] |= 1 << (p[0]&7 | p[1]&7<<3) }

// grown returns the voxels with those that share a face with them, within some others.
func (v *voxelSet) grown(within *voxelSet) (next voxelSet) {
	for z, m := range v {
		m |= m&^lastColumn<<1 | m&^firstColumn>>1 | m<<8 | m>>8
		next[z] = (m | v[max(z-1, 0)] | v[min(z+1, 7)]) & within[z]
	}
	return next
}

// against returns the voxels that share a face with some of the next brick's, which lies a step away.
func (v *voxelSet) against(next *voxelSet, step world.Pos) (shared voxelSet) {
	switch step {
	case world.Pos{0, 0, 1}:
		shared[7] = v[7] & next[0]
		return shared
	case world.Pos{0, 0, -1}:
		shared[0] = v[0] & next[7]
		return shared
	}
	for z, m := range next {
		switch {
		case step[0] > 0:
			m = m & firstColumn << 7
		case step[0] < 0:
			m = m & lastColumn >> 7
		case step[1] > 0:
			m <<= 56
		default:
			m >>= 56
		}
		shared[z] = v[z] & m
	}
	return shared
}

func (v *voxelSet) remove(o *voxelSet) { (*world.Mask)(v).AndNot((*world.Mask)(o)) }
func (v *voxelSet) count() int         { return (*world.Mask)(v).Count() }

// positions yields the voxels, relative to the brick.
func (v *voxelSet) positions(yield func(world.Pos) bool) {
	for z, m := range v {
		for ; m != 0; m &= m - 1 {
			if bit := int32(bits.TrailingZeros64(m)); !yield(world.Pos{bit & 7, bit >> 3, int32(z)}) {
				return
			}
		}
	}
}

// middleOf returns the one of some voxels that is nearest to their mean.
func middleOf(v voxelSet) (middle world.Pos) {
	var sum world.Pos
	for p := range v.positions {
		sum = sum.Add(p)
	}
	mean, least := mgl64.Vec3(sum.Point()).Mul(1/float64(v.count())), math.Inf(1)
	for p := range v.positions {
		if d := mean.Sub(p.Point()).LenSqr(); d < least {
			middle, least = p, d
		}
	}
	return middle
}

// bounds returns the box around the voxels, relative to the brick.
func (v *voxelSet) bounds() (b world.Box) {
	var plan uint64
	var used [3]uint8
	for z, m := range v {
		plan, used[2] = plan|m, used[2]|uint8(min(m, 1))<<z
	}
	for y := range world.BrickSize {
		row := uint8(plan >> (8 * y))
		used[0], used[1] = used[0]|row, used[1]|min(row, 1)<<y
	}
	for axis, u := range used {
		b.Min[axis], b.Max[axis] = int32(bits.TrailingZeros8(u)), int32(bits.Len8(u))
	}
	return b
}
