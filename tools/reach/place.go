package reach

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// A Spot is where a way begins or ends: a voxel that the feet are at, or an entity that the body touches.
type Spot struct {
	Feet   world.Pos
	entity *scene.Entity
	name   string // of one in a chart, which goes by its place in the world
}

// AtFeet returns the spot of a voxel.
func AtFeet(feet world.Pos) Spot { return Spot{Feet: feet} }

// At returns the spot of an object. That of a spawn is its feet.
func At(e scene.Entity) Spot {
	if e.Kind == scene.Spawn {
		return AtFeet(e.Feet())
	}
	return Spot{Feet: world.PosAt(e.Shape().Pose.At), entity: &e}
}

func (s Spot) String() string {
	if s.name != "" {
		return s.name
	}
	if s.entity != nil {
		return fmt.Sprintf("%q", s.entity.Name)
	}
	return s.Feet.String()
}

// over returns the places that put feet at a voxel, at rest or not.
func (g *Ground) over(feet world.Pos) (places []world.Pos) {
	step := int32(g.Body.Step)
	clearTo := func(sign int32) int32 {
		n := int32(0)
		for n < step && !g.Solid(above(feet, sign*(n+1))) {
			n++
		}
		return feet[2] + sign*n
	}
	box := corners(g.Body, world.Cube(feet, 1))
	box.Min[2] = clearTo(-1)
	// Counted from the floor, so that feet given a little too high get no lift up a ledge.
	box.Max[2] = min(clearTo(1), box.Min[2]+step) + 1
	for p := range box.Positions {
		if !g.blocked.has(p) {
			places = append(places, p)
		}
	}
	return places
}

// rests reports whether the body can stay at a place.
func (g *Ground) rests(p world.Pos) bool { return g.Stops(p) && !g.Drowns(p) }

// resting yields the places of rest in a box.
func (g *Ground) resting(box world.Box) iter.Seq[world.Pos] {
	return func(yield func(world.Pos) bool) {
		for key := range box.Coarsen(world.ChunkShift).Positions {
			if g.stopped() {
				return
			}
			if g.blocked.tile(key) == full {
				continue
			}
			for i, heights := range full.within(key, box) {
				if heights == 0 {
					continue
				}
				for p := range placesOf(footOf(key, i), heights&g.stops(footOf(key, i))) {
					if !g.Drowns(p) && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// touching returns the places of rest from which the body has an entity.
func (g *Ground) touching(e scene.Entity) []world.Pos {
	return slices.DeleteFunc(slices.Collect(g.resting(g.zone(e).Intersect(g.bounds))), func(p world.Pos) bool { return !g.Touches(e, p) })
}

// setDown returns where a body that is put at a spot comes to rest, or else why it cannot. The spot is called name.
func (g *Ground) setDown(name string, s Spot) ([]world.Pos, string) {
	feet, b := s.Feet, g.Body
	if s.entity != nil {
		places := g.touching(*s.entity)
		if len(places) == 0 {
			return nil, fmt.Sprintf("the %s %v is buried, or has no floor within reach", name, s)
		}
		return places, ""
	}
	switch {
	case g.rock.has(feet):
		return nil, fmt.Sprintf("the %s %v is inside rock; give the air voxel above the floor", name, s)
	case g.Solid(feet):
		return nil, fmt.Sprintf("the %s %v is inside a door that is shut", name, s)
	}
	places := g.over(feet)
	for len(places) == 0 && feet[2] > g.bounds.Min[2] && !g.Solid(above(feet, -1)) && g.ctx.Err() == nil {
		feet[2]-- // it was given just under a ceiling
		places = g.over(feet)
	}
	var seen set
	var resting []world.Pos
	drowns := false
	for _, p := range places {
		p, ok := g.drop(p)
		if ok && g.Drowns(p) {
			drowns = true
		} else if ok && seen.add(p) {
			resting = append(resting, p)
		}
	}
	switch {
	case len(places) == 0:
		return nil, fmt.Sprintf("the %s %v is too low or too narrow for a body %d high and %d wide", name, s, b.Headroom(), b.Width)
	case len(resting) > 0:
		return resting, ""
	case drowns:
		return nil, fmt.Sprintf("the %s %v is in water over %d deep, and the body does not swim", name, s, g.wade())
	}
	return nil, fmt.Sprintf("the %s %v has no floor under it", name, s)
}

// goals returns the places at which the body has got to a spot, or else why there are none.
func (g *Ground) goals(s Spot) ([]world.Pos, string) {
	defer func(left bool) { g.left = left }(g.left)
	sunk, reason := g.setDown("goal", s)
	if reason != "" || s.entity != nil {
		return sunk, reason
	}
	if places := slices.DeleteFunc(g.over(s.Feet), func(p world.Pos) bool { return !g.rests(p) }); len(places) > 0 {
		return places, ""
	}
	for drop := range int32(g.Body.Step) + 2 {
		if g.water.has(above(s.Feet, -drop)) {
			return sunk, "" // on water, the body is as far in as it sinks
		}
	}
	return nil, fmt.Sprintf("the goal %v is over a step above any floor with room to stand", s)
}

// NearestStand is [Ground.NearestStand] for a world that has no objects.
func NearestStand(v world.View, b scene.Body, feet world.Pos, radius int32) (corner world.Pos, ok bool) {
	return NewLevel(v, b, scene.Gameplay{}).Ground(nil).NearestStand(feet, radius)
}

// NearestStand returns the place of rest whose feet are nearest to a voxel, and at most radius voxels from it along any axis.
// It looks through rock.
func (g *Ground) NearestStand(feet world.Pos, radius int32) (corner world.Pos, ok bool) {
	wanted := feet.Sub(g.Body.Feet(world.Pos{}))
	for r := min(8, radius); ; r = min(2*r, radius) {
		best := int64(math.MaxInt64)
		for p := range g.resting(world.Cube(wanted, 1).Grow(r)) {
			if far := apart(p, wanted); far < best {
				corner, best, ok = p, far, true
			}
		}
		if best <= square(r) || r == radius {
			return corner, ok
		}
	}
}
