package tools

import (
	"math"

	"karst/scene/stamp"
	"karst/world"
)

// Hangs reports whether a prefab's anchor is at its top, as a rope's is. It then stays plumb, whatever it is put on.
func Hangs(p *world.Prefab) bool {
	if p == nil {
		return false
	}
	box := p.Voxels.Bounds()
	return box.Max[2] <= 1 && box.Min[2] < -1
}

// AgainstWall returns p upright with its back, which is its own +Y, to the wall at a hit, and reports whether that is a wall.
// It stands out from crags. Unless it hangs, it goes down to the floor if that is within its own height.
func AgainstWall(v world.View, p world.Placement, hit world.Hit) (_ world.Placement, isWall bool) {
	const furthestOut = 8 // voxels
	normal := NormalAround(v, hit)
	if SurfaceOf(normal) != Walls {
		return p, false
	}
	normal[2] = 0
	out := nearestFace(normal)
	p.Turn = [3]float64{2: math.Round(math.Atan2(float64(out[0]), float64(-out[1])) * 180 / math.Pi)}
	p = SnapToSurface(p, world.Hit{Cell: hit.Cell, Normal: out}, false)
	box := stamp.Bounds(p)
	solid := func(at world.Pos) bool { return v.World.Materials.At(v.At(at)).Collides() && v.At(at) != world.Air }
	best, fewest := p, math.MaxInt
	for step := int32(0); step <= furthestOut; step++ {
		by := world.Pos{out[0] * step, out[1] * step}
		column := hit.Cell.Add(out).Add(by)
		if !Hangs(p.Prefab) {
			for drop := range box.Size()[2] {
				if solid(column.Sub(world.Pos{2: drop + 1})) {
					by[2] = column[2] - drop - box.Min[2]
					break
				}
			}
		}
		// A voxel further out is as bad as two that are buried, or four of height above the floor.
		cost := 8*int(step) + 2*int(by[2])
		for column[2] = box.Min[2] + by[2]; column[2] < box.Max[2]+by[2]; column[2]++ {
			if solid(column) {
				cost += 4
			}
		}
		if cost < fewest {
			best.At, fewest = p.At.Add(by), cost
		}
	}
	return best, true
}

// hangFrom hangs p under a voxel of a roof. It rises by up to a third of its length, so that its top meets rough rock.
func hangFrom(v world.View, p world.Placement, roof world.Pos) world.Placement {
	p = SnapToSurface(p, world.Hit{Cell: roof, Normal: world.Pos{2: -1}}, false)
	size := stamp.Bounds(p).Size()
	var rise int32
	for _, d := range []world.Pos{{size[0] / 3}, {-size[0] / 3}, {1: size[1] / 3}, {1: -size[1] / 3}} {
		for rise < size[2]/3 && v.At(roof.Add(d).Add(world.Pos{2: rise})) == world.Air {
			rise++
		}
	}
	p.At[2] += rise
	return p
}
