package projects

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/procgen/script"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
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

// withPrefabs adds a layer with a copy of a prefab from each source.
func withPrefabs(d *scene.Document, name string, sources ...string) *scene.Document {
	ball := world.Sculpt{}.Apply(world.Edit{Shape: world.Sphere{Radius: 3}, Material: 1})
	d = d.WithWorld(d.World.Push(world.Layer{Name: "Prefabs", Sculpt: ball, Holds: scene.Prefab.Name}))
	for i, source := range sources {
		o := scene.NewPrefab(world.Placement{Prefab: &world.Prefab{Name: name, Source: source, Voxels: ball}})
		o.ID, o.Layer = scene.DerivedID(fmt.Sprint(name, i)), d.World.Layers[len(d.World.Layers)-1].ID
		d = unstamped(d, o)
	}
	return d
}

func TestASharedCopyHoldsOnlyThePresent(t *testing.T) {
	p := newPlace(t)
	outside, inside := filepath.Join(t.TempDir(), "alice-home"), filepath.Join(filepath.Dir(p.path), "secret-client")
	s := dug(2)
	plain := s.Document()
	present := func(outside, inside string) *scene.Document {
		d := plain.WithWorld(plain.World.Push(scriptLayer(filepath.Join(outside, "cave.star"), "# current script")))
		return withPrefabs(d, "tree", filepath.Join(inside, "tree.vox"), "builtin:torch").WithSettings(func(s *scene.Settings) {
			night := look.Default()
			night.Sky.Panorama.Path = filepath.Join(inside, "stars.hdr")
			s.Look.Grade.LUT, s.Looks["night"] = property.File{Path: filepath.Join(outside, "warm.cube"), Contents: new("present table")}, night
		})
	}
	s = s.WithStep("old label", withPrefabs(plain.WithWorld(plain.World.Push(scriptLayer(filepath.Join(outside, "old.star"), "# old script"))), "old prefab", ""))
	s = s.withSettings(func(s *scene.Settings) {
		s.Look.Grade.LUT = property.File{Path: "old.cube", Contents: new("old table")}
	})
	s = s.WithStep("last label", present(outside, inside))
	s = s.withWorld("undone label", s.World().Push(world.Layer{Name: "undone layer"}))
	s.At--
	s.Thumbnail, s.View = []byte("old thumbnail"), world.Camera{Name: "old camera", FOV: 50}
	deleted := []string{"old label", "last label", "undone label", "undone layer", "old script", "old.star", "old prefab", "old table", "old thumbnail", "old camera", "secret-client"}
	ok(t, Write(context.Background(), p.path, s, nil))
	if got := found(t, p.path, deleted...); !slices.Equal(got, deleted) {
		t.Fatalf("an ordinary project has only %q", got)
	}

	losses, err := Share(context.Background(), p.path, s, newStore())
	ok(t, err)
	wantAbsent(t, p.path, append(deleted, "alice-home", filepath.Dir(p.path))...)
	want := []string{`The look "night" lacks the file "stars.hdr" (Panorama), which is not found.`}
	if !slices.Equal(losses, want) || !slices.Equal(ShareLosses(s), want) {
		t.Errorf("the losses are %q", losses)
	}
	shared := NewState(present("", ""))
	shared.View.FOV = 50
	p.holds(t, shared)
}

func TestASaveKeepsNoFreedBytes(t *testing.T) {
	p := written(t, dug(1))
	session, start := p.open(t)
	for round := range 6 {
		s := start
		for i := range 150 {
			s = s.WithStep(strings.Repeat("withdrawn ", 1+i*i*(round+1)%97), unstamped(s.Document()))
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
