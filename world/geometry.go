package world

import (
	"cmp"
	"fmt"
	"math"
)

// Sizes of the storage units, in cells along one edge.
const (
	BrickShift = 3
	BrickSize  = 1 << BrickShift
	ChunkShift = 6
	ChunkSize  = 1 << ChunkShift
)

// Limit bounds every coordinate: voxels lie in [-Limit, Limit). It leaves room
// to add and subtract coordinates in int32.
const Limit = 1 << 29

// topLevel is the level at which eight chunks cover all of space.
const topLevel = 29 - ChunkShift

// Everywhere is the box of all voxels. It must not be changed.
var Everywhere = Box{Pos{-Limit, -Limit, -Limit}, Pos{Limit, Limit, Limit}}

// Pos is a voxel's X, Y and Z.
type Pos [3]int32

// Faces are the steps to the six voxels that share a face with one. It must not be changed.
var Faces = [6]Pos{{0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}}

// PosAt returns the voxel that holds a point, or the nearest one within the world.
func PosAt(point [3]float64) (p Pos) {
	for axis, c := range point {
		p[axis] = int32(math.Floor(min(max(c, -Limit), Limit-1)))
	}
	return p
}

// Point returns the voxel's lowest corner.
func (p Pos) Point() [3]float64 { return [3]float64{float64(p[0]), float64(p[1]), float64(p[2])} }

// Middle returns the voxel's centre.
func (p Pos) Middle() [3]float64 {
	return [3]float64{float64(p[0]) + 0.5, float64(p[1]) + 0.5, float64(p[2]) + 0.5}
}

// Add returns p + q.
func (p Pos) Add(q Pos) Pos { return Pos{p[0] + q[0], p[1] + q[1], p[2] + q[2]} }

// Sub returns p - q.
func (p Pos) Sub(q Pos) Pos { return Pos{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

// Offset adds n to each coordinate.
func (p Pos) Offset(n int32) Pos { return Pos{p[0] + n, p[1] + n, p[2] + n} }

// Shl multiplies each coordinate by 2^n.
func (p Pos) Shl(n int) Pos { return Pos{p[0] << n, p[1] << n, p[2] << n} }

// Shr divides each coordinate by 2^n, rounding down.
func (p Pos) Shr(n int) Pos { return Pos{p[0] >> n, p[1] >> n, p[2] >> n} }

// Compare orders places by Z, then Y, then X.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p[2], q[2]), cmp.Compare(p[1], q[1]), cmp.Compare(p[0], q[0]))
}

// InBrick numbers a voxel within its brick, X fastest.
func (p Pos) InBrick() int32 { return p[0]&7 | p[1]&7<<3 | p[2]&7<<6 }

func (p Pos) String() string { return fmt.Sprintf("%d,%d,%d", p[0], p[1], p[2]) }

// octant is the corner of a 2x2x2 block with index i, X in the lowest bit.
func octant(i int) Pos { return Pos{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2 & 1)} }

// octantIndex is the inverse of octant, on the lowest bit of each coordinate.
func octantIndex(p Pos) int { return int(p[0]&1 | p[1]&1<<1 | p[2]&1<<2) }

// Box is the voxels from Min up to, but not including, Max.
type Box struct{ Min, Max Pos }

// Cube returns the box with the given corner and edge.
func Cube(corner Pos, edge int32) Box { return Box{corner, corner.Offset(edge)} }

// Empty reports whether b holds no voxel.
func (b Box) Empty() bool {
	return b.Min[0] >= b.Max[0] || b.Min[1] >= b.Max[1] || b.Min[2] >= b.Max[2]
}

// Above returns all of space from a height up.
func Above(z int32) Box { return Box{Pos{-Limit, -Limit, z}, Everywhere.Max} }

// Below returns all of space under a height.
func Below(z int32) Box { return Box{Everywhere.Min, Pos{Limit, Limit, z}} }

// Endless reports whether b goes from one end of the world to the other along some axis.
func (b Box) Endless() bool {
	size := b.Size()
	return max(size[0], size[1], size[2]) >= 2*Limit
}

// Size returns the edges of b, or zeros if it is empty.
func (b Box) Size() Pos {
	if b.Empty() {
		return Pos{}
	}
	return b.Max.Sub(b.Min)
}

