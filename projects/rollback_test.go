package projects

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/projects/internal/lock"
	"karst/projects/internal/table"
)

// cutOff returns a file and its rollback file as a kill leaves them, half way through a write.
// It uses SQLite alone, so the rollback file is also what Karst 1.0.0 leaves.
func cutOff(t *testing.T, path string) (file, rollback []byte) {
	t.Helper()
	before := must(os.ReadFile(path))
	db := must(sql.Open("sqlite3", path+"?_cache_size=2"))
	defer db.Close()
	tx := must(db.Begin())
	defer func() { ok(t, tx.Rollback()) }()
	must(tx.Exec("UPDATE records SET data = randomblob(9000); UPDATE spares SET data = randomblob(9000)"))
	if file = must(os.ReadFile(path)); bytes.HasPrefix(file, before) {
		t.Fatal("the write was not caught half way")
	}
	return file, must(os.ReadFile(path + "-journal"))
}

// laid returns a new place that has a file and a rollback file.
func laid(t *testing.T, file, rollback []byte) place {
	p := newPlace(t)
	ok(t, os.WriteFile(p.path, file, 0o666))
	ok(t, os.WriteFile(p.path+"-journal", rollback, 0o666))
	return p
}

func pictured(s State, picture string) State {
	s.Thumbnail = []byte(picture)
	return s
}

// everyUseFinds requires each reader and writer, as the first to meet the two files, to find a state, and to leave the bytes given.
func everyUseFinds(t *testing.T, file, rollback []byte, want State, left []byte) {
	untouched := func(t *testing.T, p place) {
		p.holds(t, want)
		if !bytes.Equal(must(os.ReadFile(p.path)), file) || !bytes.Equal(must(os.ReadFile(p.path+"-journal")), rollback) {
			t.Error("a file was changed")
		}
	}
	for name, use := range map[string]func(*testing.T, place){
		"check": func(t *testing.T, p place) { p.holds(t, want) },
		"thumbnail": func(t *testing.T, p place) {
			if got := must(Thumbnail(p.path)); !bytes.Equal(got, want.Thumbnail) {
				t.Errorf("the thumbnail is %q", got)
			}
		},
		"open by a link": func(t *testing.T, p place) {
			if alias := filepath.Join(t.TempDir(), "alias.karst"); os.Symlink(p.path, alias) == nil {
				p.path = alias
			}
			session, got := p.open(t)
			ok(t, difference(got, want))
			ok(t, session.Close())
		},
		"read-only": func(t *testing.T, p place) {
			ok(t, os.Chmod(p.path, 0o444))
			untouched(t, p)
			ok(t, os.Chmod(p.path, 0o666))
			p.holds(t, want)
		},
		"open elsewhere": func(t *testing.T, p place) {
			held := must(lock.Take(p.path))
			untouched(t, p)
			held.Release()
			p.holds(t, want)
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := laid(t, file, rollback)
			use(t, p)
			if _, err := os.Stat(p.path + "-journal"); err == nil || !bytes.Equal(must(os.ReadFile(p.path)), left) {
				t.Error("the rollback file is still there, or the project has other bytes")
			}
		})
	}
}

func TestARollbackFileAppliesOnlyToItsOwnFile(t *testing.T) {
	type backup struct {
		state State
		bytes []byte
	}
	p, backups := written(t, pictured(dug(8), "first")), map[string]backup{}
	saveAs := func(p place, name string, first int) {
		session, s := p.open(t)
		s = pictured(digs(s, first, 3), name)
		session.Record(s)
		ok(t, session.Save(s).WaitKept())
		ok(t, session.Close())
		backups[name] = backup{s, must(os.ReadFile(p.path))}
	}
	saveAs(p, "an earlier save", 10)
	saveAs(p, "the same save", 20)
	file, rollback := cutOff(t, p.path)
	saveAs(p, "the next save", 30)
	saveAs(p, "a later save", 40)
	saveAs(written(t, dug(1)), "another project", 50)
	for name, b := range backups {
		t.Run(name, func(t *testing.T) { everyUseFinds(t, b.bytes, rollback, b.state, b.bytes) })
		if name == "the same save" {
			t.Run("its own file", func(t *testing.T) { everyUseFinds(t, file, rollback, b.state, b.bytes) })
			continue
		}
		t.Run(name+", damaged", func(t *testing.T) {
			damaged := slices.Clone(b.bytes)
			damaged[bytes.Index(damaged, []byte("Dig 0"))] ^= 1
			p := laid(t, damaged, rollback)
			got, _, err := Read(p.path, nil)
			ok(t, err)
			ok(t, difference(got, b.state))
		})
	}
}

