package procgen

import (
	"cmp"

	"karst/procgen/internal/terrain"
	"karst/scene/property"
	"karst/world"
)

const heightmapInput = "heightmap"

func withMap(p property.Property) property.Property {
	p.Needs = []string{heightmapInput}
	return p
}

func withoutMap(p property.Property) property.Property {
	p.Needs = []string{"!" + heightmapInput}
	return p
}

var terrainV1 = kind{
	Info{
		Name: "terrain", Title: "Terrain", Version: 1,
		Help:   "Endless land, where rivers wind between cliffs and woods under snowy ranges. A heightmap can give it its shape.",
		Inputs: []Input{{heightmapInput, "Heightmap", "A PNG, TIFF, EXR or raw 16-bit file, up to 4,097 pixels a side. Its brightness, or its elevations, give the land's height.", terrain.MapExtensions}},
		Params: property.List{
			withoutMap(number("hill_height", "Hills", "voxels", "How high the rolling land rises from the rivers.", 0, 800, 300)),
			withoutMap(number("cliff_height", "Cliffs", "voxels", "The height of a plateau's tiers of cliff together.", 0, 600, 340)),
			withoutMap(number("mountain_height", "Mountains", "voxels", "About the most that a range adds to the land.", 0, 6000, 3800)),
			withoutMap(number("river_width", "River", "voxels", "The usual width of a river. 0 leaves its valley dry.", 0, 400, 120)),
			withoutMap(number("ponds", "Ponds", "%", "The size and number of ponds on the flood plain.", 0, 200, 100)),
			withMap(number("map_scale", "Pixel size", "voxels", "How wide one pixel of the heightmap is.", 1, 64, 4)),
			withMap(number("map_height", "Map height", "voxels", "From the heightmap's black to its white.", 1, 6000, 400)),
			number("water_level", "Water level", "voxels", "Raises all the water from its usual level. On a heightmap, that is 8 voxels over black.", -20, 1000, 0),
			number("snow_line", "Snow line", "voxels", "How far over the water's usual level snow begins to lie.", -500, 7000, 1400),
			number("forest", "Forest", "%", "About how much of the land below the snow is wooded.", 0, 100, 48),
			number("caves", "Caves", "%", "How many squares of 205 m have a cave, if they have a hillside for one.", 0, 100, 70),
		},
		Presets: []Preset{
			{"Alpine valley", nil},
			{"Downs", map[string]float64{"hill_height": 420, "cliff_height": 0, "mountain_height": 0, "river_width": 70, "ponds": 130, "forest": 28}},
			{"Canyon", map[string]float64{"hill_height": 90, "cliff_height": 600, "mountain_height": 900, "river_width": 80, "ponds": 0, "forest": 14, "caves": 100}},
			{"Fjord", map[string]float64{"cliff_height": 480, "mountain_height": 5200, "river_width": 400, "water_level": 30, "forest": 64}},
			{"Winter", map[string]float64{"snow_line": -500}},
		},
		Roles: []Role{
			terrain.Rock:         {"rock", world.Plain("Rock", 128, 122, 116)},
			terrain.PaleBed:      {"pale_bed", world.Plain("Pale limestone", 188, 178, 160)},
			terrain.WarmBed:      {"warm_bed", world.Plain("Warm limestone", 172, 158, 138)},
			terrain.GreyBed:      {"grey_bed", world.Plain("Grey limestone", 150, 144, 136)},
			terrain.DarkBed:      {"dark_bed", world.Plain("Dark limestone", 126, 124, 124)},
			terrain.Scree:        {"scree", world.Plain("Scree", 140, 136, 116)},
			terrain.Soil:         {"soil", world.Plain("Soil", 96, 74, 54)},
			terrain.Clay:         {"clay", world.Plain("Clay", 150, 112, 78)},
			terrain.Sand:         {"sand", world.Plain("Sand", 190, 176, 140)},
			terrain.Silt:         {"silt", world.Plain("Silt", 104, 122, 106)},
			terrain.DeepGrass:    {"deep_grass", world.Plain("Deep grass", 90, 120, 62).With(world.Grass)},
			terrain.Grass:        {"grass", world.Plain("Grass", 110, 136, 66).With(world.Grass)},
			terrain.LightGrass:   {"light_grass", world.Plain("Light grass", 130, 148, 72).With(world.Grass)},
			terrain.DryGrass:     {"dry_grass", world.Plain("Dry grass", 152, 156, 84).With(world.Grass)},
			terrain.Snow:         {"snow", world.Plain("Snow", 234, 238, 244).With(world.Bleeds)},
			terrain.Water:        {"water", world.Material{Name: "Water", Colour: [3]uint8{96, 164, 184}, Kind: world.Glass, Roughness: 0.02, Transparency: 0.85, IOR: 1.33, Traits: world.Water}},
			terrain.Reed:         {"reed", world.Plain("Reed", 124, 142, 70).With(world.Blocky | world.Passable)},
			terrain.WhiteFlower:  {"white_flower", world.Plain("Daisy", 232, 228, 208).With(world.Blocky | world.Passable)},
			terrain.YellowFlower: {"yellow_flower", world.Plain("Buttercup", 230, 196, 72).With(world.Blocky | world.Passable)},
			terrain.PurpleFlower: {"purple_flower", world.Plain("Heather", 160, 112, 176).With(world.Blocky | world.Passable)},
			terrain.Bark:         {"bark", world.Plain("Bark", 92, 70, 54).With(world.Blocky)},
			terrain.DarkNeedles:  {"dark_needles", world.Plain("Dark needles", 46, 80, 62).With(world.Leaves | world.Blocky)},
			terrain.Needles:      {"needles", world.Plain("Needles", 64, 102, 68).With(world.Leaves | world.Blocky)},
			terrain.LightNeedles: {"light_needles", world.Plain("Light needles", 92, 126, 72).With(world.Leaves | world.Blocky)},
			terrain.Leaves:       {"leaves", world.Plain("Leaves", 86, 122, 56).With(world.Leaves | world.Blocky)},
			terrain.LightLeaves:  {"light_leaves", world.Plain("Light leaves", 124, 154, 66).With(world.Leaves | world.Blocky)},
			terrain.AmberLeaves:  {"amber_leaves", world.Plain("Amber leaves", 190, 118, 50).With(world.Leaves | world.Blocky)},
			terrain.GoldLeaves:   {"gold_leaves", world.Plain("Gold leaves", 220, 168, 64).With(world.Leaves | world.Blocky)},
			terrain.Crystal:      {"crystal", world.Glowing("Grotto crystal", 36, 170, 255, 4).With(world.Blocky)},
		},
	},
	buildTerrain,
}

