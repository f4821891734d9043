package masonry

import (
	"fmt"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// A Style is what a piece is made of. The zero Style is new limestone under slate.
type Style struct {
	Seed       int64 // chooses each stone's length and tone
	Stone      Stone
	Roofing    Roofing
	Weathering int // 0 to 100: damp at the foot, streaks and moss
}

// Stone is a family of six tones for walls and two for trim.
type Stone int

// The stones.
const (
	Limestone Stone = iota
	Granite
	Sandstone
	Basalt
)

// Roofing is a family of four tones of tile.
type Roofing int

// The roofings.
const (
	Slate Roofing = iota
	Terracotta
	Copper
)

// A family is tones from dark to light. One with none is the kit's own.
type family struct {
	name  string
	tones [][3]uint8
}

var stones = []family{
	Limestone: {name: "Limestone"},
	Granite:   {"Granite", [][3]uint8{{78, 82, 84}, {100, 104, 108}, {118, 122, 128}, {136, 139, 144}, {152, 154, 157}, {170, 170, 170}, {182, 183, 184}, {202, 202, 200}}},
	Sandstone: {"Sandstone", [][3]uint8{{108, 74, 60}, {140, 90, 68}, {164, 106, 76}, {182, 122, 86}, {196, 140, 98}, {208, 158, 114}, {214, 180, 140}, {228, 198, 158}}},
	Basalt:    {"Basalt", [][3]uint8{{36, 38, 42}, {46, 48, 54}, {56, 58, 66}, {66, 68, 77}, {78, 79, 88}, {92, 92, 100}, {120, 120, 126}, {140, 139, 142}}},
}

var roofings = []family{
	Slate:      {name: "Slate"},
	Terracotta: {"Terracotta", [][3]uint8{{118, 52, 38}, {150, 66, 42}, {174, 84, 50}, {194, 110, 66}}},
	Copper:     {"Copper", [][3]uint8{{48, 96, 88}, {62, 122, 108}, {80, 146, 126}, {112, 170, 146}}},
}

func namesOf(families []family) (names []string) {
	for _, f := range families {
		names = append(names, f.name)
	}
	return names
}

// Stones names each [Stone], in order.
func Stones() []string { return namesOf(stones) }

// Roofings names each [Roofing], in order.
func Roofings() []string { return namesOf(roofings) }

// materials returns the style's material for each role.
func (s Style) materials() (all [stonework.Roles]world.Material, err error) {
	switch {
	case s.Stone < 0 || int(s.Stone) >= len(stones):
		return all, fmt.Errorf("there is no stone number %d", s.Stone)
	case s.Roofing < 0 || int(s.Roofing) >= len(roofings):
		return all, fmt.Errorf("there is no roofing number %d", s.Roofing)
	case s.Weathering < 0 || s.Weathering > 100:
		return all, fmt.Errorf("weathering must be from 0 to 100%%, not %d", s.Weathering)
	}
	for role, swatch := range stonework.Swatches {
		all[role] = swatch.Material
	}
	recolour := func(first csg.Role, f family) {
		for i, c := range f.tones {
			all[int(first)+i] = world.Plain(fmt.Sprint(f.name, " ", i+1), c[0], c[1], c[2]).With(world.Blocky)
		}
	}
	recolour(stonework.Stone, stones[s.Stone])
	recolour(stonework.Tile, roofings[s.Roofing])
	return all, nil
}