// Contains reports whether p lies in b.
func (b Box) Contains(p Pos) bool {
	return p[0] >= b.Min[0] && p[0] < b.Max[0] && p[1] >= b.Min[1] && p[1] < b.Max[1] && p[2] >= b.Min[2] && p[2] < b.Max[2]
}

// Overlaps reports whether b and c share a voxel.
func (b Box) Overlaps(c Box) bool { return !b.Intersect(c).Empty() }

// Intersect returns the voxels in both boxes.
func (b Box) Intersect(c Box) Box {
	return Box{
		Pos{max(b.Min[0], c.Min[0]), max(b.Min[1], c.Min[1]), max(b.Min[2], c.Min[2])},
		Pos{min(b.Max[0], c.Max[0]), min(b.Max[1], c.Max[1]), min(b.Max[2], c.Max[2])},
	}
}

// Union returns the smallest box around both.
func (b Box) Union(c Box) Box {
	if b.Empty() {
		return c
	}
	if c.Empty() {
		return b
	}
	return Box{
		Pos{min(b.Min[0], c.Min[0]), min(b.Min[1], c.Min[1]), min(b.Min[2], c.Min[2])},
		Pos{max(b.Max[0], c.Max[0]), max(b.Max[1], c.Max[1]), max(b.Max[2], c.Max[2])},
	}
}

// Grow moves every face of b outwards by n.
func (b Box) Grow(n int32) Box { return Box{b.Min.Offset(-n), b.Max.Offset(n)} }

// Moved returns b shifted by d.
func (b Box) Moved(d Pos) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Coarsen returns the cells 2^shift wide that b touches.
func (b Box) Coarsen(shift int) Box {
	if b.Empty() {
		return Box{}
	}
	return Box{b.Min.Shr(shift), b.Max.Offset(-1).Shr(shift).Offset(1)}
}

// Bricks returns the smallest box of whole bricks around b.
func (b Box) Bricks() Box {
	b = b.Coarsen(BrickShift)
	return Box{b.Min.Shl(BrickShift), b.Max.Shl(BrickShift)}
}

// Positions yields every position in b, X fastest.
func (b Box) Positions(yield func(Pos) bool) {
	for z := b.Min[2]; z < b.Max[2]; z++ {
		for y := b.Min[1]; y < b.Max[1]; y++ {
			for x := b.Min[0]; x < b.Max[0]; x++ {
				if !yield(Pos{x, y, z}) {
					return
				}
			}
		}
	}
}

func (b Box) String() string { return b.Min.String() + ":" + b.Max.String() }

// ChunkKey names a chunk: 64 cells along each edge, each 2^Level voxels wide.
type ChunkKey struct {
	Level int
	Pos   Pos // in chunks of this level
}

// ChunkAt returns the key of the chunk of the given level that holds voxel p.
func ChunkAt(p Pos, level int) ChunkKey { return ChunkKey{level, p.Shr(ChunkShift + level)} }

// Corner returns the chunk's lowest voxel.
func (k ChunkKey) Corner() Pos { return k.Pos.Shl(ChunkShift + k.Level) }

// Box returns the voxels the chunk covers.
func (k ChunkKey) Box() Box { return Cube(k.Corner(), ChunkSize<<k.Level) }

// Child returns one of the eight chunks of the next finer level, X in the lowest bit of i.
func (k ChunkKey) Child(i int) ChunkKey { return ChunkKey{k.Level - 1, k.Pos.Shl(1).Add(octant(i))} }

// Ancestor returns the chunk of a coarser level that holds k.
func (k ChunkKey) Ancestor(level int) ChunkKey { return ChunkKey{level, k.Pos.Shr(level - k.Level)} }

// InWorld reports whether the chunk lies within [Everywhere].
func (k ChunkKey) InWorld() bool { return Everywhere.Coarsen(ChunkShift + k.Level).Contains(k.Pos) }

func (k ChunkKey) String() string { return fmt.Sprintf("chunk %v of level %d", k.Pos, k.Level) }

// rootKey is the chunk of a level that touches the origin in one octant of
// space. A set bit of i is a negative axis.
func rootKey(i, level int) ChunkKey { return ChunkKey{level, Pos{}.Sub(octant(i))} }
