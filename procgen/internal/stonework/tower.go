package stonework

import (
	"slices"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// A Door leads out of a tower at a height, where there is then a floor.
type Door struct{ Facing, Height int }

// A Tower is round. If it has doors it is hollow, and a spiral stair joins them to its top.
type Tower struct {
	Radius, Height, Footing int
	Doors                   []Door
	Roof                    int      // the height of a cone over the top, or 0 for open battlements
	Pane                    csg.Role // what fills its windows; air leaves them open
}

const (
	// WellRadius is that of a spiral stair.
	WellRadius = 15
	// HollowRadius is the least of a tower with doors, which leaves room to walk round the stair.
	HollowRadius = 30
	// TowerWall is the thickness of a hollow tower's wall.
	TowerWall = 5
	// loftHeight is from a roofed tower's top floor to its eaves.
	loftHeight = 24
)

// Doorway is an opening that a person passes with ease.
var Doorway = Opening{Half: 6, Height: 27}

// Tower builds a tower on a voxel, and returns the height of its highest point above that.
func (m *Mason) Tower(at fixed.Vec, t Tower) (top int) {
	bond, plinth := m.Round(at, t.Radius), min(t.Height/5, 22)
	stone, dressed := m.Coursed(bond, at.Z), m.Dressed()
	m.Relief(csg.Minus(csg.Drum(at, t.Radius+1, plinth, t.Height-1), csg.Drum(at, t.Radius, plinth, t.Height)), bond, stone)
	battered := func(w int) int {
		return t.Radius*csg.Fine + csg.Fine/2 + fixed.Clamp((plinth-w)*csg.Fine/4, 0, t.Radius*csg.Fine/3)
	}
	m.Add(csg.Lathe(at, -t.Footing, t.Height-1, battered), stone)
	for _, w := range []int{plinth, t.Height * 3 / 5} {
		m.Add(csg.Drum(at, t.Radius+1, w, w+1), dressed)
	}
	top = t.Height + m.Crown(at.Add(fixed.Vec{Z: t.Height}), t.Radius, t.Roof, t.Pane)
	if len(t.Doors) > 0 {
		m.hollow(at, t)
	}
	for w, turn := plinth+22, 0; w < t.Height-corbelDrop-16; w, turn = w+34, turn+45 {
		if slices.ContainsFunc(t.Doors, func(d Door) bool { return w > d.Height-16 && w < d.Height }) {
			continue // a floor would cross them
		}
		for side := range 4 {
			m.loophole(csg.Facing(at, turn+90*side).Move(0, t.Radius, w), t.Pane, len(t.Doors) > 0)
		}
	}
	for _, d := range t.Doors {
		f := csg.Facing(at, d.Facing-90).Move(0, 0, d.Height)
		m.Add(Doorway.Through(f, 2, t.Radius-TowerWall, t.Radius+1), m.Voussoirs(f, Doorway))
		m.Cut(Doorway.Through(f, 0, WellRadius+1, battered(d.Height)/csg.Fine+2))
	}
	return top
}

// loophole cuts a narrow window in a face that looks along v.
func (m *Mason) loophole(f csg.Frame, pane csg.Role, through bool) {
	slit, depth := Opening{Half: 1, Height: 10}, 3
	if through {
		depth = TowerWall + 1
	}
	m.Detail(1, slit.Through(f.Move(0, 0, -1), 2, -2, 1), m.Dressed())
	m.Cut(slit.Through(f, 0, -depth, 2))
	if pane != 0 {
		m.Detail(1, slit.Through(f, 0, -3, -2), csg.Plain(pane))
	}
}

func (m *Mason) hollow(at fixed.Vec, t Tower) {
	lowest := slices.MinFunc(t.Doors, func(a, b Door) int { return a.Height - b.Height })
	inside, f := t.Radius-TowerWall, csg.Facing(at, 0)
	m.Cut(csg.Drum(at, inside, lowest.Height, t.Height-3))
	for _, d := range append(slices.Clip(t.Doors), Door{Height: t.Height}) {
		m.Add(csg.Drum(at, inside, d.Height-2, d.Height-1), m.Planked(f))
	}
	m.Add(csg.Drum(at, inside, lowest.Height-2, lowest.Height-1), m.Paved(f))
	m.Spiral(at.Add(fixed.Vec{Z: lowest.Height}), t.Height-lowest.Height, lowest.Facing+40)
}

// Spiral builds a stair about a newel, in a well of its own, from the floor at a voxel. It climbs 3.6 m a turn.
func (m *Mason) Spiral(at fixed.Vec, height, facing int) {
	const rise, sweep = 2, 20 // voxels and degrees a step
	m.Cut(csg.Drum(at, WellRadius, 0, height-1))
	for w := 0; w < height; w, facing = w+rise, facing+sweep {
		w0, w1, r := w-2, min(w+rise, height)-1, WellRadius+1
		wide := sweep
		if w+rise >= height {
			wide = 90 // the landing
		}
		m.Add(csg.Both(csg.Drum(at, WellRadius, w0, w1), csg.Facing(at, facing).Box(0, r, 0, r, w0, w1),
			csg.Facing(at, facing+wide).Box(0, r, -r, 0, w0, w1)), csg.Plain(Stone+3+csg.Role(w/rise%2)))
	}
	m.Add(csg.Drum(at, 2, 0, height+6), m.Dressed())
}

// Crown builds the overhanging top of a round tower, whose floor is under a voxel, and returns its height.
func (m *Mason) Crown(at fixed.Vec, radius, roof int, pane csg.Role) (top int) {
	out := min(overhang, radius/3)
	rim, dressed := radius+out, m.Dressed()
	stone := m.Coursed(m.Round(at, rim), at.Z-100)
	corbels := max(rim/4, 2) * 4
	for i := range corbels {
		m.Add(csg.Facing(at, i*360/corbels).Loft(-corbelDrop-1, -3, func(w int) (int, int, int, int) {
			return radius - 1, radius + min((w+corbelDrop+1)/2+1, out), 0, 1
		}), dressed)
	}
	m.Add(csg.Drum(at, rim, -2, -1), dressed)
	m.Add(csg.Drum(at, rim-3, -1, -1), m.Paved(csg.Facing(at, 0)))
	high, bays := merlonHeight, max(rim*2/5, 5)
	if roof > 0 {
		high, bays = min(loftHeight, radius+2), max(rim/8, 1)*2+2
	}
	ring := func(w0, w1 int) csg.Shape {
		return csg.Minus(csg.Drum(at, rim, w0, w1), csg.Drum(at, rim-3, w0, w1))
	}
	m.Add(ring(0, high-2), stone)
	m.Add(ring(high-1, high-1), dressed)
	for i := range bays {
		f := csg.Facing(at, i*360/bays).Move(0, rim, 0)
		if roof == 0 {
			m.Cut(f.Box(-2, 2, -4, 1, parapetHeight, high))
			continue
		}
		window, sill := Opening{Half: min(radius/8, 2), Height: high * 2 / 5}, f.Move(0, 0, high/3)
		m.Cut(window.Through(sill, 0, -4, 1))
		if pane != 0 && Dice(m.Seed, at.X, at.Y, i, 3) > 0 {
			m.Detail(1, window.Through(sill, 0, -3, -2), csg.Plain(pane))
		}
	}
	if roof == 0 {
		return high
	}
	return high + m.Cone(at.Add(fixed.Vec{Z: high}), rim+min(3, out), roof)
}
