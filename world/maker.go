package world

import (
	"cmp"
	"iter"
	"slices"
	"unsafe"
	"weak"
)

// A Maker gives the patch of one level-0 chunk on demand, so that a sculpt need not hold it.
// It must give the same voxels every time, which may be none, and be safe for concurrent use.
type Maker interface {
	// Make returns the patch within a box of whole bricks, relative to the chunk. The rest of it is untouched.
	Make(part Box) Patch
	// Reach returns a box, relative to the chunk, around all the voxels that the patch may add.
	Reach() Box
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

func (n *node) madeReach(key ChunkKey) Box {
	if n == nil {
		return Box{}
	}
	return memo(n, &n.reach, func() (b Box) {
		if n.making != nil {
			return n.making.Reach().Moved(key.Corner())
		}
		for i, child := range n.children {
			b = b.Union(child.madeReach(key.Child(i)))
		}
		return b
	})
}

// madeBounds is solidBounds for a branch that is made. It makes only the leaves that may decide one of the six faces.
func (n *node) madeBounds(key ChunkKey) (b Box) {
	for axis := range 3 {
		n.widen(key, &b, func(of Box) int32 { return of.Max[axis] })
		n.widen(key, &b, func(of Box) int32 { return -of.Min[axis] })
	}
	return b
}

// widen takes into b the leaves that lie furthest out by one measure, trying the likeliest first.
func (n *node) widen(key ChunkKey, b *Box, out func(Box) int32) {
	if reach := n.madeReach(key); reach.Empty() || !b.Empty() && out(reach) <= out(*b) {
		return
	}
	if n.making != nil {
		*b = b.Union(n.solidBounds(key))
		return
	}
	var reaches [8]int32
	for i, child := range n.children {
		reaches[i] = out(child.madeReach(key.Child(i)))
	}
	order := [8]int{0, 1, 2, 3, 4, 5, 6, 7}
	slices.SortFunc(order[:], func(i, j int) int { return cmp.Compare(reaches[j], reaches[i]) })
	for _, i := range order {
		n.children[i].widen(key.Child(i), b, out)
	}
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
