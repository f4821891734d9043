// Package watch tells when files have been saved.
package watch

import (
	"cmp"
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

// Quiet is how long writes must pause, by default, before a file counts as saved.
const Quiet = 150 * time.Millisecond

const (
	// longestDelay is in quiet times. A folder that never falls quiet is still reported this often.
	longestDelay = 7
	// lookEvery is in quiet times too. Looking finds what no event tells of: a network drive, or a folder that was replaced.
	lookEvery = 7
	// pathsPerLook keeps the cost of looking level: each so many paths add the interval again.
	pathsPerLook = 1000
)

// Options configure a [Watcher]. The zero value works.
type Options struct {
	Quiet    time.Duration // zero is [Quiet]
	Removals bool          // a path that has gone counts as saved too
	LookOnly bool          // the system is not asked to watch, as if it had refused
}

// A Watcher tells when files have been saved. It watches their folders, so it follows an editor
// that saves by renaming, and says nothing while a file is missing or still being written.
// It is safe for concurrent use.
type Watcher struct {
	options               Options
	wake                  func()
	retarget, heard, stop chan struct{}
	running               sync.WaitGroup

	mu    sync.Mutex
	files map[string]*watched
	links map[string][]*watched // by their paths with links followed, where those differ
	saved map[string]bool
}

type watched struct {
	seen        fs.FileInfo // nil while it is missing
	first, last time.Time   // of the changes that have not settled; zero if there are none
}

func (f *watched) stir() {
	f.last = time.Now()
	f.first = cmp.Or(f.first, f.last)
}

func (f *watched) isFolder() bool { return f.seen != nil && f.seen.IsDir() }

// New starts a watcher of nothing. wake is called from another goroutine when Saved has news, and must not block.
func New(wake func()) *Watcher { return Options{}.New(wake) }

// New is [New] with options.
func (o Options) New(wake func()) *Watcher {
	if !o.LookOnly {
		if system, err := fsnotify.NewWatcher(); err == nil {
			return o.start(wake, system, system.Events, system.Errors)
		}
	}
	return o.start(wake, nil, nil, nil)
}

// A notifier is the system's watcher. On Windows its methods wait for as long as its events go unread.
type notifier interface {
	Add(folder string) error
	Remove(folder string) error
	WatchList() []string
	Close() error
}

func (o Options) start(wake func(), n notifier, events <-chan fsnotify.Event, failures <-chan error) *Watcher {
	o.Quiet = cmp.Or(o.Quiet, Quiet)
	w := &Watcher{options: o, wake: wake, retarget: make(chan struct{}, 1), heard: make(chan struct{}, 1), stop: make(chan struct{}), saved: map[string]bool{}}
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

// SameVersion reports whether two looks found one file, unchanged. Either may be nil, for a missing one, and then it is false.
func SameVersion(a, b fs.FileInfo) bool {
	return a != nil && b != nil && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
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
	looks, settled := time.NewTimer(0), time.NewTimer(0)
	look := func() {
		paths := w.look(n)
		looks.Reset(lookEvery * w.options.Quiet * time.Duration(1+paths/pathsPerLook))
		settled.Reset(0)
	}
	for {
		select {
		case <-w.stop:
			return
		case <-w.heard:
			settled.Reset(0)
		case <-w.retarget:
			look()
		case <-looks.C:
			look()
		case <-settled.C:
			news, next := w.settle()
			if !next.IsZero() {
				settled.Reset(time.Until(next))
			}
			if news {
				w.wake()
			}
		}
	}
}

// stir notes an event, and reports whether it starts a wait.
func (w *Watcher) stir(name string) (starts bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, f := range append([]*watched{w.files[name], w.files[filepath.Dir(name)]}, w.links[name]...) {
		if f != nil {
			starts = starts || f.first.IsZero()
			f.stir()
		}
	}
	return starts
}

// folders returns those whose events matter.
func (w *Watcher) folders() map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	folders := map[string]bool{}
	w.links = map[string][]*watched{}
	for path, f := range w.files {
		folders[filepath.Dir(path)] = true
		if f.isFolder() {
			folders[path] = true
		}
		if actual, err := filepath.EvalSymlinks(path); err == nil && actual != path {
			w.links[actual] = append(w.links[actual], f)
			folders[filepath.Dir(actual)] = true
		}
	}
	return folders
}

// look watches the right folders, stirs each path that differs from when it was last seen, and returns how many paths there are.
func (w *Watcher) look(n notifier) (paths int) {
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
		if now := stat(path); (now != nil || f.seen != nil) && !SameVersion(now, f.seen) {
			f.seen = now
			f.stir()
		}
	}
	return len(w.files)
}

// settle counts the paths that have been quiet for long enough as saved. It returns when the next will have been, or zero.
func (w *Watcher) settle() (news bool, next time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, f := range w.files {
		if f.first.IsZero() {
			continue
		}
		due := f.last.Add(w.options.Quiet)
		if latest := f.first.Add(longestDelay * w.options.Quiet); f.isFolder() && latest.Before(due) {
			due = latest
		}
		if time.Now().Before(due) {
			if next.IsZero() || due.Before(next) {
				next = due
			}
			continue
		}
		*f = watched{seen: stat(path)}
		if f.seen != nil || w.options.Removals {
			w.saved[path], news = true, true
		}
	}
	return news, next
}
