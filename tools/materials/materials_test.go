package materials

import (
	"maps"
	"math/rand/v2"
	"testing"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestUsageFollowsStrokesAndRemovalKeepsEveryVoxel(t *testing.T) {
	r, d := rand.New(rand.NewPCG(5, 6)), scene.New(worldtest.Blank(30))
	summary := func(d *scene.Document) world.Summary {
		return must(world.NewView(d.World).Summarise(t.Context(), world.Cube(world.Pos{-40, -40, -40}, 80)))
	}
	var usage Usage
	for range 40 {
		edit := world.Edit{Shape: world.Cube(world.Pos{r.Int32N(12) - 12, r.Int32N(12) - 12, -3}, 4+r.Int32N(20)), Material: world.MaterialID(1 + r.IntN(30))}
		d = d.WithWorld(d.World.Apply(0, edit))
		usage = must(usage.Of(t.Context(), d))
		want := summary(d)
		for id := range world.MaterialID(30) {
			if usage.Has(id+1) != (want.Counts[id+1] > 0) {
				t.Fatalf("material %d has %d voxels", id+1, want.Counts[id+1])
			}
		}
		thinned, _, err := RemoveUnused(t.Context(), d, usage, nil)
		if err != nil || summary(thinned).Hash != want.Hash || len(thinned.World.Materials) != 1+len(want.Counts) {
			t.Fatalf("%d materials are left of which %d are used, or the voxels changed: %v", len(thinned.World.Materials)-1, len(want.Counts), err)
		}
	}
}

func TestCoatsAndRoomsKeepTheirLook(t *testing.T) {
	w := worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-60, -60, -60}, 120), Material: 1})
	tunnel := scene.Tunnel.New([3]float64{})
	tunnel.Values = tunnel.Values.With("coat", property.Choice(1)).With("wall", property.Number(8))
	cube := func(id world.MaterialID) *world.Chunk {
		return world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{int32(id) * 3}, 3), Material: id}).Patch(world.ChunkKey{}).Solid
	}
	sculpting := scene.Sculpting.New([3]float64{0, 40, 40})
	sculpting.Prefab = &world.Prefab{Voxels: world.Sculpt{}.With(world.Pos{}, world.Patch{Carved: cube(1), Solid: cube(6), Painted: cube(7)})}
	d := must(scene.New(w).Put(tunnel, sculpting))
	counts := func(d *scene.Document) map[world.Material]int64 {
		all := map[world.Material]int64{}
		for id, n := range must(world.NewView(d.World).Summarise(t.Context(), d.World.Region())).Counts {
			all[d.World.Materials[id]] += n
		}
		return all
	}
	was := counts(d)
	thinned, _, err := RemoveUnused(t.Context(), d, Usage{}, nil)
	if len(was) != 4 || !maps.Equal(counts(must(thinned, err)), was) || len(thinned.World.Materials) != 5 {
		t.Errorf("%v became %v", was, counts(thinned))
	}
	for _, gone := range []world.MaterialID{6, 7, 8} {
		want := maps.Clone(was)
		want[w.Materials[3]] = want[w.Materials[gone]]
		delete(want, w.Materials[gone])
		if merged, _, err := Merge(t.Context(), d, gone, 3, nil); !maps.Equal(counts(must(merged, err)), want) {
			t.Errorf("merging %d gave %v", gone, counts(merged))
		}
	}
}
