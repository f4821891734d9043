package reach

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"karst/world"
)

// A space is a world as one body meets it. A place is the lowest corner of the body's box.
type space struct {
	Body
	solid   *field
	blocked *field // the places where the box holds rock
}

func newSpace(v world.View, b Body) *space {
	s := &space{Body: b}
	s.solid = newField(func(key world.Pos) *tile { return solidTile(v.Chunk(world.ChunkKey{Pos: key})) })
	layer := func(key world.Pos) *tile { return widen(s.solid.tile, key, b.Width, 1) }
	s.blocked = newField(func(key world.Pos) *tile { return lower(layer, key, b.Height) })
	return s
}

func (s *space) air(key world.Pos) *tile { return s.solid.tile(key).inverse() }

func (s *space) room(key world.Pos) *tile { return s.blocked.tile(key).inverse() }

// over returns the places that put feet at an air voxel, standing or not.
func (s *space) over(feet world.Pos) (places []world.Pos) {
	clearTo := func(sign int32) int32 {
		n := int32(0)
		for n < int32(s.Step) && !s.solid.has(above(feet, sign*(n+1))) {
			n++
		}
		return feet[2] + sign*n
	}
	box := s.corners(world.Cube(feet, 1))
	box.Min[2] = clearTo(-1)
	// Counted from the floor, so that feet given a little too high get no lift up a ledge.
	box.Max[2] = min(clearTo(1), box.Min[2]+int32(s.Step)) + 1
	for p := range box.Positions {
		if !s.blocked.has(p) {
			places = append(places, p)
		}
	}
	return places
}

// maxSearchBytes bounds the tiles of rock that one walk reads. It holds about three times that in all.
const maxSearchBytes = 384 << 20

var errTooFar = errors.New("the search reached its limit of memory")

// A walk makes a body's moves within a region, on one goroutine.
type walk struct {
	*space
	ctx    context.Context
	bounds world.Box // of places
	budget int       // bytes
	left   bool      // a move led out of bounds
	err    error     // once set, all that is unread is rock, and so every search ends
	recent [512]struct {
		key  world.Pos
		tile *tile
	}
}

func newWalk(ctx context.Context, s *space, region world.Box) *walk {
	return &walk{space: s, ctx: ctx, bounds: s.corners(region), budget: maxSearchBytes}
}

// column returns the blocked places in the 64 heights of p's tile.
func (w *walk) column(p world.Pos) uint64 {
	key := keyOf(p)
	slot := &w.recent[key[0]&7|key[1]&7<<3|key[2]&7<<6]
	if slot.tile == nil || slot.key != key {
		if w.err == nil {
			if w.err = context.Cause(w.ctx); w.solid.bytes > w.budget {
				w.err = errTooFar
			}
		}
		if w.err != nil {
			return ones
		}
		slot.key, slot.tile = key, w.blocked.tile(key)
	}
	return slot.tile[columnOf(p)]
}

func (w *walk) fits(p world.Pos) bool { return w.column(p)&bitOf(p) == 0 }

// land returns where a body that fits at p comes to stand, unless that is out of bounds.
func (w *walk) land(p world.Pos) (world.Pos, bool) {
	for p[2] >= w.bounds.Min[2] {
		under := above(p, -1)
		p[2] = under[2] &^ (edge - 1)
		if rock := w.column(under) & (bitOf(under)<<1 - 1); rock != 0 {
			if p[2] += int32(bits.Len64(rock)); w.bounds.Contains(p) {
				return p, true
			}
			break
		}
	}
	w.left = true
	return p, false
}

var sideways = [4]world.Pos{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}

// moves appends the places that are one move from standing at p.
func (w *walk) moves(to []world.Pos, p world.Pos) []world.Pos {
	headroom := int32(0)
	for headroom < int32(w.Step) && w.fits(above(p, headroom+1)) {
		headroom++
	}
	for _, d := range sideways {
		for rise := int32(0); rise <= headroom; rise++ {
			q := above(p.Add(d), rise)
			if !w.fits(q) || rise > 0 && w.fits(above(q, -1)) {
				continue
			}
			if q, ok := w.land(q); ok {
				to = append(to, q)
			}
			if w.Step <= w.Height {
				break // a second floor would be over Height above the first
			}
		}
	}
	return to
}

// starts returns where a body set down at an air voxel comes to stand, and whether it had room at all.
func (w *walk) starts(feet world.Pos) (standing []world.Pos, room bool) {
	places := w.over(feet)
	for len(places) == 0 && feet[2] > w.bounds.Min[2] && !w.solid.has(above(feet, -1)) && w.ctx.Err() == nil {
		feet[2]-- // it was given just under a ceiling
		places = w.over(feet)
	}
	var seen set
	for _, p := range places {
		if p, ok := w.land(p); ok && seen.add(p) {
			standing = append(standing, p)
		}
	}
	return standing, len(places) > 0
}

// NearestStand returns the lowest corner of the standing body whose feet are
// nearest to a voxel, and at most radius voxels from it along any axis. It looks
// through rock. The body must pass [Body.Check].
func NearestStand(v world.View, b Body, feet world.Pos, radius int32) (corner world.Pos, ok bool) {
	s, wanted := newSpace(v, b), feet.Sub(b.Feet(world.Pos{}))
	for r := min(8, radius); ; r = min(2*r, radius) {
		box, best := world.Cube(wanted, 1).Grow(r), int64(math.MaxInt64)
		for key := range box.Coarsen(world.ChunkShift).Positions {
			here := s.blocked.tile(key)
			if here == full {
				continue
			}
			under := s.blocked.tile(above(key, -1))
			for i, rock := range here {
				for stands := ^rock & (rock<<1 | under[i]>>(edge-1)); stands != 0; stands &= stands - 1 {
					p := above(footOf(key, i), int32(bits.TrailingZeros64(stands)))
					d := p.Sub(wanted)
					if far := square(d[0]) + square(d[1]) + square(d[2]); far < best && box.Contains(p) {
						corner, best, ok = p, far, true
					}
				}
			}
		}
		if best <= square(r) || r == radius {
			return corner, ok
		}
	}
}

func square(n int32) int64 { return int64(n) * int64(n) }
