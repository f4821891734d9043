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

// A Sheet is all the rows of a whole project of the present format.
type Sheet struct {
	Head Head
	rows []table.Row // by rising id, without the head
	kept []table.Row
}

// ReadSheet returns nil for a file that is of an earlier format, or that has anything wrong with it.
func ReadSheet(tx *table.Tx) *Sheet {
	all := tx.Whole()
	rows, spares := all[table.Records], all[table.Spares]
	if len(rows) == 0 || rows[0].ID != headID {
		return nil
	}
	head, ok := parseHead(rows[0])
	var tally table.Tally
	for i, row := range rows {
		if i > 0 {
			tally.Add(row.Sum)
		}
		if !raw(row.Kind) {
			if ok = ok && len(spares) > 0 && spares[0].Sum == row.Sum; ok {
				spares = spares[1:]
			}
		}
	}
	s := &Sheet{head, rows[1:], all[table.Kept]}
	if !ok || head.Version != table.Version || tally != head.Tally || len(spares) > 0 || len(s.kept) == 0 || rows[len(rows)-1].ID >= head.NextID {
		return nil
	}
	tally = table.Tally{}
	for _, row := range s.kept[1:] {
		tally.Add(row.Sum)
	}
	if s.kept[0].Sum != KeptTallyRow(tally).Sum {
		return nil
	}
	return s
}

// Kept returns the file's kept chunks.
func (s *Sheet) Kept() []StoredChunk {
	chunks := make([]StoredChunk, 0, len(s.kept))
	for _, row := range s.kept[1:] {
		if c, ok := parseKept(row); ok {
			chunks = append(chunks, c)
		}
	}
	return chunks
}

func (s *Sheet) row(id int64) (table.Row, bool) {
	i, found := slices.BinarySearchFunc(s.rows, id, func(row table.Row, id int64) int { return cmp.Compare(row.ID, id) })
	if !found {
		return table.Row{}, false
	}
	return s.rows[i], true
}

// Appendable reports whether a step can be added to the file with no record ended, as it has none that is undone.
func (s *Sheet) Appendable() bool {
	for _, row := range slices.Backward(s.rows) {
		if row.Kind == kindStep {
			return row.ID == s.Head.step && s.Head.NextID <= table.MaxID/2
		}
	}
	return false
}

// Common returns the file as it was at the last step that another has done too, or nil if they have none in common.
func (s *Sheet) Common(other *Sheet) *Sheet {
	for _, row := range slices.Backward(s.rows) {
		if row.Kind != kindStep || row.ID > min(s.Head.step, other.Head.step) || s.Head.Lineage != other.Head.Lineage {
			continue
		}
		if same, found := other.row(row.ID); found && same.Sum == row.Sum {
			common := *s
			common.Head.step = row.ID
			return &common
		}
	}
	return nil
}

// changes returns those that make the file's tip, by rising id.
func (s *Sheet) changes() (all []storedChange, ok bool) {
	all = make([]storedChange, 0, len(s.rows)/2)
	for i := range s.rows {
		if s.rows[i].Kind != kindChange {
			continue
		}
		r, c := reader{body: s.rows[i].Data}, storedChange{id: s.rows[i].ID}
		if r.number(1) > 0 {
			c.patch = r.id()
		}
		c.owner, c.place = r.id(), place{r.number(math.MaxUint64), r.pos()}
		if !r.finished() || !inSpace(world.ChunkKey{Pos: c.chunk}) {
			return nil, false
		}
		if c.owner <= s.Head.step {
			all = append(all, c)
		}
	}
	return all, true
}

// note takes a change as the last of its place, unless a later one has been.
func note(last map[place]*storedChange, c *storedChange) {
	if other := last[c.place]; other == nil || other.owner <= c.owner {
		last[c.place] = c
	}
}

