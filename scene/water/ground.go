package water

import (
	"maps"
	"slices"

	"karst/world"
)

// A tile has a bit for each voxel of one level of a brick, X fastest.
type tile = uint64

// A brick is what the water knows of the ground in one, and what it has done there.
type brick struct {
	corner world.Pos
	voxels *world.Brick

	// Each of these has a tile for each level.
	open   [world.BrickSize]tile // air, or what water passes through
	liquid [world.BrickSize]tile // the ground's own water, and that of rivers
	pooled [world.BrickSize]tile // open, and in a basin that has been filled
	seen   [world.BrickSize]tile // by the search of one course

	seenBy, pooledBy, pooledBefore *course
	paints                         *[world.BrickVoxels]paintID // nil until a voxel is painted
}

// A ground is the dry world, read as far as the water asks.
type ground struct {
	view    world.View
	table   world.Materials
	stills  []world.MaterialID
	chunks  map[world.Pos]*chunk
	last    *chunk
	bricks  []*brick // in the order in which they were read
	lakes   map[world.Pos]bool
	palette palette
}

type chunk struct {
	at     world.Pos
	voxels *world.Chunk
	bricks [world.ChunkBricks]*brick
}

func newGround(v world.View) *ground {
	return &ground{view: v, table: v.World.Materials, stills: v.World.Materials.Stills(), chunks: map[world.Pos]*chunk{}, lakes: map[world.Pos]bool{}}
}

// A Sort is what a material is to water.
type Sort uint8

// The sorts.
const (
	Rock    Sort = iota // natural, so a stream may wear it
	Built               // it holds water and does not wear
	Open                // water passes through it, as through air or leaves
	Liquid              // it is water, and still
	Running             // or has a current
)

// SortOf returns all that the water depends on of a material.
func SortOf(m world.Material) Sort {
	switch {
	case m.Liquid() && m.Runs():
		return Running
	case m.Liquid():
		return Liquid
	case !m.Collides():
		return Open
	case m.Smooth():
		return Rock
	}
	return Built
}

func (g *ground) sortOf(id world.MaterialID) Sort {
	if id == world.Air {
		return Open
	}
	return SortOf(g.table.At(id))
}

// locate returns a voxel's brick, its level there and its bit in that.
func (g *ground) locate(p world.Pos) (b *brick, level int32, bit tile) {
	at := p.Shr(world.ChunkShift)
	if g.last == nil || g.last.at != at {
		if g.last = g.chunks[at]; g.last == nil {
			g.last = &chunk{at: at, voxels: g.view.Chunk(world.ChunkKey{Pos: at})}
			g.chunks[at] = g.last
		}
	}
	slot := &g.last.bricks[p[0]>>3&7|p[1]&56|p[2]&56<<3]
	if *slot == nil {
		*slot = g.newBrick(p.Shr(world.BrickShift).Shl(world.BrickShift), g.last.voxels.Brick(world.BrickIndex(p)))
	}
	return *slot, p[2] & 7, 1 << (p[0]&7 | p[1]&7<<3)
}

func (g *ground) newBrick(corner world.Pos, voxels *world.Brick) *brick {
	b := &brick{corner: corner, voxels: voxels}
	g.bricks = append(g.bricks, b)
	closed := *voxels.Solid()
	if slices.ContainsFunc(voxels.Palette(), func(id world.MaterialID) bool { return g.sortOf(id) >= Open }) {
		var liquid world.Mask
		for _, part := range voxels.AppendParts(nil) {
			switch g.sortOf(part.Material) {
			case Open:
				closed.AndNot(&part.Mask)
			case Liquid, Running:
				liquid.Or(&part.Mask)
			}
		}
		b.liquid = tilesOf(&liquid)
	}
	for level, t := range tilesOf(&closed) {
		b.open[level] = ^t
	}
	return b
}

func tilesOf(m *world.Mask) (tiles [world.BrickSize]tile) {
	if m.Empty() {
		return tiles
	}
	for z := range tiles {
		for y := range world.BrickSize {
			tiles[z] |= tile(m.Row(y, z)) << (8 * y)
		}
	}
	return tiles
}

func maskOf(tiles *[world.BrickSize]tile) (m world.Mask) {
	for z, t := range tiles {
		for y := 0; t != 0; y, t = y+1, t>>8 {
			m.AddRow(y, z, uint8(t))
		}
	}
	return m
}

// free reports whether a voxel is open and in no pool.
func (g *ground) free(p world.Pos) bool {
	b, level, bit := g.locate(p)
	return b.open[level]&^b.pooled[level]&bit != 0
}

// standing reports whether a voxel is in a pool, a lake or a river.
func (g *ground) standing(p world.Pos) bool {
	b, level, bit := g.locate(p)
	return (b.liquid[level]|b.pooled[level])&bit != 0
}

func (g *ground) material(p world.Pos) world.MaterialID {
	b, _, _ := g.locate(p)
	return b.voxels.At(p)
}

// wears reports whether a voxel is natural rock.
func (g *ground) wears(p world.Pos) bool { return g.sortOf(g.material(p)) == Rock }

// puddleVoxels is the most that a body of still water holds which a stream runs across, and does not end in: 4 m³ at 10 cm.
const puddleVoxels = 4096

// isLake reports whether a voxel is of the ground's own water, and that takes all that flows into it.
func (g *ground) isLake(p world.Pos) bool {
	if g.sortOf(g.material(p)) < Liquid {
		return false
	}
	if lake, known := g.lakes[p]; known {
		return lake
	}
	body, met, lake := []world.Pos{p}, map[world.Pos]bool{p: true}, false
	for i := 0; i < len(body) && !lake; i++ {
		lake = len(body) > puddleVoxels || g.sortOf(g.material(body[i])) == Running
		for _, step := range world.Faces {
			if next := body[i].Add(step); !met[next] && g.sortOf(g.material(next)) >= Liquid {
				body, met[next] = append(body, next), true
			}
		}
	}
	for _, voxel := range body {
		g.lakes[voxel] = lake
	}
	return lake
}

func (g *ground) read() []world.Pos {
	return slices.SortedFunc(maps.Keys(g.chunks), func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) })
}

// sides are the steps to the four voxels beside one.
var sides = [4]world.Pos{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}

func under(p world.Pos) world.Pos { return world.Pos{p[0], p[1], p[2] - 1} }
func over(p world.Pos) world.Pos  { return world.Pos{p[0], p[1], p[2] + 1} }

func atHeight(p world.Pos, z int32) world.Pos { return world.Pos{p[0], p[1], z} }

// apart returns the square of the level distance between two voxels.
func apart(a, b world.Pos) int64 {
	x, y := int64(a[0]-b[0]), int64(a[1]-b[1])
	return x*x + y*y
}
