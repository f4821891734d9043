package chart

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

func TestAChartShowsTheVoxelAtEachCellsMiddle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	aside := func(size float64) mgl64.Vec3 {
		return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize().Mul(size)
	}
	for _, radius := range []float64{70, 5000, 63_710_000} {
		v := world.NewView(worldtest.OnBall(worldtest.Ball{Radius: radius, Hills: 6}))
		g := v.World.Globe()
		anchor := g.Above(aside(1), 0)
		c := At(g, anchor)
		flat, band := c.View(v), Between(g, -2, 3)
		for range 2000 {
			p := anchor.Add(aside(24 * random.Float64()))
			local, voxel := c.Local(p), world.PosAt(p)
			if c.World(local).Sub(p).Len() > 1e-6 || math.Abs(local[2]-(p.Len()-radius)) > 1e-6 {
				t.Fatalf("%v is at %v, and comes back as %v", p, local, c.World(local))
			}
			if cell := world.PosAt(local); flat.At(cell) != v.At(c.Voxel(cell)) || !c.WorldBox(world.Cube(cell, 1)).Contains(voxel) {
				t.Fatalf("the cell %v does not show the voxel %v", cell, c.Voxel(cell))
			}
			m, height := band.Mask(voxel.Shr(3).Shl(3)), mgl64.Vec3(voxel.Middle()).Len()-radius
			if want := height >= -2 && height < 4; m.Has(voxel) != want || (band.Covers(world.Cube(voxel, 1)) == world.All) != want {
				t.Fatalf("the band is wrong about a voxel at the height %g", height)
			}
			if up := c.WorldPose(scene.PoseAt(local)).Direction(mgl64.Vec3{0, 0, 1}); up.Sub(p.Normalize()).Len() > 0.02 {
				t.Fatalf("what stands at %v has its top towards %v", p, up)
			}
		}
	}
}

func TestWhereUpIsAnAxisAChartHasTheWorldsOwnVoxels(t *testing.T) {
	g := world.Globe{Radius: 63_710_000}
	for _, face := range world.Faces {
		c, seen := At(g, mgl64.Vec3(face.Point()).Mul(g.Radius).Add(mgl64.Vec3{3.3, 7.1, -2.6})), map[world.Pos]bool{}
		for cell := range world.Cube(world.Pos{90, -200, -5}, 10).Positions {
			if seen[c.Voxel(cell)] = true; c.Cell(c.Voxel(cell)) != cell {
				t.Fatalf("on the side %v the cell %v is lost", face, cell)
			}
		}
		if len(seen) != 1000 {
			t.Errorf("on the side %v a thousand cells show %d voxels", face, len(seen))
		}
	}
}

func BenchmarkAChunkOfTheGround(b *testing.B) {
	v := world.NewView(worldtest.OnBall(worldtest.Ball{Radius: 63_710_000}))
	g := v.World.Globe()
	r := resampler{At(g, g.Above(mgl64.Vec3{1, 1, 1}.Normalize(), 0)), v}
	r.Generate(world.ChunkKey{})
	for b.Loop() {
		r.Generate(world.ChunkKey{})
	}
}
