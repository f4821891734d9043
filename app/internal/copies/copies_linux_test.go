package copies

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"karst/internal/memo"
	"karst/projects"
	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// clocked starts to count the CPU time of all threads, which unlike the clock's does not depend on what else runs. The result reports it.
func clocked(b *testing.B) (report func()) {
	now := func() float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e3
	}
	runtime.GC()
	start := now()
	return func() { b.ReportMetric((now()-start)/float64(b.N), "CPU-µs/op") }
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
				report := clocked(b)
				for b.Loop() {
					state, _, err := projects.Read(path, nil)
					if err != nil {
						b.Fatal(err)
					}
					d = state.Document()
				}
				report()
				b.ReportMetric(made/1e3, "kB-made")
				b.ReportMetric(drawn/1e3, "kB-drawn")
				b.ReportMetric(weigh(&d)/1e3, "kB-loaded")
				b.ReportMetric(float64(must(os.Stat(path)).Size())/1e3, "kB-file")
			})
		}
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
			side, store := int(math.Sqrt(float64(n))), world.NewStore(world.StoreOptions{})
			inView := world.NewView(d.World) // holds the chunks about those that change, as the viewport does
			for key := range inView.Keys(world.Cube(world.Pos{}, 512).Grow(64), 0) {
				inView.Chunk(key)
			}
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
					defer clocked(b)()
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
			runtime.KeepAlive(inView)
		}
	}
}

// BenchmarkModel places one model on the corner of a chunk, and dabs at one that has four turned copies.
func BenchmarkModel(b *testing.B) {
	for _, edge := range []int32{64, 256} {
		model, empty := heap(edge), scene.New(world.New())
		b.Run(fmt.Sprint("place/", edge), func(b *testing.B) {
			defer clocked(b)()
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
			defer clocked(b)()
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
