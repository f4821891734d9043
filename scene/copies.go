package scene

import (
	"context"
	"slices"

	"karst/scene/stamp"
	"karst/world"
)

// StampCopies returns [Stamp.Again] for a kind whose objects are placements of models, each over the one before.
// The layer then holds no voxels of its own, and a project stores none for it, so placements must
// follow from the object alone and be the same in every release.
func StampCopies(placements func(Placed) []world.Placement) func(context.Context, world.Sculpt, Restamping) (world.Sculpt, error) {
	copiesOf := func(p Placed) (copies []*stamp.Copy) {
		if p.Object == nil {
			return nil
		}
		for i, placement := range placements(p) {
			copies = append(copies, stamp.NewCopy(stamp.Rank{Order: p.Order, Owner: uint64(p.ID), Index: i}, placement))
		}
		return copies
	}
	return func(ctx context.Context, s world.Sculpt, r Restamping) (world.Sculpt, error) {
		var changed [][2]*stamp.Copy
		for _, pair := range r.Changed {
			was, is := copiesOf(pair[0]), copiesOf(pair[1])
			n := max(len(was), len(is))
			was, is = append(was, make([]*stamp.Copy, n-len(was))...), append(is, make([]*stamp.Copy, n-len(is))...)
			for i := range n {
				changed = append(changed, [2]*stamp.Copy{was[i], is[i]})
			}
		}
		return r.before.copiesIn(world.Layer{ID: r.layer, Sculpt: s}).Again(ctx, changed, func(yield func(*stamp.Copy) bool) {
			for p := range r.All {
				if slices.ContainsFunc(copiesOf(p), func(c *stamp.Copy) bool { return !yield(c) }) {
					return
				}
			}
		})
	}
}

func (s Objects) copiesIn(l world.Layer) stamp.Layer {
	return stamp.Layer{Sculpt: l.Sculpt, Has: func(r stamp.Rank) bool {
		o := s.Get(ID(r.Owner))
		return o != nil && o.Layer == l.ID && o.Order == r.Order
	}}
}

// Near returns, in order, the objects that show in a layer and may touch a box. If they are
// stamped by [StampCopies], the cost follows what is there. Otherwise it returns them all.
func (d *Document) Near(l world.Layer, box world.Box) (near []Placed) {
	ranks, known := d.Objects.copiesIn(l).Near(box)
	if !known {
		return slices.Collect(d.Objects.StampedIn(l.ID))
	}
	for _, r := range slices.CompactFunc(ranks, func(a, b stamp.Rank) bool { return a.Owner == b.Owner }) {
		if p := d.Objects.stamping(ID(r.Owner)); p.Object != nil {
			near = append(near, p)
		}
	}
	return near
}

// Derives reports whether a layer has no voxels but those that [Document.StampedSince] would give it.
func (d *Document) Derives(l world.Layer) bool {
	return l.Holds != "" && !l.IsWater() && d.Objects.copiesIn(l).Listed()
}

// StampedSince returns the sculpts of some layers as their objects stamp them, whatever the layers have now.
// Where an earlier document derives a layer, the cost follows what differs from that. It may be nil.
func (d *Document) StampedSince(ctx context.Context, earlier *Document, layers []world.Layer) ([]world.Sculpt, error) {
	var changed map[world.LayerID][][2]Placed
	sculpts := make([]world.Sculpt, len(layers))
	for i, l := range layers {
		r := Restamping{All: d.Objects.StampedIn(l.ID), layer: l.ID}
		if old := earlier.layer(l.ID); old.Holds == l.Holds && earlier.Derives(old) {
			if changed == nil {
				changed = changesByLayer(earlier.Objects, d.Objects, affectedBy(earlier.Objects, d.Objects))
			}
			sculpts[i], r.Changed, r.before = old.Sculpt, changed[l.ID], earlier.Objects
		} else {
			for p := range r.All {
				r.Changed = append(r.Changed, [2]Placed{{}, p})
			}
		}
		var err error
		if sculpts[i], err = r.apply(ctx, sculpts[i]); err != nil {
			return nil, err
		}
	}
	return sculpts, nil
}

// layer returns the one with an id, or the zero Layer.
func (d *Document) layer(id world.LayerID) world.Layer {
	if d == nil || d.World == nil || d.World.LayerIndex(id) < 0 {
		return world.Layer{}
	}
	return d.World.Layers[d.World.LayerIndex(id)]
}
