package mesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"karst/scene"
	"karst/vox/mesh/internal/coat"
	"karst/world"
)

// Format is a kind of file that can be exported.
type Format int

// The formats.
const (
	GLB Format = iota
	OBJ
)

// Extension returns the end of such a file's name.
func (f Format) Extension() string {
	if f == OBJ {
		return ".obj"
	}
	return ".glb"
}

// The range of an export's options.
const (
	MinTile     = 64 // voxels
	DefaultTile = 128
	MaxTile     = 512
	MaxLevels   = 3
)

// Engine is a program whose ways a GLB follows.
type Engine int

// The engines.
const (
	AnyEngine Engine = iota
	Godot
	Unity
	Unreal
	Blender
)

// Materials is where a GLB keeps colours.
type Materials = coat.Style

// The places for colours.
const (
	EachMaterial = coat.Each    // a material for each of the world's
	Palette      = coat.Palette // a few materials over a small texture
	BakedColours = coat.Baked   // the same, but natural rock has texels of its own, and no edges where its colour changes
)

// Bake is where a GLB keeps light.
type Bake = coat.Bake

// The places for light.
const (
	NoBake       = coat.NoLight
	BakeTexture  = coat.InTexture
	BakeVertices = coat.InVertices
)

// A Baker finds the light of the world that is exported.
type Baker interface {
	// Light returns that at each probe. progress is told the share that is done.
	Light(ctx context.Context, probes []world.Probe, progress func(done float64)) ([]world.Irradiance, error)
	// Film is given the radiance of points all over the level. It returns the exposure that it chose, and
	// a function, for any goroutine, that turns radiance into sRGB as it is displayed.
	Film(radiance [][3]float32) (stops float64, develop func([][3]float32) [][3]uint8, err error)
}

// ExportOptions says what to export. The zero value is the whole visible world as a blocky GLB.
type ExportOptions struct {
	Format Format
	Region world.Box       // empty: the bounds of Within if there is one, and else World.Whole()
	Within world.Shape     // if set, only voxels in this selection
	Layers []world.LayerID // these, hidden or not; nil: those visible
	Smooth bool            // for the materials that [world.Material.Smooth] allows
	Tile   int             // the edge of a tile, a power of two from MinTile to MaxTile; zero is DefaultTile
	// Detail is that of the visible mesh, in which only smooth materials move, and CollisionDetail that of the collision mesh.
	Detail, CollisionDetail Detail
	// Levels is how many coarser copies to write, each at half the detail of the last and in a file of its own.
	Levels int
	// Collision adds a mesh of the voxels that stop a body, without materials. It is a file of its own except for [Godot].
	Collision bool
	// DropSealed leaves out spaces that neither reach the region's sides nor hold the spawn point or an entity.
	DropSealed bool
	// DropOutside leaves out the faces on the region's sides, those of clear voxels against opaque
	// ones and, if the spawn point is shut in, all that can only be seen from outside.
	DropOutside bool
	// Document, if set, is the one that the world is of. It has the spawn point, and a GLB gets its objects as nodes.
	Document *scene.Document

	// These are for a GLB.
	Engine Engine
	// DrawnAsCubes says that the look has no smooth rock. For an engine prefabs then keep their cubes, and a bake shades slopes as steps.
	DrawnAsCubes bool
	Flatten      bool // prefabs are a part of the rock
	Still        bool // there is no animation
	Materials    Materials
	LightUVs     bool // a second set, for an engine's own lightmaps
	ReverbZones  bool // boxes whose air rings alike, as empty nodes
	Bake         Bake
	Baker        Baker // which [ExportPlan.Write] needs in order to bake

	// Progress, if set, is told the share of the plan that is done. Calls come from any goroutine, one at a time.
	Progress func(done float64)
}

// Check says why the options cannot be used, if they cannot.
func (o ExportOptions) Check() error {
	switch {
	case o.Tile != 0 && (o.Tile < MinTile || o.Tile > MaxTile || o.Tile&(o.Tile-1) != 0):
		return fmt.Errorf("a tile must be a power of two from %d to %d voxels wide, not %d", MinTile, MaxTile, o.Tile)
	case o.Levels < 0 || o.Levels > MaxLevels:
		return fmt.Errorf("there can be from 0 to %d coarser levels, not %d", MaxLevels, o.Levels)
	case o.Format == OBJ && (o.Materials != EachMaterial || o.LightUVs || o.Bake != NoBake):
		return errors.New("only a .glb has textures and baked light")
	case o.Bake != NoBake && o.Baker == nil:
		return errors.New("light cannot be baked without a renderer")
	}
	return cmp.Or(o.Detail.check(visibleName), o.CollisionDetail.check(collisionName))
}

// collidesApart reports whether there is a file for the collision mesh.
func (o ExportOptions) collidesApart() bool {
	return o.Collision && (o.Engine != Godot || o.Format != GLB)
}
