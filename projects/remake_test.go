package projects

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

var remake = flag.Bool("remake", false, "write the fixtures of version 2 again, which no release may have written yet")

func TestRemakeFixtures(t *testing.T) {
	if !*remake {
		t.Skip("it runs with -remake")
	}
	p := newPlace(t)
	s, store := everythingIn(filepath.Join(filepath.Dir(p.path), "files")), newStore()
	store.Chunk(s.World(), world.ChunkAt(world.Pos{-20, 20, -20}, 1))
	ok(t, Write(t.Context(), p.path, s, store))
	ok(t, os.WriteFile("testdata/v2.karst", must(os.ReadFile(p.path)), 0o666))
	session, s := p.open(t)
	rehead := func(from, to string, change func(*record.Head)) {
		c := filepath.Join(t.TempDir(), "j.recovery")
		ok(t, os.WriteFile(c, nil, 0o666))
		ok(t, table.Journal.Create(c, func(out *table.Tx) error {
			return view(table.Journal, from, func(tx *table.Tx) error {
				rows, _ := tx.Scan(table.Records)
				delete(rows, 0)
				h := must(record.ReadHead(tx))
				change(&h)
				return record.Delta(rows).Apply(t.Context(), out, h, nil)
			})
		}))
		ok(t, os.WriteFile(to, must(os.ReadFile(c)), 0o666))
	}
	rehead(p.journalled(t, session, everythingUnsaved(s)), "testdata/v2.recovery", func(h *record.Head) { h.Project = "/worlds/v2.karst" })
	q := newPlace(t)
	u := NewState(withPrefabs(scene.New(world.New()), "tree", "tree.vox"))
	session = must(Begin(q.recovery, "/worlds/grotto.vox", u, nil))
	defer session.Close()
	rehead(q.journalled(t, session, u), "testdata/v2-untitled.recovery", func(h *record.Head) { h.Missing, h.Links[0].Key = 3, "KEY" })
}
