package stamp

import (
	"math"

	"karst/world"
)

// roomPasses is how often the room so far is counted as wall and the rule is
// tried again. The second pass finds the crossing of two passages, and the strip
// behind the door of a roofless tower; the third, where those meet.
const roomPasses = 3

// A tile holds, for 8x8 parallel lines, the first and last wall on each.
type tile struct{ first, last [64]int32 }

// walls holds the tiles of each axis, by brick corner with that axis zeroed.
type walls [3]map[world.Pos]*tile

func lineIndex(p world.Pos, axis int) int32 { return p[(axis+1)%3]&7 | p[(axis+2)%3]&7<<3 }

func (w walls) add(corner world.Pos, m *world.Mask) {
	for axis, tiles := range w {
		key := corner
		key[axis] = 0
		t := tiles[key]
		if t == nil {
			t = new(tile)
			for i := range t.first {
				t.first[i], t.last[i] = math.MaxInt32, math.MinInt32
			}
			tiles[key] = t
		}
		if m.Full() {
			for i := range t.first {
				t.first[i], t.last[i] = min(t.first[i], corner[axis]), max(t.last[i], corner[axis]+world.BrickSize-1)
			}
			continue
		}
		for p := range m.Positions {
			i, c := lineIndex(p, axis), corner[axis]+p[axis]
			t.first[i], t.last[i] = min(t.first[i], c), max(t.last[i], c)
		}
	}
}

// between returns the voxels of a brick that have a wall on both sides along an
// axis. Along Z the lower wall is the ground, which is always there.
func (w walls) between(corner world.Pos, axis int) (m world.Mask) {
	key := corner
	key[axis] = 0
	t := w[axis][key]
	if t == nil {
		return m
	}
	var from, to [64]int32
	full := true
	for i, last := range t.last {
		if to[i] = max(last, corner[axis]-1) - corner[axis]; axis != 2 {
			from[i] = min(t.first[i], corner[axis]+world.BrickSize) - corner[axis]
		}
		full = full && from[i] <= 0 && to[i] >= world.BrickSize-1
	}
	if full {
		return world.FullMask
	}
	for i := range int32(64) {
		var p world.Pos
		p[(axis+1)%3], p[(axis+2)%3] = i&7, i>>3
		for p[axis] = max(from[i], 0); p[axis] <= min(to[i], world.BrickSize-1); p[axis]++ {
			m.Set(p)
		}
	}
	return m
}

// spanned returns the corners of the bricks between walls along X or Y, since any two axes include one of those.
func (w walls) spanned() (map[world.Pos]struct{}, bool) {
	corners := map[world.Pos]struct{}{}
	for axis, tiles := range w[:2] {
		for corner, t := range tiles {
			from, to := int32(math.MaxInt32), int32(math.MinInt32)
			for i := range t.first {
				from, to = min(from, t.first[i]), max(to, t.last[i])
			}
			for corner[axis] = from &^ (world.BrickSize - 1); corner[axis] <= to; corner[axis] += world.BrickSize {
				corners[corner] = struct{}{}
			}
			if len(corners) > MaxBricks {
				return nil, false
			}
		}
	}
	return corners, true
}

// roomOf marks the air that g encloses along at least two axes, taking g to
// stand on the ground. Unlike a flood fill it finds rooms with doors, and the
// way through an arch. It returns nil if the room is over [MaxBricks].
func roomOf(g grid) grid {
	w := walls{{}, {}, {}}
	for corner, b := range g.bricks {
		w.add(corner, b.Solid())
	}
	room := map[world.Pos]world.Mask{}
	for range roomPasses {
		corners, ok := w.spanned()
		if !ok {
			return nil
		}
		found := map[world.Pos]world.Mask{}
		for corner := range corners {
			known := room[corner]
			if known.Or(g.brick(corner).Solid()); known.Full() {
				continue
			}
			x, y, z := w.between(corner, 0), w.between(corner, 1), w.between(corner, 2)
			var m world.Mask
			for i := range m {
				m[i] = (x[i]&y[i] | (x[i]|y[i])&z[i]) &^ known[i]
			}
			if !m.Empty() {
				found[corner] = m
			}
		}
		if len(found) == 0 {
			break
		}
		for corner, m := range found {
			w.add(corner, &m)
			known := room[corner]
			known.Or(&m)
			room[corner] = known
		}
	}
	out := gridBuilder{}
	for corner, m := range room {
		out.set(corner, world.FillBrick(&m, world.Mark))
	}
	return out.grid()
}
