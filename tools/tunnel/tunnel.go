package tunnel

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/tools/objects"
	"karst/world"
)

// New returns a tunnel through some points, with the kind's defaults. One point is a chamber.
func New(points ...world.TunnelPoint) world.Tunnel {
	usual := scene.Tunnel.New([3]float64{})
	t := scene.TunnelOf(scene.Objects{}.Place(&usual))
	t.Points = points
	return t
}

// OnFloor returns the point at which a level tunnel has its floor at a given place.
func OnFloor(floor [3]float64, radius float64, profile world.Profile) world.TunnelPoint {
	return Over(floor, mgl64.Vec3{0, 0, 1}, radius, profile)
}

// Over is [OnFloor] where up is any unit direction.
func Over(floor, up mgl64.Vec3, radius float64, profile world.Profile) world.TunnelPoint {
	_, _, depth := carve.Extent(profile)
	return world.TunnelPoint{At: floor.Add(up.Mul(depth * radius)), Radius: radius}
}

// Curves are some tunnels or rivers, by id.
type Curves = iter.Seq2[scene.ID, world.Tunnel]

// AllOf yields the tunnels, or the rivers, that can be edited: those that are neither hidden nor locked.
func AllOf(d *scene.Document, k *scene.Kind) Curves {
	return func(yield func(scene.ID, world.Tunnel) bool) {
		for o := range d.Objects.OfKind(k) {
			if t, ok := Lookup(d, o.ID); ok && !yield(o.ID, t) {
				return
			}
		}
	}
}

// Lookup returns a tunnel, if it can be edited, or the curve of such a river. Its points are the caller's own.
func Lookup(d *scene.Document, id scene.ID) (world.Tunnel, bool) {
	p, err := objects.Editable(d, id)
	if err != nil || p.Kind != scene.Tunnel && p.Kind != scene.River || !objects.InSight(d, p) {
		return world.Tunnel{}, false
	}
	if p.Kind == scene.River {
		return world.Tunnel{Points: scene.CurveOf(p), Profile: world.Channel}, true
	}
	return scene.TunnelOf(p), true
}
