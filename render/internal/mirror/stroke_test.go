package mirror_test

import (
	"slices"
	"testing"
	"time"

	"karst/exchange"
	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/render/internal/mirror"
	"karst/world"
)

// A stage is a mirror that a stream fills, with no rays: the test says what is wanted.
type stage struct {
	testing.TB
	device *gpu.Device
	mirror *mirror.Mirror
	stream *world.Stream[*mirror.Parcel]
	eye    world.Pos
}

func newStage(t testing.TB, store *world.Store, eye world.Pos) *stage {
	device := gputest.Open(t)
	m, err := mirror.New(device, 128<<20)
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{t, device, m, world.NewStream[*mirror.Parcel](store, m, world.StreamOptions{}), eye}
	t.Cleanup(func() {
		s.stream.Close()
		m.Release()
	})
	return s
}

func (s *stage) must(err error) {
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) frame(w *world.World, wanted []world.ChunkKey) mirror.Stats {
	cmd, err := s.device.Begin()
	s.must(err)
	s.mirror.Begin(cmd)
	s.stream.Update(w, s.eye, wanted, world.Pace{Edits: time.Hour, Other: time.Hour})
	s.mirror.Sync(w, nil)
	_, err = s.mirror.Flush(cmd)
	s.must(err)
	ticket, err := cmd.Submit()
	s.must(err)
	s.must(s.device.Wait(ticket))
	return s.mirror.Stats()
}

// load wants chunks once for each level that their places may have to split by.
func (s *stage) load(w *world.World, wanted []world.ChunkKey) {
	for range world.MaxStreamLevel + 2 {
		for s.frame(w, wanted); !s.stream.Stats().Settled; s.frame(w, nil) {
			s.stream.Wait()
		}
	}
}

// cavernStroke returns the worlds of the stroke of `karst bench --only picture`, dab by dab, and the chunks around the eye.
func cavernStroke(t testing.TB, store *world.Store) (worlds []*world.World, lens render.Lens, around []world.ChunkKey) {
	state, err := exchange.FromTemplate("cavern", 1)
	if err != nil {
		t.Fatal(err)
	}
	table, glow, err := state.World().Materials.Append(world.Glowing("", 255, 200, 140, 2))
	if err != nil {
		t.Fatal(err)
	}
	w, lens := state.World().WithMaterials(table), render.NewLens(state.View, 16.0/9)
	start, worlds := world.View{World: w, Store: store}, []*world.World{w}
	for op, v := range []float64{0.45, 0.75} {
		for i := range 100 {
			if hit, ok := start.Cast(lens.Ray(0.1+0.008*float64(i), v), 3000); ok {
				edit := world.Edit{Op: [2]world.Op{world.Erase, world.Paint}[op], Shape: world.Sphere{Centre: hit.Cell, Radius: 16}, Material: glow}
				next, layer := w.StrokeLayer()
				w = next.Apply(layer, edit)
				worlds = append(worlds, w)
			}
		}
	}
	eye := world.ChunkAt(lens.Ray(0.5, 0.5).Cell, 0).Pos
	for p := range (world.Box{Min: eye.Sub(world.Pos{9, 9, 3}), Max: eye.Add(world.Pos{10, 10, 4})}).Positions {
		around = append(around, world.ChunkKey{Pos: p})
	}
	return worlds, lens, around
}

// BenchmarkLightsAfterADab reports the time that lights take in each frame of a stroke. A dab
// counts with its median over the rounds, so that other work on the machine matters little.
func BenchmarkLightsAfterADab(b *testing.B) {
	store := world.NewStore(world.StoreOptions{})
	worlds, lens, around := cavernStroke(b, store)
	s := newStage(b, store, lens.Ray(0.5, 0.5).Cell)
	s.load(worlds[0], around)
	faces, rounds := s.mirror.Stats().GlowingFaces, make([][]time.Duration, len(worlds)-1)
	for b.Loop() {
		for i, w := range worlds[1:] {
			rounds[i] = append(rounds[i], s.frame(w, nil).LightTime)
		}
		s.frame(worlds[0], nil)
	}
	var dabs []time.Duration
	for _, times := range rounds {
		slices.Sort(times)
		dabs = append(dabs, times[len(times)/2])
	}
	slices.Sort(dabs)
	b.ReportMetric(float64(faces), "faces")
	b.ReportMetric(float64(dabs[len(dabs)/2].Microseconds()), "µs-median")
	b.ReportMetric(float64(dabs[(len(dabs)*99+99)/100-1].Microseconds()), "µs-p99")
}
