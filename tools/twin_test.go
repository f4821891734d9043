package tools

import (
	"maps"
	"math/rand/v2"
	"testing"

	"karst/world"
)

// voxels is the plain twin of a world: a material for each solid voxel.
type voxels map[world.Pos]world.MaterialID

func (v voxels) fill(b world.Box, id world.MaterialID) voxels {
	for p := range b.Positions {
		if v[p] = id; id == world.Air {
			delete(v, p)
		}
	}
	return v
}

func (v voxels) bounds() (b world.Box) {
	for p := range v {
		b = b.Union(world.Cube(p, 1))
	}
	return b
}

func (v voxels) sculpt() (s world.Sculpt) {
	for p, id := range v {
		s = s.Apply(world.Edit{Op: world.Add, Shape: world.Cube(p, 1), Material: id})
	}
	return s
}

func (v voxels) prefab(source string) *world.Prefab {
	return &world.Prefab{Name: source, Source: source, Voxels: v.sculpt()}
}

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

func block(b world.Box, id world.MaterialID) world.Sculpt {
	return world.Sculpt{}.Apply(world.Edit{Op: world.Add, Shape: b, Material: id})
}

const rock world.MaterialID = 99

func rockWorld(b world.Box) *world.World {
	return world.New().Push(world.Layer{Name: "Rock", Sculpt: block(b, rock)})
}

func read(w *world.World) voxels {
	all, view := voxels{}, world.NewView(w)
	for key := range view.Keys(world.Everywhere, 0) {
		for i, b := range view.Chunk(key).Bricks {
			for p := range b.Solid().Positions {
				all[key.Corner().Add(world.BrickCorner(i)).Add(p)] = b.At(p)
			}
		}
	}
	return all
}

func same(t *testing.T, what string, got, want voxels) {
	t.Helper()
	if maps.Equal(got, want) {
		return
	}
	for _, side := range []voxels{got, want} {
		for p := range side {
			if got[p] != want[p] {
				t.Fatalf("%s: voxel %v is %d, want %d (%d voxels, want %d)", what, p, got[p], want[p], len(got), len(want))
			}
		}
	}
}

func randomPos(r *rand.Rand, reach int32) world.Pos {
	return world.Pos{r.Int32N(2*reach+1) - reach, r.Int32N(2*reach+1) - reach, r.Int32N(2*reach+1) - reach}
}

func randomModel(r *rand.Rand) voxels {
	v := voxels{}
	for range 1 + r.IntN(5) {
		corner := randomPos(r, 7)
		v.fill(world.Box{Min: corner, Max: corner.Add(randomPos(r, 4).Offset(5))}, world.MaterialID(1+r.IntN(5)))
	}
	return v
}

var faces = []world.Pos{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

var corners = func() (all []world.Pos) {
	for p := range world.Cube(world.Pos{}, 1).Grow(1).Positions {
		all = append(all, p)
	}
	return all
}()

// flood returns what can be reached from a voxel by steps through open ones.
func flood(from world.Pos, steps []world.Pos, open func(world.Pos) bool) map[world.Pos]bool {
	seen := map[world.Pos]bool{from: true}
	for queue := []world.Pos{from}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			if p := queue[0].Add(step); !seen[p] && open(p) {
				seen[p], queue = true, append(queue, p)
			}
		}
	}
	return seen
}

func (v voxels) connected(steps []world.Pos) bool {
	for from := range v {
		return len(flood(from, steps, func(p world.Pos) bool { return v[p] != world.Air })) == len(v)
	}
	return false
}

func place(t testing.TB, w *world.World, placements ...world.Placement) (*world.World, Ref) {
	t.Helper()
	w, r, err := Place(w, placements...)
	if err != nil {
		t.Fatal(err)
	}
	return w, r
}

func stamped(t testing.TB, p world.Placement) voxels {
	t.Helper()
	w, _ := place(t, world.New(), p)
	return read(w)
}
