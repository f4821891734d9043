package procgen

import (
	"karst/procgen/internal/castle"
	"karst/scene/property"
	"karst/world"
)

var castleV1 = kind{
	Info{
		Name: "castle", Title: "Castle", Version: 1,
		Help: "Walls, towers and a chapel keep on a crag, with a dungeon and a crypt beneath.",
		Params: property.List{
			Choice(property.Property{Key: "setting", Title: "Setting", Help: "What lies about the crag. A carved hall is a hollow in endless rock, and limits the castle's height. Alone, it can stand on another layer's land.",
				Choices: []string{castle.Lake: "Mountain lake", castle.Hall: "Carved hall", castle.Alone: "Alone"}}, int(castle.Lake)),
			number("width", "Width", "voxels", "Between the middles of the side walls, along X.", 380, 460, 420),
			number("depth", "Depth", "voxels", "Between the middles of the front and back walls, along Y. Under 440 the nave has four bays.", 400, 460, 440),
			number("wall_height", "Walls", "voxels", "From the courtyard to the wall walk.", 50, 100, 70),
			number("tower_height", "Towers", "voxels", "How far the corner towers rise above the wall walk, on average.", 50, 110, 66),
			number("spire_height", "Spire", "voxels", "From the top of the keep to the cross. A hall has room for 100.", 80, 240, 180),
			number("crag_height", "Crag", "voxels", "From the water to the courtyard. A hall has room for 96.", 48, 200, 120),
			number("weathering", "Weathering", "%", "Damp, streaks and moss on the stone.", 0, 100, 60),
			number("greenery", "Greenery", "%", "How many trees and how much ivy there is.", 0, 200, 100),
		},
		Roles: castleRoles(),
		Presets: []Preset{
			{"Lake castle", nil},
			{"Under the mountain", map[string]float64{"setting": float64(castle.Hall), "tower_height": 60, "weathering": 45}},
			{"Eyrie", map[string]float64{"width": 380, "depth": 400, "tower_height": 110, "spire_height": 240, "crag_height": 200, "weathering": 30}},
			{"Overgrown", map[string]float64{"wall_height": 56, "tower_height": 54, "spire_height": 110, "crag_height": 56, "weathering": 100, "greenery": 200}},
		},
	},
	func(s settings) (Source, error) {
		return castle.New(castle.Config{
			Seed: s.seed, Materials: s.materials, Setting: castle.Setting(s.params["setting"]),
			Width: s.params["width"], Depth: s.params["depth"], WallHeight: s.params["wall_height"],
			TowerHeight: s.params["tower_height"], SpireHeight: s.params["spire_height"], CragHeight: s.params["crag_height"],
			Weathering: s.params["weathering"], Greenery: s.params["greenery"],
		}), nil
	},
}

func castleRoles() (roles []Role) {
	for _, s := range castle.Swatches() {
		roles = append(roles, Role{s.Key, s.Material})
	}
	return roles
}

func castleCameras(s Source) (cameras []world.Camera) {
	for _, v := range s.(*castle.Castle).Views {
		cameras = append(cameras, camera(v.Name, v.Eye, v.Target, float64(v.FOV)))
	}
	return cameras
}

var castleTemplate = blueprint{
	TemplateInfo{"castle", "Castle", "A castle on a crag in a mountain lake, to walk from the spire to the crypt."},
	&castleV1, "castle", castleCameras, homeAt(world.Pos{-448, -896, -160}, world.Pos{896, 1344, 608}),
}
