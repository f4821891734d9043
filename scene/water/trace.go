package water

import (
	"math/bits"
	"slices"

	"karst/internal/minheap"
	"karst/world"
)

// The most that one solve takes on, whatever its springs' reaches. Together they hold it to about 400 MB.
const (
	maxSteps  = 1 << 23 // cells of floor and shore
	maxBricks = 1 << 19 // which is 268 million voxels
)

func (s *solver) spent() bool { return s.steps > maxSteps || len(s.bricks) > maxBricks }

// A search spreads over one level, from where the water came onto it, until it finds a cell with nothing beneath.
// If there is none, the level is a part of a basin.
type search struct {
	z     int32
	nodes []node
	queue minheap.Heap[uint64] // costs, each over the index of its node, so that equal costs have an order too
	tiles []*brick             // that it has seen cells of, some more than once
	way   int32                // the node by which the water last left the level, or none
}

// A node is a cell of a search.
type node struct {
	x, y    int32
	from    int32 // or none
	surface bool  // it is on the rim of a pool, which from fed
}

const none = -1

// A tracer follows one spring. It always works on the lowest level that has anywhere left to go, as water does.
type tracer struct {
	*solver
	*course
	own    *reach    // the river that it runs on from, which is ground to it
	levels []*search // one for each height from the highest, down to the one in hand

	lowest world.Pos  // where it first came down to the lowest level so far
	sink   *world.Pos // where it is to sink into the floor, if it is
	loans  []loan
}

// trace finds the way of a spring, fills its basins, and adds its course to the solver's.
func (s *solver) trace(spring Spring, own *reach) *course {
	t := &tracer{solver: s, course: &course{Spring: spring}, own: own}
	t.Outcome = Outcome{End: Buried, At: spring.At}
	start, found := s.outlet(spring.At)
	switch {
	case s.standing(spring.At) && s.standing(over(spring.At)):
		t.End = Joins
	case found:
		t.descend(start)
		if t.run(); start[2]-t.lowest[2] >= leastDescent && t.floods() {
			t = t.sinking()
			t.descend(start)
			t.run()
		}
		t.gather()
	}
	s.add(t.course)
	return t.course
}

// outlet returns the open voxel that is nearest to a spring, since one that is put on a wall may be a little inside it.
func (s *solver) outlet(at world.Pos) (best world.Pos, found bool) {
	const within = 6 // voxels
	if s.free(at) {
		return at, true
	}
	var least int64
	for p := range world.Cube(at, 1).Grow(within).Positions {
		up := int64(p[2] - at[2])
		if d := apart(p, at) + up*up; s.free(p) && (!found || d <= least) {
			best, least, found = p, d, true
		}
	}
	return best, found
}

func (t *tracer) descend(p world.Pos) {
	if len(t.levels) == 0 || p[2] < t.lowest[2] {
		t.lowest = p
	}
	l := &search{z: p[2], way: none}
	t.levels = append(t.levels, l)
	b, level, bit := t.locate(p)
	t.see(l, b, level, bit)
	l.push(node{p[0], p[1], none, false}, 0)
}

// unseen returns the cells of a tile that the water could spread to, and has not.
func (t *tracer) unseen(b *brick, level int32) tile {
	if b.seenBy != t.course {
		b.seenBy, b.seen = t.course, [world.BrickSize]tile{}
	}
	return b.open[level] &^ b.seen[level] &^ b.pooled[level]
}

func (t *tracer) see(l *search, b *brick, level int32, cells tile) {
	if t.unseen(b, level); b.seen[level]&^b.pooled[level] == 0 {
		l.tiles = append(l.tiles, b)
	}
	b.seen[level] |= cells
}

func (l *search) push(n node, cost uint32) {
	l.queue.Push(uint64(cost)<<32 | uint64(len(l.nodes)))
	l.nodes = append(l.nodes, n)
}

