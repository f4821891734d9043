package record

import (
	"math/rand/v2"

	"karst/projects/internal/table"
	"karst/scene"
	"karst/world"
)

// idGap is the most ids that are skipped when a project is taken up again. Two
// copies of one project that are edited apart then give no id two meanings.
const idGap = 1 << 30

// Ledger returns the ledger of a project that is saved as it was loaded. It returns
// nil if the records are of an earlier format or not a sound base for more, so that all must be written anew.
func (d *Loaded) Ledger() *Ledger {
	from := d.from
	if from.head.Version != table.Version || d.Lost.Any() || from.head.NextID > table.MaxID/2 {
		return nil
	}
	l := newLedger(from.head)
	l.head.NextID += rand.Int64N(idGap)
	l.head.Tally, l.savedTally, l.savedIDs, l.head.View = from.head.Tally, from.head.Tally, from.head.NextID, d.View
	records := l.adoptRecords(from)
	if records == nil {
		return nil
	}
	adopt := func(c storedChange) *change {
		records[c.id].users++
		adopted := &change{place: c.place, life: life{died: alive}, kind: records[c.id].Kind, record: records[c.id]}
		l.offerAsBase(adopted)
		return adopted
	}
	changes := from.changes
	for i, id := range from.stepIDs {
		s := &step{label: d.Steps[i].Label, descent: d.Steps[i].Descent, document: d.Steps[i].Document, record: records[id]}
		if from.uncarried {
			s.lacks = l.lacking(s.document.Settings)
		}
		s.record.users++
		for ; len(changes) > 0 && changes[0].owner <= id; changes = changes[1:] {
			s.changes = append(s.changes, adopt(changes[0]))
		}
		l.steps = append(l.steps, s)
	}
	l.rememberDecoded(from, records, adopt)
	for id, path := range from.paths {
		if records[id] == nil || records[id].Kind != kindLink {
			return nil
		}
		l.rememberLink(path, records[id])
	}
	l.at = d.At
	l.replace(&l.thumbnail, records[from.head.thumbnail])
	for _, r := range records {
		if r.users == 0 && r.died == alive {
			l.release(r) // nothing needs it, so the next save drops it
		}
	}
	l.fold(l.steps[0].changes)
	l.steps[0].changes = nil
	return l
}

// rememberDecoded notes the values that a loader has made of some records, so that none is stored again.
func (l *Ledger) rememberDecoded(from *loader, records map[int64]*record, adopt func(part storedChange) *change) {
	for id, value := range from.decoded {
		r := records[id]
		if r == nil {
			continue
		}
		switch v := value.(type) {
		case world.Generator:
			l.remember(v, r)
		case fileData:
			l.remember(v.key(), r)
		case *string:
			l.remember(v, r)
		case *world.Prefab, *scene.Conflict, *scene.Handover:
			l.remember(v, r)
		case storedVariant:
			l.remember(v.document, r)
		case storedVoxels:
			l.remember(v.sculpt, r)
			for _, part := range from.parts[id] {
				r.parts = append(r.parts, adopt(part))
			}
		}
	}
	from.materials.adopt(l, records)
	from.points.adopt(l, records)
	from.frames.adopt(l, records)
	from.keys.adopt(l, records)
}

func (l *Ledger) adoptRecords(from *loader) map[int64]*record {
	records := make(map[int64]*record, len(from.rows))
	l.all = make(set, len(from.rows))
	for id, row := range from.rows {
		r := &record{Row: row, life: life{died: alive}, saved: true}
		records[id], l.all[r] = r, struct{}{}
		if shareable(r.Kind) {
			l.byContent[r.content()] = r
		}
	}
	for id, r := range records {
		if id >= from.head.NextID {
			return nil
		}
		for _, refID := range read(r.Row).refs {
			ref := records[refID]
			if ref == nil || refID >= id {
				return nil
			}
			r.refs = append(r.refs, ref)
			ref.users++
		}
	}
	return records
}
