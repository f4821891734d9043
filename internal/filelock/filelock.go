// Package filelock marks an open file as in use, to this process and to others.
// The system drops the mark when its process dies.
package filelock

import (
	"errors"
	"os"
)

// offset is the first byte that is locked. It lies beyond any file's contents, because
// Windows refuses reads of locked bytes, and beyond the bytes that SQLite locks.
const offset = 1 << 62

// ErrHeld is returned for a file that someone else has taken.
var ErrHeld = errors.New("it is open in another Karst; close it there first")

// A Mark is one of a file's locks, which do not exclude each other.
type Mark uint32

// The marks.
const (
	Held Mark = iota // what [Lock] takes
	Turn             // for holders that share a file, and take turns at something
)

// Lock takes the file without waiting, or returns [ErrHeld]. It must be open for writing.
func Lock(file *os.File) error { return Held.Lock(file) }
