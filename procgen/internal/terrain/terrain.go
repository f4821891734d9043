// Package terrain generates endless land: river valleys, cliffs and mountain ranges,
// or the shape of a heightmap, with soil, woods, water, snow and caves.
//
// The land is a height field. A tile holds its columns, and a chunk is painted from
// them, from the tile's props and from its cave, 64 cells of a column at a time.
//
// At level 1 a column is as high as the highest of its voxels' columns, and at level 2 as its highest corner. Coarser levels add
// a margin to that, so that few cliffs poke through. From level 4 there are no caves, and a tree is one column of cells.
package terrain

import (
	"sync/atomic"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A Role is a use that the generator has for a material.
type Role uint8

// The roles.
const (
	Rock Role = iota // all that is buried
	PaleBed
	WarmBed
	GreyBed
	DarkBed
	Scree
	Soil
	Clay
	Sand
	Silt
	DeepGrass
	Grass
	LightGrass
	DryGrass
	Snow
	Water
	Reed
	WhiteFlower
	YellowFlower
	PurpleFlower
	Bark
	DarkNeedles
	Needles
	LightNeedles
	Leaves
	LightLeaves
	AmberLeaves
	GoldLeaves
	Crystal
	Roles // how many there are
)

// bareRock is the cover of a column whose beds show.
const bareRock = PaleBed

// Config is all that the voxels depend on. Lengths are in voxels.
type Config struct {
	Seed                                    fixed.Seed
	HillHeight, CliffHeight, MountainHeight int
	RiverWidth, PondPercent                 int
	// Map, if any, gives the land's shape in place of the five above.
	Map                 *Heightmap
	MapScale, MapHeight int
	// So does Plateau. Nothing grows near the boxes in plan that Openings finds in a box, and
	// broad-leaved trees grow Broadleaves voxels higher than usual.
	Plateau                    *Plateau
	Openings                   func(fixed.Box) []fixed.Box
	Broadleaves                int
	WaterLevel, SnowLine       int // above the usual level of water
	ForestPercent, CavePercent int
	Materials                  [Roles]world.MaterialID
}

// A shape gives the height of land at a point, or a bound on it over a patch.
type shape interface{ height(p patch) int }

// A Generator makes the chunks of one landscape. It is safe for concurrent use.
type Generator struct {
	Config
	shape
	owner         memo.Owner
	hand          int // -1 if the opening scene is mirrored
	datum         int // the height that the shape counts from, in voxels
	water, snow   int // heights in voxels; the first is the lowest air over water
	summit        int // no land is higher
	meadows       [3]octave
	woods         [2]octave
	dip, blooms   octave
	speckle, lots fixed.Seed
	strata        strata
	clearing      mound    // no tree hides the opening view
	groves        [2]mound // and these frame it
	caves         [64]atomic.Pointer[cave]
}

// seaDepth is the usual depth of water over a heightmap's black, in voxels.
const seaDepth = 8

// New returns the generator for a config.
func New(c Config) *Generator {
	octave := func(n, wavelength int) octave { return newOctave(c.Seed.Fork(n), wavelength) }
	g := &Generator{
		Config: c, owner: memo.NewOwner(), hand: 2*c.Seed.Fork(6).Rand().Range(0, 1) - 1,
		speckle: c.Seed.Fork(2), lots: c.Seed.Fork(3), strata: newStrata(c.Seed.Fork(4)), dip: octave(7, 240), blooms: octave(8, 70),
	}
	g.meadows[0], g.meadows[1], g.meadows[2], g.woods[0], g.woods[1] = octave(9, 640), octave(10, 130), octave(11, 29), octave(12, 1300), octave(13, 290)
	sea := 0
	switch {
	case c.Plateau != nil:
		g.shape = c.Plateau
	case c.Map != nil:
		g.shape, sea = &mapped{c.Map, c.MapScale, c.MapHeight}, seaDepth
	default:
		g.shape, g.clearing = newRelief(c, g.hand), moundInView(g.hand, 20, 90, 520)
		g.groves = [...]mound{moundInView(g.hand, -200, 170, 130), moundInView(g.hand, 170, 90, 80)}
		// The water lies between cells of the finer levels, or it would have a step where they meet.
		g.datum = -(g.height(patch{}) >> 4) &^ 7
	}
	g.water, g.snow, g.summit = g.datum+sea+c.WaterLevel, g.datum+sea+c.SnowLine, g.land(patch{reach: 1 << 20})
	return g
}

// land is the shape's height in the world.
func (g *Generator) land(p patch) int { return g.height(p) + g.datum*voxel }

// Ground returns the height of the land at a place, to within a voxel.
func (g *Generator) Ground(x, y int) int { return g.land(patch{x: x, y: y}) >> 4 }

// bound returns the highest that land may be within a margin of a chunk if side is 1, and the lowest if it is -1.
func (g *Generator) bound(f *raster.Frame, margin, side int) int {
	half := world.ChunkSize << f.Level / 2
	// Two voxels more cover the rounding of every term.
	return g.land(patch{f.Box.Min.X + half, f.Box.Min.Y + half, side * (half + margin)}) + side*2*voxel
}

// Untouched reports that a chunk and all within it are open sky.
func (g *Generator) Untouched(key world.ChunkKey) bool {
	f := raster.FrameOf(key)
	bottom := (f.Box.Min.Z-tallestProp)*voxel - allowance(key.Level)
	return f.Box.Min.Z >= g.water+tallestReed && (bottom > g.summit+2*voxel || bottom >= g.bound(&f, widestProp, 1))
}

// overLand is a closer and slower test than Untouched, for one chunk. It spares a survey where only the sky is wanted.
func (g *Generator) overLand(f *raster.Frame) bool {
	const parts = 4 // along each side
	half := world.ChunkSize << f.Level / parts / 2
	bottom := (f.Box.Min.Z-tallestProp)*voxel - allowance(f.Level)
	for i := range parts * parts {
		part := patch{f.Box.Min.X + (i%parts*2+1)*half, f.Box.Min.Y + (i/parts*2+1)*half, half + widestProp}
		if bottom < g.land(part)+2*voxel {
			return false
		}
	}
	return f.Box.Min.Z >= g.water+tallestReed
}

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	f, rock := raster.FrameOf(key), world.UniformChunk(g.Materials[Rock])
	cave := g.caveAt(f.Box.Min.X, f.Box.Min.Y, key.Level)
	if cave != nil && !cave.box.Overlaps(&f.Box) {
		cave = nil
	}
	if cave == nil && (f.Box.Max.Z+1+deepest<<key.Level)*voxel <= g.bound(&f, 0, -1) {
		return rock
	}
	if g.Untouched(key) || g.overLand(&f) {
		return nil
	}
	t, bottom := g.tile(key), int(key.Pos[2])*world.ChunkSize
	switch {
	case bottom >= t.sky:
		return nil
	case bottom+world.ChunkSize <= t.rock && cave == nil:
		return rock
	}
	c := newCanvas(&f)
	defer c.release()
	if cave != nil {
		g.paintCave(c, t, cave)
	}
	g.paintGround(c, t, cave != nil)
	for i := range t.props {
		c.stamp(&t.props[i])
	}
	g.paintWater(c, t)
	return c.chunk(&g.Materials)
}

