package objects

import (
	"slices"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// stackLike gives copies of a room's objects layers in the order of those that they came from.
// The room's paint then lies on its walls, and its prefabs stand in its air. Other copies are left for the document to house.
func (p *Plan) stackLike(copies []scene.Object, from []world.Layer) {
	w, to, at := p.from.World, map[world.LayerID]world.LayerID{}, 0
	for i, l := range w.Layers {
		if l.Endless() {
			at = i
		}
	}
	if !slices.ContainsFunc(copies, func(o scene.Object) bool { return o.Kind == scene.Sculpting }) {
		from = nil
	}
	for _, source := range from {
		k, err := scene.KindNamed(source.Holds)
		if err != nil || !slices.ContainsFunc(copies, func(o scene.Object) bool { return o.Layer == source.ID }) {
			continue
		}
		w, at = LayerFrom(w, at, k)
		to[source.ID] = w.Layers[at].ID
	}
	for i := range copies {
		copies[i].Layer = to[copies[i].Layer]
	}
	p.from = p.from.WithWorld(w)
}

// LayerFrom returns the index of the first layer, from one upwards, that can take an object of a kind. If there is none, it starts one on top.
func LayerFrom(w *world.World, index int, k *scene.Kind) (*world.World, int) {
	for i := index; i < len(w.Layers); i++ {
		if l := w.Layers[i]; l.Holds == k.Name && !l.Hidden && !l.Locked {
			return w, i
		}
	}
	w, _ = layers.Insert(w, 0, world.Layer{Name: k.Stamp.LayerName, Holds: k.Name})
	return w, len(w.Layers) - 1
}
