package inspect_test

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/projects"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	objects *inspect.Objects
}

func newBench(t testing.TB, with ...scene.Object) bench {
	var b bench
	b.Rig = rig.New(t, rig.Options{Features: rig.With(func(_ feature.Env, objects *inspect.Objects) []feature.Feature {
		b.objects = objects
		return nil
	})})
	b.Open(rig.Must(scene.New(rig.Slab()).Put(with...)), [3]float64{0, -130, 150}, [3]float64{})
	return b
}

var crate = &world.Prefab{Name: "Crate", Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Min: world.Pos{-5, -5, 0}, Max: world.Pos{5, 5, 10}}, Material: 3})}

// object returns a new one of any kind, with a prefab if it cannot do without.
func object(k *scene.Kind, name string, x, y, z float64) scene.Object {
	o := k.New([3]float64{x, y, z})
	o.Name = name
	if k.PlacesModel() || k == scene.Sculpting {
		o.Prefab = crate
	}
	return o
}

func (b bench) placed(name string) scene.Placed {
	b.T.Helper()
	all := b.Doc.Current().Objects
	o, err := all.Find(name)
	if err != nil {
		b.T.Fatal(err)
	}
	return all.Place(o)
}

// otherValue returns one that a property can have, and that is not its default.
func otherValue(p property.Property) property.Value {
	switch p.Type {
	case property.SwitchType:
		return property.Switch(!p.Default.On())
	case property.ChoiceType:
		return property.Choice((p.Default.Int() + 1) % len(p.Choices))
	case property.ColourType:
		return property.RGB(property.Colour{1, 2, 3})
	case property.VectorType:
		return property.Vector([3]float64{2, 3, 4})
	case property.TextType:
		return property.Text("dusk")
	case property.FileType:
		return property.FileValue(property.File{Path: "drip.wav"})
	}
	step := min(1, (p.Max-p.Min)/8)
	if p.Default.Number() == p.Max {
		step = -step
	}
	return p.Clamp(property.Number(p.Default.Number() + step))
}

// sameDocument compares by value, as a document that has been read shares nothing with the one that was written.
func sameDocument(t *testing.T, what string, got, want *scene.Document) {
	t.Helper()
	for was, is := range got.Objects.ChangedSince(want.Objects) {
		if was != nil && is != nil && is.Prefab != nil && was.Prefab != nil && is.Prefab.Name == was.Prefab.Name {
			read := *is
			read.Prefab = was.Prefab
			is = &read
		}
		if !was.Equal(is) {
			t.Fatalf("%s has %+v in place of %+v", what, is, was)
		}
	}
	if rig.Summarise(got.World).Hash != rig.Summarise(want.World).Hash || !got.Equal(want.Settings) {
		t.Fatalf("%s has other voxels or settings", what)
	}
}

func TestEveryKindLivesAWholeLife(t *testing.T) {
	for _, k := range scene.Kinds {
		t.Run(k.Name, func(t *testing.T) {
			b := newBench(t)
			history := []*scene.Document{b.Doc.Current()}
			step := func(what string, objects int, do func()) {
				t.Helper()
				do()
				b.Settle()
				d := b.Doc.Current()
				if history = append(history, d); b.Steps() != len(history)-1 || d.Objects.Count(k) != objects {
					t.Fatalf("%s leaves %d steps and %d objects; the last notice is %q", what, b.Steps(), d.Objects.Count(k), b.Notices.Last)
				}
				// The voxels must be those of the same objects, stamped afresh.
				afresh := rig.Must(scene.New(rig.Slab()).WithObjects(t.Context(), d.Objects, nil))
				if b.Hash() != rig.Summarise(afresh.World).Hash {
					t.Fatalf("%s leaves other voxels than its objects stamp", what)
				}
			}
			keys := func(script string) func() { return func() { b.Play("%s", script) } }

			step("adding", 1, func() { b.objects.Add(object(k, "Thing", -30, 0, 0)) })
			if changed := b.Hash() != rig.Summarise(history[0].World).Hash; changed != (k.Stamp != nil) {
				t.Fatalf("adding changed the voxels: %v", changed)
			}
			for _, p := range k.Properties {
				step("setting "+p.Key, 1, func() { b.objects.Set(p, otherValue(p)) })
				if got := b.placed("Thing").Get(p.Key); got != otherValue(p) {
					t.Fatalf("%s is %v", p.Key, got)
				}
			}
			step("a nudge", 1, keys("key Right"))
			step("a long nudge", 1, keys("key Shift+Up"))
			step("a typed height", 1, keys("click "+b.Control("Position", 0.85)+"\nwait 2\ntype -2\nkey Enter"))
			step("a turn", 1, keys("key ,"))
			if p := b.placed("Thing").InWorld; p.At != [3]float64{-29, 10, -2} || p.Turn != [3]float64{2: 90} {
				t.Fatalf("it has the pose %+v", p)
			}
			b.Picture("inspector-" + k.Name)
			step("duplicating", 2, keys("key Ctrl+D"))
			if at := b.placed("Thing 2").InWorld.At; at[0] <= -29 || at[1] != 10 {
				t.Fatalf("the duplicate is at %v", at)
			}
			step("pasting", 3, keys("key Ctrl+C\nmove "+b.At(60.5, -50.5, 0)+"\nkey Ctrl+V"))
			if at := b.placed("Thing 3").InWorld.At; mgl64.Vec3(at).Sub(mgl64.Vec3{60, -50, at[2]}).Len() > 6 {
				t.Fatalf("the pasted one is at %v", at)
			}
			view := b.Stage.Rig
			b.Play("key F")
			if off := mgl64.Vec3(b.Stage.Rig.Camera().Target).Sub(b.placed("Thing 3").InWorld.At); off.Len() > 12 {
				t.Fatalf("framing looks %v from it", off)
			}
			b.Stage.Rig = view
			if err := b.Doc.Session.Save(b.Doc.State()).Wait(); err != nil {
				t.Fatal(err)
			}
			saved := len(history)
			step("hiding", 3, keys("key Alt+H"))
			step("deleting", 2, keys("key Delete"))
			for i := len(history) - 2; i >= 0; i-- {
				b.Play("key Ctrl+Z")
				sameDocument(t, "undo", b.Doc.Current(), history[i])
			}
			b.Features.Jump(len(history) - 1)
			b.Settle()

			state, _, err := projects.Read(b.Doc.Path(), nil)
			if err != nil || len(state.Steps) != saved {
				t.Fatalf("the project has %d steps: %v", len(state.Steps), err)
			}
			for i, s := range state.Steps {
				sameDocument(t, "the saved step "+s.Label, s.Document, history[i])
			}
			b.End() // without saving or discarding, as a crash would
			left := rig.Must(projects.Recoverable(filepath.Join(b.Dirs.State, "recovery")))
			if len(left) != 1 {
				t.Fatalf("there are %d journals", len(left))
			}
			session, state, _, err := projects.Recover(left[0], nil)
			if err != nil || len(state.Steps) != len(history) {
				t.Fatalf("the recovery has %d steps: %v", len(state.Steps), err)
			}
			defer func() { rig.Must(0, session.Discard()) }()
			for i, s := range state.Steps {
				sameDocument(t, "the recovered step "+s.Label, s.Document, history[i])
			}
		})
	}
}
