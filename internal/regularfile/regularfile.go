// Package regularfile tells a file from a folder, a pipe or a device, whose reading may never end.
package regularfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Stat is [os.Stat] for a file that is about to be read. An error names the path.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	}
	return info, err
}
