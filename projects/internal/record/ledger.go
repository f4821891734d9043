// Package record turns a document into a set of small records that never change,
// and back. An edit adds a few records and ends a few, so a save and a journal
// each write only the difference between two sets.
package record

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// A Document is projects.State, which explains the fields.
type Document struct {
	Steps     []scene.Step
	At        int
	View      world.Camera
	Thumbnail []byte
	Family    uint64
}

// A life is the epochs in which something is part of the document. Each snapshot
// ends an epoch, so a save can tell what it holds however far editing has gone since.
type life struct{ born, died int }

const alive = math.MaxInt

func (l life) in(epoch int) bool { return l.born <= epoch && epoch < l.died }

type record struct {
	table.Row
	life
	refs  []*record
	users int       // the records that refer to it, and the ledger's own holds
	saved bool      // it is in the project file
	value any       // the key under which Ledger.known has it
	parts []*change // the chunks of a model's voxels
}

type content struct {
	kind table.Kind
	hash [16]byte
}

// content is for a difference that of the patch which it makes, and for a file's contents that of the file.
func (r *record) content() content {
	if r.Kind == kindDifference {
		return content{kindPatch, readDifference(read(r.Row), nil).Fingerprint}
	}
	if r.Kind == kindContents {
		return content{kindContents, read(r.Row).hash()}
	}
	return content{r.Kind, xxh3.Hash128(r.Data).Bytes()}
}

// shareable reports whether equal records of a kind can be one record.
func shareable(kind table.Kind) bool {
	return kind != kindChange && kind != kindPart && kind != kindStep && kind != kindPrefab && kind != kindVoxels && kind != kindLink && kind != kindPiece
}

type set map[*record]struct{}

// A Ledger follows a document and knows which of its records the project file
// and the journal lack. It is not safe for concurrent use.
type Ledger struct {
	head      Head // its tally is that of the living records
	epoch     int
	snapshots []*Snapshot // those not yet finished

	steps       []*step
	unread      int // the steps before those, in a ledger that only appends
	at          int
	base        map[place]*change   // the chunks of the first step
	patches     map[place][]*change // the living changes that have one, in the order of packing
	thumbnail   *record
	supplied    map[string]*string // by path, during [Ledger.Carry]
	lastCarried map[string]*string // by path, for when its file has gone since

	byContent map[content]*record
	known     map[any]*record    // by the generator, file, prefab, sculpt, path or table it was made from
	links     map[*record]string // the path of each living link
	queue     queue

	all        set // living, saved, or part of a snapshot
	loose      set // those of all that are not both living and saved
	savedTally table.Tally
	savedIDs   int64 // above every saved record's id

	touched    set // born or ended since the journal was last told
	journalled set
}

// New returns the ledger of an empty document.
func New() *Ledger {
	lineage := rand.Uint64()
	return newLedger(Head{Lineage: lineage, Family: lineage, NextID: 1})
}

func newLedger(head Head) *Ledger {
	return &Ledger{
		head: Head{Version: table.Version, Lineage: head.Lineage, Family: head.Family, Revision: Revision{Writer: rand.Uint64()}, NextID: head.NextID},
		base: map[place]*change{}, patches: map[place][]*change{}, byContent: map[content]*record{}, known: map[any]*record{}, links: map[*record]string{},
		lastCarried: map[string]*string{},
		all:         set{}, loose: set{}, touched: set{}, journalled: set{},
		queue: queue{byEpoch: map[int]int{}},
	}
}

// Head returns the head of the document as it stands.
func (l *Ledger) Head() Head {
	h := l.head
	h.Time, h.Steps, h.Links = time.Now(), l.unread+len(l.steps), l.livingLinks()
	h.step = l.steps[l.at].record.ID
	if l.thumbnail != nil {
		h.thumbnail = l.thumbnail.ID
	}
	return h
}

// Writer returns that of the revisions that it makes.
func (l *Ledger) Writer() uint64 { return l.head.Revision.Writer }

// Update brings the ledger up to a document. It packs no voxels: see [Ledger.Pack].
// A document that could not be read back is refused, and changes nothing.
func (l *Ledger) Update(d Document) error {
	if d.At < 0 || d.At >= len(d.Steps) {
		return fmt.Errorf("the history has %d steps, so step %d cannot be the current one", len(d.Steps), d.At)
	}
	if err := l.updateSteps(d.Steps); err != nil {
		return err
	}
	l.at, l.head.View, l.head.Family = d.At, d.View, cmp.Or(d.Family, l.head.Family)
	l.head.Revision.Serial++
	var thumbnail *record
	if len(d.Thumbnail) > 0 {
		thumbnail = l.add(kindThumbnail, d.Thumbnail, nil)
	}
	l.replace(&l.thumbnail, thumbnail)
	return nil
}

func (l *Ledger) replace(slot **record, r *record) {
	if r != nil {
		r.users++
	}
	if *slot != nil {
		l.release(*slot)
	}
	*slot = r
}

func (l *Ledger) put(kind table.Kind, w *writer) *record {
	data := w.data()
	return l.add(kind, data, w.refs)
}

// add returns a record with these contents, which the caller must refer to or hold.
func (l *Ledger) add(kind table.Kind, data []byte, refs []*record) *record {
	r := &record{Row: table.Row{Kind: kind, Data: data}, life: life{l.epoch, alive}, refs: refs}
	if shareable(kind) {
		key := r.content()
		if same := l.byContent[key]; same != nil {
			return same
		}
		l.byContent[key] = r
	}
	r.Row = table.NewRow(l.head.NextID, kind, data)
	l.head.NextID++
	for _, ref := range refs {
		ref.users++
	}
	l.head.Tally.Add(r.Sum)
	l.all[r], l.loose[r], l.touched[r] = struct{}{}, struct{}{}, struct{}{}
	return r
}

// remember notes which value in memory a record stands for, so that it is encoded once.
func (l *Ledger) remember(value any, r *record) *record {
	delete(l.known, r.value)
	l.known[value], r.value = r, value
	return r
}

// release ends one use of a record, and with its last the record.
func (l *Ledger) release(r *record) {
	if r.users--; r.users > 0 {
		return
	}
	r.died = l.epoch
	l.head.Tally.Remove(r.Sum)
	if shareable(r.Kind) {
		delete(l.byContent, r.content())
	}
	delete(l.known, r.value)
	delete(l.links, r)
	l.loose[r], l.touched[r] = struct{}{}, struct{}{}
	l.settle(r)
	for _, ref := range r.refs {
		l.release(ref)
	}
	for _, part := range r.parts {
		l.end(part)
	}
}

// settle forgets what no save will have to deal with.
func (l *Ledger) settle(r *record) {
	switch {
	case r.died == alive && r.saved:
		delete(l.loose, r)
	case r.died != alive && !r.saved && !l.inSnapshot(r.life):
		delete(l.loose, r)
		delete(l.all, r)
	}
}

func (l *Ledger) inSnapshot(of life) bool {
	return slices.ContainsFunc(l.snapshots, func(s *Snapshot) bool { return of.in(s.epoch) })
}
