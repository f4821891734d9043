package stamp

import "karst/world"

// modelEdits has the boxes in which one model differs from another, so that all its copies compare the two once.
type modelEdits map[[2]*world.Prefab][]world.Box

// between returns the stamp of a copy and the parts of chunks that it changes, if only its model's voxels
// are not as they were, and each of those decides one voxel of the world.
func (e modelEdits) between(was, is *Copy) (s Stamp, parts map[world.Pos]world.Box, ok bool) {
	if was == nil || is == nil || was.Rank != is.Rank {
		return s, nil, false
	}
	same := was.placement
	if same.Prefab = is.placement.Prefab; same != is.placement || same.Mode == world.Replace && was.reach != is.reach {
		return s, nil, false
	}
	if p, err := poseOf(is.placement); err != nil || !p.direct() {
		return s, nil, false
	}
	_, refused := New(was.placement)
	s, err := New(is.placement)
	if refused != nil || err != nil {
		return s, nil, false
	}
	models := [2]*world.Prefab{was.placement.Prefab, is.placement.Prefab}
	if _, known := e[models]; !known {
		e[models] = differences(models[0].Voxels, models[1].Voxels)
	}
	parts = map[world.Pos]world.Box{}
	for _, box := range e[models] {
		addParts(parts, s.toWorld(box))
	}
	return s, parts, true
}

// differences returns a box for each chunk, around the voxels that two models do not have alike.
func differences(old, now world.Sculpt) (boxes []world.Box) {
	for at := range now.ChangedSince(old) {
		key, box := world.ChunkKey{Pos: at}, world.Box{}
		a, b := old.Patch(key).Solid, now.Patch(key).Solid
		for i := range world.ChunkBricks {
			if !a.Brick(i).Equal(b.Brick(i)) {
				box = box.Union(world.Cube(world.BrickCorner(i), world.BrickSize))
			}
		}
		if !box.Empty() {
			boxes = append(boxes, box.Moved(key.Corner()))
		}
	}
	return boxes
}
