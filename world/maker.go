package world

import (
	"iter"
	"unsafe"
	"weak"
)

// A Maker gives the patch of one level-0 chunk on demand, so that a sculpt need not hold it.
// It must give the same voxels every time, which may be none, and be safe for concurrent use.
type Maker interface {
	// Make returns the patch within a box of whole bricks, relative to the chunk. The rest of it is untouched.
	Make(part Box) Patch
	// Bytes returns the memory that the maker holds.
	Bytes() int
}

// A making is how a leaf gets its patch from a maker.
type making struct {
	Maker
	// While a patch that the chunk had before is in memory, only the part that is stale in it is made.
	earlier weak.Pointer[Patch]
	stale   Box
}

var wholeChunk = Cube(Pos{}, ChunkSize)

func (m *making) patch() Patch {
	if earlier := m.earlier.Value(); earlier != nil {
		return earlier.Spliced(m.Make(m.stale), m.stale)
	}
	return m.Make(wholeChunk)
}

func (m *making) bytes() int64 { return int64(unsafe.Sizeof(*m)) + int64(m.Bytes()) }

// WithMaker is [Sculpt.With] for a patch that is made whenever it is needed, and is held only by those who use it.
// It must be the same as the chunk's present one outside changed, a box of whole bricks relative to the chunk.
func (s Sculpt) WithMaker(chunk Pos, maker Maker, changed Box) Sculpt {
	m := &making{Maker: maker, stale: changed}
	if old := s.node(ChunkKey{Pos: chunk}); old != nil {
		old.mu.Lock()
		m.earlier = old.cached
		if old.held != nil {
			m.earlier = weak.Make(old.held)
		}
		old.mu.Unlock()
		if old.making != nil && m.earlier.Value() == nil {
			m.earlier, m.stale = old.making.earlier, changed.Union(old.making.stale)
		}
	}
	return s.withLeaf(chunk, &node{making: m, made: true})
}

// Makers yields the maker of each level-0 chunk that has a patch and overlaps a box, or nil for one that has no maker.
func (s Sculpt) Makers(within Box) iter.Seq[Maker] {
	return func(yield func(Maker) bool) {
		for i, root := range s.roots {
			if !root.makers(rootKey(i, s.height), within, yield) {
				return
			}
		}
	}
}

func (n *node) makers(key ChunkKey, within Box, yield func(Maker) bool) bool {
	switch {
	case n == nil || !within.Overlaps(key.Box()):
		return true
	case n.making != nil:
		return yield(n.making.Maker)
	case key.Level == 0:
		return yield(nil)
	}
	for i, child := range n.children {
		if child != nil && !child.makers(key.Child(i), within, yield) {
			return false
		}
	}
	return true
}

// Made reports whether every patch of the sculpt has a maker.
func (s Sculpt) Made() bool { return allMade(&s.roots) }

func allMade(nodes *[8]*node) bool {
	for _, n := range nodes {
		if n != nil && !n.made {
			return false
		}
	}
	return true
}

func newBranch(children [8]*node) *node { return &node{children: children, made: allMade(&children)} }
