package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/posed"
	"karst/scene/property"
	"karst/world"
)

// Room is a group with a box. What is sculpted in the box becomes part of it, and the tunnel points there are tied to it.
var Room = &Kind{
	Name: "room", Title: "Room", Help: "A group that takes its walls, sculpting and paint along, and keeps its passages joined.",
	Turns: true, Scales: true,
	Properties: property.List{
		{Key: "size", Title: "Size", Unit: "voxels", Type: property.VectorType, Min: 1, Max: MaxRoom, Default: property.Vector([3]float64{80, 80, 40}),
			Help: "The size of its box along its own X, Y and Z. Strokes and tunnel points that are made in the box move with it."},
		{Key: "middle", Title: "Middle", Unit: "voxels", Type: property.VectorType, Min: -MaxRoom, Max: MaxRoom, Default: property.Vector([3]float64{0, 0, 16}),
			Help: "The middle of its box, measured from its position."},
	},
	Outline: func(p Placed) []Line {
		return shapeOutline(boxShape, p.Get("size").Vector(), p.InWorld.Times(PoseAt(p.Get("middle").Vector())))
	},
	Bounds: func(p Placed) world.Box { return p.Map().Around(RoomBox(p.Object)) },
}

// MaxRoom is the longest that a room may be, in voxels.
const MaxRoom = 1024

// NewRoom returns a room whose box, like its origin, is given in the world.
func NewRoom(origin world.Pos, box world.Box) Object {
	o, size := Room.New(origin.Point()), mgl64.Vec3(box.Size().Point())
	o.Values = o.Values.With("size", property.Vector(size)).With("middle", property.Vector(size.Mul(0.5).Add(box.Min.Sub(origin).Point())))
	return o
}

// RoomBox returns a room's box within its own pose.
func RoomBox(o *Object) (box world.Box) {
	size, middle := o.Get("size").Vector(), o.Get("middle").Vector()
	for axis := range size {
		box.Min[axis], box.Max[axis] = int32(math.Floor(middle[axis]-size[axis]/2)), int32(math.Ceil(middle[axis]+size[axis]/2))
	}
	return box
}

// Map returns how the object's own voxels come into the world.
func (p Placed) Map() *posed.Map { return posed.By(p.InWorld.Onto(world.Placement{})) }

// RoomAt returns the last of the rooms that show whose box holds a point.
func (s Objects) RoomAt(point [3]float64) (room Placed, found bool) {
	for p := range s.Shown(Room) {
		if voxel := world.PosAt(point); p.Bounds().Contains(voxel) && RoomBox(p.Object).Contains(p.Map().Source(voxel)) {
			room, found = p, true
		}
	}
	return room, found
}

// RoomOf returns the nearest room above an object, or nil.
func (s Objects) RoomOf(o *Object) *Object {
	for up := range s.Above(o) {
		if up.Kind == Room {
			return up
		}
	}
	return nil
}

// Groups reports whether the kind is there to hold others, so that ungrouping takes it away.
func (k *Kind) Groups() bool { return k == Group || k == Room }
