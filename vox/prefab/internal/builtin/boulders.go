package builtin

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A rock is a box with its corners broken off, within a ball.
type rock struct {
	at, half  mgl64.Vec3
	turn, tip float64 // degrees about Z, and then about its own Y
	ball      float64 // in halves: from 1 for a cobble to 1.7 for a block
	seed      int
}

func (r rock) voxel(v voxel) *world.Material {
	p := mgl64.Vec3{v.fx, v.fy, v.fz}.Sub(r.at)
	p = mgl64.Rotate3DY(mgl64.DegToRad(r.tip)).Mul3(mgl64.Rotate3DZ(mgl64.DegToRad(r.turn))).Mul3x1(p)
	own := mgl64.Vec3{p[0] / r.half[0], p[1] / r.half[1], p[2] / r.half[2]}
	if own.Len() > r.ball || max(math.Abs(own[0]), math.Abs(own[1]), math.Abs(own[2])) > 1 {
		return nil
	}
	for i := range 14 {
		either := func(axis int) float64 { return float64(hash(r.seed, i, axis)%201-100) + 0.5 }
		if own.Dot(mgl64.Vec3{either(0), either(1), either(2)}.Normalize()) > 0.42+0.44*r.ball {
			return nil
		}
	}
	if r.half[0] < 4 {
		return limestone.pick(r.seed)
	}
	// It keeps the beds that it broke from.
	return limestone[hash(r.seed, int(math.Floor(p[2]/2.5+0.3*math.Sin(p[0]*0.4))))%3]
}

func rocks(all ...rock) func(voxel) *world.Material {
	return func(v voxel) *world.Material {
		for _, r := range all {
			if m := r.voxel(v); m != nil {
				return m
			}
		}
		return nil
	}
}

var (
	boulder     = rocks(rock{mgl64.Vec3{0, 0, 4.5}, mgl64.Vec3{9, 7.5, 7}, 20, 8, 1.12, 1})
	fallenBlock = rocks(rock{mgl64.Vec3{0, 0, 6}, mgl64.Vec3{10, 8, 8}, 14, 11, 1.65, 2})
	// fallenSlab has come down on a smaller stone.
	fallenSlab = rocks(rock{mgl64.Vec3{0, 0, 5}, mgl64.Vec3{14, 9, 2.4}, 8, -15, 1.5, 3}, rock{mgl64.Vec3{-8, 1, 2}, mgl64.Vec3{3.9, 3.6, 3.6}, 30, 0, 1.4, 4},
		rock{mgl64.Vec3{7, -1, 2}, mgl64.Vec3{3, 3, 2}, 0, 0, 1.4, 5})
	stones = rocks(
		rock{mgl64.Vec3{0, 0.5, 2}, mgl64.Vec3{3.9, 3, 3.4}, 25, 10, 1.4, 6}, rock{mgl64.Vec3{-6, -3, 1}, mgl64.Vec3{3, 2.2, 2.2}, -40, -12, 1.35, 7},
		rock{mgl64.Vec3{5, -4.5, 1}, mgl64.Vec3{2.6, 2, 1.8}, 70, 0, 1.3, 8}, rock{mgl64.Vec3{6.5, 3.5, 1}, mgl64.Vec3{2.4, 2, 2.2}, 10, 20, 1.3, 9},
		rock{mgl64.Vec3{-4, 5.5, 0.5}, mgl64.Vec3{2.2, 1.6, 1.6}, 50, 0, 1.3, 10}, rock{mgl64.Vec3{-0.5, -6, 0.5}, mgl64.Vec3{1.4, 1.2, 1.2}, 0, 0, 1.4, 11})
)
