package look

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"karst/internal/atomicfile"
	"karst/internal/tomlfile"
	"karst/scene/property"
)

// copiesFolder is made beside a look's file, for the files that it names elsewhere.
const copiesFolder = "look-files"

// Gathered returns the look with paths that are all relative to a folder and within it. It copies each file that is
// outside the folder, or gone from it, into it, and leaves out an outside one that is neither carried nor found.
func (l Look) Gathered(folder string) (Look, error) {
	var problems []error
	l = l.WithFiles(func(f property.File) property.File {
		if !Unplaced(f.Path) && filepath.IsLocal(tomlfile.Relative(folder, f.Path)) {
			if _, err := os.Stat(f.Path); err == nil || f.Contents == nil {
				return f
			}
		}
		if f.Contents == nil {
			f.Contents, _ = ReadContents(f.Path)
		}
		if f.Contents == nil {
			return property.File{}
		}
		path, err := copyInto(filepath.Join(folder, copiesFolder), f)
		problems = append(problems, err)
		return property.File{Path: path}
	})
	return l.RelativeTo(folder), errors.Join(problems...)
}

// copyInto shares an equal copy and replaces none: another file of the same name goes into a numbered folder.
func copyInto(folder string, f property.File) (string, error) {
	name := filepath.Base(f.Path)
	path := filepath.Join(folder, name)
	for n := 2; ; n++ {
		there, err := ReadContents(tomlfile.Resolve(".", path))
		if errors.Is(err, fs.ErrNotExist) {
			break
		}
		if err != nil || *there == *f.Contents {
			return path, err
		}
		path = filepath.Join(folder, strconv.Itoa(n), name)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return path, err
	}
	return path, atomicfile.WriteBytes(path, []byte(*f.Contents))
}
