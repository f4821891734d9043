package world

import (
	"errors"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

// A KeptChunk is a finished chunk of an edited place, packed. It stands in for
// generating and composing as long as the world's fingerprint there is the same.
type KeptChunk struct {
	Key         ChunkKey
	Fingerprint Fingerprint
	Packed      []byte // from PackChunk; an empty chunk has bytes too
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

// keptChunks holds packed chunks in RAM up to a budget, and the rest in a file.
type keptChunks struct {
	mu      sync.Mutex
	chunks  map[ChunkKey]*kept
	bytes   int64 // in RAM
	budget  int64
	dir     string
	file    *os.File
	spilled int64           // the length of the file
	holes   map[int][]int64 // offsets free for reuse, by size in spillUnits
}

type kept struct {
	fingerprint Fingerprint
	packed      []byte // nil once spilled
	offset      int64
	size        int
	checksum    uint64
}

// spillUnit rounds sizes in the spill file, in bytes, so that holes get reused.
const spillUnit = 256

func (k *kept) units() int { return (k.size + spillUnit - 1) / spillUnit }

func (c *keptChunks) setBudget(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.budget = bytes
	c.spill()
}

func (c *keptChunks) find(key ChunkKey) *kept {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.chunks[key]
}

func (c *keptChunks) put(k KeptChunk) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(k.Key)
	c.chunks[k.Key] = &kept{fingerprint: k.Fingerprint, packed: k.Packed, size: len(k.Packed)}
	c.bytes += int64(len(k.Packed))
	c.spill()
}

func (c *keptChunks) forget(key ChunkKey) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(key)
}

func (c *keptChunks) remove(key ChunkKey) {
	switch k := c.chunks[key]; {
	case k == nil:
	case k.packed != nil:
		c.bytes -= int64(k.size)
	case k.size > 0:
		c.holes[k.units()] = append(c.holes[k.units()], k.offset)
	}
	delete(c.chunks, key)
}

// spill moves chunks to the file until half the budget is free. If the disk
// refuses one it is dropped: a kept chunk can always be made again.
func (c *keptChunks) spill() {
	if c.bytes <= c.budget {
		return
	}
	for key, k := range c.chunks {
		if c.bytes <= c.budget/2 {
			return
		}
		if k.packed != nil && c.write(k) != nil {
			c.remove(key)
		}
	}
}

func (c *keptChunks) write(k *kept) (err error) {
	if c.file == nil {
		if c.file, err = os.CreateTemp(c.dir, "karst-spill-*"); err != nil {
			return err
		}
		c.holes = map[int][]int64{}
		_ = os.Remove(c.file.Name()) // where an open file can be unlinked, a crash leaves none behind
	}
	holes, offset := c.holes[k.units()], c.spilled
	if len(holes) > 0 {
		offset = holes[len(holes)-1]
	}
	if _, err := c.file.WriteAt(k.packed, offset); err != nil {
		return err
	}
	if len(holes) > 0 {
		c.holes[k.units()] = holes[:len(holes)-1]
	} else {
		c.spilled += int64(k.units()) * spillUnit
	}
	k.offset, k.checksum, k.packed = offset, xxh3.Hash(k.packed), nil
	c.bytes -= int64(k.size)
	return nil
}

func (c *keptChunks) read(k *kept) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if k.packed != nil {
		return k.packed, nil
	}
	packed := make([]byte, k.size)
	if _, err := c.file.ReadAt(packed, k.offset); err != nil {
		return nil, err
	}
	if xxh3.Hash(packed) != k.checksum {
		return nil, ErrDamaged
	}
	return packed, nil
}

func (c *keptChunks) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file == nil {
		return nil
	}
	maps.DeleteFunc(c.chunks, func(_ ChunkKey, k *kept) bool { return k.packed == nil })
	file := c.file
	c.file, c.spilled = nil, 0
	err := file.Close()
	if gone := os.Remove(file.Name()); !errors.Is(gone, os.ErrNotExist) {
		err = errors.Join(err, gone)
	}
	return err
}
