package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// Stairs climb along u from the floor under a frame's origin.
type Stairs struct {
	Length, Rise, Half, Footing int
	Left, Right                 bool // which sides have a parapet
}

// Stairs builds a solid flight of 20 cm steps, and clears the way over it.
func (m *Mason) Stairs(f csg.Frame, s Stairs) {
	const riser = 2
	steps := max((s.Rise+riser-1)/riser, 1)
	// start is where the flight begins to have voxels at a height.
	start := func(w int) int { return max(w, 0) / riser * (s.Length + 1) / steps }
	flight := func(lift, v0, v1 int) csg.Shape {
		return f.Loft(-s.Footing-1, s.Rise-1+lift, func(w int) (int, int, int, int) { return start(w - lift), s.Length, v0, v1 })
	}
	stone := m.Coursed(m.Straight(f), f.At(0, 0, 0).Z)
	m.Cut(flight(Headroom, -s.Half, s.Half))
	m.Add(flight(0, -s.Half, s.Half), csg.Paint{Core: stone.Core, Face: func(p fixed.Vec, top bool) csg.Role {
		if !top {
			return stone.Face(p, false)
		}
		q := f.Local(p)
		return Stone + 4 + csg.Role(Dice(m.Seed, fixed.FloorDiv(q.Y+q.Z*2, stoneLength), q.Z, 9, 3))
	}})
	parapet := func(v0, v1 int) {
		m.Add(flight(parapetHeight, v0, v1), m.Dressed())
		m.Add(flight(parapetHeight-2, v0, v1), stone)
	}
	if s.Left {
		parapet(s.Half+1, s.Half+2)
	}
	if s.Right {
		parapet(-s.Half-2, -s.Half-1)
	}
}
