package prefab

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// A notifier watches a changing set of folders. The zero one can watch none.
type notifier struct {
	watcher *fsnotify.Watcher
	events  <-chan fsnotify.Event
	errors  <-chan error
	watched map[string]fs.FileInfo
	wanted  map[string]bool // in the scan under way
	partial bool            // a folder of that scan is not watched, so polling is needed
}

func newNotifier() *notifier {
	w, err := fsnotify.NewWatcher()
	if err != nil {
		return &notifier{}
	}
	return &notifier{watcher: w, events: w.Events, errors: w.Errors, watched: map[string]fs.FileInfo{}}
}

func (n *notifier) close() {
	if n.watcher != nil {
		_ = n.watcher.Close() // there is nobody left to tell
	}
}

func (n *notifier) beginScan() { n.wanted, n.partial = map[string]bool{}, false }

// watch must come before the folder is listed, so that no change falls between the two.
func (n *notifier) watch(folder string) {
	info, err := os.Stat(folder)
	if n.watcher == nil || err != nil {
		n.partial = true
		return
	}
	if old := n.watched[folder]; old != nil && !os.SameFile(old, info) {
		n.forget(folder) // another folder has taken its name
	}
	// Adding again is harmless, and mends a watch that the system dropped.
	n.partial = n.watcher.Add(folder) != nil || n.partial
	n.wanted[folder], n.watched[folder] = true, info
}

// watchAbove watches the nearest folder above one, which sees it come and go.
func (n *notifier) watchAbove(folder string) {
	for above := filepath.Dir(folder); above != folder; folder, above = above, filepath.Dir(above) {
		if info, err := os.Stat(above); err == nil && info.IsDir() {
			n.watch(above)
			return
		}
	}
}

// endScan drops the watches that are not wanted, and reports whether there were any.
func (n *notifier) endScan() (dropped bool) {
	for folder := range n.watched {
		if !n.wanted[folder] {
			n.forget(folder)
			dropped = true
		}
	}
	return dropped
}

func (n *notifier) forget(folder string) {
	_ = n.watcher.Remove(folder) // a deleted folder's watch has gone already
	delete(n.watched, folder)
}
