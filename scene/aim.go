package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// AimAt turns an object, whose pose is in the world, towards a point. Unless its kind has a way of its own, it stays upright and faces that.
func (o *Object) AimAt(target [3]float64) error {
	along := mgl64.Vec3(target).Sub(o.Pose.At)
	if along == (mgl64.Vec3{}) {
		return fmt.Errorf("%s cannot be aimed at the place where it is", o.Label())
	}
	_, heading := Bearing(along)
	o.Pose.Turn, o.Pose.Mirror = [3]float64{2: tidy(heading)}, [3]bool{}
	if o.Kind.Aim != nil {
		o.Kind.Aim(o, along)
	}
	return nil
}

// HasPoints reports whether the objects of the kind run through points.
func (k *Kind) HasPoints() bool { return k.New([3]float64{}).Points != nil }

// RunThrough gives an object of a kind that has points, whose pose is in the world, other points in the world.
func (o *Object) RunThrough(points []world.TunnelPoint) {
	p := Placed{Object: o, InWorld: o.Pose}
	if o.Kind == Tunnel || o.Kind == River {
		*o = WithCurve(p, points)
		return
	}
	places := make([]mgl64.Vec3, len(points))
	for i, point := range points {
		places[i] = point.At
	}
	*o = WithPoints(p, places)
}
