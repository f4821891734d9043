package water

import (
	"path/filepath"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/projects"
	"karst/scene"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func TestWaterFollowsInTheSameStep(t *testing.T) {
	r := rig.New(t, rig.Options{Features: rig.With(func(e feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{New(e, objects)}
	})})
	dig := func(w *world.World, b world.Box) *world.World {
		return w.Apply(0, world.Edit{Op: world.Erase, Shape: b})
	}
	r.Open(scene.New(dig(rig.Slab(), world.Box{Min: world.Pos{-20, -20, -6}, Max: world.Pos{20, 20, 0}})), [3]float64{0, -90, 150}, [3]float64{})
	wet := func(z int32) bool { return r.Doc.World().Materials.At(r.Voxel(-18, 18, z)).Liquid() }
	dry := r.Hash()

	r.Do("tool.spring")
	r.OneStep("Place Spring 1", "click %s", r.At(0, 0, -6))
	if r.Settle(); r.Steps() != 1 || !wet(-1) || wet(0) {
		t.Fatalf("after %d steps the basin is not full to its lip; the last notice is %q", r.Steps(), r.Notices.Last)
	}
	r.Picture("spring")
	full := r.Hash()
	// The second step comes before the water has followed the first.
	r.Doc.CommitWorld("Notch", dig(r.Doc.World(), world.Box{Min: world.Pos{0, -3, -2}, Max: world.Pos{999, 3, 0}}))
	r.Doc.CommitWorld("Deeper", dig(r.Doc.World(), world.Box{Min: world.Pos{0, -3, -4}, Max: world.Pos{999, 3, 0}}))
	if r.Settle(); r.Steps() != 3 || !wet(-5) || wet(-4) {
		t.Fatalf("after %d steps the water has not fallen to the breach", r.Steps())
	}
	last := r.Hash()
	if r.Play("key Ctrl+Z"); r.Steps() != 2 {
		t.Fatalf("undo leads to step %d", r.Steps())
	}
	if r.Settle(); !wet(-3) || wet(-2) {
		t.Fatal("the step that was passed over has no water of its own")
	}
	for _, want := range []struct{ key, hash string }{{"Z", full}, {"Z", dry}, {"Y", full}, {"Y", ""}, {"Y", last}} {
		r.Play("key Ctrl+%s", want.key)
		if r.Settle(); want.hash != "" && r.Hash() != want.hash {
			t.Fatalf("step %d has other voxels than it had", r.Steps())
		}
	}

	r.End() // without saving, as a crash would
	session, state, _, err := projects.Recover(rig.Must(projects.Recoverable(filepath.Join(r.Dirs.State, "recovery")))[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { rig.Must(0, session.Discard()) }()
	for i, want := range map[int]string{1: full, 3: last} {
		if d := state.Steps[i].Document; rig.Summarise(d.World).Hash != want || rig.Must(d.WithWater(t.Context(), nil, nil)) != d {
			t.Errorf("the recovered step %d has other water, or is solved again", i)
		}
	}
}
