package shape

import (
	"math/bits"

	"karst/tools/brush/internal/noise"
	"karst/world"
)

// Narrow returns a shape that equals s within b and is cheaper to ask there.
func Narrow(s world.Shape, b world.Box) world.Shape {
	switch s := s.(type) {
	case *Dabs:
		return s.narrow(b)
	case flipped:
		s.Shape = Narrow(s.Shape, s.box(b))
		return s
	case Both:
		return Both{Narrow(s[0], b), Narrow(s[1], b)}
	case world.Union:
		var near world.Union
		for _, member := range s {
			if member.Covers(b) != world.None {
				near = append(near, Narrow(member, b))
			}
		}
		return near
	}
	return s
}

// In returns the voxels of s in one brick, asking for a mask only if it must.
func In(s world.Shape, corner world.Pos) world.Mask {
	switch s.Covers(world.Cube(corner, world.BrickSize)) {
	case world.None:
		return world.Mask{}
	case world.All:
		return world.FullMask
	}
	return s.Mask(corner)
}

// Both is the voxels that two shapes share. The cheaper one goes first.
type Both [2]world.Shape

// Bounds returns the box that both bounds share.
func (s Both) Bounds() world.Box { return s[0].Bounds().Intersect(s[1].Bounds()) }

// Covers returns the worse of the two coverages.
func (s Both) Covers(b world.Box) world.Coverage {
	first := s[0].Covers(b)
	if first == world.None {
		return first
	}
	return min(first, s[1].Covers(b))
}

// Mask returns the shared voxels in one brick.
func (s Both) Mask(corner world.Pos) world.Mask {
	m := In(s[0], corner)
	if !m.Empty() {
		second := In(s[1], corner)
		m.And(&second)
	}
	return m
}

// Mirrored returns s and its images. On each axis that is set, voxel x has its image at sum - x.
func Mirrored(s world.Shape, axes [3]bool, sum world.Pos) world.Shape {
	all := world.Union{s}
	for axis, on := range axes {
		if on {
			for _, member := range all {
				all = append(all, flipped{member, axis, sum[axis]})
			}
		}
	}
	if len(all) == 1 {
		return s
	}
	return all
}

// Flipped returns the image of s alone, across each axis that is set.
func Flipped(s world.Shape, axes [3]bool, sum world.Pos) world.Shape {
	for axis, on := range axes {
		if on {
			s = flipped{s, axis, sum[axis]}
		}
	}
	return s
}

// Bricks is a shape that may be anywhere, given by its voxels in each brick.
type Bricks func(corner world.Pos) world.Mask

// Bounds returns all of space.
func (Bricks) Bounds() world.Box { return world.Everywhere }

// Covers rules nothing in or out.
func (Bricks) Covers(world.Box) world.Coverage { return world.Some }

// Mask returns the voxels in one brick.
func (b Bricks) Mask(corner world.Pos) world.Mask { return b(corner) }

type flipped struct {
	world.Shape
	axis int
	sum  int32
}

func (f flipped) box(b world.Box) world.Box {
	b.Min[f.axis], b.Max[f.axis] = f.sum+1-b.Max[f.axis], f.sum+1-b.Min[f.axis]
	return b
}

func (f flipped) Bounds() world.Box                 { return f.box(f.Shape.Bounds()) }
func (f flipped) Covers(b world.Box) world.Coverage { return f.Shape.Covers(f.box(b)) }

func (f flipped) Mask(corner world.Pos) (m world.Mask) {
	from := f.box(world.Cube(corner, world.BrickSize)).Min
	offset := int(from[f.axis] & 7)
	from[f.axis] &^= 7
	source := [2]world.Mask{In(f.Shape, from)}
	if from[f.axis] += world.BrickSize; offset != 0 {
		source[1] = In(f.Shape, from)
	}
	for z := range 8 {
		for y := range 8 {
			switch j, k := offset+7-y, offset+7-z; f.axis {
			case 0:
				m.AddRow(y, z, bits.Reverse8(source[0].Row(y, z)>>offset|source[1].Row(y, z)<<(8-offset)))
			case 1:
				m.AddRow(y, z, source[j>>3].Row(j&7, z))
			default:
				m.AddRow(y, z, source[k>>3].Row(y, k&7))
			}
		}
	}
	return m
}

// Band is the voxels where a field is at least Low and less than High.
type Band struct {
	Field     noise.Field
	Low, High int32
}

// Bounds returns all of space.
func (Band) Bounds() world.Box { return world.Everywhere }

// Covers rules nothing in or out.
func (Band) Covers(world.Box) world.Coverage { return world.Some }

// Mask returns the band's voxels in one brick.
func (b Band) Mask(corner world.Pos) world.Mask {
	var values noise.Values
	var rows [64]uint8
	b.Field.Fill(corner, &values)
	for i, v := range &values {
		if int32(v) >= b.Low && int32(v) < b.High {
			rows[i>>3] |= 1 << (i & 7)
		}
	}
	return ofRows(&rows)
}

// Half is the voxels p with (p - Origin) · Normal <= Offset.
type Half struct {
	Origin world.Pos
	Normal [3]int64
	Offset int64
}

// Other returns the voxels that h lacks.
func (h Half) Other() Half {
	return Half{h.Origin, [3]int64{-h.Normal[0], -h.Normal[1], -h.Normal[2]}, -h.Offset - 1}
}

// Bounds returns all of space.
func (Half) Bounds() world.Box { return world.Everywhere }

func (h Half) heights(b world.Box) (lowest, highest int64) {
	for axis, n := range h.Normal {
		from, to := n*(int64(b.Min[axis])-int64(h.Origin[axis])), n*(int64(b.Max[axis])-1-int64(h.Origin[axis]))
		lowest, highest = lowest+min(from, to), highest+max(from, to)
	}
	return lowest, highest
}

// Covers reports how much of b lies in the half.
func (h Half) Covers(b world.Box) world.Coverage {
	switch lowest, highest := h.heights(b); {
	case lowest > h.Offset:
		return world.None
	case highest <= h.Offset:
		return world.All
	}
	return world.Some
}

// Mask returns the half's voxels in one brick.
func (h Half) Mask(corner world.Pos) world.Mask {
	base, _ := h.heights(world.Cube(corner, 1))
	var rows [64]uint8
	for i := range int64(world.BrickVoxels) {
		if base+i&7*h.Normal[0]+i>>3&7*h.Normal[1]+i>>6*h.Normal[2] <= h.Offset {
			rows[i>>3] |= 1 << (i & 7)
		}
	}
	return ofRows(&rows)
}
