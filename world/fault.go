package world

import (
	"fmt"
	"slices"
)

// Fallible is a generator that may be unable to make its voxels, as a stored script is. It then touches no chunk.
type Fallible interface {
	Err() error
}

// Err says why the layer lacks its voxels, if its generator has failed.
func (l Layer) Err() error {
	if g, ok := l.Generator.(Fallible); ok && g.Err() != nil {
		return fmt.Errorf("layer %q cannot be made: %w", l.Name, g.Err())
	}
	return nil
}

// Err returns the first [Layer.Err] of the chosen layers or, if none is chosen, of the visible ones.
// Whatever keeps or reports a world's voxels must ask first, since such a layer reads as empty.
func (w *World) Err(chosen ...LayerID) error {
	for _, l := range w.Layers {
		if len(chosen) == 0 && l.Hidden || len(chosen) > 0 && !slices.Contains(chosen, l.ID) {
			continue
		}
		if err := l.Err(); err != nil {
			return err
		}
	}
	return nil
}
