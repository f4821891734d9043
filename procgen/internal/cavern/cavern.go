// Package cavern turns caves into voxels. It generates the caverns, which are endless rock with a great hall at the origin,
// and carves the limestone's caves out of its land. Version 1 of the caverns has its chambers on a grid, and is frozen.
// The others dig what package cavenet plans.
//
// The smooth shape of the caves is sampled every eight voxels. Bumps are added
// every four, ledges and terraces at every height, and the voxels between are
// interpolated. Dripstone, boulders and crystals are solids drawn over that,
// and vaults are built over those.
//
// At levels 1 and 2 a cell is solid if any voxel in it is, though level 2 leaves out the ornaments of passages. Levels 3 and 4 keep
// only air that is well clear of the walls, and from level 5 all is rock. Loose rock is removed at level 0 alone.
package cavern

import (
	"sync"

	"karst/internal/memo"
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// Config is all that the voxels depend on. Lengths are in voxels.
type Config struct {
	Seed                         fixed.Seed
	HallLength, HallHeight       int
	TunnelWidth                  int
	ChamberPercent               int
	RoughPercent, LedgePercent   int
	DripstonePercent, OrePercent int
	WaterDepth, VaultPercent     int
	Materials                    [Roles]world.MaterialID
}

// A Generator makes the chunks of one cavern. It is safe for concurrent use.
type Generator struct {
	Config
	siteSeed, wallSeed, ribSeed, floorSeed fixed.Seed

	*dug   // nil in version 1
	ids    [allRoles]world.MaterialID
	hand   int // 1, or -1 to mirror the hall of version 1
	strata strata
	owner  memo.Owner
	// buried holds the chunks without a cave, by level and by height within the beds' period.
	buried [lastOpenLevel + 2][period / world.ChunkSize]*world.Chunk
}

var sites = memo.NewTable[fixed.Vec, site](1 << 12)

const (
	// lastExactLevel is the coarsest level that is reduced from the voxels themselves.
	lastExactLevel = 2
	// lastOpenLevel is the coarsest level whose cells fit into a chamber.
	lastOpenLevel = 4
)

// New returns version 1 of the generator for a config.
func New(c Config) *Generator {
	g := &Generator{Config: c, owner: memo.NewOwner(), siteSeed: c.Seed.Fork(1), wallSeed: c.Seed.Fork(2), ribSeed: c.Seed.Fork(3), floorSeed: c.Seed.Fork(4)}
	g.hand = 2*c.Seed.Fork(6).Rand().Range(0, 1) - 1
	copy(g.ids[:], c.Materials[:])
	g.strata.lay(c.Seed.Fork(5), c.LedgePercent)
	for level := range g.buried {
		for z := range g.buried[level] {
			var b world.Builder
			for i := range world.ChunkBricks {
				middle := (z*world.ChunkSize + int(world.BrickCorner(i)[2]) + world.BrickSize/2) << level
				b.Set(i, world.UniformBrick(c.Materials[g.strata.buried[middle%period/world.BrickSize]]))
			}
			g.buried[level][z] = b.Chunk()
		}
	}
	return g
}

// A canvas is the working memory for one chunk.
type canvas struct {
	*Generator
	raster.Frame
	hollows  []*hollow
	air      raster.Layer
	solid    raster.Layer // cells with some rock, in bricks that may have air
	skin     raster.Layer // cells in or near the air
	floor    raster.Layer
	bodies   [stream - rubble]raster.Layer // ornaments that stand in the air
	veins    [len(ores)]raster.Layer
	vaults   []*csg.Drawing
	wet, lit []*hollow // those of the hollows that hold water, and that daylight reaches
	land     []world.Part
	sifter
	parts []world.Part
}

var canvases = sync.Pool{New: func() any {
	return &canvas{sifter: sifter{beyond: map[fixed.Vec]*rockBrick{}, seen: map[fixed.Vec]uint64{}}}
}}

// Untouched is never true, because the rock has no end.
func (g *Generator) Untouched(world.ChunkKey) bool { return false }

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	buried := g.buried[min(key.Level, lastOpenLevel+1)][key.Pos[2]&(period/world.ChunkSize-1)]
	if key.Level > lastOpenLevel {
		return buried
	}
	return g.Carve(key, buried)
}

// Carve opens the caves in a chunk of rock or of land.
func (g *Generator) Carve(key world.ChunkKey, buried *world.Chunk) *world.Chunk {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.Generator, c.Frame = g, raster.FrameOf(key)
	c.hollows, c.vaults = c.hollows[:0], c.vaults[:0]
	near := c.Box.Grow(1)
	g.eachSite(&near, func(s *site) {
		c.hollows = s.appendHollows(c.hollows, &near)
		if s.portal != nil && key.Level <= lastExactLevel {
			if box := s.vaultBox(); box.Overlaps(&c.Box) {
				g.furnish(s)
				c.vaults = append(c.vaults, s.vault)
			}
		}
	})
	chunk := c.caves(buried)
	for _, vault := range c.vaults {
		chunk = vault.Generate(key).Over(chunk)
	}
	return chunk
}

// caves opens the canvas's hollows in unbroken rock.
func (c *canvas) caves(buried *world.Chunk) *world.Chunk {
	if len(c.hollows) == 0 {
		return buried
	}
	for _, l := range [...]*raster.Layer{&c.air, &c.solid, &c.skin, &c.floor} {
		l.Clear()
	}
	if !c.excavate(c.hollows, fixed.Vec{}, world.ChunkSize<<c.Level) {
		return buried
	}
	if c.Level == 0 {
		c.uncut = buried
		c.dropFlakes()
	}
	c.drawOrnaments()
	c.sortHollows()
	return c.paint(buried)
}

func (c *canvas) drawOrnaments() {
	for i := range c.bodies {
		c.bodies[i].Clear()
	}
	for i := range c.veins {
		c.veins[i].Clear()
	}
	if c.Level > lastExactLevel {
		return
	}
	c.eachSite(&c.Box, func(s *site) {
		if c.Level == lastExactLevel && (s.passage.Points != nil || c.outdoors() && s.room.Kind != cavenet.Porch) {
			return // nobody sees so far along a passage, or into the land
		}
		ornaments := c.furnish(s)
		for i := range ornaments {
			o := &ornaments[i]
			if !o.box.Overlaps(&c.Box) {
				continue
			}
			if k, ok := o.solid.(*crystal); ok {
				c.drawCrystal(k)
			} else if o.use == vein {
				c.veins[(o.role-amber)/oreTones].AddSolid(&c.Frame, o.solid)
			} else {
				c.bodies[o.role-rubble].AddSolid(&c.Frame, o.solid)
			}
		}
	})
}
