package builtin

import (
	"math"

	"karst/world"
)

// Climbs are the boxes in which a body climbs designs, by their names. Each reaches out in front, where the body is.
var Climbs = map[string]world.Box{
	"Hanging rope": {Min: world.Pos{-2, -2, -ropeLength}, Max: world.Pos{2, 2, 0}},
	"Rope ladder":  {Min: world.Pos{-3, -3, -ropeLength}, Max: world.Pos{3, 1, 1}},
	"Ladder":       {Min: world.Pos{-3, -3, 0}, Max: world.Pos{3, 1, ladderHeight}},
	"Iron ladder":  {Min: world.Pos{-3, -3, 0}, Max: world.Pos{3, 1, ladderHeight}},
}

// Backed are the designs whose backs go against a wall.
var Backed = map[string]bool{"Ladder": true, "Iron ladder": true, "Rope ladder": true}

// In voxels. Both are whole numbers of rungs, so that one length goes on from another.
const (
	ladderHeight = 36
	ropeLength   = 47
)

// ladder is two rails, with a rung every 30 cm. Its ends are lashed.
func ladder(v voxel) *world.Material {
	switch rung := v.z%3 == 1; {
	case v.ax == 3 && rung && (v.z == 1 || v.z == ladderHeight-2):
		return cord[0]
	case v.ax == 3:
		return ash[1+2*(hash(v.x, cell(v.z+v.x, 9))%2)]
	case rung && v.y == -1:
		return ash[2*(hash(v.z)%2)]
	}
	return nil
}

// ironLadder stands off its wall on brackets.
func ironLadder(v voxel) *world.Material {
	switch {
	case v.y == 0 && v.ax == 3 && v.z%12 == 5:
		return rungIron[1]
	case v.y == 0 || v.ax < 3 && v.z%3 != 1:
		return nil
	case hash(v.x, cell(v.z, 2))%7 == 0:
		return rungIron[2]
	case v.ax == 3:
		return rungIron[0]
	}
	return rungIron[1]
}

// ropeLadder hangs from two iron pins.
func ropeLadder(v voxel) *world.Material {
	switch {
	case v.z == 0 && v.ax == 2:
		return rungIron[0]
	case v.y == 0:
		return nil
	case v.ax == 2:
		return cord.alternate(v.z)
	case (v.z+ropeLength)%4 == 1:
		return ash[hash(v.z)%len(ash)]
	}
	return nil
}

// hangingRope hangs from an iron eye, and is knotted for climbing.
func hangingRope(v voxel) *world.Material {
	out, fromEnd := max(v.x, -v.x)+max(v.y, -v.y), v.z+ropeLength
	switch {
	case v.z == 0 && v.x > -2 && v.y > -2, v.z == -1 && v.y == 0 && out == 1, v.z == -2 && v.y == 0 && out <= 1:
		return rungIron[0]
	case v.z > -3:
		return nil
	case out == 0:
		return cord.alternate(v.z)
	case out == 1 && (fromEnd%9 == 3 || v.z == -4):
		return cord[1]
	}
	return nil
}

// ropeCoil lies on the floor, with its end trailing.
func ropeCoil(v voxel) *world.Material {
	out, bearing := math.Hypot(v.fx, v.fy), math.Atan2(v.fy, v.fx)
	twist := int(math.Floor(bearing*out/1.5)) + v.z
	switch {
	case out > 3+0.4*float64(v.z) && out < 5.9-0.6*float64(v.z):
		return cord.alternate(twist&1 + int(out))
	case v.z == 0 && v.y == -6 && v.x >= 0, v.z == 0 && v.x == 5 && v.y == -5:
		return cord.alternate(v.x & 1)
	}
	return nil
}
