package scene_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"karst/internal/memo"
	"karst/projects"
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

// BenchmarkCopiesHeld times loading. It reports the live heap of a document as it is made, once
// every level has been drawn, and as it is loaded, and the size of its file.
func BenchmarkCopiesHeld(b *testing.B) {
	for _, layout := range layouts {
		for _, n := range []int{1, 100, 10000} {
			b.Run(fmt.Sprint(layout.name, "/", n), func(b *testing.B) {
				d, path := strewn(n, layout.pitch), filepath.Join(b.TempDir(), "copies.karst")
				made := weigh(&d)
				d = strewn(n, layout.pitch)
				for key := range world.NewView(d.World).Keys(world.Everywhere, world.MaxStreamLevel) {
					d.World.Layers[0].Sculpt.Patch(key)
				}
				if err := projects.Write(background, path, projects.State{Steps: []scene.Step{{Label: "Place", Document: d}}}, nil); err != nil {
					b.Fatal(err)
				}
				drawn := weigh(&d)
				for b.Loop() {
					state, _, err := projects.Read(path, nil)
					if err != nil {
						b.Fatal(err)
					}
					d = state.Document()
				}
				b.ReportMetric(made/1e3, "kB-made")
				b.ReportMetric(drawn/1e3, "kB-drawn")
				b.ReportMetric(weigh(&d)/1e3, "kB-loaded")
				b.ReportMetric(float64(must(os.Stat(path)).Size())/1e3, "kB-file")
			})
		}
	}
}

// shown makes the chunks that a change has touched, as the viewport would.
func shown(store *world.Store, was, is *scene.Document) {
	changed, _ := is.World.ChangedSince(was.World)
	for chunk := range changed {
		store.Chunk(is.World, world.ChunkKey{Pos: chunk})
	}
}

func BenchmarkCopiesChanged(b *testing.B) {
	for _, layout := range layouts {
		for _, n := range []int{100, 10000} {
			d := strewn(n, layout.pitch)
			var all []scene.Placed
			for p := range d.Objects.Shown(scene.Prefab) {
				all = append(all, p)
			}
			side := int(math.Sqrt(float64(n)))
			for _, c := range []struct {
				name string
				plan func(scene.Placed) objects.Plan
			}{
				{"move", func(p scene.Placed) objects.Plan {
					return objects.Transform(d, []scene.ID{p.ID}, scene.PoseAt([3]float64{3, 1, 0}))
				}},
				{"place", func(p scene.Placed) objects.Plan {
					placement := scene.PlacementOf(p)
					placement.At[0] += 5
					return objects.Add(d, scene.NewPrefab(placement))
				}},
				{"hide", func(p scene.Placed) objects.Plan { return objects.SetHidden(d, []scene.ID{p.ID}, true) }},
				{"delete", func(p scene.Placed) objects.Plan { return objects.Remove(d, p.ID) }},
				{"pick", nil},
			} {
				b.Run(fmt.Sprint(layout.name, "/", c.name, "/", n), func(b *testing.B) {
					store := world.NewStore(world.StoreOptions{})
					for i := 0; b.Loop(); i++ {
						p := all[(2+i%6)*side+2+i/6%6] // the same 36, with neighbours on all sides
						if c.plan != nil {
							shown(store, d, must(c.plan(p).Do(background, nil)))
						} else if _, found := objects.Owner(d, scene.PlacementOf(p).At); !found {
							b.Fatal("nothing is at the foot of a copy")
						}
					}
				})
			}
		}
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

// BenchmarkModel places one model on the corner of a chunk, and dabs at one that has four turned copies.
func BenchmarkModel(b *testing.B) {
	for _, edge := range []int32{64, 256} {
		model, empty := heap(edge), scene.New(world.New())
		b.Run(fmt.Sprint("place/", edge), func(b *testing.B) {
			for b.Loop() {
				memo.Forget()
				shown(world.NewStore(world.StoreOptions{}), empty, must(empty.Put(scene.NewPrefab(world.Placement{Prefab: model}))))
			}
		})
		b.Run(fmt.Sprint("dab/", edge), func(b *testing.B) {
			d, store, copies := empty, world.NewStore(world.StoreOptions{}), make([]scene.Object, 4)
			for i := range copies {
				copies[i] = scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{int32(i)*601 + 3, 5, 7}, Turn: [3]float64{2: float64(90 * i)}, Mirror: [3]bool{i == 3}})
			}
			d = must(d.Put(copies...))
			shown(store, empty, d)
			for i := int32(0); b.Loop(); i++ {
				edited := *d.Objects.Get(copies[0].ID).Prefab
				edited.Voxels = edited.Voxels.Apply(world.Edit{Op: world.Add, Shape: world.Cube(world.Pos{20 + i%16, 30, 30}, 4), Material: world.MaterialID(3 + i%5)})
				for j := range copies {
					copies[j] = *d.Objects.Get(copies[j].ID)
					copies[j].Prefab = &edited
				}
				next := must(d.Put(copies...))
				shown(store, d, next)
				d = next
			}
		})
	}
}
