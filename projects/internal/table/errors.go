package table

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// What can be wrong with a file. Each reads on from the file's name.
var (
	ErrNotProject = errors.New("it is not a Karst project")
	ErrNewer      = errors.New("it was saved by a newer Karst; update Karst to use it")
	ErrTruncated  = errors.New("it is cut short, as by a copy that did not finish; copy it again or use a backup")
	ErrDamaged    = errors.New("it is damaged")
	ErrReadOnly   = errors.New("it or its folder is read-only")
	ErrDiskFull   = errors.New("the disk is full; free some space or save to another disk")

	ErrInterrupted = errors.New("it cannot be read, or a write that was cut off cannot be undone")
)

// Explain turns an error of SQLite or of the system into one of the above where
// one fits, and drops the path from it, which may be that of a temporary file.
func Explain(err error) error {
	cause := err
	var database sqlite3.Error
	if errors.As(err, &database) {
		switch database.Code {
		case sqlite3.ErrFull:
			return ErrDiskFull
		case sqlite3.ErrReadonly:
			return ErrReadOnly
		case sqlite3.ErrCorrupt, sqlite3.ErrNotADB:
			return fmt.Errorf("%w: its structure cannot be read", ErrDamaged)
		case sqlite3.ErrBusy:
			return errors.New("another program keeps it busy; try again when that has finished")
		}
		cause = database.SystemErrno
	}
	var pathErr *fs.PathError
	switch {
	case errors.Is(cause, syscall.ENOSPC), errors.Is(cause, syscall.EDQUOT), errors.Is(cause, syscall.EFBIG):
		return ErrDiskFull
	case errors.Is(cause, syscall.EROFS):
		return ErrReadOnly
	case errors.As(err, &pathErr):
		return pathErr.Err
	}
	return err
}
