// Package atomicfile writes a file beside its target and renames it, so that a
// failure or a crash leaves the old contents whole.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write lets fill write a new file, and puts it at path only if all went well.
// fill may seek in the file and read it back. Errors name path.
func Write(path string, fill func(*os.File) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved // replace what a link points to, not the link
	}
	old, statErr := os.Stat(target)
	if statErr == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: cannot write there: it is not a file", path)
	}
	t, err := newTemporary(filepath.Dir(target))
	if err != nil {
		return explain(path, err)
	}
	defer t.discard()
	if statErr == nil {
		_ = t.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err = fill(t.File); err == nil {
		err = t.moveTo(target)
	}
	if err != nil {
		return explain(path, err)
	}
	return nil
}

// WriteAll is [Write] for files that belong together. None is put in place until fill has written them all.
func WriteAll(paths []string, fill func(i int, f *os.File) error) error {
	var from func(i int) error
	from = func(i int) error {
		if i == len(paths) {
			return nil
		}
		var later error // it names its own file, so it is not wrapped in this one's name
		err := Write(paths[i], func(f *os.File) error {
			if err := fill(i, f); err != nil || i+1 == len(paths) {
				return err
			}
			// A full disk may show only now, and must show before a later file is renamed.
			if err := f.Sync(); err != nil {
				return err
			}
			later = from(i + 1)
			return later
		})
		if later != nil {
			return later
		}
		return err
	}
	return from(0)
}

// WriteBytes is [Write] for contents that are already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

// explain names the target in place of the temporary file.
func explain(path string, err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: its folder does not exist: %w", path, err)
	}
	return fmt.Errorf("%s: cannot write: %w", path, err)
}
