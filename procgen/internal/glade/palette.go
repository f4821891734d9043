package glade

import (
	"fmt"

	"karst/world"
)

// A Role is a use that the generator has for a material. Where two meet in a cell, the greater shows.
type Role uint8

// The roles. Most are the darkest of a run of tones.
const (
	water      Role = 0
	grass           = water + 1
	straw           = grass + 5
	fern            = straw + 1
	reed            = fern + 3
	cattail         = reed + 2
	pad             = cattail + 1
	white           = pad + 2
	yellow          = white + 1
	pink            = yellow + 1
	violet          = pink + 1
	blue            = violet + 1
	red             = blue + 1
	oakLeaf         = red + 1
	birchLeaf       = oakLeaf + leafTones
	goldLeaf        = birchLeaf + leafTones
	redLeaf         = goldLeaf + leafTones
	needle          = redLeaf + leafTones
	moss            = needle + leafTones
	mud             = moss + 2
	litter          = mud + 4
	soil            = litter + 3
	bark            = soil + 1
	spruceBark      = bark + 2
	birchBark       = spruceBark + 2
	heartwood       = birchBark + 2
	stone           = heartwood + 1
	// Roles is how many there are.
	Roles = stone + 3
)

// leafTones is the tones of one kind of foliage. A clump uses three of them.
const leafTones = 4

// Palette returns the default material of each role.
func Palette() (all [Roles]world.Material) {
	run := func(first Role, name string, colours ...uint32) {
		for i, c := range colours {
			m := world.Plain(name, uint8(c>>16), uint8(c>>8), uint8(c))
			if len(colours) > 1 {
				m.Name = fmt.Sprint(name, " ", i+1)
			}
			all[first+Role(i)] = m
		}
	}
	run(water, "Water", 0x8cc8bc)
	all[water].Kind, all[water].Transparency, all[water].IOR, all[water].Roughness = world.Glass, 1, 1.33, 0
	run(grass, "Grass", 0x386420, 0x467622, 0x578824, 0x6c9828, 0x86aa30)
	run(straw, "Grass straw", 0xc4bc68)
	run(fern, "Leaves fern", 0x2c6424, 0x44862a, 0x6ca830)
	run(reed, "Grass reed", 0x447428, 0x709632)
	run(cattail, "Cattail", 0x5e3820)
	run(pad, "Leaves lily", 0x38782e, 0x5e9630)
	run(white, "Petals white", 0xf2eee0)
	run(yellow, "Petals yellow", 0xf4c428)
	run(pink, "Petals pink", 0xec84ac)
	run(violet, "Petals violet", 0x9058d0)
	run(blue, "Petals blue", 0x6078e0)
	run(red, "Petals red", 0xd43424)
	run(oakLeaf, "Leaves oak", 0x35662a, 0x487e2c, 0x60962e, 0x80ac36)
	run(birchLeaf, "Leaves birch", 0x5c8a2c, 0x78a230, 0x96b838, 0xb6ca48)
	run(goldLeaf, "Leaves gold", 0xb8701c, 0xd48e20, 0xe6ac2a, 0xf0c840)
	run(redLeaf, "Leaves red", 0xa8301a, 0xcc481a, 0xe46a1e, 0xf09028)
	run(needle, "Leaves spruce", 0x1f4632, 0x295a3a, 0x386e40, 0x528646)
	run(moss, "Moss", 0x4c7226, 0x6c902c)
	run(mud, "Mud", 0x28483c, 0x3c583e, 0x5e663e, 0x8a7c54)
	run(litter, "Leaf litter", 0x58452c, 0x705632, 0x8c6a38)
	run(soil, "Soil", 0x5c4630)
	run(bark, "Bark oak", 0x6e5840, 0x52402e)
	run(spruceBark, "Bark spruce", 0x7c543a, 0x5c3c2c)
	run(birchBark, "Bark birch", 0xe2ded0, 0x46403a)
	run(heartwood, "Heartwood", 0xbc9860)
	run(stone, "Stone", 0x6c706e, 0x848682, 0x9e9e94)
	for role := range all {
		switch r := Role(role); {
		case r == water:
			all[r].Traits = world.Water
		case r < straw:
			all[r].Traits = world.Blocky | world.Grass
		case r < moss:
			all[r].Traits = world.Blocky | world.Leaves
		case r < mud || r >= bark && r < stone:
			all[r].Traits = world.Blocky
		}
	}
	return all
}