// Carried returns the contents of a file that a user has chosen as a generator is to carry them.
func Carried(data string) string { return terrain.WithGapsBlack(data) }

// land is the Source of a terrain.
type land struct{ solids[*terrain.Generator] }

func (l land) home() (world.Box, bool) { return l.of.Home() }

func buildTerrain(s settings) (Source, error) {
	c := terrain.Config{
		Seed: s.seed, Materials: [terrain.Roles]world.MaterialID(s.materials),
		HillHeight: s.params["hill_height"], CliffHeight: s.params["cliff_height"], MountainHeight: s.params["mountain_height"],
		RiverWidth: s.params["river_width"], PondPercent: s.params["ponds"], MapScale: s.params["map_scale"], MapHeight: s.params["map_height"],
		WaterLevel: s.params["water_level"], SnowLine: s.params["snow_line"], ForestPercent: s.params["forest"], CavePercent: s.params["caves"],
	}
	if file, ok := s.files[heightmapInput]; ok {
		var err error
		if c.Map, err = terrain.ReadHeightmap(file.Data); err != nil {
			return nil, &FileError{cmp.Or(file.Source, heightmapInput), err}
		}
	}
	return land{solids[*terrain.Generator]{terrain.New(c)}}, nil
}

func terrainCameras(s Source) (cameras []world.Camera) {
	for _, v := range s.(land).of.Views() {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, float64(v.FOV)))
	}
	return cameras
}

var terrainTemplate = blueprint{
	TemplateInfo{"terrain", "Terrain", "A river winds through woods and cliffs, under snowy ranges without end."},
	&terrainV1, "valley", terrainCameras, homeAt(world.Pos{-256, -256, -192}, world.Pos{512, 512, 320}),
}
