package planet

import "karst/world"

// A Role is a use that the generator has for a material.
type Role uint8

// The roles. Where cells of two lie side by side from afar, they are near in colour, so that they blend.
const (
	Rock Role = iota // all that is buried
	PaleCrag
	Crag
	DarkCrag
	Scree
	Soil
	Clay
	Sand
	Silt
	Dune
	Desert
	OchreDesert
	RedDesert
	StonyDesert
	Scrub
	DryGrass
	LightGrass
	Grass
	DeepGrass
	Heath
	Tundra
	OpenWoods
	Forest
	Taiga
	Jungle
	OldSnow
	Snow
	Ice
	SeaIce
	Water
	Shallows
	ShelfSea
	OpenSea
	DeepSea
	DarkDust
	DimDust
	Dust
	PaleDust
	BrightDust
	WhiteFlower
	YellowFlower
	Bark
	DarkNeedles
	Needles
	Leaves
	LightLeaves
	Limestone
	Flowstone
	Calcite
	BlueCrystal
	AmberCrystal
	Roles      // how many there are
	none  Role = 255
)

// Palette returns each role's usual material.
func Palette() []world.Material {
	water := func(name string, r, g, b uint8) world.Material {
		return world.Material{Name: name, Colour: [3]uint8{r, g, b}, Kind: world.Glass, Roughness: 0.02, Transparency: 0.85, IOR: 1.33, Traits: world.Water}
	}
	made := func(of world.Substance, name string, r, g, b uint8) world.Material {
		m := world.Plain(name, r, g, b)
		m.Substance = of
		return m
	}
	const foliage, flower = world.Leaves | world.Blocky, world.Blocky | world.Passable
	return []world.Material{
		Rock:         world.Plain("Rock", 122, 116, 110),
		PaleCrag:     world.Plain("Pale crag", 146, 138, 126),
		Crag:         world.Plain("Crag", 124, 118, 110),
		DarkCrag:     world.Plain("Dark crag", 102, 98, 96),
		Scree:        world.Plain("Scree", 132, 126, 110),
		Soil:         world.Plain("Soil", 96, 74, 54),
		Clay:         world.Plain("Clay", 140, 108, 78),
		Sand:         world.Plain("Sand", 194, 180, 144),
		Silt:         world.Plain("Silt", 104, 120, 104),
		Dune:         made(world.OfDirt, "Dune", 216, 188, 140),
		Desert:       made(world.OfDirt, "Desert", 202, 170, 122),
		OchreDesert:  made(world.OfDirt, "Ochre desert", 188, 148, 102),
		RedDesert:    made(world.OfDirt, "Red desert", 170, 124, 86),
		StonyDesert:  made(world.OfDirt, "Stony desert", 142, 112, 86),
		Scrub:        made(world.OfDirt, "Scrub", 162, 142, 98),
		DryGrass:     world.Plain("Dry grass", 140, 134, 82).With(world.Grass),
		LightGrass:   world.Plain("Light grass", 118, 128, 68).With(world.Grass),
		Grass:        world.Plain("Grass", 98, 120, 58).With(world.Grass),
		DeepGrass:    world.Plain("Deep grass", 80, 106, 52).With(world.Grass),
		Heath:        world.Plain("Heath", 96, 104, 66).With(world.Grass),
		Tundra:       made(world.OfGrass, "Tundra", 118, 114, 86),
		OpenWoods:    made(world.OfGrass, "Open woods", 72, 96, 46),
		Forest:       made(world.OfGrass, "Forest", 56, 80, 38),
		Taiga:        made(world.OfGrass, "Taiga", 42, 64, 44),
		Jungle:       made(world.OfGrass, "Jungle", 44, 74, 30),
		OldSnow:      world.Plain("Old snow", 196, 200, 204),
		Snow:         world.Plain("Snow", 236, 240, 245).With(world.Bleeds),
		Ice:          world.Plain("Glacier ice", 170, 204, 226),
		SeaIce:       world.Plain("Sea ice", 216, 228, 238),
		Water:        water("Water", 84, 156, 180),
		Shallows:     water("Shallows", 44, 112, 134),
		ShelfSea:     water("Shelf sea", 26, 76, 114),
		OpenSea:      water("Open sea", 18, 54, 98),
		DeepSea:      water("Deep sea", 13, 40, 84),
		DarkDust:     made(world.OfDirt, "Dark dust", 80, 80, 82),
		DimDust:      made(world.OfDirt, "Dim dust", 100, 99, 98),
		Dust:         made(world.OfDirt, "Dust", 122, 120, 116),
		PaleDust:     made(world.OfDirt, "Pale dust", 144, 141, 135),
		BrightDust:   made(world.OfDirt, "Bright dust", 170, 167, 160),
		WhiteFlower:  world.Plain("Daisy", 232, 228, 208).With(flower),
		YellowFlower: world.Plain("Buttercup", 230, 196, 72).With(flower),
		Bark:         world.Plain("Bark", 92, 70, 54).With(world.Blocky),
		DarkNeedles:  world.Plain("Dark needles", 44, 74, 54).With(foliage),
		Needles:      world.Plain("Needles", 62, 96, 60).With(foliage),
		Leaves:       world.Plain("Leaves", 72, 108, 48).With(foliage),
		LightLeaves:  world.Plain("Light leaves", 104, 136, 56).With(foliage),
		Limestone:    world.Plain("Limestone", 170, 160, 142),
		Flowstone:    world.Plain("Flowstone", 164, 148, 124),
		Calcite:      world.Plain("Calcite", 220, 208, 182),
		BlueCrystal:  world.Glowing("Blue crystal", 90, 170, 255, 5).With(world.Blocky),
		AmberCrystal: world.Glowing("Amber crystal", 255, 176, 96, 6).With(world.Blocky),
	}
}
