package procgen

import (
	"karst/procgen/internal/planet"
	"karst/scene/property"
	"karst/world"
)

var planetV1 = kind{
	Info{
		Name: "planet", Title: "Planet", Version: 1,
		Help: "A round world about the origin, from an asteroid to the Earth.",
		Params: property.List{
			number("radius", "Radius", "voxels", "From the centre to the sea's level. Under 1,000 it is an asteroid, with craters and no sea or air.", planet.LeastRadius, planet.EarthRadius, planet.EarthRadius),
			number("sea", "Sea", "%", "How much of the surface is sea.", 0, 100, 66),
			number("continents", "Continents", "%", "The width of the continents. Small ones are chains of islands.", 20, 200, 100),
			number("relief", "Relief", "%", "The height of mountains and hills, and how lumpy an asteroid is.", 0, 200, 100),
			number("craters", "Craters", "%", "How thickly craters lie, at every size.", 0, 100, 0),
			number("ice", "Ice", "%", "How much of the surface is under snow or ice, from the poles and the peaks down. The climates move with it.", 0, 100, 10),
			number("moisture", "Moisture", "%", "At 0 the land is desert, and at 100 it is green wherever it is warm.", 0, 100, 50),
			number("woods", "Woods", "%", "How much of the green land is wooded.", 0, 100, 50),
			number("caves", "Caves", "%", "How many squares of 100 m have a cave, if they are on land.", 0, 100, 30),
			number("air", "Air", "%", "The depth of the atmosphere. With none there is no sea, nothing grows and the ground is dust.", 0, 400, 100),
		},
		Roles: rolesOf(planet.Palette()),
		Presets: []Preset{
			{"Earth", nil},
			{"Moon", map[string]float64{"radius": 17_374_000, "sea": 0, "relief": 35, "craters": 85, "ice": 0, "caves": 10, "air": 0}},
			{"Desert", map[string]float64{"radius": 33_895_000, "sea": 0, "relief": 130, "craters": 12, "ice": 3, "moisture": 0, "woods": 0, "air": 60}},
			{"Ocean", map[string]float64{"sea": 92, "continents": 35, "ice": 2, "moisture": 70, "woods": 70}},
			{"Ice age", map[string]float64{"sea": 55, "ice": 55, "woods": 35}},
			{"Small world", map[string]float64{"radius": 6000, "sea": 55, "caves": 60}},
			{"Asteroid", map[string]float64{"radius": 300, "sea": 0, "relief": 120, "craters": 60, "ice": 0, "air": 0}},
		},
	},
	func(s settings) (Source, error) {
		return ball{solids[*planet.Generator]{planet.New(planet.Config{
			Seed: s.seed, Materials: [planet.Roles]world.MaterialID(s.materials), Radius: s.params["radius"],
			SeaPercent: s.params["sea"], ContinentPercent: s.params["continents"], ReliefPercent: s.params["relief"], CraterPercent: s.params["craters"],
			IcePercent: s.params["ice"], MoisturePercent: s.params["moisture"], WoodsPercent: s.params["woods"],
			CavePercent: s.params["caves"], AirPercent: s.params["air"],
		})}}, nil
	},
}

// ball is the Source of a planet.
type ball struct{ solids[*planet.Generator] }

func (b ball) home() (world.Box, bool) { return b.of.Home(), true }

func planetCameras(s Source) (cameras []world.Camera) {
	for _, v := range s.(ball).of.Views() {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, float64(v.FOV)))
	}
	return cameras
}

var planetTemplate = blueprint{
	TemplateInfo{"planet", "Planet", "A world as large as the Earth. Fly down from orbit to a wooded shore, and dig anywhere."},
	&planetV1, "planet", planetCameras, homeAt(world.Pos{-256, -256, planet.EarthRadius&^63 - 64}, world.Pos{512, 512, 320}),
}
