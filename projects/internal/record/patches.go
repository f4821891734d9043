package record

import (
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"karst/internal/parallel"
	"karst/projects/internal/table"
	"karst/world"
)

// Limits of a chain of differences. It also ends before it takes more bytes than the whole patch would.
const (
	maxDifferences  = 64
	leastPatchBytes = 512 // a smaller patch is always stored whole
	rowBytes        = 40  // what a difference costs beside its runs
)

// patch returns the record of a packed patch that a change gives its place: where that
// is much smaller, as its difference from the last one that was packed for the place.
func (l *Ledger) patch(c *change, packed []byte) *record {
	if same := l.byContent[content{kindPatch, xxh3.Hash128(packed).Bytes()}]; same != nil {
		return same
	}
	others := l.patches[c.place]
	if len(others) == 0 || len(packed) < leastPatchBytes {
		return l.add(kindPatch, packed, nil)
	}
	base := others[len(others)-1].record.refs[0]
	next, err := world.DifferenceFrom(base.storedPatch(), packed)
	if err != nil || !worthStoring(next, len(packed)) {
		return l.add(kindPatch, packed, nil)
	}
	var w writer
	w.ref(base)
	w.bytes(next.Fingerprint[:]...)
	w.bytes(next.Data...)
	return l.put(kindDifference, &w)
}

func worthStoring(p *world.StoredPatch, wholeBytes int) bool {
	cost := func(p *world.StoredPatch) int { return 2 * (rowBytes + len(p.Data)) } // it has a spare
	depth, chain := 0, 0
	for link := p; link.Base != nil; link = link.Base {
		depth, chain = depth+1, chain+cost(link)
	}
	return cost(p) < wholeBytes/2 && chain < wholeBytes && depth <= maxDifferences
}

func (r *record) storedPatch() *world.StoredPatch {
	if r.Kind == kindPatch {
		return &world.StoredPatch{Data: r.Data}
	}
	return readDifference(read(r.Row), r.refs[0].storedPatch())
}

func readDifference(r *reader, base *world.StoredPatch) *world.StoredPatch {
	p := &world.StoredPatch{Base: base, Fingerprint: r.hash()}
	p.Data = r.body
	return p
}

// offerAsBase lets later patches of a living change's place be differences from its own.
func (l *Ledger) offerAsBase(c *change) {
	if len(c.record.refs) > 0 && (c.kind == kindChange || c.track != 0) { // a part's track is its model's id
		l.patches[c.place] = append(l.patches[c.place], c)
	}
}

func (l *Ledger) withdrawAsBase(c *change) {
	others := l.patches[c.place]
	if i := slices.Index(others, c); i >= 0 && len(others) == 1 {
		delete(l.patches, c.place)
	} else if i >= 0 {
		l.patches[c.place] = slices.Delete(others, i, i+1)
	}
}

// storedPatches reads patches and differences. One that is lost, or whose base is, is nil.
type storedPatches struct {
	rows  map[int64]table.Row
	known map[int64]chained
	more  *Sheet // if set, it has rows that the map leaves out
}

type chained struct {
	*world.StoredPatch
	depth int
}

func (s storedPatches) get(id int64) *world.StoredPatch {
	return s.within(id, maxDifferences).StoredPatch
}

// within returns a patch if it is at most so many differences deep.
func (s storedPatches) within(id int64, depth int) chained {
	row, found := s.rows[id]
	if !found && s.more != nil {
		row, _ = s.more.row(id)
	}
	if row.Kind == kindPatch {
		return chained{StoredPatch: &world.StoredPatch{Data: row.Data}}
	}
	p, known := s.known[id]
	if !known && row.Kind == kindDifference && depth > 0 {
		r := read(row)
		base := s.within(r.ref(), depth-1)
		if next := readDifference(r, base.StoredPatch); base.StoredPatch != nil && !r.failed && len(r.refs) == 0 {
			p = chained{next, base.depth + 1}
			s.known[id] = p
		}
	}
	if p.depth > depth {
		return chained{}
	}
	return p
}

// DropMalformed removes the patches that do not unpack, so that a load reports them as lost.
func (c *Contents) DropMalformed() {
	all, patches := storedPatches{rows: c.rows, known: map[int64]chained{}}, map[int64]*world.StoredPatch{}
	for id := range c.rows {
		if p := all.get(id); p != nil {
			patches[id] = p
		}
	}
	ids := slices.Collect(maps.Keys(patches))
	for i, bad := range parallel.Map(ids, func(id int64) bool {
		packed, err := patches[id].Packed()
		if err == nil {
			_, err = world.UnpackPatch(packed)
		}
		return err != nil
	}) {
		if bad {
			delete(c.rows, ids[i])
		}
	}
}
