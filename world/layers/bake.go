package layers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/world"
)

// maxBakedChunks is the most chunks of 64³ voxels that a generator is baked in: a cube 2,048 voxels wide.
const maxBakedChunks = 1 << 15

// ErrTooLarge is wrapped by the error for a region over the size of a cube 2,048 voxels wide.
var ErrTooLarge = errors.New("the region is too large to bake")

// Bake turns a layer into plain voxels, and the world looks the same everywhere. It
// returns the id of the layer that has them.
//
// Prefabs and tunnels are baked where they are, at once; region is not used.
//
// A generator whose box lies within the region becomes voxels where it is.
//
// Of any other generator only the region is baked, such as the selection's bounds
// or World.Home. Its rock and its air go to a new layer just above the generator,
// which stays and goes on making the world outside. A new seed then leaves the region
// alone, and deleting the generator leaves only the region. Progress, which may be
// nil, is told the share done, from any goroutine but one call at a time.
func Bake(ctx context.Context, w *world.World, id world.LayerID, region world.Box, progress func(done float64)) (*world.World, world.LayerID, error) {
	i, err := Unlocked(w, id)
	if err != nil || w.Layers[i].Plain() {
		return w, id, err
	}
	l := w.Layers[i]
	if l.Generator == nil {
		l.Holds, l.Basis = "", ""
		return w.WithLayer(i, l), id, nil
	}
	if err := cmp.Or(l.Err(), w.WithLayers(w.Layers[:i]).Err()); err != nil {
		return w, id, err
	}
	region = region.Intersect(world.Everywhere)
	within, bounded := world.Extent(l.Generator)
	whole := bounded && region.Intersect(within) == within
	if whole {
		region = within
	}
	chunks := region.Coarsen(world.ChunkShift)
	switch size := chunks.Size(); {
	case region.Empty():
		return w, id, fmt.Errorf("%w; select a region to bake", derived(l))
	case float64(size[0])*float64(size[1])*float64(size[2]) > maxBakedChunks:
		return w, id, fmt.Errorf("%w: it is over %d blocks of 64x64x64 voxels; select a smaller one", ErrTooLarge, maxBakedChunks)
	}
	baked := world.Layer{Name: l.Name + " baked", Hidden: l.Hidden, SoloToggled: l.SoloToggled}
	beneath, positions := world.NewView(w.WithLayers(w.Layers[:i])), slices.Collect(chunks.Positions)
	var mu sync.Mutex
	parallel.Each(ctx, len(positions), progress, func(n int) {
		key := world.ChunkKey{Pos: positions[n]}
		p := patchOf(l, key)
		if !whole {
			p = frozen(p, beneath.Chunk(key), region.Moved(world.Pos{}.Sub(key.Corner())))
		}
		mu.Lock()
		defer mu.Unlock()
		baked.Sculpt = baked.Sculpt.With(key.Pos, p)
	})
	if err := ctx.Err(); err != nil {
		return w, id, err
	}
	if whole {
		l.Generator, l.Sculpt = nil, baked.Sculpt
		return w.WithLayer(i, l), id, nil
	}
	next, id := Insert(w, id, baked)
	return next, id, nil
}

// frozen returns a generator's patch within a box, with all the air it leaves carved,
// so that another seed cannot fill it. Rock that shows from beneath is left to its own layer.
func frozen(p world.Patch, beneath *world.Chunk, within world.Box) world.Patch {
	solid := p.Over(beneath)
	air := world.UniformChunk(world.Mark).Map(func(i int, b *world.Brick) *world.Brick { return b.Without(solid.Brick(i).Solid()) })
	painted := p.Painted.Map(func(i int, b *world.Brick) *world.Brick { return b.Within(solid.Brick(i).Solid()) })
	return world.Patch{Carved: air.Clip(within), Solid: p.Solid.Clip(within), Painted: painted.Clip(within)}
}
