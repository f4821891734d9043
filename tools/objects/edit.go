package objects

import (
	"errors"
	"slices"
	"strings"

	"karst/scene"
)

// Add puts new objects in the document, each under a name that no other has. Their poses are in the world, whatever their parents.
// While others are isolated they are too, or they would vanish as they were made. One with no parent joins the room that it is put in.
func Add(d *scene.Document, fresh ...scene.Object) Plan {
	p := add(d, fresh...)
	return p.rehouse(p.Made)
}

func add(d *scene.Document, fresh ...scene.Object) Plan {
	p := planOn(d)
	for _, o := range fresh {
		if d.Objects.Get(o.Parent) != nil {
			if _, err := Editable(d, o.Parent); errors.Is(err, ErrLocked) {
				return p.failing(err)
			}
		}
		if o.Parent == 0 || d.Objects.Get(o.Parent) != nil {
			p.Made = append(p.Made, o.ID)
		}
		o.Name, o.Order = p.to.FreeName(o.Name), 0
		o.Repose(func(pose scene.Pose) scene.Pose { return pose.Under(p.to.PoseOf(o.Parent)) })
		o.Isolated = d.Objects.Isolating() && o.Parent == 0
		p.to = p.to.With(o)
	}
	return p.keepJoined(p.Made)
}

// Edit changes a copy of each object. For a pose in the world, use [SetPose].
func Edit(d *scene.Document, ids []scene.ID, change func(*scene.Object) error) Plan {
	p := planOn(d)
	for _, id := range ids {
		placed, err := Editable(d, id)
		if err != nil {
			return p.failing(err)
		}
		o := *placed.Object
		if err := change(&o); err != nil {
			return p.failing(err)
		}
		if o.Pose != placed.Pose {
			if _, err := editableWhole(d, id); err != nil {
				return p.failing(err)
			}
		}
		p.to = p.to.With(o)
	}
	return p.keepJoined(ids).rehouse(ids)
}

// SetPose gives an object a pose in the world.
func SetPose(d *scene.Document, id scene.ID, pose scene.Pose) Plan {
	return Edit(d, []scene.ID{id}, func(o *scene.Object) error {
		o.Pose = pose.Under(d.Objects.PoseOf(o.Parent))
		return nil
	})
}

// Transform moves, turns, scales or mirrors objects together, by a pose in the world. One that has no scale of its own only keeps its place among the rest.
func Transform(d *scene.Document, ids []scene.ID, by scene.Pose) Plan {
	return Edit(d, idsOf(Tops(d.Objects, ids)), func(o *scene.Object) error {
		scale := o.Pose.Scale
		o.Pose = by.Times(d.Objects.Place(o).InWorld).Under(d.Objects.PoseOf(o.Parent))
		if !o.Kind.Scales {
			o.Pose.Scale = scale
		}
		return nil
	})
}

func idsOf(all []*scene.Object) []scene.ID {
	ids := make([]scene.ID, len(all))
	for i, o := range all {
		ids[i] = o.ID
	}
	return ids
}

// Remove takes objects away, with all that is under them.
func Remove(d *scene.Document, ids ...scene.ID) Plan {
	p := planOn(d)
	for _, id := range ids {
		if _, err := editableWhole(d, id); err != nil {
			return p.failing(err)
		}
		p.to = p.to.Removed(id)
	}
	return p.untie()
}

// mark is [Edit] for what no lock guards.
func mark(d *scene.Document, ids []scene.ID, change func(*scene.Object)) Plan {
	p := planOn(d)
	for _, id := range ids {
		old := d.Objects.Get(id)
		if old == nil {
			return p.failing(ErrGone)
		}
		o := *old
		change(&o)
		p.to = p.to.With(o)
	}
	return p
}

// Rename names an object, without any space at either end.
func Rename(d *scene.Document, id scene.ID, name string) Plan {
	if name = strings.TrimSpace(name); name == "" {
		return planOn(d).failing(errors.New("an object's name cannot be empty"))
	}
	return mark(d, []scene.ID{id}, func(o *scene.Object) { o.Name = name })
}

// SetHidden hides or shows objects.
func SetHidden(d *scene.Document, ids []scene.ID, hidden bool) Plan {
	return mark(d, ids, func(o *scene.Object) { o.Hidden = hidden })
}

// SetLocked locks or unlocks objects.
func SetLocked(d *scene.Document, ids []scene.ID, locked bool) Plan {
	return mark(d, ids, func(o *scene.Object) { o.Locked = locked })
}

// Isolate shows some objects alone, in place of any that were. With none, all show again.
func Isolate(d *scene.Document, ids []scene.ID) Plan {
	wanted, all := map[scene.ID]bool{}, slices.Clone(ids)
	for _, id := range ids {
		wanted[id] = true
	}
	for o := range d.Objects.Isolated() {
		all = append(all, o.ID)
	}
	return mark(d, all, func(o *scene.Object) { o.Isolated = wanted[o.ID] })
}