func (t *tracer) run() {
	for {
		l := t.levels[len(t.levels)-1]
		if len(l.queue) == 0 {
			if rises := t.fill(l); t.atSink() && (!rises || l.z+1 >= t.sink[2]+sinkDepth) {
				t.End, t.Outcome.At = Stops, atHeight(*t.sink, l.z)
				return
			} else if !rises {
				if t.End, t.Outcome.At = Full, atHeight(t.Spring.At, l.z); t.spent() {
					t.End = TooMuch
				}
				return
			}
			continue
		}
		first := l.queue.Pop()
		i := int32(uint32(first))
		p := world.Pos{l.nodes[i].x, l.nodes[i].y, l.z}
		if end, ends := t.endsAt(p); ends || t.spread(l, i, uint32(first>>32)) {
			l.way, t.End, t.Outcome.At = i, end, p
			return
		}
		if t.free(under(p)) {
			l.way = i
			t.descend(under(p))
		}
	}
}

// endsAt says why the water goes no further than a cell, if it does not.
func (t *tracer) endsAt(p world.Pos) (End, bool) {
	const checkEvery = 1 << 12
	t.steps++
	at, claimed := t.claimed[p]
	switch reach := int64(t.Reach); {
	case claimed:
		t.joins = at
		return Joins, true
	case t.meets(under(p)):
		return Joins, true
	case p[2] <= t.bottom && t.free(under(p)):
		return FallsOff, true
	case apart(p, t.Spring.At) >= reach*reach || t.Spring.At[2]-p[2] >= t.Reach:
		return OutOfReach, true
	case t.atSink() && apart(p, *t.sink) >= sinkReach*sinkReach:
		return Stops, true
	case t.spent() || t.steps%checkEvery == 0 && t.ctx.Err() != nil:
		return TooMuch, true
	}
	return Joins, false
}

// meets reports whether a voxel is water that the course ends in, and notes whose that is.
func (t *tracer) meets(p world.Pos) bool {
	b, level, bit := t.locate(p)
	switch {
	case b.pooled[level]&bit != 0:
		if b.seenBy == t.course && b.seen[level]&bit != 0 {
			return false
		}
		owner := b.pooledBy
		if owner == t.course {
			owner = b.pooledBefore
		}
		t.joins = owner.placeAt(p[2] + 1)
		return true
	case b.liquid[level]&bit == 0:
		return false
	}
	if r := t.reaches[p]; r != nil {
		if r.upstreamOf(t.own) {
			return false
		}
		t.enters = r
		return true
	}
	return t.isLake(p)
}

// The costs of a step, and the most that the sway adds or takes away along an axis.
const straight, diagonal, swayCost = 32, 45, 18

// spread queues the cells round a node, and reports whether other water is beside it.
func (t *tracer) spread(l *search, i int32, cost uint32) (joins bool) {
	p := world.Pos{l.nodes[i].x, l.nodes[i].y, l.z}
	// Without a sway, water on an even slope would run along a ruler.
	swayX, swayY := noise(p[0], p[1], 1)*swayCost>>8, noise(p[0], p[1], 2)*swayCost>>8
	visit := func(step world.Pos, length int32) (open bool) {
		next := p.Add(step)
		b, level, bit := t.locate(next)
		if t.unseen(b, level)&bit != 0 {
			t.see(l, b, level, bit)
			l.push(node{next[0], next[1], i, false}, cost+uint32(length+step[0]*swayX+step[1]*swayY))
		} else if length == straight && b.liquid[level]&bit != 0 {
			joins = joins || t.meets(next)
		}
		return b.open[level]&bit != 0
	}
	var open [len(sides)]bool
	for n, step := range sides {
		open[n] = visit(step, straight)
	}
	for n, step := range sides {
		if next := (n + 1) % len(sides); open[n] && open[next] {
			visit(step.Add(sides[next]), diagonal)
		}
	}
	return joins
}

