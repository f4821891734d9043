package selection

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	documents "karst/scene"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

var (
	ctx    = context.Background()
	middle = world.Cube(world.Pos{}, 0).Grow(8) // where eight chunks meet
	arena  = middle.Grow(24)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// holds checks a set against a plain rule, which must be false outside the arena.
func holds(t *testing.T, what string, s Set, rule func(world.Pos) bool) {
	t.Helper()
	var bounds world.Box
	var count int64
	for p := range arena.Positions {
		want := rule(p)
		if want != s.Contains(p) {
			t.Fatalf("%s: voxel %v should be %v", what, p, want)
		}
		if want {
			bounds, count = bounds.Union(world.Cube(p, 1)), count+1
		}
	}
	if s.Count() != count || s.Bounds() != bounds || s.Sculpt().Bounds() != bounds {
		t.Fatalf("%s: %d voxels in %v, want %d in %v", what, s.Count(), s.Bounds(), count, bounds)
	}
}

// reader returns the voxels of a world within 64 of the origin.
func reader(w *world.World) func(world.Pos) world.MaterialID {
	v := world.NewView(w)
	var chunks [2][2][2]*world.Chunk
	for at := range world.Cube(world.Pos{}, 2).Positions {
		chunks[at[0]][at[1]][at[2]] = v.Chunk(world.ChunkKey{Pos: at.Offset(-1)})
	}
	return func(p world.Pos) world.MaterialID { return chunks[p[0]>>6+1][p[1]>>6+1][p[2]>>6+1].At(p) }
}

func shows(t *testing.T, what string, w *world.World, rule func(world.Pos) world.MaterialID) {
	t.Helper()
	at := reader(w)
	for p := range arena.Positions {
		if at(p) != rule(p) {
			t.Fatalf("%s: voxel %v is %d, want %d", what, p, at(p), rule(p))
		}
	}
}

func scene(r *rand.Rand) (world.View, world.LayerID) {
	w := worldtest.OnGround(2)
	for range 14 {
		e, _ := worldtest.RandomEdit(r, middle, 2, 7)
		w = w.Apply(1, e)
	}
	return world.NewView(w), w.Layers[1].ID
}

func everyNear(p world.Pos, n int32, rule func(world.Pos) bool) bool {
	if !rule(p) {
		return false
	}
	for q := range world.Cube(p, 1).Grow(n).Positions {
		if !rule(q) {
			return false
		}
	}
	return true
}

func TestSetsAgainstTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var s Set
	for range 50 {
		e, inside := worldtest.RandomEdit(r, middle, 2, 12)
		old, mode, shape := s, []Mode{Add, Add, Add, Subtract, Subtract, Intersect, Replace}[r.IntN(7)], e.Shape
		if r.IntN(2) == 0 {
			shape = must(Of(shape))
		}
		s = must(old.Combine(mode, shape))
		holds(t, "combine", s, func(p world.Pos) bool {
			a, b := old.Contains(p), inside(p)
			return [...]bool{Replace: b, Add: a || b, Subtract: a && !b, Intersect: a && b}[mode]
		})
		if must(s.Combine(mode, shape)) != s {
			t.Fatal("doing the same again gave another set")
		}
		if r.IntN(12) == 0 {
			holds(t, "shrink", must(s.Shrink(ctx, 2, nil)), func(p world.Pos) bool { return everyNear(p, 2, s.Contains) })
			holds(t, "grow", must(s.Grow(ctx, 1, nil)), func(p world.Pos) bool {
				return !everyNear(p, 1, func(q world.Pos) bool { return !s.Contains(q) })
			})
			holds(t, "as a shape", must(Of(world.Union{s})), s.Contains)
		}
	}
}

func TestWideBox(t *testing.T) {
	box := world.Cube(world.Pos{-1001, -7, 33}, 2000)
	s := must(Of(box))
	if grown := must(s.Grow(ctx, MaxSteps, nil)); grown.Bounds() != box.Grow(MaxSteps) || grown.Count() != 2128*2128*2128 {
		t.Errorf("grown to %d voxels in %v", grown.Count(), grown.Bounds())
	}
	for at := range must(s.Combine(Subtract, world.Sphere{Centre: world.Pos{96, 96, 96}, Radius: 5})).Sculpt().ChangedSince(s.Sculpt()) {
		if at != (world.Pos{1, 1, 1}) {
			t.Errorf("chunk %v is not shared", at)
		}
	}
}

func TestFindingAgainstTwin(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		v, _ := scene(r)
		at, within, same := reader(v.World), middle.Grow(r.Int32N(10)), seed%2 == 0
		from := world.Pos{r.Int32N(16) - 8, r.Int32N(16) - 8, r.Int32N(16) - 8}
		holds(t, "by material", must(ByMaterial(ctx, v, within, at(from), nil)), func(p world.Pos) bool { return within.Contains(p) && at(p) == at(from) })
		want, wantCut := map[world.Pos]bool{from: true}, false
		for queue := []world.Pos{from}; len(queue) > 0; queue = queue[1:] {
			for i := range 6 {
				p := queue[0]
				p[i/2] += int32(i%2*2 - 1)
				if joins := at(p) == at(from) || !same && at(p) != world.Air && at(from) != world.Air; joins && !within.Contains(p) {
					wantCut = true
				} else if joins && !want[p] {
					want[p], queue = true, append(queue, p)
				}
			}
		}
		got, cut, err := Connected(ctx, v, from, within, same, nil)
		holds(t, "connected", must(got, err), func(p world.Pos) bool { return want[p] })
		if cut != wantCut {
			t.Errorf("seed %d: cut is %v", seed, cut)
		}
	}
	cube := world.NewView(worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 64), Material: 1}))
	for _, edge := range []int32{63, 64} {
		if s, cut, _ := Connected(ctx, cube, world.Pos{}, world.Cube(world.Pos{}, edge), false, nil); cut != (edge < 64) || s.Bounds().Max[0] != edge {
			t.Errorf("within %d: cut is %v for %v", edge, cut, s.Bounds())
		}
	}
}

