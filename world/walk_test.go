package world_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

// stepByStep is the textbook walk, a voxel at a time in float64.
func stepByStep(v world.View, r world.Ray, reach float64) (hit world.Hit, found bool) {
	hit.Cell = r.Cell
	for t := 0.0; t <= reach; {
		if hit.Material = v.At(hit.Cell); hit.Material != world.Air {
			hit.Distance = float32(t)
			return hit, true
		}
		next, step := -1, int32(0)
		t = math.Inf(1)
		for axis, d := range r.Dir {
			plane, s := float64(hit.Cell[axis]-r.Cell[axis])-float64(r.Frac[axis]), int32(-1)
			if d > 0 {
				plane, s = plane+1, 1
			}
			if d != 0 && plane/float64(d) < t {
				t, next, step = plane/float64(d), axis, s
			}
		}
		hit.Cell[next] += step
		hit.Normal = world.Pos{}
		hit.Normal[next] = -step
	}
	return world.Hit{}, false
}

func TestCastMatchesAVoxelByVoxelWalk(t *testing.T) {
	for _, centre := range []world.Pos{{}, {1_000_000, -1_000_000, 1_000_000}} {
		r := rand.New(rand.NewPCG(11, 12))
		box, w := world.Cube(centre.Offset(-100), 200), worldtest.Blank(8)
		for range 150 {
			e, _ := worldtest.RandomEdit(r, box, 8, 25)
			w = w.Apply(0, e)
		}
		v, hits := world.NewView(w), 0
		for i := range 2000 {
			var from, along [3]float64
			for axis := range from {
				from[axis], along[axis] = float64(box.Min[axis])+200*r.Float64(), r.NormFloat64()
			}
			if i%4 == 0 {
				along[i/4%3], along[(i/4+1)%3] = 0, 0
			}
			ray := world.NewRay(from, along)
			got, found := v.Cast(ray, 400)
			want, wanted := stepByStep(v, ray, 400)
			if found != wanted || got.Cell != want.Cell || got.Normal != want.Normal || got.Material != want.Material || math.Abs(float64(got.Distance-want.Distance)) > 1e-3 {
				t.Fatalf("ray %+v: got %+v, want %+v", ray, got, want)
			}
			if found {
				hits++
			}
		}
		if hits < 400 {
			t.Fatalf("only %d rays hit anything", hits)
		}
	}
}

func TestABuriedEyeSeesTheFarWallOfACave(t *testing.T) {
	w := worldtest.OnGround(0).Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{100, -5, -105}, 10)})
	ray := world.NewRay([3]float64{0.5, 0.5, -100.5}, [3]float64{1, 0, 0})
	if hit, _ := world.NewView(w).See(ray, 500, world.Sight{}); hit.Cell != (world.Pos{110, 0, -101}) || hit.Normal != (world.Pos{-1, 0, 0}) {
		t.Fatalf("got %+v", hit)
	}
}
