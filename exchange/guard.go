package exchange

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"karst/projects"
)

// A Guard stands between a writer and the files that hold a user's work.
type Guard struct {
	Reads []string // the files that the output is made from; those that are not there are ignored
	Force bool     // the user has allowed what would be a [ReplaceError]
}

// A Reason is why a file is not to be replaced, as the end of a sentence about it.
type Reason string

// The reasons.
const (
	IsProject Reason = "is a project"
	IsRead    Reason = "is a file that this is made from"
	IsForeign Reason = "is there, and is no part of an earlier export to this name"
	IsFuller  Reason = "is there, and this export has no voxels to put in its place"
)

// A Conflict is a file that is in the way.
type Conflict struct {
	Path   string
	Reason Reason
}

// A ReplaceError lists the files that a write would destroy.
type ReplaceError struct{ Conflicts []Conflict }

func (e *ReplaceError) Error() string { return e.Named(func(path string) string { return path }) }

// Named is the error's text with each file called as name says.
func (e *ReplaceError) Named(name func(path string) string) string {
	const most = 3
	var clauses []string
	for _, c := range e.Conflicts[:min(len(e.Conflicts), most)] {
		clauses = append(clauses, name(c.Path)+" "+string(c.Reason))
	}
	if more := len(e.Conflicts) - most; more > 0 {
		clauses = append(clauses, fmt.Sprintf("more files are in the way (%d)", more))
	}
	return strings.Join(clauses, "; ")
}

// Check says why the files may not all be written, if they may not. Only a [ReplaceError] yields to Force.
func (g Guard) Check(paths ...string) error { return g.check(paths, nil, nil) }

// check is Check for a write that also removes files, and that has no claim to those in foreign.
func (g Guard) check(writes, removes, foreign []string) error {
	if err := checkWritable(writes); err != nil || g.Force {
		return err
	}
	var reads []fs.FileInfo
	for _, path := range g.Reads {
		if info, err := os.Stat(path); err == nil {
			reads = append(reads, info)
		}
	}
	var conflicts []Conflict
	for _, path := range slices.Concat(writes, removes) {
		switch info, err := os.Stat(path); {
		case err != nil:
		// By its name too, for a project whose header is damaged.
		case projects.Is(path) || info.Size() > 0 && strings.EqualFold(filepath.Ext(path), projects.Extension):
			conflicts = append(conflicts, Conflict{path, IsProject})
		case slices.ContainsFunc(reads, func(read fs.FileInfo) bool { return os.SameFile(read, info) }):
			conflicts = append(conflicts, Conflict{path, IsRead})
		case slices.Contains(foreign, path):
			conflicts = append(conflicts, Conflict{path, IsForeign})
		}
	}
	if conflicts != nil {
		return &ReplaceError{conflicts}
	}
	return nil
}

// checkWritable finds before long work what would fail after it, and two outputs that are one file.
func checkWritable(paths []string) error {
	taken := map[string]string{}
	for _, path := range paths {
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("%s: its folder does not exist", path)
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s: cannot write there: it is not a file", path)
		}
		place := destination(path)
		if other, ok := taken[place]; ok {
			return fmt.Errorf("%s and %s are one file, so one output would replace the other; give them different names", other, path)
		}
		taken[place] = path
	}
	return nil
}

// destination returns one name for all the ways to reach a file, which need not exist yet.
func destination(path string) string {
	const mostLinks = 40
	if here, err := os.Getwd(); err == nil && filepath.IsLocal(path) {
		path = here + string(filepath.Separator) + path
	} else if absolute, err := filepath.Abs(path); err == nil && !filepath.IsAbs(path) {
		path = absolute
	}
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			path = filepath.Join(resolved, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + string(filepath.Separator) + link
		}
		path = link
	}
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path) // as their usual file systems do
	}
	return path
}
