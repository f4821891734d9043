package world

import "slices"

// A KeptChunk is a finished chunk of an edited place, packed. It stands in for
// generating and composing as long as the world's fingerprint there is the same.
type KeptChunk struct {
	Key         ChunkKey
	Fingerprint Fingerprint
	Packed      []byte // from [PackChunk]; an empty chunk has bytes too
}

// Keep returns the kept form of a chunk of w, making it if need be. It returns
// false for a chunk that is not worth keeping: see [World.Fingerprint].
func (s *Store) Keep(w *World, key ChunkKey) (KeptChunk, bool) {
	f, worth := w.Fingerprint(key)
	if !worth {
		return KeptChunk{}, false
	}
	return KeptChunk{key, f, s.keep(key, f, func() *Chunk { return s.Chunk(w, key) })}, true
}

// Holds reports whether the store has a chunk of w, finished or kept, so that
// asking for it would generate nothing.
func (s *Store) Holds(w *World, key ChunkKey) bool {
	r := w.recipe(key, nil)
	if e := s.lookup(key); e != nil && slices.Equal(e.recipe, r) {
		return true
	}
	k := s.kept.find(key)
	return k != nil && k.fingerprint == r.fingerprint()
}

// Offer gives the store a chunk that was kept earlier. It is used only while its
// fingerprint is the world's, and refused if it does not unpack.
func (s *Store) Offer(k KeptChunk) { s.kept.put(k) }

func (s *Store) keep(key ChunkKey, f Fingerprint, chunk func() *Chunk) []byte {
	if k := s.kept.find(key); k != nil && k.fingerprint == f {
		if packed, err := s.kept.read(k); err == nil {
			return packed
		}
	}
	packed := PackChunk(chunk())
	s.kept.put(KeptChunk{key, f, packed})
	return packed
}

// restore fills e from its kept form, if that is current and whole.
func (s *Store) restore(e, old *entry) bool {
	if old != nil && old.stages != nil && old.recipe[0] == e.recipe[0] {
		return false // an edit is under way, and composing it shares more than unpacking would
	}
	k := s.kept.find(e.key)
	if k == nil || k.fingerprint != e.recipe.fingerprint() {
		return false
	}
	packed, err := s.kept.read(k)
	if err == nil {
		e.chunk, err = UnpackChunk(packed)
	}
	if err != nil {
		s.kept.forget(e.key)
		s.refused.Add(1)
		return false
	}
	e.bytes += int64(e.chunk.Bytes())
	s.restored.Add(1)
	return true
}
