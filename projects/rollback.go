package projects

import (
	"errors"
	"os"
	"path/filepath"

	"karst/projects/internal/disk"
	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
)

// A write that is cut off leaves a rollback file, which SQLite plays into whatever file then has
// the name, a backup included. So SQLite gets write access only once that has been settled.

// view reads a file as its last finished write left it.
func view(format table.Format, path string, read func(*table.Tx) error) (err error) {
	for range 8 {
		if err = format.View(path, read); !errors.Is(err, table.ErrInterrupted) {
			return err
		}
		if !writeProtected(path) {
			held, _ := takeSettled(format, path)
			held.Release()
		}
		before, statErr := os.Stat(table.Rollback(resolve(path)))
		if statErr != nil {
			continue
		}
		// The file is another's, or on read-only media. Nothing locks it, so it counts only if nobody has settled it meanwhile.
		err = judge(format, resolve(path), func(state string, _ bool) error { return format.ViewAlone(state, read) })
		if after, statErr := os.Stat(table.Rollback(resolve(path))); statErr == nil && os.SameFile(before, after) && before.ModTime().Equal(after.ModTime()) {
			return err
		}
	}
	return err
}

// takeSettled locks a file, and settles it if it can. If it cannot, the next [view] or [update] says why.
func takeSettled(format table.Format, path string) (*lock.Lock, error) {
	held, err := lock.Take(path)
	if err == nil {
		_ = settle(format, path)
	}
	return held, err
}

// update changes a file that the caller has taken.
func update(format table.Format, path string, change func(*table.Tx) error) error {
	if err := settle(format, path); err != nil {
		return err
	}
	return format.Update(path, change)
}

// settle plays or removes the rollback file, if there is one, of a file that the caller has taken.
func settle(format table.Format, path string) error {
	path = resolve(path)
	if _, err := os.Stat(table.Rollback(path)); err != nil {
		return nil
	}
	if err := format.View(path, func(*table.Tx) error { return nil }); !errors.Is(err, table.ErrInterrupted) {
		return err
	}
	return judge(format, path, func(_ string, applies bool) error {
		if applies {
			return format.RollBack(path)
		}
		// The file may be a write that was cut off just before its sync.
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		defer lock.Close(file)
		if err := file.Sync(); err != nil {
			return err
		}
		defer disk.SyncDir(filepath.Dir(path))
		return os.Remove(table.Rollback(path))
	})
}

// judge finds whether the rollback file beside a file applies to it, and changes neither. It gives then
// the path of a file that has the right state: the file itself, or a copy that has been rolled back.
func judge(format table.Format, path string, then func(state string, applies bool) error) error {
	alone, err := examine(format, path)
	if err != nil {
		return err
	}
	if alone.whole {
		return then(path, false)
	}
	dir, err := os.MkdirTemp("", "karst-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	copied := filepath.Join(dir, "copy")
	if err := errors.Join(table.Copy(table.Rollback(path), table.Rollback(copied)), table.Copy(path, copied)); err != nil {
		return err
	}
	if err := format.RollBack(copied); err != nil && !unreadable(err) {
		return err
	}
	rolled, err := examine(format, copied)
	if err == nil && alone.follows(rolled) && (rolled.whole || !alone.complete) {
		return then(copied, true)
	}
	return then(path, false)
}

// A condition is what a file is like without its rollback file.
type condition struct {
	writes   uint32       // SQLite's count of them
	head     *record.Head // nil if it cannot be read
	complete bool         // it has exactly the records that its head counts, which a recovery journal's head cannot tell
	whole    bool         // it is complete, and has no other damage
}

// examine fails for a file of another kind or version, whose rollback file is not for Karst to judge.
func examine(format table.Format, path string) (c condition, err error) {
	err = format.ViewAlone(path, func(tx *table.Tx) error {
		contents, err := record.ReadContents(tx, true)
		if err != nil {
			return err
		}
		_, damagedKept := record.ReadKept(tx)
		c.head, c.complete = &contents.Head, format == table.Project && contents.Complete()
		c.whole = c.complete && !contents.Flawed && damagedKept == 0 && tx.Sound()
		return nil
	})
	if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrTruncated) {
		return c, err
	}
	c.writes, err = table.Writes(path)
	return c, err
}

// follows reports whether a file could be another, part of the way through its next write.
func (c condition) follows(before condition) bool {
	return before.head != nil && c.writes-before.writes <= 1 &&
		(c.head == nil || c.head.Lineage == before.head.Lineage && c.head.Base == before.head.Base)
}
