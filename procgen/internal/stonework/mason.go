// Package stonework draws the pieces of the architecture kit. Lengths are in
// voxels, and sized for a person 18 high.
package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// The roles of the kit. The tones of a material run from dark to light.
const (
	Stone csg.Role = iota + 1
	_
	_
	_
	_
	_
	Trim
	_
	Tile
	_
	_
	_
	Moss
	_
	Timber
	_
	_
	Iron
	Gold
	Roles // the first that is free for others
)

// How many tones a material has.
const (
	stoneTones = int(Trim - Stone)
	tileTones  = int(Moss - Tile)
)

// A Swatch is a role's key and its usual material.
type Swatch struct {
	Key      string
	Material world.Material
}

func metal(m world.Material, roughness float32) world.Material {
	m.Kind, m.Metal, m.Roughness = world.Metal, 0.7, roughness
	return m
}

// Swatches has the kit's roles, in limestone and slate.
var Swatches = [Roles]Swatch{
	Stone: {"stone_1", world.Plain("Damp limestone", 104, 102, 92).With(world.Blocky)},
	{"stone_2", world.Plain("Stained limestone", 130, 123, 110).With(world.Blocky)},
	{"stone_3", world.Plain("Grey limestone", 152, 143, 127).With(world.Blocky)},
	{"stone_4", world.Plain("Buff limestone", 171, 158, 135).With(world.Blocky)},
	{"stone_5", world.Plain("Warm limestone", 188, 171, 142).With(world.Blocky)},
	{"stone_6", world.Plain("Pale limestone", 202, 188, 160).With(world.Blocky)},
	{"trim_1", world.Plain("Ashlar", 200, 190, 168).With(world.Blocky)},
	{"trim_2", world.Plain("Pale ashlar", 220, 210, 188).With(world.Blocky)},
	{"tile_1", world.Plain("Dark roof slate", 40, 58, 78).With(world.Blocky)},
	{"tile_2", world.Plain("Blue roof slate", 48, 74, 98).With(world.Blocky)},
	{"tile_3", world.Plain("Teal roof slate", 58, 90, 112).With(world.Blocky)},
	{"tile_4", world.Plain("Pale roof slate", 78, 110, 128).With(world.Blocky)},
	{"moss_1", world.Plain("Wall moss", 84, 104, 56).With(world.Blocky)},
	{"moss_2", world.Plain("Lichen", 122, 132, 80).With(world.Blocky)},
	{"timber_1", world.Plain("Tarred timber", 62, 42, 30).With(world.Blocky)},
	{"timber_2", world.Plain("Old timber", 102, 68, 42).With(world.Blocky)},
	{"timber_3", world.Plain("Planks", 132, 94, 58).With(world.Blocky)},
	{"iron", metal(world.Plain("Wrought iron", 52, 52, 58).With(world.Blocky), 0.6)},
	{"gold", metal(world.Plain("Gilding", 232, 180, 70).With(world.Blocky), 0.4)},
}

// A Mason adds pieces to a drawing.
type Mason struct {
	*csg.Drawing
	Seed       fixed.Seed
	Weathering int      // percent: how much damp, staining and moss there is
	Tiles      csg.Role // the first of four tones for roofs
}

// Headroom is the height that is kept clear over a floor.
const Headroom = 24
