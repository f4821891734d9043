package acoustics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

const (
	// usualRing keeps voxels exact for at least 256 about the listener, and each coarser level for twice as far as the last.
	usualRing = 2
	// smallWorld is the longest edge, in voxels, of a generated world that is read exactly throughout.
	smallWorld = 1024
	// A ray that gets so far from the listener is lost: reachMetres, but within these numbers of voxels.
	reachMetres          = 400
	leastReach, farthest = 2048, 1 << 14
)

// A grid reads voxels quickly. With a ring it reads those far from the listener at coarser levels, which bounds what is generated.
type grid struct {
	space  *Space
	ring   int32     // a chunk is split into those of the next level if it is within so many of the listener's; with 0, all are
	bounds world.Box // of a ray
	recent [512]block
	chunks map[world.ChunkKey]*world.Chunk
}

// A block is what stands for a chunk of level 0.
type block struct {
	at    world.Pos
	known bool
	level uint8
	chunk *world.Chunk
}

func (s *Space) gridFor(ring int32) *grid {
	w, here := s.view.World, world.Cube(world.PosAt(s.at), 1)
	g := &grid{space: s, bounds: here.Grow(int32(min(max(reachMetres/s.metres, leastReach), farthest))).Intersect(world.Everywhere)}
	if !w.Endless() {
		g.bounds = g.bounds.Intersect(w.Region().Union(here).Grow(1))
	}
	if size := g.bounds.Size(); w.Generated() && max(size[0], size[1], size[2]) > smallWorld+2 {
		g.ring = ring
	}
	return g
}

func (g *grid) load(b *block, at world.Pos) {
	key, home := world.ChunkKey{Pos: at}, world.ChunkAt(world.PosAt(g.space.at), 0)
	for g.ring > 0 {
		parent := key.Ancestor(key.Level + 1)
		if d := parent.Pos.Sub(home.Ancestor(parent.Level).Pos); max(d[0], -d[0], d[1], -d[1], d[2], -d[2]) <= g.ring {
			break
		}
		key = parent
	}
	chunk, known := g.chunks[key]
	if !known {
		if g.chunks == nil {
			g.chunks = map[world.ChunkKey]*world.Chunk{}
		}
		if key.Box().Overlaps(world.Everywhere) {
			chunk = g.space.view.Chunk(key)
		}
		g.chunks[key] = chunk
	}
	*b = block{at, true, uint8(key.Level), chunk}
}

func (g *grid) block(x, y, z int32) *block {
	b := &g.recent[x&7|y&7<<3|z&7<<6]
	if b.at[0] != x || b.at[1] != y || b.at[2] != z || !b.known {
		g.load(b, world.Pos{x, y, z})
	}
	return b
}

// look returns the material of a voxel, and the power of two of an aligned cube about it that is all the same.
func (g *grid) look(x, y, z int32) (id world.MaterialID, shift uint8) {
	b := g.block(x>>world.ChunkShift, y>>world.ChunkShift, z>>world.ChunkShift)
	level := b.level & 31
	if b.chunk == nil {
		return world.Air, level + world.ChunkShift
	}
	x, y, z = x>>level, y>>level, z>>level
	brick := b.chunk.Brick(int(x>>3&3 | y>>1&12 | z<<1&48 | x<<1&64 | y<<2&128 | z<<3&256)) // as world.BrickIndex
	if brick == nil {
		return world.Air, level + world.BrickShift
	}
	word := brick.Solid()[x>>2&1|y>>1&2|z&4]
	switch {
	case word == 0:
		return world.Air, level + 2
	case word>>(x&3|y&3<<2|z&3<<4)&1 == 0:
		return world.Air, level
	}
	if id, same := brick.Uniform(); same {
		return id, level + world.BrickShift
	}
	return brick.At(world.Pos{x, y, z}), level
}

func (g *grid) solid(p world.Pos) bool {
	id, _ := g.look(p[0], p[1], p[2])
	return g.space.surface(id).manner == wall
}

// A walk is a ray's progress through the voxels. The walk of package world keeps to the shader's arithmetic and gives one hit.
// This one is in float64, and can be taken on from any voxel, since sound must know each material that it passes through.
type walk struct {
	from, dir, inverse mgl64.Vec3
	cell               world.Pos
	gone               float64 // voxels, to where it entered the cell
	axis               int     // along which it did
}

