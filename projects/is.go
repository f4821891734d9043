package projects

import (
	"errors"

	"karst/projects/internal/table"
)

// Is reports whether a file begins as a project or a recovery journal does, whatever its name,
// its version or the state of the rest. It is safe while this process is saving the file.
func Is(path string) bool {
	for _, format := range []table.Format{table.Project, table.Journal} {
		if err := format.CheckHeader(path); err == nil || errors.Is(err, ErrNewer) || errors.Is(err, ErrTruncated) {
			return true
		}
	}
	return false
}
