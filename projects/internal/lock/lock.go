// Package lock marks a file as taken by one holder, in this process or another.
// The system drops the mark when its process dies, so no lock is ever stale.
package lock

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"karst/internal/atomicfile"
	"karst/internal/filelock"
)

// movesOpenFiles is whether a file can be renamed or removed while it is open.
const movesOpenFiles = runtime.GOOS != "windows"

// ErrHeld is returned for a file that someone else has taken.
var ErrHeld = filelock.ErrHeld

// A Lock is a hold on one file. A nil Lock holds nothing.
type Lock struct {
	file *os.File
	has  [filelock.Turn + 1]bool
}

// Take locks an existing file, without waiting.
func Take(path string) (*Lock, error) { return take(path, 0, filelock.Held) }

// Borrow is [Take] for one change, which works beside a holder that used Take. It then is [Lock.Shared], and
// must change the file only in place, by a transaction. A file has one borrower at a time.
func Borrow(path string) (*Lock, error) {
	l, err := take(path, 0, filelock.Turn)
	if err == nil {
		_, _ = l.Exclude() // Shared tells
	}
	return l, err
}

// Shared reports whether another has the file too.
func (l *Lock) Shared() bool { return !l.has[filelock.Held] }

// Exclude makes l the file's only holder until undo is called, so that it can be replaced. It fails if there is another.
func (l *Lock) Exclude() (undo func(), err error) {
	lacked := filelock.Turn
	if l.Shared() {
		lacked = filelock.Held
	} else if l.has[lacked] {
		return func() {}, nil
	}
	if err := lacked.Lock(l.file); err != nil {
		return nil, err
	}
	l.has[lacked] = true
	return func() { l.drop(lacked) }, nil
}

func (l *Lock) drop(m filelock.Mark) {
	if l.has[m] {
		m.Unlock(l.file)
		l.has[m] = false
	}
}

// Create locks a file, making it if need be, and empties it.
func Create(path string) (*Lock, error) {
	l, err := take(path, os.O_CREATE, filelock.Held)
	if err != nil {
		return nil, err
	}
	if err := l.file.Truncate(0); err != nil {
		l.Release()
		return nil, err
	}
	return l, nil
}

func take(path string, flags int, m filelock.Mark) (*Lock, error) {
	// The last holder may replace the file between our opening and locking it.
	for range 8 {
		file, err := open(path, flags)
		if err != nil {
			return nil, err
		}
		if err := m.Lock(file); err != nil {
			Close(file)
			return nil, err
		}
		l := &Lock{file: file}
		if l.has[m] = true; l.IsAt(path) {
			return l, nil
		}
		l.Release()
	}
	return nil, ErrHeld
}

// IsAt reports whether path names the locked file.
func (l *Lock) IsAt(path string) bool {
	if l == nil || l.file == nil {
		return false
	}
	held, heldErr := l.file.Stat()
	named, namedErr := os.Stat(path)
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

// Release lets go of the file. It may be called more than once.
func (l *Lock) Release() {
	if l != nil && l.file != nil {
		l.drop(filelock.Held)
		l.drop(filelock.Turn)
		Close(l.file)
		l.file = nil
	}
}

// Remove deletes the locked file, which is at path, and lets go of it.
func (l *Lock) Remove(path string) error {
	if !movesOpenFiles {
		l.Release()
	}
	defer l.Release()
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Rename makes the locked file durable and moves it over the one that replaced
// holds, if any. It releases replaced only if it succeeds.
func (l *Lock) Rename(from, to string, replaced *Lock) error {
	if err := l.file.Sync(); err != nil {
		return err
	}
	if !movesOpenFiles {
		l.Release()
		replaced.Release()
	}
	err := atomicfile.Rename(from, to)
	switch {
	case movesOpenFiles && err == nil:
		replaced.Release()
	case !movesOpenFiles && err == nil:
		l.retake(to)
	case !movesOpenFiles && replaced != nil:
		replaced.retake(to)
	}
	return err
}

// retake leaves l empty if another was quicker, which [Lock.IsAt] then shows.
func (l *Lock) retake(path string) {
	if again, err := Take(path); err == nil {
		*l = *again
	}
}

// On POSIX systems, closing any descriptor of a file drops every lock that SQLite
// has on it in this process. Such closes wait here until no database is in use.
var databases struct {
	sync.Mutex
	inUse   int
	waiting []*os.File
}

// Guard protects SQLite's locks from [Close] until done is called.
func Guard() (done func()) {
	databases.Lock()
	defer databases.Unlock()
	databases.inUse++
	return func() {
		databases.Lock()
		defer databases.Unlock()
		if databases.inUse--; databases.inUse == 0 {
			for _, file := range databases.waiting {
				_ = file.Close()
			}
			databases.waiting = nil
		}
	}
}

// Close closes a file that SQLite may have open too, as soon as that is safe.
func Close(file *os.File) {
	databases.Lock()
	defer databases.Unlock()
	if databases.inUse > 0 && runtime.GOOS != "windows" {
		databases.waiting = append(databases.waiting, file)
		return
	}
	_ = file.Close()
}
