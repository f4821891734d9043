package prefab

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"karst/internal/crash"
	"karst/internal/watch"
)

// Options configures a [Library]. The zero value gives the built-ins alone.
type Options struct {
	Folders []string // searched with their subfolders; they need not exist yet
	// Wake, if set, is called from the library's goroutine whenever Poll has
	// something new. It must not block, nor call Close.
	Wake func()
	// Debounce is how long changes must pause before files are read; zero is
	// 150 ms. A file has ten times as long to come right, or to come back.
	Debounce time.Duration
}

// A Library is the built-in models and those in the user's folders, kept up to
// date by a goroutine of its own. It is safe for concurrent use, and only Close waits.
type Library struct {
	wake   func()
	stop   context.CancelFunc
	done   chan struct{}
	nudged chan struct{} // the folders were set, or something in them has changed

	mu       sync.Mutex
	folders  []string
	snapshot *Snapshot
	changed  []*Model
	gone     []string // not yet passed to the keeper
}

// Open starts a library and returns at once, with a snapshot that is empty and
// Loading. Where the system will not watch the folders, they are polled instead.
func Open(o Options) *Library { return open(o, watch.Options{}) }

func open(o Options, watching watch.Options) *Library {
	ctx, stop := context.WithCancel(context.Background())
	l := &Library{wake: o.Wake, stop: stop, done: make(chan struct{}), nudged: make(chan struct{}, 1), snapshot: &Snapshot{Loading: true}}
	l.SetFolders(o.Folders)
	watching.Quiet, watching.Removals = cmp.Or(max(o.Debounce, 0), watch.Quiet), true
	k := &keeper{library: l, watcher: watching.New(l.nudge), debounce: watching.Quiet, files: map[string]*file{}}
	crash.Go(func() {
		defer close(l.done)
		defer k.watcher.Close()
		k.run(ctx)
	})
	return l
}

// SetFolders replaces the user's folders. Given the same ones it looks through them again.
func (l *Library) SetFolders(folders []string) {
	var clean []string
	for _, folder := range folders {
		if path, err := filepath.Abs(folder); err == nil && folder != "" && !slices.Contains(clean, path) {
			clean = append(clean, path)
		}
	}
	l.mu.Lock()
	l.folders = clean
	l.mu.Unlock()
	l.nudge()
}

// Forget drops at once the entry of a file that the caller has taken away. Otherwise it is given time to come back.
func (l *Library) Forget(path string) {
	l.mu.Lock()
	l.gone = append(l.gone, path)
	l.mu.Unlock()
	l.nudge()
}

func (l *Library) forgotten() (paths []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	paths, l.gone = l.gone, nil
	return paths
}

func (l *Library) nudge() {
	select {
	case l.nudged <- struct{}{}:
	default:
	}
}

// Snapshot returns the library as it is now.
func (l *Library) Snapshot() *Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.snapshot
}

// Poll returns the library as it is now, and the newest model of each file that
// has appeared or changed since the last Poll; pass those to [Model.Refresh].
// Files found when a folder is first listed are not among them, nor is one
// saved again with the same voxels and materials. It is cheap enough for every frame.
func (l *Library) Poll() (snapshot *Snapshot, changed []*Model) {
	l.mu.Lock()
	defer l.mu.Unlock()
	changed, l.changed = l.changed, nil
	return l.snapshot, changed
}

// Close stops watching and loading. Once it returns, Wake is not called again.
func (l *Library) Close() {
	l.stop()
	<-l.done
}

func (l *Library) wanted() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.folders
}

func (l *Library) publish(s *Snapshot, changed []*Model) {
	l.mu.Lock()
	news := !s.equal(l.snapshot)
	if news {
		l.snapshot = s
	}
	for _, m := range changed {
		l.changed = append(slices.DeleteFunc(l.changed, func(old *Model) bool { return old.Source == m.Source }), m)
	}
	l.mu.Unlock()
	if news && l.wake != nil {
		l.wake()
	}
}
