package projects

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/world"
)

// Write makes a whole new project at path, atomically. It refuses to replace one
// that is open, read-only or from a newer Karst, and keeps one that has lost data
// beside the new one, as NAME.damaged.karst.
//
// A look's file that has no contents yet is read and carried, if it can be; saving a session does the same.
//
// Kept chunks are added once the project is in place. If ctx or the disk stops
// that, the project is whole without them and the error is nil.
func Write(ctx context.Context, path string, state State, store *world.Store) error {
	return write(ctx, path, state, store, func(links []record.Link) []record.Link { return state.projectLinks(links, path) })
}

func write(ctx context.Context, path string, state State, store *world.Store, stored func([]record.Link) []record.Link) error {
	c, err := commitOf(ctx, record.New(), state, true)
	if err != nil {
		return named(path, err)
	}
	c.head.Links = stored(c.head.Links)
	file, _, err := rewrite(ctx, path, nil, false, c)
	if err != nil {
		return named(path, err)
	}
	defer file.lock.Release()
	_ = file.keep(ctx, state.World(), store)
	return nil
}

// commitOf brings a ledger up to a state, and returns what is to be written: all of it, or what the ledger's file lacks.
func commitOf(ctx context.Context, ledger *record.Ledger, state State, whole bool) (c commit, err error) {
	if err := ledger.Update(state.stored()); err != nil {
		return c, err
	}
	if err := ledger.Carry(state.stored(), newCarrier().read); err != nil {
		return c, err
	}
	for ledger.Unpacked() > 0 && ctx.Err() == nil {
		ledger.Pack()
	}
	if err := ctx.Err(); err != nil {
		return c, err
	}
	c.delta, c.head = ledger.ProjectDelta(ledger.Snapshot(), whole)
	return c, nil
}

// A projectFile is a project that this process has taken.
type projectFile struct {
	path       string // absolute, as the user knows it
	lock       *lock.Lock
	revision   record.Revision // as it was last read or written
	kept       *keptIndex      // nil if the file cannot be added to, but only replaced
	unscrubbed bool            // records have been deleted, and copies of them may lie in its unused bytes
}

// A commit is one write of a project or a journal.
type commit struct {
	delta    record.Delta
	head     record.Head
	progress func(float64)
}

// errRewrite says that the file is not the one that a delta starts from.
var errRewrite = errors.New("it must be written anew")

// update saves in place.
func (f *projectFile) update(ctx context.Context, c commit) error {
	err := f.change(func(tx *table.Tx) error { return c.delta.Apply(ctx, tx, c.head, c.progress) })
	if err == nil {
		f.revision, f.unscrubbed = c.head.Revision, f.unscrubbed || c.delta.Deletes()
	} else if unreadable(err) {
		return errRewrite
	}
	return err
}

// scrub removes the last traces of deleted records. It reads most of the file, so it comes after a save.
func (f *projectFile) scrub() error {
	if !f.unscrubbed {
		return nil
	}
	err := f.change(func(*table.Tx) error { return table.Scrub(f.path) })
	f.unscrubbed = err != nil
	return err
}

// change runs a transaction, provided the file is still as it was left.
func (f *projectFile) change(do func(*table.Tx) error) error {
	if !f.lock.IsAt(f.path) {
		return errRewrite
	}
	if writeProtected(f.path) {
		return ErrReadOnly
	}
	return update(table.Project, f.path, func(tx *table.Tx) error {
		if head, err := record.ReadHead(tx); err != nil || head.Revision != f.revision {
			return errRewrite
		}
		return do(tx)
	})
}

func unreadable(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrTruncated) || errors.Is(err, ErrNotProject)
}

// writeProtected goes by the mode, which the system does not hold against root.
func writeProtected(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Perm()&0o222 == 0
}

// take locks a project for writing.
func take(path string) (*lock.Lock, error) { return takeBy(lock.Take, path) }

func takeBy(how func(string) (*lock.Lock, error), path string) (*lock.Lock, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%w: it is not a file", ErrNotProject)
	}
	if writeProtected(path) {
		return nil, ErrReadOnly
	}
	held, err := how(path)
	if err == nil {
		_ = settle(table.Project, path) // as takeSettled does
	}
	return held, refusal(err)
}

func refusal(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return ErrReadOnly
	}
	return table.Explain(err)
}

// rewrite makes a whole project at path, and releases own, which may be nil, if it
// succeeds. With onlyOwn, what it replaces must be own's last save. aside is where
// a damaged file was kept.
func rewrite(ctx context.Context, path string, own *projectFile, onlyOwn bool, c commit) (file *projectFile, aside string, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, "", err
	}
	d, err := newTemporary(path)
	if err != nil {
		return nil, "", err
	}
	defer d.abandon()
	var replaced *lock.Lock
	if own != nil && own.lock.IsAt(path) && !writeProtected(path) {
		replaced = own.lock
	} else if replaced, err = take(path); err == nil {
		defer replaced.Release()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	damaged := false
	if replaced != nil {
		undo, shared := replaced.Exclude()
		if shared == nil {
			defer undo()
		}
		old, err := load(path, nil, skimming)
		switch {
		case errors.Is(err, ErrNotProject):
			damaged = onlyOwn // it was a project when it was opened
		case unreadable(err):
			damaged = true
		case err != nil:
			return nil, "", err
		case onlyOwn && !follows(old.contents.Head.Revision, own.revision, c.head.Revision.Writer):
			return nil, "", ErrChanged
		default:
			damaged = old.lossy
		}
		if shared != nil {
			return nil, "", shared
		}
	}
	err = table.Project.Create(d.path, func(tx *table.Tx) error {
		if err := c.delta.Apply(ctx, tx, c.head, c.progress); err != nil {
			return err
		}
		return tx.Put(table.Kept, record.KeptTallyRow(table.Tally{}))
	})
	if err == nil && damaged {
		aside, err = setAside(d.target)
	}
	if err != nil {
		return nil, "", err
	}
	held, err := d.publish(replaced)
	if err != nil {
		return nil, "", err
	}
	if own != nil {
		own.lock.Release()
	}
	return &projectFile{path: path, lock: held, revision: c.head.Revision, kept: newKeptIndex()}, aside, nil
}

// setAside gives a damaged file a second name, under which it outlives being replaced.
func setAside(path string) (string, error) {
	stem := strings.TrimSuffix(path, Extension) + ".damaged"
	for n, aside := 2, stem+Extension; ; n, aside = n+1, fmt.Sprintf("%s-%d%s", stem, n, Extension) {
		err := os.Link(path, aside)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			err = table.Copy(path, aside)
		}
		if !errors.Is(err, fs.ErrExist) {
			return aside, err
		}
	}
}
