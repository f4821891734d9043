package objects

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/scene"
	"karst/world"
)

// Reparent puts objects under another, or with 0 under none. They stay where they are in the world.
func Reparent(d *scene.Document, ids []scene.ID, parent scene.ID) Plan {
	return planOn(d).reparent(Tops(d.Objects, ids), parent)
}

func (p Plan) reparent(tops []*scene.Object, parent scene.ID) Plan {
	around := map[scene.ID]bool{parent: true}
	if parent != 0 {
		into, exists := p.to.Lookup(parent)
		if !exists {
			return p.failing(ErrGone)
		} else if into.Guarded {
			return p.failing(fmt.Errorf("%s %w", into.Label(), ErrLocked))
		}
		for up := range p.to.Above(into.Object) {
			around[up.ID] = true
		}
	}
	for _, top := range tops {
		placed, err := Editable(p.from, top.ID)
		if err != nil && placed.Guarded {
			return p.failing(err)
		} else if around[top.ID] {
			return p.failing(fmt.Errorf("%s cannot go inside itself", top.Label()))
		}
		if o := *top; o.Parent != parent {
			from, to := p.from.Objects.PoseOf(o.Parent), p.to.PoseOf(parent)
			o.Repose(func(pose scene.Pose) scene.Pose { return from.Times(pose).Under(to) })
			o.Parent = parent
			p.to = p.to.With(o)
		}
	}
	return p
}

// Group puts objects in a new group, at the middle of their floor. It goes under their parent, if they share one.
func Group(d *scene.Document, ids []scene.ID) Plan {
	tops := Tops(d.Objects, ids)
	if len(tops) == 0 {
		return planOn(d).failing(errors.New("there is nothing to group"))
	}
	group := scene.Group.New(Foot(Bounds(d.Objects, ids)))
	group.Parent = tops[0].Parent
	for _, o := range tops {
		if o.Parent != group.Parent {
			group.Parent = 0
		}
	}
	p := add(d, group)
	if p.err != nil {
		return p
	}
	return p.reparent(tops, group.ID)
}

// Ungroup takes away the groups among some objects, and leaves what was in them where it is. Those count as made.
func Ungroup(d *scene.Document, ids []scene.ID) Plan {
	p := planOn(d)
	for _, o := range Tops(d.Objects, ids) {
		if !o.Kind.Groups() {
			continue
		}
		if _, err := Editable(d, o.ID); err != nil {
			return p.failing(err)
		}
		for child := range d.Objects.Children(o.ID) {
			p.Made = append(p.Made, child.ID)
		}
		p.to = p.to.Dissolved(o.ID)
	}
	return p.untie()
}

// Bounds returns the box around some objects and all that is under them.
func Bounds(s scene.Objects, ids []scene.ID) (box world.Box) {
	add := func(o *scene.Object) {
		if (o.Kind != scene.Group || s.CountChildren(o.ID) == 0) && (o.Kind.Stamp == nil || !o.Kind.Stamp.Digs || !slices.Contains(ids, roomID(s, o))) {
			box = box.Union(s.Place(o).Bounds())
		}
	}
	for _, top := range Tops(s, ids) {
		add(top)
		for o := range s.Below(top.ID) {
			add(o)
		}
	}
	return box
}

// roomID returns that of the room whose box stands for an object's rock, or 0.
func roomID(s scene.Objects, o *scene.Object) scene.ID {
	if room := s.RoomOf(o); room != nil {
		return room.ID
	}
	return 0
}

// Foot returns the corner of a voxel in the middle of a box's floor. Quarter turns about it keep voxels on the grid.
func Foot(box world.Box) [3]float64 {
	middle := func(axis int) float64 { return math.Floor((float64(box.Min[axis]) + float64(box.Max[axis])) / 2) }
	return [3]float64{middle(0), middle(1), float64(box.Min[2])}
}
