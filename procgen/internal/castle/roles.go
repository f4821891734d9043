package castle

import (
	"slices"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// The castle's roles follow the kit's. The tones of a material run from dark to light.
const (
	clay = stonework.Roles + iota
	_
	_
	_
	plaster
	cloth
	_
	braid
	bone
	flame
	ember
	lamplight
	ruby
	amber
	sapphire
	emerald
	azure
	crystal
	rock
	_
	_
	_
	grass
	_
	_
	earth
	snow
	needles
	_
	_
	leaves
	_
	_
	water
	roleCount
)

// The kit's roles that the castle uses for itself.
const (
	trim   = stonework.Trim
	timber = stonework.Timber
	iron   = stonework.Iron
	gold   = stonework.Gold
	moss   = stonework.Moss
)

var plain = csg.Plain

// Swatches lists every role but air, in order.
func Swatches() []stonework.Swatch {
	var all [roleCount]stonework.Swatch
	copy(all[:], stonework.Swatches[:])
	set := func(role csg.Role, key string, m world.Material) {
		all[role] = stonework.Swatch{Key: key, Material: m}
	}
	set(clay, "clay_1", world.Plain("Burnt tile", 112, 50, 38).With(world.Blocky))
	set(clay+1, "clay_2", world.Plain("Red tile", 146, 64, 42).With(world.Blocky))
	set(clay+2, "clay_3", world.Plain("Clay tile", 168, 82, 50).With(world.Blocky))
	set(clay+3, "clay_4", world.Plain("Faded tile", 186, 108, 68).With(world.Blocky))
	set(plaster, "plaster", world.Plain("Limewash", 228, 214, 184).With(world.Blocky))
	set(cloth, "cloth_1", world.Plain("Dark cloth", 122, 22, 32).With(world.Blocky))
	set(cloth+1, "cloth_2", world.Plain("Crimson cloth", 168, 30, 38).With(world.Blocky))
	set(braid, "braid", world.Plain("Yellow braid", 228, 176, 62).With(world.Blocky))
	set(bone, "bone", world.Plain("Alabaster", 226, 222, 210).With(world.Blocky))
	set(flame, "flame", world.Glowing("Flame", 255, 184, 108, 40).With(world.Blocky))
	set(ember, "ember", world.Glowing("Flame tip", 255, 96, 16, 2.5).With(world.Blocky))
	set(lamplight, "lamplight", world.Glowing("Lit window", 255, 176, 84, 1.6).With(world.Blocky))
	set(ruby, "glass_red", world.Glowing("Ruby glass", 240, 16, 32, 0.6).With(world.Blocky))
	set(amber, "glass_yellow", world.Glowing("Amber glass", 255, 176, 30, 0.7).With(world.Blocky))
	set(sapphire, "glass_blue", world.Glowing("Sapphire glass", 20, 60, 240, 0.6).With(world.Blocky))
	set(emerald, "glass_green", world.Glowing("Emerald glass", 16, 190, 96, 0.4).With(world.Blocky))
	set(azure, "glass_pale", world.Glowing("Azure glass", 50, 160, 255, 0.5).With(world.Blocky))
	set(crystal, "crystal", world.Glowing("Cave crystal", 84, 190, 255, 16).With(world.Blocky))
	set(rock, "rock_1", world.Plain("Wet crag", 66, 68, 72))
	set(rock+1, "rock_2", world.Plain("Dark crag", 92, 92, 96))
	set(rock+2, "rock_3", world.Plain("Crag", 114, 111, 109))
	set(rock+3, "rock_4", world.Plain("Pale crag", 136, 130, 121))
	set(grass, "grass_1", world.Plain("Lush turf", 76, 108, 48).With(world.Grass))
	set(grass+1, "grass_2", world.Plain("Turf", 98, 124, 52).With(world.Grass))
	set(grass+2, "grass_3", world.Plain("Dry turf", 126, 138, 62).With(world.Grass))
	set(earth, "earth", world.Plain("Trodden earth", 134, 112, 82))
	set(snow, "snow", world.Plain("Far snow", 232, 236, 242))
	set(needles, "needles_1", world.Plain("Dark needles", 30, 62, 44).With(world.Leaves|world.Blocky))
	set(needles+1, "needles_2", world.Plain("Needles", 44, 82, 48).With(world.Leaves|world.Blocky))
	set(needles+2, "needles_3", world.Plain("New needles", 70, 106, 52).With(world.Leaves|world.Blocky))
	set(leaves, "leaves_1", world.Plain("Russet leaves", 164, 68, 32).With(world.Leaves|world.Blocky))
	set(leaves+1, "leaves_2", world.Plain("Orange leaves", 206, 112, 36).With(world.Leaves|world.Blocky))
	set(leaves+2, "leaves_3", world.Plain("Golden leaves", 226, 162, 54).With(world.Leaves|world.Blocky))
	lake := world.Plain("Lake", 58, 122, 134)
	lake.Kind, lake.Transparency, lake.IOR, lake.Roughness = world.Glass, 0.85, 1.33, 0.04
	set(water, "water", lake.With(world.Water))
	return slices.Clone(all[1:])
}
