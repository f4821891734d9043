package merge

import (
	"cmp"
	"slices"

	"karst/scene"
	"karst/world"
)

// A maker is a generator that makes objects too, as a script does. Their ids follow from its layer's, which is how it knows them again.
type maker interface {
	ObjectIDs(layer world.LayerID) []scene.ID
}

// followLayer adds to ids those that a layer's objects must have once it has another id.
func followLayer(ids map[scene.ID]scene.ID, l world.Layer, to world.LayerID) {
	if g, makes := l.Generator.(maker); makes && l.ID != to {
		now := g.ObjectIDs(to)
		for i, id := range g.ObjectIDs(l.ID) {
			ids[id] = now[i]
		}
	}
}

// reidentified returns an object with its own id, and those that it names, changed. Any that the map lacks stay.
func reidentified(o scene.Object, ids map[scene.ID]scene.ID) scene.Object {
	o.ID, o.Parent, o.Points = cmp.Or(ids[o.ID], o.ID), cmp.Or(ids[o.Parent], o.Parent), slices.Clone(o.Points)
	o.Relink(func(target scene.ID) scene.ID { return ids[target] })
	for i, point := range o.Points {
		o.Points[i].Tie = cmp.Or(uint64(ids[scene.ID(point.Tie)]), point.Tie)
	}
	return o
}

// followScripts gives the objects of each version's scripts the ids that go with their layers' ids in the result.
// Two scripts that were added as the same layer then keep their objects apart.
func (m *merger) followScripts() {
	for v, d := range m.of {
		ids := map[scene.ID]scene.ID{}
		for _, s := range m.stack {
			followLayer(ids, s.of[v].Layer, s.merged.ID)
		}
		if len(ids) == 0 {
			continue
		}
		all := d.Objects
		for id := range ids {
			all = all.Without(id)
		}
		for o := range d.Objects.All() {
			all = all.With(reidentified(*o, ids))
		}
		m.of[v].Document = &scene.Document{World: d.World, Objects: all, Settings: d.Settings}
	}
}
