package shape

import "karst/world"

// A Set is any voxels, brick by brick. The zero Set is empty. It is safe for
// concurrent use once nothing more is added.
type Set struct {
	bricks map[world.Pos]*world.Mask
	bounds world.Box
}

// Brick returns the mask of the brick that holds p, for the caller to add to.
func (s *Set) Brick(p world.Pos) *world.Mask {
	corner := p.Shr(world.BrickShift).Shl(world.BrickShift)
	m := s.bricks[corner]
	if m == nil {
		if s.bricks == nil {
			s.bricks = map[world.Pos]*world.Mask{}
		}
		m = new(world.Mask)
		s.bricks[corner], s.bounds = m, s.bounds.Union(world.Cube(corner, world.BrickSize))
	}
	return m
}

// Bounds returns the box around the set's bricks.
func (s *Set) Bounds() world.Box { return s.bounds }

// Covers rules out what lies beyond the bounds.
func (s *Set) Covers(b world.Box) world.Coverage { return min(s.bounds.Covers(b), world.Some) }

// Mask returns the set's voxels in one brick.
func (s *Set) Mask(corner world.Pos) world.Mask {
	if m := s.bricks[corner]; m != nil {
		return *m
	}
	return world.Mask{}
}

// A Prism is an outline drawn out without end along an axis.
type Prism struct {
	Axis    int
	section Set // the bricks from 0 to 7 along the axis
}

// Add adds the column through p.
func (s *Prism) Add(p world.Pos) {
	p[s.Axis] = 0
	for m := s.section.Brick(p); p[s.Axis] < world.BrickSize; p[s.Axis]++ {
		m.Set(p)
	}
}

// Bounds returns the box around the columns.
func (s *Prism) Bounds() world.Box {
	b := s.section.bounds
	b.Min[s.Axis], b.Max[s.Axis] = -world.Limit, world.Limit
	return b
}

// Covers rules out what lies beyond the bounds.
func (s *Prism) Covers(b world.Box) world.Coverage { return min(s.Bounds().Covers(b), world.Some) }

// Mask returns the columns' voxels in one brick.
func (s *Prism) Mask(corner world.Pos) world.Mask {
	corner[s.Axis] = 0
	return s.section.Mask(corner)
}
