package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/tools/materials"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

// A session is a few random edits, which can be made on any document.
type session []func(*scene.Document) *scene.Document

func (s session) on(d *scene.Document) *scene.Document {
	for _, step := range s {
		d = step(d)
	}
	return d
}

// randomSession edits only within a box. With deep, it also edits lower layers, merges layers down and renumbers materials.
func randomSession(r *rand.Rand, who string, within world.Box, deep bool) (s session) {
	for n := range 1 + r.IntN(5) {
		e, _ := worldtest.RandomEdit(r, within.Grow(-5), 3, 5)
		look := []world.Material{world.Plain("rock", 90, 90, 90), world.Plain("clay", 150, 90, 40), world.Plain("gold", 250, 200, 0), world.Plain(who, 9, 9, who[0])}[r.IntN(4)]
		roll, depth := r.IntN(12), r.IntN(4)
		s = append(s, func(d *scene.Document) *scene.Document {
			w := d.World
			switch top := len(w.Layers) - 1; {
			case roll == 0:
				w, _ = layers.Add(w, 0)
			case roll == 1:
				w = w.Push(world.Layer{Name: fmt.Sprint(who, n)})
			case roll == 2 && deep && top > 1:
				w, _, _ = layers.MergeDown(w, w.Layers[top].ID)
			case roll == 3 && deep:
				next, _, err := materials.RemoveUnused(ctx, d, materials.Usage{}, nil)
				w = must(next, err).World
			}
			table, id, _ := w.Materials.Intern(look)
			w, at := w.StrokeLayer()
			if deep && roll > 8 {
				at = depth % len(w.Layers)
			}
			return d.WithWorld(w.WithMaterials(table).Apply(at, world.Edit{Op: e.Op, Shape: e.Shape, Material: id}))
		})
	}
	return s
}

func eachSeed(t *testing.T, try func(t *testing.T, r *rand.Rand)) {
	for seed := range uint64(*seeds) {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { try(t, rand.New(rand.NewPCG(seed, 23))) }) {
			return
		}
	}
}

// crowded is small enough for the two sides to meet in most merges.
var crowded = box(-11, -11, -9, 11, 11, 9)

func TestAMergeShowsWhatItsDenseTwinDoes(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		deep := r.IntN(2) == 0
		old := randomSession(r, "base", crowded, deep).on(ground())
		own, other := randomSession(r, "ours", crowded, deep).on(old), randomSession(r, "theirs", crowded, deep).on(old)
		b, o, th := denseOf(old), denseOf(own), denseOf(other)
		wantMine, clashing := b.merged(o, th)
		wantTheirs, _ := b.merged(th, o)

		d, back := must(Merge(ctx, old, own, other, nil)), must(Merge(ctx, old, other, own, nil))
		sameVoxelsAs(t, "merged", d, wantMine)
		sameVoxelsAs(t, "the other way round", back, wantTheirs)
		sameVoxelsAs(t, "taking mine", must(Resolve(ctx, d, Mine)), wantMine)
		sameVoxelsAs(t, "taking theirs", must(Resolve(ctx, d, Theirs)), wantTheirs)
		for _, merged := range []*scene.Document{d, back} {
			seen := 0
			for _, c := range merged.Conflicts {
				shown, _ := layerOf(c.Mine.Part, 0)
				for chunk := range shown.Sculpt.Chunks() {
					seen += patchAt(shown.Sculpt, chunk).Carved.Count() + patchAt(shown.Sculpt, chunk).Solid.Count()
				}
			}
			if seen != len(clashing) || !deep && len(clashing) == 0 && len(merged.Conflicts) > 0 {
				t.Fatalf("%d voxels that show are in the conflicts %q, want %d", seen, titles(merged), len(clashing))
			}
			for p := range clashing {
				if !slices.ContainsFunc(merged.Conflicts, func(c *scene.Conflict) bool { return c.Box.Contains(p) }) {
					t.Fatalf("no conflict has the voxel %v", p)
				}
			}
			names := map[string]bool{}
			for _, m := range merged.World.Materials {
				if names[m.Name] {
					t.Fatalf("there are two materials called %q", m.Name)
				}
				names[m.Name] = true
			}
		}
	})
}

func TestMergingWithTheBaseChangesNothing(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		old := randomSession(r, "base", stage, true).on(ground())
		edited := randomSession(r, "ours", stage, true).on(old)
		if d := must(Merge(ctx, old, edited, unshared(old), nil)); d != edited {
			t.Fatalf("it changed by %+v", must(Diff(ctx, edited, d, nil)).Changes)
		}
		equalTo(t, must(Merge(ctx, old, old, edited, nil)), edited)
		equalTo(t, must(Merge(ctx, old, edited, unshared(edited), nil)), edited)
	})
}

// unshared returns an equal document with voxels of its own, as one from another file has.
func unshared(d *scene.Document) *scene.Document {
	stack := slices.Clone(d.World.Layers)
	for i, l := range stack {
		stack[i].Sculpt = world.Sculpt{}
		for chunk := range l.Sculpt.Chunks() {
			stack[i].Sculpt = stack[i].Sculpt.WithPacked(chunk, l.Sculpt.Packed(chunk))
		}
	}
	return &scene.Document{World: d.World.WithLayers(stack), Objects: d.Objects, Settings: new(*d.Settings)}
}

