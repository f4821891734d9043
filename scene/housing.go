package scene

import (
	"context"
	"slices"

	"karst/world"
	"karst/world/layers"
)

// HeldAs returns the [world.Layer.Holds] of the layers that take a kind. Arrays go with prefabs.
func (k *Kind) HeldAs() string {
	if k.PlacesModel() {
		return Prefab.Name
	}
	return k.Name
}

// layerFor returns the layer that a new object of a kind joins, and makes one if need be.
func layerFor(w *world.World, k *Kind) (*world.World, world.LayerID) {
	var over world.LayerID // the layer that a new one goes above; 0 is the top
	for i, l := range slices.Backward(w.Layers) {
		switch {
		case l.Hidden || l.IsWater() || l.Plain() && l.Sculpt.Empty():
			continue
		case l.Holds == k.HeldAs() && !l.Locked:
			return w, l.ID
		case !k.Stamp.Digs:
		case l.Holds == Prefab.Name: // what has been placed is not dug, unless it is all that there is
			continue
		case loose(l) || k == Tunnel && upperRooms(w, i):
			if over == 0 {
				over = l.ID
			}
			continue
		case over == 0:
			over = l.ID
		}
		break
	}
	// Empty layers for strokes stay beneath, where they are.
	for i := w.LayerIndex(over) + 1; over != 0 && i < len(w.Layers) && w.Layers[i].Plain(); i++ {
		over = w.Layers[i].ID
	}
	return layers.Insert(w, over, world.Layer{Name: k.Stamp.LayerName, Holds: k.HeldAs()})
}

// loose reports whether a layer is one that Karst made for strokes, and the user has not made their own by naming, locking or hiding it.
func loose(l world.Layer) bool { return l.TakesStrokes() && layers.NamedAfter(l.Name, "Sculpt") }

// digThrough has the tunnels that are new or longer than in an old set cut the strokes that lie over their layer.
// Those voxels go beneath that layer, so they come back if the tunnel moves, and the stack does not grow with each tunnel.
// It returns the objects with the same done to the sculpting of rooms, which has yet to be stamped.
func (d *Document) digThrough(ctx context.Context, old Objects) (Objects, error) {
	next := d.Objects
	for was, is := range d.Objects.ChangedSince(old) {
		// One that comes with others, as in the copy of a room, has been given its sculpting with it.
		if is == nil || is.Kind != Tunnel && is.Kind != River || was != nil && len(is.Points) <= len(was.Points) || was == nil && is.Parent != 0 && old.Get(is.Parent) == nil {
			continue
		}
		now := d.Objects.stamping(is.ID)
		if now.Object == nil || len(looseOver(d.World, now.Layer)) == 0 && len(roomsOver(d.World, now.Layer)) == 0 {
			continue
		}
		dug, err := now.StampedAlone(ctx, nil)
		if err != nil {
			return next, err
		}
		before, err := old.stamping(is.ID).StampedAlone(ctx, nil)
		if err != nil {
			return next, err
		}
		d.World = sink(d.World, now.Layer, dug, before)
		next = sinkSculpting(next, d.World, now.Layer, dug, before)
	}
	return next, nil
}

// StampedAlone returns what an object does to a layer that has no other, which is nothing for the zero Placed. progress may be nil.
func (p Placed) StampedAlone(ctx context.Context, progress func(done float64)) (world.Sculpt, error) {
	if p.Object == nil {
		return world.Sculpt{}, nil
	}
	return p.Kind.Stamp.Again(ctx, world.Sculpt{}, Restamping{Changed: [][2]Placed{{{}, p}}, All: slices.Values([]Placed{p}), Progress: progress})
}

// looseOver returns the loose layers with anything in them that lie directly over another, lowest first.
func looseOver(w *world.World, id world.LayerID) (ids []world.LayerID) {
	rooms := roomsOver(w, id)
	for _, l := range w.Layers[w.LayerIndex(id)+1:] {
		switch {
		case l.Hidden || l.IsWater() || l.Sculpt.Empty() && l.Generator == nil || slices.Contains(rooms, l.ID):
		case loose(l):
			ids = append(ids, l.ID)
		default:
			return ids
		}
	}
	return ids
}

// cutBy parts a patch into the voxels that fill the holes of dug that before lacks, and the rest.
func cutBy(patch world.Patch, key world.ChunkKey, dug, before world.Sculpt) (cut, rest world.Patch) {
	holes, known := dug.Patch(key).Carved, before.Patch(key).Carved
	cut.Solid = patch.Solid.Map(func(i int, b *world.Brick) *world.Brick {
		return b.Within(holes.Brick(i).Solid()).Without(known.Brick(i).Solid())
	})
	patch.Solid = patch.Solid.Map(func(i int, b *world.Brick) *world.Brick { return b.Without(cut.Solid.Brick(i).Solid()) })
	return cut, patch
}

// sink moves to a layer beneath that of some tunnels all the strokes over it that need not be there, and
// those that fill what has just been dug: the holes of dug that before lacks. Only the latter changes the world.
func sink(w *world.World, id world.LayerID, dug, before world.Sculpt) *world.World {
	passed := append(roomsOver(w, id), id)
	var sunk world.Sculpt
	for _, upper := range looseOver(w, id) {
		i := w.LayerIndex(upper)
		l, leaving := w.Layers[i], world.Sculpt{}
		for chunk := range w.Layers[i].Sculpt.Chunks() {
			key := world.ChunkKey{Pos: chunk}
			if !slices.ContainsFunc(passed, func(id world.LayerID) bool { return w.Layers[w.LayerIndex(id)].Sculpt.Touches(key) }) {
				leaving, l.Sculpt = leaving.WithChunkOf(chunk, l.Sculpt), l.Sculpt.With(chunk, world.Patch{})
				continue
			}
			if !dug.Touches(key) {
				continue
			}
			if cut, rest := cutBy(l.Sculpt.Patch(key), key, dug, before); !cut.Empty() {
				leaving, l.Sculpt = leaving.With(chunk, cut), l.Sculpt.With(chunk, rest)
			}
		}
		if !leaving.Empty() {
			w, sunk = w.WithLayer(i, l), sunk.Then(leaving)
		}
	}
	if sunk.Empty() {
		return w
	}
	i := w.LayerIndex(id)
	if i == 0 || !loose(w.Layers[i-1]) {
		next, made := layers.Add(w, 0)
		w, _ = layers.Move(next, made, i) // it has just been made
		i++
	}
	lower := w.Layers[i-1]
	lower.Sculpt = lower.Sculpt.Then(sunk)
	return w.WithLayer(i-1, lower)
}
