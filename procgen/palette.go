package procgen

import (
	"strings"

	"karst/world"
)

// rolesOf returns a role for each material, keyed by its name.
func rolesOf(materials []world.Material) (roles []Role) {
	for _, m := range materials {
		roles = append(roles, Role{strings.ReplaceAll(strings.ToLower(m.Name), " ", "_"), m})
	}
	return roles
}

// buildingMaterials are in every template, after its generator's own.
var buildingMaterials = world.Materials{
	world.Plain("Dressed stone", 176, 172, 164).With(world.Blocky),
	world.Plain("Basalt", 74, 76, 84),
	world.Plain("Plaster", 228, 222, 208).With(world.Blocky),
	world.Plain("Brick", 164, 84, 62).With(world.Blocky),
	world.Plain("Oak", 150, 108, 66).With(world.Blocky),
	world.Plain("Walnut", 92, 62, 44).With(world.Blocky),
	world.Plain("Moss", 92, 126, 62).With(world.Bleeds),
	world.Plain("Lapis", 58, 92, 160).With(world.Blocky),
	world.Glowing("Lamp", 255, 226, 180, 12).With(world.Blocky),
	world.Glowing("Ember", 255, 96, 32, 8),
	world.Glowing("Glow-worm", 140, 255, 130, 5),
	world.Glowing("Moonstone", 176, 204, 255, 8),
}

// companions follow the generator's materials in a template whose generator has too few to paint with.
// The brushes' coats begin from a material and those after it, so rock has a floor and then a ceiling.
var companions = map[string]world.Materials{
	"rock": {world.Plain("Silt", 150, 118, 82), world.Plain("Shale", 104, 104, 112), world.Plain("Ochre", 182, 124, 70), world.Plain("Calcite", 222, 212, 188)},
}

// paints are for a world with no generator to lend it colours.
var paints = world.Materials{
	world.Plain("White", 238, 238, 234),
	world.Plain("Grey", 128, 130, 134),
	world.Plain("Black", 34, 34, 38),
	world.Plain("Crimson", 150, 36, 52),
	world.Plain("Red", 212, 62, 52),
	world.Plain("Orange", 232, 130, 48),
	world.Plain("Yellow", 240, 200, 72),
	world.Plain("Sand", 216, 190, 142),
	world.Plain("Lime", 158, 196, 76),
	world.Plain("Green", 66, 152, 80),
	world.Plain("Pine", 38, 92, 66),
	world.Plain("Turquoise", 56, 170, 164),
	world.Plain("Sky", 130, 190, 230),
	world.Plain("Blue", 56, 122, 208),
	world.Plain("Navy", 38, 52, 100),
	world.Plain("Purple", 112, 72, 164),
	world.Plain("Magenta", 190, 74, 146),
	world.Plain("Pink", 236, 160, 172),
	world.Plain("Peach", 238, 188, 152),
	world.Plain("Tan", 182, 128, 90),
}
