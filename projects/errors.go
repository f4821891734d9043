package projects

import (
	"errors"
	"fmt"

	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/projects/internal/table"
)

// The errors that callers may want to tell apart, with [errors.Is]. A file that
// is not there gives [io/fs.ErrNotExist].
var (
	ErrOpenElsewhere = lock.ErrHeld        // another Session has it; Read still works
	ErrReadOnly      = table.ErrReadOnly   // it cannot be written; Read still works
	ErrNotProject    = table.ErrNotProject // some other kind of file
	ErrTruncated     = table.ErrTruncated  // its end is missing
	ErrNewer         = table.ErrNewer      // its format version is above the one that this release writes
	ErrGenerator     = record.ErrGenerator // it has an unknown generator, or version of one
	ErrKind          = record.ErrKind      // it has an unknown kind of object, key or choice
	ErrDamaged       = table.ErrDamaged    // from Check: any damage; otherwise: too much to open it
	ErrDiskFull      = table.ErrDiskFull   // the last save is intact; saving again later works

	ErrMissingFile = errors.New("its looks need a file that it does not carry, and that is not found") // from Check
	ErrChanged     = errors.New("another program has changed it since it was opened")                  // from Save
	ErrUntitled    = errors.New("the project has no file yet; use Save As")                            // from Save
	ErrClosed      = errors.New("the project is closed")
)

// named puts the file's name before an error.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, table.Explain(err))
}
