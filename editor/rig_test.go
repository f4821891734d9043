package editor

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/scene"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// An editorRig has every feature.
type editorRig struct {
	*rig.Rig
	parts
	device rig.Speaker
}

// startRig has no document yet. Unless its folder has preferences already, the first steps have been seen.
func startRig(t *testing.T, o rig.Options) *editorRig {
	t.Helper()
	if o.Dir == "" {
		o.Dir = t.TempDir()
	}
	if _, err := os.Stat(preferencesIn(o.Dir)); err != nil {
		writePreferences(o.Dir, "hint_seen = true")
	}
	r := new(editorRig)
	o.Features, r.speaker = r.features, &r.device
	o.Arrangement = arrangement
	r.Rig = rig.New(t, o)
	r.library.NoThumbnails = true
	return r
}

func preferencesIn(dir string) string { return filepath.Join(dir, "config", shell.PreferencesFile) }

func writePreferences(dir, text string) {
	rig.Must(0, os.MkdirAll(filepath.Dir(preferencesIn(dir)), 0o700))
	rig.Must(0, os.WriteFile(preferencesIn(dir), []byte(text), 0o600))
}

func (r *editorRig) open(path string) *editorRig {
	r.T.Helper()
	if err := r.files.OpenFirst(path); err != nil {
		r.T.Fatal(err)
	}
	r.Show()
	return r
}

// newRig opens the editor on a file, as a user would. Its own folders are under dir.
func newRig(t *testing.T, dir, path string) *editorRig {
	return startRig(t, rig.Options{Dir: dir}).open(path)
}

func rigOn(t *testing.T, w *world.World, eye, target [3]float64) *editorRig {
	r := startRig(t, rig.Options{})
	r.Open(scene.New(w), eye, target)
	return r
}

func rigOnSlab(t *testing.T) *editorRig {
	r := startRig(t, rig.Options{})
	r.OpenSlab()
	return r
}

// drawnRig is rigOnSlab with a GPU.
func drawnRig(t *testing.T) *editorRig {
	r := startRig(t, rig.Options{GPU: true})
	r.OpenSlab()
	return r
}

func (r *editorRig) Title() string { return (&Editor{r.Loop}).Title() }

func (r *editorRig) Done() bool { return (&Editor{r.Loop}).Done() }

func (r *editorRig) clickOn(label string) {
	r.T.Helper()
	r.Play("click %s", r.Control(label, 0.5))
}

// typeInto replaces the text of a field, which is so far across its row.
func (r *editorRig) typeInto(label string, share float32, text string) {
	r.T.Helper()
	r.Play("click %s Ctrl+left\nwait 2\nkey Ctrl+A\ntype %s\nwait 2", r.Control(label, share), text)
}

func (r *editorRig) placed() []scene.Placed {
	return slices.Collect(r.Doc.Current().Objects.Shown(scene.Prefab))
}
