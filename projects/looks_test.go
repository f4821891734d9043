package projects

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"karst/render/look"
	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

func TestALooksFilesMoveWithTheProjectsFolder(t *testing.T) {
	root := t.TempDir()
	old, moved, shared := filepath.Join(root, "old"), filepath.Join(root, "moved"), look.Default()
	shared.Grade.LUT.Path = filepath.Join(root, "b.cube")
	state := started(worldtest.Blank(1)).withSettings(func(s *scene.Settings) {
		s.Look.Grade.LUT.Path, s.Looks["shared"] = filepath.Join(old, "luts", "a.cube"), shared
	})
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
	if d := got.Document(); d.Look.Grade.LUT.Path != filepath.Join(moved, "luts", "a.cube") || d.Looks["shared"] != shared {
		t.Errorf("got %v", d.Files())
	}
}

func TestARefusedSaveAsDoesNotMoveALooksFiles(t *testing.T) {
	p, elsewhere := written(t, dug(0)), newPlace(t)
	session, s := p.open(t)
	s = s.withSettings(func(s *scene.Settings) { s.Look.Grade.LUT.Path = filepath.Join(filepath.Dir(elsewhere.path), "a.cube") })
	if session.SaveAs(elsewhere.path, State{}).Wait() == nil {
		t.Fatal("a state with no world was saved")
	}
	ok(t, session.Save(s).Wait())
	p.holds(t, s)
}

func TestAKeyOfANewerKarstIsNotSavedAway(t *testing.T) {
	s := dug(0).withSettings(func(s *scene.Settings) { s.Budget = must(s.Budget.With("export.tiles", 9)) })
	for _, key := range []string{"export.tiles", "vignette"} {
		p := written(t, s)
		id := ask[int64](p.path, "SELECT id FROM records WHERE instr(data, CAST('"+key+"' AS BLOB))")
		rewriteRow(t, p.path, id, func(data []byte) []byte { return bytes.Replace(data, []byte(key), bytes.ToUpper([]byte(key)), 1) })
		_, _, _, err := Open(p.recovery, p.path, nil)
		wantError(t, err, ErrKind)
		wantError(t, Write(t.Context(), p.path, s, nil), ErrKind)
	}
}
