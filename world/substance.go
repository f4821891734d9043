package world

import (
	"strings"
)

// Substance is what a material is made of, which decides how it breaks in a game.
type Substance uint8

// The substances, in the order of Teardown's palette. Their numbers are stored in projects.
const (
	Automatic Substance = iota // see [Material.MadeOf]
	OfGlass
	OfGrass
	OfDirt
	OfRock
	OfWood
	OfConcrete
	OfBrick
	OfPlaster
	OfWeakMetal
	OfHeavyMetal
	OfPlastic
	OfHardMetal
	OfHardMasonry
	Unphysical
)

// SubstanceNames names each, as scripts and files spell it. It must not be changed.
var SubstanceNames = [...]string{
	"automatic", "glass", "grass", "dirt", "rock", "wood", "concrete", "brick", "plaster",
	"weak_metal", "heavy_metal", "plastic", "hard_metal", "hard_masonry", "unphysical",
}

// String is the name as it is written in a sentence.
func (s Substance) String() string { return strings.ReplaceAll(SubstanceNames[s], "_", " ") }

// Swatches returns the first of the substance's swatches in Teardown's palette, counted from 1, and how many it has.
func (s Substance) Swatches() (first, count int) {
	switch s {
	case Automatic:
		return 0, 0
	case OfGlass:
		return 1, 8
	case OfHardMetal:
		return 169, 8
	case OfHardMasonry:
		return 177, 8
	case Unphysical:
		return 225, 16
	}
	return 9 + 16*int(s-OfGrass), 16
}

// SubstanceAt returns that of a swatch in Teardown's palette, or Automatic for one that the game reserves.
func SubstanceAt(swatch int) Substance {
	for s := OfGlass; s <= Unphysical; s++ {
		if first, count := s.Swatches(); swatch >= first && swatch < first+count {
			return s
		}
	}
	return Automatic
}

// telling has the words of a name that tell a substance, in the singular.
var telling = newGlossary(map[Substance]string{
	OfGlass: "glass window pane crystal amethyst ice",
	OfGrass: "grass turf tussock moss lichen leaf leaves needle foliage hedge bush fern reed cattail straw hay thatch petal flower daisy buttercup heather " +
		"gorse mushroom toadstool stalk gill cloth braid hemp rope wool carpet",
	OfDirt: "dirt soil earth mud clay silt sand gravel scree litter peat snow",
	OfRock: "rock bedrock stone cobblestone limestone sandstone ironstone flowstone dripstone moonstone granite basalt marble alabaster slate shale calcite " +
		"crag boulder rubble ore spar",
	OfWood:      "wood wooden heartwood timber plank board beam log bark crate oak walnut birch spruce",
	OfConcrete:  "concrete cement asphalt",
	OfBrick:     "brick masonry ashlar tile terracotta",
	OfPlaster:   "plaster limewash stucco",
	OfWeakMetal: "metal iron rivet brass bronze copper tin gold gilding silver",
	OfHardMetal: "steel",
	OfPlastic:   "plastic rubber lamp",
	Unphysical:  "flame fire smoke cobweb",
})

// MadeOf returns the material's substance, which is never Automatic. One that has been given none goes by its
// traits, or else the last word of its name that tells one, its finish, or the row of its .vox swatch. The rest are rock.
func (m Material) MadeOf() Substance {
	switch {
	case m.Substance != Automatic:
		return m.Substance
	case m.Traits&Water != 0:
		return Unphysical
	case m.Traits&(Grass|Leaves) != 0:
		return OfGrass
	case m.Transparency > 0:
		return OfGlass
	}
	word, named := telling.last(m)
	mineral, row := word == "ore" || word == "spar", SubstanceAt(int(m.Slot))
	built := m.Traits&Blocky != 0
	switch {
	case named == OfRock && built && !mineral:
		return OfBrick // stone that keeps its corners has been cut
	case named != Automatic:
		return named
	case row.Likely() && m.Unnamed():
		return row
	case m.Metal > 0:
		return OfWeakMetal
	case m.Kind == Plastic || m.Glows():
		return OfPlastic
	case built:
		return OfConcrete
	}
	return OfRock
}

// Likely reports whether a row is to be believed of an opaque swatch in a file that may not be for the game.
// Every palette starts on the row of glass, and a floor of the unphysical would hold nobody.
func (s Substance) Likely() bool { return s > OfGlass && s < Unphysical }

// Unnamed reports whether the material has no name but, at most, the number of its swatch.
func (m Material) Unnamed() bool {
	return m.Name == "" || strings.TrimRight(m.Name, "0123456789") == "Palette "
}
