package editor

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/projects"
	"karst/world"
)

func (r *editorRig) git(args ...string) {
	r.T.Helper()
	git := exec.Command("git", append([]string{"-C", r.Dir, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...)
	git.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := git.CombinedOutput(); err != nil {
		r.T.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func (r *editorRig) awaitQuestion(words string) {
	r.T.Helper()
	r.Until("a question", func() bool { return len(r.Dialogs.All()) > 0 })
	if r.Settle(); len(r.Dialogs.All()) != 1 || !strings.Contains(r.Dialogs.All()[0].Title, words) {
		r.T.Fatalf("there are %d questions, the first %q", len(r.Dialogs.All()), r.Dialogs.All()[0].Title)
	}
}

// command changes the project in place, as `karst set` does.
func (r *editorRig) command(corner world.Pos, m world.MaterialID) {
	session, state, _, err := projects.Borrow(r.Doc.Path(), nil)
	rig.Must(0, err)
	rig.Must(0, session.Save(state.WithStep("Theirs", boxed(state.Document(), corner, 8, m))).WaitKept())
	rig.Must(0, session.Close())
}

func (r *editorRig) savedVoxel(x, y, z int32) world.MaterialID {
	state, _, err := projects.Read(r.Doc.Path(), nil)
	return world.NewView(rig.Must(state, err).World()).At(world.Pos{x, y, z})
}

func TestGitChangesTheFileUnderAnOpenEditor(t *testing.T) {
	r := rigOnSlab(t)
	r.git("init", "-q", "-b", "main")
	r.git("add", "test.karst")
	r.git("commit", "-qm", "Slab")
	r.git("checkout", "-qb", "tower")
	r.box(world.Pos{40, 0, 0}, 8, 3)
	if r.Play("key Ctrl+S"); len(r.Dialogs.All()) > 0 {
		t.Fatal("its own save was taken for another's")
	}
	r.Until("the save to finish", func() bool { return !r.files.FinishingSave() })
	r.git("commit", "-qam", "Tower")

	r.git("checkout", "-q", "main")
	r.awaitQuestion("has changed on the disk")
	r.Picture("replaced")
	r.Stage.LookFrom(world.Camera{Eye: [3]float64{9, -99, 99}, FOV: 50})
	if r.Play("key Enter"); r.Voxel(44, 4, 4) != world.Air || r.Doc.Session.Modified() || r.Stage.Camera().Eye[0] != 9 || len(r.Dialogs.All()) > 0 {
		t.Fatal("Reload should give main's slab, in the same view")
	}

	r.box(world.Pos{-60, 0, 0}, 8, 2)
	r.git("merge", "-q", "tower")
	r.awaitQuestion("has changed on the disk")
	r.Picture("replaced-unsaved")
	if r.OneStep("Merge the changed file", "key Enter"); r.Voxel(44, 4, 4) != 3 || r.Voxel(-56, 4, 4) != 2 {
		t.Fatal("the merge lacks a side")
	}
	r.Picture("replaced-merged")
	if r.Play("key Ctrl+S"); r.savedVoxel(44, 4, 4) != 3 || r.savedVoxel(-56, 4, 4) != 2 || len(r.Dialogs.All()) > 0 {
		t.Fatal("the save lacks a side, or asked")
	}
}

func TestSaveNeverOverwritesAnothersChangeUnasked(t *testing.T) {
	r := rigOnSlab(t)
	r.box(world.Pos{-60, 0, 0}, 8, 2)
	r.command(world.Pos{40, 0, 0}, 3)
	r.awaitQuestion("has changed on the disk")
	r.Play("key Esc\nwait 3\nkey Ctrl+S")
	r.awaitQuestion("was not saved")
	r.Picture("not-saved")
	if r.Play("key Esc"); r.savedVoxel(44, 4, 4) != 3 || r.savedVoxel(-56, 4, 4) != world.Air || len(r.Dialogs.All()) > 0 {
		t.Fatal("the file is not as the command left it, or the question came again")
	}
	r.Play("key Ctrl+S")
	r.Answer("Merge")
	r.command(world.Pos{40, 40, 0}, 4) // and once more, before that is saved
	r.awaitQuestion("has changed on the disk")
	if r.Answer("Merge"); r.Voxel(44, 4, 4) != 3 || r.Voxel(44, 44, 4) != 4 || r.Voxel(-56, 4, 4) != 2 {
		t.Fatal("the merges lack a side")
	}
	r.command(world.Pos{40, 60, 0}, 5)
	r.awaitQuestion("has changed on the disk")
	r.Play("key Esc\nwait 3\nkey Ctrl+S")
	if r.Answer("Overwrite"); r.savedVoxel(44, 64, 4) != world.Air || r.savedVoxel(-56, 4, 4) != 2 || len(r.Dialogs.All()) > 0 {
		t.Fatal("Overwrite should save the document as it is")
	}

	rig.Must(0, os.WriteFile(r.Doc.Path(), rig.Must(os.ReadFile(r.writeAs("copy.karst", projects.NewState(boxed(r.Doc.Current(), world.Pos{}, 8, 6))))), 0o600))
	r.awaitQuestion("has changed on the disk")
	if r.Answer("Reload"); r.Voxel(4, 4, 4) != 6 {
		t.Fatal("a copy that was written in place is not loaded")
	}
	rig.Must(0, os.WriteFile(r.Doc.Path(), []byte("version 1 of a pointer to a large file"), 0o600))
	r.Until("word of it", func() bool { return strings.Contains(r.Notices.Last, "not a Karst project") })
	if r.Do("file.reload"); r.Voxel(4, 4, 4) != 6 {
		t.Fatal("a reload that failed has cost the document")
	}
}
