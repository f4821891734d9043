package vox

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"karst/world"
)

func TestMergeIntoShiftsByAnyOffset(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 5))
			_, scene := trip(t, fill(randomWorld(r, 40), box(-9, -9, -9, 17, 17, 9), 1), ExportOptions{})
			under, at := randomWorld(r, 40), randomPos(r, 20).Shl([]int{0, 0, 0, 3, 6, 20}[seed%6])
			want := looksOf(under, world.Pos{})
			maps.Copy(want, looksOf(scene.World, at))
			sameCells(t, looksOf(must(scene.MergeInto(under, "thing", at)), world.Pos{}), want)
		})
	}
}

func TestMergeIntoKeepsSolidRockShared(t *testing.T) {
	scene := &Scene{World: fill(worldOf(stone), world.Cube(world.Pos{}, 192), 1)}
	v := world.NewView(must(scene.MergeInto(world.New(), "", world.Pos{-3, 5, 1})))
	sum := must(v.Summarise(t.Context(), world.Everywhere))
	if _, uniform := v.Chunk(world.ChunkKey{Pos: world.Pos{1, 1, 1}}).Uniform(); !uniform || sum.Voxels != 192*192*192 || sum.Bounds != box(-3, 5, 1, 189, 197, 193) {
		t.Errorf("%d voxels in %v, uniform %v", sum.Voxels, sum.Bounds, uniform)
	}
}

func TestMergeIntoAddsLayersAndOnlyUsedMaterials(t *testing.T) {
	scene := must(ReadFile(t.Context(), "testdata/cases/hidden-node-group-layer.vox", Options{}))
	once := must(scene.MergeInto(worldOf(stone), "hut", world.Pos{}))
	twice := must(scene.MergeInto(once, "hut", world.Pos{9}))
	if len(once.Materials) != 2+2 || len(twice.Materials) != len(once.Materials) {
		t.Errorf("%d materials, then %d", len(once.Materials), len(twice.Materials))
	}
	for i, l := range scene.World.Layers {
		if got := once.Layers[1+i]; got.Name != "hut: "+l.Name || got.Hidden != l.Hidden || once.LayerIndex(got.ID) != 1+i {
			t.Errorf("layer %q arrived as %+v", l.Name, got)
		}
	}
}

func TestMergeIntoRefusesWhatCannotFit(t *testing.T) {
	scene := must(decodeBytes(t, voxFile(150, solidModel(4)), Options{}))
	if _, err := scene.MergeInto(world.New(), "", world.Pos{world.Limit - 1}); !errors.As(err, new(*LimitError)) {
		t.Errorf("got %v", err)
	}
	full := world.New().WithMaterials(make(world.Materials, 1<<16))
	if _, err := scene.MergeInto(full, "", world.Pos{}); !errors.Is(err, world.ErrTooManyMaterials) || len(full.Layers) != 0 {
		t.Errorf("got %v", err)
	}
}
