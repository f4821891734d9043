package render_test

import (
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"karst/render"
	document "karst/scene"
	"karst/world"
)

// floorOf looks straight down on a square of 32 voxels whose corner is far from the origin, at negative coordinates.
func floorOf(m world.Material) render.Scene {
	const corner = -4096
	w := fill(withMaterials(world.Plain("", 9, 9, 9), m), world.Pos{corner - 8, corner - 8, -1}, world.Pos{corner + 40, corner + 40, 0}, 2)
	s := scene(w, [3]float64{corner + 16, corner + 16 - 1e-3, 16 * math.Sqrt(3)}, [3]float64{corner + 16, corner + 16, 0}, 64)
	s.View = render.Albedo
	return s
}

func TestAMaterialShowsItsOwnImageAtItsSize(t *testing.T) {
	left, right := color.NRGBA{200, 40, 90, 255}, color.NRGBA{30, 160, 220, 255}
	path := writeMap(t, func(x, _ int) color.NRGBA { return []color.NRGBA{left, right}[x/32] })
	m := must(document.ReadTextureMap(path)).On(world.Plain("", 1, 2, 3), world.ColourMap)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	r := newLiveRig(t)
	for _, voxels := range []int{32, 16} {
		m.Texture.Size = float32(voxels) / 10
		s := floorOf(m)
		s.Look.Surface.Texture = 1 // which must not show on it
		row := r.still(s, 1)[64*20:]
		for stripe := range 64 / voxels {
			c := []color.NRGBA{left, right}[stripe%2]
			for i, want := range (world.Material{Colour: [3]uint8{c.R, c.G, c.B}}).Linear() {
				within(t, "a stripe's albedo", float64(row[stripe*voxels+voxels/2][i]), float64(want), 0.04)
			}
		}
	}
}

func TestPatternsKeepAMaterialsColourOnAverageAndTheLooksCoversTheRest(t *testing.T) {
	r, m := newLiveRig(t), world.Plain("", 150, 110, 90)
	contrast := func(s render.Scene) (average, deviation float64) {
		pixels := r.still(s, 1)
		average = mean(pixels)[1]
		for _, p := range pixels {
			deviation += math.Abs(float64(p[1])/average-1) / float64(len(pixels))
		}
		return average, deviation
	}
	for _, p := range []world.Pattern{world.Brickwork, world.Planks, world.Cobbles} {
		m.Texture = world.NewTexture(p)
		average, deviation := contrast(floorOf(m))
		within(t, world.PatternNames[p]+" on average", average, float64(m.Linear()[1]), 0.03)
		m.Texture.Strength = 0.5
		_, half := contrast(floorOf(m))
		if within(t, "its contrast at half the strength", half, deviation/2, 0.03); deviation < 0.05 {
			t.Errorf("%s varies by only %.3f", world.PatternNames[p], deviation)
		}
	}
	for _, p := range []world.Pattern{world.LooksPattern, world.NoPattern} {
		m.Texture = world.NewTexture(p)
		s := floorOf(m)
		s.Look.Surface.Texture = 1
		if _, deviation := contrast(s); deviation > 1e-4 != (p == world.LooksPattern) {
			t.Errorf("with the texture %s it varies by %.3f", world.PatternNames[p], deviation)
		}
	}
}

func TestADamagedImageIsNamedAndLeftOut(t *testing.T) {
	m := world.Plain("", 150, 110, 90)
	m.Texture = world.NewTexture(world.OwnImages)
	m.Texture.Maps[world.NormalMap] = world.NewImage("bumps.png", "not a picture")
	r := newLiveRig(t)
	if problems := r.converge(floorOf(m)).Problems; len(problems) != 1 || !strings.Contains(problems[0].Error(), "bumps.png: it is not a PNG") {
		t.Errorf("the problems are %v", problems)
	}
	within(t, "its albedo", mean(must(r.Radiance()))[1], float64(m.Linear()[1]), 0.01)
}
