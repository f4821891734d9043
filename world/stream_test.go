package world_test

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// tableSink is a plain sink with room for a number of chunks.
type tableSink struct {
	room   int
	chunks map[world.ChunkKey]*world.Chunk
	shown  map[inShell]stamped
	clock  int
}

type inShell struct {
	shell world.Shell
	place world.ChunkKey
}

type stamped struct {
	world.Showing
	at int
}

func (*tableSink) Prepare(c *world.Chunk, _ world.Materials) *world.Chunk { return c }
func (s *tableSink) Drop(key world.ChunkKey)                              { delete(s.chunks, key) }
func (*tableSink) Recentre(world.Shell, world.Pos)                        {}
func (*tableSink) Busy() bool                                             { return false }
func (s *tableSink) Fullness() float64                                    { return float64(len(s.chunks)) / float64(s.room) }

func (s *tableSink) Put(key world.ChunkKey, c *world.Chunk) bool {
	if s.chunks[key] == nil && len(s.chunks) == s.room {
		return false
	}
	s.chunks[key] = c
	return true
}

func (s *tableSink) Show(k world.Shell, place world.ChunkKey, showing world.Showing) {
	s.clock++
	s.shown[inShell{k, place}] = stamped{showing, s.clock}
}

// at returns the last thing shown over a voxel in the near window.
func (s *tableSink) at(p world.Pos) (place world.ChunkKey, last stamped) { return s.in(0, p) }

func (s *tableSink) in(k world.Shell, p world.Pos) (place world.ChunkKey, last stamped) {
	const coarsest = 23
	for level := range coarsest + 1 {
		if key := world.ChunkAt(p, level); s.shown[inShell{k, key}].at > last.at {
			place, last = key, s.shown[inShell{k, key}]
		}
	}
	return place, last
}

var unhurried = world.Pace{Edits: time.Hour, Other: time.Hour}

type streamRig struct {
	*testing.T
	sink   *tableSink
	store  *world.Store
	stream *world.Stream[*world.Chunk]
}

func newStreamRig(t *testing.T, room int) streamRig {
	sink := &tableSink{room: room, chunks: map[world.ChunkKey]*world.Chunk{}, shown: map[inShell]stamped{}}
	store := world.NewStore(world.StoreOptions{})
	stream := world.NewStream[*world.Chunk](store, sink, world.StreamOptions{})
	t.Cleanup(stream.Close)
	return streamRig{t, sink, store, stream}
}

// settle reports the points as rays would, until nothing more is wanted.
func (r streamRig) settle(w *world.World, eye world.Pos, points []world.Pos) {
	var wanted []world.ChunkKey
	for range 20_000 {
		_, wanted = r.stream.Update(w, eye, wanted, unhurried)
		for _, p := range points {
			place, showing := r.sink.at(p)
			if showing.Content == world.Voxels && r.sink.chunks[showing.Source] == nil {
				r.Fatalf("%v shows %v, which is not in the sink", place, showing.Source)
			}
			if showing.Wanted {
				wanted = append(wanted, world.ChunkAt(p, max(place.Level-2, 0)))
			}
		}
		if len(wanted) == 0 && r.stream.Stats().Settled {
			return
		}
		r.stream.Wait()
	}
	r.Fatalf("the stream did not settle: %+v", r.stream.Stats())
}

// level checks that the sink has the world's own chunk at p, and returns its level.
func (r streamRig) level(w *world.World, p world.Pos) int {
	place, showing := r.sink.at(p)
	if showing.Content == world.Unknown || !r.sink.chunks[place].Equal(world.NewView(w).Chunk(place)) {
		r.Fatalf("%v is not the world's: %+v", place, showing)
	}
	return place.Level
}

func surfaceLine(from, to, step int32) (points []world.Pos) {
	for x := from; x <= to; x += step {
		points = append(points, world.Pos{x, 5, -1})
	}
	return points
}

