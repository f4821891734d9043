package flight

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Distances to rock, in voxels.
const (
	roomy   = 10  // a route gains nothing by more
	ample   = 3   // a direct flight that keeps this much is left alone
	grazing = 0.1 // nothing comes closer
)

// rows is the voxels of a brick that are in the way: a bit for each X, in a byte for each Z and Y.
type rows [64]uint8

// air is where a camera may be in a world. It remembers the chunks that it has read.
type air struct {
	view   world.View
	cut    world.Box // its voxels are not in the way
	blocks func(world.MaterialID) bool

	chunks map[world.Pos]*[512]*rows // nil for one with nothing in the way
	bricks map[*world.Brick]*rows    // uniform ones, which chunks share
	last   struct {
		at    world.Pos
		rock  *[512]*rows
		known bool
	}
}

func newAir(view world.View, cut world.Box, blocks func(world.MaterialID) bool) *air {
	return &air{view: view, cut: cut, blocks: blocks, chunks: map[world.Pos]*[512]*rows{}, bricks: map[*world.Brick]*rows{}}
}

// brick returns that which holds a voxel, or nil if nothing in it is in the way.
func (a *air) brick(p world.Pos) *rows {
	key := world.ChunkAt(p, 0)
	if l := &a.last; !l.known || l.at != key.Pos {
		rock, read := a.chunks[key.Pos]
		if !read {
			rock = a.read(key)
			a.chunks[key.Pos] = rock
		}
		l.at, l.rock, l.known = key.Pos, rock, true
	}
	if a.last.rock == nil {
		return nil
	}
	return a.last.rock[world.BrickIndex(p)]
}

func (a *air) read(key world.ChunkKey) (rock *[512]*rows) {
	for index, b := range a.view.Chunk(key).Bricks {
		if corner := key.Corner().Add(world.BrickCorner(index)); a.cut.Overlaps(world.Cube(corner, 8)) {
			b = b.Without(new(a.cut.Mask(corner)))
		}
		if r := a.rowsOf(b); r != nil {
			if rock == nil {
				rock = new([512]*rows)
			}
			rock[index] = r
		}
	}
	return rock
}

func (a *air) rowsOf(b *world.Brick) *rows {
	if r, known := a.bricks[b]; known || b == nil {
		return r
	}
	solid := b.Remap(func(id world.MaterialID) world.MaterialID {
		if id != world.Air && a.blocks(id) {
			return id
		}
		return world.Air
	})
	var r *rows
	if solid != nil && !solid.Solid().Empty() {
		r = new(rows)
		for i := range r {
			r[i] = solid.Solid().Row(i%8, i/8)
		}
	}
	if _, uniform := b.Uniform(); uniform {
		a.bricks[b] = r
	}
	return r
}

// A cube is 2^level voxels wide, and its corner is a multiple of that.
type cube struct {
	corner world.Pos
	level  int
}

func cubeAt(p world.Pos, level int) cube { return cube{p.Shr(level).Shl(level), level} }

func (c cube) side() int32 { return 1 << c.level }

func (c cube) middle() mgl64.Vec3 {
	half := float64(c.side()) / 2
	return mgl64.Vec3(c.corner.Point()).Add(mgl64.Vec3{half, half, half})
}

func (a *air) empty(c cube) bool {
	if c.level >= 3 {
		for offset := range world.Cube(world.Pos{}, c.side()/8).Positions {
			if a.brick(c.corner.Add(offset.Shl(3))) != nil {
				return false
			}
		}
		return true
	}
	r, side := a.brick(c.corner), c.side()
	for i := int32(0); r != nil && i < side*side; i++ {
		if r[(c.corner[2]&7+i/side)*8+c.corner[1]&7+i%side]>>(c.corner[0]&7)&(1<<side-1) != 0 {
			return false
		}
	}
	return true
}

// gap returns how far a number is past the ends of a span, which is negative before it.
func gap(n, low, width float64) float64 { return n - min(max(n, low), low+width) }

// room returns the distance from a point to the nearest rock, up to [roomy], and the direction away from that rock.
func (a *air) room(p mgl64.Vec3) (distance float64, away mgl64.Vec3) {
	nearest, at := float64(roomy*roomy), world.PosAt(p)
	visit := func(corner world.Pos) {
		in := p.Sub(corner.Point())
		if (mgl64.Vec3{gap(in[0], 0, 8), gap(in[1], 0, 8), gap(in[2], 0, 8)}).LenSqr() >= nearest {
			return
		}
		r := a.brick(corner)
		column := min(max(int(math.Floor(in[0])), 0), 7)
		for i := 0; r != nil && i < len(r); i++ {
			if r[i] == 0 {
				continue
			}
			off := mgl64.Vec3{0, gap(in[1], float64(i%8), 1), gap(in[2], float64(i/8), 1)}
			across := off.LenSqr()
			if across >= nearest {
				continue
			}
			for _, x := range [2]int{bits.Len8(r[i]&(2<<column-1)) - 1, column + bits.TrailingZeros8(r[i]>>column)} {
				if off[0] = gap(in[0], float64(x), 1); x >= 0 && x < 8 && across+off[0]*off[0] < nearest {
					nearest, away = across+off[0]*off[0], off
				}
			}
		}
	}
	low, high := at.Offset(-roomy).Shr(3), at.Offset(roomy).Shr(3)
	for brick := range (world.Box{Min: low, Max: high.Offset(1)}).Positions {
		visit(brick.Shl(3))
	}
	if distance = math.Sqrt(nearest); distance > 0 {
		away = away.Mul(1 / distance)
	}
	return distance, away
}

// clear reports whether a straight line keeps off the rock.
func (a *air) clear(from, to mgl64.Vec3) bool {
	length := to.Sub(from).Len()
	for gone := 0.0; ; {
		room, _ := a.room(between(from, to, min(gone, length)/max(length, 1e-9)))
		if room < 2*grazing || gone+room-grazing >= length {
			return room >= 2*grazing
		}
		gone += room - grazing
	}
}

func between(a, b mgl64.Vec3, t float64) mgl64.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
