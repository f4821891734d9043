package table

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// interrupted returns a file as a crash in the middle of a write leaves it. Before
// the write it had one row.
func interrupted(t *testing.T) string {
	live, crashed := filepath.Join(t.TempDir(), "live"), filepath.Join(t.TempDir(), "crashed")
	err := errors.Join(
		os.WriteFile(live, nil, 0o666),
		Project.Create(live, func(tx *Tx) error { return tx.Put(Records, NewRow(1, 1, []byte("before"))) }),
		Project.Update(live, func(tx *Tx) error {
			// More than SQLite's cache holds, so that it writes to the file before the commit.
			for id := range int64(64) {
				if err := tx.Put(Records, NewRow(id, 1, bytes.Repeat([]byte{1}, 64<<10))); err != nil {
					return err
				}
			}
			return errors.Join(Copy(live, crashed), Copy(Rollback(live), Rollback(crashed)))
		}),
	)
	if info, statErr := os.Stat(crashed); err != nil || statErr != nil || info.Size() < 1<<20 {
		t.Fatal("the write was not caught half way:", err, statErr)
	}
	return crashed
}

func TestAnInterruptedWriteIsUndone(t *testing.T) {
	for name, c := range map[string]struct {
		view      func(string, func(*Tx) error) error
		untouched bool
	}{"in place": {Project.View, false}, "in a copy, as on read-only media": {Project.viewCopy, true}} {
		path := interrupted(t)
		err := c.view(path, func(tx *Tx) error {
			if rows, whole := tx.Scan(Records); !whole || !tx.Sound() || len(rows) != 1 || string(rows[1].Data) != "before" {
				t.Errorf("%s: %d rows; whole is %v", name, len(rows), whole)
			}
			return nil
		})
		if _, gone := os.Stat(Rollback(path)); err != nil || (gone == nil) != c.untouched {
			t.Errorf("%s: %v; the rollback file: %v", name, err, gone)
		}
	}
}

func TestAJournalIsNotAProject(t *testing.T) {
	if err := Journal.View(interrupted(t), func(*Tx) error { return nil }); !errors.Is(err, ErrNotProject) {
		t.Error(err)
	}
}
