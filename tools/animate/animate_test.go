package animate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/world"
	"karst/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dot(id world.MaterialID) world.Sculpt { return scenetest.Block(world.Cube(world.Pos{}, 1), id) }

// The twin is a flip book: the material of each frame's one voxel.
func TestFramesAreAddedAndDeletedAsInAFlipBook(t *testing.T) {
	model, book := &world.Prefab{Voxels: dot(1)}, []world.MaterialID{1, 2, 3, 4}
	for i, id := range book[1:] {
		model.Later = append(model.Later, &world.Prefab{From: i + 1, Voxels: dot(id)})
	}
	one, linked := scene.NewPrefab(world.Placement{Prefab: model}), scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{5}})
	d, r := must(scene.New(worldtest.Blank(4)).Put(one, linked)), rand.New(rand.NewPCG(1, 1))
	for range 40 {
		frame := r.IntN(len(book))
		d = must(d.AtFrame(t.Context(), frame))
		if roll := r.IntN(5); roll < 2 && len(book) > 1 {
			d, book = must(DeleteFrame(t.Context(), d, one.ID)), slices.Delete(book, frame, frame+1)
		} else {
			d, book = must(AddFrame(t.Context(), d, one.ID, roll != 4)), slices.Insert(book, frame+1, map[bool]world.MaterialID{true: book[frame]}[roll != 4])
		}
		var got []world.MaterialID
		for frame := range d.Frames() {
			got = append(got, world.NewView(must(d.AtFrame(t.Context(), frame)).World).At(world.Pos{5}))
		}
		if !slices.Equal(got, book) {
			t.Fatalf("the linked copy plays %v, want %v", got, book)
		}
	}
}

func TestAKeyPastTheEndLengthensItAndALockGuardsKeys(t *testing.T) {
	light := scene.Light.New([3]float64{})
	d := must(scene.New(world.New()).Put(light)).WithSettings(func(s *scene.Settings) { s.Animation.Length = 4 })
	d = must(Key(t.Context(), must(d.AtFrame(t.Context(), 9)), []Lane{{Object: light.ID}}))
	locked := must(objects.SetLocked(d, []scene.ID{light.ID}, true).Do(t.Context(), nil))
	if _, err := MoveKeys(t.Context(), locked, []Lane{{Object: light.ID}}, 9, 2); d.Frames() != 10 || !errors.Is(err, objects.ErrLocked) {
		t.Errorf("%d frames, and %v", d.Frames(), err)
	}
}
