package projects

import (
	"os"
	"path/filepath"
	"testing"

	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

func TestALooksFilesMoveWithTheProjectsFolder(t *testing.T) {
	root := t.TempDir()
	old, moved, shared := filepath.Join(root, "old"), filepath.Join(root, "moved"), look.Default()
	state := NewState(worldtest.Blank(1))
	state.Look.Grade.LUT.Path, shared.Grade.LUT.Path = filepath.Join(old, "luts", "a.cube"), filepath.Join(root, "b.cube")
	state.Looks = map[string]look.Look{"shared": shared}
	state.Cameras = []world.Camera{{Name: "plain"}, {Name: "graded", Look: "shared"}}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.Mkdir(old, 0o777))
	session, err := Begin("", "", state, world.NewStore(world.StoreOptions{}))
	check(err)
	check(session.SaveAs(filepath.Join(old, "a.karst"), state).Wait())
	check(session.Close())
	check(os.Rename(old, moved))
	got, _, err := Read(filepath.Join(moved, "a.karst"), nil)
	check(err)
	if got.Look.Grade.LUT.Path != filepath.Join(moved, "luts", "a.cube") || got.Looks["shared"] != shared || got.Cameras[1] != state.Cameras[1] {
		t.Errorf("got %s, %s and %v", got.Look.Grade.LUT.Path, got.Looks["shared"].Grade.LUT.Path, got.Cameras)
	}
}

func TestARefusedSaveAsDoesNotMoveALooksFiles(t *testing.T) {
	p, elsewhere := written(t, dug(0)), newPlace(t)
	session, s := p.open(t)
	s.Look.Grade.LUT.Path = filepath.Join(filepath.Dir(elsewhere.path), "a.cube")
	if session.SaveAs(elsewhere.path, State{}).Wait() == nil {
		t.Fatal("a state with no world was saved")
	}
	ok(t, session.Save(s).Wait())
	p.holds(t, s)
}
