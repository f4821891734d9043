package procgen

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

func mustPlanet(t testing.TB, c Choices) *Template {
	t.Helper()
	template, err := NewTemplateWith("planet", 1, c)
	if err != nil {
		t.Fatal(err)
	}
	return template
}

// viewKeys lists the chunks that hold a template's eyes, at some levels.
func viewKeys(template *Template, levels ...int) (keys []world.ChunkKey) {
	g := template.World.Globe()
	for i, level := range levels {
		eye := mgl64.Vec3(template.Cameras[i%len(template.Cameras)].Eye)
		if g.Clearance(eye) > 0 {
			eye = g.Above(g.Up(eye), -1)
		}
		keys = append(keys, world.ChunkAt(world.PosAt(eye), level))
	}
	return keys
}

// planetKeys lists chunks of the Earth's surface and its home cave, and some at its centre and at the ends of the world.
func planetKeys(t testing.TB) []world.ChunkKey {
	return append(viewKeys(mustTemplate(t, "planet", 1), 0, 19, 0, 1, 0, 0, 3, 16, 9, 2, 1, 2, 5, 22, 13, 4, 3, 6), world.ChunkKey{}, world.ChunkKey{Level: 23},
		world.ChunkAt(world.Everywhere.Min, 0), world.ChunkAt(world.Everywhere.Max.Offset(-1), 12))
}

// Projects depend on these voxels, as on those of the defaults.
func TestThePlanetsPresetsAreTheRecordedOnes(t *testing.T) {
	recorded := map[string]uint64{
		"Moon":        0x920bbd62480172c2,
		"Desert":      0xb141410be13237d3,
		"Ocean":       0x423a48af99ea6b67,
		"Ice age":     0x5c223e811fc38886,
		"Small world": 0xf7dab9113fc46929,
		"Asteroid":    0x57406b57470dd4f8,
	}
	for _, p := range planetV1.Presets[1:] {
		template := mustPlanet(t, Choices{Preset: p.Name})
		if got := digest(template.World.Layers[0].Generator, viewKeys(template, 0, 18, 7, 2, 0, 4), 2); got != recorded[p.Name] {
			t.Errorf("%q: %#x,", p.Name, got)
		}
		view := world.NewView(template.World)
		for _, c := range template.Cameras {
			if view.At(world.PosAt(c.Eye)) != world.Air {
				t.Errorf("%s: %q is in rock", p.Name, c.Name)
			}
		}
	}
}

func TestEveryParameterOfThePlanetActsAtBothEnds(t *testing.T) {
	small := Choices{Set: []string{"radius=2000"}}
	template, spec := mustPlanet(t, small), defaultSpec(t, "planet", 1)
	keys := append(viewKeys(template, 3, 3, 3, 3, 3, 3), world.ChunkKey{Level: 5})
	usual := template.World.Layers[0].Generator.Spec().Params
	shape := func(params map[string]float64) [2]uint64 {
		spec.Params = params
		g := mustNew(t, spec)
		return [2]uint64{digest(g, keys, 2), uint64(g.(world.Rounded).Globe().Air)}
	}
	was := shape(usual)
	for _, p := range planetV1.Params {
		for _, value := range []float64{p.Min, p.Max} {
			params := maps.Clone(usual)
			if params[p.Key] = value; value != usual[p.Key] && shape(params) == was {
				t.Errorf("%s = %g changes nothing", p.Key, value)
			}
		}
	}
}

func TestAnAsteroidIsLumpyAndHasNoSeaOrAir(t *testing.T) {
	w := mustPlanet(t, Choices{Set: []string{"radius=300"}}).World
	g, heights := w.Globe(), []float64{}
	for i := range 200 {
		heights = append(heights, g.Land.Elevation(mgl64.SphericalToCartesian(1, math.Acos(float64(i)/100-1), float64(i)*2.4)))
	}
	if lo, hi := slices.Min(heights), slices.Max(heights); g.Air != 0 || lo > -25 || hi < 25 || hi-lo > 240 {
		t.Errorf("the air is %g, and the ground goes from %g to %g", g.Air, lo, hi)
	}
	for at := range world.Cube(world.Pos{-1, -1, -1}, 2).Positions {
		for _, b := range w.Layers[0].Generator.Generate(world.ChunkKey{Level: 3, Pos: at}).Solid.Bricks {
			for _, id := range b.Palette() {
				if m := w.Materials.At(id); m.Traits&(world.Water|world.Grass|world.Leaves) != 0 {
					t.Fatalf("it has %s", m.Name)
				}
			}
		}
	}
}

func TestAGlobeGoesWithItsPoseAndOutlastsItsBox(t *testing.T) {
	spec := mustPlanet(t, Choices{Set: []string{"radius=9000", "woods=0", "caves=0"}}).World.Layers[0].Generator.Spec()
	spec.Pose = world.GeneratorPose{Move: world.Pos{1000, -70_000, 33}, Turn: 117}
	v := viewOf(mustNew(t, spec))
	g := v.World.Globe()
	if g.Centre != (mgl64.Vec3{1000, -70_000, 33}) || g.Radius != 9000 || g != v.World.Globe() {
		t.Fatalf("the globe is %+v", g)
	}
	for _, up := range []mgl64.Vec3{{0.6, 0, 0.8}, {0, -0.8, -0.6}, {-1, 0, 0}, {0.48, 0.6, -0.64}} {
		hit, ok := v.Cast(world.NewRay(g.Above(up, 40), up.Mul(-1)), 100)
		if !ok || hit.Distance < 25 || hit.Distance > 43 {
			t.Errorf("towards %v the surface is %g voxels under a point that should be 40 over it", up, hit.Distance)
		}
	}
	for mode, round := range map[world.PlaceMode]bool{world.Merge: true, world.Replace: true, world.Carve: false} {
		if spec.Within, spec.Mode = paddock, mode; viewOf(mustNew(t, spec)).World.Globe().Round() != round {
			t.Errorf("in a box and in mode %d, round should be %v", mode, round)
		}
	}
}
