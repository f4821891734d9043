package selection

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/scene/stamp"
	"karst/world"
)

// The limits of a clip, and so of a floating piece.
const (
	maxClipEdge   = stamp.MaxEdge   // 4,096 voxels along its longest side
	maxClipBricks = stamp.MaxBricks // 262,144 blocks of 8³ voxels, as a cube of 512 has
)

// A Clip is copied voxels with their materials and the outline of their selection.
// It never changes, and keeps no world alive.
type Clip struct {
	voxels    world.Sculpt // about the origin, in the ids of the world they came from
	outline   world.Sculpt // the selection's marks, likewise
	materials map[world.MaterialID]world.Material
	from      world.Box
}

// Bounds returns the box that the clip was copied from.
func (c *Clip) Bounds() world.Box { return c.from }

// pivot is the voxel corner at the middle of the clip, or just below it along an odd edge.
func (c *Clip) pivot() world.Pos { return c.from.Min.Add(c.from.Size().Shr(1)) }

// Copy returns the selected voxels as the finished world has them.
func Copy(ctx context.Context, v world.View, s Set, progress Progress) (*Clip, error) {
	if err := s.checkClip(); err != nil {
		return nil, err
	}
	solid, err := read(ctx, v, s, progress.part(0, 3), func(c *world.Chunk) *world.Chunk { return c })
	if err != nil {
		return nil, err
	}
	c := &Clip{from: s.bounds, materials: map[world.MaterialID]world.Material{}}
	for _, chunk := range solid {
		for _, b := range chunk.Bricks {
			for _, id := range b.Palette() {
				c.materials[id] = v.World.Materials.At(id)
			}
		}
	}
	if c.voxels, err = centred(ctx, solid, c.pivot(), progress.part(1, 3)); err != nil {
		return nil, err
	}
	if c.outline, err = centred(ctx, s.grid(), c.pivot(), progress.part(2, 3)); err != nil {
		return nil, err
	}
	return c, nil
}

func (s Set) checkClip() error {
	if s.Empty() {
		return ErrEmpty
	}
	if size := s.bounds.Size(); max(size[0], size[1], size[2]) > maxClipEdge {
		return fmt.Errorf("%w to copy or move: it is over %d voxels long; take a smaller part", ErrTooLarge, maxClipEdge)
	}
	bricks := 0
	for at := range s.marks.Chunks() {
		for range s.chunk(at).Bricks {
			bricks++
		}
		if bricks > maxClipBricks {
			return fmt.Errorf("%w to copy or move: it is more than a cube of 512 voxels; take a smaller part", ErrTooLarge)
		}
	}
	return nil
}

// centred returns a grid's voxels with pivot moved to the origin.
func centred(ctx context.Context, g grid, pivot world.Pos, progress Progress) (world.Sculpt, error) {
	// Whole chunks move first, since a stamp's voxels must lie near its anchor.
	var near, out world.Sculpt
	chunks := pivot.Shr(world.ChunkShift)
	for at, c := range g {
		near = near.With(at.Sub(chunks), world.Patch{Solid: c})
	}
	moved, err := stamped(ctx, near, world.Placement{At: chunks.Shl(world.ChunkShift).Sub(pivot)}, progress)
	for at, c := range moved {
		out = out.With(at, world.Patch{Solid: c})
	}
	return out, err
}

// stamped returns voxels in a pose. The pose's prefab and mode are not used.
func stamped(ctx context.Context, voxels world.Sculpt, pose world.Placement, progress Progress) (grid, error) {
	if voxels.Empty() {
		return grid{}, ctx.Err()
	}
	pose.Prefab, pose.Mode, pose.ClearInside = &world.Prefab{Name: pieceName, Voxels: voxels}, world.Merge, false
	st, err := stamp.New(pose)
	if err != nil {
		return nil, err
	}
	return mapChunks(ctx, st.Chunks(), progress, func(_ world.Pos, part world.Box) *world.Chunk { return st.Patch(part).Solid })
}

// into returns w with the clip's materials, and the clip's voxels in w's ids.
func (c *Clip) into(w *world.World) (*world.World, world.Sculpt, error) {
	table, ids, same := w.Materials, map[world.MaterialID]world.MaterialID{}, true
	for _, id := range slices.Sorted(maps.Keys(c.materials)) {
		if ids[id] = id; w.Materials.At(id) == c.materials[id] {
			continue
		}
		var err error
		if table, ids[id], err = table.Reuse(c.materials[id]); err != nil {
			return w, world.Sculpt{}, err
		}
		same = false
	}
	if same {
		return w, c.voxels, nil
	}
	voxels := c.voxels
	for at := range c.voxels.Chunks() {
		solid := c.voxels.Patch(world.ChunkKey{Pos: at}).Solid
		voxels = voxels.With(at, world.Patch{Solid: solid.Remap(func(id world.MaterialID) world.MaterialID { return ids[id] })})
	}
	return w.WithMaterials(table), voxels, nil
}
