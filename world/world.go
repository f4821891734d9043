package world

import (
	"fmt"
	"iter"
	"slices"
)

// DefaultVoxelMetres is the edge of a voxel unless a world says otherwise.
const DefaultVoxelMetres = 0.1

// A World is a stack of layers and their materials. Once shared it must not be
// changed, nor the slices in it: the methods return changed copies.
type World struct {
	Layers      []Layer // bottom first
	Materials   Materials
	Home        Box // the part of an endless world about its start
	VoxelMetres float64
}

// New returns a world with no layers and only air.
func New() *World {
	return &World{Materials: Materials{{Name: "air"}}, VoxelMetres: DefaultVoxelMetres}
}

// LayerIndex returns the place of a layer in the stack, or -1.
func (w *World) LayerIndex(id LayerID) int {
	return slices.IndexFunc(w.Layers, func(l Layer) bool { return l.ID == id })
}

// WithLayers returns the world with another stack.
func (w *World) WithLayers(layers []Layer) *World {
	next := *w
	next.Layers = layers
	return &next
}

// WithLayer returns the world with the layer at one index replaced.
func (w *World) WithLayer(index int, l Layer) *World {
	layers := slices.Clone(w.Layers)
	layers[index] = l
	return w.WithLayers(layers)
}

// Push returns the world with l on top, under an id that no other layer has, and with a number after its name if another has that.
func (w *World) Push(l Layer) *World {
	l.ID, l.Name = 1, w.freeName(l.Name)
	for _, other := range w.Layers {
		l.ID = max(l.ID, other.ID+1)
	}
	return w.WithLayers(append(slices.Clip(w.Layers), l))
}

func (w *World) freeName(wish string) string {
	taken := map[string]bool{}
	for _, l := range w.Layers {
		taken[l.Name] = l.Name != ""
	}
	name := wish
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(wish, " ", n)
	}
	return name
}

// WithMaterials returns the world with another table.
func (w *World) WithMaterials(t Materials) *World {
	next := *w
	next.Materials = t
	return &next
}

// StrokeLayer returns the index of the top visible layer if it takes strokes.
// Otherwise it returns a world with a new sculpt layer on top, and that index.
func (w *World) StrokeLayer() (*World, int) {
	for i, l := range slices.Backward(w.Layers) {
		if l.TakesStrokes() {
			return w, i
		}
		if !l.Hidden && !l.IsWater() {
			break
		}
	}
	return w.Push(Layer{Name: "Sculpt"}), len(w.Layers)
}

// Apply returns the world after an edit to the sculpt layer at an index: w
// itself if nothing changed. A world's only layer records no holes or paint
// beyond its own voxels. Any other does, since it may be moved over the rest.
func (w *World) Apply(layer int, e Edit) *World {
	l := w.Layers[layer]
	edited := l.Sculpt.apply(e, len(w.Layers) > 1)
	if edited == l.Sculpt {
		return w
	}
	l.Sculpt = edited
	return w.WithLayer(layer, l)
}

// Generated reports whether a visible layer is a generator.
func (w *World) Generated() bool {
	return slices.ContainsFunc(w.Layers, func(l Layer) bool { return !l.Hidden && l.Generator != nil })
}

// WithoutWater returns the world without its running water, which follows from all the rest. Its stack is its own.
func (w *World) WithoutWater() *World {
	return w.WithLayers(slices.DeleteFunc(slices.Clone(w.Layers), Layer.IsWater))
}

// Endless reports whether a visible layer is a generator with no end.
func (w *World) Endless() bool {
	return slices.ContainsFunc(w.Layers, func(l Layer) bool { return !l.Hidden && l.Endless() })
}

// Region returns the home region of an endless world, and otherwise a box
// around every visible voxel. See also [World.Whole].
func (w *World) Region() (b Box) {
	if w.Endless() {
		return w.Home
	}
	for _, l := range w.Layers {
		switch {
		case l.Hidden:
		case l.Generator != nil:
			box, _ := Extent(l.Generator)
			b = b.Union(box)
		default:
			b = b.Union(l.Sculpt.Bounds())
		}
	}
	return b
}

// Edited returns the box around all that the visible layers add, dig or paint, apart from generators.
func (w *World) Edited() (b Box) {
	for _, l := range w.Layers {
		if l.Hidden {
			continue
		}
		for chunk := range l.Sculpt.Chunks() {
			if key := (ChunkKey{Pos: chunk}); b.Covers(key.Box()) != All {
				p := l.Sculpt.Patch(key)
				b = b.Union(p.Solid.Bounds().Union(p.Carved.Bounds()).Union(p.Painted.Bounds()).Moved(key.Corner()))
			}
		}
	}
	return b
}

// ChangedSince yields the level-0 chunks that may differ from old, some more than
// once. If everywhere is true the generators differ, and any chunk may have changed.
func (w *World) ChangedSince(old *World) (chunks iter.Seq[Pos], everywhere bool) {
	now, then := w.visibleLayers(), old.visibleLayers()
	// Layers are paired from the bottom. A wrong pairing only reports too much.
	pairs := max(len(now), len(then))
	now, then = append(now, make([]Layer, pairs-len(now))...), append(then, make([]Layer, pairs-len(then))...)
	for i := range pairs {
		everywhere = everywhere || now[i].Generator != then[i].Generator
	}
	return func(yield func(Pos) bool) {
		for i := range pairs {
			for chunk := range now[i].Sculpt.ChangedSince(then[i].Sculpt) {
				if !yield(chunk) {
					return
				}
			}
		}
	}, everywhere
}

func (w *World) visibleLayers() []Layer {
	return slices.DeleteFunc(slices.Clone(w.Layers), func(l Layer) bool { return l.Hidden })
}
