package prefab

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"karst/internal/crash"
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
	wake  func()
	stop  context.CancelFunc
	done  chan struct{}
	nudge chan struct{} // the folders were set

	mu       sync.Mutex
	folders  []string
	snapshot *Snapshot
	changed  []*Model
}

// Open starts a library and returns at once, with a snapshot that is empty and
// Loading. Where the system will not watch the folders, they are polled instead.
func Open(o Options) *Library { return open(o, newNotifier()) }

func open(o Options, n *notifier) *Library {
	ctx, stop := context.WithCancel(context.Background())
	l := &Library{wake: o.Wake, stop: stop, done: make(chan struct{}), nudge: make(chan struct{}, 1), snapshot: &Snapshot{Loading: true}}
	l.SetFolders(o.Folders)
	k := &keeper{library: l, notifier: n, debounce: cmp.Or(max(o.Debounce, 0), 150*time.Millisecond), files: map[string]*file{}}
	crash.Go(func() {
		defer close(l.done)
		defer n.close()
		k.run(ctx)
	})
	return l
}

// SetFolders replaces the user's folders. Given the same ones it looks through
// them again, which finds changes on network drives that tell of none.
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
	select {
	case l.nudge <- struct{}{}:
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
