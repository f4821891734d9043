package geology

import (
	"cmp"
	"math"
	"slices"

	"karst/world"
)

// Stones describes rubble.
type Stones struct {
	Largest int // voxels long
	Rounded int // a share: 0 is freshly broken, and One is worn by a stream
}

// A stone is convex, so it is one span in each of its columns.
type stone struct {
	size, height int
	spans        []span
}

// A span is the heights of a stone in one column, from its middle and both included.
type span struct{ x, y, low, high int }

// A heap is the floor as stones land on it.
type heap struct {
	*Dab
	room    room
	columns map[[2]int32]*gap // the highest gap of each within the room, or nil
}

// mostStones bounds one dab.
const mostStones = 20_000

// Rubble lets stones fall within the dab, and roll until they lie at rest. The large ones come first.
func (d *Dab) Rubble(s Stones) Change {
	c := d.newChange()
	room, found := d.room()
	if !found {
		return c
	}
	room.high = min(room.high, room.level+2*d.Radius+4*s.Largest)
	h := heap{d, room, map[[2]int32]*gap{}}
	volume := d.Radius * d.Radius * (s.Largest + 4) * d.Strength / (3 * One / 2) / [...]int{Pressed: 1, Dragged: 2, Held: 4}[d.Beat]
	var sizes []int
	for len(sizes) == 0 || volume > 0 && len(sizes) < mostStones {
		u := lot(world.Pos{int32(len(sizes))}, d.Seed, 30)
		size := mix(max(s.Largest/5, 2), s.Largest+1, u*u/One*u/One)
		sizes, volume = append(sizes, size), volume-size*size*size/4-1
	}
	slices.SortFunc(sizes, func(a, b int) int { return cmp.Compare(b, a) })
	for i := 0; i < len(sizes) && !d.Stopped(); i++ {
		dice := func(purpose int) int { return lot(world.Pos{int32(i), int32(purpose), 1}, d.Seed, 31) }
		st := newStone(sizes[i], s.Rounded, dice)
		for try := range 6 {
			// Two throws added crowd towards the middle, as a fall from one place does.
			out := func(purpose int) int { return (dice(purpose+4*try) + dice(purpose+1+4*try) - One) * d.Radius / One }
			if at, rests := h.roll(st, offset(d.Centre, out(100), out(102), 0)); rests {
				h.lay(c, st, at, dice(0))
				break
			}
		}
	}
	return d.attached(c)
}

// newStone makes a tilted block that is flatter than it is long, as bedded rock breaks, with its corners knocked off.
func newStone(size, rounded int, dice func(int) int) (s stone) {
	either := func(purpose int) int { return 2*dice(purpose) - One + 1 }
	up := vector{either(1) / 4, either(2) / 4, One}.unit()
	long := vector{either(3), either(4)}.unit().along(up).unit()
	axes := [3]vector{long, up.cross(long).unit(), up}
	halves := vector{size * One / 2, size * mix(One*3/5, One*9/10, dice(5)) / 2, size * mix(One*2/5, One*7/10, dice(6)) / 2}
	var cuts [7]vector
	for i := range cuts {
		cuts[i] = vector{either(10 + 3*i), either(11 + 3*i), either(12 + 3*i)}.unit()
	}
	ball := mix(One*8/5, One*11/10, rounded)
	inside := func(p vector) bool {
		var own vector // within a cube that is One either way
		for i, axis := range axes {
			if own[i] = (p.dot(axis) + either(7+i)/2) * One / max(halves[i], One*3/4); abs(own[i]) > One {
				return false
			}
		}
		return own.dot(own) <= ball*ball && !slices.ContainsFunc(cuts[:], func(cut vector) bool { return own.dot(cut) > One*One*21/20 })
	}
	s.size = size
	reach := size*3/4 + 1
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			column := span{x, y, reach, -reach}
			for z := -reach; z <= reach; z++ {
				if inside(vector{x, y, z}) {
					column.low, column.high = min(column.low, z), z
				}
			}
			if column.low <= column.high {
				s.spans, s.height = append(s.spans, column), max(s.height, column.high-column.low+1)
			}
		}
	}
	return s
}

func (h heap) column(p world.Pos) *gap {
	key := [2]int32{p[0], p[1]}
	g, known := h.columns[key]
	if !known {
		if top := h.room.high - h.Now.Rock.run(atHeight(p, h.room.high), -1, true, h.room.height()); top >= h.room.low {
			depth := h.Now.Rock.run(atHeight(p, top), -1, false, top-h.room.low+farthest)
			g = &gap{low: top - depth + 1, high: top, floored: depth < top-h.room.low+farthest}
		}
		h.columns[key] = g
	}
	return g
}

// landing returns the height of a stone that has been let down at a place, unless a wall or the roof is in its way.
func (h heap) landing(s stone, at world.Pos) (z int, fits bool) {
	z, highest := math.MinInt, math.MaxInt
	for _, part := range s.spans {
		g := h.column(offset(at, part.x, part.y, 0))
		if g == nil {
			return 0, false
		}
		z, highest = max(z, g.low-part.low), min(highest, g.high-part.high)
	}
	return z, z <= highest && len(s.spans) > 0
}

// roll takes a stone down for as long as there is a way that is steeper than a stone will lie on.
// That is 22 degrees, and the stones' own heights make a heap of about 35.
func (h heap) roll(s stone, at world.Pos) (_ world.Pos, rests bool) {
	const repose, mostTurns = One * 2 / 5, 40
	z, fits := h.landing(s, at)
	for turn := 0; fits && turn < mostTurns; turn++ {
		from, steepest := atHeight(at, z), repose
		// The longer steps take it off a spike or a block that it would balance on.
		for _, step := range []int{max(s.size/4, 2), s.size*2/3 + 2, s.size + 4} {
			for _, way := range compass {
				to := from.Add(way.times(step * One).voxel())
				if there, free := h.landing(s, to); free && (int(from[2])-there)*One/step > steepest {
					at, z, steepest = to, there, (int(from[2])-there)*One/step
				}
			}
		}
		if steepest == repose {
			break
		}
	}
	borne := fits && slices.ContainsFunc(s.spans, func(part span) bool {
		g := h.column(offset(at, part.x, part.y, 0))
		return g.floored && g.low == z+part.low
	})
	return atHeight(at, z), borne
}

// lay beds a stone a little into what bears it, where it would otherwise stand on a corner. One that a mask would cut is left out.
func (h heap) lay(c Change, s stone, at world.Pos, shade int) {
	at[2] -= int32(s.height / 4)
	var voxels []world.Pos
	for _, part := range s.spans {
		p := offset(at, part.x, part.y, 0)
		for z := max(int(at[2])+part.low, h.column(p).low); z <= int(at[2])+part.high; z++ {
			if voxels = append(voxels, atHeight(p, z)); !h.Allowed.Has(atHeight(p, z)) {
				return
			}
		}
	}
	for _, p := range voxels {
		c.put(p, shade)
		h.column(p).low = int(p[2]) + 1
	}
}
