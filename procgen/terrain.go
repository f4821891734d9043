package procgen

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/terrain"
	"karst/world"
)

var terrainV1 = kind{
	Info{
		Name: "terrain", Title: "Terrain", Version: 1,
		Params: []Param{
			{"hill_height", "Hills", "voxels", "How far the rolling land may rise and fall.", 0, 500, 220},
			{"cliff_height", "Cliffs", "voxels", "The height of a plateau's two tiers of cliff together.", 0, 400, 170},
			{"mountain_height", "Mountains", "voxels", "The most that a range adds to the land.", 0, 5000, 3600},
			{"snow_line", "Snow line", "voxels", "The height above the origin at which snow begins to lie.", -1000, 6000, 950},
		},
		Roles: []Role{
			terrain.Rock:      {"rock", world.Plain("Rock", 126, 122, 120)},
			terrain.Crag:      {"crag", world.Plain("Pale rock", 142, 136, 128)},
			terrain.Scree:     {"scree", world.Plain("Scree", 130, 124, 106)},
			terrain.Soil:      {"soil", world.Plain("Soil", 116, 88, 62)},
			terrain.Grass:     {"grass", world.Plain("Grass", 100, 132, 58)},
			terrain.DeepGrass: {"deep_grass", world.Plain("Deep grass", 80, 118, 54)},
			terrain.DryGrass:  {"dry_grass", world.Plain("Dry grass", 124, 138, 68)},
			terrain.Snow:      {"snow", world.Plain("Snow", 232, 236, 242)},
		},
	},
	func(s settings) source {
		return terrain.New(terrain.Config{
			Seed: s.seed, Materials: [terrain.Roles]world.MaterialID(s.materials),
			HillHeight: s.params["hill_height"], CliffHeight: s.params["cliff_height"],
			MountainHeight: s.params["mountain_height"], SnowLine: s.params["snow_line"],
		})
	},
}

func terrainCameras(s source) []world.Camera {
	land := s.(*terrain.Generator)
	above := func(x, y, height int) fixed.Vec { return fixed.Vec{X: x, Y: y, Z: land.Ground(x, y) + height} }
	eye := above(0, -100, 50)
	return []world.Camera{
		camera("Valley", eye, eye.Add(fixed.Vec{Y: 200, Z: -4}), 55),
		camera("From above", above(0, -1500, 900), above(0, 2500, 0), 55),
	}
}
