// Package materials finds which materials a document uses, and reorders, merges and removes them.
package materials

import (
	"context"
	"maps"

	"karst/scene"
	"karst/world"
)

// Usage is which materials a document needs: for its voxels, hidden ones too, every frame of its models, its generators'
// roles and its objects' properties. It never changes.
type Usage struct {
	used   map[world.MaterialID]bool
	layers map[world.LayerID]census
	models map[world.Sculpt]census
}

// A census counts the bricks of a sculpt that have each material.
type census struct {
	of     world.Sculpt
	bricks map[world.MaterialID]int
}

// Has reports whether a material is in use.
func (u Usage) Has(id world.MaterialID) bool { return u.used[id] }

// Of returns the usage of another document. It reads only the chunks and the models that u has not, so the zero Usage reads all.
func (u Usage) Of(ctx context.Context, d *scene.Document) (Usage, error) {
	next := Usage{map[world.MaterialID]bool{}, map[world.LayerID]census{}, map[world.Sculpt]census{}}
	count := func(c census, s world.Sculpt) census {
		c = c.updated(ctx, s)
		for id, bricks := range c.bricks {
			next.used[id] = next.used[id] || bricks > 0
		}
		return c
	}
	for _, l := range d.World.Layers {
		if l.Generator != nil {
			for _, id := range l.Generator.Spec().Materials {
				next.used[id] = true
			}
		}
		if l.Holds == "" || l.IsWater() {
			next.layers[l.ID] = count(u.layers[l.ID], l.Sculpt)
		}
	}
	for o := range d.Objects.All() {
		for _, p := range o.Kind.Properties {
			if p.Material && o.Get(p.Key).Number() != 0 {
				next.used[world.MaterialID(o.Get(p.Key).Number())] = true
			}
		}
		for i := 0; o.Prefab != nil && i <= len(o.Prefab.Later); i++ {
			if s := o.Prefab.Frame(i).Voxels; next.models[s].bricks == nil {
				next.models[s] = count(u.models[s], s)
			}
		}
	}
	for id, still := range d.World.Materials.Stills() {
		if next.used[world.MaterialID(id)] {
			next.used[still] = true
		}
	}
	if ctx.Err() != nil {
		return u, ctx.Err()
	}
	return next, nil
}

func (c census) updated(ctx context.Context, s world.Sculpt) census {
	next := census{s, map[world.MaterialID]int{}}
	maps.Copy(next.bricks, c.bricks)
	for chunk := range s.ChangedSince(c.of) {
		if ctx.Err() != nil {
			break
		}
		next.add(c.of.Patch(world.ChunkKey{Pos: chunk}), -1)
		next.add(s.Patch(world.ChunkKey{Pos: chunk}), 1)
	}
	return next
}

func (c census) add(p world.Patch, sign int) {
	for _, chunk := range []*world.Chunk{p.Solid, p.Painted} {
		for _, b := range chunk.Bricks {
			for _, id := range b.Palette() {
				c.bricks[id] += sign
			}
		}
	}
}
