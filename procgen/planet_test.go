package procgen

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

func mustPlanet(t testing.TB, c Choices) *Template {
	t.Helper()
	template, err := NewTemplate("planet", 1, c)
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
		"Moon":        0xdc3f41e96b3497a9,
		"Desert":      0x8ec4a3aae8383897,
		"Ocean":       0x71ef052c19efaed3,
		"Ice age":     0xeb3acc3576d49ba5,
		"Small world": 0x909c7abc06ec0a89,
		"Asteroid":    0x4098218899067502,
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

var planets = flag.Int("planets", 6, "how many planets of random settings to try")

func TestAPlanetOfAnySettingsOpensOnItsGround(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range *planets {
		c := Choices{Set: []string{fmt.Sprintf("radius=%.0f", min(max(math.Exp2(3+24*r.Float64()), 16), 63_710_000))}}
		for _, p := range planetV1.Params[1:] {
			c.Set = append(c.Set, fmt.Sprintf("%s=%.0f", p.Key, min(max(p.Min+(p.Max-p.Min)*(1.6*r.Float64()-0.3), p.Min), p.Max)))
		}
		seed := r.Int64()
		template, err := NewTemplate("planet", seed, c)
		if err != nil {
			t.Fatal(err)
		}
		w, view := template.World, world.NewView(template.World)
		for _, camera := range template.Cameras {
			if id := view.At(world.PosAt(camera.Eye)); id != world.Air {
				t.Errorf("seed %d, %v: %q is in %s", seed, c.Set, camera.Name, w.Materials.At(id).Name)
			}
		}
		hit, ok := view.Cast(world.NewRay(template.Cameras[0].Eye, [3]float64{2: -1}), 40)
		if !ok || !w.Home.Contains(hit.Cell) || !w.Materials.At(hit.Material).Collides() {
			t.Errorf("seed %d, %v: under the opening view is %+v", seed, c.Set, hit)
		}
		if beyond := (world.ChunkKey{Level: 20 + r.IntN(4), Pos: world.Pos{40, -41, 17}}); !w.Layers[0].Generator.Untouched(beyond) {
			t.Errorf("seed %d, %v: it reaches %v", seed, c.Set, beyond)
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

func TestASmallAsteroidsHomeIsAllOfIt(t *testing.T) {
	for _, radius := range []float64{16, 50} {
		w := mustPlanet(t, Choices{Set: []string{fmt.Sprint("radius=", radius)}}).World
		view, ball := world.NewView(w), 0.0
		const samples = 2000
		for i := range samples {
			up := mgl64.SphericalToCartesian(1, math.Acos((2*float64(i)+1)/samples-1), float64(i)*2.39996)
			ball += 4 * math.Pi / 3 * math.Pow(radius+w.Globe().Ground(up), 3) / samples
		}
		home, err := view.Summarise(t.Context(), w.Whole())
		all, allErr := view.Summarise(t.Context(), w.Home.Grow(64))
		if err != nil || allErr != nil || home.Voxels != all.Voxels || math.Abs(float64(home.Voxels)/ball-1) > 0.03 {
			t.Errorf("radius %g: home has %d voxels of %d, and the ground holds %.0f (%v, %v)", radius, home.Voxels, all.Voxels, ball, err, allErr)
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
