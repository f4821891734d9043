package carve

import (
	"math"
	"slices"

	"karst/world"
)

// MaxCoatDepth is the deepest that a coat goes, in voxels. It keeps within the band, where the field is known.
const MaxCoatDepth = 5

// level is the upward part of a wall's normal from which it is a floor: that of a slope of 45 degrees.
const level = math.Sqrt2 / 2

// A blockCoat is the voxels of a block that get the paint of a floor, a wall and a ceiling.
type blockCoat [3]block

// addCell coats the rock of one cell of the lattice, given the field at its corners and where it is in the block.
func (b *blockCoat) addCell(s *style, c *[8]float64, at world.Pos, up vec) {
	const deepest = band - 0.5 // the field is flat beyond
	if slices.Min(c[:]) >= deepest || slices.Max(c[:]) < 0 {
		return
	}
	step := 1 / float64(s.pitch)
	for p := range world.Cube(world.Pos{}, s.pitch).Positions {
		u, v, w := (float64(p[0])+0.5)*step, (float64(p[1])+0.5)*step, (float64(p[2])+0.5)*step
		c0, c1, c2, c3 := lerp(c[0], c[4], w), lerp(c[1], c[5], w), lerp(c[2], c[6], w), lerp(c[3], c[7], w)
		left, right := lerp(c0, c2, v), lerp(c1, c3, v)
		field := lerp(left, right, u)
		if field < 0 || field >= deepest {
			continue
		}
		into := vec{right - left, lerp(c2-c0, c3-c1, u), lerp(lerp(c[4]-c[0], c[5]-c[1], u), lerp(c[6]-c[2], c[7]-c[3], u), v)}.Mul(step)
		// Among crags the field is steeper than a distance, and steeper in one cell than the next. The slack covers the second.
		const slack = 0.4
		slope := into.Len()
		if field >= float64(s.coat.Depth)*max(slope, 1)+slack {
			continue
		}
		part := 1
		if rise := into.Dot(up); rise < -level*slope {
			part = 0
		} else if rise > level*slope {
			part = 2
		}
		b[part][brickOf(at.Add(p))].Set(at.Add(p))
	}
}

func (b *blockCoat) layOver(paint *[8]*world.Brick, coat world.Coat) {
	for part, id := range [...]world.MaterialID{coat.Floor, coat.Wall, coat.Ceiling} {
		for i := 0; i < len(paint) && id != world.Air; i++ {
			paint[i] = paint[i].Filled(&b[part][i], id)
		}
	}
}
