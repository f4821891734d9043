// Package terrain generates endless land: hills, cliffs and mountain ranges,
// with grass over soil over rock, and snow on the heights.
package terrain

import (
	"sync/atomic"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A Role is a use that the generator has for a material.
type Role uint8

// The roles.
const (
	Rock Role = iota
	Crag      // the pale beds of bare rock; the others are Rock
	Scree
	Soil
	Grass
	DeepGrass
	DryGrass
	Snow
	Roles // how many there are
)

// Config is all that the voxels depend on. Heights are in voxels.
type Config struct {
	Seed                                    fixed.Seed
	HillHeight, CliffHeight, MountainHeight int
	SnowLine                                int
	Materials                               [Roles]world.MaterialID
}

// A Generator makes the chunks of one landscape. It is safe for concurrent use.
type Generator struct {
	Config
	relief        relief
	meadows       [2]octave
	speckle, beds fixed.Seed
	scene         scene
	datum         int // puts the land at the origin at height 0
	summit        int // no land is higher
	tiles         [256]atomic.Pointer[tile]
}

// New returns the generator for a config.
func New(c Config) *Generator {
	g := &Generator{
		Config: c, relief: newRelief(c.Seed.Fork(1)), speckle: c.Seed.Fork(2), beds: c.Seed.Fork(3),
		meadows: [2]octave{newOctave(c.Seed.Fork(4), 700), newOctave(c.Seed.Fork(5), 130)},
		scene:   newScene(2*c.Seed.Fork(6).Rand().Range(0, 1) - 1),
	}
	g.datum = g.height(patch{})
	g.summit = g.height(patch{reach: 1 << 20})
	return g
}

// Ground returns the height of the land at a place, to within a voxel.
func (g *Generator) Ground(x, y int) int { return g.height(patch{x: x, y: y}) >> 4 }

// bound returns the highest that land may be under a chunk if side is 1, and the lowest if it is -1.
func (g *Generator) bound(f *raster.Frame, side int) int {
	half := world.ChunkSize << f.Level / 2
	// A voxel more covers the rounding of every term.
	return g.height(patch{f.Box.Min.X + half, f.Box.Min.Y + half, side * half}) + side*voxel
}

// Untouched reports that a chunk and all within it are open sky.
func (g *Generator) Untouched(key world.ChunkKey) bool {
	f := raster.FrameOf(key)
	bottom := f.Box.Min.Z*voxel - allowance(key.Level)
	return bottom > g.summit+voxel || bottom >= g.bound(&f, 1)
}

// deepest is the most cells of cover and soil that a column has.
const deepest = 48

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	f, rock := raster.FrameOf(key), world.UniformChunk(g.Materials[Rock])
	if (f.Box.Max.Z+1+deepest<<key.Level)*voxel+maxDent <= g.bound(&f, -1) {
		return rock
	}
	if g.Untouched(key) {
		return nil
	}
	t, bottom := g.tile(key), key.Pos[2]*world.ChunkSize
	switch {
	case bottom >= t.top:
		return nil
	case bottom+world.ChunkSize <= t.rock:
		return rock
	}
	var b world.Builder
	for i := range world.ChunkBricks {
		at := world.BrickCorner(i)
		switch e, z := t.bricks[at[1]>>3][at[0]>>3], bottom+at[2]; {
		case z+world.BrickSize <= e.rock:
			b.Set(i, rock.Brick(i))
		case z < e.top:
			b.Set(i, g.brick(t, world.Pos{at[0], at[1], z}))
		}
	}
	return b.Chunk()
}

// below holds the lowest n cells of the first column of a brick, as its lower and upper word.
var below = func() (table [world.BrickSize + 1][2]uint64) {
	for n := range world.BrickSize {
		table[n+1] = table[n]
		table[n+1][n>>2] |= 1 << (n & 3 * 16)
	}
	return table
}()

// brick makes the brick at X and Y within a tile, and at a height in cells.
func (g *Generator) brick(t *tile, at world.Pos) *world.Brick {
	var parts [Roles]world.Part
	under := func(height int32) *[2]uint64 { return &below[max(0, min(height-at[2], world.BrickSize))] }
	for y := range int32(world.BrickSize) {
		for x, c := range t.columns[at[1]+y][at[0]:][:world.BrickSize] {
			rock, soil, top := under(c.rock), under(c.soil), under(c.top)
			word, shift := (x>>2|int(y)>>2<<1)&3, (x&3|int(y)&3<<2)&15
			for half := range 2 {
				parts[Rock].Mask[word+4*half] |= rock[half] << shift
				parts[Soil].Mask[word+4*half] |= (soil[half] &^ rock[half]) << shift
				parts[c.cover].Mask[word+4*half] |= (top[half] &^ soil[half]) << shift
			}
		}
	}
	if crag := &parts[Crag].Mask; !crag.Empty() {
		for z := range world.BrickSize {
			if g.darkBed((int(at[2]) + z) << t.key.Level) {
				for word := z & 4; word < z&4+4; word++ {
					bed := crag[word] & (0xffff << (z & 3 * 16))
					crag[word] &^= bed
					parts[Rock].Mask[word] |= bed
				}
			}
		}
	}
	for role := range parts {
		parts[role].Material = g.Materials[role]
	}
	return world.BrickOf(parts[:])
}

// darkBed reports whether bare rock is of the darker kind at a height in voxels.
func (g *Generator) darkBed(z int) bool {
	thick, thin := g.beds.Shaft(0, 0), g.beds.Shaft(fixed.One, 0)
	return 2*thick.At(z*fixed.One/70)+thin.At(z*fixed.One/6) > 0
}
