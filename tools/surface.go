package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/stamp"
	"karst/world"
)

// Surfaces is a set of the ways that rock can face.
type Surfaces uint8

// A wall is within 40 degrees of upright.
const (
	Floors Surfaces = 1 << iota
	Walls
	Ceilings
)

// SurfaceOf tells a floor, a wall and a ceiling apart by a unit normal.
func SurfaceOf(normal mgl64.Vec3) Surfaces {
	switch steepest := math.Sin(mgl64.DegToRad(40)); {
	case normal[2] > steepest:
		return Floors
	case normal[2] < -steepest:
		return Ceilings
	}
	return Walls
}

// NormalAround returns the way that the rock about a face looks as a whole, since on rough rock one face may look anywhere.
// It leads to the middle of the air nearby or, where that is all round as at a thin sheet, it is the face's own.
func NormalAround(v world.View, hit world.Hit) mgl64.Vec3 {
	const reach = 5 // voxels: more than a crag, and less than a ledge to stand on
	var sum world.Pos
	var chunk *world.Chunk
	key := world.ChunkKey{Level: 1} // none yet
	for step := range world.Cube(world.Pos{}, 1).Grow(reach).Positions {
		if step[0]*step[0]+step[1]*step[1]+step[2]*step[2] > reach*reach {
			continue
		}
		p := hit.Cell.Add(step)
		if at := world.ChunkAt(p, 0); at != key {
			key, chunk = at, v.Chunk(at)
		}
		if chunk.At(p) == world.Air {
			sum = sum.Add(step)
		}
	}
	const faint = 60 // a flat floor gives 460
	if normal := mgl64.Vec3(sum.Point()); normal.Len() > faint {
		return normal.Normalize()
	}
	var own mgl64.Vec3
	axis, sign := facing(hit.Normal)
	own[axis] = float64(sign)
	return own
}

// nearestFace returns the normal of the face of a voxel that looks most nearly along a direction.
func nearestFace(direction mgl64.Vec3) (face world.Pos) {
	axis := 2
	for i, c := range direction {
		if math.Abs(c) > math.Abs(direction[axis]) {
			axis = i
		}
	}
	face[axis] = int32(math.Copysign(1, direction[axis]))
	return face
}

// upOn returns the way that something grows from a surface: plumb from a floor or a ceiling, and level from a wall.
// It leans a share of the way from there to the normal.
func upOn(normal mgl64.Vec3, lean float64) mgl64.Vec3 {
	plumb := mgl64.Vec3{0, 0, math.Copysign(1, normal[2])}
	if SurfaceOf(normal) == Walls {
		plumb = mgl64.Vec3{normal[0], normal[1], 0}.Normalize()
	}
	return plumb.Mul(1 - lean).Add(normal.Mul(lean)).Normalize()
}

// standOn returns p with its own up along a direction and its base on a voxel.
func standOn(v world.View, p world.Placement, cell world.Pos, up mgl64.Vec3) world.Placement {
	const step = 5 // degrees; finer ones would only stop placements from sharing their resampled voxels
	degrees := func(radians float64) float64 { return step * math.Round(mgl64.RadToDeg(radians)/step) }
	tilt, heading := degrees(math.Acos(mgl64.Clamp(up[2], -1, 1))), degrees(math.Atan2(up[1], up[0]))
	base := p.Prefab.Voxels.Bounds()
	if math.Mod(tilt, 180) == 0 || tilt == 90 && math.Mod(heading, 90) == 0 {
		p = SnapToSurface(p, world.Hit{Cell: cell, Normal: nearestFace(up)}, true)
	} else {
		p = Turned(Turned(p, 1, tilt), 2, heading)
		p.At = world.PosAt(mgl64.Vec3(cell.Point()).Add(mgl64.Vec3{1, 1, 1}).Add(up.Mul(0.5 - float64(base.Min[2])*p.Scale)))
	}
	return bedded(v, p, base)
}

// bedded sinks a placement, by up to a third of its height, until its base meets the rock wherever there is any so near.
func bedded(v world.View, p world.Placement, box world.Box) world.Placement {
	turn, foot := stamp.Orientation(p), box
	foot.Max[2] = foot.Min[2] + 1
	inWorld := func(own mgl64.Vec3) (at mgl64.Vec3) {
		for axis, row := range turn {
			at[axis] = own.Dot(row)
		}
		return at
	}
	down, deepest, most := inWorld(mgl64.Vec3{0, 0, -1}), 0, int(float64(box.Size()[2])*p.Scale/3)
	stride := 1 + max(box.Size()[0], box.Size()[1])/8
	for y := foot.Min[1]; y < foot.Max[1]; y += stride {
		for x := foot.Min[0]; x < foot.Max[0]; x += stride {
			own := world.Pos{x, y, foot.Min[2]}
			if p.Prefab.Voxels.Patch(world.ChunkAt(own, 0)).Solid.At(own) == world.Air {
				continue
			}
			sole := inWorld(mgl64.Vec3(own.Point()).Add(mgl64.Vec3{0.5, 0.5, 0}).Mul(p.Scale)).Add(p.At.Point())
			for depth := range most + 1 {
				if v.At(world.PosAt(sole.Add(down.Mul(float64(depth)+0.5)))) != world.Air {
					deepest = max(deepest, depth)
					break
				}
			}
		}
	}
	p.At = p.At.Add(world.PosAt(down.Mul(float64(deepest)).Add(mgl64.Vec3{0.5, 0.5, 0.5})))
	return p
}
