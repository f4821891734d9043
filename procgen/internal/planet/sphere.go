package planet

import (
	"math/bits"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// Heights and places are in 256ths of a voxel. A direction from the centre has the length unit, which
// tells apart places a sixteenth of a voxel apart on the Earth.
const (
	voxelShift = 8
	voxel      = 1 << voxelShift
	unitShift  = 30
	unit       = 1 << unitShift
)

// top is the direction of the home region.
var top = fixed.Vec{Z: unit}

// root returns the square root of a number under 2^63, rounded down.
func root(square int) int {
	r := fixed.Sqrt(square)
	switch {
	case r*r > square:
		return r - 1
	case square-r*r > 2*r:
		return r + 1
	}
	return r
}

// distance returns that from the centre to a point which is given in halves of a voxel.
func distance(halves fixed.Vec) int {
	square := halves.Dot(halves)
	r := root(square)
	return r<<(voxelShift-1) + (square-r*r)<<(voxelShift-1)/(2*r+1)
}

// direction returns that of a vector of any length, or the top's if it has none.
func direction(v fixed.Vec) fixed.Vec {
	switch over := bits.Len(uint(fixed.Abs(v.X)|fixed.Abs(v.Y)|fixed.Abs(v.Z))) - unitShift; {
	case over == -unitShift:
		return top
	case over > 0:
		v = shr(v, over)
	default:
		v = shl(v, -over)
	}
	length := root(v.Dot(v))
	return fixed.Vec{X: v.X << unitShift / length, Y: v.Y << unitShift / length, Z: v.Z << unitShift / length}
}

func shl(v fixed.Vec, n int) fixed.Vec { return fixed.Vec{X: v.X << n, Y: v.Y << n, Z: v.Z << n} }

func shr(v fixed.Vec, n int) fixed.Vec { return fixed.Vec{X: v.X >> n, Y: v.Y >> n, Z: v.Z >> n} }

// apart returns the length of the chord between two directions.
func apart(a, b fixed.Vec) int {
	d := a.Sub(b)
	return fixed.Sqrt(d.Dot(d))
}

// A sphere is the sea's level.
type sphere struct {
	radius int // voxels
	span   int // seven times the voxels from the middle of a chart to its edge
}

func newSphere(radius int) sphere { return sphere{radius, radius * 35 / 8} }

// at returns the place at a height in a direction.
func (s sphere) at(dir fixed.Vec, height int) fixed.Vec {
	const spare = 4 // bits, or the product would overflow
	r := (s.radius<<voxelShift + height) >> spare
	return shr(fixed.Vec{X: dir.X * r, Y: dir.Y * r, Z: dir.Z * r}, unitShift-spare)
}

// heightOf is the inverse of [sphere.at], to within half a voxel.
func (s sphere) heightOf(place fixed.Vec) int {
	return distance(shr(place, voxelShift-1)) - s.radius<<voxelShift
}

// chord returns that between two directions which are so many voxels apart.
func (s sphere) chord(voxels int) int { return voxels << unitShift / s.radius }

// nearTop returns the direction so many voxels east and north of the top.
func (s sphere) nearTop(east, north int) fixed.Vec {
	return direction(fixed.Vec{X: east, Y: north, Z: s.radius})
}

// heights returns those of a box's nearest and farthest points.
func (s sphere) heights(b *fixed.Box) (lo, hi int) {
	// A box may lie beyond the world's end, where the squares would overflow.
	nearest := func(lo, hi int) int { return 2 * min(max(lo, -hi-1, 0), world.Limit) }
	farthest := func(lo, hi int) int { return 2 * min(max(-lo, hi+1), world.Limit) }
	measure := func(by func(lo, hi int) int) int {
		return distance(fixed.Vec{X: by(b.Min.X, b.Max.X), Y: by(b.Min.Y, b.Max.Y), Z: by(b.Min.Z, b.Max.Z)}) - s.radius<<voxelShift
	}
	return measure(nearest), measure(farthest)
}

// A face is one of the six of a cube about the planet: twice its axis, and one more on the negative side.
// Each has a chart, which goes on a little beyond its edges. The land is a function of direction alone, so charts agree where they overlap.
type face uint8

const faces = 6

// faceOf returns the face that a point lies under.
func faceOf(v fixed.Vec) face {
	f, most := face(4), v.Z
	if fixed.Abs(v.X) > fixed.Abs(most) {
		f, most = 0, v.X
	}
	if fixed.Abs(v.Y) > fixed.Abs(most) {
		f, most = 2, v.Y
	}
	if most < 0 {
		f++
	}
	return f
}

func (f face) sign() int { return 1 - 2*int(f&1) }

// local returns a vector in the face's frame, whose Z points out of it.
func (f face) local(v fixed.Vec) fixed.Vec {
	switch f >> 1 {
	case 0:
		v = fixed.Vec{X: v.Y, Y: v.Z, Z: v.X}
	case 1:
		v = fixed.Vec{X: v.Z, Y: v.X, Z: v.Y}
	}
	v.Z *= f.sign()
	return v
}

// world is the inverse of [face.local].
func (f face) world(v fixed.Vec) fixed.Vec {
	v.Z *= f.sign()
	switch f >> 1 {
	case 0:
		return fixed.Vec{X: v.Z, Y: v.X, Z: v.Y}
	case 1:
		return fixed.Vec{X: v.Y, Y: v.Z, Z: v.X}
	}
	return v
}

// chart returns one coordinate on a face's chart, in 256ths of a voxel, of a point that is so far across the face and out of it.
// The curve is near to the arc tangent, so a voxel of the chart is about one of the ground everywhere.
func (s sphere) chart(across, out int) int {
	return across << 32 / (5*out + 2*fixed.Abs(across)) * s.span >> (32 - voxelShift)
}

// edge returns the voxels from the middle of a chart to that of its face.
func (s sphere) edge() int { return s.span / 7 }

// tangent is the inverse of [sphere.chart], from whole voxels: how far across the face a point is that is one unit out of it.
func (s sphere) tangent(u int) int {
	u = fixed.Clamp(u, -s.span/5, s.span/5)
	return 5 * u << unitShift / (s.span - 2*fixed.Abs(u))
}

// towards returns the direction of a point on a chart.
func (s sphere) towards(f face, u, v int) fixed.Vec {
	return direction(f.world(fixed.Vec{X: s.tangent(u), Y: s.tangent(v), Z: unit}))
}

// A square is one of a grid on a chart, with sides of 2^shift voxels.
type square struct {
	face  face
	shift uint8
	i, j  int32
}

func (q square) corner() (u, v int) { return int(q.i) << q.shift, int(q.j) << q.shift }

func (q square) seed(from fixed.Seed) fixed.Seed {
	return from.At(int(q.i), int(q.j), int(q.face)|int(q.shift)<<3)
}

// slot is its place in a table.
func (q square) slot() int { return int(q.seed(0) >> 1) }

// under yields the squares of one size that lie over or under a box, on each face that it reaches. They go on for so many voxels beyond the face's edges.
func (s sphere) under(b fixed.Box, shift, beyond int, yield func(square)) {
	for f := range face(faces) {
		l := fixed.Around(f.local(b.Min), f.local(b.Max.Offset(1)))
		if l.Max.Z <= 0 || l.Max.Z < max(l.Min.X, -l.Max.X, l.Min.Y, -l.Max.Y) {
			continue
		}
		near, most := max(l.Min.Z, 1), s.edge()+beyond
		ends := func(lo, hi int) (first, last int32) {
			lo, hi = min(s.chart(lo, near), s.chart(lo, l.Max.Z)), max(s.chart(hi, near), s.chart(hi, l.Max.Z))
			return int32(fixed.Clamp(lo>>voxelShift, -most, most) >> shift), int32(fixed.Clamp(hi>>voxelShift, -most, most) >> shift)
		}
		i0, i1 := ends(l.Min.X, l.Max.X)
		j0, j1 := ends(l.Min.Y, l.Max.Y)
		for j := j0; j <= j1; j++ {
			for i := i0; i <= i1; i++ {
				yield(square{f, uint8(shift), i, j})
			}
		}
	}
}

// A frame is the local up and two level directions at right angles, each of the length [fixed.One].
type frame struct{ ahead, left, up fixed.Vec }

// frameAt returns that in a direction from the centre, facing east. Near a pole it faces along X.
func frameAt(dir fixed.Vec) frame {
	east := fixed.Vec{X: fixed.One}
	if fixed.Abs(dir.Y) < unit-unit>>8 {
		east = shr(fixed.Vec{X: dir.Z, Z: -dir.X}, unitShift-fixed.Shift)
	}
	return frame{ahead: east}.carried(dir)
}

// carried returns the frame that faces the same way in another direction from the centre.
func (f frame) carried(dir fixed.Vec) frame {
	up := shr(dir, unitShift-fixed.Shift)
	left := up.Cross(f.ahead).Unit()
	return frame{left.Cross(up), left, up}
}

// turned returns the frame after a turn to the left.
func (f frame) turned(degrees int) frame {
	ahead := f.vector(fixed.Heading(degrees, 0)).Unit()
	return frame{ahead, f.up.Cross(ahead), f.up}
}

// vector returns the one that goes so far ahead, left and up.
func (f *frame) vector(v fixed.Vec) fixed.Vec {
	return shr(fixed.Vec{
		X: f.ahead.X*v.X + f.left.X*v.Y + f.up.X*v.Z,
		Y: f.ahead.Y*v.X + f.left.Y*v.Y + f.up.Y*v.Z,
		Z: f.ahead.Z*v.X + f.left.Z*v.Y + f.up.Z*v.Z,
	}, fixed.Shift)
}
