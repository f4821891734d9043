package world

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
