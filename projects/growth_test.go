package projects

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"karst/world"
)

var growthPrefab = prefabLayer("tree", "").Placements[0].Prefab

func nthLamp(i int) world.Lamp {
	return world.Lamp{Name: fmt.Sprint("Light ", i), At: [3]float64{float64(i), 2, 3}, Power: 1}
}

// growths each add one thing to a world. They append in place, so that a test's own history stays small.
var growths = []struct {
	name  string
	steps int // of the benchmark's larger run
	add   func(w *world.World, i int) *world.World
}{
	{"lights", 4096, func(w *world.World, i int) *world.World { return w.WithLamps(append(w.Lamps, nthLamp(i))) }},
	{"materials", 4000, func(w *world.World, i int) *world.World {
		return w.WithMaterials(append(w.Materials, world.Plain(fmt.Sprint("Stone ", i), 1, 2, 3)))
	}},
	{"layers", 2000, func(w *world.World, i int) *world.World {
		return w.WithLayers(append(w.Layers, world.Layer{ID: world.LayerID(100 + i), Name: fmt.Sprint("Layer ", i)}))
	}},
	{"placements", 4000, func(w *world.World, i int) *world.World {
		l := w.Layers[0]
		l.Generator, l.Placements = nil, append(l.Placements, world.Placement{Prefab: growthPrefab, At: world.Pos{int32(i), 0, 0}, Scale: 1})
		return w.WithLayer(0, l)
	}},
	{"tunnels", 4000, func(w *world.World, i int) *world.World {
		l := w.Layers[0]
		l.Generator, l.Tunnels = nil, append(l.Tunnels, world.Tunnel{Seed: int64(i), Points: []world.TunnelPoint{{Radius: 3}, {Radius: 4}}})
		return w.WithLayer(0, l)
	}},
	{"digs", 10_000, func(w *world.World, i int) *world.World { return dig(w, digCentre(i), 5) }},
	{"dabs", 10_000, dab(96)},
}

// dab digs small holes in a cube, so that the same chunks change again and again.
func dab(edge int32) func(*world.World, int) *world.World {
	return func(w *world.World, i int) *world.World {
		r := rand.New(rand.NewPCG(1, uint64(i)))
		return dig(w, digCentre(0).Add(world.Pos{r.Int32N(edge), r.Int32N(edge), r.Int32N(edge)}), 2)
	}
}

func grown(steps int, add func(*world.World, int) *world.World) State {
	s := NewState(template("rock"))
	for i := range steps {
		s.Steps = append(s.Steps, world.Step{Label: "Add", World: add(s.World(), i)})
		s.At++
	}
	return s
}

// cost returns the bytes of a state's file, and those that it holds in memory once it is read.
func cost(t testing.TB, s State) (file, memory float64) {
	p := newPlace(t)
	ok(t, Write(t.Context(), p.path, s, nil))
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	got, _, err := Read(p.path, nil)
	ok(t, err)
	memory = heap() - before
	ok(t, worldDifference(got.World(), s.World()))
	runtime.KeepAlive(got)
	runtime.KeepAlive(s)
	return float64(must(os.Stat(p.path)).Size()), memory
}

// BenchmarkGrowth measures a project with a tenth of the steps, and with all of them.
func BenchmarkGrowth(b *testing.B) {
	run := func(name string, steps int, state func(steps int) State) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				smallFile, smallMemory := cost(b, state(steps/10))
				file, memory := cost(b, state(steps))
				b.ReportMetric(file/1e6, "file-MB")
				b.ReportMetric(file/smallFile, "file-10x/1x")
				b.ReportMetric(memory/1e6, "open-MB")
				b.ReportMetric(memory/smallMemory, "open-10x/1x")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	for _, g := range growths {
		run(g.name, g.steps, func(steps int) State { return grown(steps, g.add) })
	}
	lights := func(n int) State { return NewState(grown(n, growths[0].add).World()) }
	run("lights-in-one-step", world.MaxLamps, lights)
	run("moves-among-4096-lights", 500, func(steps int) State {
		all := lights(world.MaxLamps).World().Lamps
		return grown(steps, func(w *world.World, i int) *world.World {
			all = slices.Clone(all)
			all[i*7%len(all)].At[2]++
			return w.WithLamps(all)
		})
	})
}

