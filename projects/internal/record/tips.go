package record

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// Comparing and merging need only the tip of each file, which is its current step. Files of one lineage are read by one loader, so
// what they have in common is decoded once and is shared in memory, and nothing that follows pays for it.

// LoadTips returns a document of one step for each sheet, or nil for one that is nil or whose tip is not whole.
func LoadTips(sheets []*Sheet, locate func(Link) string) ([]*Loaded, error) {
	tips, tried := make([]*Loaded, len(sheets)), make([]bool, len(sheets))
	for first, sheet := range sheets {
		if sheet == nil || tried[first] {
			continue
		}
		c := &Contents{Head: sheet.Head, rows: map[int64]table.Row{}}
		c.Head.Links = nil
		var group []int
		for i, other := range sheets[first:] {
			if other != nil && other.Head.Lineage == sheet.Head.Lineage && !tried[first+i] && c.join(other, sheet) {
				group, tried[first+i] = append(group, first+i), true
			}
		}
		t := tipLoader{loader: newLoader(c, nil, locate)}
		t.patches.more = sheet
		for _, i := range group {
			if tips[i] = t.load(sheets[i]); t.err != nil {
				return nil, t.err
			}
		}
	}
	return tips, nil
}

// join adds the records of a sheet, but for the first one's steps, changes, patches and differences, which are many and are read from the sheet itself.
// It adds none and reports false if the sheet has another meaning for an id, as two copies may that skipped to the same ones.
func (c *Contents) join(s, first *Sheet) bool {
	var own []table.Row
	others := first.rows
	for _, row := range s.rows {
		if s == first && (row.Kind == kindChange || row.Kind == kindStep || row.Kind == kindPatch || row.Kind == kindDifference) {
			continue
		}
		for len(others) > 0 && others[0].ID < row.ID {
			others = others[1:]
		}
		if s != first && len(others) > 0 && others[0].ID == row.ID {
			if others[0].Sum != row.Sum {
				return false
			}
		} else if known, has := c.rows[row.ID]; has && known.Sum != row.Sum {
			return false
		} else {
			own = append(own, row)
		}
	}
	for _, row := range own {
		c.rows[row.ID] = row
	}
	for _, link := range s.Head.Links {
		if !slices.ContainsFunc(c.Head.Links, func(other Link) bool { return other.ID == link.ID }) {
			c.Head.Links = append(c.Head.Links, link)
		}
	}
	return true
}

// A tipLoader builds the first tip whole, and each other from that.
type tipLoader struct {
	*loader
	first        *scene.Document
	firstChanges *changeIndex
	firstSculpts map[uint64]world.Sculpt
	firstObjects int64
}

func (t *tipLoader) load(s *Sheet) *Loaded {
	var ok bool
	t.sculpts, ok = t.sculptsOf(s)
	row, found := s.row(s.Head.step)
	if !ok || !found || row.Kind != kindStep {
		return nil
	}
	r := t.read(row)
	stack, label := decode(t.loader, r, r.ref(), kindStack, t.stack), r.text()
	settings, objects, variants, frame := t.stepParts(r)
	descent := readDescent(r)
	worlds, sculpts := worldBuilder{seen: map[world.LayerID]uint64{}}, maps.Clone(t.sculpts)
	if !r.finished() || !worlds.build(stack, t.sculpts) {
		return nil
	}
	previous := cmp.Or(t.first, scene.New(nil))
	d := &scene.Document{World: worlds.world, Objects: previous.Objects, Settings: previous.Settings}
	t.complete(d, previous, settings, t.firstObjects, objects)
	d.Objects = d.Objects.Numbered(frame)
	d.World = worlds.stamped(d, previous)
	t.withVariants(liveStep{d, objects}, previous, variants)
	thumbnail, _ := s.row(s.Head.thumbnail)
	if t.Any() || (s.Head.thumbnail != 0) != (thumbnail.Kind == kindThumbnail) {
		return nil
	}
	if t.first == nil {
		t.first, t.firstSculpts, t.firstObjects = d, sculpts, objects
	}
	return &Loaded{Document{Steps: []scene.Step{{Label: label, Document: d, Descent: descent}}, View: s.Head.View, Thumbnail: thumbnail.Data, Family: s.Head.Family}, t.Losses, t.loader}
}

