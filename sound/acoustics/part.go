package acoustics

import (
	"math/bits"

	"karst/world"
)

// voxelSet has a bit for each voxel of a brick: a word for each Z, and in that a byte for each Y.
type voxelSet [world.BrickSize]uint64

const (
	firstColumn = 0x0101_0101_0101_0101
	lastColumn  = firstColumn << 7
)

var allVoxels = voxelSet(world.FullMask)

func (v *voxelSet) has(p world.Pos) bool { return v[p[2]&7]>>(p[0]&7|p[1]&7<<3)&1 != 0 }
func (v *voxelSet) set(p world.Pos)      { v[p[2]&7] |= 1 << (p[0]&7 | p[1]&7<<3) }

// grown returns the voxels with those that share a face with them, within some others.
func (v *voxelSet) grown(within *voxelSet) (next voxelSet) {
	for z, m := range v {
		m |= m&^lastColumn<<1 | m&^firstColumn>>1 | m<<8 | m>>8
		next[z] = (m | v[max(z-1, 0)] | v[min(z+1, 7)]) & within[z]
	}
	return next
}

// against returns the voxels that share a face with some of the next brick's, which lies a step away.
func (v *voxelSet) against(next *voxelSet, step world.Pos) (shared voxelSet) {
	switch step {
	case world.Pos{0, 0, 1}:
		shared[7] = v[7] & next[0]
		return shared
	case world.Pos{0, 0, -1}:
		shared[0] = v[0] & next[7]
		return shared
	}
	for z, m := range next {
		switch {
		case step[0] > 0:
			m = m & firstColumn << 7
		case step[0] < 0:
			m = m & lastColumn >> 7
		case step[1] > 0:
			m <<= 56
		default:
			m >>= 56
		}
		shared[z] = v[z] & m
	}
	return shared
}

func (v *voxelSet) count() int { return (*world.Mask)(v).Count() }

// positions yields the voxels, relative to the brick.
func (v *voxelSet) positions(yield func(world.Pos) bool) {
	for z, m := range v {
		for ; m != 0; m &= m - 1 {
			if bit := int32(bits.TrailingZeros64(m)); !yield(world.Pos{bit & 7, bit >> 3, int32(z)}) {
				return
			}
		}
	}
}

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
	left := s.openIn(s.exact.block(at[0]>>3, at[1]>>3, at[2]>>3).chunk.Brick(world.BrickIndex(at.Shl(world.BrickShift))))
	if left == allVoxels {
		all, left = []*part{{brick: at, voxels: &allVoxels}}, voxelSet{}
	}
	for z := range left {
		for left[z] != 0 {
			found := new(voxelSet)
			found[z] = left[z] & -left[z]
			for next := found.grown(&left); next != *found; next = found.grown(&left) {
				*found = next
			}
			(*world.Mask)(&left).AndNot((*world.Mask)(found))
			all = append(all, &part{brick: at, voxels: found})
		}
	}
	if s.parts == nil {
		s.parts = map[world.Pos][]*part{}
	}
	s.parts[at] = all
	return all
}

// openIn returns the voxels of a brick that sound goes through.
func (s *Space) openIn(b *world.Brick) (free voxelSet) {
	if id, same := b.Uniform(); same {
		if s.surface(id).manner == wall {
			return voxelSet{}
		}
		return allVoxels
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
	for z := range free {
		for y := range world.BrickSize {
			free[z] |= uint64(mask.Row(y, z)) << (8 * y)
		}
	}
	return free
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
