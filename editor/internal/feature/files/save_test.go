package files

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/projects"
	"karst/scene"
)

func TestSavingACopyToShare(t *testing.T) {
	r := rigOnSlab(t)
	own, copied := r.Doc.Path(), filepath.Join(r.Dir, "copy.karst")
	before := rig.Must(os.ReadFile(own))
	r.addBall()
	r.Doc.ProposeSettings("Sky", func(s *scene.Settings) { s.Look.Sky.Panorama.Path = filepath.Join(r.Dir, "dusk.hdr") })

	r.Host.Paths = []string{own}
	r.Do("file.share")
	if r.Picture("share"); len(r.Dialogs.All()) != 1 || !strings.Contains(r.Dialogs.All()[0].Message, `"dusk.hdr"`) {
		t.Fatal("the losses are not shown")
	}
	r.Answer("Save a copy…")
	if len(r.Dialogs.All()) != 1 || !strings.Contains(r.Dialogs.All()[0].Message, "is the project that is open") {
		t.Fatal("the open project is not refused")
	}
	r.Answer("OK")

	rig.Must(0, os.WriteFile(copied, []byte("other work"), 0o666))
	for _, reply := range []string{"Cancel", "Replace"} {
		if string(rig.Must(os.ReadFile(copied))) != "other work" {
			t.Fatal("a file was replaced without permission")
		}
		r.Host.Paths = []string{filepath.Join(r.Dir, "copy")}
		r.Do("file.share")
		r.Answer("Save a copy…")
		r.Answer(reply)
	}
	state, _, err := projects.Read(copied, nil)
	if err != nil || len(state.Steps) != 1 || rig.Summarise(state.World()).Hash != r.Hash() || state.Document().Look.Sky.Panorama.Path != "dusk.hdr" {
		t.Errorf("the copy has %d steps, or another world or look: %v", len(state.Steps), err)
	}
	if r.Doc.Path() != own || !r.Doc.Session.Modified() || !bytes.Equal(rig.Must(os.ReadFile(own)), before) {
		t.Error("the open project has changed")
	}
}

func TestSaveAsAsksBeforeReplacingANameThatItCompleted(t *testing.T) {
	r := rigOnSlab(t)
	own, other := r.Doc.Path(), filepath.Join(r.Dir, "other.karst")
	rig.Must(0, os.WriteFile(other, []byte("other work"), 0o666))
	for _, reply := range []string{"Cancel", "Replace"} {
		if r.Doc.Path() != own || projects.Is(other) {
			t.Fatal("a file was replaced without permission")
		}
		r.Host.Paths = []string{filepath.Join(r.Dir, "other")}
		r.Do("file.save-as")
		r.Answer(reply)
	}
	if r.Doc.Path() != other || !projects.Is(other) {
		t.Errorf("the project is %s", r.Doc.Path())
	}
}

func TestSavingTakesWhatWasProposedWhileTheFileWasChosen(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.Dir, "other.karst")
	r.Host.Ask = func(_ shell.FileQuestion, answer func(string, error)) {
		r.Doc.ProposeSettings("Exposure", func(s *scene.Settings) { s.Look.Exposure.EV = 2 })
		answer(path, nil)
	}
	r.Do("file.save-as")
	if state, _, err := projects.Read(path, nil); err != nil || state.Document().Look.Exposure.EV != 2 || r.Doc.Session.Modified() {
		t.Errorf("the save lacks the change: %v", err)
	}
}

func TestQuittingAsksAboutAJobThatWouldLoseSomething(t *testing.T) {
	r := rigOnSlab(t)
	job := r.Jobs.Start("Baking", func(ctx context.Context, _ func(float64)) func() {
		<-ctx.Done()
		return func() {}
	})
	job.Loss = "The cake is lost."
	closing := []input.Event{{Kind: input.Close}}
	r.Frames(closing, closing)
	if asked := r.Dialogs.All(); r.Doc.Quit || job.Stopped || len(asked) != 1 || asked[0].Message != job.Loss {
		t.Fatalf("it quit, or asked %d questions", len(asked))
	}
	r.Answer("Stop and quit")
	if !r.Doc.Quit {
		t.Error("it did not quit")
	}
}