func TestDetailFallsWithDistanceAndBuriedRockIsNotMade(t *testing.T) {
	r, w, points := newStreamRig(t, 1<<20), worldtest.OnGround(0), surfaceLine(0, 20_000, 50)
	r.settle(w, world.Pos{0, 0, 20}, points)
	for x, want := range map[int32]int{0: 0, 950: 0, 1100: 1, 2100: 2, 4100: 3, 10_000: 4, 20_000: 5} {
		if got := r.level(w, world.Pos{x, 5, -1}); got != want {
			t.Errorf("level %d at %d voxels, want %d", got, x, want)
		}
	}
	if _, buried := r.sink.at(world.Pos{0, 5, -200}); !buried.Wanted || r.store.Stats().Generated > 120 {
		t.Fatalf("%d chunks were generated for one line of sight", r.store.Stats().Generated)
	}
}

func TestEditsReachEveryLevelAndTheNearOnesAtOnce(t *testing.T) {
	rig, eye, points := newStreamRig(t, 1<<20), world.Pos{0, 0, 20}, surfaceLine(0, 5000, 50)
	h, r := scene.NewHistory("start", scene.New(worldtest.OnGround(0)), 0), rand.New(rand.NewPCG(13, 14))
	rig.settle(h.Document().World, eye, points)
	for i := range 60 {
		centre := world.Pos{r.Int32N(900), 5, r.Int32N(200) - 150}
		if i%3 == 0 {
			centre = points[r.IntN(len(points))]
		}
		e, _ := worldtest.RandomEdit(r, world.Cube(centre, 1), 8, 40)
		before := h.Document().World
		if h.Commit("edit", h.Document().WithWorld(h.Document().World.Apply(1, e))); i%5 == 4 {
			h.Undo()
			h.Undo()
		}
		changes, _ := rig.stream.Update(h.Document().World, eye, nil, unhurried)
		changed, _ := h.Document().World.ChangedSince(before)
		for chunk := range changed {
			if corner := chunk.Shl(world.ChunkShift); corner[0] < 900 && (rig.level(h.Document().World, corner) != 0 || !changes.Edited.Contains(corner)) {
				t.Fatalf("chunk %v did not arrive in the update that changed it", chunk)
			}
		}
	}
	rig.settle(h.Document().World, eye, points)
	for _, p := range points {
		rig.level(h.Document().World, p)
	}
}

func TestALongFlightHoldsSteady(t *testing.T) {
	r, w, most := newStreamRig(t, 1<<20), worldtest.OnGround(0), 0
	for x := int32(0); x < 100_000; x += 2500 {
		r.settle(w, world.Pos{x, 0, 20}, surfaceLine(x, x+3000, 100))
		if most = max(most, len(r.sink.chunks)); r.level(w, world.Pos{x + 100, 5, -1}) != 0 || r.stream.Stats().Resident != len(r.sink.chunks) {
			t.Fatalf("at %d: %+v", x, r.stream.Stats())
		}
	}
	if most > 120 {
		t.Fatalf("%d chunks were resident at once", most)
	}
}

func TestPressureLowersDetailAndLeavesNoHoles(t *testing.T) {
	r, w, points := newStreamRig(t, 30), worldtest.OnGround(0), surfaceLine(0, 4000, 20)
	r.settle(w, world.Pos{0, 0, 20}, points)
	for _, p := range points {
		r.level(w, p)
	}
	if s := r.stream.Stats(); !s.Reduced || s.Starved || r.level(w, points[0]) != 0 {
		t.Fatalf("got %+v", s)
	}
}

func TestHidingALayerAndChangingTheGenerator(t *testing.T) {
	r, eye, points := newStreamRig(t, 1<<20), world.Pos{0, 0, 20}, surfaceLine(0, 1500, 50)
	w := worldtest.OnGround(0).Apply(1, world.Edit{Shape: world.Sphere{Centre: points[4], Radius: 30}, Material: 3})
	hidden := w.Layers[0]
	hidden.Hidden = true
	for _, next := range []*world.World{w, w.WithLayer(0, hidden), w.WithLayer(0, world.Layer{Generator: &worldtest.Ground{Top: -9}}), w} {
		r.settle(next, eye, points)
		for _, p := range points {
			r.level(next, p)
		}
	}
}