// paintGround paints the columns of a tile. Unless it is hollow, bricks that are all rock are set whole.
func (g *Generator) paintGround(c *canvas, t *tile, hollow bool) {
	for i, e := range t.bricks {
		if e.top <= c.bottom {
			continue
		}
		x0, y0, buried := i&7*world.BrickSize, i>>3*world.BrickSize, uint64(0)
		if !hollow {
			buried = c.bury(i&7, i>>3, e.rock)
		}
		for y := y0; y < y0+world.BrickSize; y++ {
			for x := x0; x < x0+world.BrickSize; x++ {
				if c.taken[y][x] |= buried; buried == ^uint64(0) {
					continue
				}
				column := &t.columns[y][x]
				top := int(column.top)
				under := top - int(column.thickness)
				if cover := c.between(under, top); column.cover == bareRock {
					g.strata.paint(c, x, y, int(column.dip), cover)
				} else {
					c.paint(x, y, column.cover, cover)
				}
				if soil := int(column.soil); soil > 0 {
					c.paint(x, y, Soil, c.between(under-(soil+1)/2, under))
					c.paint(x, y, Clay, c.between(under-soil, under))
				}
				c.paint(x, y, Rock, c.below(under))
				if column.tall > 0 {
					c.paint(x, y, column.plant, c.between(top, top+int(column.tall)))
				}
			}
		}
	}
}

// waterTop is the lowest cell of a level that is over water.
func (g *Generator) waterTop(level int) int { return (g.water + 1<<level - 1) >> level }

func (g *Generator) paintWater(c *canvas, t *tile) {
	top := g.waterTop(c.Level)
	if !t.wet || top <= c.bottom {
		return
	}
	for y := range t.columns {
		for x := range t.columns[y] {
			c.paint(x, y, Water, c.between(int(t.columns[y][x].top), top))
		}
	}
}
