package record

import (
	"slices"
	"time"

	"karst/internal/parallel"
	"karst/projects/internal/table"
	"karst/world"
)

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

// diff returns the changes from one sculpt to another. Those at places that are packed
// already get their records at once, and the rest wait for [Ledger.Pack].
func (l *Ledger) diff(kind table.Kind, owner int64, track uint64, before, after world.Sculpt, packed map[place]bool) (changes []*change) {
	if before == after {
		return nil
	}
	q := &l.queue
	var waiting []*change
	for chunk := range after.ChangedSince(before) {
		c := &change{place: place{track, chunk}, life: life{l.epoch, alive}, kind: kind, owner: owner, source: &after}
		changes = append(changes, c)
		if q.living++; packed[c.place] {
			l.resolve(c, after.Packed(chunk))
		} else {
			waiting = append(waiting, c)
			q.byEpoch[l.epoch]++
		}
	}
	if len(waiting) > smallEdit {
		q.large = append(q.large, waiting...)
	} else {
		q.small = append(q.small, waiting...)
	}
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
		patch := l.patch(c, packed)
		for needed := patch; ; needed = needed.refs[0] {
			if needed.born = min(needed.born, c.born); len(needed.refs) == 0 {
				break
			}
		}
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
	l.offerAsBase(c)
	if len(packed) == 0 && l.base[c.place] == c {
		delete(l.base, c.place)
		l.end(c)
	}
}
