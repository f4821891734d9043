package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"karst/projects"
)

// recovered returns what a start after a kill at this moment would offer, or nil.
func (r *rig) recovered() *projects.State {
	r.t.Helper()
	if !r.closed {
		if err := r.doc.session.Flush(); err != nil {
			r.t.Fatal(err)
		}
	}
	copied := filepath.Join(r.t.TempDir(), "recovery") // the journal itself is locked
	if err := os.CopyFS(copied, os.DirFS(r.recoveryDir())); err != nil {
		r.t.Fatal(err)
	}
	all := must(projects.Recoverable(copied))
	if len(all) == 0 {
		return nil
	}
	project := filepath.Join(r.t.TempDir(), "copy.karst") // and so is the project
	if err := os.WriteFile(project, must(os.ReadFile(all[0].Project)), 0o600); err != nil {
		r.t.Fatal(err)
	}
	all[0].Project = project
	session, state, _, err := projects.Recover(all[0], r.store)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = session.Discard() })
	return &state
}

func (r *rig) recoveredHash() string {
	if state := r.recovered(); state != nil {
		return summarise(state.World()).Hash
	}
	return "nothing"
}

func TestAStrokeIsJournalledWhileItIsDrawn(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key R\nclick %s\nclick %s\nkey Ctrl+Z", r.at(0, 50, 0), r.at(50, 50, 0))
	before := r.hash()
	drawTo := func(x float64) {
		r.play("move %s", r.at(x, 0, 0))
		r.Update(nil, draftEvery)
		state := r.recovered()
		if got := summarise(state.World()).Hash; got == before || got != summarise(r.doc.shown()).Hash {
			t.Fatal("the journal lacks the stroke so far")
		}
		if len(state.Steps) != 3 || !strings.HasSuffix(state.Steps[2].Label, "(unfinished)") || summarise(state.Steps[1].World).Hash != before {
			t.Fatalf("the stroke is not one step that can be undone: %v", state.Steps)
		}
	}
	r.play("move %s\ndown", r.at(-60, 0, 0))
	drawTo(-20)
	drawTo(30)
	r.play("key Esc\nup")
	if state := r.recovered(); summarise(state.World()).Hash != before || state.At != 1 || len(state.Steps) != 3 {
		t.Fatalf("cancelling leaves step %d of %v", state.At, state.Steps)
	}
	r.play("move %s\ndown", r.at(-60, 0, 0))
	drawTo(0)
	r.play("move %s\nup", r.at(60, 0, 0))
	if state := r.recovered(); summarise(state.World()).Hash != r.hash() || len(state.Steps) != 3 || strings.Contains(state.Steps[2].Label, "unfinished") {
		t.Fatalf("finishing leaves %v", state.Steps)
	}
}

func TestAPanicInAFrameHandsOverTheStrokeSoFar(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key R\nmove %s\ndown\nmove %s", r.at(-60, 0, 0), r.at(0, 0, 0))
	if r.doc.draft == nil || r.doc.session.Modified() {
		t.Fatal("the stroke should be too young for the journal")
	}
	r.actions.byID["view.grid"].run = func(*Editor) { panic("a fault") }
	func() {
		defer func() { _ = recover() }()
		r.Update(playback("key '")[0].Events, time.Millisecond)
	}()
	if r.recoveredHash() != summarise(r.doc.shown()).Hash {
		t.Error("the journal lacks the stroke")
	}
}
