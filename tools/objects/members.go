package objects

import (
	"karst/scene"
)

// rehouse puts each of some objects in the room whose box it has come into, and takes it out of the one that it has left.
// One that the user has given some other parent, or none, keeps that.
func (p Plan) rehouse(ids []scene.ID) Plan {
	if p.err != nil || p.to.Count(scene.Room) == 0 {
		return p
	}
	for _, id := range ids {
		is := p.to.Place(p.to.Get(id))
		var left scene.ID
		if was, existed := p.from.Objects.Lookup(id); existed {
			left = roomAround(p.from.Objects, was)
		}
		entered := roomAround(p.to, is)
		if entered == left || is.Parent != left || digs(p.to, is.Object) {
			continue
		}
		if room, inside := p.to.Lookup(entered); inside && room.Guarded {
			entered = 0
		}
		o, from, to := *is.Object, p.to.PoseOf(left), p.to.PoseOf(entered)
		o.Repose(func(pose scene.Pose) scene.Pose { return from.Times(pose).Under(to) })
		o.Parent, o.Isolated = entered, o.Isolated || entered == 0 && p.to.Isolating()
		p.to = p.to.With(o)
	}
	return p
}

// roomAround returns the room whose box holds an object's position and all its points, or 0.
func roomAround(s scene.Objects, o scene.Placed) scene.ID {
	room, inside := s.RoomAt(o.InWorld.At)
	if !inside {
		return 0
	}
	for _, point := range o.Points {
		if other, _ := s.RoomAt(o.InWorld.Point(point.At)); other.Object != room.Object {
			return 0
		}
	}
	return room.ID
}

// digs reports whether an object is or holds part of a cave itself. Tunnels follow a room by their ties.
func digs(s scene.Objects, o *scene.Object) bool {
	cave := func(k *scene.Kind) bool { return k == scene.Room || k.Stamp != nil && k.Stamp.Digs }
	for below := range s.Below(o.ID) {
		if cave(below.Kind) {
			return true
		}
	}
	return cave(o.Kind)
}
