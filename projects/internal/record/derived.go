package record

import (
	"context"
	"slices"

	"karst/scene"
	"karst/world"
)

// derivedTracks returns those of the layers whose voxels follow from their objects, and so are not stored.
func derivedTracks(d *scene.Document) (derived []uint64) {
	if d.World == nil {
		return nil
	}
	for i, layer := range d.World.Layers {
		if d.Derives(layer) && d.World.LayerIndex(layer.ID) == i {
			derived = append(derived, uint64(layer.ID))
		}
	}
	return derived
}

// storedSculpts returns what the changes of a step add up to, by track.
func storedSculpts(d *scene.Document) map[uint64]world.Sculpt {
	all := sculpts(d.World)
	for _, track := range derivedTracks(d) {
		all[track] = world.Sculpt{}
	}
	return all
}

// A stampedWorld is a world as it is stored, and with the sculpts of its derived layers.
type stampedWorld struct {
	stored, whole *world.World
	sculpts       []world.Sculpt
}

// stamped returns the world that was built last, with its derived layers stamped from a document's objects.
func (b *worldBuilder) stamped(d, previous *scene.Document) *world.World {
	if len(b.derived) == 0 {
		return b.world
	}
	layers := make([]world.Layer, len(b.derived))
	for n, i := range b.derived {
		layers[n] = b.world.Layers[i]
	}
	// Nothing cancels it, and mending has left out the objects that stamping would refuse.
	sculpts, _ := d.StampedSince(context.Background(), previous, layers)
	if b.last.stored != b.world || !slices.Equal(sculpts, b.last.sculpts) {
		layers = slices.Clone(b.world.Layers)
		for n, s := range sculpts {
			layers[b.derived[n]].Sculpt = s
		}
		b.last = stampedWorld{b.world, b.world.WithLayers(layers), sculpts}
	}
	return b.last.whole
}
