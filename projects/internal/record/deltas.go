package record

import (
	"slices"

	"karst/projects/internal/table"
)

// A Snapshot is the document at one moment, for a save. The ledger holds on to
// its records until [Ledger.Finish].
type Snapshot struct {
	epoch int
	head  Head
}

// Snapshot notes the document as it stands. Snapshots are saved one at a time, in order.
func (l *Ledger) Snapshot() *Snapshot {
	s := &Snapshot{l.epoch, l.Head()}
	l.snapshots = append(l.snapshots, s)
	l.epoch++
	return s
}

// Awaited returns how many chunks [Ledger.Pack] must still pack for a snapshot.
func (l *Ledger) Awaited(s *Snapshot) (chunks int) {
	for epoch, n := range l.queue.byEpoch {
		if epoch <= s.epoch {
			chunks += n
		}
	}
	return chunks
}

// ProjectDelta returns what turns the last save, or if whole is set an empty file,
// into a snapshot that awaits nothing.
func (l *Ledger) ProjectDelta(s *Snapshot, whole bool) (Delta, Head) {
	delta, from := Delta{}, l.loose
	s.head.NextID, s.head.Tally = l.head.NextID, l.savedTally
	if whole {
		from, s.head.Tally = l.all, table.Tally{}
	}
	for r := range from {
		switch wanted, there := r.in(s.epoch), r.saved && !whole; {
		case wanted && !there:
			delta[r.ID] = r.Row
			s.head.Tally.Add(r.Sum)
		case there && !wanted:
			delta[r.ID] = table.Row{}
			s.head.Tally.Remove(r.Sum)
		}
	}
	return delta, s.head
}

// Finish ends a snapshot. If it was saved, later deltas start from it, and the
// journal must be started afresh.
func (l *Ledger) Finish(s *Snapshot, saved bool) {
	l.snapshots = slices.DeleteFunc(l.snapshots, func(other *Snapshot) bool { return other == s })
	if saved {
		l.savedTally, l.savedIDs = s.head.Tally, s.head.NextID
	}
	loose := l.loose
	// A map that was once large stays slow to walk, so it is replaced.
	l.loose = set{}
	for r := range loose {
		if saved {
			r.saved = r.in(s.epoch)
		}
		l.loose[r] = struct{}{}
		if l.settle(r); r.died == alive && r.saved {
			delete(l.touched, r)
		}
	}
}

// Saved reports whether a project file has any of the ledger's records.
func (l *Ledger) Saved() bool { return l.savedIDs > 0 }

// The most pieces of a file, and objects, that a journal holds although the project has them. It writes as many in a small part of a second.
const (
	journalPieces  = 4
	journalObjects = 1 << 14
)

// JournalDelta adds to owed what the journal lacks since the last call, and
// returns its head. With afresh, the journal is taken to be empty.
func (l *Ledger) JournalDelta(owed Delta, afresh bool) Head {
	from := l.touched
	if afresh {
		from, l.journalled = l.loose, set{}
		clear(owed)
	}
	// The journal also gets all that its records refer to, so that it makes a document even if the project
	// is gone; but not what is saved and so large that it would hold up the first stroke after every save.
	manyObjects := l.steps[l.at].document.Objects.Len() > journalObjects
	large := func(r *record) bool {
		return r.Kind == kindContents && len(r.refs) > journalPieces || manyObjects && (r.Kind == kindFork || r.Kind == kindObject)
	}
	var write func(r *record)
	write = func(r *record) {
		if _, there := l.journalled[r]; !there {
			l.journalled[r], owed[r.ID] = struct{}{}, r.Row
			for _, ref := range r.refs {
				if !ref.saved || !large(ref) {
					write(ref)
				}
			}
		}
	}
	for r := range from {
		_, there := l.journalled[r]
		switch {
		case r.died == alive:
			write(r)
			continue
		case r.saved || l.inSnapshot(r.life):
			owed[r.ID] = table.NewRow(r.ID, kindGone, []byte{0})
		case there:
			owed[r.ID] = table.Row{}
		}
		delete(l.journalled, r)
	}
	write(l.steps[l.at].record)
	if l.thumbnail != nil {
		write(l.thumbnail)
	}
	l.touched = set{}
	head := l.Head()
	head.BaseIDs, head.Missing = l.savedIDs, l.queue.living
	return head
}
