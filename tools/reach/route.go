package reach

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/world"
)

// An Answer says whether one place can be walked to from another.
type Answer struct {
	Reachable bool
	Length    int       // of the shortest way for the middle of the box: voxels along X and Y, with heights left out
	Reason    string    // why not, as a clause in lower case
	Bounded   bool      // not reachable, but the search was stopped where a way might have gone on
	Region    world.Box // what was searched
}

// routeMargin is the least room, in voxels, that an endless world's default region leaves for a detour.
const routeMargin = 384

// widestMargin is the most, in voxels, that such a region grows by when the search meets its edge.
const widestMargin = 3072

func routeRegion(w *world.World, from, to world.Pos) world.Box {
	ends := world.Cube(from, 1).Union(world.Cube(to, 1))
	if !w.Endless() {
		return whole(w).Union(ends)
	}
	size := ends.Size()
	region := ends.Grow(max(routeMargin, slices.Max(size[:])/2))
	if level := w.Whole(); region.Overlaps(level) {
		region = region.Union(level)
	}
	return region
}

// Reachable tells whether a body with its feet at one air voxel can walk until
// they are at another. It heads for the goal and reads only the chunks it meets.
//
// An empty region means all of a bounded world. In an endless one it means the
// box about both voxels, grown by 384 or half its length, and [world.World.Whole] if
// they overlap. While the search meets its edge, that box is grown further, by up to 3,072. The only errors are a bad body and the end of ctx.
func Reachable(ctx context.Context, v world.View, b Body, from, to world.Pos, region world.Box) (Answer, error) {
	return ReachableWithin(ctx, v, b, from, to, region, math.MaxInt64)
}

// ReachableWithin is [Reachable] for a search that keeps to so much memory, beside the view's store.
func ReachableWithin(ctx context.Context, v world.View, b Body, from, to world.Pos, region world.Box, memoryBytes int64) (Answer, error) {
	if err := b.Check(); err != nil {
		return Answer{}, err
	}
	widens := region.Empty() && v.World.Endless()
	if region.Empty() {
		region = routeRegion(v.World, from, to)
	}
	rock := newSpace(v, b)
	search := func(region world.Box) (Answer, *walk) {
		region = region.Intersect(world.Everywhere)
		w := newWalk(ctx, rock, region)
		w.budget = int(min(maxSearchBytes, memoryBytes/3))
		if !v.World.Endless() {
			w.bounds.Min[2] = max(w.bounds.Min[2], whole(v.World).Min[2]) // a fall past the last voxel has no end
		}
		a := w.route(from, to, region, cuts(region, v.World))
		if errors.Is(w.err, errTooFar) {
			a = Answer{Reason: w.err.Error() + " without finding a way; try places that are closer, or a smaller region", Bounded: true}
		}
		a.Region = region
		return a, w
	}
	a, w := search(region)
	// No region holds a way into a sealed pocket.
	widens = widens && a.Bounded && w.err == nil && !w.apart(w.air, world.Everywhere, []world.Pos{from}, []world.Pos{to})
	for margin := int32(routeMargin); widens && a.Bounded && margin <= widestMargin; margin *= 2 {
		wider, w := search(region.Grow(margin))
		if w.err != nil {
			break // the narrower search has more to tell
		}
		a = wider
	}
	return a, context.Cause(ctx)
}

// setDown returns where the body stands at first, or else why it cannot. The voxel is called name.
func (w *walk) setDown(name string, feet world.Pos, region world.Box) ([]world.Pos, string) {
	switch {
	case !region.Contains(feet):
		return nil, fmt.Sprintf("the %s %v is outside the region %v", name, feet, region)
	case w.solid.has(feet):
		return nil, fmt.Sprintf("the %s %v is inside rock; give the air voxel above the floor", name, feet)
	}
	standing, room := w.starts(feet)
	switch {
	case !room:
		return nil, fmt.Sprintf("the %s %v is too low or too narrow for a body %d high and %d wide", name, feet, w.Height, w.Width)
	case len(standing) == 0:
		return nil, fmt.Sprintf("the %s %v has no floor under it", name, feet)
	}
	return standing, ""
}

