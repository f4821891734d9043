package layers

import (
	"fmt"
	"slices"

	"karst/world"
)

// canMergeDown returns why [MergeDown] would refuse, or nil.
func canMergeDown(w *world.World, id world.LayerID) error {
	i, err := Unlocked(w, id)
	if err != nil {
		return err
	}
	if i == 0 {
		return fmt.Errorf("layer %q has none beneath it to merge into", w.Layers[i].Name)
	}
	lower, upper := w.Layers[i-1], w.Layers[i]
	switch {
	case lower.Locked:
		return refusal(lower, ErrLocked)
	case lower.Hidden != upper.Hidden || lower.SoloToggled != upper.SoloToggled:
		return fmt.Errorf("only one of the layers %q and %q is shown; end any solo and show both to merge them", lower.Name, upper.Name)
	case lower.Holds != "" && lower.Holds == upper.Holds:
		return nil
	}
	for _, l := range []world.Layer{upper, lower} {
		if err := derived(l); err != nil {
			return fmt.Errorf("%w; bake it first", err)
		}
	}
	return nil
}

// MergeDown joins a layer to the one beneath, whose id it returns, and the world
// looks the same. Both must be sculpt layers, or hold objects of one kind,
// which the caller must hand over. Holes and paint are kept, even in the bottom layer.
func MergeDown(w *world.World, id world.LayerID) (*world.World, world.LayerID, error) {
	if err := canMergeDown(w, id); err != nil {
		return w, id, err
	}
	i := w.LayerIndex(id)
	lower, upper := w.Layers[i-1], w.Layers[i]
	lower.Sculpt = lower.Sculpt.Then(upper.Sculpt)
	lower.Solo = lower.Solo || upper.Solo
	return w.WithLayers(slices.Concat(w.Layers[:i-1], []world.Layer{lower}, w.Layers[i+1:])), lower.ID, nil
}
