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

// The choices of a tunnel's coat.
const (
	noCoat = iota
	oneCoat
	threeCoats
)

func coatMaterial(key, title, need, help string) property.Property {
	return property.Property{Key: key, Title: title, Max: math.MaxUint16, Whole: true, Material: true, Default: property.Number(0), Needs: []string{need}, Help: help}
}

func coatOf(o *Object) world.Coat {
	material := func(key string) world.MaterialID { return world.MaterialID(o.Get(key).Number()) }
	c := world.Coat{Floor: material("floor"), Wall: material("wall"), Ceiling: material("ceiling"), Depth: int(o.Get("depth").Number())}
	switch o.Get("coat").Int() {
	case noCoat:
		return world.Coat{}
	case oneCoat:
		c.Floor, c.Ceiling = c.Wall, c.Wall
	}
	return c
}

func (o *Object) setCoat(c world.Coat) {
	kind := threeCoats
	switch {
	case c == coatOf(o):
		return
	case c.Depth == 0:
		o.Values = o.Values.With("coat", property.Choice(noCoat))
		return
	case c.Floor == c.Wall && c.Ceiling == c.Wall:
		kind = oneCoat
	}
	o.Values = o.Values.With("coat", property.Choice(kind))
	for key, n := range map[string]int{"floor": int(c.Floor), "wall": int(c.Wall), "ceiling": int(c.Ceiling), "depth": c.Depth} {
		o.Values = o.Values.With(key, property.Number(float64(n)))
	}
}

// Tunnel is a passage along a curve through its points. However it is turned, unless it keeps its walls, its profile stays upright.
var Tunnel = &Kind{
	Name: "tunnel", Title: "Tunnel", Help: "A passage through points that can be moved later. One point is a chamber.",
	Turns: true, Scales: true,
	Properties: property.List{
		{Key: "profile", Title: "Profile", Type: property.ChoiceType, Choices: []string{"round", "arch", "canyon", "flat"}, Default: property.Choice(int(world.Arch)),
			ChoiceHelp: []string{"A tube.", "A vault on a level floor.", "A high, narrow slot.", "Wide and low, on a level floor."}, Help: "Its cross-section."},
		{Key: "roughness", Title: "Roughness", Max: 1, Share: true, Default: property.Number(0.6), Help: "How many swells, pockets and crags the walls have."},
		{Key: "seed", Title: "Seed", Min: -maxSeed, Max: maxSeed, Whole: true, Default: property.Number(1), Help: "Another seed gives other crags, of the same roughness."},
		{Key: "coat", Title: "Coat", Type: property.ChoiceType, Choices: []string{"none", "one", "three"}, Default: property.Choice(noCoat),
			Help: "Paint that follows the tunnel when it moves. It is one material all round, or one each for floor, wall and ceiling."},
		coatMaterial("floor", "Floor", "coat=three", "The material of the coat on its floor."),
		coatMaterial("wall", "Wall", "!coat=none", "The material of the coat on its walls or, with one, all round."),
		coatMaterial("ceiling", "Ceiling", "coat=three", "The material of the coat on its ceiling."),
		{Key: "depth", Title: "Depth", Unit: "voxels", Min: 1, Max: carve.MaxCoatDepth, Whole: true, Default: property.Number(2), Needs: []string{"!coat=none"},
			Help: "How far the coat goes into the rock."},
		{Key: "tidy", Title: "Clear slivers", Type: property.SwitchType, Default: property.Switch(true),
			Help: "Take away rock that is left afloat where it meets another tunnel of its layer, or itself."},
		{Key: "pinned", Title: "Keep walls", Type: property.SwitchType, Default: property.Switch(false),
			Help: "Its crags move and turn with it, as in a room. Otherwise they are those of the place that it is in."},
		{Key: "pinned_at", Title: "Walls from", Unit: "voxels", Type: property.VectorType, Min: -world.Limit / 4, Max: world.Limit / 4, Default: property.Vector([3]float64{}),
			Needs: []string{"pinned=true"}, Help: "The place whose crags it keeps."},
		{Key: "on_planet", Title: "On a planet", Type: property.SwitchType, Default: property.Switch(false), Needs: []string{"on_planet=true"},
			Help: "Its floor is on the side of the planet's centre. A tunnel that is dug in a planet starts with this on."},
		{Key: "centre", Title: "Planet's centre", Unit: "voxels", Type: property.VectorType, Min: -world.Limit, Max: world.Limit, Default: property.Vector([3]float64{}),
			Needs: []string{"on_planet=true"}, Help: "The centre of the planet."},
	},
	Start: func(o *Object) {
		const radius = 20 // voxels: a passage for two abreast
		o.Points = []world.TunnelPoint{{Radius: radius}}
	},
	Check:   func(p Placed) error { return carve.Check(TunnelOf(p)) },
	Bounds:  func(p Placed) world.Box { return carve.Bounds(TunnelOf(p)) },
	Outline: curveOutline,
	Stamp: &Stamp{
		LayerName: "Tunnels", Digs: true, Again: carveTunnels,
		Touches: func(p Placed, voxel world.Pos) bool { return carve.Touches(TunnelOf(p), voxel) },
	},
}

