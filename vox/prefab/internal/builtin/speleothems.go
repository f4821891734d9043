package builtin

import (
	"math"

	"karst/world"
)

// A drip is a stalagmite or a stalactite, whose root is at x, y.
type drip struct{ x, y, radius, length float64 }

// shadeAt picks from dark to light, in bands that drift as a stone grows.
func shadeAt(s shades, share, along float64) *world.Material {
	return s[min(max(int((share+0.07*math.Sin(along*0.8))*float64(len(s))), 0), len(s)-1)]
}

// standing is blunt, and is stacked like plates.
func (d drip) standing(v voxel) *world.Material {
	left := d.length - v.fz
	head := math.Min(math.Sqrt(math.Max(left, 0)/(0.9*d.radius)), 1)
	foot := 0.9 * math.Exp(-v.fz/(0.7*d.radius))
	radius := d.radius * (head*(0.55+0.45*left/d.length)*(1+0.13*math.Sin(v.fz*1.15+d.x)) + foot)
	if left <= 0 || math.Hypot(v.fx-d.x, v.fy-d.y) > math.Max(radius, 0.75) {
		return nil
	}
	return shadeAt(calcite, 0.2+0.75*v.fz/d.length, v.fz)
}

// hanging tapers to a point, down from a height.
func (d drip) hanging(v voxel, roof float64) *world.Material {
	down := roof - v.fz
	left := 1 - down/d.length
	radius := d.radius * (0.75*left*(1+0.1*math.Sin(down*0.9+d.y)) + 0.6*math.Exp(-down/d.radius))
	if left <= 0 || math.Hypot(v.fx-d.x, v.fy-d.y) > 0.45+radius {
		return nil
	}
	return shadeAt(calcite, 0.95-0.7*left, down)
}

func stalagmite(v voxel) *world.Material {
	for _, d := range []drip{{0.2, 0.3, 3.4, 22}, {-3.8, -3.2, 1.8, 9}, {4.2, 3.4, 1.5, 5}} {
		if m := d.standing(v); m != nil {
			return m
		}
	}
	return nil
}

func stalactites(v voxel) *world.Material {
	for _, d := range []drip{
		{0.4, 0.4, 3.4, 27}, {-4.4, 2.4, 2.3, 16}, {4.5, -2.6, 2.1, 13}, {-2.5, -4.5, 1.6, 10}, {3.5, 4.5, 1.3, 8}, {6.5, 1.5, 0.8, 6}, {-6.5, -1.5, 0.8, 7},
	} {
		if m := d.hanging(v, 1); m != nil {
			return m
		}
	}
	return nil
}

// column is a stalactite that has met its stalagmite, for a passage four metres high.
func column(v voxel) *world.Material {
	const height, waist = 40, 23
	above := (v.fz - waist) / (height - waist)
	radius := 2.2 + 4.6*math.Pow(math.Abs(above), 2.2)
	if v.fz < waist {
		below := 1 - v.fz/waist
		radius = 2.2 + 4.8*(below*below) + 0.9*(1-math.Mod(v.fz, 6)/6) // tiers, each with a lip
	}
	if ribs := 1 + 0.11*math.Cos(7*math.Atan2(v.fy, v.fx)+0.08*v.fz); math.Hypot(v.fx, v.fy) > radius*ribs {
		return nil
	}
	return shadeAt(calcite, 1.05-radius/9, v.fz)
}

// curtain is a folded sheet along Y, banded as the water's minerals changed.
func curtain(v voxel) *world.Material {
	along, down := (v.fy+14)/28, 1-v.fz
	depth := 18 * math.Sqrt(math.Sin(math.Pi*math.Pow(along, 1.5))) * (1 + 0.13*math.Sin(v.fy*0.8+1))
	fold := func(y float64) float64 { return (1 + down/7) * math.Sin(y*0.66) }
	thick := 0.9 * math.Exp(-down/2)
	// It spans from where it enters this row of voxels to where it leaves, so that it has no holes.
	a, b, c := fold(v.fy-0.5), fold(v.fy), fold(v.fy+0.5)
	if down > depth || v.fx < min(a, b, c)-0.55-thick || v.fx > max(a, b, c)+0.55+thick {
		return nil
	}
	return []*world.Material{calcite[3], calcite[3], calcite[2], rust, calcite[2], calcite[1], rust}[int((depth-down)*0.6)%7]
}

// boss is a mound of flowstone, in three ribbed bells.
func boss(v voxel) *world.Material {
	for i, bell := range []struct{ x, y, radius, low, high float64 }{{-1, 1, 4.4, 11, 18}, {0.5, 0.5, 7.5, 5, 13}, {0, 0, 11, -1, 7}} {
		up, bearing := (v.fz-bell.low)/(bell.high-bell.low), math.Atan2(v.fy-bell.y, v.fx-bell.x)
		rib := math.Cos(float64(5+3*i)*bearing + float64(i))
		radius := bell.radius * math.Sqrt(1-math.Pow(math.Max(up-0.25, 0)/0.75, 2)) * (1 + 0.07*rib + 0.05*math.Sin(2*bearing+float64(2*i)))
		if up < 0.2 && i < 2 {
			radius-- // its lip overhangs
		}
		if up >= 0 && up < 1 && math.Hypot(v.fx-bell.x, v.fy-bell.y) < radius {
			return shadeAt(calcite, 0.35+0.5*up+0.15*rib, 0)
		}
	}
	return nil
}
