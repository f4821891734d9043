package app

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"karst/exchange"
	"karst/projects"
	"karst/render"
	"karst/render/gputest"
	"karst/world"
)

// dugSite returns the cavern with a hall of so many digs, each 8 m across, about its opening view.
func dugSite(digs int) projects.State {
	state := must(exchange.FromTemplate("cavern", 1))
	w, eye, random := state.World(), state.View.Eye, rand.New(rand.NewPCG(3, 3))
	for range digs {
		away, turn := 330*math.Sqrt(random.Float64()), 2*math.Pi*random.Float64()
		centre := world.Pos{int32(eye[0] + away*math.Cos(turn)), int32(eye[1] + away*math.Sin(turn)), int32(eye[2]) + random.Int32N(120) - 60}
		w = w.Apply(len(w.Layers)-1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: centre, Radius: 40}})
	}
	return state.WithStep("Dig", state.Document().WithWorld(w))
}

func TestADugSiteComesBackTheSameWithoutBeingGenerated(t *testing.T) {
	device, state := gputest.Shared(t), dugSite(2000)
	open := func() (*world.Store, *render.Renderer) {
		store := world.NewStore(world.StoreOptions{})
		r := must(render.New(device, render.Options{Store: store, BudgetBytes: 96 << 20}))
		t.Cleanup(func() { r.Close(); _ = store.Close() })
		return store, r
	}
	hits := func(r *render.Renderer, s projects.State, camera world.Camera) []render.Sighting {
		scene := render.Scene{World: s.World(), Camera: camera, Look: s.Document().Look, View: render.Draft, Width: 96, Height: 54}
		if err := r.Still(t.Context(), scene, render.StillOptions{Samples: 1}); err != nil {
			t.Fatal(err)
		}
		return must(r.Hits())
	}
	store, r := open()
	want := hits(r, state, state.View)
	undug := projects.State{Steps: state.Steps[:1]}
	if _, plain := open(); slices.Equal(want, hits(plain, undug, state.View)) || slices.ContainsFunc(want, func(s render.Sighting) bool { return !s.Found }) {
		t.Fatal("the picture has holes, or does not show the digs")
	}
	check := func(when string, got []render.Sighting, before, after world.StoreStats) {
		if generated, restored := after.GeneratedEdited-before.GeneratedEdited, after.Restored-before.Restored; generated != 0 || restored < 20 {
			t.Errorf("%s: %d edited chunks were generated, and %d restored", when, generated, restored)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the hit buffers differ", when)
		}
	}

	// 10 km away the GPU holds nothing of the site, and a moment under a small budget drives it out of RAM.
	far := state.View
	far.Eye[0], far.Target[0] = far.Eye[0]+100_000, far.Target[0]+100_000
	hits(r, state, far)
	store.SetBudget(4 << 20)
	store.SetBudget(1 << 30)
	before := store.Stats()
	got := hits(r, state, state.View)
	check("on returning", got, before, store.Stats())

	path := filepath.Join(t.TempDir(), "site.karst")
	if err := projects.Write(t.Context(), path, state, store); err != nil {
		t.Fatal(err)
	}
	store, r = open()
	loaded, _, err := projects.Read(path, store)
	if err != nil {
		t.Fatal(err)
	}
	got = hits(r, loaded, loaded.View)
	check("after a load", got, world.StoreStats{}, store.Stats())
}
