package objects

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/world"
)

// A move is an object before and after an edit.
type move struct{ was, is scene.Placed }

// carry takes a tunnel's point along by its floor, so that a junction stays level at any scale.
func (m move) carry(point world.TunnelPoint, of world.Tunnel) world.TunnelPoint {
	floor := carve.FloorOf(of, point)
	to := m.is.InWorld.Point(scene.PoseAt(floor).Under(m.was.InWorld).At)
	point.At = scene.PoseAt(point.At).Point(to.Sub(floor))
	return point
}

// joins reports whether a chamber holds a point: that is on its spot of floor, or ends a passage inside it.
func joins(chamber, t world.Tunnel, index int) bool {
	side, up, down := carve.Extent(chamber.Profile)
	middle := chamber.Points[0]
	away := carve.FloorOf(t, t.Points[index]).Sub(carve.FloorOf(chamber, middle))
	zenith := chamber.Up(middle.At)
	ends := len(t.Points) > 1 && (index == 0 || index == len(t.Points)-1)
	return away.Len() < 0.5 || ends && away.Cross(zenith).Len() < side*middle.Radius && away.Dot(zenith) > -carve.MinRadius && away.Dot(zenith) < (up+down)*middle.Radius/2
}

// keepJoined follows an edit of some objects. Points follow the rooms that they are tied to and the chambers that they
// join, and one that has been put somewhere is tied to the room there.
func (p Plan) keepJoined(edited []scene.ID) Plan {
	old := p.from.Objects
	if p.err != nil || p.to.Count(scene.Tunnel) == 0 {
		return p
	}
	moved := map[scene.ID]move{}
	note := func(o *scene.Object) {
		if o.Kind != scene.Room && o.Kind != scene.Tunnel {
			return
		}
		if was, existed := old.Lookup(o.ID); existed && slices.Equal(was.Points, o.Points) && was.InWorld != p.to.Place(o).InWorld {
			moved[o.ID] = move{was, p.to.Place(o)}
		}
	}
	for _, id := range edited {
		o := p.to.Get(id)
		note(o)
		for below := range p.to.Below(id) {
			note(below)
		}
		if o.Kind == scene.Tunnel {
			p.to = p.to.With(retied(p.to, old.Get(id), *o))
		}
	}
	if len(moved) == 0 {
		return p
	}
	var chambers []move
	for o := range p.to.OfKind(scene.Tunnel) {
		room := p.to.RoomOf(o)
		if m, moves := moved[o.ID]; moves && len(o.Points) == 1 && (room == nil || moved[room.ID] == move{}) {
			chambers = append(chambers, m)
		}
	}
	for o := range p.to.OfKind(scene.Tunnel) {
		was, existed := old.Lookup(o.ID)
		if !existed || !slices.Equal(was.Points, o.Points) {
			continue
		}
		is := p.to.Place(o)
		followed := scene.WithTunnel(is, following(was, is, moved, chambers))
		if slices.Equal(followed.Points, o.Points) {
			continue
		}
		if _, err := Editable(p.from, o.ID); err != nil {
			return p.failing(fmt.Errorf("a passage must follow, but %w", err))
		}
		p.to = p.to.With(followed)
	}
	return p
}

// following returns a tunnel with its points where some moves take them.
func following(was, is scene.Placed, moved map[scene.ID]move, chambers []move) world.Tunnel {
	before, t := scene.TunnelOf(was), scene.TunnelOf(is)
	_, movesItself := moved[is.ID]
	for i, point := range before.Points {
		room, follows := moved[scene.ID(point.Tie)]
		switch {
		case follows:
			point = room.carry(point, t)
		case movesItself && (point.Tie == 0 || len(t.Points) == 1):
			continue
		case !movesItself:
			if n := slices.IndexFunc(chambers, func(c move) bool { return joins(scene.TunnelOf(c.was), before, i) }); n >= 0 {
				point = chambers[n].carry(point, t)
			}
		}
		if mgl64.Vec3(point.At).Sub(t.Points[i].At).Len() > 1e-6 {
			t.Points[i].At = point.At
		}
	}
	return t
}

// retied ties each point that a tunnel did not have to the room that it is in, or to none. was may be nil.
func retied(s scene.Objects, was *scene.Object, o scene.Object) scene.Object {
	if s.Count(scene.Room) == 0 || was != nil && slices.Equal(was.Points, o.Points) {
		return o
	}
	inWorld, own := scene.TunnelOf(s.Place(&o)).Points, s.RoomOf(&o)
	o.Points = slices.Clone(o.Points)
	for i, point := range o.Points {
		if was != nil && slices.Contains(was.Points, point) {
			continue
		}
		o.Points[i].Tie = 0
		if room, inside := s.RoomAt(inWorld[i].At); inside && room.Object != own {
			o.Points[i].Tie = uint64(room.ID)
		}
	}
	return o
}

// untie lets go of the points whose rooms are gone. They stay where they are, and a doorway that never opened goes.
func (p Plan) untie() Plan {
	if p.err != nil || p.to.Count(scene.Room) == p.from.Objects.Count(scene.Room) {
		return p
	}
	for o := range p.to.OfKind(scene.Tunnel) {
		loose := withTies(*o, func(room scene.ID) scene.ID {
			if p.to.Get(room) == nil {
				return 0
			}
			return room
		})
		if !loose.Equal(o) && scene.TunnelOf(p.to.Place(o)).Dormant() {
			p.to = p.to.Dissolved(o.ID)
		} else {
			p.to = p.to.With(loose)
		}
	}
	return p
}

// withTies returns an object with the room of each point changed.
func withTies(o scene.Object, to func(scene.ID) scene.ID) scene.Object {
	o.Points = slices.Clone(o.Points)
	for i, point := range o.Points {
		o.Points[i].Tie = uint64(to(scene.ID(point.Tie)))
	}
	return o
}
