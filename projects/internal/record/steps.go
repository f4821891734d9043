package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"karst/projects/internal/table"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

type step struct {
	label    string
	descent  scene.Descent
	document *scene.Document
	record   *record
	lacks    []string  // the paths of its looks' files that are stored without contents
	changes  []*change // since the step before; those of the first step are in Ledger.base
}

// The references of a step's record. One with no objects lacks the last, and one with variants has those after them.
const (
	stackRef = iota
	settingsRef
	objectsRef
)

// part returns a record that the step refers to, or nil.
func (s *step) part(ref int) *record {
	if s.record == nil || ref >= len(s.record.refs) || s.record.refs[ref].Kind == kindVariants {
		return nil
	}
	return s.record.refs[ref]
}

// A place is one chunk of one layer's sculpt.
type place struct {
	track uint64
	chunk world.Pos
}

// A change gives a place a new patch, or none, from one step on. A model's
// chunks are changes too, of kindPart.
type change struct {
	place
	life
	kind   table.Kind
	owner  int64         // the id of the step or the voxels
	source *world.Sculpt // where the patch is, until it is packed
	record *record       // from then on
}

// tracks names each layer across steps: by its id, and should two layers have
// the same, by which of them it is.
func tracks(w *world.World) []uint64 {
	names, seen := make([]uint64, len(w.Layers)), make(map[world.LayerID]uint64, len(w.Layers))
	for i, layer := range w.Layers {
		names[i] = nextTrack(seen, layer.ID)
	}
	return names
}

// nextTrack returns the track of a layer, and counts it among those seen beneath the next.
func nextTrack(seen map[world.LayerID]uint64, id world.LayerID) uint64 {
	seen[id]++
	return (seen[id]-1)<<32 | uint64(id)
}

func sculpts(w *world.World) map[uint64]world.Sculpt {
	all := map[uint64]world.Sculpt{}
	if w != nil {
		for i, track := range tracks(w) {
			all[track] = w.Layers[i].Sculpt
		}
	}
	return all
}

// updateSteps keeps the run of steps that both histories have. With none in
// common the new ones follow on from the current world, which is likely close.
func (l *Ledger) updateSteps(steps []scene.Step) error {
	same := func(old *step, s scene.Step) bool {
		return (old.document == s.Document || s.Document != nil && *old.document == *s.Document) && old.label == s.Label && old.descent == s.Descent &&
			!slices.ContainsFunc(old.lacks, func(path string) bool { return l.supplied[path] != nil })
	}
	first := slices.IndexFunc(l.steps, func(old *step) bool { return same(old, steps[0]) })
	if first < 0 {
		first = min(l.at+1, len(l.steps))
	}
	end := first
	for end < len(l.steps) && end-first < len(steps) && same(l.steps[end], steps[end-first]) {
		end++
	}
	previous := l.before(end).document
	for _, s := range steps[end-first:] {
		if err := storable(previous, s.Document); err != nil {
			return fmt.Errorf("step %q: %w", s.Label, err)
		}
		previous = s.Document
	}
	// What is dropped is released last, so that records it shares with the new steps live on.
	undone, forgotten := slices.Clone(l.steps[end:]), slices.Clone(l.steps[:first])
	l.steps = slices.Delete(l.steps, end, len(l.steps))
	for i, s := range steps[end-first:] {
		var replaced *step
		if i < len(undone) {
			replaced = undone[i]
		}
		l.appendStep(s, replaced)
	}
	for _, s := range l.steps[:first+1] {
		l.fold(s.changes)
		s.changes = nil
	}
	l.steps = slices.Delete(l.steps, 0, first)
	for _, s := range append(undone, forgotten...) {
		for _, c := range s.changes {
			l.end(c)
		}
		l.release(s.record)
	}
	return nil
}

// before returns the step before the one with an index. Before the first is one with nothing in it.
func (l *Ledger) before(index int) *step {
	if index == 0 {
		return &step{document: new(scene.Document)}
	}
	return l.steps[index-1]
}

