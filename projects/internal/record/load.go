package record

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// maxNamed is the most settings that [Losses] names.
const maxNamed = 16

// Losses is what a document lacks because records were lost.
type Losses struct {
	Chunks      []LostChunk // of the current world
	PastChunks  int         // that only other steps of the history had
	Steps       int
	Current     bool     // the current step is one of them
	Prefabs     []string // those that lack a chunk
	Looks       bool     // the looks and the budget of some step
	Objects     bool     // some step lacks one
	Files       []string // the paths of those whose contents are lost
	Mended      int      // faults of objects that a document cannot have
	Variants    []string // those that are lost or lack a chunk, in some step
	VariantList bool     // some step lacks its list of variants
	Conflicts   bool     // some step lacks one, or its handover
	Thumbnail   bool
	Malformed   int // records that pass their checksum and make no sense

	// These are no damage.
	Settings []string // keys whose values this version cannot take
	Baked    bool     // version 1 had a placement or a tunnel that no object can be, and only its voxels are left
}

// Any reports whether anything is lost.
func (l Losses) Any() bool {
	return len(l.Chunks)+l.PastChunks+l.Steps+len(l.Prefabs)+len(l.Files)+len(l.Variants)+l.Malformed+l.Mended > 0 || l.VariantList || l.Conflicts || l.Current || l.Looks || l.Objects || l.Thumbnail
}

// skip notes a key whose value cannot be taken.
func (l *Losses) skip(key string) {
	if len(l.Settings) < maxNamed && !slices.Contains(l.Settings, key) {
		l.Settings = append(l.Settings, key)
	}
}

// A LostChunk is where a layer has an earlier patch, or none, in place of its own.
type LostChunk struct {
	Layer string
	Chunk world.Pos
}

// Loaded is a document as it was read.
type Loaded struct {
	Document
	Lost Losses
	from *loader
}

type storedChange struct {
	place
	id, owner, patch int64
}

type leaf struct {
	chunk world.Pos
	patch int64
}

type loader struct {
	Losses
	head    Head
	rows    map[int64]table.Row
	decoded map[int64]any // nil for a record that could not be decoded
	err     error
	locate  func(Link) string
	paths   map[int64]string // of each link
	patches storedPatches
	tableReaders
	old *loaderV1 // nil for the present format

	forks     map[int64]spot // where each was first found
	pieces    map[int64]bool // those that a file has taken
	images    map[imageKey]world.Image
	joined    map[settingsAndVariants]*scene.Settings
	inExtract bool // one is being read, so settings can have none
	uncarried bool // some file has no contents

	stepIDs []int64
	changes []storedChange // in the order of their steps
	parts   map[int64][]storedChange
	uses    map[leaf]int
	holders map[leaf]world.Sculpt // for each leaf with several uses, a sculpt that has it
	sculpts map[uint64]world.Sculpt
	lost    map[place]bool
}

// Load builds the document, as far as its records allow. Chunks that no record
// gives are taken from under, which may be nil. locate gives the path that the document has for a link.
// carry gives the contents of a look's file, or nil, for version 1, which holds none.
func (c *Contents) Load(under *world.World, locate func(Link) string, carry func(path string) *string) (*Loaded, error) {
	l := newLoader(c, under, locate)
	if c.Head.Version == 1 {
		l.old = newLoaderV1(l, carry)
	}
	d := Document{Family: c.Head.Family}
	if d.View = c.Head.View; c.Head.thumbnail != 0 {
		row := c.rows[c.Head.thumbnail]
		if l.Thumbnail = row.Kind != kindThumbnail; !l.Thumbnail {
			d.Thumbnail = row.Data
		}
	}
	l.replay(&d)
	if l.err != nil {
		return nil, l.err
	}
	if len(d.Steps) == 0 {
		return nil, fmt.Errorf("%w: both copies of its list of layers are lost", table.ErrDamaged)
	}
	if l.old != nil {
		l.old.migrate(d)
	}
	return &Loaded{d, l.Losses, l}, nil
}

