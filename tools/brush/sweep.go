package brush

import (
	"context"

	"karst/internal/parallel"
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// A run is one call's sweeps over a copy of a canvas.
type run struct {
	canvas
	ctx           context.Context
	err           error
	progress      Progress
	done, planned int             // sweeps
	limit         world.Shape     // the masks that are shapes
	start, now    *stencil.Reader // the world before the gesture, and before this sweep
}

// A tile is the part of a sweep that one goroutine works on at a time.
type tile struct {
	*run
	*patchEdit
	gates
	corner    world.Pos
	region    world.Shape
	slopesNow *slopeField
}

func (t *tile) box() world.Box { return world.Cube(t.corner, stencil.TileSize) }

// corners yields the corner of each brick of the tile that the region may reach.
func (t *tile) corners(yield func(world.Pos) bool) {
	for p := range t.box().Intersect(t.region.Bounds()).Coarsen(world.BrickShift).Positions {
		if corner := p.Shl(world.BrickShift); t.region.Covers(world.Cube(corner, world.BrickSize)) != world.None && !yield(corner) {
			return
		}
	}
}

// chunksOf appends the chunks within a box of chunks that s may reach.
func chunksOf(s world.Shape, chunks world.Box, keys []world.ChunkKey) []world.ChunkKey {
	if chunks.Empty() || s.Covers(world.Box{Min: chunks.Min.Shl(world.ChunkShift), Max: chunks.Max.Shl(world.ChunkShift)}) == world.None {
		return keys
	}
	size, longest := chunks.Size(), 0
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	if size[longest] == 1 {
		return append(keys, world.ChunkKey{Pos: chunks.Min})
	}
	low, high := chunks, chunks
	low.Max[longest] -= size[longest] / 2
	high.Min[longest] = low.Max[longest]
	return chunksOf(s, high, chunksOf(s, low, keys))
}

// sweep calls work for each tile that region reaches, on all cores. All of them read
// the world as it was before the sweep, so their order does not matter. If whole
// is not nil, it is the patch of any chunk that lies wholly in the region and the masks.
func (r *run) sweep(region world.Shape, whole *world.Patch, work func(*tile)) {
	if r.err != nil {
		return
	}
	reach, layer := shape.Both{region, r.limit}, r.running.Layers[r.target.Layer]
	keys := chunksOf(reach, reach.Bounds().Coarsen(world.ChunkShift), nil)
	patches, changed := make([]world.Patch, len(keys)), make([]bool, len(keys))
	parallel.Each(r.ctx, len(keys), r.sweepProgress(), func(i int) {
		before := layer.Sculpt.Patch(keys[i])
		if whole != nil && !r.target.Masks.readsWorld() && reach.Covers(keys[i].Box()) == world.All {
			patches[i] = *whole
		} else {
			patches[i] = r.editChunk(keys[i], before, region, work)
		}
		changed[i] = patches[i] != before
	})
	if r.done, r.err = r.done+1, r.ctx.Err(); r.err != nil {
		return
	}
	before := layer.Sculpt
	for i, key := range keys {
		if changed[i] {
			layer.Sculpt = layer.Sculpt.With(key.Pos, patches[i])
		}
	}
	if layer.Sculpt != before {
		r.running, r.changed = r.running.WithLayer(r.target.Layer, layer), r.changed.Union(reach.Bounds())
		r.now = stencil.NewReader(r.viewOf(r.running))
	}
}

func (r *run) editChunk(key world.ChunkKey, p world.Patch, region world.Shape, work func(*tile)) world.Patch {
	edit := &patchEdit{p.Carved.Edit(), p.Solid.Edit(), p.Painted.Edit(), r.stacked()}
	for octant := range world.Cube(world.Pos{}, 2).Positions {
		box := world.Cube(key.Corner().Add(octant.Shl(world.ChunkShift-1)), stencil.TileSize)
		if region.Covers(box) != world.None && r.limit.Covers(box) != world.None {
			t := &tile{run: r, patchEdit: edit, corner: box.Min, region: shape.Narrow(region, box)}
			work(t)
			t.free()
			t.slopesNow.free()
		}
	}
	return world.Patch{Carved: edit.carved.Chunk(), Solid: edit.solid.Chunk(), Painted: edit.painted.Chunk()}
}

// stacked reports whether holes and paint need a record: there is another layer, which is or may come beneath.
func (r *run) stacked() bool { return len(r.running.Layers) > 1 }

// sweepProgress returns what turns the share done of this sweep into that of the run, or nil.
func (r *run) sweepProgress() Progress {
	if r.progress == nil {
		return nil
	}
	return func(done float64) { r.progress(min((float64(r.done)+done)/float64(r.planned), 1)) }
}

// differsFrom compares finished voxels, because a layer also records erased air
// and paint on nothing, and those alone are not worth a step of history.
func (r *run) differsFrom(before *world.World) bool {
	layer, then := r.target.Layer, r.viewOf(before)
	for chunk := range r.running.Layers[layer].Sculpt.ChangedSince(before.Layers[layer].Sculpt) {
		if key := (world.ChunkKey{Pos: chunk}); r.ctx.Err() != nil || !then.Chunk(key).Equal(r.now.Chunk(key.Corner())) {
			return true
		}
	}
	return false
}

// A patchEdit changes a chunk's patch brick by brick and keeps its grids apart.
type patchEdit struct {
	carved, solid, painted world.Builder
	stacked                bool // see run.stacked
}

func (e *patchEdit) carve(corner world.Pos, m *world.Mask) {
	i := world.BrickIndex(corner)
	e.solid.Set(i, e.solid.Brick(i).Without(m))
	e.painted.Set(i, e.painted.Brick(i).Without(m))
	if e.stacked {
		e.carved.Set(i, e.carved.Brick(i).Filled(m, world.Mark))
	}
}

func (e *patchEdit) put(corner world.Pos, b *world.Brick) {
	i := world.BrickIndex(corner)
	e.carved.Set(i, e.carved.Brick(i).Without(b.Solid()))
	e.painted.Set(i, e.painted.Brick(i).Without(b.Solid()))
	e.solid.Set(i, e.solid.Brick(i).Under(b))
}

func (e *patchEdit) tint(corner world.Pos, b *world.Brick) {
	i := world.BrickIndex(corner)
	solid := e.solid.Brick(i)
	e.solid.Set(i, solid.Under(b.Within(solid.Solid())))
	if e.stacked {
		e.painted.Set(i, e.painted.Brick(i).Under(b.Without(solid.Solid()).Without(e.carved.Brick(i).Solid())))
	}
}
