package scene

import (
	"context"
	"iter"
	"slices"

	"karst/scene/stamp"
	"karst/world"
)

// TurningBlocks stamps some prefabs and arrays with their Minecraft block states turned as each copy is, and returns a world that
// has those materials. If no state turns, it returns w itself and no voxels.
func TurningBlocks(ctx context.Context, w *world.World, objects iter.Seq[Placed]) (*world.World, world.Sculpt, error) {
	turner, turned := stamp.BlockTurner{Materials: w.Materials}, false
	var copies [][2]*stamp.Copy
	for p := range objects {
		if !p.Kind.PlacesModel() {
			continue
		}
		for i, placement := range PlacementsOf(p) {
			next, err := turner.Turn(placement)
			if err != nil {
				return w, world.Sculpt{}, err
			}
			copies, turned = append(copies, [2]*stamp.Copy{1: stamp.NewCopy(stamp.Rank{Order: p.Order, Owner: uint64(p.ID), Index: i}, next)}), turned || next != placement
		}
	}
	if !turned {
		return w, world.Sculpt{}, nil
	}
	voxels, err := stamp.Layer{Has: func(stamp.Rank) bool { return true }}.Again(ctx, copies, nil)
	return w.WithMaterials(turner.Materials), voxels, err
}

// WithBlocksTurned returns the document's world with [TurningBlocks] done to some of its layers, or with none named to all.
// It is for an export or a bake, after which the objects no longer say how their voxels were turned.
func (d *Document) WithBlocksTurned(ctx context.Context, only ...world.LayerID) (*world.World, error) {
	w := d.World
	if !stamp.HasStates(w.Materials) {
		return w, nil
	}
	for i, l := range d.World.Layers {
		if l.Holds != Prefab.HeldAs() || len(only) > 0 && !slices.Contains(only, l.ID) {
			continue
		}
		next, voxels, err := TurningBlocks(ctx, w, d.Objects.StampedIn(l.ID))
		if err != nil {
			return d.World, err
		}
		if l.Sculpt = voxels; next != w {
			w = next.WithLayer(i, l)
		}
	}
	return w, nil
}
