package sculpt

import (
	"slices"

	"karst/scene/property"
	"karst/tools/brush"
)

// schema has the keys of the [brush] table in the preferences.
var schema = property.NewSchema(defaultBrushSettings(), slices.Concat(toolFields(), tipFields(), caveFields())...)

type field = property.Field[brushSettings]

func toolFields() []field {
	type s = brushSettings
	return []field{
		property.Length((*s).radius, "radius", "Radius", brush.MinRadius, brush.MaxRadius, "All brushes but the Cave tool share this size."),
		property.Bind(func(s *s) *bool { return &s.BoxCorners }, property.Property{Key: "box_corners", Title: "Lies", Choices: []string{"on a face", "between"},
			ChoiceHelp: []string{"Drag out a rectangle, which gets a depth.", "Drag from one corner to the opposite one, on any surfaces."}}),
		property.Length(func(s *s) *int { return &s.BoxDepth }, "box_depth", "Depth", brush.MinRadius, brush.MaxRadius, "How far the box goes out of the face when adding, and otherwise into it. It can change during the drag."),
		property.Bind(func(s *s) *bool { return &s.OneMaterial }, property.Property{Key: "extrude_one_material", Title: "Face", Choices: []string{"whole", "material"},
			ChoiceHelp: []string{"All of the face moves, and each column keeps its material.", "The face ends where the material under the cursor does."}}),
		property.Bind(func(s *s) *bool { return &s.FloodAir }, property.Property{Key: "flood_air", Title: "Floods", Choices: []string{"rock", "air"},
			ChoiceHelp: []string{"Paint all of one material that touches the voxel you click.", "Fill all the air that is joined to the face you click."}}),
		property.Length(func(s *s) *int { return &s.FloodReach }, "flood_reach", "Reach", brush.MinRadius, brush.MaxRadius, "The flood goes no farther from the click."),
		property.Bind(func(s *s) *bool { return &s.FloodLevel }, property.Property{Key: "flood_level", Title: "As a pool", Needs: []string{"flood_air=air"},
			Help: "Fill no higher than the point you click."}),
		property.Length(func(s *s) *int { return &s.DigRadius }, "dig_radius", "Radius", brush.MinTunnelRadius, brush.MaxTunnelRadius, "Half the tunnel's width."),
		property.Share(func(s *s) *float64 { return &s.DigRoughness }, "dig_roughness", "Roughness", "How rough the walls and the roof are. The floor stays level."),
		property.Length(func(s *s) *int { return &s.DigSpeed }, "dig_speed", "Speed", 0, maxDigSpeed, "How fast the camera is carried ahead. At 0 only the keys move it."),
		property.Length(func(s *s) *int { return &s.MixClump }, "mix_clump", "Clumps", 1, maxGrain, "The width of a patch of one material. 1 mixes voxel by voxel."),
		property.Length(func(s *s) *int { return &s.SurfaceDepth }, "surface_depth", "Surface depth", 1, brush.MaxSurface, "How far the brush reaches into the rock, and out into the air."),
		property.Length(func(s *s) *int { return &s.NoiseSize }, "noise_size", "Patch size", 2, maxGrain, "The width of a patch."),
		property.Share(func(s *s) *float64 { return &s.NoiseCover }, "noise_cover", "Cover", "The share of the rock that the patches take."),
	}
}

// tipKey returns the key of a setting that each operation has, such as "erase.hardness".
func tipKey(op brush.Op, name string) string { return nameOf(op) + "." + name }

func tipFields() (all []field) {
	type s = brushSettings
	var shapes []string
	for _, form := range brush.Forms() {
		shapes = append(shapes, string(shapeOf(form)))
	}
	for _, op := range brush.Ops() {
		all = append(all,
			property.Bind(func(s *s) *brushShape { return &s.tip(op).Shape }, property.Property{Key: tipKey(op, "shape"), Title: "Shape", Choices: shapes, Help: "Rock is a sphere with noise bitten out of it."}),
			property.Bind(func(s *s) *stance { return &s.tip(op).Stance }, property.Property{
				Key: tipKey(op, "stance"), Title: "Points", Choices: []string{string(onSurface), string(upwards), string(downwards)},
				Help: "The way that a cylinder or a cone points. Surface points it away from the rock, or into the rock when erasing.",
			}),
			property.Share(func(s *s) *float64 { return &s.tip(op).Roughness }, tipKey(op, "roughness"), "Roughness", "How deep noise bites into the Rock shape."),
			property.Length(func(s *s) *int { return &s.tip(op).Grain }, tipKey(op, "grain"), "Grain", 0, maxGrain, "The width of the bumps. At 0 it follows the radius."),
			property.Share(func(s *s) *float64 { return &s.tip(op).Hardness }, tipKey(op, "hardness"), "Hardness", op.Help(brush.HardnessControl)),
			property.Share(func(s *s) *float64 { return &s.tip(op).Strength }, tipKey(op, "strength"), "Strength", op.Help(brush.StrengthControl)),
			property.Share(func(s *s) *float64 { return &s.tip(op).Spacing }, tipKey(op, "spacing"), "Spacing", op.Help(brush.SpacingControl)),
		)
	}
	return all
}
