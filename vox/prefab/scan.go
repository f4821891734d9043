package prefab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The limits of what a library lists, in all its folders together.
const (
	maxFiles   = 10_000
	maxFolders = 4_000
)

// A listing is the .vox files under the user's folders at one moment.
type listing struct {
	notifier *notifier
	files    map[string]listed
	visited  map[string]bool // folders with links resolved, so that a loop of links ends
	targets  map[string]bool // the files that links point to
}

type listed struct {
	root, group string
	info        fs.FileInfo
}

// walk lists a folder as far as it can, and returns the first thing that went wrong.
func (l *listing) walk(ctx context.Context, root, folder, group string) error {
	resolved, err := filepath.EvalSymlinks(folder)
	switch {
	case err != nil || l.visited[resolved] || ctx.Err() != nil:
		return err
	case len(l.visited) == maxFolders:
		return fmt.Errorf("%s: only the first %d folders are searched; choose a folder further in", root, maxFolders)
	}
	l.visited[resolved] = true
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: it is a file; choose the folder it is in", folder)
	}
	l.notifier.watch(folder)
	children, first := os.ReadDir(folder)
	for _, child := range children {
		name := child.Name()
		link := child.Type()&fs.ModeSymlink != 0
		if hidden(name) || !child.IsDir() && !link && !isVox(name) {
			continue
		}
		path := filepath.Join(folder, name)
		switch info, err := os.Stat(path); {
		case err != nil: // gone since it was listed, or a broken link
		case info.IsDir():
			if err := l.walk(ctx, root, path, group+"/"+name); !errors.Is(err, fs.ErrNotExist) {
				first = cmp.Or(first, err)
			}
		case !info.Mode().IsRegular() || !isVox(name):
		case len(l.files) == maxFiles:
			return fmt.Errorf("%s: only the first %d prefabs are listed; choose a folder further in", root, maxFiles)
		default:
			l.files[path] = listed{root, group, info}
			if link {
				l.follow(path)
			}
		}
	}
	return first
}

// follow watches the file behind a link, whose own folder hears nothing of a save.
func (l *listing) follow(link string) {
	if target, err := filepath.EvalSymlinks(link); err == nil {
		l.targets[target] = true
		l.notifier.watchAbove(target)
	}
}

// hidden covers editors' temporary files, and the "._" twins that macOS leaves.
func hidden(name string) bool { return strings.HasPrefix(name, ".") }

// within reports whether path is folder or lies under it.
func within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

func sameVersion(a, b fs.FileInfo) bool {
	return a != nil && b != nil && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}
