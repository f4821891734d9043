package projects

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"karst/scene"
	"karst/world"
)

// site returns a template after n digs 8 m across, in a slab that grows with n.
func site(name string, centre world.Pos, n int) State {
	r := rand.New(rand.NewPCG(7, 7))
	h := scene.NewHistory("Start", scene.New(template(name)), 1<<40)
	for i := range n {
		at := centre.Add(world.Pos{int32(i) + r.Int32N(100), r.Int32N(800) - 400, r.Int32N(240) - 120})
		h.Commit("Dig", h.Document().WithWorld(dig(h.Document().World, at, 40)))
	}
	s := started(h.Document().World)
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

func editedChunks(w *world.World) (keys []world.ChunkKey) {
	for chunk := range topSculpt(w).Chunks() {
		keys = append(keys, world.ChunkKey{Pos: chunk})
	}
	return keys
}

// BenchmarkSite loads a site of 2,000 digs and makes every edited chunk: once
// from its kept chunks, and once without them.
func BenchmarkSite(b *testing.B) {
	for _, c := range []struct {
		template string
		centre   world.Pos
	}{{"cavern", world.Pos{-1000, 0, 0}}, {"rock", rock}} {
		b.Run(c.template, func(b *testing.B) {
			s := site(c.template, c.centre, 2000)
			p, keys := written(b, s), editedChunks(s.World())
			visit := func(kept bool) (load, fill time.Duration, chunks []*world.Chunk, stats world.StoreStats) {
				store, offered := newStore(), (*world.Store)(nil)
				if kept {
					offered = store
				}
				runtime.GC()
				start := time.Now()
				got, _, err := Read(p.path, offered)
				ok(b, err)
				load = time.Since(start)
				for _, key := range keys {
					chunks = append(chunks, store.Chunk(got.World(), key))
				}
				return load, time.Since(start) - load, chunks, store.Stats()
			}
			var chunksOnly, withLoad []float64
			for b.Loop() {
				load, restore, restored, stats := visit(true)
				bareLoad, rebuild, rebuilt, _ := visit(false)
				if stats.Generated != 0 || !slices.EqualFunc(restored, rebuilt, (*world.Chunk).Equal) {
					b.Fatalf("the chunks differ, or some were generated: %+v", stats)
				}
				chunksOnly = append(chunksOnly, float64(rebuild)/float64(restore))
				withLoad = append(withLoad, float64(bareLoad+rebuild)/float64(load+restore))
				b.Logf("load %v + restore %v; load %v + rebuild %v", load, restore, bareLoad, rebuild)
			}
			b.ReportMetric(median(chunksOnly), "rebuild/restore")
			b.ReportMetric(median(withLoad), "same-with-load")
			b.ReportMetric(float64(len(keys)), "chunks")
			b.ReportMetric(ask[float64](p.path, keptBytes), "B/kept-chunk")
			b.ReportMetric(float64(must(os.Stat(p.path)).Size())/1e6, "MB/file")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkKeptBytes measures kept chunks in plain rock: for digs 8 m across that
// stand apart, and for a tunnel of them. BenchmarkSite has digs that cut one another.
func BenchmarkKeptBytes(b *testing.B) {
	for name, apart := range map[string]int32{"apart": 200, "tunnel": 20} {
		b.Run(name, func(b *testing.B) {
			w, r := template("rock"), rand.New(rand.NewPCG(5, 5))
			for i := range int32(200) {
				w = dig(w, rock.Add(world.Pos{i * apart, i * 7, i*3 + r.Int32N(8)}), 40)
			}
			for b.Loop() {
				b.ReportMetric(ask[float64](written(b, started(w)).path, keptBytes), "B/kept-chunk")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

const keptBytes = "SELECT avg(length(data)) FROM kept WHERE id > 0"

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkStrokeAfterImport times a stroke's way into the journal while an
// import of 100,000 chunks is on its way there too.
func BenchmarkStrokeAfterImport(b *testing.B) {
	var strokes, imports []float64
	for b.Loop() {
		p, s := newPlace(b), started(manyChunks(100_000))
		start := time.Now()
		session := must(Begin(p.recovery, "", s, nil))
		s = s.withWorld("Stroke", s.World().Apply(0, world.Edit{Shape: world.Sphere{Centre: world.Pos{0, 0, 500}, Radius: 20}, Material: 2}))
		patch, recorded := s.World().Layers[0].Sculpt.Packed(world.Pos{0, 0, 7}), time.Now()
		session.Record(s)
		for !journalHas(p.recovery, patch) {
			time.Sleep(20 * time.Millisecond)
		}
		strokes = append(strokes, time.Since(recorded).Seconds())
		ok(b, session.Flush())
		imports = append(imports, time.Since(start).Seconds())
		ok(b, session.Discard())
	}
	b.ReportMetric(1e3*median(strokes), "stroke-ms")
	b.ReportMetric(1e3*median(imports), "import-ms")
	b.ReportMetric(0, "ns/op")
}

func journalHas(dir string, patch []byte) bool {
	for _, journal := range must(filepath.Glob(filepath.Join(dir, "*"+journalSuffix))) {
		if ask[bool](journal, fmt.Sprintf("SELECT count(*) > 0 FROM records WHERE data = x'%x'", patch)) {
			return true
		}
	}
	return false
}
