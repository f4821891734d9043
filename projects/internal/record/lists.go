package record

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"karst/projects/internal/table"
)

// A sliceKey identifies a table that is copied on write.
type sliceKey[T any] struct {
	first  *T
	length int
}

func keyOf[T any](items []T) sliceKey[T] { return sliceKey[T]{unsafe.SliceData(items), len(items)} }

// Items in a page, and references in a list: on average, and at most. A step stores
// about one page and one list of each level again, so they are short.
const (
	meanPage = 8
	maxPage  = 32
)

// maxLevels is above the depth of the longest table, since each level at least halves the one below.
const maxLevels = 24

// list stores a table in pages that end where an item's hash says so. Changing,
// inserting or removing an item then leaves all other pages as they were.
func list[T any](l *Ledger, kind table.Kind, items []T, encode func(*writer, T)) *record {
	if r := l.known[keyOf(items)]; r != nil {
		return r
	}
	var pages []*record
	var page writer
	inPage := 0
	for i, item := range items {
		start := len(page.body)
		encode(&page, item)
		if inPage++; xxh3.Hash(page.body[start:])%meanPage == 0 || inPage == maxPage || i == len(items)-1 {
			pages = append(pages, l.put(kind, &page))
			page, inPage = writer{body: page.body[:0]}, 0
		}
	}
	return l.remember(keyOf(items), l.tree(pages))
}

// tree joins records in lists of lists, which end as pages do, and returns the top one.
func (l *Ledger) tree(level []*record) *record {
	for len(level) > meanPage {
		var above []*record
		var id [8]byte
		first := 0
		for i, r := range level {
			binary.LittleEndian.PutUint64(id[:], uint64(r.ID))
			if n := i + 1 - first; n > 1 && xxh3.Hash(id[:])%meanPage == 0 || n == maxPage || i == len(level)-1 {
				above, first = append(above, l.put(kindList, &writer{refs: slices.Clone(level[first : i+1])})), i+1
			}
		}
		level = above
	}
	return l.put(kindList, &writer{refs: level})
}

// A branch is a decoded page, which has items, or a list, which has branches.
type branch[T any] struct {
	items    []T
	branches []*branch[T]
	count    int // of all the items beneath it
	levels   int
}

func (b *branch[T]) appendTo(items []T) []T {
	items = append(items, b.items...)
	for _, below := range b.branches {
		items = below.appendTo(items)
	}
	return items
}

// A tableReader reads the tables of one kind, in the order of the steps.
type tableReader[T any] struct {
	kind  table.Kind // of a page
	limit int        // items in a table
	item  func(*reader) T
	same  func(a, b T) bool

	tables  map[int64][]T  // by the id of their list
	longest map[uint64][]T // by owner: all that its latest array holds
	scratch []T
}

func newTableReader[T any](kind table.Kind, limit int, item func(*reader) T, same func(a, b T) bool) *tableReader[T] {
	return &tableReader[T]{kind: kind, limit: limit, item: item, same: same, tables: map[int64][]T{}, longest: map[uint64][]T{}}
}

func equal[T comparable](a, b T) bool { return a == b }

// branch decodes a list or a page that is depth levels down. It is nil if from has failed.
func (t *tableReader[T]) branch(l *loader, from *reader, id int64, depth int) *branch[T] {
	if l.rows[id].Kind == t.kind {
		return decode(l, from, id, t.kind, func(r *reader) *branch[T] {
			b := new(branch[T])
			for ; len(r.body) > 0; b.count++ {
				b.items = append(b.items, t.item(r))
			}
			return b
		})
	}
	return decode(l, from, id, kindList, func(r *reader) *branch[T] {
		b := new(branch[T])
		for len(r.refs) > 0 && depth < maxLevels {
			if below := t.branch(l, r, r.ref(), depth+1); below != nil && below.count > 0 {
				b.branches, b.count, b.levels = append(b.branches, below), b.count+below.count, max(b.levels, below.levels+1)
			}
			if b.count > t.limit || b.levels > maxLevels {
				r.fail()
			}
		}
		return b
	})
}

// read returns the table that is from's next reference.
func (t *tableReader[T]) read(l *loader, from *reader, owner uint64) []T {
	id := from.ref()
	if items, known := t.tables[id]; known {
		return items
	}
	top := t.branch(l, from, id, 0)
	if top == nil {
		return nil
	}
	t.scratch = top.appendTo(t.scratch[:0])
	t.longest[owner], t.tables[id] = share(t.longest[owner], t.scratch, t.same)
	return t.tables[id]
}

// share returns a copy of items, which lies in the array of longest if one begins with the other, and
// all that the copy's array now holds. A table that grows step by step then takes its memory once.
func share[T any](longest, items []T, same func(a, b T) bool) (all, copied []T) {
	common := min(len(longest), len(items))
	if len(items) == 0 {
		return longest, nil
	}
	if !slices.EqualFunc(longest[:common], items[:common], same) {
		longest, common = nil, 0
	}
	all = append(longest, items[common:]...) //nolint:gocritic // the caller replaces longest with it
	return all, slices.Clip(all[:len(items)])
}

// adopt tells a ledger which list each table came from.
func (t *tableReader[T]) adopt(l *Ledger, records map[int64]*record) {
	for id, items := range t.tables {
		if records[id] != nil {
			l.remember(keyOf(items), records[id])
		}
	}
}
