package watch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestTheWatcherFollowsEveryWayOfSaving(t *testing.T) {
	dir, woken := filepath.Join(t.TempDir(), "scripts"), make(chan struct{}, 100)
	path := write(t, filepath.Join(dir, "a.star"), "0")
	w := New(func() { woken <- struct{}{} })
	defer w.Close()
	w.Follow([]string{path})
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(how string) {
		t.Helper()
		select {
		case <-woken:
		case <-time.After(20 * time.Second):
			t.Fatalf("a save %s went unnoticed", how)
		}
		if got := w.Saved(); !slices.Equal(got, []string{path}) {
			t.Fatalf("a save %s gave %q", how, got)
		}
	}
	write(t, path, "11")
	expect("in place")
	for range 2 {
		check(os.Rename(write(t, path+".tmp", "22"), path))
		expect("by renaming a new file")
	}

	check(os.Rename(path, path+"~"))
	write(t, filepath.Join(dir, "other.star"), "")
	time.Sleep(3 * Quiet)
	if got := w.Saved(); len(got) > 0 {
		t.Fatalf("a missing file and a stranger gave %q", got)
	}
	write(t, path, "33")
	expect("after moving the old file away")

	check(os.RemoveAll(dir))
	write(t, path, "444")
	expect("in a new folder of the same name")
}

func TestAFileThatIsWrittenForEverHoldsUpNeitherItsFolderNorItsNeighbour(t *testing.T) {
	dir := t.TempDir()
	log, path := filepath.Join(dir, "log"), write(t, filepath.Join(dir, "a.toml"), "")
	w := Options{Quiet: 50 * time.Millisecond}.New(func() {})
	defer w.Close()
	w.Follow([]string{dir, path})
	write(t, path, "1")
	var saved []string
	for start := time.Now(); !slices.Contains(saved, dir) || !slices.Contains(saved, path); saved = append(saved, w.Saved()...) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("only %q were reported", saved)
		}
		write(t, log, time.Now().String())
		time.Sleep(time.Millisecond)
	}
}

// A busyNotifier acts as Windows's does in a burst of changes: it answers only once its events have been read.
type busyNotifier chan fsnotify.Event

func (n busyNotifier) Add(folder string) error {
	for range 3 {
		n <- fsnotify.Event{Name: filepath.Join(folder, "a.vox"), Op: fsnotify.Write}
	}
	return nil
}
func (busyNotifier) Remove(string) error { return nil }
func (busyNotifier) WatchList() []string { return nil }
func (busyNotifier) Close() error        { return nil }

func TestABurstOfEventsDoesNotHangTheWatcher(t *testing.T) {
	path, woken, n := write(t, filepath.Join(t.TempDir(), "a.vox"), ""), make(chan struct{}, 100), make(busyNotifier)
	w := Options{}.start(func() { woken <- struct{}{} }, n, n, nil)
	w.Follow([]string{path})
	select {
	case <-woken:
	case <-time.After(20 * time.Second):
		t.Fatal("the events were never read")
	}
	if got := w.Saved(); !slices.Equal(got, []string{path}) {
		t.Errorf("got %q", got)
	}
	w.Close()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}