// boxedGround is ground within a box.
type boxedGround struct {
	worldtest.Ground
	within world.Box
}

func (g *boxedGround) Spec() world.GeneratorSpec { return world.GeneratorSpec{Within: g.within} }

func (g *boxedGround) Untouched(key world.ChunkKey) bool {
	return !g.within.Overlaps(key.Box()) || g.Ground.Untouched(key)
}

func (g *boxedGround) Generate(key world.ChunkKey) world.Patch {
	return world.Patch{Solid: g.Ground.Generate(key).Solid.Clip(g.within.Moved(world.Pos{}.Sub(key.Corner())).Coarsen(key.Level))}
}

func TestANewGeneratorShowsCoarseFirstAndAllAtOnce(t *testing.T) {
	r, eye := newStreamRig(t, 1<<20), world.Pos{0, 0, 20}
	low := worldtest.OnGround(0).Apply(1, world.Edit{Shape: world.Sphere{Centre: world.Pos{40, 5, 30}, Radius: 9}, Material: 3})
	raised := func(top int32) *world.World {
		return low.WithLayer(0, world.Layer{Generator: &worldtest.Ground{Top: top}})
	}
	points := surfaceLine(0, 3000, 50)
	r.settle(low, eye, points)
	shows := func(p world.Pos) world.MaterialID {
		place, showing := r.sink.at(p)
		if showing.Content == world.Unknown {
			t.Fatalf("%v is a hole", place)
		}
		if showing.Content == world.Nothing {
			return world.Air
		}
		return r.sink.chunks[showing.Source].At(p.Shr(showing.Source.Level))
	}
	// The ground rises into what was sky, and changes again in every frame, as under a slider.
	for frame, risen := int32(0), 0; risen == 0; frame++ {
		r.stream.Update(raised(1+frame%8), eye, nil, unhurried)
		for _, p := range points {
			if shows(p) == world.Air || shows(world.Pos{40, 5, 30}) != 3 {
				t.Fatalf("frame %d lacks the ground at %v, or the edit", frame, p)
			}
			if shows(p.Add(world.Pos{0, 0, 1})) != world.Air {
				risen++
			}
		}
		if risen != 0 && risen != len(points) || frame > 10_000 {
			t.Fatalf("frame %d shows %d of %d places anew", frame, risen, len(points))
		}
		r.stream.Wait()
	}
	if place, _ := r.sink.at(points[18]); place.Level < 2 {
		t.Errorf("the first picture has %v", place)
	}
	last := raised(70)
	if r.settle(last, eye, points); r.level(last, points[18]) != 0 || r.stream.Stats().Resident != len(r.sink.chunks) {
		t.Errorf("it did not refine: %+v", r.stream.Stats())
	}

	boxed := last.Push(world.Layer{Generator: &boxedGround{worldtest.Ground{Top: 200}, world.Cube(world.Pos{256, 0, 0}, 256)}})
	for !r.stream.Stats().Settled || shows(world.Pos{300, 5, 150}) == world.Air {
		r.stream.Update(boxed, eye, nil, unhurried)
		if r.stream.Wait(); r.level(last, points[18]) != 0 {
			t.Fatal("a change within a box took detail from beyond it")
		}
	}
}

func TestWaitingOnAClosedStreamReturns(t *testing.T) {
	// Should Wait block, the bubble has nothing left to run and the test fails.
	synctest.Test(t, func(t *testing.T) {
		sink := &tableSink{room: 100, chunks: map[world.ChunkKey]*world.Chunk{}, shown: map[inShell]stamped{}}
		stream := world.NewStream(world.NewStore(world.StoreOptions{}), sink, world.StreamOptions{})
		stream.Close()
		stream.Update(worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Sphere{Radius: 3}, Material: 1}), world.Pos{}, nil, unhurried)
		if stream.Wait(); stream.Stats().Queued == 0 {
			t.Error("there was nothing to wait for")
		}
	})
}
