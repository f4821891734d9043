package look

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"karst/internal/regularfile"
	"karst/scene/property"
)

// MaxFileBytes is the largest file that a look carries. The widest panorama, 16384 pixels, takes half of it uncompressed.
const MaxFileBytes = 1 << 30

// Files yields each file that the look names, with its setting.
func (l Look) Files() iter.Seq2[property.Property, property.File] {
	return func(yield func(property.Property, property.File) bool) {
		for i := range Settings {
			if s := &Settings[i]; s.Type == property.FileType {
				if f := s.Get(&l).File(); f.Path != "" && !yield(s.Property, f) {
					return
				}
			}
		}
	}
}

// WithFiles returns the look with each file that it names changed. One that loses its path loses its contents too.
func (l Look) WithFiles(change func(property.File) property.File) Look {
	for p, f := range l.Files() {
		if f = change(f); f.Path == "" {
			f = property.File{}
		}
		_ = Settings.Only(p.Key)[0].Set(&l, property.FileValue(f)) // any file is allowed
	}
	return l
}

// Carried returns the look with the contents of every file that it names, so that it needs no disk.
// Contents that it has already stay. A file that cannot be read stays without, and the error names it.
func (l Look) Carried() (Look, error) {
	var problems []error
	read := map[string]*string{} // by path: several maps may be one picture
	carried := l.WithFiles(func(f property.File) property.File {
		if f.Contents != nil {
			return f
		}
		if _, tried := read[f.Path]; !tried {
			contents, err := ReadContents(f.Path)
			read[f.Path], problems = contents, append(problems, err)
		}
		f.Contents = read[f.Path]
		return f
	})
	return carried, errors.Join(problems...)
}

// ReadContents reads a file that a look names, unless it is too large to carry.
func ReadContents(path string) (*string, error) {
	if Unplaced(path) {
		return nil, UnplacedError(path)
	}
	info, err := regularfile.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s is over %d MiB, which is the most that a look carries", path, MaxFileBytes>>20)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var contents strings.Builder // os.ReadFile and a conversion would hold the file twice
	contents.Grow(int(info.Size()))
	if _, err := io.CopyN(&contents, f, info.Size()); err != nil {
		return nil, fmt.Errorf("%s cannot be read to its end: %w", path, err)
	}
	return new(contents.String()), nil
}
