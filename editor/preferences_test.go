package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
)

// startWith starts the editor on some preferences. Its last notice is what it has to say of them.
func startWith(t *testing.T, preferences string) *editorRig {
	dir := t.TempDir()
	writePreferences(dir, preferences)
	return startRig(t, rig.Options{Dir: dir})
}

// savedPreferences is the part of the file that tests look at.
type savedPreferences struct {
	Layout string
	Brush  struct{ Radius int }
}

func (r *editorRig) saved() (p savedPreferences) {
	rig.Must(0, toml.Unmarshal(rig.Must(os.ReadFile(preferencesIn(r.Dir))), &p))
	return p
}

func TestCamerasAreSavedInTheProjectAndTheWorkLightIsNot(t *testing.T) {
	r := rigOnSlab(t)
	kept := r.Stage.Lens()
	r.Play("key Shift+H")
	if r.Doc.Session.Modified() || !r.Actions.Get("view.work-light").On() {
		t.Fatal("the work light should be on, and no part of the document")
	}
	r.Play("key Ctrl+B\ndrag 600 300 700 350 right\nkey Ctrl+S")
	r.End()
	r = newRig(t, r.Dir, filepath.Join(r.Dir, "test.karst"))
	r.Play("key End")
	if lens := r.Stage.Lens(); lens.Eye.Sub(kept.Eye).Len()+lens.Forward.Sub(kept.Forward).Len() > 1e-6 || !r.Actions.Get("view.work-light").On() {
		t.Fatalf("the camera is %v, want %v", lens, kept)
	}
}

func TestKeysCanBeReboundAndStayThatWay(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key F1\nwait 3")
	r.clickOn("Move forward")
	r.Picture("keys")
	r.Play("key Up")
	r.Play("click %s\nwait 2\ntype grid\nwait 2", r.Control("query", 0.5))
	r.clickOn("Grid")
	r.Play("key H\nkey Esc")
	r.End()

	r = newRig(t, r.Dir, filepath.Join(r.Dir, "test.karst"))
	eye := r.Stage.Lens().Eye
	r.Play("key H\ndown W\nwait 5\nup W")
	if !r.Actions.Get("view.grid").On() || r.Steps() != 0 || r.Stage.Lens().Eye != eye {
		t.Fatal("H should now be the grid alone, and W nothing")
	}
	r.Play("down Up\nwait 5\nup Up")
	if r.Stage.Lens().Eye == eye {
		t.Fatal("Up does not move forward")
	}
}

func TestAWrongKeyCostsOnlyItsLine(t *testing.T) {
	r := startWith(t, "[keys]\n'view.gird' = 'G'\n'view.grid' = 'ctrl+g or F11'\n'edit.undo' = 'Ctrl+Nope'\n'move.up' = 'Ctrl+U'")
	for _, named := range []string{"view.gird", "Nope", "move.up"} {
		if !strings.Contains(r.Notices.Last, named) {
			t.Errorf("%q does not name %s", r.Notices.Last, named)
		}
	}
	if !slices.Equal(r.Actions.Get("view.grid").Keys, []string{"Ctrl+G", "F11"}) || r.Actions.Key("edit.undo") != "Ctrl+Z" {
		t.Error("the good line should hold, and the bad ones change nothing")
	}
}

func TestPreferencesThatDoNotParseAreLeftToMend(t *testing.T) {
	const broken = "zoom = 1.5\r\ngrid = maybe\r\n"
	r := startWith(t, broken)
	if !strings.Contains(r.Notices.Last, "line 2") || r.Prefs.Save() != nil || string(rig.Must(os.ReadFile(preferencesIn(r.Dir)))) != broken {
		t.Fatalf("it says %q; the file should be left to mend", r.Notices.Last)
	}
}

func TestPreferencesSayWhatTheyDoNotTake(t *testing.T) {
	r := startWith(t, "zoom = 1.1\rworklight = true\rgrid_metres = 900\r[brush.erase]\rshape = 'Rock'\r[brush.add]\rshape = 'teapot'\r")
	const want = "brush.add.shape cannot be “teapot”, so it is sphere, grid_metres cannot be “900”, so it is 1 and there is no setting worklight."
	if !strings.HasSuffix(r.Notices.Last, shell.PreferencesFile+", "+want) {
		t.Errorf("it says %q", r.Notices.Last)
	}
	r.OpenSlab().Do("tool.erase")
	if kit.Scale() != 1.1 || !r.Actions.Get("shape.rock").On() {
		t.Error("the lines that are right are not in use")
	}
}

func TestTheLayoutAndTheBrushAreKeptWithoutClosing(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key ]")
	r.Update(nil, time.Minute)
	if kept, radius := r.saved(), *r.Stage.Tool().Size().Voxels; kept.Brush.Radius != radius || kept.Layout == "" {
		t.Errorf("the radius is %d, not %d, and the layout %q", kept.Brush.Radius, radius, kept.Layout)
	}
	if err := r.Prefs.Load(); err != nil {
		t.Errorf("what was saved is not taken: %v", err)
	}
}
