package posed

import (
	"karst/scene/stamp"
	"karst/world"
)

// Margin is how many voxels, of the world and then of the sculpt's own, a map that is not exact looks beyond a voxel's source.
const Margin = 1

// A reader looks up nearby voxels of a sculpt without walking its tree for each.
type reader struct {
	sculpt  world.Sculpt
	patches map[world.Pos]world.Patch
	at      world.Pos // the last brick that was read
	last    *bricks
}

// bricks is a patch's three at one place.
type bricks struct{ carved, solid, painted *world.Brick }

func (r *reader) bricks(p world.Pos) *bricks {
	if at := p.Shr(world.BrickShift); r.last == nil || at != r.at {
		key, i := world.ChunkAt(p, 0), world.BrickIndex(p)
		patch, known := r.patches[key.Pos]
		if !known {
			patch = r.sculpt.Patch(key)
			r.patches[key.Pos] = patch
		}
		if r.at = at; r.last == nil {
			r.last = new(bricks)
		}
		*r.last = bricks{patch.Carved.Brick(i), patch.Solid.Brick(i), patch.Painted.Brick(i)}
	}
	return r.last
}

// uniform returns the bricks that fill all of a box, if the same ones do and each is of one material.
func (r *reader) uniform(box world.Box) (bricks, bool) {
	first := *r.bricks(box.Min)
	for _, b := range [...]*world.Brick{first.carved, first.solid, first.painted} {
		if _, uniform := b.Uniform(); !uniform && b != nil {
			return first, false
		}
	}
	for at := range box.Coarsen(world.BrickShift).Positions {
		if *r.bricks(at.Shl(world.BrickShift)) != first {
			return first, false
		}
	}
	return first, true
}

// Patch returns what a sculpt in its pose does to one chunk.
func (m *Map) Patch(s world.Sculpt, chunk world.Pos) world.Patch {
	r, key := &reader{sculpt: s, patches: map[world.Pos]world.Patch{}}, world.ChunkKey{Pos: chunk}
	var carved, solid, painted world.Builder
	for i := range world.ChunkBricks {
		corner := key.Corner().Add(world.BrickCorner(i))
		under := m.Under(world.Cube(corner, world.BrickSize))
		if !m.exact {
			under = m.Under(world.Cube(corner, world.BrickSize).Grow(Margin)).Grow(Margin)
		}
		b, uniform := r.uniform(under)
		if !uniform {
			b = m.sample(r, corner)
		}
		carved.Set(i, b.carved)
		solid.Set(i, b.solid)
		painted.Set(i, b.painted)
	}
	patch := world.Patch{Carved: carved.Chunk(), Solid: solid.Chunk(), Painted: painted.Chunk()}
	if m.exact || s.Bounds().Empty() {
		return patch
	}
	// Stamping keeps the thin walls and rods that pass between two centres. What is too large for it goes without.
	pose := m.pose
	pose.Prefab = &world.Prefab{Voxels: s}
	if rock, err := stamp.New(pose); err == nil {
		patch = patch.Then(rock.Patch(key.Box()))
	}
	return patch
}

func (m *Map) sample(r *reader, corner world.Pos) bricks {
	var carved world.Mask
	var solid, painted [world.BrickVoxels]world.MaterialID
	i := -1
	for p := range world.Cube(corner, world.BrickSize).Positions {
		i++
		own := m.Source(p)
		switch b := r.bricks(own); {
		case b.carved.Solid().Has(own):
			carved.Set(p)
		case b.solid.Solid().Has(own):
			solid[i] = b.solid.At(own)
		case !m.exact && m.afloat(r, p):
			carved.Set(p)
		default:
			if painted[i] = r.bricks(own).painted.At(own); painted[i] == world.Air && !m.exact {
				painted[i] = r.paintBeside(own)
			}
		}
	}
	return bricks{world.FillBrick(&carved, world.Mark), world.NewBrick(&solid), world.NewBrick(&painted)}
}

// afloat reports that a voxel has holes on all sides, as what is left of a thin rib can.
func (m *Map) afloat(r *reader, p world.Pos) bool {
	for _, step := range world.Faces {
		if own := m.Source(p.Add(step)); !r.bricks(own).carved.Solid().Has(own) {
			return false
		}
	}
	return true
}

// paintBeside returns paint that is next to a voxel. A turn lays bare voxels that touched the air only
// at an edge or a corner, and those would be specks in a thin coat.
func (r *reader) paintBeside(own world.Pos) world.MaterialID {
	around := world.Cube(own, 1).Grow(1)
	for at := range around.Coarsen(world.BrickShift).Positions {
		corner := at.Shl(world.BrickShift)
		b := r.bricks(corner).painted
		if b == nil {
			continue
		}
		for p := range around.Intersect(world.Cube(corner, world.BrickSize)).Positions {
			if b.Solid().Has(p) {
				return b.At(p)
			}
		}
	}
	return world.Air
}
