package projects

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"karst/projects/internal/disk"
	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
)

const journalSuffix = ".recovery"

// A journal is a file with the records that the project lacks. It is locked for as
// long as its session lives, which is how others know to leave it alone.
type journal struct {
	path string // "" if none is kept
	lock *lock.Lock
	err  error // of the last write

	owed   record.Delta // what the file lacks
	afresh bool         // owed must be worked out from nothing
	whole  bool         // owed is a whole journal, to replace the file
}

func newJournal(dir string) journal {
	j := journal{owed: record.Delta{}, afresh: true}
	if dir != "" {
		j.path = filepath.Join(dir, rand.Text()+journalSuffix)
		if absolute, err := filepath.Abs(j.path); err == nil {
			j.path = absolute
		}
	}
	return j
}

// restart makes the next write replace the file, which until then stays valid.
func (j *journal) restart() { j.afresh = true }

func (j *journal) write(ledger *record.Ledger, complete func(*record.Head)) {
	err := j.try(ledger, complete)
	if !j.whole && (unreadable(err) || errors.Is(err, errRewrite)) {
		j.restart()
		err = j.try(ledger, complete)
	}
	if j.err = nil; err != nil {
		j.err = fmt.Errorf("the recovery journal cannot be written in %w", named(filepath.Dir(j.path), err))
		return
	}
	j.owed, j.whole = record.Delta{}, false
}

func (j *journal) try(ledger *record.Ledger, complete func(*record.Head)) error {
	head := ledger.JournalDelta(j.owed, j.afresh)
	complete(&head)
	j.whole, j.afresh = j.whole || j.afresh, false
	apply := func(tx *table.Tx) error { return j.owed.Apply(context.Background(), tx, head, nil) }
	switch {
	case j.path == "":
		return nil
	case j.whole:
		return j.replace(apply)
	case !j.lock.IsAt(j.path):
		return errRewrite
	}
	return update(table.Journal, j.path, apply)
}

func (j *journal) replace(fill func(*table.Tx) error) error {
	if err := os.MkdirAll(filepath.Dir(j.path), 0o700); err != nil {
		return err
	}
	d, err := newTemporary(j.path)
	if err != nil {
		return err
	}
	defer d.abandon()
	if err := table.Journal.Create(d.path, fill); err != nil {
		return err
	}
	held, err := d.publish(j.lock)
	if err == nil {
		j.lock = held
	}
	return err
}

func (j *journal) remove() error {
	j.restart()
	if j.lock == nil {
		return nil
	}
	if err := j.lock.Remove(j.path); err != nil {
		return named(j.path, err)
	}
	_ = os.Remove(table.Rollback(j.path))
	disk.SyncDir(filepath.Dir(j.path))
	j.lock = nil
	return nil
}
