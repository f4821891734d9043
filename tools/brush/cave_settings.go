package brush

import (
	"fmt"
	"slices"

	"karst/scene/property"
	"karst/world"
)

// CaveOps returns the operations that do what water and gravity do.
func CaveOps() []Op { return []Op{Dripstone, Flowstone, Strata, Rubble, Weather} }

// OfCave reports whether the operation is one of [CaveOps].
func (o Op) OfCave() bool { return o >= Dripstone && o <= Weather }

// Marks are what [Weather] leaves.
type Marks string

// The marks.
const (
	MarksBySlope Marks = "by-slope" // scallops where the rock overhangs, and grooves elsewhere
	Scallops     Marks = "scallops"
	Grooves      Marks = "grooves"
)

// Cave has the settings of the cave's operations, which [CaveSettings] describes. They are clamped to their ranges.
type Cave struct {
	Apart       int     `toml:"apart"`
	Girth       float64 `toml:"girth"`
	Stalagmites float64 `toml:"stalagmites"`
	Curtains    float64 `toml:"curtains"`

	Run   int `toml:"run"`
	Lobes int `toml:"lobes"`

	Scale     float64 `toml:"scale"`
	Dip       float64 `toml:"dip"`
	Direction float64 `toml:"direction"`
	Shift     int     `toml:"shift"`
	Folds     float64 `toml:"folds"`
	Relief    int     `toml:"relief"`

	Largest int     `toml:"largest"`
	Rounded float64 `toml:"rounded"`

	Marks Marks `toml:"marks"`
	Width int   `toml:"width"`

	Pattern int `toml:"pattern"`

	// Beds are what it lays: for Strata from the bottom up, and else the materials alone, from dark to light.
	// With none, the stroke adds those of [OwnBeds] to the world.
	Beds []Bed `toml:"-"`
}

// A Bed is one layer of rock.
type Bed struct {
	Material  world.MaterialID
	Thickness int // voxels, from 1 to MaxBedThickness
	Hard      bool
}

// The limits of [Cave.Beds].
const (
	MaxBeds         = 8
	MaxBedThickness = 64
)

// DefaultCave suits a passage that a person walks through, at 10 cm a voxel.
func DefaultCave() Cave {
	return Cave{
		Apart: 7, Girth: 0.5, Stalagmites: 0.7, Curtains: 0.4, Run: 40, Lobes: 12,
		Scale: 1, Dip: 6, Folds: 0.2, Relief: 2, Largest: 12, Rounded: 0.1, Marks: MarksBySlope, Width: 8, Pattern: 1,
	}
}

var caveSchema = property.NewSchema(DefaultCave(),
	property.Length(func(c *Cave) *int { return &c.Apart }, "apart", "Drips apart", 3, 32, "The distance from one drip to the next. Drips stay in place, so another stroke adds to the same stalactites."),
	property.Share(func(c *Cave) *float64 { return &c.Girth }, "girth", "Girth", "Low values grow needles, and high ones stout cones."),
	property.Share(func(c *Cave) *float64 { return &c.Stalagmites }, "stalagmites", "Stalagmites", "How fast stalagmites grow, compared with their stalactites. None grows under water."),
	property.Share(func(c *Cave) *float64 { return &c.Curtains }, "curtains", "Curtains", "The share of the drips on a sloping roof that run down it and leave a curtain."),
	property.Length(func(c *Cave) *int { return &c.Run }, "run", "Run", 0, 256, "About how far it flows on down a wall. On a floor it goes half as far."),
	property.Length(func(c *Cave) *int { return &c.Lobes }, "lobes", "Lobes", 6, 48, "The height of one lobe."),
	property.Bind(func(c *Cave) *float64 { return &c.Scale }, property.Property{Key: "scale", Title: "Thickness", Unit: "×", Min: 0.25, Max: 8, Help: "Scales every bed."}),
	property.Bind(func(c *Cave) *float64 { return &c.Dip }, property.Property{Key: "dip", Title: "Dip", Unit: "degrees", Max: 90, Help: "How steeply the beds slope."}),
	property.Bind(func(c *Cave) *float64 { return &c.Direction }, property.Property{
		Key: "direction", Title: "Dips towards", Unit: "degrees", Max: 360, Wraps: true, Help: "The direction in which the beds go down, measured from +X towards +Y."}),
	property.Length(func(c *Cave) *int { return &c.Shift }, "shift", "Shift", -128, 128, "Raises all the beds. At 0 the first begins at the world's origin."),
	property.Share(func(c *Cave) *float64 { return &c.Folds }, "folds", "Folds", "How much the beds undulate."),
	property.Length(func(c *Cave) *int { return &c.Relief }, "relief", "Relief", 0, 6, "How far the soft beds of a wall are cut back from the hard ones."),
	property.Length(func(c *Cave) *int { return &c.Largest }, "largest", "Largest", 2, 48, "The length of the largest block. Most are far smaller."),
	property.Share(func(c *Cave) *float64 { return &c.Rounded }, "rounded", "Rounded", "Low values give freshly broken blocks, and high ones a stream's cobbles."),
	property.Bind(func(c *Cave) *Marks { return &c.Marks }, property.Property{
		Key: "marks", Title: "Marks", Choices: []string{string(MarksBySlope), string(Scallops), string(Grooves)},
		Help: "Scallops tail away in the direction that you drag. Grooves run downhill: flutes on walls, runnels on slopes. By slope, scallops go where the rock overhangs."}),
	property.Length(func(c *Cave) *int { return &c.Width }, "width", "Width", 4, 32, "The width of one scallop or flute."),
	property.Bind(func(c *Cave) *int { return &c.Pattern }, property.Property{
		Key: "pattern", Title: "Pattern", Max: 9999, Usual: 99, Help: "Another number puts the drips, lobes, folds and scallops in other places."}),
)

