package stamp

import (
	"cmp"
	"context"
	"iter"

	"karst/world"
)

// Over lays a placement over a sculpt.
func Over(s world.Sculpt, p world.Placement) (world.Sculpt, error) {
	st, err := New(p)
	if err != nil {
		return s, err
	}
	for chunk, part := range st.Chunks() {
		old := s.Patch(world.ChunkKey{Pos: chunk})
		if patch := old.Then(st.Patch(part)); patch != old {
			s = s.With(chunk, patch)
		}
	}
	return s, nil
}

// Again returns a sculpt as all the placements, in order, would stamp it afresh. Only the
// bricks that the changed ones, old and new, touch are made again.
func Again(ctx context.Context, s world.Sculpt, all iter.Seq[world.Placement], changed []world.Placement) (world.Sculpt, error) {
	stale := map[world.Pos]world.Box{}
	var around world.Box
	for _, p := range changed {
		st, err := New(p)
		if err != nil {
			return s, err
		}
		for chunk, part := range st.Chunks() {
			stale[chunk], around = stale[chunk].Union(part), around.Union(part)
		}
	}
	fresh := map[world.Pos]world.Patch{}
	for p := range all {
		reach := Reach(p).Intersect(around)
		if reach.Empty() {
			continue
		}
		parts := partsWithin(stale, reach)
		if len(parts) == 0 {
			continue
		}
		st, err := New(p)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return s, err
		}
		for _, part := range parts {
			chunk := part.Min.Shr(world.ChunkShift)
			fresh[chunk] = fresh[chunk].Then(st.Patch(part))
		}
	}
	for chunk, part := range stale {
		old := s.Patch(world.ChunkKey{Pos: chunk})
		patch := world.Patch{Carved: splice(old.Carved, fresh[chunk].Carved, part), Solid: splice(old.Solid, fresh[chunk].Solid, part)}
		if patch != old {
			s = s.With(chunk, patch)
		}
	}
	return s, nil
}

// partsWithin returns the parts that overlap a box, by whichever of the two has fewer chunks.
func partsWithin(parts map[world.Pos]world.Box, box world.Box) (found []world.Box) {
	chunks := box.Coarsen(world.ChunkShift)
	if size := chunks.Size(); int64(size[0])*int64(size[1])*int64(size[2]) > int64(len(parts)) {
		for _, part := range parts {
			if part.Overlaps(box) {
				found = append(found, part)
			}
		}
		return found
	}
	for chunk := range chunks.Positions {
		if part := parts[chunk]; part.Overlaps(box) {
			found = append(found, part)
		}
	}
	return found
}

// splice returns old with the bricks of part taken from fresh. Equal bricks keep
// their pointers, so that they are not composed, uploaded or saved again.
func splice(old, fresh *world.Chunk, part world.Box) *world.Chunk {
	if old == fresh {
		return old
	}
	out := old.Edit()
	for at := range part.Coarsen(world.BrickShift).Positions {
		i := world.BrickIndex(at.Shl(world.BrickShift))
		if b := fresh.Brick(i); !b.Equal(old.Brick(i)) {
			out.Set(i, b)
		}
	}
	return out.Chunk()
}
