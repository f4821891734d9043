package voxelise

import (
	"context"

	"karst/world"
)

// buildParts builds the voxels, and deals each to the part whose paint it has. The parts are voxelised together,
// so that they are the same voxels as the whole, even where only several of them close a shell.
func (v *voxeliser) buildParts(ctx context.Context) (whole world.Sculpt, parts map[uint16]world.Sculpt, err error) {
	if whole, err = v.build(ctx, v.palette.ids, passEffort/2); err != nil {
		return whole, nil, err
	}
	owners, err := v.build(ctx, v.palette.owners(), passEffort/2)
	if err != nil {
		return whole, nil, err
	}
	parts = map[uint16]world.Sculpt{}
	give := func(owner world.MaterialID, at world.Pos, chunk *world.Chunk) {
		parts[uint16(owner-1)] = parts[uint16(owner-1)].With(at, world.Patch{Solid: chunk})
	}
	var shares []world.Part
	for at := range whole.Chunks() {
		if ctx.Err() != nil {
			return whole, nil, context.Cause(ctx)
		}
		chunk, owned := whole.Patch(world.ChunkKey{Pos: at}).Solid, owners.Patch(world.ChunkKey{Pos: at}).Solid
		if owner, alone := owned.Uniform(); alone {
			give(owner, at, chunk)
			continue
		}
		builders := map[world.MaterialID]*world.Builder{}
		for i, brick := range owned.Bricks {
			shares = brick.AppendParts(shares[:0])
			for _, share := range shares {
				if builders[share.Material] == nil {
					builders[share.Material] = new(world.Builder)
				}
				builders[share.Material].Set(i, chunk.Brick(i).Within(&share.Mask))
			}
		}
		for owner, builder := range builders {
			give(owner, at, builder.Chunk())
		}
	}
	return whole, parts, nil
}
