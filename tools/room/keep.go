package room

import (
	"context"
	"slices"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
	"karst/world/layers"
)

// Keep gives each room what an edit did inside its box, so that this moves with it. The edit made one document
// of another, in a plain layer. The cost follows the edit, and with no room in its way the result is edited itself.
func Keep(ctx context.Context, from, edited *scene.Document, layer world.LayerID) (*scene.Document, error) {
	var was world.Sculpt
	if i := from.World.LayerIndex(layer); i >= 0 {
		was = from.World.Layers[i].Sculpt
	}
	d := edited
	for _, room := range slices.Backward(slices.Collect(edited.Objects.Shown(scene.Room))) {
		i := d.World.LayerIndex(layer)
		if _, err := objects.Editable(d, room.ID); err != nil || i < 0 {
			continue
		}
		l := d.World.Layers[i]
		var stroke world.Sculpt
		if stroke, l.Sculpt = takeBack(was, l.Sculpt, room); stroke.Empty() {
			continue
		}
		var err error
		if d, err = give(ctx, d.WithWorld(d.World.WithLayer(i, l)), room.ID, stroke, layer); err != nil {
			return edited, err
		}
	}
	return d, nil
}

// takeBack returns what has been done to a sculpt within a room, and the sculpt with that undone.
func takeBack(was, is world.Sculpt, room scene.Placed) (stroke, rest world.Sculpt) {
	rest, bounds, inside := is, room.Bounds(), insideOf(room)
	for chunk := range is.ChangedSince(was) {
		key := world.ChunkKey{Pos: chunk}
		if !key.Box().Overlaps(bounds) {
			continue
		}
		old, now := was.Patch(key), is.Patch(key)
		change := between(old.Solid, now.Solid).Then(world.Patch{Carved: now.Carved.Without(old.Carved), Painted: differing(old.Painted, now.Painted)})
		if change, _ = picked(change, chunk, inside); change.Empty() {
			continue
		}
		changed := touched(func(world.ChunkKey) []world.Patch { return []world.Patch{change} })
		before, _ := picked(old, chunk, changed)
		_, others := picked(now, chunk, changed)
		stroke = stroke.With(chunk, change)
		if undone := others.Then(before); undone.Equal(old) {
			rest = rest.WithChunkOf(chunk, was)
		} else {
			rest = rest.With(chunk, undone)
		}
	}
	return stroke, rest
}

func insideOf(room scene.Placed) picker {
	by, own := room.Map(), scene.RoomBox(room.Object)
	if by.Exact() {
		return room.Bounds().Mask
	}
	return func(corner world.Pos) (m world.Mask) {
		brick := world.Cube(corner, world.BrickSize)
		if own.Covers(by.Under(brick)) == world.All {
			return world.FullMask
		}
		for p := range brick.Positions {
			if own.Contains(by.Source(p)) {
				m.Set(p)
			}
		}
		return m
	}
}

// give adds a sculpt of the world to a room, so that it shows as if it were in a layer, or with 0 on top of all.
// It goes under the room's prefabs, but for what other layers would hide there.
func give(ctx context.Context, d *scene.Document, room scene.ID, s world.Sculpt, as world.LayerID) (*scene.Document, error) {
	w, low := d.World, -1
	for _, o := range sculptings(d, room) {
		if i := w.LayerIndex(o.Layer); low < 0 || i < low {
			low = i
		}
	}
	if low < 0 {
		p, _ := d.Objects.Lookup(room)
		w, low = roomLayer(w, p.Bounds())
	}
	top := w.LayerIndex(as)
	if top < 0 {
		top = len(w.Layers)
	}
	over, under := split(s, s.Chunks(), touched(func(key world.ChunkKey) (all []world.Patch) {
		for _, l := range w.Layers[min(low+1, top):top] {
			if !l.Hidden {
				all = append(all, patchOf(l, key))
			}
		}
		return all
	}))
	next, lowID := withSculpting(d, d.Objects, room, w.Layers[low].ID, under), w.Layers[low].ID
	if !over.Empty() {
		for w.Layers[top-1].Plain() && w.Layers[top-1].Sculpt.Empty() {
			top--
		}
		id := w.Layers[top-1].ID
		if !scene.TakesSculpting(w.Layers[top-1]) || id == lowID {
			w, id = layers.Insert(w, id, world.Layer{Name: "Rooms, on top", Holds: scene.Sculpting.Name})
		}
		next = withSculpting(d, next, room, id, over)
	}
	if l := w.Layers[w.LayerIndex(lowID)]; under.Empty() && d.World.LayerIndex(lowID) < 0 {
		w = layers.Remove(w, l.ID)
	}
	return d.WithWorld(w).WithObjects(ctx, next, nil)
}

// sculptings returns those of a room that show and can be changed, in order.
func sculptings(d *scene.Document, room scene.ID) (all []scene.Placed) {
	for o := range d.Objects.Children(room) {
		if o.Kind != scene.Sculpting {
			continue
		}
		if p, err := objects.Editable(d, o.ID); err == nil && objects.InSight(d, p) {
			all = append(all, p)
		}
	}
	return all
}

// withSculpting adds a sculpt of the world to the room's last sculpting in a layer. If that is askew to the grid
// it starts another, as resampling would blur the stroke.
func withSculpting(d *scene.Document, all scene.Objects, room scene.ID, layer world.LayerID, s world.Sculpt) scene.Objects {
	if s.Empty() {
		return all
	}
	last := scene.Placed{}
	for _, p := range sculptings(d, room) {
		if p.Layer == layer {
			last = p
		}
	}
	if last.Object == nil || !last.Map().Exact() {
		o := newSculpting(all, room, layer)
		last = all.Place(&o)
	}
	return all.With(scene.WithSculpt(*last.Object, scene.SculptOf(last.Object).Then(last.Map().Inverse().Sculpt(s))))
}

// newSculpting returns an empty one that is square to the world.
func newSculpting(all scene.Objects, room scene.ID, layer world.LayerID) scene.Object {
	above := all.PoseOf(room)
	o := scene.Sculpting.New(above.Onto(world.Placement{}).At.Point())
	o.Name, o.Parent, o.Layer, o.Pose = all.FreeName(o.Name), room, layer, o.Pose.Under(above)
	return o
}