// fill makes a pool of a level that has no way down, and goes on with the one above. It reports whether the water may rise there.
//
// What lies straight over a pool cannot leak, so it is taken a tile at a time, and only its rim is searched.
func (t *tracer) fill(l *search) bool {
	if t.levels = t.levels[:len(t.levels)-1]; len(t.levels) == 0 {
		t.levels = append(t.levels, &search{z: l.z + 1, way: none})
	}
	type patch struct {
		*brick
		cells tile
	}
	var risen []patch
	above, level := t.levels[len(t.levels)-1], (l.z+1)&7
	for _, b := range l.tiles {
		filled := b.seen[l.z&7] &^ b.pooled[l.z&7]
		t.takeOver(b)
		b.pooled[l.z&7] |= filled
		t.Pooled += int64(bits.OnesCount64(filled))
		upper, _, _ := t.locate(atHeight(b.corner, l.z+1))
		if cells := filled & t.unseen(upper, level); cells != 0 {
			t.see(above, upper, level, cells)
			risen = append(risen, patch{upper, cells})
		}
	}
	for _, p := range risen {
		for rim := t.rimOf(p.brick, level, p.cells); rim != 0; rim &= rim - 1 {
			n := int32(bits.TrailingZeros64(rim))
			above.push(node{p.corner[0] + n&7, p.corner[1] + n>>3, above.way, true}, 0)
		}
	}
	return len(above.tiles) > 0 && above.z <= t.Spring.At[2]+t.Rise && !t.spent() && t.ctx.Err() == nil
}

// takeOver makes a brick's pools the course's. Those that it has of another water are painted, and so stay that.
func (t *tracer) takeOver(b *brick) {
	if b.pooledBy == t.course {
		return
	}
	t.loans = append(t.loans, loan{b, b.pooled, b.pooledBy, b.pooledBefore})
	if b.pooledBy != nil && b.pooledBy.Material != t.Material {
		pool := maskOf(&b.pooled)
		for p := range pool.Positions {
			t.paint(b.corner.Add(p), t.palette.of(t.waterAt(b.corner.Add(p)), world.Current{}))
		}
	}
	b.pooledBy, b.pooledBefore = t.course, b.pooledBy
}

// rimOf returns those of a tile's cells that have somewhere to go, or other water, beside them.
func (t *tracer) rimOf(b *brick, level int32, cells tile) tile {
	const west, south tile = 0x0101010101010101, 0xff
	const east, north = west << 7, south << 56
	beyond := func(edge tile, x, y int32) tile {
		if cells&edge == 0 {
			return 0
		}
		other, _, _ := t.locate(b.corner.Add(world.Pos{x, y, 0}))
		return t.unseen(other, level) | other.liquid[level]
	}
	own := t.unseen(b, level) | b.liquid[level]
	return cells & (own&^west>>1 | own&^east<<1 | own>>8 | own<<8 |
		beyond(east, 8, 0)&west<<7 | beyond(west, -8, 0)&east>>7 | beyond(north, 0, 8)<<56 | beyond(south, 0, -8)>>56)
}

// gather joins the ways across the levels that are still open into the course.
func (t *tracer) gather() {
	for _, l := range t.levels {
		var way []node
		for i := l.way; i != none; i = l.nodes[i].from {
			way = append(way, l.nodes[i])
		}
		slices.Reverse(way)
		for i, n := range way {
			at := world.Pos{n.x, n.y, l.z}
			if n.surface && i > 0 {
				t.cross(t.points[len(t.points)-1].at, at)
			}
			t.points = append(t.points, point{at: at, falling: t.free(under(at))})
		}
	}
}

// cross adds the straight way over a pool, as far as that is on it.
func (t *tracer) cross(from, to world.Pos) {
	by := to.Sub(from)
	steps := max(by[0], -by[0], by[1], -by[1])
	wide := int64(steps) > t.widthOf(t.Flow)>>fine
	t.points[len(t.points)-1].afloat = wide
	for i := int32(1); i < steps; i++ {
		if p := from.Add(world.Pos{by[0] * i / steps, by[1] * i / steps, 0}); t.free(p) && t.standing(under(p)) {
			t.points = append(t.points, point{at: p, afloat: wide})
		}
	}
}
