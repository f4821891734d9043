package carve

import (
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene/posed"
	"karst/scene/scenetest"
	"karst/world"
)

func afresh(t testing.TB, all ...world.Tunnel) world.Sculpt {
	var changed [][2]world.Tunnel
	for _, tunnel := range all {
		changed = append(changed, [2]world.Tunnel{{}, tunnel})
	}
	s, err := Again(t.Context(), world.Sculpt{}, all, changed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func dense(s world.Sculpt) voxels {
	v := voxels{box: posed.Bounds(s).Grow(2)}
	v.air = make([]bool, v.index(v.box.Max.Offset(-1))+1)
	for at := range s.Chunks() {
		for i, b := range s.Patch(world.ChunkKey{Pos: at}).Carved.Bricks {
			for p := range b.Solid().Positions {
				v.air[v.index(at.Shl(world.ChunkShift).Add(world.BrickCorner(i)).Add(p))] = true
			}
		}
	}
	return v
}

func TestACoatCoversEveryWallAndDigsNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for n := range 5 {
		tunnel := scenetest.RandomTunnel(r)
		bare := afresh(t, tunnel)
		tunnel.Coat = world.Coat{Floor: 2, Wall: 3, Ceiling: 4, Depth: 1 + n%MaxCoatDepth}
		s := afresh(t, tunnel)
		for chunk := range s.ChangedSince(bare) {
			if key := (world.ChunkKey{Pos: chunk}); !s.Patch(key).Carved.Equal(bare.Patch(key).Carved) {
				t.Fatalf("tunnel %d: the coat changes the air of %v", n, key)
			}
		}
		air := dense(s)
		for p := range air.box.Positions {
			if !air.at(p) && slices.ContainsFunc(world.Faces[:], func(step world.Pos) bool { return air.at(p.Add(step)) }) && s.Patch(world.ChunkAt(p, 0)).Painted.At(p) == world.Air {
				t.Fatalf("tunnel %d: the wall is bare at %v", n, p)
			}
		}
	}
}

func TestACoatHasItsPartsAndItsDepth(t *testing.T) {
	for depth := int32(1); depth <= MaxCoatDepth; depth++ {
		s := afresh(t, world.Tunnel{Points: []world.TunnelPoint{scenetest.Point(-40, 0, 0, 20), scenetest.Point(40, 0, 0, 20)}, Coat: world.Coat{Floor: 2, Wall: 3, Ceiling: 4, Depth: int(depth)}})
		for p, want := range map[world.Pos]world.MaterialID{
			{0, 0, -20 - depth}: 2, {0, 19 + depth, 0}: 3, {0, 0, 19 + depth}: 4, {0, 0, -22 - depth}: 0, {0, 21 + depth, 0}: 0, {0, 0, 19}: 0,
		} {
			if got := s.Patch(world.ChunkAt(p, 0)).Painted.At(p); got != want {
				t.Errorf("at a depth of %d, %v has the paint %d and not %d", depth, p, got, want)
			}
		}
	}
}

// afloat counts the rock that is not joined to the edge of the box.
func afloat(v voxels) (n int) {
	held := slices.Clone(v.air)
	held[0] = true
	for queue := []world.Pos{v.box.Min}; len(queue) > 0; queue = queue[1:] {
		for _, step := range world.Faces {
			if next := queue[0].Add(step); v.box.Contains(next) && !held[v.index(next)] {
				held[v.index(next)], queue = true, append(queue, next)
			}
		}
	}
	for _, h := range held {
		if !h {
			n++
		}
	}
	return n
}

func TestCrossingsLeaveNoSlivers(t *testing.T) {
	r, untidy := rand.New(rand.NewPCG(3, 0)), 0
	for n := range 3 {
		all := []world.Tunnel{scenetest.RandomTunnel(r), scenetest.RandomTunnel(r), scenetest.RandomTunnel(r)}
		for i := range all {
			all[i].Roughness = 1
		}
		before := dense(afresh(t, all...))
		for i := range all {
			all[i].Tidy = true
		}
		after, slivers, cleared := dense(afresh(t, all...)), afloat(before), 0
		for p := range before.box.Positions {
			if after.at(p) != before.at(p) {
				cleared++
			}
		}
		if untidy += slivers; afloat(after) != 0 || cleared != slivers {
			t.Errorf("crossing %d had %d voxels afloat; %d were changed, and %d are left", n, slivers, cleared, afloat(after))
		}
	}
	if untidy == 0 {
		t.Error("no crossing had a sliver to clear")
	}
}

func TestEditsOfDressedTunnelsGiveWhatCarvingAfreshDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	random := func(i int) world.Tunnel {
		tunnel := scenetest.RandomTunnel(r)
		tunnel.Tidy, tunnel.Coat = r.IntN(4) > 0, world.Coat{Floor: 2, Wall: world.MaterialID(3 + i), Depth: r.IntN(3)}
		if i == 0 {
			tunnel.Points, tunnel.Profile = []world.TunnelPoint{scenetest.Point(0, 0, 0, 30)}, world.FlatFloor
			tunnel.Pin = &world.Pin{Points: tunnel.Points, Pose: world.Placement{At: scenetest.RandomPos(r, 12), Turn: [3]float64{2: 45 * float64(r.IntN(3))}, Scale: 1}}
		}
		return tunnel
	}
	all := []world.Tunnel{random(0), random(1), random(2)}
	s := afresh(t, all...)
	for step := range 6 {
		i := step % len(all)
		was := all[i]
		if all[i] = random(i); i == 1 {
			all[i] = was
			all[i].Points = append(slices.Clone(was.Points[:len(was.Points)-1]), scenetest.RandomPoint(r))
		}
		s, _ = Again(t.Context(), s, all, [][2]world.Tunnel{{was, all[i]}}, nil)
		want := afresh(t, all...)
		for chunk := range s.ChangedSince(want) {
			if key := (world.ChunkKey{Pos: chunk}); !s.Patch(key).Equal(want.Patch(key)) {
				t.Fatalf("after step %d, %v differs", step, key)
			}
		}
	}
}

// BenchmarkDragDressed drags the middle point of tunnels of 100 m and 1 km.
func BenchmarkDragDressed(b *testing.B) {
	for _, c := range []struct {
		name   string
		points int
		tidy   bool
		depth  int
	}{{"bare", 11, false, 0}, {"tidy", 11, true, 0}, {"coated", 11, true, 2}, {"coated and long", 101, true, 2}} {
		b.Run(c.name, func(b *testing.B) {
			was := scenetest.Winding(world.Arch, 20)
			for i := len(was.Points); i < c.points; i++ {
				was.Points = append(was.Points, scenetest.Point(92*float64(i), 0, 0, 20))
			}
			was.Tidy, was.Coat = c.tidy, world.Coat{Floor: 2, Wall: 3, Ceiling: 4, Depth: c.depth}
			s, is := afresh(b, was), was
			is.Points = slices.Clone(was.Points)
			is.Points[5].At[1] += 9
			for b.Loop() {
				_, _ = Again(b.Context(), s, []world.Tunnel{is}, [][2]world.Tunnel{{was, is}}, nil)
			}
		})
	}
}
