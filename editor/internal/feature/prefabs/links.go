package prefabs

import (
	"os"
	"path/filepath"
	"strings"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/vox/prefab"
)

// links is what it takes for the open document's copies to follow their files.
type links struct {
	changed []*prefab.Model     // on disk, and not yet in the document
	strays  map[string][]string // by a file's path: the other paths under which the document has placed it
	due     bool                // the document has just been opened, and its prefabs may have changed on disk
}

// poll takes in the library's news, and makes placed prefabs follow their files.
func (e *Prefabs) poll() {
	e.thumbnails.beginFrame()
	snapshot, changed := e.library.Poll()
	if snapshot != e.snapshot {
		e.snapshot = snapshot
		e.thumbnails.keepOnly(snapshot)
	}
	l := &e.links
	l.changed = append(l.changed, changed...)
	if !e.Calm() {
		return
	}
	if l.due && !snapshot.Loading {
		l.due, l.strays = false, map[string][]string{}
		e.findLinks()
	}
	for _, m := range l.changed {
		e.follow(m)
		for _, source := range l.strays[m.Source] {
			e.follow(modelAt(m, source))
		}
	}
	l.changed = nil
}

func (e *Prefabs) follow(m *prefab.Model) {
	d, err := m.Refresh(e.Doc.Current())
	if !e.Notices.Failed(err) && d != e.Doc.Current() {
		e.Doc.Commit("Update "+m.Name, d)
		e.Notices.Toast(kit.Info, "“"+m.Name+"” changed on disk, and its copies have followed.")
	}
}

// findLinks notes the placed models whose files are newer than the project's, and those whose files have been moved.
func (e *Prefabs) findLinks() {
	seen := map[string]bool{}
	for o := range e.Doc.Current().Objects.OfKind(scene.Prefab) {
		source := o.Prefab.Source
		if seen[source] {
			continue
		}
		seen[source] = true
		if entry, listed := e.snapshot.Find(source); !listed {
			e.findStray(source)
		} else if entry.Model != nil && newerThan(source, e.Doc.Path()) {
			e.links.changed = append(e.links.changed, entry.Model)
		}
	}
}

// findStray looks for the file of a prefab whose path leads to none, as after the move of a
// folder. A file must have the prefab's name and its very voxels, so no other is taken for it.
func (e *Prefabs) findStray(source string) {
	d, name := e.Doc.Current(), source[strings.LastIndexAny(source, `/\`)+1:]
	for _, entry := range e.snapshot.Entries {
		if entry.Model == nil || filepath.Base(entry.Source) != name {
			continue
		}
		if next, err := modelAt(entry.Model, source).Refresh(d); err == nil && next == d {
			e.links.strays[entry.Source] = append(e.links.strays[entry.Source], source)
			return
		}
	}
}

func modelAt(m *prefab.Model, source string) *prefab.Model {
	moved := *m
	moved.Source = source
	return &moved
}

func newerThan(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && a.ModTime().After(b.ModTime())
}
