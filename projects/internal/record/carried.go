package record

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"github.com/zeebo/xxh3"

	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
)

// pieceBytes is the size of one row of a carried file, since SQLite holds a row in memory and limits its size.
const pieceBytes = 1 << 20

// bytesOf lets records share a file's memory. Like all of their data, the result must not be changed.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func (l *Ledger) carriedFile(w *writer, f property.File) {
	if f.Contents == nil {
		f.Contents = l.supplied[f.Path]
	}
	w.text(l.link(w, f.Path))
	if w.flags(f.Contents != nil); f.Contents != nil {
		w.ref(l.contents(f.Contents))
	}
}

func (l *Ledger) contents(of *string) *record {
	if r := l.known[of]; r != nil {
		return r
	}
	hash := xxh3.HashString128(*of).Bytes()
	if same := l.byContent[content{kindContents, hash}]; same != nil {
		return l.remember(of, same)
	}
	var w writer
	for piece := range slices.Chunk(bytesOf(*of), pieceBytes) {
		w.ref(l.add(kindPiece, piece, nil))
	}
	w.bytes(hash[:]...)
	return l.remember(of, l.put(kindContents, &w))
}

// lacking returns the paths of the files that would be stored without contents.
func (l *Ledger) lacking(s *scene.Settings) (paths []string) {
	for _, f := range s.Files() {
		if f.Contents == nil && l.supplied[f.Path] == nil {
			paths = append(paths, f.Path)
		}
	}
	for _, v := range s.Variants {
		if v.Document != nil {
			paths = append(paths, l.lacking(v.Document.Settings)...)
		}
	}
	return paths
}

// Carry asks read for each look's file that is stored without contents, and stores the steps of
// those that it gives again. d is the document of the last [Ledger.Update].
func (l *Ledger) Carry(d Document, read func(path string) *string) error {
	found := map[string]*string{}
	for _, s := range l.steps {
		for _, path := range s.lacks {
			if contents := cmp.Or(read(path), l.lastCarried[path]); contents != nil {
				found[path], l.lastCarried[path] = contents, contents
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	l.supplied = found
	defer func() { l.supplied = nil }()
	return l.Update(d)
}

// carriedFile leaves a file whose contents are lost with its path.
func (l *loader) carriedFile(r *reader) property.File {
	f := property.File{Path: l.source(r.text())}
	var carried bool
	if r.flags(&carried); carried {
		f.Contents = l.carried(r, f.Path)
	}
	l.uncarried = l.uncarried || f.Contents == nil
	return f
}

// carried returns the contents that are r's next reference, or nil if they are lost.
func (l *loader) carried(r *reader, name string) *string {
	var from reader
	contents := decode(l, &from, r.ref(), kindContents, l.contents)
	if from.failed && len(l.Files) < maxNamed && !slices.Contains(l.Files, name) {
		l.Files = append(l.Files, name)
	}
	return contents
}

// contents lets a piece be used once, so that files never take more memory than their rows do.
func (l *loader) contents(r *reader) *string {
	ids, size := r.refs, 0
	r.refs = nil
	r.hash()
	for _, id := range ids {
		size += len(l.rows[id].Data)
		if l.rows[id].Kind != kindPiece || l.pieces[id] || size > look.MaxFileBytes {
			r.fail()
			return nil
		}
		l.pieces[id] = true
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, id := range ids {
		row, start := l.rows[id], joined.Len()
		joined.Write(row.Data)
		row.Data = bytesOf(joined.String()[start:])
		l.rows[id] = row
	}
	return new(joined.String())
}
