package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// A course is 30 cm high, and its stones are 70 cm long on average.
const (
	courseHeight = 3
	stoneLength  = 7
)

// Dice returns a number from 0 to n-1 for a point of a grid.
func Dice(s fixed.Seed, x, y, z, n int) int {
	return int(uint64(s.At(x, y, z)) >> 32 * uint64(n) >> 32)
}

// Cloud is smooth noise from -100 to 100, with features of a width and a height.
func Cloud(s fixed.Seed, p fixed.Vec, width, height int) int {
	shaft := s.Shaft(p.X<<fixed.Shift/width, p.Y<<fixed.Shift/width)
	return shaft.At(p.Z<<fixed.Shift/height) * 100 >> fixed.Shift
}

// A Bond names the stone that a voxel belongs to, by its place along its course and by that course.
type Bond func(p fixed.Vec) (stone, course int)

// lay divides a course into stones. Each course is shifted, and each pair of stones is split unevenly.
func (m *Mason) lay(along, z int) (stone, course int) {
	course = fixed.FloorDiv(z, courseHeight)
	along += Dice(m.Seed, 0, course, 1, 2*stoneLength)
	pair := fixed.FloorDiv(along, 2*stoneLength)
	if along-pair*2*stoneLength < stoneLength-2+Dice(m.Seed, pair, course, 2, 5) {
		return 2 * pair, course
	}
	return 2*pair + 1, course
}

// Straight is the bond of walls that run along either axis of a frame.
func (m *Mason) Straight(f csg.Frame) Bond {
	return func(p fixed.Vec) (int, int) {
		q := f.Local(p)
		return m.lay(q.X+q.Y, p.Z)
	}
}

// around returns how far a voxel lies round a circle about an axis.
func around(axis, p fixed.Vec, radius int) int {
	return csg.Bearing(p.X-axis.X, p.Y-axis.Y) * radius * 44 / 7 >> fixed.Shift
}

// Round is the bond of a wall about an axis.
func (m *Mason) Round(axis fixed.Vec, radius int) Bond {
	return func(p fixed.Vec) (int, int) { return m.lay(around(axis, p, radius)+axis.X+axis.Y, p.Z) }
}

// mossy reports whether moss grows on a voxel, where 100 is as damp as it gets.
func (m *Mason) mossy(p fixed.Vec, damp int) (csg.Role, bool) {
	need := 130 - damp*m.Weathering/62
	if need > 100 {
		return 0, false
	}
	growth := Cloud(m.Seed+1, p, 17, 13)*3/4 + Cloud(m.Seed+2, p, 4, 5)/3 - need
	if growth > 14 {
		return Moss, true
	}
	return Moss + 1, growth > 0
}

// Coursed is varied stone. Damp rises from the height of the ground, rain leaves
// streaks, and moss takes the foot and the ledges.
func (m *Mason) Coursed(bond Bond, ground int) csg.Paint {
	return csg.Paint{Core: Stone + 2, Face: func(p fixed.Vec, top bool) csg.Role {
		damp := fixed.Clamp(100-(p.Z-ground)*2, 0, 100)
		if top {
			damp = max(damp, 85)
		}
		if moss, ok := m.mossy(p, damp); ok {
			return moss
		}
		stone, course := bond(p)
		// Tones are in hundredths until the end.
		tone := 300 + Dice(m.Seed, stone, course, 3, 190) + Cloud(m.Seed+3, p, 46, 30)*6/10
		if Dice(m.Seed, stone, course, 4, 16) == 0 {
			tone -= 130
		}
		streak := max(Cloud(m.Seed+4, p, 5, 60)-25, 0)
		if !top {
			tone -= (damp*2 + streak*3) * m.Weathering / 100
		}
		return Stone + csg.Role(fixed.Clamp(tone/100, 0, stoneTones-1))
	}}
}

// Relief lets some stones of a face stand proud. The skin is the voxels next to that face.
func (m *Mason) Relief(skin csg.Shape, bond Bond, paint csg.Paint) {
	m.Detail(0, csg.Sieve(skin, func(p fixed.Vec) bool {
		stone, course := bond(p)
		return Dice(m.Seed, stone, course, 5, 15) == 0
	}), paint)
}

// Dressed is the pale stone of copings, sills and ribs.
func (m *Mason) Dressed() csg.Paint {
	return csg.Paint{Core: Trim, Face: func(p fixed.Vec, top bool) csg.Role {
		if top {
			if moss, ok := m.mossy(p, 70); ok {
				return moss
			}
		}
		return Trim + csg.Role(Dice(m.Seed, (p.X+p.Y)>>2, (p.X-p.Y)>>4, p.Z>>2, 2))
	}}
}

// Paved is flagstones in a frame.
func (m *Mason) Paved(f csg.Frame) csg.Paint {
	return csg.Paint{Core: Stone + 2, Face: func(p fixed.Vec, _ bool) csg.Role {
		if moss, ok := m.mossy(p, 60); ok {
			return moss
		}
		q := f.Local(p)
		return Stone + 1 + csg.Role((1+Dice(m.Seed, q.X>>2, fixed.FloorDiv(q.Y+q.X>>2*2, 5), 6, 6))/2)
	}}
}

// Planked is boards that run along u, or upright on a face along v.
func (m *Mason) Planked(f csg.Frame) csg.Paint {
	return csg.Paint{Core: Timber + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		q := f.Local(p)
		return Timber + 1 + csg.Role(Dice(m.Seed, (q.X+q.Y>>1*11)>>5, q.Y>>1, 7, 2))
	}}
}

// tiled is rows of tiles. along gives a voxel's place in its row.
func (m *Mason) tiled(along func(fixed.Vec) int) csg.Paint {
	return csg.Paint{Core: m.Tiles + 1, Face: func(p fixed.Vec, _ bool) csg.Role {
		row := fixed.FloorDiv(p.Z, 3)
		tone := 110 + Dice(m.Seed, fixed.FloorDiv(along(p)+row*2, 3), row, 8, 160) + Cloud(m.Seed+5, p, 14, 34)*(30+m.Weathering)/100
		return m.Tiles + csg.Role(fixed.Clamp(tone/100, 0, tileTones-1))
	}}
}

// Tiled is the covering of a roof in a frame.
func (m *Mason) Tiled(f csg.Frame) csg.Paint {
	return m.tiled(func(p fixed.Vec) int { q := f.Local(p); return q.X + q.Y })
}
