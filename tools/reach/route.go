package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// A Question asks for the way from one spot to another.
type Question struct {
	From, To Spot
	Held     []scene.ID // the keys that the body has to begin with
	// Region may be empty. That means all of a bounded world. In an endless one it means the box about both spots, grown by 384 or half
	// its length, and [world.World.Whole] if they overlap. While the search meets its edge, that box is grown further, by up to 3,072.
	Region      world.Box
	MemoryBytes int64 // that the search keeps to, beside the view's store; zero is about a gigabyte
}

// An Answer says whether the body can get from one spot to another.
type Answer struct {
	Reachable bool
	Route     Route
	Length    int       // of the route, for the middle of the box: voxels along X and Y, with heights left out
	Reason    string    // why not, as a clause in lower case
	Bounded   bool      // not reachable, but the search was stopped where a way might have gone on
	Region    world.Box // what was searched
}

// routeMargin is the least room, in voxels, that an endless world's default region leaves for a detour.
const routeMargin = 384

// widestMargin is the most, in voxels, that such a region grows by when the search meets its edge.
const widestMargin = 3072

func (l *Level) routeRegion(from, to world.Pos) world.Box {
	ends, w := world.Cube(from, 1).Union(world.Cube(to, 1)), l.View.World
	if !w.Endless() {
		return l.Whole().Union(ends)
	}
	size := ends.Size()
	region := ends.Grow(max(routeMargin, slices.Max(size[:])/2))
	if level := w.Whole(); region.Overlaps(level) {
		region = region.Union(level)
	}
	return region
}

// Route answers a question. It heads for the goal and reads only the chunks that it meets. If doors are in the way, the
// route goes by their keys. The only errors are a bad body and the end of ctx. On a globe the route's moves are in a chart, and its legs in the world.
func (l *Level) Route(ctx context.Context, q Question) (Answer, error) {
	if err := l.Body.Check(); err != nil {
		return Answer{}, err
	}
	if g := l.View.World.Globe(); g.Round() {
		return l.routeOver(ctx, g, q)
	}
	widens, region := q.Region.Empty() && l.View.World.Endless(), q.Region
	if region.Empty() {
		region = l.routeRegion(q.From.Feet, q.To.Feet)
	}
	search := func(region world.Box) (Answer, *Ground) {
		q.Region = region.Intersect(world.Everywhere)
		g := l.within(ctx, q.Held, q.Region, int(min(maxSearchBytes, cmp.Or(q.MemoryBytes, math.MaxInt64)/3)))
		a := g.answer(q)
		if errors.Is(g.err, errTooFar) {
			a = Answer{Reason: g.err.Error() + " without finding a way; try places that are closer, or a smaller region", Bounded: true}
		}
		a.Region = q.Region
		return a, g
	}
	a, g := search(region)
	// No region holds a way into a sealed pocket.
	widens = widens && a.Bounded && g.err == nil && !g.sealed(world.Everywhere, q)
	for margin := int32(routeMargin); widens && a.Bounded && margin <= widestMargin; margin *= 2 {
		wider, g := search(region.Grow(margin))
		if g.err != nil {
			break // the narrower search has more to tell
		}
		a = wider
	}
	return a, context.Cause(ctx)
}

// A trip is a question with its spots turned into places.
type trip struct {
	Question
	starts, goals []world.Pos
}

