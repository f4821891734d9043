package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"karst/vox/internal/format"
)

// Files reads what a mesh refers to, by a name that is relative to the mesh's folder.
type Files func(name string) ([]byte, error)

// ErrOutside is for a file that a mesh names, and that is neither in its folder nor under it.
var ErrOutside = errors.New("it is outside the mesh's folder, and reading there has not been allowed")

// A Folder is where a mesh lies.
type Folder struct {
	Path      string // absolute
	Anywhere  bool   // files outside it may be read too
	BytesLeft int64
	Refused   bool // a file was not read because it is outside
}

// Read is [Files]. A path from another machine is also tried as a bare name in the folder.
func (f *Folder) Read(name string) ([]byte, error) {
	path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	data, err := f.read(path)
	if err != nil && filepath.Base(path) != path && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrOutside)) {
		if beside, errBeside := f.read(filepath.Base(path)); errBeside == nil {
			return beside, nil
		}
	}
	f.Refused = f.Refused || errors.Is(err, ErrOutside)
	return data, err
}

func (f *Folder) read(path string) ([]byte, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.Path, path)
	}
	if !f.Anywhere {
		// The name is judged before the disk is asked, and again once its links are followed.
		if !within(f.Path, path) {
			return nil, ErrOutside
		}
		folder, err := filepath.EvalSymlinks(f.Path)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			return nil, withoutPath(err)
		}
		if !within(folder, path) {
			return nil, ErrOutside
		}
	}
	return f.ReadPath(path)
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// ReadPath reads a file wherever it is, and counts it against the limit.
func (f *Folder) ReadPath(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > f.BytesLeft:
		return nil, format.OverLimit("a mesh and its files may have %d MB in all", Usual.FileBytes>>20)
	default:
		file, err := os.Open(path)
		if err != nil {
			return nil, withoutPath(err)
		}
		defer file.Close()
		data := make([]byte, info.Size())
		f.BytesLeft -= info.Size()
		_, err = io.ReadFull(file, data)
		return data, withoutPath(err)
	}
}

// withoutPath leaves the cause alone, as the caller names the file.
func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the %w", fs.ErrNotExist)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
