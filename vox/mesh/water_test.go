package mesh

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/world"
)

func TestWaterIsAMeshOfItsOwnWithItsCurrents(t *testing.T) {
	// The stream crosses a tile's border, northwards, and falls off the end.
	w := fill(world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 99, 99, 99)}).Push(world.Layer{}), box(-8, -20, -4, 8, 0, 0), 1)
	table := append(w.Materials, scene.PlainWater, scene.PlainWater.Running(world.Current{Heading: 4, Speed: 2, Foam: 1}), scene.PlainWater.Running(world.Current{Falling: true}))
	w = fill(fill(w.WithMaterials(table), box(-3, -18, -1, 3, 0, 0), 3), box(-3, 0, -12, 3, 1, 0), 4)
	for name, o := range map[string]ExportOptions{
		"plain": {}, "godot": {Engine: Godot, Smooth: true, Detail: Detail{Error: 1}, Materials: BakedColours, LightUVs: true, Collision: true, DropOutside: true, Region: world.Box{}.Grow(32)},
	} {
		_, paths := export(t, w, o)
		g, stream, fall := readGLB(paths[0]), 0.0, 0.0
		for _, f := range g.faces {
			if strings.HasSuffix(f.node.Name, "-colonly") {
				continue
			}
			if strings.HasPrefix(f.node.Name, "water_") != strings.HasPrefix(f.material, "Water") {
				t.Fatalf("%s: the node %s has the material %s", name, f.node.Name, f.material)
			}
			// Where the first UVs go in a second, as a way in the world.
			across := mgl64.Mat2FromCols(f.uvs[1].Sub(f.uvs[0]), f.uvs[2].Sub(f.uvs[0])).Inv().Mul2x1(f.lightUVs[0])
			way := f.at[1].Sub(f.at[0]).Mul(across[0]).Add(f.at[2].Sub(f.at[0]).Mul(across[1])).Mul(0.1)
			switch up := f.areaVector().Normalize()[2]; {
			case f.material == "Water" && up > 0.9:
				stream += f.areaVector().Len()
				near(t, name+": the current's error", way.Sub(mgl64.Vec3{0, 0.8, 0}).Len(), 0, 1e-3)
			case f.material == "Water falling" && f.areaVector()[1] > 0:
				fall += f.areaVector().Len()
				near(t, name+": the fall's error", way.Sub(mgl64.Vec3{0, 0, -4.5}).Len(), 0, 1e-3)
			}
		}
		near(t, name+": the stream's area", stream, 6*18, 0.01)
		near(t, name+": the fall's area", fall, 6*12, 0.01)
		foam := g.element(g.Meshes[*g.node("water_0_-1_-1").Mesh].Primitives[0].Attributes["TEXCOORD_2"], 0, 2)
		near(t, name+": the foam", foam[0], 1.0/3, 1e-6)
	}
}
