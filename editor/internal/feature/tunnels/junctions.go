package tunnels

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/tools/objects"
	"karst/tools/tunnel"
	"karst/world"
)

// lookup returns a tunnel as it will be once the rock has caught up, or one with no points if it cannot be edited. Its points are the caller's own.
func (t *tool) lookup(id scene.ID) world.Tunnel {
	found, _ := tunnel.Lookup(t.objects.Ahead(), id)
	return found
}

func (t *tool) all() tunnel.Curves { return tunnel.AllOf(t.objects.Ahead(), t.kind) }

// propose changes some tunnels, whose handles follow at once and the rock as fast as it can.
func (t *tool) propose(label string, to map[scene.ID]world.Tunnel) {
	t.objects.Propose(label, func(d *scene.Document) objects.Plan {
		return objects.Edit(d, slices.Collect(maps.Keys(to)), func(o *scene.Object) error {
			if p := d.Objects.Place(o); o.Kind == scene.River {
				*o = scene.WithCurve(p, to[o.ID].Points)
			} else {
				*o = scene.WithTunnel(p, to[o.ID])
			}
			return nil
		})
	})
}

// change is [tool.propose] for the chosen tunnel.
func (t *tool) change(label string, to world.Tunnel) {
	t.propose(label, map[scene.ID]world.Tunnel{t.id: to})
}

// movePoint moves a point, and those of other tunnels that share its floor, so that a junction holds.
func (t *tool) movePoint(joined []grip, by mgl64.Vec3) {
	if t.moveRoom(joined, by) {
		return
	}
	moved := map[scene.ID]world.Tunnel{}
	for _, g := range joined {
		if _, known := moved[g.id]; !known {
			moved[g.id] = t.lookup(g.id)
		}
		if points := moved[g.id].Points; g.index < len(points) {
			points[g.index].At = by.Add(g.from)
			if g.level {
				points[g.index].At = t.e.Stage.AtHeight(points[g.index].At, t.e.Stage.Globe().Height(g.from))
			}
		}
	}
	t.propose("Move "+t.kind.Name+" point", moved)
}

// moveRoom moves the whole of a room whose chamber is among some points, and reports whether there is one.
func (t *tool) moveRoom(joined []grip, by mgl64.Vec3) bool {
	all := t.objects.Ahead().Objects
	for _, g := range joined {
		points := t.lookup(g.id).Points
		if len(points) != 1 || g.level || t.kind == scene.River {
			continue
		}
		if room := all.RoomOf(all.Get(g.id)); room != nil {
			shift := world.PosAt(by.Add(g.from).Sub(points[0].At).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
			t.objects.Propose("Move "+room.Name, func(d *scene.Document) objects.Plan {
				return objects.Transform(d, []scene.ID{room.ID}, scene.PoseAt(shift.Point()))
			})
			return true
		}
	}
	return false
}

// A grip is a point that is being moved, and where it was.
type grip struct {
	id    scene.ID
	index int
	from  mgl64.Vec3
	level bool // it is at the far end of a shaft, and follows only sideways
}

// gripsOf returns what moves with a point: its junction, and the far ends of shafts from there, which keeps them plumb.
func (t *tool) gripsOf(id scene.ID, index int) []grip {
	grips := t.joinedTo(id, index)
	for i := 0; i < len(grips); i++ {
		id, far := grips[i].id, 1-grips[i].index
		if !isShaft(t.lookup(id)) || slices.ContainsFunc(grips, func(g grip) bool { return g.id == id && g.index == far }) {
			continue
		}
		for _, grip := range t.joinedTo(id, far) {
			grip.level = true
			grips = append(grips, grip)
		}
	}
	return grips
}

// joinedTo returns a point, and then all others on the same spot of floor, in an order that goes round.
func (t *tool) joinedTo(id scene.ID, index int) []grip {
	own := t.lookup(id)
	floor, first := carve.FloorOf(own, own.Points[index]), 0
	var joined []grip
	for otherID, other := range t.all() {
		for i, p := range other.Points {
			if otherID == id && i == index {
				first = len(joined)
			}
			if carve.FloorOf(other, p).Sub(floor).Len() < 0.5 {
				joined = append(joined, grip{id: otherID, index: i, from: p.At})
			}
		}
	}
	return slices.Concat(joined[first:], joined[:first])
}
