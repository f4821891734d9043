package materials

import (
	"math/rand/v2"
	"testing"

	"karst/scene"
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
