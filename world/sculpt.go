package world

import "iter"

// A Sculpt is a sparse set of overrides: a [Patch] for each chunk it touches.
// The zero Sculpt touches nothing, and == tells whether one is unchanged.
//
// It is a persistent octree, so a change costs its depth and not its size, and
// each branch stands for the patch of a coarser level.
type Sculpt struct {
	roots  [8]*node // one for each octant of space
	height int      // the level of the roots
}

// Empty reports whether the sculpt touches nothing.
func (s Sculpt) Empty() bool { return s.roots == [8]*node{} }

func rootIndex(key ChunkKey) int { return octantIndex(key.Pos.Shr(31)) }

func (s Sculpt) reaches(key ChunkKey) bool {
	return key.Level <= s.height && key.Ancestor(s.height) == rootKey(rootIndex(key), s.height)
}

// raised returns the same sculpt with its roots at a higher level.
func (s Sculpt) raised(height int) Sculpt {
	for ; s.height < height; s.height++ {
		for i, root := range s.roots {
			if root != nil {
				s.roots[i] = &node{made: root.made}
				s.roots[i].children[i] = root
			}
		}
	}
	return s
}

// node returns the node at key, or nil where nothing is touched.
func (s Sculpt) node(key ChunkKey) *node {
	if key.Level > s.height {
		if key != rootKey(rootIndex(key), key.Level) {
			return nil
		}
		s = s.raised(key.Level)
	}
	if !s.reaches(key) {
		return nil
	}
	n := s.roots[rootIndex(key)]
	for shift := s.height - key.Level - 1; shift >= 0 && n != nil; shift-- {
		n = n.children[octantIndex(key.Pos.Shr(shift))]
	}
	return n
}

// Patch returns what the sculpt does to a chunk of any level.
func (s Sculpt) Patch(key ChunkKey) Patch { return *s.node(key).patch() }

// With returns the sculpt with the patch of one level-0 chunk replaced.
func (s Sculpt) With(chunk Pos, p Patch) Sculpt { return s.withLeaf(chunk, newLeaf(p)) }

func newLeaf(p Patch) *node {
	if p.Empty() {
		return nil
	}
	return &node{held: &p}
}

// Packed returns the stored form of a level-0 chunk's patch, or nil if it has
// none. From then on the sculpt holds that form, which is several times smaller,
// and unpacks it on demand. The caller must not change the bytes.
func (s Sculpt) Packed(chunk Pos) []byte {
	if n := s.node(ChunkKey{Pos: chunk}); n != nil {
		return n.pack()
	}
	return nil
}

// WithPacked is [Sculpt.With] for bytes from [Sculpt.Packed], which it keeps
// without unpacking them. No bytes remove the patch.
func (s Sculpt) WithPacked(chunk Pos, packed []byte) Sculpt {
	if len(packed) == 0 {
		return s.withLeaf(chunk, nil)
	}
	return s.withLeaf(chunk, &node{packed: packed})
}

// WithChunkOf returns the sculpt with one level-0 chunk as from has it. The two
// then share it, so [Sculpt.ChangedSince] sees no change there.
func (s Sculpt) WithChunkOf(chunk Pos, from Sculpt) Sculpt {
	return s.withLeaf(chunk, from.node(ChunkKey{Pos: chunk}))
}

func (s Sculpt) withLeaf(chunk Pos, leaf *node) Sculpt {
	key := ChunkKey{Pos: chunk}
	if !Everywhere.Coarsen(ChunkShift).Contains(chunk) {
		return s
	}
	return s.update(key.Box(), func(ChunkKey, *node) *node { return leaf })
}

// Rewrite returns the sculpt with the patch of each level-0 chunk that a shape
// reaches replaced: s itself if none changed. Unlike a [Sculpt.With] for each,
// it copies every branch once.
func (s Sculpt) Rewrite(where Shape, replace func(chunk Pos, p Patch) Patch) Sculpt {
	return s.update(where, func(key ChunkKey, n *node) *node {
		before := *n.patch()
		if after := replace(key.Pos, before); after != before {
			return newLeaf(after)
		}
		return n
	})
}

// Touches reports whether the sculpt has a patch within a chunk of any level, without making it.
func (s Sculpt) Touches(key ChunkKey) bool { return s.node(key) != nil }

// minHeight keeps the roots at or above every level of the near window, so that
// the nodes a Store remembers there stay the same as a sculpt grows.
const minHeight = MaxStreamLevel

// update replaces the leaves that a shape reaches, copying each branch once.
func (s Sculpt) update(shape Shape, replace func(ChunkKey, *node) *node) Sculpt {
	bounds := shape.Bounds().Intersect(Everywhere)
	if bounds.Empty() {
		return s
	}
	next := s.raised(minHeight)
	for !next.reaches(ChunkAt(bounds.Min, 0)) || !next.reaches(ChunkAt(bounds.Max.Offset(-1), 0)) {
		next = next.raised(next.height + 1)
	}
	u := updater{shape, bounds.Coarsen(ChunkShift), replace}
	before := next.roots
	for i, root := range next.roots {
		next.roots[i] = u.visit(rootKey(i, next.height), root)
	}
	if next.roots == before {
		return s
	}
	return next
}

type updater struct {
	shape   Shape
	chunks  Box // the shape's bounds, in level-0 chunks
	replace func(ChunkKey, *node) *node
}

func (u *updater) visit(key ChunkKey, n *node) *node {
	if !u.chunks.Overlaps(Cube(key.Pos.Shl(key.Level), 1<<key.Level)) || u.shape.Covers(key.Box()) == None {
		return n
	}
	if key.Level == 0 {
		return u.replace(key, n)
	}
	var children [8]*node
	if n != nil {
		children = n.children
	}
	first := key.Pos.Shl(1)
	for p := range u.chunks.Coarsen(key.Level - 1).Intersect(Cube(first, 2)).Positions {
		i := octantIndex(p)
		children[i] = u.visit(ChunkKey{key.Level - 1, p}, children[i])
	}
	switch {
	case children == [8]*node{}:
		return nil
	case n != nil && children == n.children:
		return n
	}
	return newBranch(children)
}

// Chunks yields the position of each level-0 chunk that has a patch.
func (s Sculpt) Chunks() iter.Seq[Pos] { return s.ChangedSince(Sculpt{}) }

// ChangedSince yields the position of each level-0 chunk whose patch is not
// shared with old. Its cost follows the change.
func (s Sculpt) ChangedSince(old Sculpt) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		height := max(s.height, old.height)
		a, b := s.raised(height), old.raised(height)
		for i := range a.roots {
			if !diffNodes(rootKey(i, height), a.roots[i], b.roots[i], yield) {
				return
			}
		}
	}
}

func diffNodes(key ChunkKey, a, b *node, yield func(Pos) bool) bool {
	if a == b {
		return true
	}
	if key.Level == 0 {
		return yield(key.Pos)
	}
	for i := range 8 {
		if a.child(i) != b.child(i) && !diffNodes(key.Child(i), a.child(i), b.child(i), yield) {
			return false
		}
	}
	return true
}

// Bounds returns the box around the voxels the sculpt adds.
func (s Sculpt) Bounds() (b Box) {
	for i, root := range s.roots {
		b = b.Union(root.solidBounds(rootKey(i, s.height)))
	}
	return b
}

func (s Sculpt) bytesBeyond(o Sculpt) (n int64) {
	height := max(s.height, o.height)
	s, o = s.raised(height), o.raised(height)
	for i, root := range s.roots {
		n += root.bytesBeyond(o.roots[i])
	}
	return n
}
