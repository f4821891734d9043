package projects

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"karst/internal/atomicfile"
)

// maxRecent is the most projects that [Recent] remembers.
const maxRecent = 12

// Recent is the list of the twelve projects used last, kept in a file in the folder Dir.
type Recent struct{ Dir string }

// A RecentProject is one entry of the list. [Thumbnail] gives its picture.
type RecentProject struct {
	Name    string
	Path    string    // absolute
	Used    time.Time // when it was last added
	Missing bool      // it is not there now; it may be on a disk that is unplugged
}

func (r Recent) file() string { return filepath.Join(r.Dir, "recent.txt") }

// List returns the projects, the last used first. Lines that make no sense are skipped.
func (r Recent) List() ([]RecentProject, error) {
	list, err := r.read()
	for i, p := range list {
		_, err := os.Stat(p.Path)
		list[i].Missing = err != nil
	}
	return list, err
}

// Each line is a time and a path, escaped as in a URL because a path may hold any bytes.
func (r Recent) read() (list []RecentProject, err error) {
	text, err := os.ReadFile(r.file())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, named(r.file(), err)
	}
	for line := range strings.Lines(string(text)) {
		stamp, escaped, _ := strings.Cut(strings.TrimSpace(line), " ")
		used, timeErr := time.Parse(time.RFC3339, stamp)
		path, pathErr := url.PathUnescape(escaped)
		if timeErr == nil && pathErr == nil && filepath.IsAbs(path) && len(list) < maxRecent {
			list = append(list, RecentProject{Name: nameOf(path), Path: path, Used: used})
		}
	}
	return list, nil
}

// Add puts a project first, making the folder if need be.
func (r Recent) Add(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	list, err := r.read()
	if err != nil {
		return err
	}
	list = slices.DeleteFunc(list, func(p RecentProject) bool { return p.Path == path })
	list = slices.Insert(list, 0, RecentProject{Path: path, Used: time.Now()})
	var text strings.Builder
	for _, p := range list[:min(len(list), maxRecent)] {
		text.WriteString(p.Used.Format(time.RFC3339) + " " + (&url.URL{Path: p.Path}).EscapedPath() + "\n")
	}
	if err := os.MkdirAll(r.Dir, 0o700); err != nil {
		return named(r.Dir, err)
	}
	return atomicfile.WriteBytes(r.file(), []byte(text.String()))
}
