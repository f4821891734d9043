// Package entities sets gameplay objects down in the rock, and links them.
package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/tools/chart"
	"karst/world"
)

// deepest is how far down, in voxels, a floor is looked for.
const deepest = 512

// Solid reports whether a voxel stops a body.
func Solid(v world.View, p world.Pos) bool {
	id := v.At(p)
	return id != world.Air && v.World.Materials.At(id).Collides()
}

// Floor returns the voxel over the floor that lies under one, through water and plants. With no floor it returns the one given.
func Floor(v world.View, from world.Pos) world.Pos {
	for down := range int32(deepest) {
		if Solid(v, from.Sub(world.Pos{2: down + 1})) {
			return from.Sub(world.Pos{2: down})
		}
	}
	return from
}

// Stand moves an entity, whose pose is in the world, so that its shape stands on the floor beneath the voxel feet.
func Stand(d *scene.Document, o *scene.Object, feet world.Pos) {
	o.Pose.At = feet.Point()
	if o.Kind != scene.Path && o.Kind != scene.Spawn {
		o.Pose.At[2] += math.Round(2*(o.Pose.At[2]-Bottom(d.EntityOf(scene.Placed{Object: o, InWorld: o.Pose}))[2])) / 2
	}
}

// Bottom returns the lowest point under the middle of an entity's shape.
func Bottom(e scene.Entity) mgl64.Vec3 {
	s := e.Shape()
	return mgl64.Vec3(s.Pose.At).Sub(mgl64.Vec3{2: s.Half()[2]})
}

// A Site is where a new entity goes.
type Site struct {
	Air     world.Pos   // the voxel before the surface that was pointed at
	Out     world.Pos   // the way out of that surface
	Heading float64     // degrees anticlockwise from +Y, for an entity that has no better facing
	Hangs   bool        // it stays where it is put, and does not drop to the floor
	Chart   chart.Chart // that the rest are in
}

// Place gives a new entity its pose in the world. A volume that is a door spans the passage there, and one that is a ladder climbs the wall.
// The view is that of the site's chart.
func Place(d *scene.Document, v world.View, o *scene.Object, at Site) {
	place(d, v, o, at)
	if o.Kind == scene.Path {
		o.Pose.At = at.Chart.World(o.Pose.At)
	} else {
		o.Pose = at.Chart.WorldPose(o.Pose)
	}
}

func place(d *scene.Document, v world.View, o *scene.Object, at Site) {
	o.Pose.Turn = [3]float64{2: at.Heading}
	if at.Hangs {
		o.Pose.At = at.Air.Point()
		return
	}
	feet := Floor(v, at.Air)
	if at.Out[2] == 0 && o.Kind != scene.Path { // off a wall, so that it does not stand half in that
		const off = 4 // voxels
		out := mgl64.Vec3(at.Out.Point())
		feet = Floor(v, world.PosAt(middleOf(at.Air).Add(out.Mul(float64(clear(v, middleOf(at.Air), out, 2*off)/2)))))
	}
	Stand(d, o, feet)
	if o.Kind != scene.Volume {
		return
	}
	switch d.EntityOf(scene.Placed{Object: o}).Role() {
	case classes.Door:
		if heading, found := acrossPassage(v, feet, at.Heading); found {
			o.Pose.Turn[2] = heading
			Span(v, o, feet)
		}
	case classes.Ladder:
		climb(v, o, at, feet)
	}
}

// Resize gives a volume a size, within the range of that.
func Resize(o *scene.Object, size mgl64.Vec3) {
	p, _ := scene.Volume.Properties.Find("size")
	o.Values = o.Values.With(p.Key, p.Clamp(property.Vector(size)))
}
