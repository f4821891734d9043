package look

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

	Texture, Bump, TextureSize      float64
	ColourMap, HeightMap, NormalMap string
	GreenDown                       bool

	WaterClarity, WaterScatter, Ripples float64

	Stylised                            bool
	Ambient, Occlusion, Rim             float64
	SkyColour, GroundColour, ShadowTint Colour
}

// Textured reports whether the texture shows at all.
func (s *Surface) Textured() bool { return s.Texture > 0 || s.Bump > 0 }

var defaultSurface = Surface{
	TextureSize: 4, WaterClarity: 2.5, WaterScatter: 0.3, Ripples: 1,
	Ambient: 0.8, Occlusion: 1.5, Rim: 0.5, SkyColour: Colour{190, 215, 255}, GroundColour: Colour{190, 160, 140}, ShadowTint: Colour{70, 70, 135},
}

var mapExtensions = []string{"png", "jpg", "jpeg"}

var surfaceSettings = []Setting{
	{Key: "surface.shape", Title: "Shape", Choices: []string{"blocky", "contour", "contour-sharp", "contour-grain"}, choice: func(l *Look) *int { return (*int)(&l.Surface.Shape) },
		Help: "Contour draws rock as a smooth surface fitted to its voxels. Materials marked Blocky, metal, glass and what glows keep their cubes."},
	{Key: "surface.bevel", Title: "Bevel", Unit: "voxels", Max: 0.5, number: func(l *Look) *float64 { return &l.Surface.Bevel },
		Help: "Rounds the edges of blocky shapes, so that they catch the light."},
	{Key: "surface.bevel_all", Title: "Every voxel", Max: 1, toggle: func(l *Look) *bool { return &l.Surface.BevelsAll },
		Help: "Bevels the joints between voxels too, as in a wall of toy bricks."},
	{Key: "surface.variation", Title: "Variation", Unit: "×", Max: 1, Usual: 0.5, number: func(l *Look) *float64 { return &l.Surface.Variation },
		Help: "Makes each voxel a little lighter or darker than its material."},
	{Key: "surface.blend", Title: "Blending", Unit: "×", Max: 2, number: func(l *Look) *float64 { return &l.Surface.Blend },
		Help: "Lets neighbouring materials interlock by their heights. One that Bleeds takes more of the border, and one that Resists keeps it straight."},
	{Key: "surface.tufts", Title: "Tufts", Unit: "m", Max: 0.3, number: func(l *Look) *float64 { return &l.Surface.Tufts },
		Help: "The height of the blades on materials marked Grass."},
	{Key: "surface.leaves", Title: "Light through leaves", Unit: "×", Max: 0.8, number: func(l *Look) *float64 { return &l.Surface.Leaves },
		Help: "The share of the sun that passes one voxel of a material marked Leaves."},

	{Key: "texture.strength", Title: "Colour", Unit: "×", Max: 1, number: func(l *Look) *float64 { return &l.Surface.Texture },
		Help: "How much the texture colours every surface. It is weathered rock unless you choose images."},
	{Key: "texture.bump", Title: "Relief", Unit: "×", Max: 4, Usual: 2, number: func(l *Look) *float64 { return &l.Surface.Bump },
		Help: "How much the texture's normals tilt the surface."},
	{Key: "texture.size", Title: "Size", Unit: "m", Min: 0.05, Max: 100, Usual: 12, number: func(l *Look) *float64 { return &l.Surface.TextureSize },
		Help: "The width after which the texture repeats, to the nearest voxel."},
	{Key: "texture.colour_map", Title: "Colour map", Extensions: mapExtensions, file: func(l *Look) *string { return &l.Surface.ColourMap },
		Help: "An image that tiles. Its mid-grey leaves a material's colour as it is."},
	{Key: "texture.height_map", Title: "Height map", Extensions: mapExtensions, file: func(l *Look) *string { return &l.Surface.HeightMap },
		Help: "White is high. It decides how materials blend, and gives the relief if there is no normal map."},
	{Key: "texture.normal_map", Title: "Normal map", Extensions: mapExtensions, file: func(l *Look) *string { return &l.Surface.NormalMap },
		Help: "A tangent-space map, with green pointing up as in Blender."},
	{Key: "texture.green_down", Title: "Green is down", Max: 1, toggle: func(l *Look) *bool { return &l.Surface.GreenDown },
		Help: "For a normal map made for DirectX or Unreal, whose dents would otherwise look like bumps."},

	{Key: "water.clarity", Title: "Clarity", Unit: "m", Min: 0.1, Max: 100, Usual: 12, number: func(l *Look) *float64 { return &l.Surface.WaterClarity },
		Help: "The depth of water through which white light takes on the material's colour."},
	{Key: "water.scatter", Title: "Cloudiness", Unit: "×", Max: 1, number: func(l *Look) *float64 { return &l.Surface.WaterScatter },
		Help: "How much of the light that water stops comes back out as its own glow."},
	{Key: "water.ripples", Title: "Ripples", Unit: "×", Max: 8, Usual: 4, number: func(l *Look) *float64 { return &l.Surface.Ripples },
		Help: "0 is a mirror, and 1 a light breeze."},

	{Key: "stylised.on", Title: "Stylised", Max: 1, toggle: func(l *Look) *bool { return &l.Surface.Stylised },
		Help: "Replaces bounce light and the sky's light with an even ambient, as a painted game would."},
	{Key: "stylised.ambient", Title: "Ambient", Unit: "×", Max: 16, Usual: 2, number: func(l *Look) *float64 { return &l.Surface.Ambient },
		Help: "The strength of the light from above and below."},
	{Key: "stylised.sky", Title: "From above", colour: func(l *Look) *Colour { return &l.Surface.SkyColour }, Help: "The ambient light on floors, and the rim light."},
	{Key: "stylised.ground", Title: "From below", colour: func(l *Look) *Colour { return &l.Surface.GroundColour }, Help: "The ambient light on ceilings."},
	{Key: "stylised.occlusion", Title: "Occlusion", Unit: "m", Min: 0.01, Max: 20, Usual: 6, number: func(l *Look) *float64 { return &l.Surface.Occlusion },
		Help: "How near rock must be to shade a surface from the ambient light."},
	{Key: "stylised.shadow", Title: "Shadow tint", colour: func(l *Look) *Colour { return &l.Surface.ShadowTint }, Help: "The share of the sun that its shadows keep. Black keeps none."},
	{Key: "stylised.rim", Title: "Rim light", Unit: "×", Max: 4, Usual: 2, number: func(l *Look) *float64 { return &l.Surface.Rim },
		Help: "Brightens surfaces that are seen edge on."},
}
