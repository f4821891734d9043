package record

import (
	"errors"
	"maps"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// conflicts refers to each of a document's, and to its handover.
func (l *Ledger) conflicts(w *writer, s *scene.Settings) {
	for _, c := range s.Conflicts {
		w.ref(l.conflict(c))
	}
	if s.Handover != nil {
		w.ref(l.handover(s.Handover))
	}
}

func (l *Ledger) conflict(c *scene.Conflict) *record {
	if r := l.known[c]; r != nil {
		return r
	}
	var w writer
	w.fixed(uint64(c.ID))
	w.bytes(byte(c.About))
	w.text(c.Title)
	w.pos(c.Box.Min)
	w.pos(c.Box.Max)
	w.fixed(uint64(c.Object))
	w.number(uint64(c.Layer))
	w.number(uint64(c.Material))
	for _, side := range []scene.Version{c.Mine, c.Theirs} {
		w.text(side.Text)
		w.ref(l.extract(side.Part))
	}
	for _, key := range c.Path {
		w.text(key)
	}
	return l.remember(c, l.put(kindConflict, &w))
}

func (l *Ledger) handover(h *scene.Handover) *record {
	if r := l.known[h]; r != nil {
		return r
	}
	w := writer{refs: []*record{l.extract(h.Base), l.voxels(h.Shape, world.Sculpt{}, 0)}}
	w.fixed(uint64(h.ID))
	w.pos(h.Box.Min)
	w.pos(h.Box.Max)
	return l.remember(h, l.put(kindHandover, &w))
}

// extract stores a part of a document just as it is. It need not be one that could stand alone.
func (l *Ledger) extract(d *scene.Document) *record {
	w, nothing := writer{refs: []*record{l.stack(d.World, nil)}}, l.before(0)
	objects := l.objects(d.Objects, nothing)
	if w.flags(d.Settings != nil, objects != nil); d.Settings != nil {
		w.ref(l.settings(d.Settings, nothing))
	}
	if objects != nil {
		w.ref(objects)
	}
	w.signed(int64(d.Objects.Frame()))
	own := sculpts(d.World)
	for _, track := range slices.Sorted(maps.Keys(own)) {
		if !own[track].Empty() {
			w.number(track)
			w.ref(l.voxels(own[track], world.Sculpt{}, 0))
		}
	}
	return l.put(kindExtract, &w)
}

// storableConflicts is [storable] for the conflicts and the handover of some settings.
func storableConflicts(s *scene.Settings) error {
	var extracts []*scene.Document
	for _, c := range s.Conflicts {
		if extracts = append(extracts, c.Mine.Part, c.Theirs.Part); c.About > scene.AboutVariant {
			return errors.New("it has a conflict about nothing that Karst knows")
		}
	}
	if s.Handover != nil {
		extracts = append(extracts, s.Handover.Base)
	}
	for _, d := range extracts {
		if d == nil || d.World == nil || d.Settings != nil && (len(d.Conflicts)+len(d.Variants) > 0 || d.Handover != nil) {
			return errors.New("a side of a conflict, or the base of a handover, is missing or has conflicts, variants or a handover of its own")
		}
	}
	return nil
}

// conflicts reads those that a record of settings refers to next, and its handover. It leaves out any that is not whole.
func (l *loader) conflicts(r *reader, s *scene.Settings) {
	for len(r.refs) > 0 && !l.inExtract {
		var from reader
		if id := r.ref(); l.rows[id].Kind == kindHandover {
			s.Handover = decode(l, &from, id, kindHandover, l.handover)
		} else if c := decode(l, &from, id, kindConflict, l.conflict); !from.failed {
			s.Conflicts = append(s.Conflicts, c)
		}
		l.Conflicts = l.Conflicts || from.failed
	}
}

func (l *loader) conflict(r *reader) *scene.Conflict {
	c := &scene.Conflict{ID: scene.ID(r.fixed()), About: scene.Topic(r.byte()), Title: r.text(), Box: world.Box{Min: r.pos(), Max: r.pos()}}
	c.Object, c.Layer, c.Material = scene.ID(r.fixed()), world.LayerID(r.number(math.MaxUint32)), world.MaterialID(r.number(math.MaxUint16))
	for _, side := range []*scene.Version{&c.Mine, &c.Theirs} {
		side.Text, side.Part = r.text(), decode(l, r, r.ref(), kindExtract, l.extract)
	}
	for len(r.body) > 0 {
		c.Path = append(c.Path, r.text())
	}
	if c.About > scene.AboutVariant {
		l.unknown(r, "conflict")
		r.fail()
	}
	return c
}

func (l *loader) handover(r *reader) *scene.Handover {
	h := &scene.Handover{ID: scene.ID(r.fixed()), Box: world.Box{Min: r.pos(), Max: r.pos()}, Base: decode(l, r, r.ref(), kindExtract, l.extract)}
	shape := l.voxels(r, 0, world.Sculpt{})
	if h.Shape = shape.sculpt; shape.lost || h.Base == nil || h.Base.Settings == nil || h.Box.Empty() || world.Everywhere.Covers(h.Box) != world.All {
		r.fail()
	}
	return h
}

func (l *loader) extract(r *reader) *scene.Document {
	l.inExtract = true
	defer func() { l.inExtract = false }()
	d, s := new(scene.Document), decode(l, r, r.ref(), kindStack, l.stack)
	var hasSettings, hasObjects bool
	if r.flags(&hasSettings, &hasObjects); hasSettings {
		d.Settings = decode(l, r, r.ref(), kindSettings, l.settings)
	}
	if hasObjects {
		l.changeObjects(&d.Objects, 0, r.ref(), spot{})
	}
	d.Objects = d.Objects.Numbered(l.frameNumber(r.signed()))
	own := map[uint64]world.Sculpt{}
	for len(r.body) > 0 {
		track := r.number(math.MaxUint64)
		stored := l.voxels(r, 0, world.Sculpt{})
		if own[track] = stored.sculpt; stored.lost {
			r.fail()
		}
	}
	worlds := worldBuilder{seen: map[world.LayerID]uint64{}}
	if !r.finished() || !worlds.build(s, own) || d.Settings != nil && (len(d.Conflicts) > 0 || d.Handover != nil) {
		r.fail()
	}
	d.World = worlds.world
	return d
}
