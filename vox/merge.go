package vox

import (
	"context"
	"slices"

	"karst/world"
	"karst/world/layers"
)

// MergeInto returns w with the scene's layers on top, moved by at. A lone layer
// takes the given name, and several have it before their own. Only materials
// that voxels use, and that w has no equal of, join its table. w itself is never changed.
func (s *Scene) MergeInto(w *world.World, name string, at world.Pos) (*world.World, error) {
	return s.MergeIntoContext(context.Background(), w, name, at)
}

// MergeIntoContext is [Scene.MergeInto] that stops when ctx ends.
func (s *Scene) MergeIntoContext(ctx context.Context, w *world.World, name string, at world.Pos) (*world.World, error) {
	filled := slices.DeleteFunc(slices.Clone(s.World.Layers), func(l world.Layer) bool { return l.Sculpt.Empty() })
	var voxels []world.Sculpt
	for _, l := range filled {
		if err := checkReach(l.Sculpt.Bounds(), at); err != nil {
			return nil, err
		}
		voxels = append(voxels, l.Sculpt)
	}
	w, ids, err := withMaterials(ctx, w, s.World.Materials, voxels)
	if err != nil {
		return nil, err
	}
	for _, l := range filled {
		l.Name = importedName(name, l.Name, len(filled))
		if l.Sculpt, err = recoloured(ctx, l.Sculpt, ids, at); err != nil {
			return nil, err
		}
		w, _ = layers.Insert(w, 0, l)
	}
	return w, nil
}
