package record

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// variants returns the record of a step's variants, or nil if it has none. live is the step, with its other references.
func (l *Ledger) variants(live, previous *step) *record {
	all := live.document.Variants
	var earlier scene.Variants
	if previous.document.Settings != nil {
		earlier = previous.document.Variants
	}
	if len(all) == 0 {
		return nil
	} else if l.supplied == nil && slices.Equal(all, earlier) {
		return previous.record.refs[len(previous.record.refs)-1]
	}
	var w writer
	for _, v := range all {
		w.fixed(uint64(v.ID))
		w.text(v.Name)
		if w.flags(v.Document == nil); v.Document != nil {
			w.ref(l.variant(v.Document, live, slices.Concat(earlier, all)))
		}
	}
	return l.put(kindVariants, &w)
}

// variant stores a document that is not the current one. Its objects share the branches of live's, and its
// voxels are changes to those of the nearest of the others.
func (l *Ledger) variant(d *scene.Document, live *step, others scene.Variants) *record {
	if r := l.known[d]; r != nil && l.supplied == nil {
		return r
	}
	w := writer{refs: []*record{l.stack(d.World, derivedTracks(d)), l.settings(d.Settings, live)}}
	if objects := l.objects(d.Objects, live); objects != nil {
		w.ref(objects)
	}
	w.signed(int64(d.Objects.Frame()))
	var bases []map[uint64]world.Sculpt
	for _, v := range others {
		if v.Document != nil {
			bases = append(bases, sculpts(v.Document.World))
		}
	}
	own := storedSculpts(d)
	for _, track := range slices.Sorted(maps.Keys(own)) {
		if s := own[track]; !s.Empty() {
			w.number(track)
			w.ref(l.voxels(s, l.nearest(s, track, bases), track))
		}
	}
	return l.remember(d, l.put(kindVariant, &w))
}

// nearest returns the stored sculpt of a track that differs from s in the fewest chunks, or none.
func (l *Ledger) nearest(s world.Sculpt, track uint64, among []map[uint64]world.Sculpt) (best world.Sculpt) {
	least := math.MaxInt
	for _, other := range slices.Backward(among) { // the newest is the likeliest, and cuts the other counts short
		if l.known[other[track]] == nil || other[track].Empty() {
			continue
		}
		n := 0
		for range s.ChangedSince(other[track]) {
			if n++; n >= least {
				break
			}
		}
		if n < least {
			best, least = other[track], n
		}
	}
	return best
}

// storableVariants is [storable] for the variants of a document that is so itself.
func storableVariants(previous, d *scene.Document) error {
	if err := d.Variants.Check(); err != nil {
		return err
	}
	for _, v := range d.Variants {
		if v.Document == nil || previous.Settings != nil && slices.Contains(previous.Variants, v) {
			continue
		}
		if err := storable(d, v.Document); err != nil {
			return fmt.Errorf("variant %q: %w", v.Name, err)
		}
	}
	return nil
}

// A liveStep is the current variant of the step that is being read. The others are built from it, so that they share its memory.
type liveStep struct {
	*scene.Document
	objects int64 // the top of its tree
}

type storedVariant struct {
	document *scene.Document
	lost     bool // it lacks a chunk
}

// withVariants gives a document the variants of a record, or none for the id 0. If that record is lost it has those of the previous step.
func (l *loader) withVariants(live liveStep, previous *scene.Document, id int64) {
	var all scene.Variants
	if id != 0 {
		var from reader
		if all = decode(l, &from, id, kindVariants, func(r *reader) scene.Variants { return l.variants(r, live) }); from.failed {
			l.VariantList = true
		}
		if from.failed && previous.Settings != nil {
			all = previous.Variants
		}
	}
	if slices.Equal(all, live.Variants) {
		return
	}
	key := settingsAndVariants{live.Settings, keyOf(all)}
	if l.joined[key] == nil {
		s := *live.Settings
		s.Variants, l.joined[key] = all, &s
	}
	live.Settings = l.joined[key]
}

// settingsAndVariants lets steps that have the same of both share one value.
type settingsAndVariants struct {
	settings *scene.Settings
	variants sliceKey[scene.Variant]
}

// variants leaves out those that are lost.
func (l *loader) variants(r *reader, live liveStep) (all scene.Variants) {
	for n := 0; len(r.body) > 0; n++ {
		v := scene.Variant{ID: scene.ID(r.fixed()), Name: r.text()}
		var current bool
		if r.flags(&current); n == scene.MaxVariants {
			r.fail()
		} else if !current {
			var from reader
			stored := decode(l, &from, r.ref(), kindVariant, func(r *reader) storedVariant { return l.variant(r, live) })
			if (from.failed || stored.lost) && len(l.Variants) < maxNamed && !slices.Contains(l.Variants, v.Name) {
				l.Variants = append(l.Variants, v.Name)
			}
			if v.Document = stored.document; from.failed {
				continue
			}
		}
		all = append(all, v)
	}
	if all.Check() != nil {
		r.fail()
	}
	return all
}

func (l *loader) variant(r *reader, live liveStep) (v storedVariant) {
	s, settings, frame := decode(l, r, r.ref(), kindStack, l.stack), r.ref(), l.frameNumber(r.signed())
	var tracks []uint64
	for len(r.body) > 0 {
		tracks = append(tracks, r.number(math.MaxUint64))
	}
	var objects int64
	if len(r.refs) > len(tracks) {
		objects = r.ref()
	}
	own := map[uint64]world.Sculpt{}
	for _, track := range tracks {
		from := reader{refs: []int64{r.ref()}}
		stored := l.voxels(&from, 0, l.sculpts[track])
		own[track], v.lost = stored.sculpt, v.lost || stored.lost || from.failed
	}
	worlds := worldBuilder{seen: map[world.LayerID]uint64{}}
	if !r.finished() || !worlds.build(s, own) {
		r.fail()
		return v
	}
	if l.Mended > 0 { // the faults of the current variant need not be this one's
		live = liveStep{Document: &scene.Document{Settings: live.Settings}}
	}
	v.document = &scene.Document{World: worlds.world, Objects: live.Objects, Settings: live.Alone().Settings}
	l.complete(v.document, live.Document, settings, live.objects, objects)
	v.document.Objects = v.document.Objects.Numbered(frame)
	v.document.World = worlds.stamped(v.document, live.Document)
	return v
}

// sharing returns the chunks of s in the branches of near, wherever the two have the same.
func sharing(s, near world.Sculpt) world.Sculpt {
	if s.Empty() || near.Empty() {
		return s
	}
	shared := near
	for chunk := range s.ChangedSince(near) {
		shared = shared.WithChunkOf(chunk, s)
	}
	return shared
}
