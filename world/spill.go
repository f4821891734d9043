package world

import (
	"errors"
	"maps"
	"os"
	"sync"

	"github.com/zeebo/xxh3"
)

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
