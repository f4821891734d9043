package room

import (
	"context"
	"slices"

	"karst/tools/selection"
	"karst/world"
	"karst/world/layers"
)

// skinDepth is how many voxels of a natural room's walls keep their materials when it moves.
const skinDepth = 4

// A hollow is the part of a natural cave that is in a box.
type hollow struct {
	itself world.Sculpt // digs it out of any rock, with its water and the colours of its walls
	plug   world.Sculpt // fills it with the rock about it
}

// hollowOf returns nothing for a box that is open to the sky, where there is no rock to close.
func hollowOf(ctx context.Context, ground world.View, box world.Box) (h hollow, err error) {
	rock, table := newField(ground.Chunk), ground.World.Materials
	lid, roofed, counts := box, 0, map[world.MaterialID]int{}
	for axis, way := range ground.World.Globe().UpStep(box.Min.Point()) {
		if way > 0 {
			lid.Min[axis] = lid.Max[axis] - 1
		} else if way < 0 {
			lid.Max[axis] = lid.Min[axis] + 1
		}
	}
	for p := range lid.Positions {
		if rock.has(p) {
			roofed++
		}
	}
	if size := lid.Size(); 2*roofed < int(size[0])*int(size[1])*int(size[2]) {
		return h, nil
	}
	var parts []world.Part
	open, err := setOf(box, func(corner world.Pos) world.Mask {
		m := world.FullMask
		parts = rock.brick(corner).AppendParts(parts[:0])
		for _, part := range parts {
			if table.At(part.Material).Traits&world.Water == 0 {
				m.AndNot(&part.Mask)
				counts[part.Material] += part.Mask.Count()
			}
		}
		return m
	})
	if err != nil || open.Empty() {
		return h, err
	}
	skin, err := open.Grow(ctx, skinDepth, nil)
	if err == nil {
		skin, err = skin.Combine(selection.Intersect, box)
	}
	if err != nil {
		return h, err
	}
	commonest := world.MaterialID(1)
	for id, n := range counts {
		if n > counts[commonest] || n == counts[commonest] && id < commonest {
			commonest = id
		}
	}
	h.plug = h.plug.Apply(world.Edit{Shape: open, Material: commonest})
	h.itself = h.itself.Apply(world.Edit{Op: world.Erase, Shape: open})
	for chunk := range chunksOf(box) {
		key := world.ChunkKey{Pos: chunk}
		water, walls := picked(world.Patch{Solid: ground.Chunk(key)}, chunk, open.Mask)
		walls, _ = picked(walls, chunk, skin.Mask)
		h.itself = h.itself.With(chunk, h.itself.Patch(key).Then(world.Patch{Solid: water.Solid, Painted: walls.Solid}))
	}
	return h, nil
}

// plugged returns the world with more rock just over its ground, and so under its tunnels.
func plugged(w *world.World, ground int, plug world.Sculpt) *world.World {
	if plug.Empty() {
		return w
	}
	if l := w.Layers[ground]; l.Name != closedName || !l.TakesStrokes() {
		ground++
		w, _ = layers.Insert(w, l.ID, world.Layer{Name: closedName})
	}
	stack := slices.Clone(w.Layers)
	stack[ground].Sculpt = stack[ground].Sculpt.Then(plug)
	return w.WithLayers(stack)
}
