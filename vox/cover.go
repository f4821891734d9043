package vox

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"karst/internal/parallel"
	"karst/scene"
	"karst/scene/stamp"
	"karst/vox/internal/grid"
	"karst/vox/internal/objects"
	"karst/world"
)

// A cover is the part of a world that a file's objects give. Tiles make up the rest, so the file always flattens to the world:
// an object is kept if none of its voxels is air there, and any that has another colour there gets a tile over it.
type cover struct {
	stamps  []stamp.Stamp // by place in the layout, as it first was
	cut     []atomic.Bool // likewise
	chunks  map[world.Pos]*coverChunk
	beneath *world.View // the rock without the prefabs; nil if none is wanted
}

type coverChunk struct {
	parts    []coverPart
	whole    bool // the objects are all that the world has here
	faithful bool // the world has their colours
}

type coverPart struct {
	object int
	box    world.Box
}

// newCover takes out of the layout the prefabs that the source has cut into.
func newCover(ctx context.Context, s *source, layout *objects.Layout) (*cover, error) {
	c := &cover{stamps: make([]stamp.Stamp, len(layout.Prefabs)), cut: make([]atomic.Bool, len(layout.Prefabs)), chunks: map[world.Pos]*coverChunk{}}
	for i, p := range layout.Prefabs {
		if !p.Visible {
			continue
		}
		placement := scene.PlacementOf(p.Placed)
		placement.Mode, placement.ClearInside = world.Merge, false // what it digs out is in the tiles
		var err error
		if c.stamps[i], err = stamp.New(placement); err != nil {
			return nil, err
		}
		for at, box := range c.stamps[i].Chunks() {
			if c.chunks[at] == nil {
				c.chunks[at] = new(coverChunk)
			}
			c.chunks[at].parts = append(c.chunks[at].parts, coverPart{i, box})
		}
	}
	places := slices.Collect(maps.Keys(c.chunks))
	parallel.Each(ctx, len(places), nil, func(i int) {
		seen, _ := s.seen(world.ChunkKey{Pos: places[i]})
		c.compare(c.chunks[places[i]], seen)
	})
	for _, chunk := range c.chunks {
		before := len(chunk.parts)
		if chunk.parts = slices.DeleteFunc(chunk.parts, func(p coverPart) bool { return c.cut[p.object].Load() }); len(chunk.parts) < before {
			chunk.whole, chunk.faithful = false, false
		}
	}
	var kept []objects.Prefab
	for i, p := range layout.Prefabs {
		if !c.cut[i].Load() {
			kept = append(kept, p)
		}
	}
	layout.Prefabs = kept
	rock := slices.DeleteFunc(slices.Clone(s.View.World.Layers), func(l world.Layer) bool { return l.Hidden || !objects.IsRock(l) || objects.IsOver(l) })
	if len(rock) > 0 && s.seeThrough == nil {
		c.beneath = &world.View{World: s.View.World.WithLayers(rock), Store: world.NewStore(world.StoreOptions{BudgetBytes: min(32<<20, s.holds)})}
	}
	return c, ctx.Err()
}

func (c *cover) compare(chunk *coverChunk, seen *world.Chunk) {
	var all *world.Chunk
	for _, part := range chunk.parts {
		own := c.stamps[part.object].Patch(part.box).Solid
		if own != seen && own.Without(seen) != nil {
			c.cut[part.object].Store(true)
		}
		all = world.Patch{Solid: own}.Over(all)
	}
	chunk.whole = all.Equal(seen)
	chunk.faithful = chunk.whole || grid.Differing(seen, all) == nil
}

func (c *cover) voxels(chunk *coverChunk) (all *world.Chunk) {
	for _, part := range chunk.parts {
		all = world.Patch{Solid: c.stamps[part.object].Patch(part.box).Solid}.Over(all)
	}
	return all
}

// under returns what the tiles under the objects have of a chunk. Rock goes on behind an object, so that moving it leaves no hole.
func (c *cover) under(key world.ChunkKey, seen *world.Chunk) *world.Chunk {
	chunk := c.chunks[key.Pos]
	switch {
	case chunk == nil:
		return seen
	case chunk.whole && c.beneath == nil:
		return nil
	}
	covered := c.voxels(chunk)
	rest := seen.Without(covered)
	if c.beneath == nil {
		return rest
	}
	behind := c.beneath.Chunk(key).Map(func(i int, b *world.Brick) *world.Brick { return b.Within(covered.Brick(i).Solid()) })
	return world.Patch{Solid: behind}.Over(rest)
}

// over returns what the tiles over the objects have of one of [cover.unfaithful].
func (c *cover) over(key world.ChunkKey, seen *world.Chunk) *world.Chunk {
	return grid.Differing(seen, c.voxels(c.chunks[key.Pos]))
}

func (c *cover) unfaithful() (keys []world.ChunkKey) {
	for at, chunk := range c.chunks {
		if !chunk.faithful {
			keys = append(keys, world.ChunkKey{Pos: at})
		}
	}
	return keys
}
