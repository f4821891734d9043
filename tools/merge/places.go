package merge

import (
	"maps"
	"slices"
	"strings"

	"karst/internal/words"
	"karst/world"
)

// A Class is what became of a voxel. Zero is nothing.
type Class = world.MaterialID

// The classes.
const (
	Added     Class = 1 + iota // air became solid
	Removed                    // solid became air
	Repainted                  // solid became another material
)

// Counts are numbers of voxels.
type Counts struct{ Added, Removed, Repainted int64 }

// Total returns their sum.
func (c Counts) Total() int64 { return c.Added + c.Removed + c.Repainted }

// String names those that are not zero, as in "12 added, 1,480 removed".
func (c Counts) String() string {
	var parts []string
	for i, n := range []int64{c.Added, c.Removed, c.Repainted} {
		if n > 0 {
			parts = append(parts, words.Grouped(n)+[]string{" added", " removed", " repainted"}[i])
		}
	}
	if parts == nil {
		return "unchanged"
	}
	return strings.Join(parts, ", ")
}

func (c Counts) plus(d Counts) Counts {
	return Counts{c.Added + d.Added, c.Removed + d.Removed, c.Repainted + d.Repainted}
}

// classify returns the class of each voxel that differs between two bricks, within a mask, and their numbers.
func classify(a, b *world.Brick, within world.Mask) (*world.Brick, Counts) {
	changed := and(differ(a, b), within)
	if changed.Empty() {
		return nil, Counts{}
	}
	added, removed := minus(changed, *a.Solid()), minus(changed, *b.Solid())
	repainted := minus(changed, or(added, removed))
	counts := Counts{int64(added.Count()), int64(removed.Count()), int64(repainted.Count())}
	return world.BrickOf([]world.Part{{Material: Added, Mask: added}, {Material: Removed, Mask: removed}, {Material: Repainted, Mask: repainted}}), counts
}

// A Place is the box about changed voxels that lie near one another.
type Place struct {
	Box world.Box
	Counts
}

func (p Place) plus(q Place) Place { return Place{p.Box.Union(q.Box), p.Counts.plus(q.Counts)} }

// spotShift sets how near: changes that are under 16 voxels apart are always one place, and those over 32 apart never.
const spotShift = 4

// spots gathers changes by the cube of 2^spotShift voxels that they are in.
type spots map[world.Pos]Place

// add notes some voxels of the brick at a corner.
func (s spots) add(corner world.Pos, m world.Mask, counts Counts) {
	if !m.Empty() {
		at := corner.Shr(spotShift)
		s[at] = s[at].plus(Place{m.Bounds().Moved(corner), counts})
	}
}

// places joins the spots that touch, and returns with the places the index of each spot's.
func (s spots) places() (all []Place, of map[world.Pos]int) {
	of = make(map[world.Pos]int, len(s))
	for _, first := range slices.SortedFunc(maps.Keys(s), world.Pos.Compare) {
		if _, taken := of[first]; taken {
			continue
		}
		var place Place
		of[first] = len(all)
		for queue := []world.Pos{first}; len(queue) > 0; queue = queue[1:] {
			place = place.plus(s[queue[0]])
			for near := range world.Cube(queue[0].Offset(-1), 3).Positions {
				if _, changed := s[near]; changed {
					if _, taken := of[near]; !taken {
						of[near], queue = len(all), append(queue, near)
					}
				}
			}
		}
		all = append(all, place)
	}
	return all, of
}
