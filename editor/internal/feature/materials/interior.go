package materials

import (
	"karst/editor/internal/inspect"
	"karst/scene/property"
	"karst/world"
)

var interiorSchema = property.NewSchema(world.Interior{Density: world.UsualDensity},
	property.Bind(func(i *world.Interior) *world.InteriorKind { return &i.Kind }, property.Property{
		Key: "inside", Title: "Inside", Choices: world.InteriorNames[:],
		Help: "Absorbing deepens the colour with thickness. Cloud scatters light, and Luminous glows. These three are vapour, or with some Transparency glass or ice. Subsurface is wax."}),
	property.Bind(func(i *world.Interior) *float32 { return &i.Density }, property.Property{
		Key: "density", Title: "Density", Min: 0.002, Max: world.MaxDensity, Unit: "a voxel", Help: "At 0.2, light gets five voxels in."}),
	property.Bind(func(i *world.Interior) *float32 { return &i.Forward }, property.Property{
		Key: "forward", Title: "Forward", Min: -world.MaxForward, Max: world.MaxForward, Help: "Above 0 a cloud is brightest with the light behind it."}),
)

// waxDensity lets light in by about a voxel and a half.
const waxDensity = 0.7

// interiorRows shows only the rows that the kind of interior has a use for.
func interiorRows(m *world.Material) {
	inside, keys := m.Inside(), []string{"inside"}
	was := inside.Kind
	if was != world.NoInterior {
		keys = append(keys, "density")
	}
	if was == world.Cloud {
		keys = append(keys, "forward")
	}
	if !inspect.Fields(interiorSchema, &inside, keys...) {
		return
	}
	switch {
	case inside.Kind == was:
	case inside.Kind == world.Subsurface:
		inside.Density = waxDensity
	case was == world.NoInterior || was == world.Subsurface:
		inside.Density = world.UsualDensity
	}
	if m.Interior = inside.Clamped(); inside.Kind == world.NoInterior {
		m.Kind = m.FittingKind()
	}
}
