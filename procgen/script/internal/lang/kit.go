package lang

import (
	"go.starlark.net/starlark"

	"karst/procgen/masonry"
	"karst/procgen/script/internal/plan"
)

// piece defines a function of the architecture kit. Each ends with the arguments of a style.
func piece(name, params, help string, describe func(c *call) masonry.Piece) *function {
	return def(name+"("+params+`, stone="limestone", roofing="slate", weathering=30, seed=0)`, help, func(c *call) starlark.Value {
		style := masonry.Style{
			Seed: int64(c.seed(kitFork)), Weathering: c.arg("weathering").rounded(0, 100),
			Stone: masonry.Stone(c.arg("stone").oneOf(masonry.Stones()...)), Roofing: masonry.Roofing(c.arg("roofing").oneOf(masonry.Roofings()...)),
		}
		c.charge(pieceCost)
		structure, table, err := masonry.Build(describe(c), style, c.Materials)
		c.check(err)
		c.Materials = table
		return c.add(plan.Draw(structure), nil)
	})
}

// measure reads a length for the kit, which checks its range. None is 0, which the kit takes for its default.
func (c *call) measure(name string) int {
	if !c.arg(name).given() {
		return 0
	}
	return c.arg(name).rounded(1, maxSize)
}

var kit = []*function{
	piece("wall", `start, end, height=50, thickness=12, battlements=True, buttresses=False`,
		"Builds a wall with a level top. Its outer face is on the right, going from `start`.",
		func(c *call) masonry.Piece {
			return masonry.Wall{
				From: c.arg("start").voxel(), To: c.arg("end").voxel(), Height: c.measure("height"), Thickness: c.measure("thickness"),
				Battlements: c.arg("battlements").flag(), Buttresses: c.arg("buttresses").flag(),
			}
		}),
	piece("tower", `at, radius=30, height=120, facing=0, roofed=False`,
		"Builds a round tower. From radius 30 it has a stair, and a door at `facing` degrees from +X.",
		func(c *call) masonry.Piece {
			return masonry.Tower{
				At: c.arg("at").voxel(), Radius: c.measure("radius"), Height: c.measure("height"),
				Facing: c.arg("facing").rounded(-maxSize, maxSize), Roofed: c.arg("roofed").flag(),
			}
		}),
	piece("arch", `start, end, height=None, thickness=8, pointed=False`,
		"Builds an arch. The points are the sides of its opening.",
		func(c *call) masonry.Piece {
			return masonry.Arch{From: c.arg("start").voxel(), To: c.arg("end").voxel(), Height: c.measure("height"), Thickness: c.measure("thickness"), Pointed: c.arg("pointed").flag()}
		}),
	piece("stairs", `start, end, width=15, parapets=False`,
		"Builds a flight of stairs, no steeper than 45 degrees.",
		func(c *call) masonry.Piece {
			return masonry.Stairs{From: c.arg("start").voxel(), To: c.arg("end").voxel(), Width: c.measure("width"), Parapets: c.arg("parapets").flag()}
		}),
	piece("roof", `start, end, width=51, height=None, hipped=False`,
		"Builds a roof. The points are under its ridge, at the height of its eaves.",
		func(c *call) masonry.Piece {
			return masonry.Roof{From: c.arg("start").voxel(), To: c.arg("end").voxel(), Width: c.measure("width"), Height: c.measure("height"), Hipped: c.arg("hipped").flag()}
		}),
	piece("bridge", `start, end, width=25, depth=50`,
		"Builds a bridge with balustrades, on piers that are `depth` deep.",
		func(c *call) masonry.Piece {
			return masonry.Bridge{From: c.arg("start").voxel(), To: c.arg("end").voxel(), Width: c.measure("width"), Depth: c.measure("depth")}
		}),
}
