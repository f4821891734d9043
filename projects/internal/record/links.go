package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"karst/projects/internal/table"
	"karst/vox/prefab"
)

// A Link says where a file is that the document follows. Records name it by its id alone and the
// head has the rest, so the same records serve a project in any folder, and its journal.
//
// A ledger gives each link the path that the document has, and its caller makes that fit to store.
type Link struct {
	ID     int64
	Path   string
	Within bool   // Path counts from the project's folder, and has forward slashes
	Key    string // under which the machine that made the link has the whole path
}

// linkPrefix and the id of a link stand in a record for a path.
const linkPrefix = "link:"

// linkedPath is the key under which [Ledger.known] has a link.
type linkedPath string

// link returns the text that stands for a path in the record that w builds.
func (l *Ledger) link(w *writer, path string) string {
	if !prefab.IsFile(path) {
		return path
	}
	r := l.known[linkedPath(path)]
	if r == nil {
		r = l.put(kindLink, new(writer))
		l.rememberLink(path, r)
	}
	w.links = append(w.links, r)
	return linkPrefix + strconv.FormatInt(r.ID, 10)
}

func (l *Ledger) rememberLink(path string, r *record) {
	l.links[r] = path
	l.remember(linkedPath(path), r)
}

func (l *Ledger) livingLinks() (links []Link) {
	for r, path := range l.links {
		links = append(links, Link{ID: r.ID, Path: path})
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Compare(a.ID, b.ID) })
	return links
}

// read is the package's, without the references to links, which no field takes.
func (l *loader) read(row table.Row) *reader {
	r := read(row)
	for len(r.refs) > 0 {
		if _, isLink := l.paths[r.refs[len(r.refs)-1]]; !isLink {
			break
		}
		r.refs = r.refs[:len(r.refs)-1]
	}
	return r
}

// source is the inverse of [Ledger.link].
func (l *loader) source(text string) string {
	switch {
	case !prefab.IsFile(text):
		return text
	case l.head.Version == 1:
		return l.locate(Link{Path: text})
	}
	id, _ := strconv.ParseInt(strings.TrimPrefix(text, linkPrefix), 10, 64)
	return l.paths[id]
}
