package projects

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
)

var growthPrefab = &world.Prefab{Name: "tree", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Sphere{Radius: 3}, Material: 1})}

func nthLight(i int) scene.Object {
	return scene.NewLight(world.Lamp{Name: fmt.Sprint("Light ", i), At: [3]float64{float64(i), 2, 3}, Power: 1})
}

func lights(n int) (all []scene.Object) {
	for i := range n {
		all = append(all, nthLight(i))
	}
	return all
}

// A growth adds one thing to a document.
type growth func(d *scene.Document, i int) *scene.Document

func ofWorld(add func(*world.World, int) *world.World) growth {
	return func(d *scene.Document, i int) *scene.Document { return d.WithWorld(add(d.World, i)) }
}

// ofStamped leaves out the voxels, which would hide the cost of the objects.
func ofStamped(object func(i int) scene.Object) growth {
	return func(d *scene.Document, i int) *scene.Document {
		o := object(i)
		if l := d.World.Layers[0]; l.Holds == "" {
			l.Generator, l.Holds = nil, o.Kind.Name
			d = d.WithWorld(d.World.WithLayer(0, l))
		}
		o.Layer = d.World.Layers[0].ID
		return unstamped(d, o)
	}
}

var addCopy = ofStamped(func(i int) scene.Object {
	return scene.NewPrefab(world.Placement{Prefab: growthPrefab, At: world.Pos{int32(i), 0, 0}})
})

func addLight(d *scene.Document, i int) *scene.Document { return unstamped(d, nthLight(i)) }

func changeLook(d *scene.Document, i int) *scene.Document {
	return d.WithSettings(func(s *scene.Settings) { s.Look.Sky.Hour = float64(i) / 512 })
}

// The tables append in place, so that a test's own history stays small.
var growths = []struct {
	name  string
	steps int // of the benchmark's larger run
	add   growth
}{
	{"materials", 4000, ofWorld(func(w *world.World, i int) *world.World {
		return w.WithMaterials(append(w.Materials, world.Plain(fmt.Sprint("Stone ", i), 1, 2, 3)))
	})},
	{"layers", 2000, ofWorld(func(w *world.World, i int) *world.World {
		return w.WithLayers(append(w.Layers, world.Layer{ID: world.LayerID(100 + i), Name: fmt.Sprint("Layer ", i)}))
	})},
	{"lights", 4096, addLight},
	{"prefabs", 10_000, addCopy},
	{"tunnels", 4000, ofStamped(func(i int) scene.Object {
		return scene.NewTunnel(world.Tunnel{Seed: int64(i), Points: []world.TunnelPoint{{Radius: 3}, {At: [3]float64{float64(i) / 64}, Radius: 4}}})
	})},
	{"looks", 10_000, changeLook},
	{"digs", 10_000, ofWorld(func(w *world.World, i int) *world.World { return dig(w, digCentre(i), 5) })},
	{"dabs", 10_000, ofWorld(dab(96))},
}

// dab digs small holes in a cube, so that the same chunks change again and again.
func dab(edge int32) func(*world.World, int) *world.World {
	return func(w *world.World, i int) *world.World {
		r := rand.New(rand.NewPCG(1, uint64(i)))
		return dig(w, digCentre(0).Add(world.Pos{r.Int32N(edge), r.Int32N(edge), r.Int32N(edge)}), 2)
	}
}

func grown(steps int, add growth) State { return grownFrom(started(template("rock")), steps, add) }

func grownFrom(s State, steps int, add growth) State {
	for i := range steps {
		s.Steps = append(s.Steps, scene.Step{Label: "Add", Document: add(s.Document(), i)})
		s.At++
	}
	return s
}

// movesAmong returns a history that starts with so many lights, and moves one in each step.
func movesAmong(count, steps int) State {
	all := lights(count)
	return grownFrom(NewState(unstamped(scene.New(template("rock")), all...)), steps, func(d *scene.Document, i int) *scene.Document {
		moved := *d.Objects.Get(all[i*7%count].ID)
		moved.Pose.At[2]++
		return unstamped(d, moved)
	})
}

// costs are those of one state, in bytes: its file, what it holds once it is read, and all that writing and reading allocate.
type costs struct{ file, open, write, read float64 }

