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
	files   map[string]listed
	visited map[string]bool // folders with links resolved, so that a loop of links ends
	paths   map[string]bool // the folders and files whose changes matter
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
	l.paths[folder] = true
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
			l.paths[path] = true
		}
	}
	return first
}

// hidden covers editors' temporary files, and the "._" twins that macOS leaves.
func hidden(name string) bool { return strings.HasPrefix(name, ".") }
