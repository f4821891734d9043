package tools

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
)

// The cave is a ball, so the way that its rock faces is known, however its crags do.
func TestScatterTellsFloorWallAndCeilingOnRoughRock(t *testing.T) {
	const radius = 60
	r, w := rand.New(rand.NewPCG(1, 2)), scenetest.RockWorld(scenetest.Box(-80, -80, -80, 80, 80, 80))
	hollow := world.Union{world.Sphere{Radius: radius}}
	for range 3000 {
		hollow = append(hollow, world.Sphere{Centre: world.PosAt(mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Normalize().Mul(radius)), Radius: 1.5})
	}
	d := scene.New(w.Apply(0, world.Edit{Op: world.Erase, Shape: hollow}))
	v, spike := world.NewView(d.World), scenetest.Voxels{}.Fill(scenetest.Box(-2, -2, 0, 2, 2, 12), 1).Prefab("spike")
	for only, heights := range map[Surfaces][2]float64{Floors: {-1.1, -0.45}, Walls: {-0.8, 0.8}, Ceilings: {0.45, 1.1}} {
		s, count := Scatter{Prefabs: []*world.Prefab{spike}, Radius: 30, Spacing: 8, Turn: [2]float64{0, 360}, Align: true, Avoid: ^only}, 0
		for degrees := -90.0; degrees <= 90; degrees += 30 {
			sin, cos := math.Sincos(mgl64.DegToRad(degrees))
			hit, _ := v.Cast(world.NewRay([3]float64{}, [3]float64{0.8 * cos, 0.6 * cos, sin}), 100)
			placements, err := s.Dab(d, v.Store, hit.Cell, world.Pos{0, -1, 0}) // a face that says nothing
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range placements {
				at, up := mgl64.Vec3(p.At.Point()), scene.PoseOf(p).Direction(mgl64.Vec3{0, 0, 1})
				want := map[Surfaces]mgl64.Vec3{Floors: {0, 0, 1}, Ceilings: {0, 0, -1}, Walls: mgl64.Vec3{-at[0], -at[1], 0}.Normalize()}[only]
				if h := at[2] / at.Len(); h < heights[0] || h > heights[1] || up.Dot(want) < 0.9 || only != Walls && up != want {
					t.Errorf("with %d alone, one at %v grows along %v", only, at, up)
				}
				if v.At(world.PosAt(at.Sub(up))) == world.Air || v.At(world.PosAt(at.Add(up.Mul(10)))) != world.Air {
					t.Errorf("the one at %v floats, or is buried", at)
				}
				count++
			}
		}
		if count < 30 {
			t.Errorf("with %d alone there are only %d", only, count)
		}
	}
}

func TestScatterKeepsOffWater(t *testing.T) {
	w := scenetest.RockWorld(scenetest.Box(-60, -60, -20, 60, 60, 0))
	water := world.MaterialID(len(w.Materials))
	w = w.WithMaterials(append(w.Materials[:water:water], world.Plain("Water", 20, 60, 90).With(world.Water)))
	d := scene.New(w.Apply(0, world.Edit{Shape: scenetest.Box(0, -60, -5, 60, 60, 0), Material: water}))
	s := Scatter{Prefabs: []*world.Prefab{scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 1, 1, 4), 1).Prefab("stalk")}, Radius: 40, Spacing: 6, Align: true}
	placements, err := s.Dab(d, world.NewView(d.World).Store, world.Pos{5, 0, -1}, world.Pos{2: 1})
	if err != nil || len(placements) < 20 {
		t.Fatalf("the shore has %d: %v", len(placements), err)
	}
	for _, p := range placements {
		if p.At[0] > 0 {
			t.Errorf("one is in the lake, at %v", p.At)
		}
	}
}