func curveOutline(p Placed) (lines []Line) {
	const spacing = 8 // voxels
	spots := carve.Sample(world.Tunnel{Points: CurveOf(p)}, spacing)
	for i := 1; i < len(spots); i++ {
		lines = append(lines, Line{spots[i-1].At, spots[i].At})
	}
	return lines
}

// TunnelOf returns a tunnel as it is carved, with points of its own in the world. That of no object has no points.
func TunnelOf(p Placed) world.Tunnel {
	if p.Object == nil {
		return world.Tunnel{}
	}
	t := world.Tunnel{Profile: world.Profile(p.Get("profile").Int()), Roughness: p.Get("roughness").Number(), Seed: int64(p.Get("seed").Number())}
	t.Points, t.Coat, t.Tidy = CurveOf(p), coatOf(p.Object), p.Get("tidy").On()
	if t.OnGlobe = p.Get("on_planet").On(); t.OnGlobe {
		t.Centre = p.Get("centre").Vector()
	}
	if p.Get("pinned").On() {
		t.Pin = &world.Pin{Origin: world.PosAt(p.Get("pinned_at").Vector()), Pose: p.InWorld.Onto(world.Placement{})}
		for _, point := range p.Points {
			t.Pin.Points = append(t.Pin.Points, pointIn(PoseAt(t.Pin.Origin.Point()), point))
		}
	}
	return t
}

// Pinned returns a tunnel's object changed to keep the walls that it has now, with its origin at a corner of a voxel.
// above is its parent's pose in the world.
func Pinned(p Placed, above Pose, origin world.Pos) Object {
	o, at := *p.Object, PoseAt(origin.Point())
	o.Points, o.Pose = nil, at.Under(above)
	o.Values = o.Values.With("pinned", property.Switch(true)).With("pinned_at", property.Vector(at.At))
	return WithTunnel(Placed{Object: &o, InWorld: at}, TunnelOf(p))
}

func pointIn(pose Pose, p world.TunnelPoint) world.TunnelPoint {
	if pose.onlyMoves() { // with nothing rounded, so that it is where it was put to the last bit that its size allows
		return world.TunnelPoint{At: mgl64.Vec3(p.At).Add(pose.At), Radius: p.Radius, Tie: p.Tie}
	}
	return world.TunnelPoint{At: pose.Point(p.At), Radius: tidy(p.Radius * pose.Scale), Tie: p.Tie}
}

// WithCurve returns a tunnel or a river with other points, which are in the world. Those that have
// not moved keep their numbers, so that only the rock about the others is carved again.
func WithCurve(p Placed, points []world.TunnelPoint) Object {
	o, known := *p.Object, map[world.TunnelPoint]world.TunnelPoint{}
	for _, own := range o.Points {
		known[pointIn(p.InWorld, own)] = own
	}
	o.Points = make([]world.TunnelPoint, len(points))
	for i, point := range points {
		own, same := known[point]
		switch {
		case same:
		case p.InWorld.onlyMoves():
			own = world.TunnelPoint{At: mgl64.Vec3(point.At).Sub(p.InWorld.At), Radius: point.Radius}
		default:
			own = world.TunnelPoint{At: PoseAt(point.At).Under(p.InWorld).At, Radius: point.Radius / p.InWorld.Scale}
		}
		own.Tie = point.Tie
		o.Points[i] = own
	}
	return o
}

// WithTunnel is [WithCurve] for all that a tunnel is.
func WithTunnel(p Placed, t world.Tunnel) Object {
	o := WithCurve(p, t.Points)
	o.Values = o.Values.With("profile", property.Choice(int(t.Profile))).With("roughness", property.Number(t.Roughness)).With("seed", property.Number(float64(t.Seed)))
	o.Values = o.Values.With("tidy", property.Switch(t.Tidy))
	o.setCoat(t.Coat)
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
	all, changed := restampingAs(r, TunnelOf)
	return carve.Again(ctx, s, all, changed, r.Progress)
}
