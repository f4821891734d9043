package acoustics

import "karst/world"

// A part is open voxels of one brick that hang together. A way is looked for among these, so it takes
// steps of eight voxels, and yet finds any crack and passes no wall, however thin.
type part struct {
	brick  world.Pos
	voxels *voxelSet
	links  []link // nil until they are needed
	// These are the state of a search from each end.
	search [2]int
	before [2]*part
}

type link struct {
	to   *part
	cost float32
}

// partsAt returns those of a brick.
func (s *Space) partsAt(at world.Pos) []*part {
	all, known := s.parts[at]
	if known {
		return all
	}
	for _, voxels := range s.openIn(s.exact.block(at[0]>>3, at[1]>>3, at[2]>>3).chunk.Brick(world.BrickIndex(at.Shl(world.BrickShift)))) {
		all = append(all, &part{brick: at, voxels: voxels})
	}
	if s.parts == nil {
		s.parts = map[world.Pos][]*part{}
	}
	s.parts[at] = all
	return all
}

// openIn returns the voxels of a brick that sound goes through, in sets that each hang together. They must not be changed.
func (s *Space) openIn(b *world.Brick) (sets []*voxelSet) {
	if id, same := b.Uniform(); same {
		if s.surface(id).manner == wall {
			return nil
		}
		return wholeBrick
	}
	var mask world.Mask
	if !s.submerged {
		mask = world.FullMask
		mask.AndNot(b.Solid())
	}
	var room [8]world.Part
	for i, id := range b.Palette() {
		if s.surface(id).manner != wall {
			mask.Or(&b.AppendParts(room[:0])[i].Mask)
		}
	}
	left := voxelsOf(&mask)
	for z := range left {
		for left[z] != 0 {
			found := new(voxelSet)
			found[z] = left[z] & -left[z]
			for next := found.grown(&left); next != *found; next = found.grown(&left) {
				*found = next
			}
			left.remove(found)
			sets = append(sets, found)
		}
	}
	return sets
}

func (s *Space) partOf(voxel world.Pos) *part {
	for _, p := range s.partsAt(voxel.Shr(world.BrickShift)) {
		if p.voxels.has(voxel) {
			return p
		}
	}
	return nil
}

// linksOf returns the parts that touch one. A step through a crack costs more, so that a doorway near it is preferred.
func (s *Space) linksOf(p *part) []link {
	if p.links != nil {
		return p.links
	}
	p.links = make([]link, 0, len(world.Faces))
	for _, step := range world.Faces {
		for _, next := range s.partsAt(p.brick.Add(step)) {
			if shared := p.voxels.against(next.voxels, step); shared != (voxelSet{}) {
				p.links = append(p.links, link{next, 1 + 4/float32(shared.count())})
			}
		}
	}
	return p.links
}
