package room

import (
	"context"
	"slices"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// closedName is the layer of the rock that fills the places where natural rooms were.
const closedName = "Closed rock"

func holds(l world.Layer, k *scene.Kind) bool { return l.Holds == k.Name }

// groundOf returns the index of the top layer that is the rock itself in a box, and no work by hand.
// That is the lowest one, or another that fills much of the box, such as a generator or its baked copy.
func groundOf(w *world.World, box world.Box) int {
	const share = 4 // a quarter
	size := box.Size()
	volume := int64(size[0]) * int64(size[1]) * int64(size[2])
	for i, l := range slices.Backward(w.Layers) {
		if l.Hidden || l.Holds != "" {
			continue
		}
		count := int64(0)
		for chunk := range chunksOf(box) {
			key := world.ChunkKey{Pos: chunk}
			patch, own := patchOf(l, key), box.Moved(world.Pos{}.Sub(key.Corner()))
			if count += int64(patch.Solid.Clip(own).Count()); l.Generator != nil {
				count += int64(patch.Carved.Clip(own).Count())
			}
		}
		if l.Name == closedName || count > volume/share {
			return i
		}
	}
	return min(0, len(w.Layers)-1)
}

// underRooms returns the index of the top layer that a room's sculpting must lie over: its ground or its tunnels.
func underRooms(w *world.World, box world.Box) int {
	under := groundOf(w, box)
	for i, l := range w.Layers {
		for chunk := range chunksOf(box) {
			if holds(l, scene.Tunnel) && l.Sculpt.Touches(world.ChunkKey{Pos: chunk}) {
				under = max(under, i)
			}
		}
	}
	return under
}

// roomLayer returns the index of the layer for the sculpting of a room in a box. A new one goes under the next objects.
func roomLayer(w *world.World, box world.Box) (*world.World, int) {
	at := underRooms(w, box) + 1
	if i := slices.IndexFunc(w.Layers[at:], scene.TakesSculpting); i >= 0 {
		return w, at + i
	}
	for at < len(w.Layers) && w.Layers[at].Plain() {
		at++
	}
	w, id := layers.Insert(w, 0, world.Layer{Name: scene.Sculpting.Stamp.LayerName, Holds: scene.Sculpting.Name})
	w, _ = layers.Move(w, id, at) // it has just been made
	return w, at
}

// sinkTunnels moves later tunnels into the layer of those under the rooms, where that changes no voxel.
// One layer then serves all rooms, and one all their tunnels.
func sinkTunnels(ctx context.Context, store *world.Store, d *scene.Document) *scene.Document {
	rooms, stack := slices.IndexFunc(d.World.Layers, scene.TakesSculpting), d.World.Layers
	var under world.LayerID
	for i, l := range stack {
		if !holds(l, scene.Tunnel) || l.Hidden || l.Locked {
			continue
		}
		if under == 0 || i < rooms {
			under = l.ID
			continue
		}
		all := d.Objects
		for o := range d.Objects.InLayer(l.ID) {
			sunk := *o
			sunk.Layer = under
			all = all.With(sunk)
		}
		next, err := d.WithObjects(ctx, all, nil)
		if err == nil && difference(ctx, store, d.World, next.World, l.Sculpt.Chunks()).Empty() {
			d = next
		} else {
			under = l.ID
		}
	}
	return d
}

// doorwayLayer returns a layer of tunnels between the ground in a box and a layer of rooms.
func doorwayLayer(w *world.World, box world.Box, rooms world.LayerID) (*world.World, world.LayerID) {
	top := w.LayerIndex(rooms)
	for _, l := range slices.Backward(w.Layers[min(groundOf(w, box)+1, top):top]) {
		if holds(l, scene.Tunnel) && !l.Hidden && !l.Locked {
			return w, l.ID
		}
	}
	w, id := layers.Insert(w, 0, world.Layer{Name: scene.Tunnel.Stamp.LayerName, Holds: scene.Tunnel.Name})
	w, _ = layers.Move(w, id, top) // it has just been made
	return w, id
}
