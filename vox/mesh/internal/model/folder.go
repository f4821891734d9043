package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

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
	Refused   bool     // a file was not read because it is outside
	Files     []string // the paths of those that the mesh has named, and that were read

	listings map[string]map[string]string // by folder, each entry's name by its folded one
}

// Read reads a file that the mesh names or, if that is not there, what [Folder.seek] finds in its place.
func (f *Folder) Read(ctx context.Context, name string) ([]byte, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	data, err := f.read(ctx, filepath.FromSlash(name))
	if err != nil {
		for other := range f.seek(name) {
			if found, err := f.read(ctx, other); err == nil {
				return found, nil
			}
		}
	}
	f.Refused = f.Refused || errors.Is(err, ErrOutside)
	return data, err
}

func (f *Folder) read(ctx context.Context, path string) ([]byte, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.Path, path)
	}
	data, err := f.readWithin(ctx, path)
	if err == nil {
		f.Files = append(f.Files, path)
	}
	return data, err
}

func (f *Folder) readWithin(ctx context.Context, path string) ([]byte, error) {
	if f.Anywhere {
		return f.ReadPath(ctx, path)
	}
	name, err := filepath.Rel(f.Path, path)
	if err != nil {
		return nil, ErrOutside // on another drive
	}
	root, err := os.OpenRoot(f.Path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil && !errors.As(err, new(syscall.Errno)) {
		return nil, ErrOutside // the root's own refusal, which os does not export
	} else if err != nil {
		return nil, withoutPath(err)
	}
	return f.readFile(ctx, info, root.Open, name)
}

// ReadPath reads a file wherever it is.
func (f *Folder) ReadPath(ctx context.Context, path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	return f.readFile(ctx, info, os.Open, path)
}

// readFile counts a file against the limit. It looks before it opens, as a named pipe would wait for a writer.
func (f *Folder) readFile(ctx context.Context, info fs.FileInfo, open func(string) (*os.File, error), name string) ([]byte, error) {
	switch {
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > f.BytesLeft:
		return nil, format.OverLimit("a mesh and its files may have %d MB in all", Usual.FileBytes>>20)
	}
	file, err := open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data := make([]byte, info.Size())
	f.BytesLeft -= info.Size()
	_, err = io.ReadFull(stoppable{file, ctx.Err}, data)
	return data, withoutPath(err)
}

// A stoppable reads a megabyte at most at a time, and fails once its work has been cancelled.
type stoppable struct {
	from      io.Reader
	cancelled func() error
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.cancelled(); err != nil {
		return 0, err
	}
	return s.from.Read(p[:min(len(p), 1<<20)])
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
