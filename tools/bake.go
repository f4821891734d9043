package tools

import (
	"slices"

	"karst/tools/internal/stamp"
	"karst/world"
)

// bakedName is the layer that placements baked one at a time gather in.
const bakedName = "Baked prefabs"

// Bake turns one placement into plain voxels, and the world looks the same. They
// go to a layer "Baked prefabs" under its own. If it lies over an earlier
// placement, its layer is split there to keep the order. The only placement of
// a layer is baked where it is.
func Bake(w *world.World, r Ref) (*world.World, error) {
	i, err := r.editable(w)
	if err != nil {
		return w, err
	}
	l := w.Layers[i]
	if len(l.Placements) == 1 {
		l.Placements = nil
		return w.WithLayer(i, l), nil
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
		l.ID, l.Solo, unused = unused, false, unused+1
	}
	if n := len(below); n == 0 || !gathersBaked(below[n-1], l) {
		below = append(below, world.Layer{ID: unused, Name: bakedName, Hidden: l.Hidden, SoloToggled: l.SoloToggled})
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

// gathersBaked reports whether l can take a baked placement of another layer, and is shown just when that is.
func gathersBaked(l, from world.Layer) bool {
	return l.Name == bakedName && l.Plain() && !l.Locked && l.Hidden == from.Hidden && l.SoloToggled == from.SoloToggled
}
