// Package limestone generates a plateau between river gorges, and under it the caves that its water dug.
//
// Package terrain makes the land, cavenet plans the caves and cavern carves them. This one says where the water
// comes in and goes out. Heights count from the rivers' surface.
//
// Levels 1 and 2 have a solid cell wherever a cave's wall has a voxel, and from level 2 only porches have ornaments.
// Level 3 keeps only air that is well clear of the walls, with no water. From level 4 there are no caves.
package limestone

import (
	"sync"

	"karst/internal/memo"
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/cavern"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/terrain"
	"karst/world"
)

// Config is all that the voxels depend on. Lengths are in voxels.
type Config struct {
	Seed                                    fixed.Seed
	SizePercent, Depth                      int
	BranchPercent, LoopPercent, MazePercent int
	WetPercent, MistPercent, WalkPercent    int
	DripstonePercent, GlowWormPercent       int
	SinkholePercent, ForestPercent          int
	Pins                                    []world.GeneratorPin
	Materials                               [Roles]world.MaterialID
}

// A Generator makes the chunks of one landscape. It is safe for concurrent use.
type Generator struct {
	Net         *cavenet.Net
	owner       memo.Owner
	ground      *ground
	land        *terrain.Generator
	caves       *cavern.Generator
	mistPercent int
}

const (
	// gap is the height between two levels, in voxels.
	gap = 128
	// lastOpenLevel is the coarsest level that shows caves.
	lastOpenLevel = 3
)

// New returns the generator for a config.
func New(c Config) (*Generator, error) {
	if err := cavenet.CheckPins(c.Pins); err != nil {
		return nil, err
	}
	// The first spring faces roughly south, so that the sun shines into it.
	plateau := terrain.NewPlateau(c.Seed.Fork(1), c.Seed.Fork(2).Rand().Spread(26), c.Depth, 2*cavenet.Width, c.SinkholePercent)
	g := &Generator{owner: memo.NewOwner(), ground: &ground{plateau, c.Seed.Fork(3), int(uint64(c.Seed) % 60), c.SizePercent}, mistPercent: c.MistPercent * min(c.WetPercent, 1)}
	g.Net = cavenet.New(cavenet.Config{
		Seed: c.Seed.Fork(4), Ground: g.ground, Frame: plateau.Frame, Pins: c.Pins,
		Levels: (c.Depth-190)/gap + 1, Gap: gap, Half: 20 * c.SizePercent / 100, Tallest: 78, Ceiling: c.Depth + 30, RoomPercent: c.SizePercent,
		BranchPercent: c.BranchPercent, LoopPercent: c.LoopPercent, MazePercent: c.MazePercent, WalkPercent: c.WalkPercent,
		StreamPercent: c.WetPercent, PoolDepth: min(c.WetPercent, 1) * (4 + c.WetPercent/50),
	})
	g.land = terrain.New(terrain.Config{
		Seed: c.Seed.Fork(5), Plateau: plateau, Openings: g.Net.Openings, Broadleaves: c.Depth,
		SnowLine: 1 << 14, ForestPercent: c.ForestPercent, Materials: landMaterials(&c.Materials),
	})
	under := caveMaterials(&c.Materials)
	under.DripstonePercent, under.GlowWormPercent, under.Views = c.DripstonePercent, c.GlowWormPercent, sync.OnceValue(g.caveViews)
	under.Chunk = g.uncut
	g.caves = cavern.NewUnderLand(g.Net, under)
	return g, nil
}

// Untouched reports that a chunk and all within it are open sky.
func (g *Generator) Untouched(key world.ChunkKey) bool { return g.land.Untouched(key) }

// lands keeps the latest chunks of level 0 before they are carved, since the search for loose rock reads a chunk's neighbours.
var lands = memo.NewTable[world.ChunkKey, *world.Chunk](1 << 11)

// uncut returns the land with no caves.
func (g *Generator) uncut(key world.ChunkKey) *world.Chunk {
	if key.Level > 0 {
		return g.land.Chunk(key)
	}
	place := int(key.Pos[0]&15 | key.Pos[1]&15<<4 | key.Pos[2]&7<<8)
	if kept := lands.Find(g.owner, place, key); kept != nil {
		return *kept
	}
	return *lands.Keep(g.owner, place, key, new(g.land.Chunk(key)))
}

// Chunk makes one chunk.
func (g *Generator) Chunk(key world.ChunkKey) *world.Chunk {
	land := g.uncut(key)
	if key.Level > lastOpenLevel || land == nil && (key.Level > 1 || g.Untouched(key)) {
		return land
	}
	return g.caves.Carve(key, land)
}
