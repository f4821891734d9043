package world

import "math"

// Coverage is how much of a box a shape fills.
type Coverage uint8

// The answers of [Shape.Covers]. Some is always a safe one.
const (
	None Coverage = iota
	Some
	All
)

// A Shape is a set of voxels. It is safe for concurrent use.
type Shape interface {
	// Bounds returns a box around the shape.
	Bounds() Box
	// Covers rules whole boxes in or out, so that cost follows surface.
	Covers(b Box) Coverage
	// Mask returns the shape's voxels in the brick with the given corner.
	Mask(corner Pos) Mask
}

// Bounds returns b, which is a [Shape].
func (b Box) Bounds() Box { return b }

// Covers reports how much of c lies in b.
func (b Box) Covers(c Box) Coverage {
	switch both := b.Intersect(c); {
	case both.Empty():
		return None
	case both == c:
		return All
	}
	return Some
}

// Mask returns the voxels of b in one brick.
func (b Box) Mask(corner Pos) (m Mask) {
	in := b.Intersect(Cube(corner, BrickSize))
	if in.Empty() {
		return m
	}
	lo, hi := in.Min.Sub(corner), in.Max.Sub(corner)
	row := span(lo[0], hi[0])
	for z := lo[2]; z < hi[2]; z++ {
		for y := lo[1]; y < hi[1]; y++ {
			m.AddRow(int(y), int(z), row)
		}
	}
	return m
}

// Sphere is the voxels whose centres are within Radius of the centre of one voxel.
type Sphere struct {
	Centre Pos
	Radius float64 // voxels; one that is negative or not a number holds nothing
}

// reach is the greatest squared distance inside. Distances are whole numbers,
// so the shape is the same on every machine and in the cursor's shader.
func (s Sphere) reach() int64 {
	if !(s.Radius >= 0) {
		return -1
	}
	const beyondAll = 1 << 62 // the square of the world's diagonal is three quarters of this
	return int64(min(s.Radius*s.Radius, beyondAll))
}

// Bounds returns the box around the sphere.
func (s Sphere) Bounds() Box {
	if s.reach() < 0 {
		return Box{}
	}
	return Cube(s.Centre, 1).Grow(int32(min(s.Radius, 2*Limit)))
}

// Covers reports how much of b lies in the sphere.
func (s Sphere) Covers(b Box) Coverage {
	var near, far int64
	for axis, c := range s.Centre {
		lo, hi := int64(b.Min[axis]-c), int64(b.Max[axis]-1-c)
		n, f := max(lo, -hi, 0), max(-lo, hi)
		near, far = near+n*n, far+f*f
	}
	switch reach := s.reach(); {
	case near > reach:
		return None
	case far <= reach:
		return All
	}
	return Some
}

// Mask returns the sphere's voxels in one brick, a row at a time.
func (s Sphere) Mask(corner Pos) (m Mask) {
	d, reach := corner.Sub(s.Centre), s.reach()
	nearX := int64(max(d[0], -d[0]-(BrickSize-1), 0))
	for z := range BrickSize {
		dz := int64(d[2]) + int64(z)
		for y := range BrickSize {
			dy := int64(d[1]) + int64(y)
			if left := reach - dz*dz - dy*dy; left >= nearX*nearX {
				half, dx := int64(math.Sqrt(float64(left))), int64(d[0])
				m.AddRow(y, z, span(int32(max(-half-dx, 0)), int32(min(half+1-dx, BrickSize))))
			}
		}
	}
	return m
}

// Union is the voxels of any of its shapes.
type Union []Shape

// Bounds returns the box around all the shapes.
func (u Union) Bounds() (b Box) {
	for _, s := range u {
		b = b.Union(s.Bounds())
	}
	return b
}

// Covers returns the best coverage of any one shape.
func (u Union) Covers(b Box) (best Coverage) {
	for _, s := range u {
		if best = max(best, s.Covers(b)); best == All {
			break
		}
	}
	return best
}

// Mask returns the voxels of all the shapes in one brick.
func (u Union) Mask(corner Pos) (m Mask) {
	brick := Cube(corner, BrickSize)
	for _, s := range u {
		if s.Covers(brick) != None {
			part := s.Mask(corner)
			m.Or(&part)
		}
	}
	return m
}

// narrow drops the members of a union that miss b, so that a long stroke costs
// each chunk only the dabs that reach it.
func narrow(s Shape, b Box) Shape {
	u, ok := s.(Union)
	if !ok {
		return s
	}
	var near Union
	for _, member := range u {
		if member.Covers(b) != None {
			near = append(near, member)
		}
	}
	return near
}
