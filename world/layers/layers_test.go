package layers

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

var (
	ctx    = context.Background()
	middle = world.Cube(world.Pos{}, 0).Grow(10)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func first(w *world.World, _ world.LayerID, err error) *world.World { return must(w, err) }

func hash(w *world.World, region world.Box) string {
	return must(world.NewView(w).Summarise(ctx, region)).Hash
}

// The twin keeps each layer's edits as rules, and replays them for every voxel.
func TestStackAgainstTwin(t *testing.T) {
	type rule struct {
		world.Edit
		inside func(world.Pos) bool
	}
	r, w, rules := rand.New(rand.NewPCG(1, 0)), worldtest.OnGround(2), map[world.LayerID][]rule{}
	steps, hashes := []*world.World{w}, []string{hash(w, middle)}
	for step := range 300 {
		i := r.IntN(len(w.Layers))
		l := w.Layers[i]
		switch roll := r.IntN(10); {
		case roll == 0 && len(w.Layers) < 5:
			var id world.LayerID
			w, id = Add(w, l.ID)
			rules[id] = nil
		case roll == 1 && len(w.Layers) < 5 && l.Plain():
			next, id, err := Duplicate(w, l.ID)
			w, rules[id] = must(next, err), slices.Clone(rules[l.ID])
		case roll == 2:
			w = must(Move(w, l.ID, r.IntN(len(w.Layers))))
		case roll == 3:
			w = must(SetHidden(w, l.ID, r.IntN(3) == 0))
		case roll == 4 && canMergeDown(w, l.ID) == nil:
			next, id, err := MergeDown(w, l.ID)
			w, rules[id] = must(next, err), slices.Concat(rules[id], rules[l.ID])
		case l.TakesStrokes():
			e, inside := worldtest.RandomEdit(r, middle, 2, 8)
			w, rules[l.ID] = w.Apply(i, e), append(rules[l.ID], rule{e, inside})
		}
		if w == steps[len(steps)-1] {
			continue
		}
		steps, hashes = append(steps, w), append(hashes, hash(w, middle))
		v := world.NewView(w)
		for range 400 {
			p, want := world.Pos{r.Int32N(20) - 10, r.Int32N(20) - 10, r.Int32N(20) - 10}, world.Air
			for _, l := range w.Layers {
				if g, ok := l.Generator.(*worldtest.Ground); ok && !l.Hidden && p[2] < g.Top {
					want = g.At(p[2])
				}
				for _, e := range rules[l.ID] {
					switch {
					case l.Hidden || !e.inside(p):
					case e.Op == world.Erase:
						want = world.Air
					case e.Op == world.Add || want != world.Air:
						want = e.Material
					}
				}
			}
			if v.At(p) != want {
				t.Fatalf("step %d: voxel %v is %d, want %d", step, p, v.At(p), want)
			}
		}
	}
	for i, w := range steps {
		if hash(w, middle) != hashes[i] {
			t.Fatalf("the world of step %d has changed since", i)
		}
	}
}

func TestBakingAGenerator(t *testing.T) {
	w := worldtest.OnGround(2).Apply(1, world.Edit{Shape: world.Sphere{Radius: 7}, Material: 2})
	id, wide := w.Layers[0].ID, middle.Grow(70)
	for _, w := range []*world.World{w, must(Move(w, id, 1))} {
		baked := first(Bake(ctx, w, id, middle, nil))
		if hash(baked, wide) != hash(w, wide) {
			t.Error("baking changed the world")
		}
		if hash(must(Delete(baked, id)), wide) != hash(w, middle) {
			t.Error("deleting the generator does not leave the region alone")
		}
	}
	baked := first(Bake(ctx, w, id, middle, nil))
	if hash(baked.WithLayer(0, worldtest.OnGround(50).Layers[0]), middle) != hash(w, middle) {
		t.Error("another generator shows in the baked region")
	}
	if _, _, err := Bake(ctx, w, id, world.Everywhere, nil); !errors.Is(err, ErrTooLarge) {
		t.Errorf("baking everywhere gave %v", err)
	}
}

func TestSoloRestores(t *testing.T) {
	w, top := Add(worldtest.OnGround(2), 0)
	w = must(SetHidden(w, top, true))
	hidden := func(w *world.World) [3]bool {
		return [3]bool{w.Layers[0].Hidden, w.Layers[1].Hidden, w.Layers[2].Hidden}
	}
	solo := must(Solo(must(Solo(w, w.Layers[0].ID)), top))
	if hidden(solo) != [3]bool{true, true, false} || hidden(EndSolo(solo)) != hidden(w) || soloing(EndSolo(solo)) {
		t.Errorf("hidden in the solo: %v, and after it: %v", hidden(solo), hidden(EndSolo(solo)))
	}
	if left := must(Delete(solo, top)); left.Layers[0].Hidden || left.Layers[1].Hidden {
		t.Error("deleting the soloed layer left the others hidden")
	}
}

func TestTargetsAndLocks(t *testing.T) {
	w := worldtest.OnGround(2)
	ground, sculpt := w.Layers[0].ID, w.Layers[1].ID
	if got := must(StrokeTarget(w, ground)); got.World != w || got.Layer != sculpt || got.Note == "" {
		t.Errorf("from the generator: %+v", got)
	}
	locked := must(SetLocked(w, sculpt, true))
	if got := must(StrokeTarget(locked, ground)); got.Index != 2 || !got.World.Layers[2].TakesStrokes() {
		t.Errorf("over a locked layer: %+v", got)
	}
	for want, w := range map[error]*world.World{ErrLocked: locked, ErrHidden: must(SetHidden(w, sculpt, true))} {
		if _, err := StrokeTarget(w, sculpt); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := Delete(locked, sculpt); !errors.Is(err, ErrLocked) || !errors.Is(canMergeDown(w, sculpt), ErrGenerator) {
		t.Error("a locked layer was deleted, or a generator merged into")
	}
	if _, err := Rename(w, sculpt, " "); err == nil || must(Rename(w, sculpt, " Vault ")).Layers[1].Name != "Vault" {
		t.Error("names are not trimmed and checked")
	}
	if l, ok := Covering(must(Move(w, sculpt, 0)), sculpt, world.Pos{}); !ok || l.ID != ground {
		t.Error("the ground does not cover a layer beneath it")
	}
}
