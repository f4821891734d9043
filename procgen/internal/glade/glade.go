// Package glade generates an endless forest with clearings and ponds, for
// voxels of 5 cm.
//
// The land is a height field. All that stands on it is made of pieces: limbs,
// which are swept balls, and sprites, which are small models kept as rows of
// bits. Each tree grows a skeleton of its own and hangs sprites of leaves on it.
//
// Unlike the land, foliage does not err towards solid at coarse levels, or the forest would close up with distance.
package glade

import (
	"math/bits"
	"slices"
	"sync"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// Config is all that the voxels depend on. Lengths are in voxels.
type Config struct {
	Seed                              fixed.Seed
	TreePercent, SizePercent          int
	ConiferPercent, AutumnPercent     int
	UndergrowthPercent, FlowerPercent int
	PondRadius, HillHeight            int
	Materials                         [Roles]world.MaterialID
}

// A Generator makes the chunks of one forest. It is safe for concurrent use.
type Generator struct {
	Config
	scene
	seeds [streams]fixed.Seed
	owner memo.Owner
}

// These hold what one view needs: up to 60 MB for each table of trees, and 100 MB for the tiles.
var (
	nearTrees = memo.NewTable[[2]int, tree](1 << 12)
	farTrees  = memo.NewTable[[2]int, tree](1 << 13) // with only the pieces of lastSpriteLevel
	tiles     = memo.NewTable[world.ChunkKey, tile](1 << 12)
)

// The random fields and streams.
const (
	hillSeed = iota
	swellSeed
	clearingSeed
	lushSeed
	standSeed
	driftSeed
	speckleSeed
	treeSeed
	herbSeed
	shrubSeed
	sceneSeed
	streams
)

// The coarsest level that shows each kind of thing.
const (
	lastHerbLevel   = 1
	lastShrubLevel  = 2
	lastSpriteLevel = 3                    // beyond it a crown is a few plain masses
	lastTreeLevel   = world.MaxStreamLevel // beyond it the canopy is part of the land
)

// New returns the generator for a config.
func New(c Config) *Generator {
	g := &Generator{Config: c, owner: memo.NewOwner()}
	for i := range g.seeds {
		g.seeds[i] = c.Seed.Fork(i)
	}
	g.compose()
	return g
}

// Untouched reports that a chunk and all within it are open sky.
func (g *Generator) Untouched(key world.ChunkKey) bool {
	f := raster.FrameOf(key)
	half := world.ChunkSize << key.Level / 2
	return f.Box.Min.Z > g.hills(f.Box.Min.X+half, f.Box.Min.Y+half, half*3/2+lattice<<key.Level)/voxel+highestBank+tallestTree
}

// A canvas is the working memory for one chunk.
type canvas struct {
	level  int
	corner fixed.Vec // cells
	layers [Roles]raster.Layer
	parts  []world.Part
}

const _ = uint64(1) << (Roles - 1) // a word has a bit for each role

var canvases = sync.Pool{New: func() any { return new(canvas) }}

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	if g.Untouched(key) {
		return nil
	}
	t, f := g.tile(key), raster.FrameOf(key)
	bottom := f.Box.Min.Z >> key.Level
	switch {
	case bottom >= t.top:
		return nil
	case bottom+world.ChunkSize <= t.plain:
		return world.UniformChunk(g.Materials[soil])
	}
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.level, c.corner = key.Level, cellOf(f.Box.Min, key.Level)
	for i := range c.layers {
		c.layers[i].Clear()
	}
	if bottom < t.landTop {
		c.drawLand(t)
	}
	reach := f.Box.Grow(slack(key.Level))
	for _, p := range t.pieces {
		if p.meets(2, reach.Min.Z, reach.Max.Z) {
			c.draw(p)
		}
	}
	var drawn [world.ChunkBricks]uint64 // a bit for each role
	for role := range c.layers {
		for i := range c.layers[role].Bricks {
			drawn[i] |= 1 << role
		}
	}
	var b world.Builder
	for i, roles := range &drawn {
		if roles != 0 {
			b.Set(i, c.brick(i, roles, &g.Materials))
		}
	}
	return b.Chunk()
}

func cellOf(p fixed.Vec, level int) fixed.Vec {
	return fixed.Vec{X: p.X >> level, Y: p.Y >> level, Z: p.Z >> level}
}

// slack is how far, in voxels, rounding to a level's cells may move a piece.
func slack(level int) int { return 2<<level - 2 }

// brick gives each cell of a brick the greatest role that was drawn in it.
func (c *canvas) brick(i int, roles uint64, materials *[Roles]world.MaterialID) *world.Brick {
	c.parts = c.parts[:0]
	var taken world.Mask
	for roles != 0 {
		role := Role(bits.Len64(roles) - 1)
		roles &^= 1 << role
		m := c.layers[role].Mask(i)
		m.AndNot(&taken)
		taken.Or(m)
		if marks := barkMarks(role); marks != nil && c.level <= 1 {
			dark := *m
			dark.And(&marks[i])
			m.AndNot(&dark)
			c.parts = append(c.parts, world.Part{Material: materials[role+1], Mask: dark})
		}
		c.parts = append(c.parts, world.Part{Material: materials[role], Mask: *m})
	}
	slices.Reverse(c.parts) // in the usual table they are then sorted
	return world.BrickOf(c.parts)
}

// A pattern is a bit for each cell of a chunk, and repeats with the chunks.
type pattern [world.ChunkBricks]world.Mask

func weave(marked func(x, y, z int) bool) func() *pattern {
	return sync.OnceValue(func() *pattern {
		var t pattern
		for p := range world.Cube(world.Pos{}, world.ChunkSize).Positions {
			if marked(int(p[0]), int(p[1]), int(p[2])) {
				t[world.BrickIndex(p)].Set(p)
			}
		}
		return &t
	})
}

var (
	furrows = weave(func(x, y, z int) bool {
		strip := fixed.Seed(1).At(x>>1, y>>1, 0)
		return strip.At(0, 0, (z+int(strip&15))>>4&3)%100 < 40
	})
	dashes = weave(func(x, y, z int) bool { return fixed.Seed(2).At((x+z)>>2&15, (y+z/2)>>2&15, z)%100 < 13 })
)

// barkMarks returns the cells in which a role gives way to the next, its dark tone, or nil if it is no bark.
func barkMarks(role Role) *pattern {
	switch role {
	case bark, spruceBark:
		return furrows()
	case birchBark:
		return dashes()
	}
	return nil
}
