package viewport

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
	"karst/world/worldtest"
)

// A bump on the floor of a narrow passage, whichever way that runs and wherever the camera was.
func TestAVantageInAPassageIsInItsAirAndSeesTheLandmark(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		w := worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-128, -128, -128}, 256), Material: 1})
		along := mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), 0.2 * r.NormFloat64()}.Normalize()
		for i := -12; i <= 12; i++ {
			w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.PosAt(along.Mul(float64(6 * i))), Radius: 9}})
		}
		bump := world.Cube(world.Pos{-2, -2, -9}, 4)
		v := world.NewView(w.Apply(0, world.Edit{Shape: bump, Material: 2}))
		c, seen := Vantage(t.Context(), v, v, LandmarkOf(bump), world.Camera{Eye: [3]float64{500 * r.NormFloat64(), 500, 300}, FOV: 50})
		hit, _ := v.Cast(world.NewRay(c.Eye, mgl64.Vec3{0, 0, -5.5}.Sub(c.Eye)), 200)
		if !seen || v.At(world.PosAt(c.Eye)) != world.Air || hit.Material != 2 || c.Distance() < 12 {
			t.Errorf("seed %d: from %v the eye meets %+v", seed, c, hit)
		}
	}
}
