package prefab

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/internal/watch"
	"karst/scene"
	"karst/world"
)

const testDebounce = 25 * time.Millisecond

// rod returns a .vox of so many voxels. Its colour follows its length.
func rod(t *testing.T, length int32) []byte {
	b := world.Box{Max: world.Pos{1, 1, length}}
	view := world.NewView(filled(b, world.Plain("", uint8(length), 9, 9)))
	return must(os.ReadFile(saveAs(t, must(OfSelection(t.Context(), view, b, scene.Objects{})), t.TempDir(), "rod")))
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, data, 0o666))
}

// A browser stands for the UI: it polls only when woken.
type browser struct {
	*Library
	t       *testing.T
	woken   chan struct{}
	now     *Snapshot
	seen    []*Snapshot
	changed []*Model
}

// eachWay runs a test with the system's notifications, and with polling alone.
func eachWay(t *testing.T, test func(t *testing.T, start func(folders ...string) *browser)) {
	for name, watching := range map[string]watch.Options{"watched": {}, "polled": {LookOnly: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(folders ...string) *browser {
				b := &browser{t: t, woken: make(chan struct{}, 1000), now: &Snapshot{Loading: true}}
				b.Library = open(Options{folders, func() { b.woken <- struct{}{} }, testDebounce}, watching)
				t.Cleanup(b.Close)
				b.until("the first listing", func() bool { return !b.now.Loading })
				return b
			})
		})
	}
}

func (b *browser) until(what string, done func() bool) {
	b.t.Helper()
	for !done() {
		select {
		case <-b.woken:
			now, changed := b.Poll()
			b.now, b.seen, b.changed = now, append(b.seen, now), append(b.changed, changed...)
		case <-time.After(10 * time.Second):
			b.t.Fatalf("still waiting for %s, with %+v", what, b.now.Entries[len(Builtins()):])
		}
	}
}

// shows waits for a file's model to have so many voxels; with 0, for the entry to go.
func (b *browser) shows(path string, voxels int64) {
	b.t.Helper()
	b.until(path, func() bool {
		e, ok := b.now.Find(path)
		return !ok && voxels == 0 || e.Model != nil && e.Model.Count == voxels && e.Err == nil
	})
}

func (b *browser) changes() (counts []int64) {
	for _, m := range b.changed {
		counts = append(counts, m.Count)
	}
	return counts
}

func TestLibraryFollowsSaves(t *testing.T) {
	eachWay(t, func(t *testing.T, start func(...string) *browser) {
		dir := t.TempDir()
		path, deep := filepath.Join(dir, "a.vox"), filepath.Join(dir, "new", "deep", "b.VOX")
		write(t, path, rod(t, 1))
		write(t, filepath.Join(dir, "._a.vox"), []byte("junk"))
		write(t, filepath.Join(dir, "notes.txt"), nil)
		b := start(dir)
		if len(b.now.Entries) != len(Builtins())+1 {
			t.Fatalf("listed %+v", b.now.Entries)
		}
		b.seen = nil

		write(t, path, rod(t, 2))
		b.shows(path, 2)

		write(t, path+".tmp", rod(t, 3))
		check(t, os.Rename(path+".tmp", path))
		b.shows(path, 3)

		four := rod(t, 4)
		check(t, os.Rename(path, path+".bak"))
		time.Sleep(3 * testDebounce)
		write(t, path, four)
		b.shows(path, 4)

		write(t, path, four)
		write(t, deep, rod(t, 5))
		b.shows(deep, 5)
		write(t, deep, rod(t, 6))
		b.shows(deep, 6)

		for _, s := range b.seen {
			if e, _ := s.Find(path); e.Model == nil {
				t.Error("the entry went missing during a save")
			}
		}
		if e, _ := b.now.Find(deep); e.Group != filepath.Base(dir)+"/new/deep" || !slices.Equal(b.changes(), []int64{2, 3, 4, 5, 6}) {
			t.Errorf("group %q, changes %v", e.Group, b.changes())
		}
		check(t, os.Remove(path))
		b.shows(path, 0)
	})
}