func (g *Ground) answer(q Question) Answer {
	for i, s := range []Spot{q.From, q.To} {
		if !q.Region.Contains(s.Feet) {
			return Answer{Reason: fmt.Sprintf("the %s %v is outside the region %v", []string{"start", "goal"}[i], s, g.Chart.WorldBox(q.Region)), Bounded: true}
		}
	}
	t, cut := trip{Question: q}, g.cuts(q.Region)
	var reason string
	if t.starts, reason = g.setDown("start", q.From); reason != "" {
		return Answer{Reason: reason, Bounded: g.left && cut}
	}
	// The goal may be in a doorway, or on a door.
	g.hold(g.everyKey())
	t.goals, reason = g.goals(q.To)
	if g.hold(q.Held); len(g.doors) > 0 {
		shut, _ := g.goals(q.To)
		t.goals = append(t.goals, shut...)
	}
	if len(t.goals) == 0 {
		return Answer{Reason: reason}
	}
	s := g.searchFor(t, t.starts)
	defer s.close()
	found, sealed := s.walk(), false
	if !found {
		sealed = g.sealed(q.Region, q)
		found = !sealed && s.fly()
	}
	var r Route
	if reason = ""; found {
		r.extend(g, s.path(), q.To)
	} else if len(g.doors) > 0 && !sealed {
		r, reason = g.byKeys(t)
	}
	switch nearest := fmt.Sprintf("; the nearest the body gets is %v", g.Chart.Voxel(s.nearest)); {
	case g.err != nil:
		return Answer{}
	case len(r.Moves) > 0:
		return Answer{Reachable: true, Route: r, Length: g.length(q, r)}
	case sealed:
		reason = "the goal is sealed off: no air in the region joins it to the start" + nearest
	case reason == "":
		reason = g.obstacle(t) + nearest
	}
	if g.left && cut {
		reason += fmt.Sprintf("; the search stopped at the edge of the region %v, and a larger one may hold a way", g.Chart.WorldBox(q.Region))
	}
	return Answer{Reason: reason, Bounded: g.left && cut}
}

// searchFor begins a search from some places to a trip's goal. It counts from the middle of the box, wherever a spot is a voxel.
func (g *Ground) searchFor(t trip, starts []world.Pos) *search {
	middle := g.Body.Feet(world.Pos{})
	target := world.Cube(t.To.Feet.Sub(middle), 1)
	if t.To.entity != nil {
		target = boundsOf(t.goals)
	}
	return g.newSearch(starts, func(p world.Pos) int { return across(p.Add(middle), t.From.Feet) }, t.goals, target)
}

func (g *Ground) length(q Question, r Route) (length int) {
	for i, m := range r.Moves[1:] {
		length += across(r.Moves[i].To, m.To)
	}
	if q.From.entity == nil {
		length += across(q.From.Feet, g.Body.Feet(r.Moves[0].To))
	}
	if q.To.entity == nil {
		length += across(q.To.Feet, g.Body.Feet(r.Moves[len(r.Moves)-1].To))
	}
	return length
}

// obstacle says what keeps the body from a goal that is neither sealed off nor locked away.
func (g *Ground) obstacle(t trip) string {
	b := g.Body
	if g.parted(g.room, g.bounds, t.starts, t.goals) {
		return fmt.Sprintf("every way is too low or too narrow for a body %d high and %d wide", b.Headroom(), b.Width)
	}
	reason := fmt.Sprintf("no way can be walked with steps of up to %d", b.Step)
	if b.Jump > 0 {
		reason += fmt.Sprintf(" and jumps of up to %d", b.Jump)
	}
	if b.SafeFall > 0 {
		reason += fmt.Sprintf(", without a fall of over %d", g.safeFall())
	}
	if g.drowned {
		reason += fmt.Sprintf(", without swimming in water over %d deep", g.wade())
	}
	return reason
}

// sealed reports whether it is quickly shown that no air in a region joins two spots.
func (g *Ground) sealed(region world.Box, q Question) bool {
	voxels := func(s Spot) []world.Pos {
		if s.entity == nil {
			return []world.Pos{s.Feet}
		}
		return g.touching(*s.entity)
	}
	from, to := voxels(q.From), voxels(q.To)
	return len(from) > 0 && len(to) > 0 && g.parted(g.air, region, from, to)
}

// parted reports whether it is quickly shown that nothing open joins two groups of voxels.
func (g *Ground) parted(open func(world.Pos) *tile, region world.Box, a, b []world.Pos) bool {
	const patience = 1000 // chunks: this only chooses the words of an answer, and spares a search that must fail
	for _, pair := range [][2][]world.Pos{{b, a}, {a, b}} {
		f := newFlood(open, region)
		for _, p := range pair[0] {
			f.seed(p)
		}
		met := func() bool {
			return slices.ContainsFunc(pair[1], func(p world.Pos) bool { return f.tile(keyOf(p)).has(p) })
		}
		if f.run(g.ctx, func() bool { return len(f.pools) > patience || met() }) || met() {
			return !met()
		}
	}
	return false
}
