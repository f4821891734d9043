package tools

import (
	"slices"

	"karst/tools/internal/stamp"
	"karst/world"
)

// bakedName is the layer that placements baked one at a time gather in.
const bakedName = "Baked prefabs"

// BakeLayer turns a layer of placements into an ordinary sculpt layer with the
// same voxels. It returns w itself if the layer is missing or has no placements.
func BakeLayer(w *world.World, id world.LayerID) *world.World {
	i := w.LayerIndex(id)
	if i < 0 || len(w.Layers[i].Placements) == 0 {
		return w
	}
	l := w.Layers[i]
	l.Placements = nil
	return w.WithLayer(i, l)
}

// Bake turns one placement into plain voxels, and the world looks the same. They
// go to a layer "Baked prefabs" under its own. If it lies over an earlier
// placement, its layer is split there to keep the order. The only placement of
// a layer is baked where it is.
func Bake(w *world.World, r Ref) (*world.World, error) {
	i, err := r.layer(w)
	if err != nil {
		return w, err
	}
	l := w.Layers[i]
	if len(l.Placements) == 1 {
		return BakeLayer(w, l.ID), nil
	}
	p, below := l.Placements[r.Index], slices.Clone(w.Layers[:i])
	unused := w.Push(world.Layer{}).Layers[len(w.Layers)].ID

	first, reach := r.Index, stamp.Reach(p)
	if slices.ContainsFunc(l.Placements[:r.Index], func(q world.Placement) bool { return stamp.Reach(q).Overlaps(reach) }) {
		earlier, err := without(l, r.Index, len(l.Placements))
		if err != nil {
			return w, err
		}
		below, first = append(below, earlier), 0
		l.ID, unused = unused, unused+1
	}
	if n := len(below); n == 0 || !gathersBaked(below[n-1], l.Hidden) {
		below = append(below, world.Layer{ID: unused, Name: bakedName, Hidden: l.Hidden})
	}
	baked := &below[len(below)-1]
	if baked.Sculpt, err = stampOver(baked.Sculpt, p); err != nil {
		return w, err
	}
	if l, err = without(l, first, r.Index+1); err != nil {
		return w, err
	}
	if len(l.Placements) > 0 {
		below = append(below, l)
	}
	return w.WithLayers(append(below, w.Layers[i+1:]...)), nil
}

func gathersBaked(l world.Layer, hidden bool) bool {
	return l.Name == bakedName && l.Hidden == hidden && l.Generator == nil && len(l.Placements) == 0
}
