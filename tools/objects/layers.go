package objects

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

func inLayer(s scene.Objects, id world.LayerID) (held []scene.Object) {
	for o := range s.InLayer(id) {
		held = append(held, *o)
	}
	return held
}

// DuplicateLayer is [layers.Duplicate] with a copy of each of the layer's objects.
func DuplicateLayer(d *scene.Document, id world.LayerID) (*scene.Document, world.LayerID, error) {
	w, copied, err := layers.Duplicate(d.World, id)
	if err != nil {
		return d, id, err
	}
	next := *d.WithWorld(w)
	copies := inLayer(d.Objects, id)
	ids := newIDs(copies)
	for _, o := range copies {
		o.Relink(func(target scene.ID) scene.ID { return ids[target] })
		o.ID, o.Name, o.Order, o.Layer = ids[o.ID], next.Objects.FreeName(o.Name), 0, copied
		next.Objects = next.Objects.With(o) // the copy has their voxels already
	}
	if d.Derives(w.Layers[w.LayerIndex(id)]) {
		return listed(&next, copied), copied, nil
	}
	return &next, copied, nil
}

// listed returns a document with one layer stamped afresh, so that it lists the objects that it has been handed, and holds no voxels.
func listed(d *scene.Document, id world.LayerID) *scene.Document {
	i := d.World.LayerIndex(id)
	l := d.World.Layers[i]
	sculpts, err := d.StampedSince(context.Background(), nil, []world.Layer{l})
	if err != nil {
		return d // it has the right voxels as it is
	}
	l.Sculpt = sculpts[0]
	return d.WithWorld(d.World.WithLayer(i, l))
}

// MergeLayerDown is [layers.MergeDown] for a layer that may hold objects, which stay editable.
func MergeLayerDown(d *scene.Document, id world.LayerID) (*scene.Document, world.LayerID, error) {
	w, lower, err := layers.MergeDown(d.World, id)
	if err != nil {
		return d, id, err
	}
	next := &scene.Document{World: w, Objects: d.Objects, Settings: d.Settings}
	for _, o := range inLayer(d.Objects, id) {
		o.Order, o.Layer = 0, lower // last in order, as they lie over the lower layer's
		next.Objects = next.Objects.With(o)
	}
	if i := d.World.LayerIndex(id); d.Derives(d.World.Layers[i]) && d.Derives(d.World.Layers[i-1]) {
		next = listed(next, lower)
	}
	return next, lower, nil
}

// Bake turns one object into plain voxels, and the world looks the same. The only object of a layer that the user
// has named is baked where it is. Another goes to a layer such as "Baked prefabs" under its own or, if it lies over an earlier one, between
// the two parts that its layer is split into.
func Bake(ctx context.Context, d *scene.Document, id scene.ID, progress func(done float64)) (*scene.Document, error) {
	p, err := Editable(d, id)
	switch {
	case err != nil:
		return d, err
	case p.Kind.Stamp == nil:
		return d, fmt.Errorf("%s is not made of voxels, so it cannot be baked", p.Label())
	case !p.Shown:
		return d, fmt.Errorf("%s is hidden; show it to bake it", p.Label())
	}
	w, held := d.World, inLayer(d.Objects, p.Layer)
	i := w.LayerIndex(p.Layer)
	own := w.Layers[i]
	if len(held) == 1 && !layers.NamedAfter(own.Name, p.Kind.Stamp.LayerName) {
		if w, err = d.WithBlocksTurned(ctx, own.ID); err != nil {
			return d, err
		}
		own.Holds, own.Sculpt = "", w.Layers[i].Sculpt
		return d.WithWorld(w.WithLayer(i, own)), nil
	}
	rest, at := d.Objects.Dissolved(id), slices.IndexFunc(held, func(o scene.Object) bool { return o.ID == id })
	bounds := p.Bounds()
	if !p.Kind.Stamp.Digs && slices.ContainsFunc(held[:at], func(o scene.Object) bool { return d.Objects.Place(&o).Bounds().Overlaps(bounds) }) {
		i++
		if later := held[at+1:]; len(later) > 0 {
			var upper world.LayerID
			w, upper = layers.Insert(w, own.ID, world.Layer{Name: own.Name, Holds: own.Holds, Hidden: own.Hidden, SoloToggled: own.SoloToggled})
			for _, o := range later {
				o = *rest.Get(o.ID)
				o.Layer = upper
				rest = rest.With(o)
			}
		}
	}
	w, i = bakedLayerBelow(w, i, own, "Baked "+strings.ToLower(p.Kind.Stamp.LayerName))
	baked := w.Layers[i]
	turned, alone, err := scene.TurningBlocks(ctx, w, slices.Values([]scene.Placed{p}))
	if err == nil && turned == w {
		alone, err = p.StampedAlone(ctx, progress)
	}
	if err != nil {
		return d, err
	}
	baked.Sculpt = baked.Sculpt.Then(alone)
	next, err := d.WithWorld(turned.WithLayer(i, baked)).WithObjects(ctx, rest, nil)
	if err != nil {
		return d, err
	}
	return next, nil
}

// bakedLayerBelow returns the index of a plain layer just under an index, which is shown whenever from is. It makes one if need be.
func bakedLayerBelow(w *world.World, index int, from world.Layer, name string) (*world.World, int) {
	if index > 0 {
		if l := w.Layers[index-1]; strings.HasPrefix(l.Name, name) && l.Plain() && !l.Locked && l.Hidden == from.Hidden && l.SoloToggled == from.SoloToggled {
			return w, index - 1
		}
	}
	w, id := layers.Insert(w, 0, world.Layer{Name: name, Hidden: from.Hidden, SoloToggled: from.SoloToggled})
	w, _ = layers.Move(w, id, index) // it has just been made
	return w, index
}
