package workpiece

import (
	"context"
	"fmt"
	"slices"

	"karst/scene"
	"karst/tools/room"
	"karst/world"
	"karst/world/layers"
)

// Rock returns the world without its placed models. The edit goes beneath them, so that they can be moved through it unharmed.
func Rock(d *scene.Document, active world.LayerID, aim Aim) (*Piece, error) {
	if i := d.World.LayerIndex(active); i >= 0 && holdsModels(d.World.Layers[i]) {
		active = 0
	}
	t, err := layers.StrokeTarget(withoutModels(d.World), active)
	if err != nil {
		return nil, err
	}
	whole := d.World
	if len(t.World.Layers) > len(whole.Layers) {
		whole = whole.WithLayers(append(slices.Clip(whole.Layers), t.World.Layers[t.Index]))
	}
	p := &Piece{From: d, View: world.View{World: t.World}, Layer: t.Index, Note: t.Note}
	if cleared, inside := roomAt(d.World, aim); inside && cleared > t.Index || inside && whole != d.World {
		// Beneath the model that cleared this room, nothing that is added would show.
		whole, p.Layer = plainLayerOver(d.World, cleared), cleared+1
		p.View.World, p.Note, p.Aside = whole, "", true
	}
	r := &rock{piece: p, whole: whole, seen: whole.Layers[p.Layer].Sculpt, spared: whole.Layers[p.Layer].Sculpt}
	p.finish = r.finish
	return p, nil
}

// Reached returns the world that edits of a document reach: its rock or, if it has none, its models.
func Reached(d *scene.Document) *world.World {
	if Rockless(d) {
		return d.World
	}
	return withoutModels(d.World)
}

// withoutModels hides them and the running water, so that every other layer keeps its index.
func withoutModels(w *world.World) *world.World {
	apart := func(l world.Layer) bool { return holdsModels(l) || l.IsWater() }
	if !slices.ContainsFunc(w.Layers, apart) {
		return w
	}
	stack := slices.Clone(w.Layers)
	for i, l := range stack {
		stack[i].Hidden = l.Hidden || apart(l)
	}
	return w.WithLayers(stack)
}

// roomAt returns the index of the top layer whose models have dug out the air before a press.
func roomAt(w *world.World, aim Aim) (int, bool) {
	if aim.hit == nil {
		return 0, false
	}
	air := aim.hit.Cell.Add(aim.hit.Normal)
	for i, l := range slices.Backward(w.Layers) {
		if holdsModels(l) && !l.Hidden && l.Sculpt.Patch(world.ChunkAt(air, 0)).Carved.At(air) != world.Air {
			return i, true
		}
	}
	return 0, false
}

// plainLayerOver returns a world in which the layer after one takes strokes.
func plainLayerOver(w *world.World, index int) *world.World {
	if index+1 == len(w.Layers) || !w.Layers[index+1].TakesStrokes() {
		w, _ = layers.Insert(w, w.Layers[index].ID, world.Layer{Name: "Inside prefabs"})
	}
	return w
}

type rock struct {
	piece   *Piece
	whole   *world.World // the document's, with the layer that is written
	ordered bool         // whole's models have been raised

	seen, spared world.Sculpt // the layer as the tool last left it, and that without its changes to models beneath
}

func (r *rock) finish(ctx context.Context, edited *world.World) (*scene.Document, error) {
	id := r.piece.LayerID()
	if !r.ordered && !r.piece.Aside {
		raised, err := raiseModels(ctx, r.whole, id)
		if err != nil {
			return nil, err
		}
		r.whole, r.ordered = raised, true
	}
	index := r.whole.LayerIndex(id)
	l, now := r.whole.Layers[index], edited.Layers[r.piece.Layer].Sculpt
	beneath := slices.DeleteFunc(slices.Clone(r.whole.Layers[:index]), func(l world.Layer) bool { return !holdsModels(l) })
	if len(beneath) == 0 {
		r.seen, r.spared = now, now
	}
	for chunk := range now.ChangedSince(r.seen) {
		key := world.ChunkKey{Pos: chunk}
		was, is := l.Sculpt.Patch(key), now.Patch(key)
		for _, models := range beneath {
			solid := models.Sculpt.Patch(key).Solid
			is = world.Patch{Carved: restored(is.Carved, was.Carved, solid), Solid: restored(is.Solid, was.Solid, solid), Painted: restored(is.Painted, was.Painted, solid)}
		}
		r.spared = r.spared.With(chunk, is)
	}
	r.seen, l.Sculpt = now, r.spared
	return room.Keep(ctx, r.piece.From, r.piece.From.WithWorld(r.whole.WithLayer(index, l).WithMaterials(edited.Materials)), id)
}

// restored returns a grid with the voxels that are solid in where as they were.
func restored(is, was, where *world.Chunk) *world.Chunk {
	if where == nil || is == was {
		return is
	}
	out := is.Edit()
	for i, b := range where.Bricks {
		if is.Brick(i) != was.Brick(i) {
			out.Set(i, is.Brick(i).Without(b.Solid()).Under(was.Brick(i).Within(b.Solid())))
		}
	}
	return out.Chunk()
}

// raiseModels moves the layers of models above another, but for those whose moving would change a voxel.
func raiseModels(ctx context.Context, w *world.World, id world.LayerID) (*world.World, error) {
	for i := w.LayerIndex(id) - 1; i >= 0; i-- {
		l, top := w.Layers[i], w.LayerIndex(id)
		if !holdsModels(l) || slices.ContainsFunc(w.Layers[i+1:top+1], func(over world.Layer) bool { return !over.IsWater() && meets(ctx, l.Sculpt, over) }) {
			continue
		}
		var err error
		if w, err = layers.Move(w, l.ID, top); err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
	}
	return w, ctx.Err()
}

// meets reports whether a layer changes any voxel that some models do.
func meets(ctx context.Context, models world.Sculpt, l world.Layer) bool {
	for chunk := range models.Chunks() {
		key := world.ChunkKey{Pos: chunk}
		over := l.Sculpt.Patch(key)
		if l.Generator != nil && !l.Generator.Untouched(key) {
			over = l.Generator.Generate(key)
		}
		if over.Empty() {
			continue
		}
		own := models.Patch(key)
		if ctx.Err() != nil || overlap(own.Solid, over.Carved, over.Solid, over.Painted) || overlap(own.Carved, over.Solid) {
			return true
		}
	}
	return false
}

func overlap(c *world.Chunk, others ...*world.Chunk) bool {
	for i, b := range c.Bricks {
		for _, other := range others {
			both := *b.Solid()
			if both.And(other.Brick(i).Solid()); !both.Empty() {
				return true
			}
		}
	}
	return false
}
