package world

// Then returns the one sculpt that does what s does, and then what upper does.
func (s Sculpt) Then(upper Sculpt) Sculpt {
	for chunk := range upper.Chunks() {
		if key := (ChunkKey{Pos: chunk}); s.Touches(key) {
			s = s.With(chunk, s.Patch(key).Then(upper.Patch(key)))
		} else {
			s = s.WithChunkOf(chunk, upper)
		}
	}
	return s
}

// Recoloured returns a model, whose rock and paint are in one table's ids, in those of another, and that
// table with the materials that it lacked. If every id stays as it is, the result is s itself.
func (s Sculpt) Recoloured(from, to Materials) (_ Sculpt, _ Materials, err error) {
	ids, same := map[MaterialID]MaterialID{Air: Air}, true
	remap := func(id MaterialID) MaterialID {
		if _, known := ids[id]; !known && err == nil {
			ids[id] = id
			if int(id) >= len(to) || to[id] != from.At(id) {
				to, ids[id], err = to.Reuse(from.At(id))
			}
			same = same && ids[id] == id
		}
		return ids[id]
	}
	var voxels Sculpt
	for chunk := range s.Chunks() {
		p := s.Patch(ChunkKey{Pos: chunk})
		voxels = voxels.With(chunk, Patch{Carved: p.Carved, Solid: p.Solid.Remap(remap), Painted: p.Painted.Remap(remap)})
	}
	if same {
		voxels = s
	}
	return voxels, to, err
}