// start begins a walk. The cell is given, since a point on a face is in two.
func (w *walk) start(from, dir mgl64.Vec3, cell world.Pos) {
	w.from, w.dir, w.cell, w.gone = from, dir, cell, 0
	for axis := range 3 {
		w.inverse[axis] = 1 / dir[axis]
	}
}

// leave moves to the first voxel beyond the aligned cube of 2^shift that holds the present one. It changes
// cubes through faces only, so sound never slips between two voxels that share an edge.
func (w *walk) leave(shift uint8) {
	var last world.Pos
	mask, soonest, across := int32(1)<<(shift&31)-1, math.Inf(1), 0
	for axis := range 3 {
		var t float64
		switch d := w.dir[axis]; {
		case d > 0:
			last[axis] = w.cell[axis] | mask
			t = (float64(last[axis]+1) - w.from[axis]) * w.inverse[axis]
		case d < 0:
			last[axis] = w.cell[axis] &^ mask
			t = (float64(last[axis]) - w.from[axis]) * w.inverse[axis]
		default:
			last[axis], t = w.cell[axis], math.Inf(1)
		}
		if t < soonest {
			soonest, across = t, axis
		}
	}
	for axis := 0; axis < 3 && mask != 0; axis++ {
		now := w.cell[axis]
		w.cell[axis] = min(max(int32(math.Floor(w.from[axis]+soonest*w.dir[axis])), min(now, last[axis])), max(now, last[axis]))
	}
	w.cell[across] = last[across] + 1
	if w.dir[across] < 0 {
		w.cell[across] = last[across] - 1
	}
	w.gone, w.axis = soonest, across
}

func (w *walk) point() mgl64.Vec3 { return w.from.Add(w.dir.Mul(w.gone)) }

// normal returns that of the face by which the walk came into its cell.
func (w *walk) normal() (n world.Pos) {
	n[w.axis] = -int32(math.Copysign(1, w.dir[w.axis]))
	return n
}

// advance walks on to the first voxel within a distance that is at least as much in the way as some manner, or returns nil.
// The one that it starts in does not count, nor what is porous if it has not yet left that.
func (g *grid) advance(w *walk, limit float64, stops manner) *surface {
	id, shift := g.look(w.cell[0], w.cell[1], w.cell[2])
	was := g.space.surface(id).manner
	for {
		if w.leave(shift); !(w.gone < limit) {
			return nil
		}
		before := id
		if id, shift = g.look(w.cell[0], w.cell[1], w.cell[2]); id == before && was != wall {
			continue
		}
		f := g.space.surface(id)
		if f.manner >= stops && (f.manner == wall || was != porous) {
			return f
		}
		was = f.manner
	}
}

// shoot is advance as far as a ray may go.
func (g *grid) shoot(w *walk, stops manner) *surface {
	limit := math.Inf(1)
	for axis := range 3 {
		if d := w.dir[axis]; d > 0 {
			limit = min(limit, (float64(g.bounds.Max[axis])-w.from[axis])*w.inverse[axis])
		} else if d < 0 {
			limit = min(limit, (float64(g.bounds.Min[axis])-w.from[axis])*w.inverse[axis])
		}
	}
	return g.advance(w, limit, stops)
}

// graze is the voxels by which a line stops short, so that a point on a wall is not hidden by that wall.
const graze = 1e-4

// sees reports whether no wall is between two points, of which the first is clear of walls.
func (g *grid) sees(from, to mgl64.Vec3) bool {
	along := to.Sub(from)
	length := along.Len()
	if length <= graze {
		return true
	}
	var w walk
	w.start(from, along.Mul(1/length), world.PosAt(from))
	return g.advance(&w, length-graze, wall) == nil
}

// clearance returns the voxels from a point to a wall in some direction, or a limit if that is less.
func (g *grid) clearance(from, dir mgl64.Vec3, limit float64) float64 {
	var w walk
	w.start(from, dir, world.PosAt(from))
	if g.advance(&w, limit, wall) == nil {
		return limit
	}
	return w.gone
}
