package script

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/world"
)

func example(name string) *world.World {
	return over(world.New(), must(Load(background, filepath.Join("../../examples", name+Extension), Options{Seed: 1})))
}

// Projects depend on these. If one changes while its example has not, so has the language.
var recorded = map[string]string{
	"blossom":    "19308f0da665817885cf20278db6a3bc",
	"crossing":   "a08ac1ae42be9ed97d8c999612c477c5",
	"lighthouse": "fcda70c0ff64b254e8983144c7de7847",
	"mesas":      "052ff8b99980c08c1f992911a65b93c4",
}

func TestExamplesGiveTheirRecordedVoxels(t *testing.T) {
	if found := must(filepath.Glob("../../examples/*" + Extension)); len(found) != len(recorded) {
		t.Errorf("there are %d examples and %d hashes", len(found), len(recorded))
	}
	for name, want := range recorded {
		w := example(name)
		if got := summary(world.NewView(w)).Hash; got != want {
			t.Errorf("%s has the hash %s", name, got)
		}
		if w.Endless() != (name == "mesas") {
			t.Errorf("%s fills %v", name, w.Region())
		}
	}
}

func TestExamplesRunWithEveryPreset(t *testing.T) {
	for name := range recorded {
		g := topScript(example(name))
		for i, preset := range g.Info().Presets {
			spec := g.Spec()
			spec.Seed, spec.Params = int64(i+2), preset.Params
			if _, err := g.With(spec); err != nil {
				t.Errorf("%s, %s: %v", name, preset.Name, err)
			}
		}
	}
}

func TestChunksAreTheSameInAnyOrderOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	region, w := world.Cube(world.Pos{-64, -64, -64}, 128), example("lighthouse")
	parallel := world.NewView(w)
	must(parallel.Summarise(background, region))
	runtime.GOMAXPROCS(1)
	again, chunks := must(Reopen(topScript(w).Spec())), slices.Collect(region.Coarsen(world.ChunkShift).Positions)
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(chunks)) {
		if key := (world.ChunkKey{Pos: chunks[i]}); !again.Generate(key).Solid.Equal(parallel.Chunk(key)) {
			t.Errorf("%v differs", key)
		}
	}
}

func TestCoarseLevelsHoldTheFineOne(t *testing.T) {
	for _, name := range []string{"mesas", "blossom"} {
		v, coarse := world.NewView(example(name)), world.ChunkKey{Level: 1, Pos: world.Pos{-1, 0, 0}}
		var fine world.Sculpt
		for i := range 8 {
			fine = fine.With(coarse.Child(i).Pos, world.Patch{Solid: v.Chunk(coarse.Child(i))})
		}
		got, want, both := v.Chunk(coarse), fine.Patch(coarse).Solid, 0
		for i, b := range got.Bricks {
			both += b.Within(want.Brick(i).Solid()).Solid().Count()
		}
		if both == 0 || both*100 < want.Count()*88 || both*100 < got.Count()*88 {
			t.Errorf("%s has %d coarse cells, and %d from halving, of which %d are shared", name, got.Count(), want.Count(), both)
		}
	}
	v := build(t, "fill(box((0, 0, 5), (999, 999, 6)), red)\nfill(below(-99), red)\ncarve(box((0, 0, -201), (999, 999, -200)))")
	for level := range world.MaxStreamLevel + 1 {
		at := func(p world.Pos) world.MaterialID { return v.Chunk(world.ChunkAt(p, level)).At(p.Shr(level)) }
		if at(world.Pos{500, 500, 5}) == world.Air || (at(world.Pos{500, 500, -201}) == world.Air) != (level == 0) {
			t.Errorf("at level %d a thin floor is lost, or a thin gap has opened", level)
		}
	}
}

func TestUntouchedChunksAreEmptyAndTheSkyIsOne(t *testing.T) {
	g, random, skipped := topScript(example("mesas")), rand.New(rand.NewPCG(2, 2)), 0
	for range 300 {
		key := world.ChunkAt(world.Pos{random.Int32N(600) - 300, random.Int32N(1 << 20), random.Int32N(400)}, random.IntN(2))
		if g.Untouched(key) {
			if skipped++; !g.Generate(key).Empty() || key.Level > 0 && !g.Generate(key.Child(0)).Empty() {
				t.Fatalf("%v is not empty", key)
			}
		}
	}
	if _, uniform := g.Generate(world.ChunkKey{Pos: world.Pos{9, 9, -2}}).Solid.Uniform(); skipped < 100 || !uniform {
		t.Errorf("%d chunks were skipped; deep rock is uniform: %v", skipped, uniform)
	}
}

// column is the chunks of a landscape from under the ground to over it, in a few places.
func column() (keys []world.ChunkKey) {
	for p := range (world.Box{Min: world.Pos{-2, 0, -2}, Max: world.Pos{2, 1, 6}}).Positions {
		keys = append(keys, world.ChunkKey{Pos: world.Pos{p[0] * 3, p[1], p[2]}})
	}
	return keys
}

const hills = `h = noise2d(200, 4) * 90
fill(below(h), bands(h - Z, [green, red], [3]))`

func perChunk(b *testing.B) {
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(column())), "ms/chunk")
}

func BenchmarkChunks(b *testing.B) {
	for name, g := range map[string]*Generator{"hills": topScript(build(b, hills).World), "mesas": topScript(example("mesas"))} {
		b.Run(name, func(b *testing.B) {
			b.RunParallel(func(turns *testing.PB) {
				for turns.Next() {
					for _, key := range column() {
						g.Generate(key)
					}
				}
			})
			perChunk(b)
		})
	}
}

// BenchmarkEachVoxel reads the formula of the hills at every voxel, and does not even pack the result.
func BenchmarkEachVoxel(b *testing.B) {
	h := field.Noise(1, field.Vec{field.X.Div(field.Const(200 * field.One)), field.Y.Div(field.Const(200 * field.One)), field.Const(0)}, 4).Scaled(90 * field.One)
	tape := must(field.Compile(field.Z.Sub(h).Select(h.Sub(field.Z).Shifted(-3*field.One).Select(plan.Plain(2), plan.Plain(1)), plan.Plain(0))))
	var reader field.Reader
	for b.Loop() {
		for _, key := range column() {
			for p := range key.Box().Positions {
				reader.At(tape, plan.Middle(p))
			}
		}
	}
	perChunk(b)
}

func BenchmarkRun(b *testing.B) {
	for name := range recorded {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				example(name)
			}
		})
	}
}
