// Package planet generates a round world about the origin, from an asteroid to the Earth.
//
// The ground's height and climate are functions of direction. Tiles sample them on the charts of a cube's six faces, at one level of
// detail each, and a chunk's cells look up the tile under them. Trees, boulders and caves are balls, laid out in the frame of the local up.
//
// Each level leaves out the relief that is under six of its cells long, and a cell is solid if the ground reaches any part of it.
// From level 4 woods are a raised canopy and there are no caves. From level 5 the sea is two cells deep, in four colours by its depth.
package planet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// Radii, in voxels.
const (
	LeastRadius = 16
	// caveRadius is that under which a world has no room for caves or boulders.
	caveRadius = 200
	// wholeRadius is that up to which all of a world is its home region.
	wholeRadius = 500
	// asteroidRadius is that under which a world holds no sea or air, and always has craters.
	asteroidRadius = 1000
	EarthRadius    = 63_710_000
)

// Config is all that the voxels depend on.
type Config struct {
	Seed                                         fixed.Seed
	Radius                                       int // of the sea's level, in voxels
	SeaPercent, IcePercent                       int // of the whole surface
	ContinentPercent, ReliefPercent, AirPercent  int // of the Earth's, to scale
	MoisturePercent, WoodsPercent, CraterPercent int
	CavePercent                                  int
	Materials                                    [Roles]world.MaterialID
}

func (c *Config) asteroid() bool { return c.Radius < asteroidRadius }

func (c *Config) wet() bool { return c.SeaPercent > 0 && c.airy() }

func (c *Config) airy() bool { return c.AirPercent > 0 && !c.asteroid() }

func (c *Config) craters() int {
	if c.asteroid() {
		return 60 + c.CraterPercent*2/5
	}
	return c.CraterPercent
}

// A Generator makes the chunks of one planet. It is safe for concurrent use.
type Generator struct {
	Config
	relief
	owner                  memo.Owner
	speckle, lots, hollows fixed.Seed
	whole                  span // of all the ground
	tallest                int  // voxels that a prop may stand over it
	homeCave               *cave
}

// New returns the generator for a config.
func New(c Config) *Generator {
	if c.asteroid() {
		c.IcePercent = max(c.IcePercent-10, 0) * 10 / 9 // the Earth's share is none
	}
	if c.Radius < caveRadius {
		c.CavePercent = 0
	}
	g := &Generator{
		Config: c, relief: newRelief(&c), owner: memo.NewOwner(),
		speckle: c.Seed.Fork(-2), lots: c.Seed.Fork(-3), hollows: c.Seed.Fork(-4), tallest: tallestStone,
	}
	if c.airy() && c.WoodsPercent > 0 {
		g.tallest = tallestTree
	}
	g.whole.lo, g.whole.hi = g.within(top, 2*unit)
	g.homeCave = g.planHomeCave()
	return g
}

// Globe implements [world.Rounded].
func (g *Generator) Globe() world.Globe {
	globe := world.Globe{Radius: float64(g.Radius), Land: g}
	if g.airy() {
		// The Earth's air thins by e in 8 km, and a small world's in a thirtieth of its radius.
		globe.Air = float64(83_000*g.Radius/(g.Radius+2_400_000)*g.AirPercent) / 100
	}
	return globe
}

// Elevation implements [world.Land].
func (g *Generator) Elevation(up mgl64.Vec3) float64 {
	part := func(c float64) int { return int(math.Round(c * unit)) }
	return float64(g.ground(direction(fixed.Vec{X: part(up[0]), Y: part(up[1]), Z: part(up[2])}))) / voxel
}

// charted reports whether the planet is wide enough, in cells of a level, for a brick to take its chart as flat.
func (g *Generator) charted(level int) bool { return g.Radius>>level >= 32 }

// squaresUnder yields those of the tiles that a chunk, or any finer one within it, may take its ground or its props from.
func (g *Generator) squaresUnder(f *raster.Frame, yield func(square)) {
	g.under(f.Box.Grow(widestProp+2<<f.Level), postShift(f.Level)+tileShift, 16<<f.Level, yield)
}

// spanUnder returns bounds on the ground about a chunk, at its level and all finer ones.
func (g *Generator) spanUnder(f *raster.Frame) span {
	if !g.charted(f.Level) {
		return g.whole
	}
	all := span{math.MaxInt, math.MinInt}
	g.squaresUnder(f, func(q square) {
		s := g.spanOf(q)
		all = span{min(all.lo, s.lo), max(all.hi, s.hi)}
	})
	return all
}

// sky returns the height over which a level has nothing, given the highest ground.
func (g *Generator) sky(ground, level int) int {
	margin := 2 * voxel << level // coarse cells err towards solid
	if g.wet() && ground < 0 {
		return margin
	}
	return ground + g.tallest*voxel + margin
}

// Untouched reports that a chunk and all within it are open sky.
func (g *Generator) Untouched(key world.ChunkKey) bool {
	f := raster.FrameOf(key)
	lowest, _ := g.heights(&f.Box)
	switch {
	case lowest > g.sky(g.whole.hi, key.Level):
		return true
	case lowest < g.whole.lo || lowest < 0 && g.wet() || !g.charted(key.Level):
		return false
	}
	open := true
	g.squaresUnder(&f, func(q square) { open = open && g.openOver(q, lowest, key.Level) })
	return open
}

// openOver reports that a level has nothing over a height in a square. In doubt it asks about each quarter, whose
// bounds are about twice as close, down to the squares between a tile's sparse samples.
func (g *Generator) openOver(q square, height, level int) bool {
	switch s := g.spanOf(q); {
	case height > g.sky(s.hi, level):
		return true
	case height <= g.sky((s.lo+s.hi)/2, level) || int(q.shift) == postShift(level)+sparseShift:
		return false
	}
	for n := range int32(4) {
		if !g.openOver(square{q.face, q.shift - 1, 2*q.i + n&1, 2*q.j + n>>1}, height, level) {
			return false
		}
	}
	return true
}

// bedrock returns the height under which a level is all rock but for caves, given the lowest ground.
func bedrock(ground, level int) int {
	return ground - ((thickestTurf+4)<<level+glacierDepth)*voxel
}

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	f, rock := raster.FrameOf(key), world.UniformChunk(g.Materials[Rock])
	lowest, highest := g.heights(&f.Box)
	switch {
	case g.Untouched(key):
		return nil
	case highest < bedrock(g.whole.lo, key.Level)-caveReach*voxel:
		return rock
	}
	ground := g.spanUnder(&f)
	var caves []*cave
	if key.Level <= lastPropLevel {
		caves = g.cavesNear(f.Box)
	}
	buried := highest < bedrock(ground.lo, key.Level)
	switch {
	case buried && len(caves) == 0:
		return rock
	case g.wet() && highest < -seaSkin(key.Level) && lowest > ground.hi+2*voxel<<key.Level:
		return world.UniformChunk(g.Materials[seaBody(key.Level)])
	}
	c := newCanvas(g, &f, ground)
	defer c.release()
	for _, cave := range caves {
		c.drawCave(cave)
	}
	if key.Level <= lastPropLevel && highest > ground.lo-sunken*voxel && (ground.hi > 0 || !g.wet()) {
		c.drawProps()
	}
	return c.chunk()
}