// LoadTips returns a document of one step for each sheet, or nil for one that is nil or whose tip is not whole.
func LoadTips(sheets []*Sheet, locate func(Link) string) ([]*Loaded, error) {
	tips, tried := make([]*Loaded, len(sheets)), make([]bool, len(sheets))
	for first, sheet := range sheets {
		if sheet == nil || tried[first] {
			continue
		}
		c := &Contents{Head: sheet.Head, rows: make(map[int64]table.Row, len(sheet.rows)/4)}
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

// join adds the records of a sheet, but for the first one's steps, changes and patches, which are many and are read from the sheet itself.
// It adds none and reports false if the sheet has another meaning for an id, as two copies may that skipped to the same ones.
func (c *Contents) join(s, first *Sheet) bool {
	var own []table.Row
	others := first.rows
	for _, row := range s.rows {
		for len(others) > 0 && others[0].ID < row.ID {
			others = others[1:]
		}
		if s != first && len(others) > 0 && others[0].ID == row.ID {
			if others[0].Sum != row.Sum {
				return false
			}
		} else if known, has := c.rows[row.ID]; has && known.Sum != row.Sum {
			return false
		} else if s != first || row.Kind != kindChange && row.Kind != kindStep && row.Kind != kindPatch {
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
	firstChanges []storedChange
	firstSculpts map[uint64]world.Sculpt
	firstObjects int64
}

func (t *tipLoader) load(s *Sheet) *Loaded {
	changes, ok := s.changes()
	if ok {
		t.sculpts, ok = t.sculptsOf(changes)
	}
	row, found := s.row(s.Head.step)
	if !ok || !found || row.Kind != kindStep {
		return nil
	}
	r := t.read(row)
	stack, label := decode(t.loader, r, r.ref(), kindStack, t.stack), r.text()
	settings, objects, variants, frame := t.stepParts(r)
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
		t.first, t.firstChanges, t.firstSculpts, t.firstObjects = d, changes, sculpts, objects
	}
	return &Loaded{Document{Steps: []scene.Step{{Label: label, Document: d}}, View: s.Head.View, Thumbnail: thumbnail.Data, Family: s.Head.Family}, t.Losses, t.loader}
}

// sculptsOf returns what some changes add up to, by track, and whether all their patches are there.
func (t *tipLoader) sculptsOf(changes []storedChange) (map[uint64]world.Sculpt, bool) {
	if t.first != nil {
		return t.sculptsSinceFirst(changes)
	}
	last := make(map[place]*storedChange, len(changes))
	for i := range changes {
		note(last, &changes[i])
	}
	chunks := map[uint64][]world.StoredChunk{}
	for i := range changes {
		if c := &changes[i]; c.patch != 0 && last[c.place] == c {
			patch := t.patches.get(c.patch)
			if patch == nil {
				return nil, false
			}
			chunks[c.track] = append(chunks[c.track], world.StoredChunk{Chunk: c.chunk, Patch: patch})
		}
	}
	sculpts := map[uint64]world.Sculpt{}
	for track, all := range chunks {
		sculpts[track] = world.StoredSculpt(all)
	}
	return sculpts, true
}

func (t *tipLoader) sculptsSinceFirst(changes []storedChange) (map[uint64]world.Sculpt, bool) {
	last := map[place]*storedChange{} // of the places that have a change which only one of the two has
	for a, b := t.firstChanges, changes; len(a)+len(b) > 0; {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].id < b[0].id:
			last[a[0].place], a = nil, a[1:]
		case len(a) == 0 || b[0].id < a[0].id:
			last[b[0].place], b = nil, b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	for i := range changes {
		if _, differs := last[changes[i].place]; differs {
			note(last, &changes[i])
		}
	}
	sculpts := maps.Clone(t.firstSculpts)
	for at, c := range last {
		var ok bool
		if sculpts[at.track], ok, _ = t.patched(sculpts[at.track], *cmp.Or(c, &storedChange{place: at})); !ok {
			return nil, false
		}
	}
	return sculpts, true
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
	l.steps = []*step{{label: d.Steps[0].Label, document: d.Steps[0].Document, record: adopt(s.Head.step)}}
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
