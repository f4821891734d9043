package layers

import (
	"errors"
	"fmt"
	"slices"

	"karst/world"
)

// Why a layer cannot be changed. Errors wrap these, and name the layer.
var (
	ErrNoLayer   = errors.New("that layer no longer exists")
	ErrLocked    = errors.New("is locked; unlock it or choose another layer")
	ErrHidden    = errors.New("is hidden; show it or choose another layer")
	ErrGenerator = errors.New("is a generator")
	ErrObjects   = errors.New("can still be edited")
)

func refusal(l world.Layer, why error) error { return fmt.Errorf("layer %q %w", l.Name, why) }

// derived says what a layer's voxels are made from, or is nil for a plain one.
func derived(l world.Layer) error {
	switch {
	case l.Generator != nil:
		return refusal(l, ErrGenerator)
	case l.IsWater():
		return refusal(l, errors.New("follows from its springs and rivers"))
	case l.Holds != "":
		return refusal(l, fmt.Errorf("holds %ss that %w", l.Holds, ErrObjects))
	}
	return nil
}

// Unlocked returns the index of a layer, unless it is missing or locked.
func Unlocked(w *world.World, id world.LayerID) (int, error) {
	i := w.LayerIndex(id)
	if i < 0 {
		return 0, ErrNoLayer
	}
	if w.Layers[i].Locked {
		return 0, refusal(w.Layers[i], ErrLocked)
	}
	return i, nil
}

// Writable returns the index of a layer that takes strokes, or why it does not.
func Writable(w *world.World, id world.LayerID) (int, error) {
	i, err := Unlocked(w, id)
	if err != nil {
		return 0, err
	}
	if w.Layers[i].Hidden {
		return 0, refusal(w.Layers[i], ErrHidden)
	}
	return i, derived(w.Layers[i])
}

// A Target is where a stroke goes.
type Target struct {
	World *world.World // the one to edit, which may have a new, empty layer
	Layer world.LayerID
	Index int    // of that layer in World
	Note  string // for the status bar, if it is not the active layer: why not
}

// StrokeTarget returns where a stroke goes, given the user's active layer.
//
// A sculpt layer takes it, unless it is locked or hidden, which is an error. A layer
// with a generator or objects cannot, so the stroke goes where it is sure to
// show: to the top visible layer if that takes strokes, and else to a new one on top.
// So it does with an id that names no layer, such as 0.
func StrokeTarget(w *world.World, active world.LayerID) (Target, error) {
	var why error
	if i := w.LayerIndex(active); i >= 0 {
		if why = derived(w.Layers[i]); why == nil {
			_, err := Writable(w, active)
			return Target{World: w, Layer: active, Index: i}, err
		}
	}
	next, i := w.StrokeLayer()
	if next != w {
		next, _ = Add(w, 0)
	}
	t := Target{World: next, Layer: next.Layers[i].ID, Index: i}
	if why != nil {
		t.Note = fmt.Sprintf("%v, so the edit goes to %q", why, next.Layers[i].Name)
	}
	return t, nil
}

// Covering returns the top visible layer above the given one that sets a voxel,
// so that an edit to it there would not show.
func Covering(w *world.World, id world.LayerID, voxel world.Pos) (world.Layer, bool) {
	key := world.ChunkAt(voxel, 0)
	for _, l := range slices.Backward(w.Layers[w.LayerIndex(id)+1:]) {
		if l.Hidden {
			continue
		}
		if p := patchOf(l, key); p.Solid.At(voxel) != world.Air || p.Carved.At(voxel) != world.Air {
			return l, true
		}
	}
	return world.Layer{}, false
}

func patchOf(l world.Layer, key world.ChunkKey) world.Patch {
	switch {
	case l.Generator == nil:
		return l.Sculpt.Patch(key)
	case l.Generator.Untouched(key):
		return world.Patch{}
	}
	return l.Generator.Generate(key)
}
