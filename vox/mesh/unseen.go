package mesh

import (
	"context"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/vox/internal/choice"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/derived"
	"karst/world"
)

// unseenOf returns which spaces the options leave out.
func unseenOf(o ExportOptions) derived.Unseen {
	u := derived.Unseen{Sealed: o.DropSealed, Outside: o.DropOutside}
	if o.Document == nil {
		return u
	}
	if spawn, found := o.Document.Spawn(); found {
		u.Spawn = new(spawn.Feet())
	}
	for e := range o.Document.Entities() {
		if e.Kind != scene.Volume { // whose middle may be anywhere
			u.Kept = append(u.Kept, e.Feet())
		}
	}
	return u
}

func chunksToSearch(region world.Box, u derived.Unseen) (int64, error) {
	if !u.Sealed && (!u.Outside || u.Spawn == nil) {
		return 0, nil
	}
	size := region.Coarsen(world.ChunkShift).Size()
	if n := float64(size[0]) * float64(size[1]) * float64(size[2]); n <= choice.MaxChunks {
		return int64(n), nil
	}
	return 0, format.OverLimit("unseen spaces can be sought in at most as much as a cube of 4,096 voxels, air included; choose a smaller region, or keep them")
}

func (p *planner) fillUnseen(ctx context.Context, chunks derived.Chunks) (derived.Chunks, error) {
	spaces, err := derived.FindSpaces(ctx, chunks, p.chosen.Region, p.seeThrough, p.meter)
	if err != nil {
		return nil, err
	}
	filled, pockets := spaces.Filled(p.unseen)
	p.pockets += pockets
	return filled, nil
}

// fillModel returns a model's chunks, with its sealed pockets filled if those are left out and nothing of the game is in a copy.
func (p *planner) fillModel(ctx context.Context, voxels world.Sculpt) (derived.Chunks, error) {
	chunks := derived.Chunks(func(at world.Pos) *world.Chunk { return voxels.Patch(world.ChunkKey{Pos: at}).Solid })
	if !p.unseen.Sealed || p.inhabited[voxels] {
		return chunks, nil
	}
	spaces, err := derived.FindSpaces(ctx, chunks, voxels.Bounds(), p.seeThrough, parallel.NewMeter(nil, 1))
	if err != nil {
		return nil, err
	}
	filled, pockets := spaces.Filled(derived.Unseen{Sealed: true})
	if p.pockets += pockets; pockets == 0 {
		return chunks, nil
	}
	return filled, nil
}

// findInhabited notes the models that have the spawn point, or an entity other than themselves, within the box of a copy.
func (p *planner) findInhabited() {
	points := map[world.Pos][]world.Pos{} // by chunk
	note := func(at world.Pos) { points[at.Shr(world.ChunkShift)] = append(points[at.Shr(world.ChunkShift)], at) }
	for _, at := range p.unseen.Kept {
		note(at)
	}
	if p.unseen.Spawn != nil {
		note(*p.unseen.Spawn)
	}
	for _, c := range p.copies {
		for chunk := range c.Bounds().Coarsen(world.ChunkShift).Positions {
			for _, at := range points[chunk] {
				if c.Bounds().Contains(at) && (at != c.Owner.Feet() || !c.Owner.IsEntity()) {
					for _, frame := range c.Owner.Prefab.Frames() {
						p.inhabited[frame.Voxels] = true
					}
				}
			}
		}
	}
}

func (p *planner) losePockets() {
	if p.pockets > 0 {
		p.lose("Sealed pockets are left out: %s.", words.Grouped(int64(p.pockets)))
	}
}
