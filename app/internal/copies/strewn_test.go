package copies

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"

	"karst/internal/memo"
	"karst/scene"
	"karst/tools/objects"
	"karst/vox/prefab"
	"karst/world"
)

var background = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The layouts give each copy a square of ground, so many times as wide as the model.
var layouts = []struct {
	name  string
	pitch float64
}{{"apart", 1.5}, {"overlapping", 0.5}}

// strewn returns copies of a built-in prefab at uneven places, with quarter turns.
func strewn(n int, pitch float64) *scene.Document {
	d, model, err := must(prefab.Find(background, "pillar", nil)).Adopt(scene.New(world.New()))
	if err != nil {
		panic(err)
	}
	r, side, all := rand.New(rand.NewPCG(1, 2)), int(math.Ceil(math.Sqrt(float64(n)))), make([]scene.Object, n)
	step := int32(pitch * float64(model.Voxels.Bounds().Size()[0]))
	for i := range all {
		at := world.Pos{int32(i%side)*step + r.Int32N(step/3), int32(i/side)*step + r.Int32N(step/3), r.Int32N(8)}
		all[i] = scene.NewPrefab(world.Placement{Prefab: model, At: at, Turn: [3]float64{2: float64(90 * r.IntN(4))}})
	}
	return must(objects.Add(d, all...).Do(background, nil))
}

func liveHeap() float64 {
	memo.Forget()
	runtime.GC()
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// weigh returns the bytes that only a document keeps alive.
func weigh(d **scene.Document) float64 {
	with := liveHeap()
	*d = nil
	return with - liveHeap()
}

// shown makes the chunks that a change has touched, as the viewport would.
func shown(store *world.Store, was, is *scene.Document) {
	changed, _ := is.World.ChangedSince(was.World)
	for chunk := range changed {
		store.Chunk(is.World, world.ChunkKey{Pos: chunk})
	}
}

// heap returns a model of many cubes in two materials.
func heap(edge int32) *world.Prefab {
	var s world.Sculpt
	r := rand.New(rand.NewPCG(3, 4))
	for i := range int(edge) {
		at := world.Pos{r.Int32N(edge - edge/4), r.Int32N(edge - edge/4), r.Int32N(edge - edge/4)}
		s = s.Apply(world.Edit{Op: world.Add, Shape: world.Cube(at, 1+r.Int32N(edge/4)), Material: world.MaterialID(1 + i%2)})
	}
	return &world.Prefab{Name: "Heap", Voxels: s}
}
