package cavern

import (
	"fmt"

	"karst/world"
)

// A Role is a use that the generator has for a material.
type Role uint8

// The roles.
const (
	// The tones of the beds.
	limestone Role = iota
	sandstone
	ironstone
	shale
	slate
	// What covers floors.
	silt
	gravel
	moss
	// What ornaments are made of.
	rubble
	flowstone
	calcite
	amber    // each ore is the first of its tones
	azure    = amber + oreTones
	amethyst = azure + oreTones
	jade     = amethyst + oreTones
	water    = jade + oreTones
	masonry  = water + 1 // three tones
	gold     = masonry + 3
	// Roles is how many there are.
	Roles = gold + 1
)

// The roles that only caves under land have.
const (
	vine Role = Roles + iota
	fern
	falling
	foam
	stream   // the first of one for each heading
	allRoles = stream + StreamHeadings
)

// StreamHeadings is how many ways a stream can run, from +X towards +Y.
const StreamHeadings = 8

// bodyRoles lists what ornaments are made of. Where two meet, the earlier shows.
var bodyRoles = func() []Role {
	roles := []Role{falling, foam}
	for role := water - 1; role >= rubble; role-- {
		roles = append(roles, role)
	}
	return append(roles, vine, fern, water)
}()

// The tones of an ore, from a spar that does not glow to a crystal's point.
const (
	spar Role = iota
	dim
	glowing
	bright
	oreTones
)

var ores = [...]Role{amber, azure, amethyst, jade}

// Palette returns the default material of each role.
func Palette() [Roles]world.Material {
	all := [Roles]world.Material{
		limestone:   world.Plain("Limestone", 166, 160, 152),
		sandstone:   world.Plain("Sandstone", 158, 148, 136),
		ironstone:   world.Plain("Ironstone", 144, 130, 122),
		shale:       world.Plain("Shale", 140, 140, 144),
		slate:       world.Plain("Slate", 120, 122, 130),
		silt:        world.Plain("Silt", 132, 122, 108),
		gravel:      world.Plain("Gravel", 106, 102, 100),
		moss:        world.Plain("Cave moss", 72, 112, 84),
		rubble:      world.Plain("Rubble", 128, 128, 132),
		flowstone:   world.Plain("Flowstone", 184, 166, 138),
		calcite:     world.Plain("Calcite", 192, 186, 174),
		water:       {Name: "Water", Colour: [3]uint8{96, 170, 184}, Kind: world.Glass, Transparency: 1, IOR: 1.33, Traits: world.Water},
		masonry:     world.Plain("Vault stone 1", 128, 120, 110),
		masonry + 1: world.Plain("Vault stone 2", 164, 152, 134),
		masonry + 2: world.Plain("Vault stone 3", 202, 190, 166),
		gold:        {Name: "Gold", Colour: [3]uint8{240, 186, 64}, Kind: world.Metal, Metal: 0.6, Roughness: 0.4, IOR: 1.3},
	}
	// Towards the point each ore grows paler and its hue turns, as a flame's does.
	for i, ore := range [...]struct {
		name    string
		colours [oreTones][3]uint8
	}{
		{"Amber", [...][3]uint8{{170, 66, 10}, {255, 112, 14}, {255, 152, 36}, {255, 194, 84}}},
		{"Azure", [...][3]uint8{{8, 84, 150}, {16, 136, 230}, {36, 184, 250}, {92, 222, 255}}},
		{"Amethyst", [...][3]uint8{{84, 36, 150}, {112, 52, 240}, {146, 80, 255}, {190, 124, 255}}},
		{"Jade", [...][3]uint8{{28, 140, 104}, {10, 200, 130}, {40, 230, 140}, {130, 255, 160}}},
	} {
		c := ore.colours
		all[ores[i]] = world.Plain(ore.name+" spar", c[spar][0], c[spar][1], c[spar][2])
		for tone := dim; tone < oreTones; tone++ {
			emission := [...]float32{dim: 0.7, glowing: 2, bright: 5.5}[tone]
			all[ores[i]+tone] = world.Glowing(fmt.Sprint(ore.name, " ore ", tone), c[tone][0], c[tone][1], c[tone][2], emission)
		}
	}
	for role := amber; role < Roles; role++ {
		if role != water {
			all[role].Traits = world.Blocky
		}
	}
	return all
}
