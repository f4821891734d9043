package look

import "karst/scene/property"

// A Shape is how rock is drawn.
type Shape int

// The shapes.
const (
	Blocky       Shape = iota
	Contour            // rock is a smooth surface fitted to its voxels
	ContourSharp       // with its ledges and facets kept
	ContourGrain       // with a trace of each voxel
)

// Surface is the shape and grain that voxels are drawn with. It holds the settings surface.*, texture.*, water.* and stylised.*.
type Surface struct {
	Shape     Shape
	Bevel     float64 // voxels
	BevelsAll bool
	Variation float64
	Tufts     float64 // metres
	Blend     float64
	Leaves    float64
	Core      float64 // of what glows

	Texture, Bump, TextureSize      float64
	ColourMap, HeightMap, NormalMap property.File
	GreenDown                       bool

	WaterClarity, WaterScatter, Ripples float64

	Stylised                            bool
	Ambient, Occlusion, Rim             float64
	SkyColour, GroundColour, ShadowTint property.Colour
}

// Textured reports whether the texture shows at all.
func (s *Surface) Textured() bool { return s.Texture > 0 || s.Bump > 0 }

var defaultSurface = Surface{
	Core: 0.7, TextureSize: 4, WaterClarity: 2.5, WaterScatter: 0.3, Ripples: 1,
	Ambient: 0.8, Occlusion: 1.5, Rim: 0.5, SkyColour: property.Colour{190, 215, 255}, GroundColour: property.Colour{190, 160, 140}, ShadowTint: property.Colour{70, 70, 135},
}

var mapExtensions = []string{"png", "jpg", "jpeg"}

var surfaceSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *int { return (*int)(&l.Surface.Shape) }, property.Property{
		Key: "surface.shape", Title: "Shape", Choices: []string{"blocky", "contour", "contour-sharp", "contour-grain"},
		Help: "Contour draws rock as a smooth surface fitted to its voxels. Materials marked Blocky, metal, glass and what glows keep their cubes."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Bevel }, property.Property{
		Key: "surface.bevel", Title: "Bevel", Unit: "voxels", Max: 0.5,
		Help: "Rounds the edges of blocky shapes, so that they catch the light."}),
	property.Bind(func(l *Look) *bool { return &l.Surface.BevelsAll }, property.Property{
		Key: "surface.bevel_all", Title: "Every voxel",
		Help: "Bevels the joints between voxels too, as in a wall of toy bricks."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Variation }, property.Property{
		Key: "surface.variation", Title: "Variation", Unit: "×", Max: 1, Usual: 0.5,
		Help: "Makes each voxel a little lighter or darker than its material."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Blend }, property.Property{
		Key: "surface.blend", Title: "Blending", Unit: "×", Max: 2,
		Help: "Lets neighbouring materials interlock by their heights. One that Bleeds takes more of the border, and one that Resists keeps it straight."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Tufts }, property.Property{
		Key: "surface.tufts", Title: "Tufts", Unit: "m", Max: 0.3,
		Help: "The height of the blades on materials marked Grass. They cast no shadow, and do not show against the sky."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Leaves }, property.Property{
		Key: "surface.leaves", Title: "Light through leaves", Unit: "×", Max: 0.8,
		Help: "The share of the sun that passes one voxel of a material marked Leaves."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Core }, property.Property{
		Key: "surface.glow_core", Title: "Hot core", Unit: "×", Max: 1,
		Help: "What glows is brighter and whiter where it is thick. The light that it casts stays the same."}),

	property.Bind(func(l *Look) *float64 { return &l.Surface.Texture }, property.Property{
		Key: "texture.strength", Title: "Colour", Unit: "×", Max: 1,
		Help: "How much the texture colours every material that has none of its own. It is weathered rock unless you choose images."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Bump }, property.Property{
		Key: "texture.bump", Title: "Relief", Unit: "×", Max: 4, Usual: 2,
		Help: "How much the texture's normals tilt the surface."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.TextureSize }, property.Property{
		Key: "texture.size", Title: "Size", Unit: "m", Min: 0.05, Max: 100, Usual: 12,
		Help: "The width after which the texture repeats, to the nearest voxel."}),
	property.Bind(func(l *Look) *property.File { return &l.Surface.ColourMap }, property.Property{
		Key: "texture.colour_map", Title: "Colour map", Extensions: mapExtensions,
		Help: "An image that tiles. Its mid-grey leaves a material's colour as it is."}),
	property.Bind(func(l *Look) *property.File { return &l.Surface.HeightMap }, property.Property{
		Key: "texture.height_map", Title: "Height map", Extensions: mapExtensions,
		Help: "White is high. It decides how materials blend, and gives the relief if there is no normal map. Without it, the colour map's brightness is the height."}),
	property.Bind(func(l *Look) *property.File { return &l.Surface.NormalMap }, property.Property{
		Key: "texture.normal_map", Title: "Normal map", Extensions: mapExtensions,
		Help: "A tangent-space map, with green pointing up as in Blender."}),
	property.Bind(func(l *Look) *bool { return &l.Surface.GreenDown }, property.Property{
		Key: "texture.green_down", Title: "Green is down",
		Help: "For a normal map made for DirectX or Unreal, whose dents would otherwise look like bumps."}),

	property.Bind(func(l *Look) *float64 { return &l.Surface.WaterClarity }, property.Property{
		Key: "water.clarity", Title: "Clarity", Unit: "m", Min: 0.1, Max: 100, Usual: 12,
		Help: "The depth of water through which white light takes on the material's colour."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.WaterScatter }, property.Property{
		Key: "water.scatter", Title: "Cloudiness", Unit: "×", Max: 1,
		Help: "How much of the light that water stops comes back out as its own glow."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Ripples }, property.Property{
		Key: "water.ripples", Title: "Ripples", Unit: "×", Max: 8, Usual: 4,
		Help: "0 is a mirror, and 1 a light breeze."}),

	property.Bind(func(l *Look) *bool { return &l.Surface.Stylised }, property.Property{
		Key: "stylised.on", Title: "Stylised",
		Help: "Replaces bounce light and the sky's light with an even ambient, as a painted game would."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Ambient }, property.Property{
		Key: "stylised.ambient", Title: "Ambient", Unit: "×", Max: 16, Usual: 2,
		Help: "The strength of the light from above and below."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Surface.SkyColour }, property.Property{
		Key: "stylised.sky", Title: "From above",
		Help: "The ambient light on floors, and the rim light."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Surface.GroundColour }, property.Property{
		Key: "stylised.ground", Title: "From below",
		Help: "The ambient light on ceilings."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Occlusion }, property.Property{
		Key: "stylised.occlusion", Title: "Occlusion", Unit: "m", Min: 0.01, Max: 20, Usual: 6,
		Help: "How near rock must be to shade a surface from the ambient light."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Surface.ShadowTint }, property.Property{
		Key: "stylised.shadow", Title: "Shadow tint",
		Help: "The share of the sun that its shadows keep. Black keeps none."}),
	property.Bind(func(l *Look) *float64 { return &l.Surface.Rim }, property.Property{
		Key: "stylised.rim", Title: "Rim light", Unit: "×", Max: 4, Usual: 2,
		Help: "Brightens surfaces that are seen edge on."}),
}
