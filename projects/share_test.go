package projects

import (
	"bytes"
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/procgen/script"
	"karst/render/look"
	"karst/world"
)

// found returns those of the words that are in a file's bytes or in its rows, which SQLite splits across pages.
func found(t testing.TB, path string, words ...string) []string {
	t.Helper()
	all := must(os.ReadFile(path))
	db := must(sql.Open("sqlite3", path))
	defer db.Close()
	rows := must(db.Query("SELECT data FROM records UNION ALL SELECT data FROM spares UNION ALL SELECT data FROM kept"))
	defer rows.Close()
	for rows.Next() {
		var data []byte
		ok(t, rows.Scan(&data))
		all = append(all, data...)
	}
	ok(t, rows.Err())
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !bytes.Contains(all, []byte(word)) })
}

func scriptLayer(source, text string) world.Layer {
	spec := world.GeneratorSpec{Name: script.Name, Version: 1, Files: map[string]world.File{"script": {Source: source, Data: text}}}
	return world.Layer{Name: "Script", Generator: must(script.Reopen(spec))}
}

func prefabLayer(name string, sources ...string) world.Layer {
	layer := world.Layer{Name: "Prefabs", Sculpt: world.Sculpt{}.Apply(world.Edit{Shape: world.Sphere{Radius: 3}, Material: 1})}
	for _, source := range sources {
		layer.Placements = append(layer.Placements, world.Placement{Prefab: &world.Prefab{Name: name, Source: source, Voxels: layer.Sculpt}, Scale: 1})
	}
	return layer
}

func TestASharedCopyHoldsOnlyThePresent(t *testing.T) {
	p := newPlace(t)
	outside, inside := filepath.Join(t.TempDir(), "alice-home"), filepath.Join(filepath.Dir(p.path), "secret-client")
	s := dug(2)
	plain := s.World()
	s = s.WithStep("old label", plain.Push(scriptLayer(filepath.Join(outside, "old.star"), "# old script")).Push(prefabLayer("old prefab", "")))
	s = s.WithStep("last label", plain.Push(scriptLayer(filepath.Join(outside, "cave.star"), "# current script")).
		Push(prefabLayer("tree", filepath.Join(inside, "tree.vox"), "builtin:torch")))
	s.Steps[s.At].Note = `[{"Of":"camera","Key":"old note","From":"","To":"a"}]`
	s = s.WithStep("undone label", s.World().Push(world.Layer{Name: "undone layer"}))
	s.At--
	s.Look.Grade.LUT.Path, s.Thumbnail, s.View = filepath.Join(outside, "warm.cube"), []byte("old thumbnail"), world.Camera{Name: "old camera", FOV: 50}
	night := look.Default()
	night.Sky.Panorama.Path = filepath.Join(inside, "stars.hdr")
	s.Looks = map[string]look.Look{"night": night}
	deleted := []string{"old label", "last label", "undone label", "undone layer", "old script", "old.star", "old prefab", "old note", "old thumbnail", "old camera", "secret-client"}
	ok(t, Write(context.Background(), p.path, s, nil))
	if got := found(t, p.path, deleted...); !slices.Equal(got, deleted) {
		t.Fatalf("an ordinary project has only %q", got)
	}

	losses, err := Share(context.Background(), p.path, s, newStore())
	ok(t, err)
	if got := found(t, p.path, append(deleted, "alice-home", filepath.Dir(p.path), "warm.cube", "stars.hdr")...); len(got) > 0 {
		t.Errorf("the copy has %q", got)
	}
	want := []string{`The project's look loses the file "warm.cube" (LUT).`, `The look "night" loses the file "stars.hdr" (Panorama).`}
	if !slices.Equal(losses, want) || !slices.Equal(ShareLosses(s), want) {
		t.Errorf("the losses are %q", losses)
	}
	shared := NewState(plain.Push(scriptLayer("cave.star", "# current script")).Push(prefabLayer("tree", "tree.vox", "builtin:torch")))
	shared.Looks, shared.View.FOV = map[string]look.Look{"night": look.Default()}, 50
	p.holds(t, shared)
	if s.Looks["night"] != night {
		t.Error("sharing changed the caller's looks")
	}
}

func TestASaveKeepsNoFreedBytes(t *testing.T) {
	p := written(t, dug(1))
	session, start := p.open(t)
	for round := range 6 {
		s := start
		for i := range 150 {
			s = s.WithStep(strings.Repeat("withdrawn ", 1+i*i*(round+1)%97), s.World().WithLamps(nil))
			if i%50 == 49 {
				ok(t, session.Save(s).Wait())
			}
		}
		s.Thumbnail = bytes.Repeat([]byte("withdrawn "), 2000)
		ok(t, session.Save(s).Wait())
		start = digs(start, 10*round+1, 10)
		ok(t, session.Save(start).WaitKept())
		if got := found(t, p.path, "withdrawn"); len(got) > 0 {
			t.Fatalf("in round %d the file still has what was deleted", round)
		}
	}
}