func TestHalfWrittenFileKeepsTheLastGoodModel(t *testing.T) {
	eachWay(t, func(t *testing.T, start func(...string) *browser) {
		path, whole := filepath.Join(t.TempDir(), "a.vox"), rod(t, 9)
		write(t, path, rod(t, 1))
		b := start(filepath.Dir(path))
		write(t, path, whole[:len(whole)/2])
		began := time.Now()
		b.until("an error", func() bool { e, _ := b.now.Find(path); return e.Err != nil })
		if e, _ := b.now.Find(path); e.Model == nil || e.Model.Count != 1 || !strings.Contains(e.Err.Error(), "a.vox") || time.Since(began) < patience*testDebounce {
			t.Fatalf("after %v the entry is %+v", time.Since(began), e)
		}
		write(t, path, whole)
		b.shows(path, 9)
		if !slices.Equal(b.changes(), []int64{9}) {
			t.Errorf("changes %v", b.changes())
		}
	})
}

func TestFoldersComeAndGo(t *testing.T) {
	eachWay(t, func(t *testing.T, start func(...string) *browser) {
		top := t.TempDir()
		dir := filepath.Join(top, "not", "yet")
		path, moved := filepath.Join(dir, "sub", "a.vox"), filepath.Join(dir, "renamed", "a.vox")
		b := start(dir)
		if !errors.Is(b.now.Folders[0].Err, fs.ErrNotExist) {
			t.Errorf("a missing folder gave %v", b.now.Folders[0].Err)
		}
		write(t, path, rod(t, 1))
		b.shows(path, 1)

		check(t, os.Rename(filepath.Dir(path), filepath.Dir(moved)))
		b.shows(path, 0)
		write(t, moved, rod(t, 2))
		b.shows(moved, 2)

		check(t, os.Rename(dir, filepath.Join(top, "away")))
		b.shows(moved, 0)
		write(t, path, rod(t, 3))
		b.shows(path, 3)

		check(t, os.RemoveAll(filepath.Dir(dir)))
		write(t, path, rod(t, 4))
		b.shows(path, 4)
		write(t, path, rod(t, 5))
		b.shows(path, 5)

		b.changed = nil
		b.SetFolders([]string{filepath.Join(top, "away")})
		b.shows(filepath.Join(top, "away", "renamed", "a.vox"), 2)
		if _, kept := b.now.Find(path); kept || len(b.changed) > 0 {
			t.Errorf("after changing folders: %+v, changes %v", b.now.Entries, b.changes())
		}
	})
}

func TestLinksAreFollowedOnce(t *testing.T) {
	eachWay(t, func(t *testing.T, start func(...string) *browser) {
		dir, target := t.TempDir(), filepath.Join(t.TempDir(), "real.vox")
		link := filepath.Join(dir, "link.vox")
		write(t, target, rod(t, 1))
		check(t, os.Symlink(target, link))
		check(t, os.Symlink(dir, filepath.Join(dir, "loop")))
		b := start(dir, dir)
		write(t, target, rod(t, 2))
		b.shows(link, 2)
		if len(b.now.Entries) != len(Builtins())+1 {
			t.Errorf("listed %+v", b.now.Entries)
		}
	})
}

func TestSearch(t *testing.T) {
	s := &Snapshot{Entries: []Entry{{Name: "Sconce", Group: "props/torches"}, {Name: "wall_torch", Group: "props"}, {Name: "Torch", Group: builtinGroup}}}
	for query, want := range map[string]string{
		"": "Sconce wall_torch Torch", "TORCH": "Torch wall_torch Sconce", "torch wall": "wall_torch", "wall-t": "wall_torch", "props sc": "Sconce", "door": "",
	} {
		var names []string
		for _, e := range s.Search(query) {
			names = append(names, e.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q found %q, want %q", query, got, want)
		}
	}
}
