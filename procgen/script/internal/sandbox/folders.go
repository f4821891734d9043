package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// ErrOutside is wrapped by the error for a file that a script may not read.
var ErrOutside = errors.New("outside the project's folder and the prefab folders, which are all that a script may read")

// ErrLink is ErrOutside for a file that is inside by name.
var ErrLink = fmt.Errorf("it is a link to somewhere %w", ErrOutside)

// Roots are the folders that may be read, with all that is under them.
type Roots []string

// locate returns a root that has a path under it, going by names alone, and the rest of the path.
func (r Roots) locate(path string) (root, rest string, ok bool) {
	for _, root := range r {
		if rest, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(rest) {
			return root, rest, true
		}
	}
	return "", "", false
}

// Holds reports whether a path is under a root, going by names alone.
func (r Roots) Holds(path string) bool { _, _, ok := r.locate(path); return ok }

// NewRoots takes each folder both as it is named and with its links followed. It leaves out empty names.
func NewRoots(folders ...string) (r Roots) {
	for _, folder := range folders {
		if named, err := filepath.Abs(folder); err == nil && folder != "" {
			r = append(r, named)
			if actual, err := filepath.EvalSymlinks(named); err == nil && !slices.Contains(r, actual) {
				r = append(r, actual)
			}
		}
	}
	return r
}

// Read returns the file at an absolute path, unless that, or a link on the way, leads out of the roots.
// Nothing is asked of the system about a path that is outside them by name.
func (r Roots) Read(path string, maxBytes int) (string, error) {
	if _, _, ok := r.locate(path); !ok {
		return "", fmt.Errorf("it is %w", ErrOutside)
	}
	actual, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", cause(err)
	}
	folder, rest, ok := r.locate(actual)
	if !ok {
		return "", ErrLink
	}
	// A root refuses a link that has been put in the way since.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", cause(err)
	}
	defer root.Close()
	return read(rest, maxBytes, root.Stat, root.Open)
}

// ReadChosen returns a file that the user named, wherever it is.
func ReadChosen(path string, maxBytes int) (string, error) {
	return read(path, maxBytes, os.Stat, os.Open)
}

func read(name string, maxBytes int, stat func(string) (fs.FileInfo, error), open func(string) (*os.File, error)) (string, error) {
	// Opening a named pipe would wait for a writer, so look first.
	if info, err := stat(name); err != nil {
		return "", cause(err)
	} else if !info.Mode().IsRegular() {
		return "", errors.New("it is not a file")
	}
	f, err := open(name)
	if err != nil {
		return "", cause(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(maxBytes)+1))
	if len(data) > maxBytes {
		return "", fmt.Errorf("it is over %d MiB, which is the limit", maxBytes>>20)
	}
	return string(data), cause(err)
}

// cause drops the path from an error, since the caller names the file.
func cause(err error) error {
	if at, ok := errors.AsType[*fs.PathError](err); ok {
		return at.Err
	}
	return err
}
