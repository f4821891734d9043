package scene

import (
	"slices"

	"karst/world"
)

// upperRooms reports whether a layer has sculpting over that of the rooms' lowest layer. A new tunnel goes beneath it and cuts it.
func upperRooms(w *world.World, i int) bool {
	return TakesSculpting(w.Layers[i]) && slices.ContainsFunc(w.Layers[:i], TakesSculpting)
}

// roomsOver returns the layers of sculpting over a layer of tunnels, if there is also one beneath it to take what is cut.
func roomsOver(w *world.World, id world.LayerID) (ids []world.LayerID) {
	at := w.LayerIndex(id)
	for _, l := range w.Layers[at+1:] {
		if TakesSculpting(l) && slices.ContainsFunc(w.Layers[:at], TakesSculpting) {
			ids = append(ids, l.ID)
		}
	}
	return ids
}

// sinkSculpting is [sink] for rooms. What is cut stays in its room, in a sculpting of the same pose in the rooms' lowest layer.
func sinkSculpting(all Objects, w *world.World, id world.LayerID, dug, before world.Sculpt) Objects {
	for _, upper := range roomsOver(w, id) {
		lowest := w.Layers[slices.IndexFunc(w.Layers, TakesSculpting)].ID
		for _, o := range slices.Collect(all.InLayer(upper)) {
			p := all.Place(o)
			if o.Locked || o.Hidden {
				continue
			}
			back, kept := p.Map().Inverse(), SculptOf(o)
			holes, known, sunk := back.Sculpt(chunksIn(dug, p.Bounds())), back.Sculpt(chunksIn(before, p.Bounds())), world.Sculpt{}
			for chunk := range holes.Chunks() {
				key := world.ChunkKey{Pos: chunk}
				if cut, rest := cutBy(kept.Patch(key), key, holes, known); !cut.Empty() {
					sunk, kept = sunk.With(chunk, cut), kept.With(chunk, rest)
				}
			}
			if !sunk.Empty() {
				under := siblingIn(all, o, lowest)
				all = all.With(WithSculpt(under, SculptOf(&under).Then(sunk))).With(WithSculpt(*o, kept))
			}
		}
	}
	return all
}

// chunksIn returns the chunks of a sculpt that a box reaches.
func chunksIn(s world.Sculpt, box world.Box) (part world.Sculpt) {
	for chunk := range s.Chunks() {
		if (world.ChunkKey{Pos: chunk}).Box().Overlaps(box) {
			part = part.WithChunkOf(chunk, s)
		}
	}
	return part
}

// siblingIn returns the sculpting in a layer that moves just as another does, or an empty one.
func siblingIn(all Objects, o *Object, layer world.LayerID) Object {
	for other := range all.Children(o.Parent) {
		if other.Kind == Sculpting && other.Layer == layer && other.Pose == o.Pose && !other.Hidden && !other.Locked && slices.Equal(other.Keys, o.Keys) {
			return *other
		}
	}
	fresh := *o
	fresh.ID, fresh.Name, fresh.Order, fresh.Layer, fresh.Prefab = NewID(), all.FreeName(Sculpting.Title), 0, layer, nil
	return fresh
}
