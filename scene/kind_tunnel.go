package scene

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/carve"
	"karst/scene/property"
	"karst/world"
)

// maxSeed is the greatest whole number that a property holds exactly.
const maxSeed = 1 << 53

// Tunnel is a passage along a curve through its points. However it is turned, its profile stays upright.
var Tunnel = &Kind{
	Name: "tunnel", Title: "Tunnel", Help: "A passage through points that can be moved later. One point is a chamber.",
	Turns: true, Scales: true,
	Properties: property.List{
		{Key: "profile", Title: "Profile", Type: property.ChoiceType, Choices: []string{"round", "arch", "canyon", "flat"}, Default: property.Choice(int(world.Arch)),
			ChoiceHelp: []string{"A tube.", "A vault on a level floor.", "A high, narrow slot.", "Wide and low, on a level floor."}, Help: "Its cross-section."},
		{Key: "roughness", Title: "Roughness", Max: 1, Share: true, Default: property.Number(0.6), Help: "Swells, pockets and crags, along the whole tunnel."},
		{Key: "seed", Title: "Seed", Min: -maxSeed, Max: maxSeed, Whole: true, Default: property.Number(1), Help: "Another seed gives other crags, of the same roughness."},
	},
	Start: func(o *Object) {
		const radius = 20 // voxels: a passage for two abreast
		o.Points = []world.TunnelPoint{{Radius: radius}}
	},
	Check:  func(p Placed) error { return carve.Check(TunnelOf(p)) },
	Bounds: func(p Placed) world.Box { return carve.Bounds(TunnelOf(p)) },
	Outline: func(p Placed) (lines []Line) {
		const spacing = 8 // voxels
		spots := carve.Sample(TunnelOf(p), spacing)
		for i := 1; i < len(spots); i++ {
			lines = append(lines, Line{spots[i-1].At, spots[i].At})
		}
		return lines
	},
	Stamp: &Stamp{
		LayerName: "Tunnels", Digs: true, Again: carveTunnels,
		Touches: func(p Placed, voxel world.Pos) bool { return carve.Touches(TunnelOf(p), voxel) },
	},
}

// TunnelOf returns a tunnel as it is carved, with points of its own in the world. That of no object has no points.
func TunnelOf(p Placed) world.Tunnel {
	if p.Object == nil {
		return world.Tunnel{}
	}
	t := world.Tunnel{Profile: world.Profile(p.Get("profile").Int()), Roughness: p.Get("roughness").Number(), Seed: int64(p.Get("seed").Number())}
	for _, point := range p.Points {
		t.Points = append(t.Points, pointIn(p.InWorld, point))
	}
	return t
}

func pointIn(pose Pose, p world.TunnelPoint) world.TunnelPoint {
	if pose.onlyMoves() { // with nothing rounded, so that it is where it was put to the last bit that its size allows
		return world.TunnelPoint{At: mgl64.Vec3(p.At).Add(pose.At), Radius: p.Radius}
	}
	return world.TunnelPoint{At: pose.Point(p.At), Radius: tidy(p.Radius * pose.Scale)}
}

// WithTunnel returns a tunnel's object changed to be t, whose points are in the world. Those that have
// not moved keep their numbers, so that only the rock about the others is carved again.
func WithTunnel(p Placed, t world.Tunnel) Object {
	o, known := *p.Object, map[world.TunnelPoint]world.TunnelPoint{}
	for _, own := range o.Points {
		known[pointIn(p.InWorld, own)] = own
	}
	o.Points = make([]world.TunnelPoint, len(t.Points))
	for i, point := range t.Points {
		own, same := known[point]
		switch {
		case same:
		case p.InWorld.onlyMoves():
			own = world.TunnelPoint{At: mgl64.Vec3(point.At).Sub(p.InWorld.At), Radius: point.Radius}
		default:
			own = world.TunnelPoint{At: PoseAt(point.At).Under(p.InWorld).At, Radius: point.Radius / p.InWorld.Scale}
		}
		o.Points[i] = own
	}
	o.Values = o.Values.With("profile", property.Choice(int(t.Profile))).With("roughness", property.Number(t.Roughness)).With("seed", property.Number(float64(t.Seed)))
	return o
}

// NewTunnel is the inverse of [TunnelOf]. The object's origin is the corner of a voxel at its first point.
func NewTunnel(t world.Tunnel) Object {
	var origin [3]float64
	if len(t.Points) > 0 {
		for axis, c := range t.Points[0].At {
			origin[axis] = math.Round(c)
		}
	}
	o := Tunnel.New(origin)
	return WithTunnel(Placed{Object: &o, InWorld: o.Pose}, t)
}

func carveTunnels(ctx context.Context, s world.Sculpt, r Restamping) (world.Sculpt, error) {
	var all []world.Tunnel
	for p := range r.All {
		all = append(all, TunnelOf(p))
	}
	var changed [][2]world.Tunnel
	for _, pair := range r.Changed {
		changed = append(changed, [2]world.Tunnel{TunnelOf(pair[0]), TunnelOf(pair[1])})
	}
	return carve.Again(ctx, s, all, changed, r.Progress)
}