// sculptsOf returns those of a sheet's tip, by track, and whether all their patches are there.
func (t *tipLoader) sculptsOf(s *Sheet) (map[uint64]world.Sculpt, bool) {
	if t.first != nil {
		return t.sculptsSinceFirst(s)
	}
	if t.firstChanges = s.index(); t.firstChanges == nil {
		return nil, false
	}
	chunks := map[uint64][]world.StoredChunk{}
	for at := range t.firstChanges.newest {
		c := t.firstChanges.last(at, s, storedChange{})
		if patch := t.patches.get(c.patch); patch != nil {
			chunks[at.track] = append(chunks[at.track], world.StoredChunk{Chunk: at.chunk, Patch: patch})
		} else if c.patch != 0 {
			return nil, false
		}
	}
	sculpts := map[uint64]world.Sculpt{}
	for track, all := range chunks {
		sculpts[track] = world.StoredSculpt(all)
	}
	return sculpts, true
}

func (t *tipLoader) sculptsSinceFirst(s *Sheet) (map[uint64]world.Sculpt, bool) {
	first, ok := t.firstChanges, true
	doubted := map[place]storedChange{} // those with a change that counts in only one of the two, and the last that s alone has
	doubt := func(row *table.Row, own bool) {
		if row.Kind != kindChange {
			return
		}
		c, sound := parseChange(row)
		best := doubted[c.place]
		if own && c.supersedes(best, s) {
			best = c
		}
		doubted[c.place], ok = best, ok && sound
	}
	for a, b := first.rows, s.rows; len(a)+len(b) > 0; {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].ID < b[0].ID:
			doubt(&a[0], false)
			a = a[1:]
		case len(a) == 0 || b[0].ID < a[0].ID:
			doubt(&b[0], true)
			b = b[1:]
		default:
			if a[0].Kind == kindChange && a[0].ID > min(first.Head.step, s.Head.step) {
				if c, _ := parseChange(&a[0]); (c.owner <= s.Head.step) != (c.owner <= first.Head.step) {
					doubt(&a[0], false)
				}
			}
			a, b = a[1:], b[1:]
		}
	}
	sculpts := maps.Clone(t.firstSculpts)
	for at, own := range doubted {
		var there bool
		sculpts[at.track], there, _ = t.patched(sculpts[at.track], storedChange{place: at, patch: first.last(at, s, own).patch})
		ok = ok && there
	}
	return sculpts, ok
}

// Appender returns a ledger that can add steps to the file of a tip, which must be [Sheet.Appendable], and do nothing else.
// It knows only the records that the tip refers to. It returns nil if those are not a sound base for more.
func (d *Loaded) Appender(s *Sheet) *Ledger {
	l := newLedger(s.Head)
	l.head.NextID += rand.Int64N(idGap)
	l.head.Tally, l.savedTally, l.savedIDs, l.head.View, l.unread = s.Head.Tally, s.Head.Tally, s.Head.NextID, s.Head.View, s.Head.Steps-1
	records, sound := map[int64]*record{}, true
	var adopt func(id int64) *record
	adopt = func(id int64) *record {
		if records[id] != nil {
			return records[id]
		}
		row, found := s.row(id)
		// It may have users that are not read, so it never ends.
		r := &record{Row: row, life: life{died: alive}, saved: true, users: math.MaxInt32}
		if records[id], sound = r, sound && found; shareable(r.Kind) && found {
			l.byContent[r.content()] = r
		}
		for _, ref := range read(row).refs {
			if sound = sound && ref < id; sound {
				r.refs = append(r.refs, adopt(ref))
			}
		}
		return r
	}
	l.steps = []*step{{label: d.Steps[0].Label, descent: d.Steps[0].Descent, document: d.Steps[0].Document, record: adopt(s.Head.step)}}
	if s.Head.thumbnail != 0 {
		l.thumbnail = adopt(s.Head.thumbnail)
	}
	for _, link := range s.Head.Links {
		l.rememberLink(d.from.paths[link.ID], adopt(link.ID))
	}
	l.rememberDecoded(d.from, records, func(part storedChange) *change {
		return &change{place: part.place, life: life{died: alive}, kind: kindPart, record: adopt(part.id)}
	})
	if !sound {
		return nil
	}
	return l
}
