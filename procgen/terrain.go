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
			number("hill_height", "Hills", "voxels", "How far the rolling land may rise and fall.", 0, 500, 220),
			number("cliff_height", "Cliffs", "voxels", "The height of a plateau's two tiers of cliff together.", 0, 400, 170),
			number("mountain_height", "Mountains", "voxels", "The most that a range adds to the land.", 0, 5000, 3600),
			number("snow_line", "Snow line", "voxels", "The height above the origin at which snow begins to lie.", -1000, 6000, 950),
		},
		Roles: []Role{
			terrain.Rock:      {"rock", world.Plain("Rock", 122, 118, 116)},
			terrain.Crag:      {"crag", world.Plain("Pale rock", 152, 144, 130)},
			terrain.Scree:     {"scree", world.Plain("Scree", 130, 124, 106)},
			terrain.Soil:      {"soil", world.Plain("Soil", 116, 88, 62)},
			terrain.Grass:     {"grass", world.Plain("Grass", 108, 134, 60)},
			terrain.DeepGrass: {"deep_grass", world.Plain("Deep grass", 86, 120, 56)},
			terrain.DryGrass:  {"dry_grass", world.Plain("Dry grass", 132, 142, 70)},
			terrain.Snow:      {"snow", world.Plain("Snow", 232, 236, 242)},
		},
	},
	func(s settings) (Source, error) {
		return solids[*terrain.Generator]{terrain.New(terrain.Config{
			Seed: s.seed, Materials: [terrain.Roles]world.MaterialID(s.materials),
			HillHeight: s.params["hill_height"], CliffHeight: s.params["cliff_height"],
			MountainHeight: s.params["mountain_height"], SnowLine: s.params["snow_line"],
		})}, nil
	},
}

func terrainCameras(s Source) []world.Camera {
	land := s.(solids[*terrain.Generator]).of
	above := func(ahead, height int) fixed.Vec {
		x, y := terrain.InView(0, ahead)
		return fixed.Vec{X: x, Y: y, Z: land.Ground(x, y) + height}
	}
	eye, target := above(-100, 42), above(100, 0)
	target.Z = eye.Z - 6
	return []world.Camera{camera("Valley", eye, target, 55), camera("From above", above(-1500, 900), above(3500, 0), 55)}
}

var terrainTemplate = blueprint{
	TemplateInfo{"terrain", "Terrain", "Endless hills, cliffs and snowy ranges under an open sky."},
	&terrainV1, "daylight", terrainCameras, homeAt(world.Pos{-256, -256, -160}, world.Pos{512, 512, 256}),
}
