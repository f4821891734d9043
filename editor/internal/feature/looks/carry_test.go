package looks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
)

// cube returns a 1D table that scales every channel.
func cube(gain float64) string { return fmt.Sprintf("LUT_1D_SIZE 2\n0 0 0\n%[1]g %[1]g %[1]g\n", gain) }

func (r *bench) write(path, text string) string {
	r.T.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.T.Fatal(err)
	}
	return path
}

func (r *bench) drop(path string) {
	r.Frames([]input.Event{{Kind: input.Drop, Paths: []string{path}}})
	r.Settle()
}

func contents(f property.File) string {
	if f.Contents == nil {
		return ""
	}
	return *f.Contents
}

func (r *bench) lut() string { return contents(r.present().Grade.LUT) }

func TestAChosenFileIsCarriedInTheSameStep(t *testing.T) {
	for name, choose := range map[string]func(r *bench, path string){
		"panel": func(r *bench, path string) {
			r.findSetting("grade.lut")
			r.Host.Paths = []string{path}
			r.Play("click %s", r.Control("LUT", 0.5))
		},
		"drop": (*bench).drop,
		"look file": func(r *bench, _ string) {
			r.drop(r.write(filepath.Join(r.Dir, "mine.toml"), `grade.lut = "teal.cube"`))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := onSlab(t)
			path := r.write(filepath.Join(r.Dir, "teal.cube"), cube(0.5))
			if choose(r, path); r.lut() != cube(0.5) || r.Steps() != 1 {
				t.Fatalf("after %d steps it carries %q", r.Steps(), r.lut())
			}
			if r.drop(r.write(filepath.Join(r.Dir, "bad.cube"), "LUT_1D_SIZE 2\n")); r.lut() != cube(0.5) || !strings.Contains(r.Notices.Last, "bad.cube") {
				t.Fatalf("a bad file left %q, and the notice %q", r.lut(), r.Notices.Last)
			}
			if err := os.Remove(path); err != nil {
				t.Fatal(err)
			}
			if r.Reopen(); r.lut() != cube(0.5) || r.Steps() != 1 || len(r.Dialogs.All()) > 0 {
				t.Errorf("without its source it opens with %q and %d steps", r.lut(), r.Steps())
			}
		})
	}
}

func TestACarriedFileFollowsItsSource(t *testing.T) {
	r := onSlab(t)
	path := r.write(filepath.Join(r.Dir, "teal.cube"), cube(0.5))
	r.drop(path)
	r.looks.keep("Teal")
	r.Settle()

	r.write(path, cube(0.6)[:20])
	r.Until("the half-written file", func() bool { return r.looks.sources.failed[path] != nil })
	if r.Settle(); r.lut() != cube(0.5) || r.Steps() != 2 {
		t.Fatalf("half a file left %q", r.lut())
	}

	r.Stage.Pointer.Using = true
	r.write(path, cube(0.6))
	if r.Until("the reading", func() bool { return len(r.looks.waiting) > 0 }); r.Steps() != 2 {
		t.Fatal("it was updated in the middle of a stroke")
	}
	r.Stage.Release()
	if r.Settle(); r.lut() != cube(0.6) || contents(r.Doc.Current().Looks["Teal"].Grade.LUT) != cube(0.6) || r.Steps() != 3 || r.label() != "Update teal.cube" {
		t.Fatalf("step %d, %q, has %q", r.Steps(), r.label(), r.lut())
	}
	if r.Play("key Ctrl+Z\nwait 30"); r.lut() != cube(0.5) || !r.Actions.Get("edit.redo").Can() {
		t.Fatalf("undo left %q", r.lut())
	}
	r.Play("key Ctrl+Y")
	if r.Reopen(); r.Steps() != 3 || r.Doc.Session.Modified() {
		t.Fatal("an unchanged file made a step on opening")
	}
	saved := r.Save()
	r.OpenSlab()
	r.write(path, cube(0.7))
	if r.OpenFile(saved); r.lut() != cube(0.7) || r.Steps() != 4 || r.label() != "Update teal.cube" {
		t.Errorf("opening gave %q in step %d", r.lut(), r.Steps())
	}
}

func TestMissingFilesAreFound(t *testing.T) {
	r, folder := newBench(t, false), t.TempDir()
	t.Chdir(folder) // where a bare name would be found, if it were opened
	teal := r.write(filepath.Join(folder, "teal.cube"), cube(0.5))
	r.write(filepath.Join(folder, "warm.cube"), cube(0.9))
	r.OpenSlab()
	r.Doc.Commit("Old", r.Doc.Current().WithSettings(func(s *scene.Settings) {
		for name, path := range map[string]string{"A": "teal.cube", "B": "warm.cube", "C": "zinc.cube"} {
			l := look.Default()
			l.Grade.LUT.Path = path
			s.Looks[name] = l
		}
		s.Look = s.Looks["A"]
	}))
	if r.Reopen(); len(r.Dialogs.All()) != 1 || r.Dialogs.All()[0].Title != "3 files are missing" || r.lut() != "" {
		t.Fatalf("there are %d dialogs, and the LUT is %q", len(r.Dialogs.All()), r.lut())
	}
	r.Picture("missing")
	r.Host.Paths = []string{teal}
	r.Answer("Find…")
	d := r.Doc.Current()
	if r.lut() != cube(0.5) || d.Looks["A"] != d.Look || d.Look.Grade.LUT.Path != teal || contents(d.Looks["B"].Grade.LUT) != cube(0.9) || r.Steps() != 2 {
		t.Fatalf("after %d steps the files are %v", r.Steps(), d.Files())
	}
	if message := r.Dialogs.All()[0].Message; !strings.Contains(message, "zinc.cube") || strings.Contains(message, "warm.cube") {
		t.Errorf("it goes on to say %q", message)
	}
	r.Answer("Do without")
	r.Reveal(panelTitle)
	r.Picture("files")
	r.Host.Paths = []string{teal}
	if r.Play("click %s", r.Control("zinc.cube", 0.5)); len(r.looks.missing()) > 0 {
		t.Error("the panel's button did not find the last")
	}
}
