package prefab

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"karst/internal/watch"
)

// Waits, as multiples of the debounce.
const (
	retryDelay = 2  // between tries of a file that does not load
	patience   = 10 // before such a file is an error, or a missing one is dropped
)

// A keeper is a library's goroutine. The watcher only tells it when to look: what it
// shows comes from listing the folders, so lost or reordered events do no harm.
type keeper struct {
	library  *Library
	watcher  *watch.Watcher
	debounce time.Duration

	roots     []string
	folders   []Folder
	followed  map[string]bool // what the watcher was last given
	files     map[string]*file
	changed   []*Model // not yet published
	published time.Time
}

type file struct {
	Entry
	root    string
	read    fs.FileInfo // the version last tried; nil to try again
	failing time.Time   // since when that version has failed; zero if it loaded
	missing time.Time   // since when it has been gone
	quiet   bool        // it was there when its folder was added, so its first model is no change
}

func (k *keeper) run(ctx context.Context) {
	k.publish(true)
	timer := time.NewTimer(0)
	timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-k.library.nudged:
		case <-timer.C:
		}
		for _, path := range k.watcher.Saved() {
			if f := k.files[path]; f != nil {
				f.read = nil // a save can keep both the size and, on a coarse clock, the time
			}
		}
		for _, path := range k.library.forgotten() {
			delete(k.files, path)
		}
		if k.refresh(ctx) {
			timer.Reset(retryDelay * k.debounce)
		}
	}
}

// refresh brings the library up to date, and reports whether to look again soon.
func (k *keeper) refresh(ctx context.Context) (unsettled bool) {
	known := k.roots
	k.roots, k.folders = k.library.wanted(), nil
	l := listing{map[string]listed{}, map[string]bool{}, map[string]bool{}}
	for _, root := range k.roots {
		l.paths[root] = true
		k.folders = append(k.folders, Folder{root, l.walk(ctx, root, root, filepath.Base(root))})
	}
	if ctx.Err() != nil {
		return false
	}
	// A new path may have changed between being listed and being followed, so it calls for another scan.
	if !maps.Equal(l.paths, k.followed) {
		k.watcher.Follow(slices.Collect(maps.Keys(l.paths)))
		k.followed, unsettled = l.paths, true
	}

	for path, f := range k.files {
		if _, there := l.files[path]; there {
			continue
		}
		// An editor that saves by rename leaves a moment with no file.
		f.missing, f.read = cmp.Or(f.missing, time.Now()), nil
		if f.Model == nil || !slices.Contains(k.roots, f.root) || time.Since(f.missing) >= patience*k.debounce {
			delete(k.files, path)
		} else {
			unsettled = true
		}
	}
	for path, found := range l.files {
		if k.files[path] == nil {
			k.files[path] = &file{Entry: Entry{Name: nameOf(path), Source: path}, quiet: !slices.Contains(known, found.root)}
		}
		f := k.files[path]
		f.root, f.Group, f.missing = found.root, found.group, time.Time{}
	}

	for _, path := range slices.Sorted(maps.Keys(l.files)) {
		if ctx.Err() != nil {
			return false
		}
		unsettled = !k.load(ctx, k.files[path], l.files[path].info) || unsettled
	}
	k.publish(false)
	return unsettled
}

// load reads a file if it may have changed, and reports whether that is settled.
func (k *keeper) load(ctx context.Context, f *file, info fs.FileInfo) (settled bool) {
	if !watch.SameVersion(f.read, info) {
		f.failing = time.Time{}
	} else if f.failing.IsZero() {
		return true
	}
	if time.Since(k.published) > k.debounce {
		k.publish(false) // a long queue shows as it goes
	}
	m, err := Load(ctx, f.Source)
	if after, _ := os.Stat(f.Source); ctx.Err() != nil || !watch.SameVersion(info, after) {
		f.read = nil
		return false // what was read may be half of each version
	}
	f.read = info
	if err != nil {
		if f.failing = cmp.Or(f.failing, time.Now()); time.Since(f.failing) < patience*k.debounce {
			return false
		}
		f.Err, f.failing, f.quiet = err, time.Time{}, false
		return true
	}
	if !m.Equal(f.Model) {
		if f.Model = m; !f.quiet {
			k.changed = append(k.changed, m)
		}
	}
	f.Err, f.failing, f.quiet = nil, time.Time{}, false
	return true
}

func (k *keeper) publish(loading bool) {
	s := &Snapshot{Folders: k.folders, Loading: loading}
	for _, m := range builtins() {
		s.Entries = append(s.Entries, Entry{Name: m.Name, Source: m.Source, Group: builtinGroup, Model: m})
	}
	for _, f := range k.files {
		s.Entries = append(s.Entries, f.Entry)
		s.Loading = s.Loading || f.Model == nil && f.Err == nil
	}
	slices.SortFunc(s.Entries[len(builtins()):], func(a, b Entry) int {
		if a.Group != b.Group {
			return cmp.Or(strings.Compare(strings.ToLower(a.Group), strings.ToLower(b.Group)), strings.Compare(a.Group, b.Group))
		}
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Source, b.Source))
	})
	k.library.publish(s, k.changed)
	k.changed, k.published = nil, time.Now()
}
