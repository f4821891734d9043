package world_test

import (
	"context"
	"math"
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

func voxels(t *testing.T, w *world.World, region world.Box) int64 {
	t.Helper()
	summary, err := world.NewView(w).Summarise(context.Background(), region)
	if err != nil {
		t.Fatal(err)
	}
	return summary.Voxels
}

func TestARegionMayBeLargerThanTheWorld(t *testing.T) {
	w := worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-100, -100, -100}, 200), Material: 1})
	all := world.Box{Min: world.Pos{}.Offset(math.MinInt32), Max: world.Pos{}.Offset(math.MaxInt32)}
	if got := voxels(t, w, all); got != 200*200*200 {
		t.Errorf("there are %d voxels", got)
	}
}

func TestASphereMayHaveAnyRadius(t *testing.T) {
	corner := world.Everywhere.Min
	farthest := world.Cube(world.Everywhere.Max.Offset(-world.BrickSize), world.BrickSize)
	for _, radius := range []float64{2e9, 1e10, math.Inf(1)} {
		s := world.Sphere{Centre: corner, Radius: radius}
		if s.Bounds().Covers(world.Everywhere) != world.All || s.Covers(world.Everywhere) != world.All || s.Mask(farthest.Min) != world.FullMask {
			t.Errorf("radius %g does not hold the world: its bounds are %v", radius, s.Bounds())
		}
	}
	// The two boxes stretch the union's bounds over the sphere.
	for _, radius := range []float64{-0.5, -5, math.NaN()} {
		u := world.Union{world.Cube(world.Pos{-9, -9, -9}, 1), world.Sphere{Radius: radius}, world.Cube(world.Pos{9, 9, 9}, 1)}
		if got := voxels(t, worldtest.Blank(1).Apply(0, world.Edit{Shape: u, Material: 1}), world.Everywhere); got != 2 {
			t.Errorf("radius %g adds %d voxels", radius, got-2)
		}
	}
}

func TestFillingABrickWithAirClearsIt(t *testing.T) {
	m := world.Cube(world.Pos{}, 2).Mask(world.Pos{})
	if b := world.UniformBrick(1).Filled(&m, world.Air); b.At(world.Pos{1, 1, 1}) != world.Air || b.Solid().Count() != world.BrickVoxels-8 {
		t.Errorf("%d voxels are left", b.Solid().Count())
	}
}

func TestARayMayHaveADirectionOfAnyLength(t *testing.T) {
	v := world.NewView(worldtest.OnGround(0))
	for _, length := range []float64{1e-300, 1, 1e300} {
		hit, found := v.Cast(world.NewRay([3]float64{0.5, 0.5, 40}, [3]float64{3 * length, 0, -4 * length}), 100)
		if !found || hit.Cell != (world.Pos{30, 0, -1}) {
			t.Errorf("with a length of %g it hits %+v", 5*length, hit)
		}
	}
}
