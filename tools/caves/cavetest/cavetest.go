// Package cavetest is for tests: a small generated cave whose measures are known on paper.
package cavetest

import (
	"karst/procgen"
	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// Radius is the voxels to each wall of the square passages.
const Radius = 12

// Rock is what the passages are in.
const Rock world.MaterialID = 1

// The cave is a T at height 0 in endless rock. Its bar runs from X = -200 to 200, where the west end is an entrance and has a stream.
// Its stem goes from the origin to Y = 120, and bends there to end at X = 160.
var lines = [][2]world.Pos{{{-200, 0, 0}, {}}, {{}, {200, 0, 0}}, {{}, {0, 120, 0}}, {{0, 120, 0}, {160, 120, 0}}}

type cave struct{}

func (cave) Untouched(world.ChunkKey) bool { return false }

func (cave) Generate(key world.ChunkKey) world.Patch {
	c := world.UniformChunk(Rock)
	for _, line := range lines {
		air := world.Box{Min: line[0], Max: line[1].Offset(1)}.Grow(Radius)
		if key.Level == 0 && air.Overlaps(key.Box()) {
			c = world.Patch{Carved: world.UniformChunk(world.Mark).Clip(air.Moved(world.Pos{}.Sub(key.Corner())))}.Over(c)
		}
	}
	return world.Patch{Solid: c}
}

func (cave) Network(world.Box) (n procgen.Network) {
	const spacing = 20
	numbers := map[world.Pos]int{}
	number := func(at world.Pos) int {
		if _, known := numbers[at]; !known {
			s := procgen.Station{At: at, HalfWidth: Radius, Up: Radius, Down: Radius, Entrance: at == lines[0][0]}
			if at[0] < 0 {
				s.Water = 2
			}
			numbers[at], n.Stations = len(n.Stations), append(n.Stations, s)
		}
		return numbers[at]
	}
	for _, line := range lines {
		step := world.Pos{min(line[1][0]-line[0][0], spacing), min(line[1][1]-line[0][1], spacing)}
		for at := line[0]; at != line[1]; at = at.Add(step) {
			n.Legs = append(n.Legs, [2]int{number(at), number(at.Add(step))})
		}
	}
	return n
}

func assemble(spec world.GeneratorSpec) (procgen.Generator, error) {
	return procgen.Assemble(procgen.Info{Name: spec.Name, Title: "Cave", Version: 1, TakesPins: true}, spec, cave{}, assemble)
}

// New returns a document of the cave and a layer to sculpt in. change, which may be nil, is given the generator's spec first.
// A project stores it as plain rock.
func New(change func(*world.GeneratorSpec)) *scene.Document {
	spec := world.GeneratorSpec{Name: "rock", Version: 1, Materials: map[string]world.MaterialID{"rock": Rock}}
	if change != nil {
		change(&spec)
	}
	g, err := assemble(spec)
	if err != nil {
		panic(err)
	}
	w := worldtest.OnGround(0)
	return scene.New(w.WithLayer(0, world.Layer{ID: w.Layers[0].ID, Name: "Cave", Generator: g}))
}
