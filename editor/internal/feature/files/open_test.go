package files

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/exchange"
	"karst/internal/statetest"
	"karst/projects"
	"karst/scene"
	"karst/vox/prefab"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type filesRig struct {
	*rig.Rig
	e    *Files
	held *prefab.Model
}

func newRig(t *testing.T) *filesRig {
	r := new(filesRig)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.e = New(env, func(m *prefab.Model) { r.held = m })
		return []feature.Feature{r.e.Feature(), r.e.Quitting()}
	})})
	return r
}

func rigOnSlab(t *testing.T) *filesRig {
	r := newRig(t)
	r.OpenSlab()
	return r
}

func (r *filesRig) addBall() {
	r.Doc.CommitWorld("Add", r.Doc.World().Apply(0, world.Edit{Shape: world.Sphere{Radius: 9}, Material: 2}))
	r.Settle()
}

func TestAFileThatCannotBeOpenedCostsNothing(t *testing.T) {
	r := rigOnSlab(t)
	broken := filepath.Join(r.Dir, "broken.karst")
	whole := rig.Must(os.ReadFile(r.Doc.Session.Path()))
	if err := os.WriteFile(broken, whole[:len(whole)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	r.addBall()
	r.Play("drop %s", broken)
	r.Answer("Open")
	r.Answer("Don't save")
	if !strings.Contains(r.Dialogs.All()[0].Message, "broken.karst") || r.Steps() != 1 || !r.Doc.Session.Modified() {
		t.Fatalf("the message is %q, with %d steps left", r.Dialogs.All()[0].Message, r.Steps())
	}
}

func TestAProjectOpenElsewhereOpensAsACopy(t *testing.T) {
	r := rigOnSlab(t)
	other := filepath.Join(r.Dir, "other.karst")
	if err := projects.Write(t.Context(), other, projects.NewState(scene.New(rig.Slab())), nil); err != nil {
		t.Fatal(err)
	}
	session, _, _, err := projects.Open("", other, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	r.Play("drop %s", other)
	r.Answer("Open")
	if r.Answer("Open a copy"); r.Doc.Session.Path() != "" || r.Doc.Name() != "other" {
		t.Fatalf("it opened as %q", r.Doc.Name())
	}
}

func TestTheStartScreenGoesAtTheFirstPressOrEsc(t *testing.T) {
	r := newRig(t)
	if err := r.e.OpenFirst(""); err != nil {
		t.Fatal(err)
	}
	r.Show().Picture("start")
	for _, away := range []string{"click 800 400", "key Esc"} {
		r.Play("drag 800 400 820 400 right")
		if !r.e.Starting() {
			t.Fatal("it is not on show")
		}
		r.Play("%s", away)
		if r.e.Starting() {
			t.Fatalf("it stays after %q", away)
		}
		r.e.showStart()
	}
}

func TestANewWorldComesFromTheTileThatIsClicked(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key Ctrl+N\nwait 3")
	r.Play("click %s", r.Control("Solid rock", 0.5))
	if !r.Doc.World().Endless() || r.Doc.Path() != "" || r.e.Starting() || len(r.Dialogs.All()) > 0 {
		t.Errorf("the document is %q, and %d dialogs are open", r.Doc.Name(), len(r.Dialogs.All()))
	}
}

func TestTheStartCardHasAButtonForAnEmptyWorld(t *testing.T) {
	r := rigOnSlab(t)
	r.e.showStart()
	r.Play("wait 3")
	r.Play("click %s", r.Control("Empty", 0.5))
	if !r.Doc.World().Region().Empty() || r.e.Starting() {
		t.Errorf("the world has %v", r.Doc.World().Region())
	}
}

func TestAMissingFileOfALookIsLeftToTheLooksToAskAbout(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.Dir, "other.karst")
	d := scene.New(rig.Slab()).WithSettings(func(s *scene.Settings) { s.Look.Sky.Panorama.Path = filepath.Join(r.Dir, "dusk.hdr") })
	rig.Must(0, projects.Write(t.Context(), path, projects.NewState(d), nil))
	r.Play("drop %s", path)
	if r.Answer("Open"); r.Doc.Path() != path || len(r.Dialogs.All()) > 0 {
		t.Errorf("%s is open, with %d dialogs", r.Doc.Path(), len(r.Dialogs.All()))
	}
}

func TestAFirstProjectThatIsOpenElsewhereNeedsNoDialogIfAnotherIsTold(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.Dir, "other.karst")
	rig.Must(0, projects.Write(t.Context(), path, projects.NewState(scene.New(rig.Slab())), nil))
	session, _, _, err := projects.Open("", path, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	var why string
	r.e.Copied = func(told string) { why = told }
	rig.Must(0, r.e.OpenFirst(path))
	if r.Show(); len(r.Dialogs.All()) > 0 || !strings.Contains(why, "other.karst") || r.Hash() != rig.Summarise(rig.Slab()).Hash {
		t.Errorf("there are %d dialogs, and it was told %q", len(r.Dialogs.All()), why)
	}
}

func TestAProjectOfTheFirstReleaseIsKnownUntilItIsSaved(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.Dir, "old.karst")
	rig.Must(0, os.WriteFile(path, rig.Must(os.ReadFile("../../../../projects/testdata/v1-lights.karst")), 0o600))
	for _, want := range []bool{true, false} {
		l := rig.Must(r.e.read(t.Context(), path, exchange.ReadOptions{}))
		if l.old != want {
			t.Errorf("it counts as old: %v", l.old)
		}
		rig.Must(0, errors.Join(l.session.Save(l.state).Wait(), l.session.Close()))
	}
}
