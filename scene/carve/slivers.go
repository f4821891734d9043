package carve

import (
	"maps"

	"karst/world"
)

var around = world.Cube(world.Pos{}, 1).Grow(1)

// markBeside marks the neighbours of the stale blocks.
func (js jobs) markBeside() {
	for chunk, j := range maps.Clone(js) {
		for n, stale := range j.stale {
			if !stale {
				continue
			}
			for step := range around.Positions {
				other, i := js.at(blockCorner(chunk, n).Add(step.Shl(blockShift)))
				other.beside[i] = true
			}
		}
	}
}

// mayCross is false for a block that is no crossing, and quick to find out.
func (j *job) mayCross(corner world.Pos) bool {
	n, near := 0, make([]int, 0, 64)
	for _, p := range j.pins {
		if p.reach.Overlaps(world.Cube(corner, blockSize)) {
			n++
		}
	}
	for k := 0; k < len(j.near) && n < 2; k++ {
		near = j.near[k].reaching(near[:0], corner)
		n += passes(near)
	}
	return n > 1
}

// clearSlivers adds to a block's air the rock that is joined, by faces, to nothing beyond the blocks next to it.
// That depends on those blocks alone, so it is the same in whatever order the tunnels were edited.
func (j *job) clearSlivers(air *block, corner world.Pos) {
	const side = 3 * blockSize
	const ends = 1 | 1<<(side-1)
	var rock, held [side][side]uint64 // rows along X, by Z and Y
	for step := range around.Positions {
		c, at := j.cut(corner.Add(step.Shl(blockShift))), step.Offset(1).Shl(blockShift)
		for i := range c.air {
			if c.air[i].Full() {
				continue
			}
			from := at.Add(brickOffset(i))
			for z := range world.BrickSize {
				for y := range world.BrickSize {
					rock[int(from[2])+z][int(from[1])+y] |= uint64(^c.air[i].Row(y, z)) << from[0]
				}
			}
		}
	}
	spread := func(z, y int) bool {
		row, was := rock[z][y], held[z][y]
		now := row
		if z > 0 && y > 0 && z < side-1 && y < side-1 && was != row {
			now = row & (was | ends | held[z-1][y] | held[z+1][y] | held[z][y-1] | held[z][y+1])
			for last := uint64(0); last != now && now != row; {
				last, now = now, row&(now|now<<1|now>>1)
			}
		}
		held[z][y] = now
		return now != was
	}
	for grew := true; grew; {
		grew = false
		for n := range side * side {
			forth, back := spread(n/side, n%side), spread(side-1-n/side, side-1-n%side)
			grew = grew || forth || back
		}
	}
	for i := range air {
		from := brickOffset(i).Offset(blockSize)
		for z := range world.BrickSize {
			for y := range world.BrickSize {
				Z, Y := int(from[2])+z, int(from[1])+y
				air[i].AddRow(y, z, uint8((rock[Z][Y]&^held[Z][Y])>>from[0]))
			}
		}
	}
}