// storable says why a document could not be read back as it is, given that the previous one could.
func storable(previous, d *scene.Document) error {
	switch {
	case d == nil || d.World == nil || d.Settings == nil:
		return errors.New("it has no world, or no settings")
	case len(d.World.Layers) > maxLayers:
		return fmt.Errorf("it has more than %d layers", maxLayers)
	case len(d.World.Materials) > maxMaterials:
		return world.ErrTooManyMaterials
	case max(len(d.Palette.Order), len(d.Palette.Notes)) > maxMaterials:
		return fmt.Errorf("its palette has more than %d swatches or rows", maxMaterials)
	case d.Objects.Frame() < 0 || d.Objects.Frame() >= scene.MaxFrames:
		return fmt.Errorf("its frame must be from 0 to %d", scene.MaxFrames-1)
	}
	for _, layer := range d.World.Layers {
		if layer.Holds != "" && !mayHold(layer) {
			return fmt.Errorf("layer %q cannot hold objects of the kind %q", layer.Name, layer.Holds)
		}
	}
	if d.Settings != previous.Settings {
		if err := cmp.Or(d.Animation.Check(), d.CheckLookTracks(), scene.CheckForeign(d.Foreign), storableConflicts(d.Settings)); err != nil {
			return err
		}
		for _, f := range d.Files() {
			if f.Contents != nil && len(*f.Contents) > look.MaxFileBytes {
				return fmt.Errorf("%s is over %d MiB, which is the most that a project carries", f.Path, look.MaxFileBytes>>20)
			}
		}
	}
	if _, faults := mend(previous, d); len(faults) > 0 || d.Settings == previous.Settings {
		return cmp.Or(faults...)
	}
	return storableVariants(previous, d)
}

// appendStep adds a step in the place of replaced, which may be nil. The patches that the two
// share keep their records, so a stroke that is recorded as it grows writes only its growth.
func (l *Ledger) appendStep(s scene.Step, replaced *step) {
	previous := l.before(len(l.steps))
	next := &step{label: s.Label, descent: s.Descent, document: s.Document, lacks: previous.lacks}
	stack, settings := previous.part(stackRef), previous.part(settingsRef)
	if derived := derivedTracks(s.Document); s.World != previous.document.World || !slices.Equal(derived, derivedTracks(previous.document)) {
		stack = l.stack(s.World, derived)
	}
	if s.Settings != previous.document.Settings || l.supplied != nil {
		settings, next.lacks = l.settings(s.Settings, previous), l.lacking(s.Settings)
	}
	w := writer{refs: []*record{stack, settings}}
	if objects := l.objects(s.Objects, previous); objects != nil {
		w.ref(objects)
	}
	variants := l.variants(&step{document: s.Document, record: &record{refs: w.refs}}, previous)
	w.text(s.Label)
	w.signed(int64(s.Objects.Frame()))
	if w.flags(variants != nil); variants != nil {
		w.ref(variants)
	}
	w.fixed(uint64(s.Descent.ID))
	for _, id := range s.Descent.Merged() {
		w.fixed(uint64(id))
	}
	next.record = l.put(kindStep, &w)
	next.record.users++
	before, after := storedSculpts(previous.document), storedSculpts(s.Document)
	for track := range before {
		if _, stays := after[track]; !stays {
			after[track] = world.Sculpt{}
		}
	}
	packed := replaced.packedIn(after)
	for track, sculpt := range after {
		next.changes = append(next.changes, l.diff(kindChange, next.record.ID, track, before[track], sculpt, packed)...)
	}
	l.steps = append(l.steps, next)
}

// packedIn returns the places whose patch the step has packed, and which are the same in others.
func (s *step) packedIn(others map[uint64]world.Sculpt) map[place]bool {
	if s == nil {
		return nil
	}
	packed := map[place]bool{}
	for _, c := range s.changes {
		packed[c.place] = c.record != nil
	}
	own := storedSculpts(s.document)
	for track, other := range others {
		for chunk := range other.ChangedSince(own[track]) {
			delete(packed, place{track, chunk})
		}
	}
	return packed
}

// fold makes changes part of the first step, and ends the ones they supersede.
func (l *Ledger) fold(changes []*change) {
	for _, c := range changes {
		if old := l.base[c.place]; old != nil {
			l.end(old)
		}
		if l.base[c.place] = c; c.record != nil && len(c.record.refs) == 0 {
			delete(l.base, c.place)
			l.end(c)
		}
	}
}

func (l *Ledger) end(c *change) {
	if c.died = l.epoch; c.record != nil {
		l.withdrawAsBase(c)
		l.release(c.record)
	} else {
		l.queue.living--
	}
}
