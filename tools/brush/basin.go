package brush

import (
	"context"
	"errors"
	"sort"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// A Basin is the air that water poured in at one voxel would fill, up to that voxel's layer.
type Basin struct {
	Water  world.Shape // what it holds; nil if it holds nothing
	Top    int32       // the highest layer of that
	Spills bool        // Top is lower than was asked for
	Spill  world.Pos   // where water above Top would run out
}

// FindBasin pours water in at a voxel of air. Water that gets further than reach voxels from it has spilled.
func FindBasin(ctx context.Context, v world.View, at world.Pos, reach int) (Basin, error) {
	reader, seed := stencil.NewReader(v), clamped(at)
	if reader.At(seed) != world.Air {
		return Basin{}, errors.New("water must be poured into air")
	}
	if g := v.World.Globe(); g.Round() {
		return roundBasin(ctx, v, g, seed, reach)
	}
	bound, asked := world.Cube(seed, 1).Grow(int32(min(max(reach, 1), MaxRadius*4))), seed[2]
	seed = runDown(reader, seed, bound)
	upTo := func(top int32) (*shape.Set, bool) {
		below := world.Everywhere
		below.Max[2] = top + 1
		return connected(ctx, reader, seed, bound, below, nil)
	}
	water, spills := upTo(asked)
	if !spills {
		return Basin{Water: water, Top: asked}, ctx.Err()
	}
	brim := seed[2] + int32(sort.Search(int(asked-seed[2]), func(rise int) bool {
		_, spills := upTo(seed[2] + int32(rise))
		return spills
	}))
	b, held := Basin{Top: brim - 1, Spills: true}, new(shape.Set)
	if brim > seed[2] {
		held, _ = upTo(b.Top)
		b.Water = held
	}
	b.Spill = spillFrom(reader, held, world.Pos{seed[0], seed[1], brim}, bound)
	return b, ctx.Err()
}

// runDown follows water from a voxel to the bottom of the hollow that it is over.
func runDown(r *stencil.Reader, p world.Pos, bound world.Box) world.Pos {
	for queue, seen := []world.Pos{p}, map[world.Pos]bool{}; len(queue) > 0 && len(seen) < maxPuddle; queue = queue[1:] {
		at := queue[0]
		if below := at.Add(world.Pos{0, 0, -1}); bound.Contains(below) && r.At(below) == world.Air {
			p, queue = below, append(queue[:1], below)
			clear(seen)
			continue
		}
		queue = appendBeside(queue, r, at, bound, seen)
	}
	return p
}

// maxPuddle is the voxels of level floor over which runDown looks for a way further down.
const maxPuddle = 4096

func appendBeside(queue []world.Pos, r *stencil.Reader, at world.Pos, bound world.Box, seen map[world.Pos]bool) []world.Pos {
	for _, side := range faces[:4] {
		if next := at.Add(side); !seen[next] && bound.Contains(next) && r.At(next) == world.Air {
			seen[next], queue = true, append(queue, next)
		}
	}
	return queue
}

// spillFrom spreads over the layer above the water, and returns the first voxel with a drop that is not into it.
// If the ground outside is level, it returns where the water first left its basin.
func spillFrom(r *stencil.Reader, held *shape.Set, start world.Pos, bound world.Box) world.Pos {
	overWater := func(p world.Pos) bool {
		p[2]--
		mask := held.Mask(p.Shr(world.BrickShift).Shl(world.BrickShift))
		return mask.Has(p)
	}
	queue, seen := []world.Pos{start}, map[world.Pos]bool{start: true}
	shores := []world.Pos{start} // for each voxel of the queue, the last on the way to it that was over the water
	for i := 0; i < len(queue); i++ {
		at, shore := queue[i], shores[i]
		switch {
		case overWater(at):
			shore = at
		case r.At(at.Add(world.Pos{0, 0, -1})) == world.Air:
			return at
		}
		if !bound.Grow(-1).Contains(at) {
			return shore
		}
		for queue = appendBeside(queue, r, at, bound, seen); len(shores) < len(queue); {
			shores = append(shores, shore)
		}
	}
	return start
}
