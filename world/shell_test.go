package world_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

// settleFar reports points as rays in one shell would, until nothing more is wanted.
func (r streamRig) settleFar(w *world.World, eye world.Pos, k world.Shell, points ...world.Pos) {
	var wanted []world.ChunkKey
	for range 20_000 {
		_, wanted = r.stream.Update(w, eye, wanted, unhurried)
		for _, p := range points {
			if place, showing := r.sink.in(k, p); showing.Wanted {
				wanted = append(wanted, world.ChunkAt(p, max(place.Level-2, k.Base())))
			}
		}
		if len(wanted) == 0 && r.stream.Stats().Settled {
			return
		}
		r.stream.Wait()
	}
	r.Fatalf("the stream did not settle: %+v", r.stream.Stats())
}

// farLevel checks that a shell has the world's own chunk at p, and returns its level.
func (r streamRig) farLevel(w *world.World, k world.Shell, p world.Pos) int {
	place, showing := r.sink.in(k, p)
	if showing.Content == world.Unknown || showing.Content == world.Voxels && showing.Source != place || !r.sink.chunks[place].Equal(r.store.Chunk(w, place)) {
		r.Fatalf("%v in shell %d is not the world's: %+v", place, k, showing)
	}
	return place.Level
}

func TestAWorldHasAsManyShellsAsItsLandNeeds(t *testing.T) {
	boxed := func(edge int32) *world.World {
		return world.New().Push(world.Layer{Generator: &boxedGround{within: world.Cube(world.Pos{}, edge)}})
	}
	for w, want := range map[*world.World]int{
		worldtest.Blank(1): 1, boxed(1000): 1, boxed(100_000): 2, worldtest.OnGround(0): 2,
		worldtest.OnGround(world.Limit): 1, worldtest.OnBall(worldtest.Ball{Radius: 500}): world.MaxShells,
	} {
		if got := w.Shells(); got != want {
			t.Errorf("%+v has %d shells, want %d", w.Layers, got, want)
		}
	}
}

func TestDetailGoesOnFallingBeyondTheNearWindow(t *testing.T) {
	r, w := newStreamRig(t, 1<<20), worldtest.OnGround(0)
	for x, want := range map[int32]int{40_000: 6, 100_000: 7, 900_000: 10} {
		p := world.Pos{x, 5, -1}
		if r.settleFar(w, world.Pos{0, 0, 20}, 1, p); r.farLevel(w, 1, p) != want {
			t.Errorf("level %d at %d voxels, want %d", r.farLevel(w, 1, p), x, want)
		}
	}
	far := world.Pos{100_000, 5, 300}
	built := w.Apply(1, world.Edit{Shape: world.Cube(far, 9), Material: 3})
	if r.settleFar(built, world.Pos{0, 0, 20}, 1, far); r.sink.chunks[world.ChunkAt(far, 7)].At(far.Shr(7)) != 3 {
		t.Error("an edit beyond the near window is not shown")
	}
}

// An eye may leave before the fine chunks behind it have merged, so a far shell must have its own for their place.
func TestAFarShellShowsWhatIsSplitFinerThanItGoes(t *testing.T) {
	r, w, eye, p := newStreamRig(t, 1<<20), worldtest.OnGround(0), world.Pos{0, 0, 20}, world.Pos{10, 5, -1}
	r.settle(w, eye, []world.Pos{p})
	for _, next := range []*world.World{w, w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{0, 0, -64}, 64)})} {
		if r.settleFar(next, eye, 1, p); r.farLevel(next, 1, p) != world.Shell(1).Base() || r.level(next, p) != 0 {
			t.Fatalf("the shells have levels %d and %d", r.level(next, p), r.farLevel(next, 1, p))
		}
	}
}

func TestLeapsRoundAnEarthLeaveNothingBehind(t *testing.T) {
	r, random := newStreamRig(t, 1<<20), rand.New(rand.NewPCG(7, 8))
	w := worldtest.OnBall(worldtest.Ball{Radius: 63_710_000})
	globe := w.Globe()
	for i := range 12 {
		k, up := world.Shell(i%world.MaxShells), globe.Up([3]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64() + 1.5})
		level := k.Base() + 2
		eye, p := world.PosAt(globe.Above(up, math.Ldexp(0.8*world.DefaultDetail, level))), world.PosAt(globe.Above(up, -1))
		if r.settleFar(w, eye, k, p); r.farLevel(w, k, p) != level {
			t.Errorf("level %d under %v, want %d", r.farLevel(w, k, p), eye, level)
		}
		if s := r.stream.Stats(); s.Resident != len(r.sink.chunks) || s.Resident > 16 {
			t.Fatalf("%d chunks for one point: %+v", len(r.sink.chunks), s)
		}
	}
}