func hashOf(d *scene.Document) string {
	return must(world.NewView(d.World).Summarise(ctx, stage.Grow(64))).Hash
}

// The halves meet inside a chunk and a brick. Each round merges both ways, so that the two sides' ids drift apart.
func TestEditsApartGiveTheHashOfDoingBothInTurn(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		old := randomSession(r, "base", stage, false).on(ground())
		own, other, inTurn := old, old, old
		for round := range 3 {
			a, b := randomSession(r, fmt.Sprint("ours", round), box(-16, -16, -12, 3, 16, 12), false), randomSession(r, fmt.Sprint("theirs", round), box(3, -16, -12, 16, 16, 12), false)
			own, other, inTurn = a.on(own), b.on(other), b.on(a.on(inTurn))
			if own, old = clean(t, old, own, other), other; hashOf(own) != hashOf(inTurn) {
				t.Fatalf("round %d has another hash", round)
			}
		}
		if len(own.World.Materials) != len(inTurn.World.Materials) {
			t.Errorf("there are %d materials, want %d", len(own.World.Materials), len(inTurn.World.Materials))
		}
	})
}

func TestADiffCountsWhatItsDenseTwinDoes(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		old := randomSession(r, "base", stage, true).on(ground())
		a, b := randomSession(r, "ours", stage, true).on(old), randomSession(r, "theirs", stage, true).on(old)
		if i := r.IntN(8); i < len(b.World.Layers) {
			b = b.WithWorld(must(layers.SetHidden(b.World, b.World.Layers[i].ID, true)))
		} else if i == 7 {
			b = b.WithWorld(must(layers.Move(b.World, b.World.Layers[0].ID, 1)))
		}
		was, is, want := denseOf(a), denseOf(b), map[world.Pos]Class{}
		var counts [4]int64
		for p := range stage.Grow(1).Positions {
			switch {
			case was[p] == is[p]:
				continue
			case was[p] == "":
				want[p] = Added
			case is[p] == "":
				want[p] = Removed
			default:
				want[p] = Repainted
			}
			counts[want[p]]++
		}
		d := must(Diff(ctx, a, unshared(b), nil))
		if d.Counts != (Counts{counts[Added], counts[Removed], counts[Repainted]}) {
			t.Fatalf("got %v, want %v", d.Counts, counts)
		}
		for p, class := range d.In(world.Everywhere) {
			if want[p] != class || !slices.ContainsFunc(d.Places, func(at Place) bool { return at.Box.Contains(p) }) {
				t.Fatalf("voxel %v is of class %d, want %d, or is in no place", p, class, want[p])
			}
		}
	})
}

func TestABroughtRegionIsTheirsWithinAndOursWithout(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		old := randomSession(r, "base", crowded, true).on(ground())
		into, from := randomSession(r, "ours", crowded, true).on(old), randomSession(r, "theirs", crowded, true).on(old)
		from = place(from, "crate", crate(1), float64(r.IntN(12)-6), 0, 0)
		e, inside := worldtest.RandomEdit(r, crowded.Grow(-5), 1, 14)
		want, other := denseOf(into), denseOf(from)
		for p := range stage.Positions {
			if inside(p) {
				if want[p] = other[p]; want[p] == "" {
					delete(want, p)
				}
			}
		}
		sameVoxelsAs(t, "brought", must(BringRegion(ctx, into, from, e.Shape, nil)), want)
	})
}

func handOver(d *scene.Document, region world.Shape) *scene.Document {
	return must(HandOver(ctx, d, region, "part", func(w *world.World) (flat world.Sculpt, err error) {
		view := world.NewView(w)
		for key := range view.Keys(region.Bounds(), 0) {
			flat = flat.With(key.Pos, world.Patch{Solid: view.Chunk(key)})
		}
		return within(flat, region), nil
	}))
}

func TestARegionComesBackAsItsDenseTwinDoes(t *testing.T) {
	eachSeed(t, func(t *testing.T, r *rand.Rand) {
		old := place(randomSession(r, "base", stage, true).on(ground()), "crate", crate(1), float64(r.IntN(20)-10), 0, -2)
		old = randomSession(r, "base", stage, false).on(old)
		part := handOver(old, crowded)
		b := denseOf(old)
		inside := dense{}
		for p, name := range b {
			if crowded.Contains(p) {
				inside[p] = name
			}
		}
		sameVoxelsAs(t, "handed over", part, inside)

		own, back := randomSession(r, "ours", stage, true).on(old), randomSession(r, "theirs", crowded, false).on(part)
		th := denseOf(back)
		for p, name := range b {
			if !crowded.Contains(p) {
				th[p] = name
			}
		}
		wantMine, clashing := b.merged(denseOf(own), th)
		wantTheirs, _ := b.merged(th, denseOf(own))
		d, _, err := Import(ctx, own, Arrival{Document: back, Name: "part", Related: true}, nil)
		sameVoxelsAs(t, "taken back", must(d, err), wantMine)
		sameVoxelsAs(t, "taking theirs", must(Resolve(ctx, d, Theirs)), wantTheirs)
		if (len(clashing) > 0) != (len(d.Conflicts) > 0) {
			t.Errorf("%d voxels clash, and the conflicts are %q", len(clashing), titles(d))
		}
	})
}
