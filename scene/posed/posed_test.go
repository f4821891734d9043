package posed

import (
	"math/rand/v2"
	"testing"

	"karst/scene/scenetest"
	"karst/world"
)

func at(s world.Sculpt, p world.Pos) [3]world.MaterialID {
	patch := s.Patch(world.ChunkAt(p, 0))
	return [3]world.MaterialID{patch.Carved.At(p), patch.Solid.At(p), patch.Painted.At(p)}
}

func TestQuarterTurnsAndMirrorsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 12 {
		var s world.Sculpt
		for i := range 9 {
			s = s.Apply(world.Edit{Op: world.Op(i % 3), Shape: world.Sphere{Centre: scenetest.RandomPos(r, 8), Radius: 2 + 8*r.Float64()}, Material: world.MaterialID(1 + i)})
		}
		pose := world.Placement{At: scenetest.RandomPos(r, 500), Scale: 1}
		for axis := range 3 {
			pose.Turn[axis], pose.Mirror[axis] = float64(90*r.IntN(4)), r.IntN(2) == 0
		}
		m := By(pose)
		got := m.Sculpt(s)
		for p := range Bounds(s).Grow(1).Positions {
			centre := scenetest.Transform(pose, [3]float64{float64(p[0]) + 0.5, float64(p[1]) + 0.5, float64(p[2]) + 0.5})
			if to := world.PosAt(centre).Add(pose.At); at(got, to) != at(s, p) {
				t.Fatalf("under %+v, %v has %v and not %v", pose, to, at(got, to), at(s, p))
			}
		}
		back := m.Inverse().Sculpt(got)
		for chunk := range back.ChangedSince(s) {
			if key := (world.ChunkKey{Pos: chunk}); !back.Patch(key).Equal(s.Patch(key)) {
				t.Fatalf("under %+v, the inverse gives another %v", pose, key)
			}
		}
	}
}

// A ball of air with a coat one voxel thick, and a wall as thin across it.
func TestAFreeTurnLeavesNoSpecksOrHoles(t *testing.T) {
	const rock, paint, wall = 1, 2, 3
	ball := world.Sphere{Radius: 14}
	s := world.Sculpt{}.Apply(world.Edit{Op: world.Erase, Shape: ball})
	for p := range ball.Bounds().Positions {
		for _, step := range world.Faces {
			if at(s, p)[0] != world.Air {
				s = s.Apply(world.Edit{Op: world.Paint, Shape: world.Cube(p.Add(step), 1), Material: paint})
			}
		}
	}
	s = s.Apply(world.Edit{Shape: world.Box{Min: world.Pos{0, -17, -17}, Max: world.Pos{1, 17, 17}}, Material: wall})
	for _, turn := range [][3]float64{{2: 45}, {2: 17}, {20, 33, 71}} {
		pose := world.Placement{Turn: turn, Scale: 1}
		base := world.Sculpt{}.Apply(world.Edit{Shape: world.Box{}.Grow(64), Material: rock})
		v := world.NewView(world.New().Push(world.Layer{Sculpt: base}).Push(world.Layer{Sculpt: By(pose).Sculpt(s)}))
		from, beyond := world.PosAt(scenetest.Transform(pose, [3]float64{-7, 0, 0})), world.PosAt(scenetest.Transform(pose, [3]float64{7, 0, 0}))
		seen := map[world.Pos]bool{from: true}
		for queue := []world.Pos{from}; len(queue) > 0; queue = queue[1:] {
			for _, step := range world.Faces {
				next := queue[0].Add(step)
				if id := v.At(next); id == rock {
					t.Fatalf("turned by %v, bare rock shows at %v", turn, next)
				} else if id == world.Air && !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
		if seen[beyond] || len(seen) < 4500 {
			t.Errorf("turned by %v, half the ball has %d voxels, and leaks: %v", turn, len(seen), seen[beyond])
		}
	}
}
