package procgen

import (
	"fmt"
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
