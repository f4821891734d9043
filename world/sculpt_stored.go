package world

// A StoredChunk is the patch of one level-0 chunk, as a file has it.
type StoredChunk struct {
	Chunk Pos
	Patch *StoredPatch
}

// StoredSculpt is [Sculpt.WithStored] on an empty sculpt for many chunks, each of which is given once. It copies no branch.
func StoredSculpt(chunks []StoredChunk) Sculpt {
	if len(chunks) == 0 {
		return Sculpt{}
	}
	s, leaves := Sculpt{height: minHeight}, make([]node, len(chunks))
	for _, c := range chunks {
		for !s.reaches(ChunkKey{Pos: c.Chunk}) {
			s.height++
		}
	}
	for i, c := range chunks {
		if leaves[i].packed = c.Patch.Data; c.Patch.Base != nil {
			leaves[i].packed, leaves[i].stored, leaves[i].fingerprint = nil, c.Patch, &c.Patch.Fingerprint
		}
		slot := &s.roots[rootIndex(ChunkKey{Pos: c.Chunk})]
		for shift := s.height - 1; shift >= 0; shift-- {
			if *slot == nil {
				*slot = new(node)
			}
			slot = &(*slot).children[octantIndex(c.Chunk.Shr(shift))]
		}
		*slot = &leaves[i]
	}
	return s
}
