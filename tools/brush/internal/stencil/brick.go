package stencil

import "karst/world"

// lowFace is, for each axis, the voxels of a 4x4x4 word that are lowest along it.
var lowFace = [3]uint64{0x1111_1111_1111_1111, 0x000f_000f_000f_000f, 0xffff}

// SpreadInBrick returns m and the voxels of the same brick that share a face with it.
func SpreadInBrick(m *world.Mask) world.Mask {
	out := *m
	for axis, low := range lowFace {
		step := 1 << (2 * axis)
		high := low << (3 * step)
		for i, word := range m {
			if out[i] |= word&^high<<step | word&^low>>step; i>>axis&1 == 0 {
				out[i|1<<axis] |= word & high >> (3 * step)
			} else {
				out[i^1<<axis] |= word & low << (3 * step)
			}
		}
	}
	return out
}

// Across returns the voxels of the next brick up or down an axis that share a face with m.
func Across(m *world.Mask, axis int, up bool) (out world.Mask) {
	low, far := lowFace[axis], 3<<(2*axis)
	for i, word := range m {
		if upper := i>>axis&1 == 1; upper && up {
			out[i^1<<axis] = word >> far & low
		} else if !upper && !up {
			out[i^1<<axis] = word & low << far
		}
	}
	return out
}