func newLoader(c *Contents, under *world.World, locate func(Link) string) *loader {
	l := &loader{
		head: c.Head, rows: c.rows, decoded: map[int64]any{}, parts: map[int64][]storedChange{},
		uses: map[leaf]int{}, holders: map[leaf]world.Sculpt{}, sculpts: sculpts(under), lost: map[place]bool{},
		locate: locate, paths: map[int64]string{}, patches: storedPatches{rows: c.rows, known: map[int64]chained{}},
		forks: map[int64]spot{}, pieces: map[int64]bool{}, joined: map[settingsAndVariants]*scene.Settings{},
	}
	for _, link := range c.Head.Links {
		l.paths[link.ID] = locate(link)
	}
	l.tableReaders = l.newTableReaders()
	l.index()
	return l
}

func (l *loader) index() {
	for id, row := range l.rows {
		switch row.Kind {
		case kindStep:
			l.stepIDs = append(l.stepIDs, id)
		case kindChange, kindPart:
			r := read(row)
			c := storedChange{id: id, owner: r.id(), place: place{r.number(math.MaxUint64), r.pos()}}
			if len(r.refs) > 0 {
				c.patch = r.ref()
			}
			l.uses[leaf{c.chunk, c.patch}]++
			switch {
			case !r.finished() || !(world.ChunkKey{Pos: c.chunk}).InWorld():
				l.Malformed++
			case row.Kind == kindPart:
				l.parts[c.owner] = append(l.parts[c.owner], c)
			default:
				l.changes = append(l.changes, c)
			}
		}
	}
	slices.Sort(l.stepIDs)
	slices.SortFunc(l.changes, func(a, b storedChange) int { return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.id, b.id)) })
}

// replay builds each step's document from the one before.
func (l *loader) replay(d *Document) {
	changes, lost, current := l.changes, 0, int64(-1)
	worlds := worldBuilder{seen: map[world.LayerID]uint64{}}
	var objects int64 // the top of previous's tree
	previous := scene.New(nil)
	for _, id := range l.stepIDs {
		n := 0
		for n < len(changes) && changes[n].owner <= id {
			n++
		}
		lost += l.apply(changes[:n])
		changes, worlds.sculpted = changes[n:], worlds.sculpted || n > 0
		r := l.read(l.rows[id])
		s, label := decode(l, r, r.ref(), kindStack, l.stack), r.text()
		var settings, nextObjects, variants int64
		var note string
		var frame int
		var descent scene.Descent
		if l.old != nil {
			note = l.old.note(r)
		} else {
			settings, nextObjects, variants, frame = l.stepParts(r)
			descent = readDescent(r)
		}
		if !r.finished() || !worlds.build(s, l.sculpts) {
			continue
		}
		next := &scene.Document{World: worlds.world, Objects: previous.Objects, Settings: previous.Settings}
		if l.old != nil {
			l.old.add(id, note, s, worlds.tracked)
		} else {
			before := previous
			if id == l.head.step && l.Mended > 0 { // the faults of earlier steps need not be the current one's
				previous, next.Objects, objects = new(scene.Document), scene.Objects{}, 0
			}
			l.complete(next, previous, settings, objects, nextObjects)
			next.Objects = next.Objects.Numbered(frame)
			next.World = worlds.stamped(next, previous)
			l.withVariants(liveStep{next, nextObjects}, before, variants)
		}
		// If the current step is lost, the next one has its voxels; failing that, the last will do.
		if current < l.head.step {
			d.At, current = len(d.Steps), id
			l.noteLost(worlds.tracked)
		}
		d.Steps, previous, objects = append(d.Steps, scene.Step{Label: label, Document: next, Descent: descent}), next, nextObjects
	}
	l.Malformed += len(changes)
	l.PastChunks, l.Steps, l.Current = lost-len(l.Chunks), max(l.head.Steps, len(l.stepIDs))-len(d.Steps), current != l.head.step
}

// stepParts reads what follows a step's stack and label. The ids of records that it has none of are 0.
func (l *loader) stepParts(r *reader) (settings, objects, variants int64, frame int) {
	var hasVariants bool
	if len(r.body) > 0 {
		frame = l.frameNumber(r.signed())
	}
	if len(r.body) > 0 {
		r.flags(&hasVariants)
	}
	if settings = r.ref(); len(r.refs) > 1 || len(r.refs) == 1 && !hasVariants {
		objects = r.ref()
	}
	if hasVariants {
		variants = r.ref()
	}
	return settings, objects, variants, frame
}

