package brush

import (
	"math"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// maxFit bounds the radius of the surface that a plane is fitted to, in voxels.
const maxFit = 32

// fitPlane returns the solid side of the plane through the surface about a voxel:
// the mean of the exposed faces' normals, through the mean of their centres.
func fitPlane(g world.Globe, r *stencil.Reader, centre world.Pos, radius int32) (shape.Half, bool) {
	ball := world.Sphere{Centre: centre, Radius: float64(min(max(radius, 3), maxFit)) - 0.5}
	var normal, sum [3]int64 // sum is in half voxels
	var count int64
	for at := range ball.Bounds().Coarsen(world.BrickShift).Positions {
		corner := at.Shl(world.BrickShift)
		brick, m := r.Brick(corner), ball.Mask(corner)
		m.And(brick.Solid())
		for _, face := range faces {
			next := r.Brick(corner.Add(face.Shl(world.BrickShift)))
			if brick.Solid().Full() && next.Solid().Full() {
				continue
			}
			for p := range m.Positions {
				q, holder := p.Add(face), brick
				if q.Shr(world.BrickShift) != (world.Pos{}) {
					holder = next
				}
				if !holder.Solid().Has(q) {
					count++
					for axis, d := range corner.Add(p).Sub(centre) {
						normal[axis], sum[axis] = normal[axis]+int64(face[axis]), sum[axis]+int64(2*d+face[axis])
					}
				}
			}
		}
	}
	if count == 0 {
		return shape.Half{}, false
	}
	if g.Round() {
		normal = levelled(normal, g.Up(centre.Middle()))
	} else {
		normal = snapped(normal)
	}
	if normal == [3]int64{} {
		// The faces of a thin sheet cancel out. Its own face at the cursor is the plane.
		for i := range faces {
			if face := faces[(i+4)%6]; r.At(centre.Add(face)) == world.Air {
				return shape.Half{Origin: centre, Normal: [3]int64{int64(face[0]), int64(face[1]), int64(face[2])}}, true
			}
		}
		return shape.Half{}, false
	}
	offset := float64(normal[0]*sum[0]+normal[1]*sum[1]+normal[2]*sum[2]) / float64(2*count)
	return shape.Half{Origin: centre, Normal: normal, Offset: int64(math.Floor(offset))}, true
}

// snapped drops a tilt of under 3.6 degrees, which would only put stray steps in a level floor.
func snapped(n [3]int64) [3]int64 {
	largest := max(n[0], -n[0], n[1], -n[1], n[2], -n[2])
	for axis, c := range n {
		if 16*max(c, -c) < largest {
			n[axis] = 0
		}
	}
	return n
}
