package table

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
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

func TestAnInterruptedWriteIsUndoneOnlyWhenAsked(t *testing.T) {
	path := interrupted(t)
	read := func(tx *Tx) error {
		if rows, whole := tx.Scan(Records); !whole || !tx.Sound() || len(rows) != 1 || string(rows[1].Data) != "before" {
			t.Errorf("%d rows; whole is %v", len(rows), whole)
		}
		return nil
	}
	if err := Project.View(path, read); !errors.Is(err, ErrInterrupted) {
		t.Error(err)
	}
	if err := errors.Join(Project.RollBack(path), Project.View(path, read)); err != nil {
		t.Error(err)
	}
}

func TestWritesReachTheDrive(t *testing.T) {
	var synchronous, full int
	err := Project.Update(interrupted(t), func(tx *Tx) error {
		return errors.Join(tx.tx.QueryRow("PRAGMA synchronous").Scan(&synchronous), tx.tx.QueryRow("PRAGMA fullfsync").Scan(&full))
	})
	if err != nil || synchronous != 3 || full != 1 {
		t.Errorf("synchronous is %d and fullfsync %d: %v", synchronous, full, err)
	}
}

func TestAJournalIsNotAProject(t *testing.T) {
	if err := Journal.View(interrupted(t), func(*Tx) error { return nil }); !errors.Is(err, ErrNotProject) {
		t.Error(err)
	}
}

// SQLite moves rows between pages as a table changes, so a row may have been in several.
func TestDeletedRowsLeaveNoBytes(t *testing.T) {
	path, r := filepath.Join(t.TempDir(), "a"), rand.New(rand.NewPCG(1, 1))
	if err := errors.Join(os.WriteFile(path, nil, 0o666), Project.Create(path, func(tx *Tx) error { return tx.Delete(Records, 0) })); err != nil {
		t.Fatal(err)
	}
	living, next, marks := map[int64]bool{}, int64(1), regexp.MustCompile(`<(\d+)>`)
	for round := range 18 {
		err := Project.Update(path, func(tx *Tx) (err error) {
			put := func(id int64, marks int) {
				err, living[id] = errors.Join(err, tx.Put(Records, NewRow(id, 1, bytes.Repeat(fmt.Appendf(nil, "<%d>", id), marks)))), true
			}
			put(0, 1+r.IntN(400))
			for id := int64(1); id < next; id++ {
				if living[id] && r.IntN(8) == 0 {
					err, living[id] = errors.Join(err, tx.Delete(Records, id)), false
				}
			}
			for range r.IntN(200) {
				put(next, 1+r.IntN(1<<r.IntN(10)))
				next++
			}
			return err
		})
		err = errors.Join(err, Project.Update(path, func(tx *Tx) error {
			err := Scrub(path)
			if rows, whole := tx.Scan(Records); !whole || !tx.Sound() || len(rows) == 0 {
				t.Error("scrubbing has damaged the file")
			}
			return err
		}))
		file, readErr := os.ReadFile(path)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		for _, mark := range marks.FindAllSubmatch(file, -1) {
			if id, _ := strconv.ParseInt(string(mark[1]), 10, 64); !living[id] {
				t.Fatalf("after %d writes the file still has row %d", round+1, id)
			}
		}
	}
}