func cost(t testing.TB, s State) (c costs) {
	p := newPlace(t)
	heap := func() (held, allocated float64) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc), float64(stats.TotalAlloc)
	}
	_, start := heap()
	ok(t, Write(t.Context(), p.path, s, nil))
	before, wrote := heap()
	got, _, err := Read(p.path, nil)
	ok(t, err)
	after, read := heap()
	ok(t, cmp.Or(worldDifference(got.World(), s.World()), objectsDifference(got.Document().Objects, s.Document().Objects)))
	runtime.KeepAlive(got)
	runtime.KeepAlive(s)
	return costs{float64(must(os.Stat(p.path)).Size()), after - before, wrote - start, read - wrote}
}

// BenchmarkGrowth measures a project with a tenth of the steps, and with all of them.
func BenchmarkGrowth(b *testing.B) {
	run := func(name string, steps int, state func(steps int) State) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				small, large := cost(b, state(steps/10)), cost(b, state(steps))
				b.ReportMetric(large.file/1e6, "file-MB")
				b.ReportMetric(large.file/small.file, "file-10x/1x")
				b.ReportMetric(large.open/1e6, "open-MB")
				b.ReportMetric(large.open/small.open, "open-10x/1x")
				b.ReportMetric(large.write/small.write, "write-allocs-10x/1x")
				b.ReportMetric(large.read/small.read, "read-allocs-10x/1x")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	for _, g := range growths {
		run(g.name, g.steps, func(steps int) State { return grown(steps, g.add) })
	}
	run("prefabs-in-one-step", 10_000, func(n int) State { return NewState(grown(n, addCopy).Document()) })
	run("moves-among-4096-lights", 10_000, func(steps int) State { return movesAmong(world.MaxLamps, steps) })
}

func TestHistoriesThatGrowShareTheirMemoryAndKeepEveryStep(t *testing.T) {
	for i, g := range growths[:6] {
		s := grown(200, g.add)
		// Going back and on again must not write over the steps that share the array.
		s.Steps = append(s.Steps, s.Steps[100], scene.Step{Label: "Other", Document: g.add(clipped(s.Steps[100].Document), 999)})
		p := written(t, s)
		newSpecReader(t).read(p.path)
		got := readWhole(t, p.path)
		g.add(got.Steps[150].Document, 998)
		ok(t, difference(got, s))
		// A copy of the table in each step would take over 1 MB.
		if bytes := got.History(0).Bytes(); i < 2 && bytes > 200<<10 {
			t.Errorf("the history of %s takes %d bytes", g.name, bytes)
		}
	}
}

func clipped(d *scene.Document) *scene.Document {
	w := d.World
	return d.WithWorld(w.WithLayers(slices.Clip(w.Layers)).WithMaterials(slices.Clip(w.Materials)))
}

func TestAStepStoresOnlyWhatItChanges(t *testing.T) {
	const steps, mostBytes = 50, 400 // a whole look takes over 3,000, and the lights 60,000
	for name, state := range map[string]func(int) State{
		"a move": func(steps int) State { return movesAmong(1000, steps) },
		"a look": func(steps int) State { return grown(steps, changeLook) },
	} {
		size := func(steps int) int {
			return ask[int](written(t, state(steps)).path, "SELECT sum(length(data)) FROM records")
		}
		if each := (size(steps) - size(0)) / steps; each > mostBytes {
			t.Errorf("%s takes %d bytes", name, each)
		}
	}
}

func TestEditsOfOneChunkAreStoredAsDifferences(t *testing.T) {
	s, r := grown(200, ofWorld(dab(28))), rand.New(rand.NewPCG(4, 4))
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
			s = s.withWorld("Dab", dab(28)(s.World(), 1000+12*round+i))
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
	p := written(t, digs(grown(100, ofWorld(dab(28))), 5, 1))
	tamper(t, p.path, "DELETE FROM records WHERE kind = 1 AND length(data) > 512")
	got, report, err := Read(p.path, nil)
	ok(t, err)
	if len(report.LostChunks) != 1 || len(got.Steps) != 102 {
		t.Errorf("%d steps, and %+v", len(got.Steps), report)
	}
}
