package builtin

import (
	"math"

	"karst/world"
)

// dripstone is a stalagmite where it stands and a stalactite where it hangs: a spire, with two small ones at its foot.
func dripstone(v voxel) *world.Material {
	for _, s := range []struct{ x, y, radius, height float64 }{{0.5, 0.5, 3.8, 26}, {-3.5, -2.5, 2.1, 12}, {3.5, 3.5, 1.8, 8}} {
		left := 1 - v.fz/s.height
		if left > 0 && math.Hypot(v.fx-s.x, v.fy-s.y) < 0.3+s.radius*math.Pow(left, 1.3)*(1+0.1*math.Sin(v.fz*1.1)) {
			return calcite[min(int((1-left)*3+0.4*math.Sin(v.fz*0.9)+0.4), len(calcite)-1)]
		}
	}
	return nil
}

// mushrooms is a tall one and two young ones, whose gills glow.
func mushrooms(v voxel) *world.Material {
	for _, m := range []struct{ x, y, radius, height float64 }{{-0.5, 1.5, 4.2, 8}, {3.5, -2.5, 2.4, 4}, {-3.5, -3.5, 1.7, 2}} {
		out, up := math.Hypot(v.fx-m.x, v.fy-m.y), v.fz-m.height
		switch {
		case up < 0 && out < 0.26*m.radius:
			return stalk
		case up < 0 || math.Hypot(out/m.radius, up/(0.8*m.radius)) > 1:
		case up < 1 && out < m.radius-1:
			return gills
		case hash(v.x, v.y, v.z)%9 == 0:
			return stalk
		default:
			return toadstool.pick(v.x, v.y, v.z)
		}
	}
	return nil
}
