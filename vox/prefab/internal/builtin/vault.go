package builtin

import (
	"math"

	"karst/world"
)

// The vault is a barrel-roofed chamber, 4.2 by 4.8 metres within.
const (
	vaultHalfWidth = 21 // inside
	vaultHalfDepth = 24
	vaultWall      = 3
	vaultSpring    = 24 // the height at which the roof begins
	vaultBay       = 16 // between ribs
)

func vault(v voxel) *world.Material {
	barrel := opening{vaultHalfWidth, vaultSpring}
	depth, beyondEnd := barrel.depth(v), v.ay-vaultHalfDepth
	switch {
	case v.z == 0:
		return footing.alternate(cell(v.x, 6)+cell(v.y+3*cell(v.x, 6), 6), cell(v.x, 6))
	case beyondEnd >= 0:
		return vaultEnd(v, barrel, beyondEnd)
	case depth < 0:
		return vaultInside(v, barrel)
	case v.z >= vaultSpring:
		return vaultRoof(v, barrel)
	case v.z < 4 && depth < vaultWall+1:
		return mossy(v, footing.alternate(cell(v.y, 6)))
	case v.z >= vaultSpring-2 && depth < float64(vaultWall+v.z-vaultSpring+3): // the cornice
		return dressed.alternate(cell(v.y, 8))
	case depth < vaultWall:
		return masonry(v, v.y, cell(v.x, 64))
	case buttressed(v) && depth < float64(9-max(0, min(v.z-8, 2))-max(0, v.z-17)):
		return mossy(v, dressed.alternate(cell(v.z, 3), cell(v.y, 8)))
	}
	return nil
}

func buttressed(v voxel) bool { return between(v.ay, vaultBay/2-2, vaultBay/2+1) }

// angleOn returns how far round the roof a voxel is from the eaves, in voxels of its outer face.
func angleOn(v voxel) int {
	return int(math.Atan2(v.fz-vaultSpring, math.Abs(v.fx)) * (vaultHalfWidth + vaultWall))
}

func vaultRoof(v voxel, barrel opening) *world.Material {
	row := angleOn(v) / 3
	switch depth := barrel.depth(v); {
	case depth < vaultWall-1:
		return stone.alternate(cell(v.y+3*row, 6)+row, row)
	case buttressed(v) && depth < vaultWall+1.8:
		return dressed.alternate(angleOn(v) / 5)
	case v.ax == 0 && depth < vaultWall+1.5: // the ridge
		return dressed.alternate(cell(v.y, 4))
	case depth < vaultWall+0.6:
		return slate.alternate(row, cell(v.y+2*row, 4))
	}
	return nil
}

func vaultInside(v voxel, barrel opening) *world.Material {
	depth, square := barrel.depth(v), max(v.ax, v.ay)
	switch {
	case buttressed(v) && depth > -2 && v.z < vaultSpring: // pilasters, and the ribs they carry
		return dressed.alternate(cell(v.z, 4))
	case buttressed(v) && depth > -2:
		return dressed.alternate(angleOn(v) / 5)
	case v.z == vaultSpring-1 && depth > -1, v.z < 3 && depth > -1:
		return dressed[1]
	case square == 0 && v.z > 34:
		return iron
	}
	return lantern(v.ax, v.ay, v.z-29)
}

// lantern is a cage four voxels wide and six high, round a flame.
func lantern(ax, ay, z int) *world.Material {
	switch {
	case ax > 1 || ay > 1:
	case z == 0 || z == 4, z == 5 && ax+ay == 0:
		return iron
	case between(z, 1, 3) && ax+ay == 0:
		return flame[(z-1)/2]
	}
	return nil
}

// vaultEnd is the gable walls. The front has the doorway, a round window and two lanterns.
func vaultEnd(v voxel, barrel opening, out int) *world.Material {
	doorway, front := opening{7, 17}, v.y < 0
	depth, frame, window := barrel.depth(v), doorway.depth(v), math.Hypot(v.fx, v.fz-38)
	if front {
		lamp := lantern(int(math.Abs(math.Abs(v.fx)-16)), int(math.Abs(v.fy+30)), v.z-14)
		switch {
		case lamp != nil:
			return lamp
		case v.z == 20 && between(v.ax, 15, 16) && between(out, vaultWall, 6):
			return iron
		case frame < 0:
			return nil
		case doorway.keystone(v, 6) && out < vaultWall+3:
			return dressed[0]
		case frame < 4 && out < vaultWall+min(int(frame), 2):
			return doorway.surround(v, 9)
		case window < 3.6 && out == 1 && (v.ax == 0 || between(v.z, 37, 38)):
			return iron
		case window < 3.6:
			return nil
		case window < 5.6 && out <= vaultWall:
			return dressed.alternate(int(math.Floor(math.Atan2(v.fz-38, v.fx) * 4 / math.Pi)))
		}
	}
	switch {
	case v.z < 4 && out <= vaultWall+1 && depth < vaultWall+3 && (out <= vaultWall || depth > -1):
		return mossy(v, footing.alternate(cell(v.x, 6)))
	case out > vaultWall+1:
	case between(v.z, vaultSpring-2, vaultSpring-1) && depth > -1 && depth < vaultWall+3:
		return dressed[0]
	case out > vaultWall || depth >= vaultWall+2.2:
	case depth > 0 && v.z >= vaultSpring:
		return dressed.alternate(angleOn(v) / 5)
	case depth > 0: // the corner piers
		return mossy(v, dressed.alternate(cell(v.z, 3), cell(v.x, 64)))
	case out < vaultWall:
		return masonry(v, v.x, 2+cell(v.y, 64))
	}
	return nil
}
