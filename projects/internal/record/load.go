package record

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"karst/projects/internal/table"
	"karst/render/look"
	"karst/world"
)

// maxNamed is the most settings that [Losses] names.
const maxNamed = 16

// Losses is what a document lacks because records were lost.
type Losses struct {
	Chunks     []LostChunk // of the current world
	PastChunks int         // that only other steps of the history had
	Steps      int
	Current    bool     // the current step is one of them
	Prefabs    []string // those that lack a chunk
	Looks      bool     // the looks and cameras
	Thumbnail  bool
	Malformed  int      // records that pass their checksum and make no sense
	Settings   []string // keys of a look that this version cannot take; that is no damage
}

// Any reports whether anything is lost.
func (l Losses) Any() bool {
	return len(l.Chunks)+l.PastChunks+l.Steps+len(l.Prefabs)+l.Malformed > 0 || l.Current || l.Looks || l.Thumbnail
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
func (c *Contents) Load(under *world.World, locate func(Link) string) (*Loaded, error) {
	l := &loader{
		head: c.Head, rows: c.rows, decoded: map[int64]any{}, parts: map[int64][]storedChange{},
		uses: map[leaf]int{}, holders: map[leaf]world.Sculpt{}, sculpts: sculpts(under), lost: map[place]bool{},
		locate: locate, paths: map[int64]string{}, patches: storedPatches{c.rows, map[int64]chained{}},
	}
	for _, link := range c.Head.Links {
		l.paths[link.ID] = locate(link)
	}
	l.tableReaders = l.newTableReaders()
	l.index()
	var top reader
	d := decode(l, &top, c.Head.settings, kindSettings, l.settings)
	if top.failed {
		d, l.Looks = Document{Look: look.Default()}, true
	}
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
	return &Loaded{d, l.Losses, l}, nil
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
			case !r.finished() || !inSpace(world.ChunkKey{Pos: c.chunk}):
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

// replay builds each step's world from the one before.
func (l *loader) replay(d *Document) {
	changes, lost, current := l.changes, 0, int64(-1)
	var tracked []trackedLayer
	var layers, longest []world.Layer
	seen := map[world.LayerID]uint64{}
	for _, id := range l.stepIDs {
		n := 0
		for n < len(changes) && changes[n].owner <= id {
			n++
		}
		lost += l.apply(changes[:n])
		changes = changes[n:]
		r := l.read(l.rows[id])
		s, label := decode(l, r, r.ref(), kindStack, l.stack), r.text()
		note := ""
		if len(r.body) > 0 {
			note = noteWithPaths(r.text(), l.source)
		}
		if !r.finished() {
			continue
		}
		tracked, layers = s.layers.appendTo(tracked[:0]), layers[:0]
		clear(seen)
		for _, layer := range tracked {
			if layer.track != nextTrack(seen, layer.ID) {
				break
			}
			layer.Sculpt = l.sculpts[layer.track]
			layers = append(layers, layer.Layer)
		}
		if len(layers) < len(tracked) {
			continue
		}
		w := s.world
		longest, w.Layers = share(longest, layers, sameLayer)
		// If the current step is lost, the next one has its voxels; failing that, the last will do.
		if current < l.head.step {
			d.At, current = len(d.Steps), id
			l.noteLost(tracked)
		}
		d.Steps = append(d.Steps, world.Step{Label: label, World: &w, Note: note})
	}
	l.Malformed += len(changes)
	l.PastChunks, l.Steps, l.Current = lost-len(l.Chunks), max(l.head.Steps, len(l.stepIDs))-len(d.Steps), current != l.head.step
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