// readDescent reads the end of a step.
func readDescent(r *reader) scene.Descent {
	var ids []scene.ID
	for len(r.body) > 0 {
		ids = append(ids, scene.ID(r.fixed()))
	}
	if len(ids) == 0 {
		return scene.Descent{}
	}
	return scene.Descent{ID: ids[0]}.Merging(ids[1:])
}

// complete gives a document its own settings and objects, in place of the previous one's. Lost settings stay as those were.
func (l *loader) complete(d, previous *scene.Document, settings, previousObjects, objects int64) {
	var from reader
	if s := decode(l, &from, settings, kindSettings, l.settings); from.failed {
		l.Looks = true
	} else {
		d.Settings = s
	}
	l.changeObjects(&d.Objects, previousObjects, objects, spot{})
	var faults []error
	d.Objects, faults = mend(previous, d)
	l.Mended += len(faults)
}

// A worldBuilder makes the world of each step in turn, and shares with the last what is the same.
type worldBuilder struct {
	world    *world.World
	stack    *stack
	tracked  []trackedLayer
	sculpted bool // a sculpt has changed since world was made

	layers, longest []world.Layer
	derived         []int // the indexes of the layers whose voxels are not stored
	last            stampedWorld
	seen            map[world.LayerID]uint64
}

// build reports whether the stack makes a world.
func (b *worldBuilder) build(s *stack, sculpts map[uint64]world.Sculpt) bool {
	if s == b.stack && !b.sculpted {
		return true
	}
	b.stack, b.tracked, b.layers, b.derived = nil, s.layers.appendTo(b.tracked[:0]), b.layers[:0], b.derived[:0]
	clear(b.seen)
	for _, layer := range b.tracked {
		if layer.track != nextTrack(b.seen, layer.ID) {
			return false
		}
		if layer.derived && layer.Holds != "" {
			b.derived = append(b.derived, len(b.layers))
			delete(sculpts, layer.track)
		}
		layer.Sculpt = sculpts[layer.track]
		b.layers = append(b.layers, layer.Layer)
	}
	w := s.world
	b.longest, w.Layers = share(b.longest, b.layers, equal)
	b.world, b.stack, b.sculpted = &w, s, false
	return true
}

func (l *loader) noteLost(layers []trackedLayer) {
	l.Chunks = nil
	for at := range l.lost {
		if i := slices.IndexFunc(layers, func(layer trackedLayer) bool { return layer.track == at.track }); i >= 0 {
			l.Chunks = append(l.Chunks, LostChunk{layers[i].Name, at.chunk})
		}
	}
	slices.SortFunc(l.Chunks, func(a, b LostChunk) int { return slices.Compare(a.Chunk[:], b.Chunk[:]) })
}

// apply makes one step's changes, and returns how many had lost their patch.
func (l *loader) apply(changes []storedChange) (lost int) {
	original := map[uint64]bool{} // by track: whether it got a patch that no other sculpt has
	for _, c := range changes {
		sculpt, ok, shared := l.patched(l.sculpts[c.track], c)
		l.sculpts[c.track], original[c.track] = sculpt, original[c.track] || !shared
		if delete(l.lost, c.place); !ok {
			l.lost[c.place] = true
			lost++
		}
	}
	for track, own := range original {
		if !own {
			l.shareCopy(track)
		}
	}
	return lost
}

// shareCopy makes a duplicated layer the very sculpt that it was copied from.
func (l *loader) shareCopy(track uint64) {
	for other, candidate := range l.sculpts {
		same := other != track
		for range l.sculpts[track].ChangedSince(candidate) {
			same = false
			break
		}
		if same {
			l.sculpts[track] = candidate
			return
		}
	}
}

// patched returns s after a change, whether the change's patch was there, and
// whether another sculpt already had it.
func (l *loader) patched(s world.Sculpt, c storedChange) (next world.Sculpt, ok, shared bool) {
	if c.patch == 0 {
		return s.WithPacked(c.chunk, nil), true, false
	}
	patch, key := l.patches.get(c.patch), leaf{c.chunk, c.patch}
	if patch == nil {
		return s, false, false
	}
	if holder, found := l.holders[key]; found {
		return s.WithChunkOf(c.chunk, holder), true, true
	}
	if s = s.WithStored(c.chunk, patch); l.uses[key] > 1 {
		l.holders[key] = s
	}
	return s, true, false
}
