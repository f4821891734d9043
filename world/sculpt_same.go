package world

import "iter"

// SameChunk reports whether two sculpts do the same to a level-0 chunk. Equal patches that were read from files are not unpacked.
func (s Sculpt) SameChunk(chunk Pos, o Sculpt) bool {
	key := ChunkKey{Pos: chunk}
	a, b := s.node(key), o.node(key)
	return a == b || a.isPacked() && b.isPacked() && a.hash() == b.hash() || a.patch().Equal(*b.patch())
}

func (n *node) isPacked() bool {
	if n == nil {
		return false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.packed != nil || n.stored != nil
}

// DiffersFrom is [Sculpt.ChangedSince] without the chunks that are equal though they are not shared.
func (s Sculpt) DiffersFrom(old Sculpt) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		for chunk := range s.ChangedSince(old) {
			if !s.SameChunk(chunk, old) && !yield(chunk) {
				return
			}
		}
	}
}

// Equal reports whether two sculpts do the same everywhere.
func (s Sculpt) Equal(o Sculpt) bool {
	for range s.DiffersFrom(o) {
		return false
	}
	return true
}

// Fingerprint identifies what a sculpt does. Its cost follows the chunks that it does not share with one that has been asked.
func (s Sculpt) Fingerprint() Fingerprint {
	var all []byte
	for _, root := range s.raised(topLevel).roots {
		f := root.hash()
		all = append(all, f[:]...)
	}
	return fingerprintOf(all)
}