// CaveSettings returns the fields of [Cave] that act on any of some operations.
func CaveSettings(of ...Op) property.Schema[Cave] {
	keys := map[Op][]string{
		Dripstone: {"apart", "girth", "stalagmites", "curtains", "pattern"},
		Flowstone: {"run", "lobes", "pattern"},
		Strata:    {"scale", "dip", "direction", "shift", "folds", "relief", "pattern"},
		Rubble:    {"largest", "rounded"},
		Weather:   {"marks", "width", "pattern"},
	}
	return slices.DeleteFunc(slices.Clone(caveSchema), func(f property.Field[Cave]) bool {
		return !slices.ContainsFunc(of, func(op Op) bool { return slices.Contains(keys[op], f.Key) })
	})
}

type ownBed struct {
	material  world.Material
	thickness int
	hard      bool
}

func stone(name string, r, g, b uint8, roughness float32) world.Material {
	m := world.Plain(name, r, g, b)
	m.Roughness, m.Substance = roughness, world.OfRock
	return m
}

var ownBeds = func() map[Op][]ownBed {
	pale, buff := stone("Pale limestone", 186, 178, 160, 0.9), stone("Buff limestone", 166, 150, 124, 0.9)
	shale, marl := stone("Grey shale", 104, 100, 98, 0.8), stone("Marl", 140, 116, 90, 1)
	cream, white := stone("Cream calcite", 208, 190, 154, 0.35), stone("White calcite", 228, 218, 196, 0.35)
	amber := stone("Amber calcite", 184, 152, 108, 0.35)
	return map[Op][]ownBed{
		Dripstone: {{material: amber}, {material: cream}, {material: white}},
		Flowstone: {{material: stone("Rusty calcite", 160, 118, 78, 0.3)}, {material: amber}, {material: cream}, {material: white}},
		Rubble:    {{material: stone("Dark rubble", 112, 106, 98, 0.9)}, {material: stone("Grey rubble", 138, 131, 120, 0.9)}, {material: stone("Pale rubble", 164, 155, 140, 0.9)}},
		Strata: {
			{pale, 7, true}, {shale, 2, false}, {buff, 4, true}, {marl, 4, false},
			{pale, 3, true}, {stone("Chert", 84, 76, 72, 0.4).With(world.Resists), 1, true}, {buff, 5, true}, {shale, 3, false},
		},
	}
}()

// OwnBeds returns what an operation lays unless it is told otherwise, and the table with any of those materials that it lacked.
// They are known by their names, so one that the user has recoloured is used as it is.
func OwnBeds(op Op, table world.Materials) (_ world.Materials, beds []Bed, err error) {
	for _, own := range ownBeds[op] {
		id := world.MaterialID(max(slices.IndexFunc(table, func(m world.Material) bool { return m.Name == own.material.Name }), 0))
		if id == world.Air {
			if table, id, err = table.Reuse(own.material); err != nil {
				return nil, nil, err
			}
		}
		beds = append(beds, Bed{id, max(own.thickness, 1), own.hard})
	}
	return table, beds, nil
}

func (c Cave) check(table world.Materials) error {
	if len(c.Beds) > MaxBeds {
		return fmt.Errorf("the brush has %d materials, and takes up to %d", len(c.Beds), MaxBeds)
	}
	for _, bed := range c.Beds {
		if err := checkMaterials(table, bed.Material); err != nil {
			return err
		}
	}
	return nil
}

// ready returns the settings in range and with their beds, and a world that has those materials.
func (c Cave) ready(op Op, w *world.World) (*world.World, Cave, error) {
	caveSchema.Clamp(&c)
	if len(c.Beds) > 0 {
		return w, c, nil
	}
	table, beds, err := OwnBeds(op, w.Materials)
	if c.Beds = beds; err == nil && len(table) != len(w.Materials) {
		w = w.WithMaterials(table)
	}
	return w, c, err
}
