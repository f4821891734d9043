// Package watch tells when files have been saved.
package watch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"karst/internal/crash"
)

const (
	// quiet is how long writes must pause before a file counts as saved.
	quiet = 150 * time.Millisecond
	// lookEvery finds what no event tells of: a network drive, or a folder that was replaced.
	lookEvery = time.Second
)

// A Watcher tells when files have been saved. It watches their folders, so it follows an editor
// that saves by renaming, and says nothing while a file is missing or still being written.
// It is safe for concurrent use.
type Watcher struct {
	wake                  func()
	retarget, heard, stop chan struct{}
	running               sync.WaitGroup

	mu    sync.Mutex
	files map[string]*watched
	saved map[string]bool
}

type watched struct {
	seen    fs.FileInfo // nil while it is missing
	actual  string      // with links followed
	stirred bool
}

// New starts a watcher of nothing. wake is called from another goroutine when Saved has news, and must not block.
func New(wake func()) *Watcher {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return start(wake, nil, nil, nil) // the system will not watch, so looking does all the work
	}
	return start(wake, system, system.Events, system.Errors)
}

// A notifier is the system's watcher. On Windows its methods wait for as long as its events go unread.
type notifier interface {
	Add(folder string) error
	Remove(folder string) error
	WatchList() []string
	Close() error
}

func start(wake func(), n notifier, events <-chan fsnotify.Event, failures <-chan error) *Watcher {
	w := &Watcher{wake: wake, retarget: make(chan struct{}, 1), heard: make(chan struct{}, 1), stop: make(chan struct{}), saved: map[string]bool{}}
	ran := make(chan struct{})
	crash.GoIn(&w.running, func() {
		defer close(ran)
		w.run(n)
	})
	crash.GoIn(&w.running, func() { w.listen(events, failures, ran) })
	return w
}

// Close stops the watcher. Once it returns, wake is not called again.
func (w *Watcher) Close() {
	close(w.stop)
	w.running.Wait()
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Follow replaces the absolute paths that are watched. Saves count from this call on.
// A folder counts as saved when anything in it changes.
func (w *Watcher) Follow(paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	files := map[string]*watched{}
	for _, path := range paths {
		if files[path] = w.files[path]; files[path] == nil {
			files[path] = &watched{seen: stat(path)}
		}
	}
	w.files = files
	signal(w.retarget)
}

// Saved returns the paths that have been saved since the last call.
func (w *Watcher) Saved() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer clear(w.saved)
	return slices.Sorted(maps.Keys(w.saved))
}

func stat(path string) fs.FileInfo {
	if info, err := os.Stat(path); err == nil {
		return info
	}
	return nil
}

// listen reads the system's events until run has ended. It has its own goroutine, because run may be waiting for them to be read.
func (w *Watcher) listen(events <-chan fsnotify.Event, failures <-chan error, ran <-chan struct{}) {
	for {
		select {
		case <-ran:
			return
		case event := <-events:
			if event.Op != fsnotify.Chmod && w.stir(event.Name) {
				signal(w.heard)
			}
		case <-failures: // events were lost, which the next look makes up for
		}
	}
}

func (w *Watcher) run(n notifier) {
	if n != nil {
		defer n.Close()
	}
	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	var settled <-chan time.Time
	for {
		stirred := false
		select {
		case <-w.stop:
			return
		case <-w.heard:
			stirred = true
		case <-w.retarget:
			stirred = w.look(n)
		case <-looks.C:
			stirred = w.look(n)
		case <-settled:
			if w.settle() {
				w.wake()
			}
		}
		if stirred {
			settled = time.After(quiet)
		}
	}
}

func (w *Watcher) stir(name string) (ours bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, f := range w.files {
		if name == path || name == f.actual || filepath.Dir(name) == path {
			f.stirred, ours = true, true
		}
	}
	return ours
}

// folders returns those whose events matter.
func (w *Watcher) folders() map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	folders := map[string]bool{}
	for path, f := range w.files {
		folders[filepath.Dir(path)] = true
		if f.seen != nil && f.seen.IsDir() {
			folders[path] = true
		}
		if actual, err := filepath.EvalSymlinks(path); err == nil {
			f.actual, folders[filepath.Dir(actual)] = actual, true
		}
	}
	return folders
}

// look watches the right folders, and reports whether any file differs from when it was last seen.
func (w *Watcher) look(n notifier) (stirred bool) {
	// The notifier is called without the lock, which listen needs.
	if n != nil {
		folders := w.folders()
		for _, folder := range n.WatchList() {
			if !folders[folder] {
				_ = n.Remove(folder) // a deleted folder's watch has gone already
			}
		}
		for folder := range folders {
			_ = n.Add(folder) // one that is missing is tried again at the next look
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, f := range w.files {
		if now := stat(path); now != nil && (f.seen == nil || now.Size() != f.seen.Size() || !now.ModTime().Equal(f.seen.ModTime()) || !os.SameFile(now, f.seen)) {
			f.seen, f.stirred, stirred = now, true, true
		}
	}
	return stirred
}

func (w *Watcher) settle() (news bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, f := range w.files {
		if f.stirred {
			if f.seen, f.stirred = stat(path), false; f.seen != nil {
				w.saved[path], news = true, true
			}
		}
	}
	return news
}