func TestTablesThatGrowShareTheirMemoryAndKeepEveryStep(t *testing.T) {
	for _, g := range growths[:5] {
		s := grown(300, g.add)
		// Going back and on again must not write over the steps that share the array.
		s.Steps = append(s.Steps, s.Steps[100], world.Step{Label: "Other", World: g.add(clipped(s.Steps[100].World), 999)})
		p := written(t, s)
		p.holds(t, s)
		newSpecReader(t).read(p.path)
		got, _, err := Read(p.path, nil)
		ok(t, err)
		g.add(got.Steps[200].World, 998)
		ok(t, difference(got, s))
		// A copy of the table in each step would take over 1.7 MB.
		if bytes := got.History(0).Bytes(); bytes > 300<<10 {
			t.Errorf("the history of %s takes %d bytes", g.name, bytes)
		}
	}
}

func clipped(w *world.World) *world.World {
	l := w.Layers[0]
	l.Placements, l.Tunnels = slices.Clip(l.Placements), slices.Clip(l.Tunnels)
	return w.WithLayer(0, l).WithLamps(slices.Clip(w.Lamps)).WithMaterials(slices.Clip(w.Materials))
}

func TestEditsOfOneChunkAreStoredAsDifferences(t *testing.T) {
	s, r := grown(200, dab(28)), rand.New(rand.NewPCG(4, 4))
	p := written(t, s)
	p.holds(t, s)
	newSpecReader(t).read(p.path)
	whole := 0
	for _, step := range s.Steps[1:] {
		whole += len(topSculpt(step.World).Packed(world.ChunkAt(digCentre(0), 0).Pos))
	}
	if stored := ask[int](p.path, "SELECT sum(length(data)) FROM records WHERE kind IN (1, 20)"); stored > whole/3 {
		t.Errorf("the patches take %d bytes, and would take %d whole", stored, whole)
	}
	// Bases must outlast the steps that are undone or forgotten, in saves that overlap and in the journal.
	session, s := p.open(t)
	for round := range 8 {
		var saves []*Saving
		for i := range 12 {
			s.At = max(s.At-r.IntN(8)/6*3, 0)
			s = s.WithStep("Dab", dab(28)(s.World(), 1000+12*round+i))
			forgotten := min(r.IntN(6), s.At)
			s.Steps, s.At = s.Steps[forgotten:], s.At-forgotten
			if session.Record(s); r.IntN(3) == 0 && i < 11 {
				saves = append(saves, session.Save(s))
			}
		}
		for _, saving := range saves {
			ok(t, saving.Wait())
		}
		if len(saves) > 0 {
			ok(t, saves[len(saves)-1].WaitKept())
		}
		if report, err := Check(p.path); err != nil || report.StaleKept > 0 {
			t.Fatal(err, report.Notes)
		}
		ok(t, session.Close())
		var got State
		session, got, _ = recovered(t, p.only(t))
		ok(t, difference(got, s))
		ok(t, session.Save(got).WaitKept())
		ok(t, session.Close())
		p.holds(t, s)
		session, s = p.open(t)
	}
}

func TestALostBaseCostsOnlyItsChunk(t *testing.T) {
	p := written(t, digs(grown(100, dab(28)), 5, 1))
	tamper(t, p.path, "DELETE FROM records WHERE kind = 1 AND length(data) > 512")
	got, report, err := Read(p.path, nil)
	ok(t, err)
	if len(report.LostChunks) != 1 || len(got.Steps) != 102 {
		t.Errorf("%d steps, and %+v", len(got.Steps), report)
	}
}