func (w *walk) route(from, to world.Pos, region world.Box, cut bool) Answer {
	starts, reason := w.setDown("start", from, region)
	if reason != "" {
		return Answer{Reason: reason, Bounded: !region.Contains(from) || w.left && cut}
	}
	left := w.left
	if _, reason = w.setDown("goal", to, region); reason != "" {
		return Answer{Reason: reason, Bounded: !region.Contains(to)}
	}
	w.left = left
	goals := slices.DeleteFunc(w.over(to), func(p world.Pos) bool { return w.fits(above(p, -1)) })
	if len(goals) == 0 {
		return Answer{Reason: fmt.Sprintf("the goal %v is over a step above any floor with room to stand", to)}
	}
	length, nearest, found := w.search(starts, goals, from, to)
	if found || w.err != nil {
		return Answer{Reachable: found, Length: length}
	}
	a := Answer{Bounded: w.left && cut}
	switch {
	case w.apart(w.air, region, []world.Pos{from}, []world.Pos{to}):
		a.Reason = "the goal is sealed off: no air in the region joins it to the start"
	case w.apart(w.room, w.bounds, starts, goals):
		a.Reason = fmt.Sprintf("every way is too low or too narrow for a body %d high and %d wide", w.Height, w.Width)
	default:
		a.Reason = fmt.Sprintf("no way can be walked with steps of up to %d", w.Step)
	}
	a.Reason += fmt.Sprintf("; the nearest the body gets is %v", nearest)
	if a.Bounded {
		a.Reason += fmt.Sprintf("; the search stopped at the edge of the region %v, and a larger one may hold a way", region)
	}
	return a
}

// search is A*. Moves cost one, so the queue is a stack for each estimate, and
// among equals the search keeps on towards the goal.
func (w *walk) search(starts, goals []world.Pos, from, to world.Pos) (length int, nearest world.Pos, found bool) {
	distance := func(place, feet world.Pos) int {
		d := w.Feet(place).Sub(feet)
		return int(abs(d[0])) + int(abs(d[1]))
	}
	var stacks [][]world.Pos
	least := distance(from.Sub(w.Feet(world.Pos{})), to)
	push := func(p world.Pos, walked int) {
		excess := walked + distance(p, to) - least
		for len(stacks) <= excess {
			stacks = append(stacks, nil)
		}
		stacks[excess] = append(stacks[excess], p)
	}
	for _, p := range starts {
		push(p, distance(p, from))
	}
	var done, goal set
	for _, p := range goals {
		goal.add(p)
	}
	var moves []world.Pos
	gap := math.MaxInt
	for excess := 0; excess < len(stacks); excess++ {
		for len(stacks[excess]) > 0 && w.err == nil {
			last := len(stacks[excess]) - 1
			p := stacks[excess][last]
			if stacks[excess] = stacks[excess][:last]; !done.add(p) {
				continue
			}
			left := distance(p, to)
			if left <= 2*w.Width && goal.tile(keyOf(p)).has(p) {
				return least + excess, to, true
			}
			if g := left + int(abs(p[2]-to[2])); g < gap {
				gap, nearest = g, w.Feet(p)
			}
			moves = w.moves(moves[:0], p)
			for _, q := range moves {
				push(q, least+excess-left+1)
			}
		}
		stacks[excess] = nil
	}
	return 0, nearest, false
}

// apart reports whether it is quickly shown that nothing open joins two groups of voxels.
func (w *walk) apart(open func(world.Pos) *tile, region world.Box, a, b []world.Pos) bool {
	const patience = 1000 // chunks: this only chooses the words of an answer
	for _, pair := range [][2][]world.Pos{{b, a}, {a, b}} {
		f := newFlood(open, region)
		for _, p := range pair[0] {
			f.seed(p)
		}
		met := func() bool {
			return slices.ContainsFunc(pair[1], func(p world.Pos) bool { return f.tile(keyOf(p)).has(p) })
		}
		if f.run(w.ctx, func() bool { return len(f.pools) > patience || met() }) || met() {
			return !met()
		}
	}
	return false
}