func TestEditsAgainstTwin(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 3))
		v, layer := scene(r)
		hash := func(w *world.World) string { return must(world.NewView(w).Summarise(ctx, arena)).Hash }
		at, before, h := reader(v.World), hash(v.World), documents.NewHistory("", documents.New(v.World), 0)
		box := world.Box{Min: world.Pos{-9, -8, -15}, Max: world.Pos{5 + r.Int32N(4), 5 + r.Int32N(4), 5 + r.Int32N(4)}}
		s := must(must(Of(box)).Combine(Subtract, world.Sphere{Centre: world.Pos{4, 4, 4}, Radius: 3}))
		filled := func(where func(world.Pos) bool, id world.MaterialID) func(world.Pos) world.MaterialID {
			return func(p world.Pos) world.MaterialID {
				if where(p) {
					return id
				}
				return at(p)
			}
		}
		shows(t, "delete", must(Delete(ctx, v, layer, s, nil)), filled(s.Contains, world.Air))
		shows(t, "fill", must(Fill(ctx, v, layer, s, 2, nil)), filled(s.Contains, 2))
		shows(t, "hollow", must(Hollow(ctx, v, layer, s, 2, nil)), filled(func(p world.Pos) bool {
			return everyNear(p, 2, func(q world.Pos) bool { return s.Contains(q) && at(q) != world.Air })
		}, world.Air))

		// A quarter turn about Z, a mirror along the world's X, and a move.
		leave := world.MaterialID(seed % 2)
		piece := must(Lift(ctx, v, layer, s, leave, nil))
		pose := piece.Pose()
		if w, same, _ := piece.Commit(ctx, pose); w != v.World || same != s {
			t.Fatal("putting a piece back changed something")
		}
		pose.Turn[2], pose.At = 90, pose.At.Add(world.Pos{r.Int32N(9), -5, r.Int32N(9)})
		pose.Mirror[1] = true // which the turn lays along X
		landed := piece.Bounds(pose)
		source := func(p world.Pos) world.Pos { d := p.Sub(landed.Min); return box.Min.Add(world.Pos{d[1], d[0], d[2]}) }
		w, followed, err := piece.Commit(ctx, pose)
		holds(t, "follow", must(followed, err), func(p world.Pos) bool { return s.Contains(source(p)) })
		moved := func(p world.Pos) world.MaterialID {
			if q := source(p); s.Contains(q) && (at(q) != world.Air || leave != world.Air) {
				return at(q)
			}
			return filled(s.Contains, leave)(p)
		}
		shows(t, "commit", w, moved)
		mirrored := piece.Pose()
		mirrored.Mirror[1] = true
		if got := piece.Bounds(mirrored); got != box {
			t.Errorf("a mirror moved %v to %v", box, got)
		}
		pose.Scale = 2
		if _, doubled, _ := piece.Commit(ctx, pose); doubled.Count() != 8*s.Count() {
			t.Errorf("doubling %d voxels gave %d", s.Count(), doubled.Count())
		}
		if h.Commit("", h.Document().WithWorld(w)); !h.Undo() || hash(h.Document().World) != before {
			t.Error("undo gave another world")
		}

		other := world.New().Push(world.Layer{}).WithMaterials(world.Materials{{}, world.Plain("other", 9, 9, 9)})
		pasted := must(Paste(other, 1, must(Copy(ctx, v, must(Of(arena)), nil))))
		if w, _, err := pasted.Commit(ctx, pasted.Pose()); hash(must(w, err)) != before {
			t.Error("a clip looks different in another world")
		}
	}
}

func TestRefusals(t *testing.T) {
	v, layer := scene(rand.New(rand.NewPCG(1, 4)))
	s, errs := must(Of(middle)), map[string][2]error{}
	stopped, stop := context.WithCancel(ctx)
	stop()
	_, err := Of(world.Everywhere)
	errs["everywhere"] = [2]error{err, ErrTooLarge}
	_, err = Copy(ctx, v, must(Of(world.Cube(world.Pos{}, 600))), nil)
	errs["copy"] = [2]error{err, ErrTooLarge}
	_, err = Delete(ctx, v, layer, Set{}, nil)
	errs["empty"] = [2]error{err, ErrEmpty}
	_, err = Delete(ctx, v, v.World.Layers[0].ID, s, nil)
	errs["generator"] = [2]error{err, layers.ErrGenerator}
	_, err = Hollow(stopped, v, layer, s, 1, nil)
	errs["cancelled"] = [2]error{err, context.Canceled}
	for name, e := range errs {
		if !errors.Is(e[0], e[1]) {
			t.Errorf("%s gave %v", name, e[0])
		}
	}
}

func BenchmarkBox2000(b *testing.B) {
	for b.Loop() {
		must(Of(world.Cube(world.Pos{-1001, -7, 33}, 2000)))
	}
}

func BenchmarkDragPiece128(b *testing.B) {
	v, layer := scene(rand.New(rand.NewPCG(1, 5)))
	piece := must(Lift(ctx, v, layer, must(Of(world.Cube(world.Pos{-60, -60, -90}, 128))), world.Air, nil))
	for pose := piece.Pose(); b.Loop(); {
		pose.At[0]++
		w, _, err := piece.Commit(ctx, pose)
		must(w, err)
	}
}
