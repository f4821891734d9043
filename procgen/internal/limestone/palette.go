package limestone

import (
	"fmt"

	"karst/procgen/internal/cavern"
	"karst/procgen/internal/terrain"
	"karst/world"
)

// A Role is a use that the generator has for a material.
type Role uint8

const (
	rock Role = iota
	paleBed
	warmBed
	greyBed
	darkBed
	wetRock
	streak
	ochre
	rubble
	flowstone
	calcite
	silt
	gravel
	moss
	glowWorm
	soil
	deepGrass
	grass
	lightGrass
	dryGrass
	reed
	daisy
	rockRose
	thyme
	bark
	darkNeedles
	needles
	leaves
	lightLeaves
	water
	waterfall
	rapids
	stream // the first of one for each heading
	// Roles is how many there are.
	Roles = stream + cavern.StreamHeadings
)

// An Entry is a role's key and its default material.
type Entry struct {
	Key      string
	Material world.Material
}

// Palette returns an entry for each role.
func Palette() [Roles]Entry {
	const plant, foliage = world.Blocky | world.Passable, world.Leaves | world.Blocky
	still := world.Material{Name: "Water", Colour: [3]uint8{104, 184, 182}, Kind: world.Glass, Roughness: 0.02, Transparency: 1, IOR: 1.33, Traits: world.Water}
	all := [Roles]Entry{
		rock:        {"rock", world.Plain("Limestone", 176, 170, 158)},
		paleBed:     {"pale_bed", world.Plain("Pale limestone", 196, 189, 175)},
		warmBed:     {"warm_bed", world.Plain("Warm limestone", 188, 176, 156)},
		greyBed:     {"grey_bed", world.Plain("Grey limestone", 172, 167, 157)},
		darkBed:     {"dark_bed", world.Plain("Dark limestone", 152, 147, 139)},
		wetRock:     {"wet_rock", world.Plain("Wet limestone", 84, 82, 74)},
		streak:      {"streak", world.Plain("Streaked limestone", 132, 130, 126)},
		ochre:       {"ochre", world.Plain("Ochre limestone", 192, 164, 124)},
		rubble:      {"rubble", world.Plain("Rubble", 156, 150, 140)},
		flowstone:   {"flowstone", world.Plain("Flowstone", 196, 164, 124)},
		calcite:     {"calcite", world.Plain("Calcite", 226, 214, 190)},
		silt:        {"silt", world.Plain("Silt", 172, 154, 126)},
		gravel:      {"gravel", world.Plain("Gravel", 148, 140, 128)},
		moss:        {"moss", world.Plain("Cave moss", 84, 110, 56).With(world.Bleeds)},
		glowWorm:    {"glow_worm", world.Glowing("Glow-worm larva", 96, 226, 255, 2).With(plant)},
		soil:        {"soil", world.Plain("Red earth", 126, 88, 62)},
		deepGrass:   {"deep_grass", world.Plain("Deep grass", 88, 120, 58).With(world.Grass)},
		grass:       {"grass", world.Plain("Grass", 108, 138, 62).With(world.Grass)},
		lightGrass:  {"light_grass", world.Plain("Light grass", 128, 148, 70).With(world.Grass)},
		dryGrass:    {"dry_grass", world.Plain("Dry grass", 150, 154, 84).With(world.Grass)},
		reed:        {"reed", world.Plain("Reed", 124, 142, 70).With(plant)},
		daisy:       {"daisy", world.Plain("Daisy", 232, 228, 208).With(plant)},
		rockRose:    {"rock_rose", world.Plain("Rock rose", 232, 200, 76).With(plant)},
		thyme:       {"thyme", world.Plain("Thyme", 168, 116, 178).With(plant)},
		bark:        {"bark", world.Plain("Bark", 92, 72, 56).With(world.Blocky)},
		darkNeedles: {"dark_needles", world.Plain("Dark needles", 50, 86, 58).With(foliage)},
		needles:     {"needles", world.Plain("Needles", 72, 110, 64).With(foliage)},
		leaves:      {"leaves", world.Plain("Leaves", 84, 126, 52).With(foliage)},
		lightLeaves: {"light_leaves", world.Plain("Light leaves", 126, 160, 62).With(foliage)},
		water:       {"water", still},
		waterfall:   {"waterfall", still.Running(world.Current{Falling: true})},
		rapids:      {"rapids", still.Running(world.Current{Foam: world.MaxFoam})},
	}
	for i := range Role(cavern.StreamHeadings) {
		current := world.Current{Heading: uint8(i) * world.Headings / cavern.StreamHeadings, Speed: 2}
		all[stream+i] = Entry{fmt.Sprint("stream_", int(i)*360/cavern.StreamHeadings), still.Running(current)}
	}
	return all
}

func landMaterials(ids *[Roles]world.MaterialID) (land [terrain.Roles]world.MaterialID) {
	for theirs, own := range [terrain.Roles]Role{
		terrain.Rock: rock, terrain.PaleBed: paleBed, terrain.WarmBed: warmBed, terrain.GreyBed: greyBed, terrain.DarkBed: darkBed,
		terrain.Streak: streak, terrain.Ochre: ochre,
		terrain.Scree: rubble, terrain.Soil: soil, terrain.Clay: soil, terrain.Sand: gravel, terrain.Silt: silt,
		terrain.DeepGrass: deepGrass, terrain.Grass: grass, terrain.LightGrass: lightGrass, terrain.DryGrass: dryGrass,
		terrain.Water: water, terrain.Reed: reed, terrain.WhiteFlower: daisy, terrain.YellowFlower: rockRose, terrain.PurpleFlower: thyme,
		terrain.Bark: bark, terrain.DarkNeedles: darkNeedles, terrain.Needles: needles, terrain.LightNeedles: leaves,
		terrain.Leaves: leaves, terrain.LightLeaves: lightLeaves, terrain.AmberLeaves: needles, terrain.GoldLeaves: leaves,
	} {
		land[theirs] = ids[own]
	}
	return land
}

func caveMaterials(ids *[Roles]world.MaterialID) cavern.Land {
	return cavern.Land{
		Rock: ids[rock], Beds: [...]world.MaterialID{ids[paleBed], ids[warmBed], ids[rock], ids[greyBed], ids[darkBed]},
		Silt: ids[silt], Gravel: ids[gravel], Moss: ids[moss], WetRock: ids[wetRock], Rubble: ids[rubble], Flowstone: ids[flowstone], Calcite: ids[calcite],
		Streak: ids[streak], Ochre: ids[ochre], Vine: ids[leaves], Fern: ids[lightLeaves], GlowWorm: ids[glowWorm],
		Water: ids[water], FallingWater: ids[waterfall], Rapids: ids[rapids], Streams: [cavern.StreamHeadings]world.MaterialID(ids[stream:]),
	}
}
