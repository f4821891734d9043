package tools

import (
	"math"

	"karst/scene/stamp"
	"karst/world"
)

// Turned returns p turned further, anticlockwise about the world's axis 0 (X),
// 1 (Y) or 2 (Z) through its anchor. Quarter turns stay exact, however many.
func Turned(p world.Placement, axis int, degrees float64) world.Placement {
	var turn [3]float64
	turn[axis] = degrees
	p.Turn = stamp.Rotation(turn).Times(stamp.Rotation(p.Turn)).Degrees()
	return p
}

// facing returns the axis of a face's normal and its sign. No normal counts as up.
func facing(normal world.Pos) (axis int, sign int32) {
	for axis, n := range normal {
		if n != 0 {
			return axis, max(-1, min(n, 1))
		}
	}
	return 2, 1
}

// SnapToSurface returns p moved to rest on the face that was hit: its anchor is
// over that voxel, and it touches the face's plane without crossing it.
//
// With align, p is first given the quarter turns that take up to the face's
// normal, so that its base is on the wall or ceiling. They are added to p.Turn,
// so pass the placement as the user holds it each time, not the last result. One that [Hangs] is never turned.
func SnapToSurface(p world.Placement, hit world.Hit, align bool) world.Placement {
	axis, sign := facing(hit.Normal)
	switch {
	case !align || Hangs(p.Prefab):
	case axis == 0:
		p = Turned(p, 1, 90*float64(sign))
	case axis == 1:
		p = Turned(p, 0, -90*float64(sign))
	case sign < 0:
		p = Turned(p, 0, 180)
	}
	p.At = world.Pos{}
	box := stamp.Bounds(p)
	// The anchor is a corner of voxel 0,0,0. Where a turn or mirror takes that
	// voxel to the other side of it, step along, so that the prefab spins in place.
	for i, row := range stamp.Orientation(p) {
		p.At[i] = hit.Cell[i]
		if row[0]+row[1]+row[2] < 0 {
			p.At[i]++
		}
	}
	if sign > 0 {
		p.At[axis] = hit.Cell[axis] + 1 - box.Min[axis]
	} else {
		p.At[axis] = hit.Cell[axis] - box.Max[axis]
	}
	return p
}

// SnapToGrid returns p with its anchor on the nearest multiple of step voxels.
// Axes on which keep is not zero are left alone: pass the normal after
// [SnapToSurface] to stay on the surface, or the zero Pos to snap all three.
func SnapToGrid(p world.Placement, step int, keep world.Pos) world.Placement {
	size := float64(min(max(step, 1), world.Limit))
	for axis, c := range p.At {
		if keep[axis] == 0 {
			p.At[axis] = int32(math.Floor(float64(c)/size+0.5) * size)
		}
	}
	return p
}
