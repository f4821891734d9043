package procgen

import (
	"fmt"
	"testing"

	"karst/scene"       //nolint:depguard // for the level that is walked
	"karst/tools/reach" //nolint:depguard // only the tests walk the caves
	"karst/world"
)

// floorUnder returns the voxel that a foot would stand in under a station, on the bed of any water.
func floorUnder(v world.View, p world.Pos) world.Pos {
	for range 80 {
		if v.World.Materials[v.At(p.Sub(world.Pos{0, 0, 1}))].Collides() && v.At(p.Sub(world.Pos{0, 0, 1})) != world.Air {
			break
		}
		p[2]--
	}
	return p
}

// checkCaves holds the voxels to a network, at the stations that are chosen: they lie in air, and a person walks each leg
// between two walkable ones both ways, without leaving its side.
func checkCaves(t *testing.T, label string, w *world.World, n Network, chosen func(i int) bool) {
	t.Helper()
	v, faults := world.NewView(w), 0
	fault := func(format string, values ...any) {
		if t.Helper(); faults < 6 {
			t.Errorf(label+": "+format, values...)
		}
		faults++
	}
	for i, s := range n.Stations {
		if chosen(i) && v.At(s.At) != world.Air {
			fault("station %+v is in %s", s, w.Materials[v.At(s.At)].Name)
		}
	}
	var level *reach.Level
	for k, l := range n.Legs {
		if k%200 == 0 {
			level = reach.NewLevel(v, reach.Person, scene.Gameplay{})
		}
		a, b := n.Stations[l[0]], n.Stations[l[1]]
		if long := apart(a.At, b.At); long > 40 {
			fault("the leg from %+v is %.0f long", a, long)
		}
		if !a.Walkable || !b.Walkable || !chosen(l[0]) {
			continue
		}
		from, to := floorUnder(v, a.At), floorUnder(v, b.At)
		for range 2 {
			question := reach.Question{From: reach.AtFeet(from), To: reach.AtFeet(to), Region: world.Cube(from, 1).Union(world.Cube(to, 1)).Grow(16)}
			if answer, err := level.Route(t.Context(), question); err != nil || !answer.Reachable {
				fault("no way from %v to %v, between %+v and %+v: %s %v", from, to, a, b, answer.Reason, err)
				break
			}
			from, to = to, from
		}
	}
	if faults > 0 {
		t.Errorf("%s: %d faults in %d stations", label, faults, len(n.Stations))
	}
}

// walkedFrom returns the stations that walkable ones join to some.
func walkedFrom(n Network, from ...int) map[int]bool {
	next, reached := neighbours(n), map[int]bool{}
	for ; len(from) > 0; from = from[1:] {
		if i := from[0]; !reached[i] && n.Stations[i].Walkable {
			reached[i], from = true, append(from, next[i]...)
		}
	}
	return reached
}

// Without -seeds it tries a sample of the stations of one seed.
func TestStationsLieInAirAndTheWalkableOnesAreWalked(t *testing.T) {
	for seed := range int64(*seeds) {
		for _, name := range cavesTemplates {
			t.Run(fmt.Sprint(name, "/", seed+1), func(t *testing.T) {
				t.Parallel()
				walkTemplate(t, name, seed+1)
			})
		}
	}
}

func walkTemplate(t *testing.T, name string, seed int64) {
	template := mustTemplate(t, name, seed)
	n, label := networkOf(t, template), fmt.Sprint(name, " ", seed)
	checkCaves(t, label, template.World, n, func(i int) bool { return *seeds > 1 || i < 60 || i%40 == 0 })
	// A neighbouring catchment has its own spring, so walks may start there too.
	starts, levels := []int{0}, map[int]bool{}
	for i := range walkedFrom(n, 0) {
		levels[n.Stations[i].Level] = true
	}
	for i, s := range n.Stations {
		if s.Entrance && s.Level == 0 {
			starts = append(starts, i)
		}
	}
	reached := walkedFrom(n, starts...)
	for i, s := range n.Stations {
		if s.Walkable != reached[i] {
			t.Fatalf("%s: %+v is not joined to a way in", label, s)
		}
	}
	if walked := len(walkedFrom(n, 0)); len(levels) < 2 || walked < len(n.Stations)/2 {
		t.Errorf("%s: %d of %d stations are walked to from the first, on levels %v", label, walked, len(n.Stations), levels)
	}
}