func TestARollbackFileOfVersion1(t *testing.T) {
	path := fixture(t, t.TempDir(), "v1.karst")
	file, rollback := cutOff(t, path)
	for name, beside := range map[string][]byte{"v1.karst": file, "v1-lights.karst": must(os.ReadFile("testdata/v1-lights.karst"))} {
		want, _, err := Read(filepath.Join("testdata", name), nil)
		ok(t, err)
		everyUseFinds(t, beside, rollback, want, must(os.ReadFile(filepath.Join("testdata", name))))
	}
}

// SQLite writes a commit's pages in order, and a kill can come after any of them.
func TestASaveCutOffAtAnyPageGivesAWholeState(t *testing.T) {
	p := written(t, dug(30))
	before := must(os.ReadFile(p.path))
	_, rollback := cutOff(t, p.path) // it has every page of the records and spares
	session, old := p.open(t)
	next := digs(old, 40, 30)
	ok(t, session.Close())
	session, s, _, err := Open("", p.path, nil)
	ok(t, err)
	ok(t, session.Save(digs(s, 40, 30)).WaitKept())
	ok(t, session.Close())
	after := must(os.ReadFile(p.path))
	for end := 0; end < len(after); end += 4096 {
		laid(t, slices.Concat(after[:end], before[min(end, len(before)):]), rollback).holds(t, old)
	}
	laid(t, after, rollback).holds(t, next)
}

func TestABackupCopiedUnderAnOpenProjectIsNotRolledBack(t *testing.T) {
	p, other := written(t, dug(8)), written(t, dug(2))
	_, rollback := cutOff(t, p.path)
	session, s := p.open(t)
	ok(t, os.WriteFile(p.path, must(os.ReadFile(other.path)), 0o666))
	ok(t, os.WriteFile(p.path+"-journal", rollback, 0o666))
	wantError(t, session.Save(digs(s, 9, 1)).Wait(), ErrChanged)
	p.holds(t, dug(2))
}

func TestARecoveryJournalsRollbackFile(t *testing.T) {
	p := newPlace(t)
	session := must(Begin(p.recovery, "", dug(0), nil))
	s, states, copies := dug(8), []State{}, [][]byte{}
	for i := range 4 {
		s = digs(s, 10+i, 1)
		session.Record(s)
		ok(t, session.Flush())
		states, copies = append(states, s), append(copies, must(os.ReadFile(must(filepath.Glob(filepath.Join(p.recovery, "*"+journalSuffix)))[0])))
	}
	ok(t, session.Discard())
	path := filepath.Join(p.recovery, "a"+journalSuffix)
	ok(t, os.WriteFile(path, copies[1], 0o666))
	file, rollback := cutOff(t, path)
	for i, beside := range map[int][]byte{0: copies[0], 1: file, 3: copies[3]} {
		ok(t, os.WriteFile(path, beside, 0o666))
		ok(t, os.WriteFile(table.Rollback(path), rollback, 0o666))
		session, got, _ := recovered(t, p.only(t))
		ok(t, difference(got, states[i]))
		ok(t, session.Discard())
	}
}

func TestAnotherProgramsRollbackFileIsLeftAlone(t *testing.T) {
	path := written(t, dug(8)).path
	tamper(t, path, "PRAGMA application_id=7")
	file, rollback := cutOff(t, path)
	p := laid(t, file, rollback)
	_, _, err := Read(p.path, nil)
	wantError(t, err, ErrNotProject)
	if !bytes.Equal(must(os.ReadFile(p.path)), file) || !bytes.Equal(must(os.ReadFile(p.path+"-journal")), rollback) {
		t.Error("a file was changed")
	}
}
