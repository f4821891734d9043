package scene

import (
	"context"
	"math"

	"karst/scene/carve"
	"karst/scene/property"
	"karst/world"
)

// RiverRadius is half the width of a new river, in voxels.
const RiverRadius = 14

// riverRise is the voxels by which a river's water may rise behind a dam.
const riverRise = 24

// River is a bed along a curve, with water in it. Its points are on the surface, and their radii are half its width.
var River = &Kind{
	Name: "river", Title: "River", Help: "A bed through points that can be moved later. Its water runs from the higher end.",
	Turns: true, Scales: true, Most: 256,
	Properties: property.List{
		{Key: "width", Title: "Width", Unit: "×", Min: 0.25, Max: 8, Usual: 4, Default: property.Number(1), Help: "It multiplies the width of the whole river. Each point also has a radius of its own."},
		{Key: "depth", Title: "Depth", Unit: "voxels", Min: 1, Max: 64, Usual: 24, Whole: true, Default: property.Number(6), Help: "The depth of the water in the middle of the river."},
		{Key: "banks", Title: "Banks", Unit: "voxels", Min: 2, Max: 128, Usual: 48, Whole: true, Default: property.Number(12), Help: "How far the ground is cut back on either side."},
		{Key: "headroom", Title: "Headroom", Unit: "voxels", Max: 256, Usual: 96, Whole: true, Default: property.Number(20),
			Help: "The air over the top of the banks. Under ground that is higher still, the river runs in a cave."},
		{Key: "roughness", Title: "Roughness", Max: 1, Share: true, Default: property.Number(0.6), Help: "How much the banks wander."},
		{Key: "lining", Title: "Lining", Max: math.MaxUint16, Whole: true, Material: true, Default: property.Number(0),
			Help: "The material of its bed and of its shores, which are built up over low ground. With none, the water leaves where the ground does not hold it."},
		{Key: "filled", Title: "Filled", Type: property.SwitchType, Default: property.Switch(true), Help: "It has water. Otherwise it is a dry bed, which a spring may find."},
		{Key: "onward", Title: "Run on", Type: property.SwitchType, Default: property.Switch(true), Needs: []string{"filled=true"},
			Help: "From its lower end the water finds its own way, as a spring's does."},
		reachProperty,
		mistProperty,
		waterProperty,
		{Key: "seed", Title: "Seed", Min: -maxSeed, Max: maxSeed, Whole: true, Default: property.Number(1), Help: "Another seed gives other banks, of the same roughness."},
	},
	Start: func(o *Object) {
		const half = 30 // voxels
		o.Points = []world.TunnelPoint{{At: [3]float64{0, -half, 0}, Radius: RiverRadius}, {At: [3]float64{0, half, -1}, Radius: RiverRadius}}
	},
	Check: func(p Placed) error { return carve.CheckRiver(RiverOf(p)) },
	Bounds: func(p Placed) (box world.Box) {
		for _, point := range RiverOf(p).Points {
			box = box.Union(world.Cube(world.PosAt(point.At), 1).Grow(int32(point.Radius)))
		}
		return box
	},
	Outline: curveOutline,
	Stamp: &Stamp{
		LayerName: "Rivers", Digs: true, Again: cutRivers,
		Touches: func(p Placed, voxel world.Pos) bool { return carve.RiverTouches(RiverOf(p), voxel) },
	},
}

// CurveOf returns the points of a tunnel or of a river in the world, which are the caller's own.
func CurveOf(p Placed) (points []world.TunnelPoint) {
	for _, point := range p.Points {
		points = append(points, pointIn(p.InWorld, point))
	}
	return points
}

// RiverOf returns a river as it is cut. That of no object has no points.
func RiverOf(p Placed) carve.River {
	if p.Object == nil {
		return carve.River{}
	}
	whole := func(key string) int32 { return int32(p.Get(key).Number()) }
	r := carve.River{
		Points: CurveOf(p), Depth: whole("depth"), Banks: whole("banks"), Headroom: whole("headroom"),
		Roughness: p.Get("roughness").Number(), Seed: int64(p.Get("seed").Number()), Lining: world.MaterialID(whole("lining")),
	}
	for i, point := range r.Points {
		// A radius that is out of range by itself is refused, and one that the width takes there is not.
		if point.Radius >= carve.MinRadius && point.Radius <= carve.MaxRadius {
			r.Points[i].Radius = min(max(point.Radius*p.Get("width").Number(), carve.MinRadius), carve.MaxRadius)
		}
	}
	return r
}

func cutRivers(ctx context.Context, s world.Sculpt, r Restamping) (world.Sculpt, error) {
	all, changed := restampingAs(r, RiverOf)
	return carve.RiversAgain(ctx, s, all, changed, r.Progress)
}
