package meshtest

import (
	"testing"

	"karst/scene"
	"karst/tools/toolstest"
	"karst/tools/tunnel"
	"karst/world"
)

// Cave returns a block of rock with a row of rough caves in it, each of four chambers along 60 m times a scale.
func Cave(t testing.TB, count int, scale float64) *world.World {
	length := int(640 * scale)
	w := world.New().WithMaterials(world.Materials{{Name: "air"}, world.Plain("rock", 150, 140, 130)}).Push(world.Layer{Name: "Rock"})
	w = w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-128, -256, -128}, Max: world.Pos{int32(count*length) + 64, 256, 128}}, Material: 1})
	passage := tunnel.New()
	passage.Roughness, passage.Seed = 1, 1
	for i := range count {
		for _, p := range [][4]float64{
			{0, 0, 0, 62}, {60, 110, -10, 20}, {90, 170, -15, 18}, {170, 140, -20, 72}, {220, 30, -10, 22}, {200, -70, 0, 16},
			{300, -140, 10, 78}, {400, -80, 0, 20}, {390, 40, -10, 18}, {500, 100, -15, 70}, {570, 20, -5, 20},
		} {
			passage.Points = append(passage.Points, world.TunnelPoint{At: [3]float64{p[0]*scale + float64(i*length), p[1] * scale, p[2] * scale}, Radius: p[3] * scale})
		}
	}
	d, _, err := toolstest.Carve(scene.New(w), 0, passage)
	if err != nil {
		t.Fatal(err)
	}
	return d.World
}
