package procgen

import (
	"fmt"
	"math"
	"testing"

	"karst/world"
)

// around lists the chunks of a level near the origin that have both rock and air, or those with no air.
func around(g world.Generator, level int, surface bool) (keys []world.ChunkKey) {
	reach := int32(max(6-level, 2))
	for p := range (world.Box{Min: world.Pos{-reach, -reach, -3}, Max: world.Pos{reach, reach, 3}}).Positions {
		key := world.ChunkKey{Level: level, Pos: p}
		if n := g.Generate(key).Solid.Count(); n > 0 && surface == (n < world.ChunkBricks*world.BrickVoxels) {
			keys = append(keys, key)
		}
	}
	return keys
}

// BenchmarkChunk times one chunk. Each pass over the chunks has a new
// generator, so planning caves and surveying land are counted.
func BenchmarkChunk(b *testing.B) {
	for _, name := range []string{"cavern", "terrain", "glade"} {
		spec := defaultSpec(b, name, 1)
		run := func(label string, level int, surface bool) {
			var keys []world.ChunkKey
			b.Run(fmt.Sprint(name, "/", label, level), func(b *testing.B) {
				g := mustNew(b, spec)
				if keys == nil {
					keys = around(g, level, surface)
				}
				b.ResetTimer()
				held := 0
				for i := range b.N {
					if i%len(keys) == 0 {
						b.StopTimer()
						g = mustNew(b, spec)
						b.StartTimer()
					}
					g.Generate(keys[i%len(keys)])
				}
				b.StopTimer()
				for _, key := range keys {
					held += g.Generate(key).Solid.Bytes()
				}
				b.ReportMetric(float64(held/len(keys)), "held-B/chunk")
			})
		}
		for level := range world.MaxStreamLevel + 1 {
			if name != "cavern" || level <= 4 { // beyond that no cave is open
				run("surface", level, true)
			}
		}
		run("buried", 0, false)
	}
}

func BenchmarkUntouched(b *testing.B) {
	g := mustNew(b, defaultSpec(b, "terrain", 1))
	for i := int32(0); b.Loop(); i++ {
		g.Untouched(world.ChunkKey{Pos: world.Pos{i & 255, i >> 8 & 255, 8}})
	}
}

func BenchmarkNewTemplate(b *testing.B) {
	for b.Loop() {
		mustTemplate(b, "cavern", 1)
	}
}

// BenchmarkFirstPicture makes, with a new generator, the chunks that the rays of a template's opening view pass through: two
// levels too coarse first, as the stream does, and then in full.
func BenchmarkFirstPicture(b *testing.B) {
	cavern, limestone := mustTemplate(b, "cavern", 1), mustTemplate(b, "limestone", 1)
	for _, c := range []struct {
		name   string
		spec   world.GeneratorSpec
		camera world.Camera
	}{
		{"cavern1", defaultSpec(b, "cavern", 1), world.Camera{Eye: [3]float64{-122, 0, 16}, Target: [3]float64{72, 2, 38}, FOV: 62}},
		{"cavern2", cavern.World.Layers[0].Generator.Spec(), cavern.Cameras[0]},
		{"limestone", limestone.World.Layers[0].Generator.Spec(), limestone.Cameras[0]},
	} {
		keys := map[world.ChunkKey]bool{}
		depths(world.NewView(world.New().Push(world.Layer{Generator: mustNew(b, c.spec)})), c.camera, 96, 54, func(ray world.Ray, hit world.Hit) {
			length := float32(math.Sqrt(float64(ray.Dir[0]*ray.Dir[0] + ray.Dir[1]*ray.Dir[1] + ray.Dir[2]*ray.Dir[2])))
			for far := float32(hit.Distance); far > 0; far -= 8 {
				p := ray.Cell.Add(world.Pos{int32(ray.Dir[0] * far / length), int32(ray.Dir[1] * far / length), int32(ray.Dir[2] * far / length)})
				keys[world.ChunkAt(p, 0)], keys[world.ChunkAt(p, 2)] = true, true
			}
		})
		for _, level := range []int{2, 0} {
			b.Run(fmt.Sprint(c.name, "/level", level), func(b *testing.B) {
				made := 0
				for b.Loop() {
					g := mustNew(b, c.spec)
					for key := range keys {
						if key.Level >= level && !g.Untouched(key) {
							g.Generate(key)
							made++
						}
					}
				}
				b.ReportMetric(float64(made/b.N), "chunks")
			})
		}
	}
}
