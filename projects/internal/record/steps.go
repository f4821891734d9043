package record

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"karst/projects/internal/parallel"
	"karst/projects/internal/table"
	"karst/world"
)

type step struct {
	label   string
	note    string
	world   *world.World
	record  *record
	changes []*change // since the step before; those of the first step are in Ledger.base
}

// A place is one chunk of one layer's sculpt.
type place struct {
	track uint64
	chunk world.Pos
}

// A change gives a place a new patch, or none, from one step on. A prefab's
// chunks are changes too, of kindPart.
type change struct {
	place
	life
	kind   table.Kind
	owner  int64         // the id of the step or the prefab
	source *world.Sculpt // where the patch is, until it is packed
	record *record       // from then on
}

// tracks names each layer across steps: by its id, and should two layers have
// the same, by which of them it is.
func tracks(w *world.World) []uint64 {
	names, seen := make([]uint64, len(w.Layers)), make(map[world.LayerID]uint64, len(w.Layers))
	for i, layer := range w.Layers {
		names[i] = seen[layer.ID]<<32 | uint64(layer.ID)
		seen[layer.ID]++
	}
	return names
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
func (l *Ledger) updateSteps(steps []world.Step) error {
	same := func(old *step, s world.Step) bool {
		return old.world == s.World && old.label == s.Label && old.note == s.Note
	}
	first := slices.IndexFunc(l.steps, func(old *step) bool { return same(old, steps[0]) })
	if first < 0 {
		first = min(l.at+1, len(l.steps))
	}
	end := first
	for end < len(l.steps) && end-first < len(steps) && same(l.steps[end], steps[end-first]) {
		end++
	}
	for _, s := range steps[end-first:] {
		if err := storable(s.World); err != nil {
			return fmt.Errorf("step %q: %w", s.Label, err)
		}
	}
	// What is dropped is released last, so that records it shares with the new steps live on.
	undone, forgotten := slices.Clone(l.steps[end:]), slices.Clone(l.steps[:first])
	l.steps = slices.Delete(l.steps, end, len(l.steps))
	for _, s := range steps[end-first:] {
		l.appendStep(s)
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

func storable(w *world.World) error {
	if w == nil {
		return errors.New("it has no world")
	}
	if len(w.Materials) > maxMaterials {
		return world.ErrTooManyMaterials
	}
	for _, layer := range w.Layers {
		if len(layer.Placements) > maxPlacements {
			return fmt.Errorf("layer %q has more than %d placements; bake it or split it", layer.Name, maxPlacements)
		}
		if len(layer.Tunnels) > maxTunnels {
			return fmt.Errorf("layer %q has more than %d tunnels; bake it or split it", layer.Name, maxTunnels)
		}
	}
	return storableLamps(w.Lamps)
}

func (l *Ledger) appendStep(s world.Step) {
	var w writer
	w.ref(l.stack(s.World))
	w.text(s.Label)
	if s.Note != "" {
		w.text(s.Note)
	}
	next := &step{label: s.Label, note: s.Note, world: s.World, record: l.put(kindStep, &w)}
	next.record.users++
	var previous *world.World
	if len(l.steps) > 0 {
		previous = l.steps[len(l.steps)-1].world
	}
	before, after := sculpts(previous), sculpts(s.World)
	for track := range before {
		if _, stays := after[track]; !stays {
			after[track] = world.Sculpt{}
		}
	}
	for track, sculpt := range after {
		next.changes = append(next.changes, l.diff(kindChange, next.record.ID, track, before[track], sculpt)...)
	}
	l.steps = append(l.steps, next)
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
		l.release(c.record)
	} else {
		l.queue.living--
	}
}

// A queue holds the changes that are not packed yet. Small edits go before large
// ones and new before old, so that a stroke never waits for an import.
type queue struct {
	small, large []*change
	living       int
	byEpoch      map[int]int // how many were born in each
}

// Limits of packing.
const (
	smallEdit  = 512                    // chunks; a stroke 50 m across has about as many
	packGroup  = 64                     // chunks packed side by side
	sliceTime  = 100 * time.Millisecond // these three keep one write of the journal well under a second
	sliceBytes = 4 << 20
	sliceRows  = 4096
)

func (l *Ledger) diff(kind table.Kind, owner int64, track uint64, before, after world.Sculpt) (changes []*change) {
	if before == after {
		return nil
	}
	for chunk := range after.ChangedSince(before) {
		changes = append(changes, &change{place: place{track, chunk}, life: life{l.epoch, alive}, kind: kind, owner: owner, source: &after})
	}
	q := &l.queue
	if len(changes) > smallEdit {
		q.large = append(q.large, changes...)
	} else if len(changes) > 0 {
		q.small = append(q.small, changes...)
	} else {
		return nil
	}
	q.living += len(changes)
	q.byEpoch[l.epoch] += len(changes)
	return changes
}

func (q *queue) pop() *change {
	from := &q.small
	if len(q.small) == 0 {
		from = &q.large
	}
	last := len(*from) - 1
	c := (*from)[last]
	*from = slices.Delete(*from, last, last+1)
	if q.byEpoch[c.born]--; q.byEpoch[c.born] == 0 {
		delete(q.byEpoch, c.born)
	}
	return c
}

// Unpacked returns the number of chunks that wait for [Ledger.Pack].
func (l *Ledger) Unpacked() int { return len(l.queue.small) + len(l.queue.large) }

// Pack makes records of the most urgent chunks, for about a tenth of a second at most.
func (l *Ledger) Pack() {
	start, bytes, rows := time.Now(), 0, 0
	for l.Unpacked() > 0 && time.Since(start) < sliceTime && bytes < sliceBytes && rows < sliceRows {
		var group []*change
		for len(group) < packGroup && l.Unpacked() > 0 {
			if c := l.queue.pop(); c.died == alive || l.inSnapshot(c.life) {
				group = append(group, c)
			}
		}
		for i, packed := range parallel.Map(group, func(c *change) []byte { return c.source.Packed(c.chunk) }) {
			l.resolve(group[i], packed)
			bytes, rows = bytes+len(packed), rows+1
		}
	}
}

func (l *Ledger) resolve(c *change, packed []byte) {
	var w writer
	if len(packed) > 0 {
		patch := l.add(kindPatch, packed, nil)
		patch.born = min(patch.born, c.born)
		w.ref(patch)
	}
	w.number(uint64(c.owner))
	w.number(c.track)
	w.pos(c.chunk)
	c.record, c.source = l.put(c.kind, &w), nil
	c.record.born, c.record.users = c.born, 1
	if c.died != alive {
		// Only a save that is under way still needs it.
		l.release(c.record)
		c.record.died = c.died
		return
	}
	l.queue.living--
	if len(packed) == 0 && l.base[c.place] == c {
		delete(l.base, c.place)
		l.end(c)
	}
}
