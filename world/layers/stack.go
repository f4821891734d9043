package layers

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"karst/world"
)

// Insert puts a layer above the one with the given id, or on top if there is none.
// It gets a new id, and a number after its name if another layer has that name.
func Insert(w *world.World, above world.LayerID, l world.Layer) (*world.World, world.LayerID) {
	at := w.LayerIndex(above) + 1
	if at == 0 {
		at = len(w.Layers)
	}
	l = w.Push(l).Layers[len(w.Layers)]
	l.Solo = false
	return w.WithLayers(slices.Insert(slices.Clone(w.Layers), at, l)), l.ID
}

// NamedAfter reports whether a name is one that [Insert] gives to a layer that wishes for stem.
func NamedAfter(name, stem string) bool {
	number, numbered := strings.CutPrefix(name, stem+" ")
	return name == stem || numbered && strings.Trim(number, "0123456789") == ""
}

// Add inserts an empty sculpt layer, as [Insert] does.
func Add(w *world.World, above world.LayerID) (*world.World, world.LayerID) {
	return Insert(w, above, world.Layer{Name: "Sculpt"})
}

// Duplicate inserts an unlocked copy of a layer above it. The two share their voxels until one is edited.
func Duplicate(w *world.World, id world.LayerID) (*world.World, world.LayerID, error) {
	i := w.LayerIndex(id)
	if i < 0 {
		return w, id, ErrNoLayer
	}
	l := w.Layers[i]
	l.Name, l.Locked = l.Name+" copy", false
	next, copied := Insert(w, id, l)
	return next, copied, nil
}

// Delete removes a layer. If it is soloed, the solo ends.
func Delete(w *world.World, id world.LayerID) (*world.World, error) {
	if _, err := Unlocked(w, id); err != nil {
		return w, err
	}
	return Remove(w, id), nil
}

// Remove is [Delete] for a layer that is there, locked or not.
func Remove(w *world.World, id world.LayerID) *world.World {
	i := w.LayerIndex(id)
	if w.Layers[i].Solo {
		w = EndSolo(w)
	}
	return w.WithLayers(slices.Concat(w.Layers[:i], w.Layers[i+1:]))
}

// Move gives a layer another index in the stack, clamped to it. The layer keeps all
// its edits: holes and paint act on whatever is beneath, so moving back restores them.
func Move(w *world.World, id world.LayerID, index int) (*world.World, error) {
	i := w.LayerIndex(id)
	if i < 0 {
		return w, ErrNoLayer
	}
	if index = min(max(index, 0), len(w.Layers)-1); index == i {
		return w, nil
	}
	return w.WithLayers(slices.Insert(slices.Concat(w.Layers[:i], w.Layers[i+1:]), index, w.Layers[i])), nil
}

// set applies a change, which reports whether it changed anything, to one layer.
func set(w *world.World, id world.LayerID, change func(*world.Layer) bool) (*world.World, error) {
	i := w.LayerIndex(id)
	if i < 0 {
		return w, ErrNoLayer
	}
	if l := w.Layers[i]; change(&l) {
		return w.WithLayer(i, l), nil
	}
	return w, nil
}

func assign[T comparable](field *T, value T) (changed bool) {
	changed, *field = *field != value, value
	return changed
}

// Rename names a layer, without any space at either end. It refuses the name of another.
func Rename(w *world.World, id world.LayerID, name string) (*world.World, error) {
	if name = strings.TrimSpace(name); name == "" {
		return w, errors.New("a layer's name cannot be empty")
	}
	if i := w.LayerIndex(id); i >= 0 && w.Layers[i].Name != name && slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.Name == name }) {
		return w, fmt.Errorf("another layer is called %q; choose another name", name)
	}
	return set(w, id, func(l *world.Layer) bool { return assign(&l.Name, name) })
}

// SetLocked locks or unlocks a layer.
func SetLocked(w *world.World, id world.LayerID, locked bool) (*world.World, error) {
	return set(w, id, func(l *world.Layer) bool { return assign(&l.Locked, locked) })
}

// SetHidden hides or shows a layer. Done during a solo, it outlasts the solo.
func SetHidden(w *world.World, id world.LayerID, hidden bool) (*world.World, error) {
	return set(w, id, func(l *world.Layer) bool {
		l.SoloToggled = false
		return assign(&l.Hidden, hidden)
	})
}

// Solo shows one layer alone, in place of any solo so far.
func Solo(w *world.World, id world.LayerID) (*world.World, error) {
	if w.LayerIndex(id) < 0 {
		return w, ErrNoLayer
	}
	if !slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.Solo != (l.ID == id) || l.Hidden == l.Solo }) {
		return w, nil
	}
	stack := slices.Clone(EndSolo(w).Layers)
	for i := range stack {
		l := &stack[i]
		l.Solo = l.ID == id
		l.SoloToggled = assign(&l.Hidden, !l.Solo)
	}
	return w.WithLayers(stack), nil
}

// soloing reports whether there is a solo for [EndSolo] to end.
func soloing(w *world.World) bool {
	return slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.Solo || l.SoloToggled })
}

// EndSolo hides and shows the layers as they were before [Solo].
func EndSolo(w *world.World) *world.World {
	if !soloing(w) {
		return w
	}
	stack := slices.Clone(w.Layers)
	for i := range stack {
		l := &stack[i]
		l.Hidden, l.Solo, l.SoloToggled = l.Hidden != l.SoloToggled, false, false
	}
	return w.WithLayers(stack)
}
