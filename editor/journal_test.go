package editor

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"karst/editor/internal/document"
	"karst/editor/internal/rig"
	"karst/projects"
)

// recovered returns what a start after a kill at this moment would offer, or nil.
func (r *editorRig) recovered() *projects.State {
	r.T.Helper()
	if err := r.Doc.Session.Flush(); err != nil && !errors.Is(err, projects.ErrClosed) {
		r.T.Fatal(err)
	}
	copied := filepath.Join(r.T.TempDir(), "recovery") // the journal itself is locked
	if err := os.CopyFS(copied, os.DirFS(filepath.Join(r.Dirs.State, "recovery"))); err != nil {
		r.T.Fatal(err)
	}
	all := rig.Must(projects.Recoverable(copied))
	if len(all) == 0 {
		return nil
	}
	project := filepath.Join(r.T.TempDir(), "copy.karst") // and so is the project
	if err := os.WriteFile(project, rig.Must(os.ReadFile(all[0].Project)), 0o600); err != nil {
		r.T.Fatal(err)
	}
	all[0].Project = project
	session, state, _, err := projects.Recover(all[0], r.Doc.Store)
	if err != nil {
		r.T.Fatal(err)
	}
	r.T.Cleanup(func() { _ = session.Discard() })
	return &state
}

func (r *editorRig) recoveredHash() string {
	if state := r.recovered(); state != nil {
		return rig.Summarise(state.World()).Hash
	}
	return "nothing"
}

func TestAStrokeIsJournalledWhileItIsDrawn(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key R\nclick %s\nclick %s\nkey Ctrl+Z", r.At(0, 50, 0), r.At(50, 50, 0))
	before := r.Hash()
	drawTo := func(x float64) {
		r.Play("move %s", r.At(x, 0, 0))
		r.Update(nil, document.ProposalEvery)
		state := r.recovered()
		if got := rig.Summarise(state.World()).Hash; got == before || got != rig.Summarise(r.Doc.ShownWorld()).Hash {
			t.Fatal("the journal lacks the stroke so far")
		}
		if len(state.Steps) != 3 || !strings.HasSuffix(state.Steps[2].Label, "(unfinished)") || rig.Summarise(state.Steps[1].World).Hash != before {
			t.Fatalf("the stroke is not one step that can be undone: %v", state.Steps)
		}
	}
	r.Play("move %s\ndown", r.At(-60, 0, 0))
	drawTo(-20)
	drawTo(30)
	r.Play("key Esc\nup")
	if state := r.recovered(); rig.Summarise(state.World()).Hash != before || state.At != 1 || len(state.Steps) != 3 {
		t.Fatalf("cancelling leaves step %d of %v", state.At, state.Steps)
	}
	r.Play("move %s\ndown", r.At(-60, 0, 0))
	drawTo(0)
	r.Play("move %s\nup", r.At(60, 0, 0))
	if state := r.recovered(); rig.Summarise(state.World()).Hash != r.Hash() || len(state.Steps) != 3 || strings.Contains(state.Steps[2].Label, "unfinished") {
		t.Fatalf("finishing leaves %v", state.Steps)
	}
}

func TestAPanicInAFrameHandsOverTheStrokeSoFar(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key R\nmove %s\ndown\nmove %s", r.At(-60, 0, 0), r.At(0, 0, 0))
	if !r.Doc.Proposing() || r.Doc.Session.Modified() {
		t.Fatal("the stroke should be too young for the journal")
	}
	r.Actions.Get("view.grid").Run = func() { panic("a fault") }
	func() {
		defer func() { _ = recover() }()
		r.Update(rig.Playback("key '")[0].Events, time.Millisecond)
	}()
	if r.recoveredHash() != rig.Summarise(r.Doc.ShownWorld()).Hash {
		t.Error("the journal lacks the stroke")
	}
}
