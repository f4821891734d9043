package prefabs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/vox/prefab"
)

// links is what it takes for the open document's copies to follow their files.
type links struct {
	changed []*prefab.Model     // on disk, and not yet in the document
	strays  map[string][]string // by a file's path: the other paths under which the document has placed it
	due     bool                // the document has just been opened, and its prefabs may have changed on disk

	written map[string]*prefab.Model // by path: what was last saved from here, whose return through the watcher is no news
	behind  map[string]bool          // the files that have changed since the edits of their copies began
}

func newLinks() links {
	return links{due: true, strays: map[string][]string{}, written: map[string]*prefab.Model{}, behind: map[string]bool{}}
}

// fileOf returns the source in the library that a placed model follows.
func (l *links) fileOf(source string) string {
	for file, others := range l.strays {
		if slices.Contains(others, source) {
			return file
		}
	}
	return source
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
	if !e.Calm() || e.saving > 0 {
		return
	}
	if l.due && !snapshot.Loading {
		l.due = false
		e.findLinks()
	}
	for _, m := range l.changed {
		if m.Equal(l.written[m.Source]) {
			continue
		}
		delete(l.written, m.Source)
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
	if len(prefab.Edited(d, m.Source)) > 0 {
		e.links.behind[e.links.fileOf(m.Source)] = true
		e.Notices.Toast(kit.Warning, "“"+m.Name+"” changed on disk, and your edits of it stay. Object > Prefab > Revert to the library takes the file's version.")
	}
}

// findLinks notes the placed models whose files are newer than the project's, and those whose files have been moved.
func (e *Prefabs) findLinks() {
	seen := map[string]bool{}
	for o := range e.Doc.Current().Objects.WithModels() {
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
// folder, or a rename. A file must have the prefab's very voxels, and its name or its folder, so no other is taken for it.
func (e *Prefabs) findStray(source string) {
	d, name := e.Doc.Current(), source[strings.LastIndexAny(source, `/\`)+1:]
	var namesakes, neighbours []prefab.Entry
	for _, entry := range e.snapshot.Entries {
		switch {
		case entry.Model == nil || !prefab.IsFile(source) || !prefab.IsFile(entry.Source):
		case filepath.Base(entry.Source) == name:
			namesakes = append(namesakes, entry)
		case filepath.Dir(entry.Source) == filepath.Dir(source):
			neighbours = append(neighbours, entry)
		}
	}
	for _, entry := range append(namesakes, neighbours...) {
		if modelAt(entry.Model, source).IsPlacedIn(d) {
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
