package vox

import (
	"context"
	"maps"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/vox/internal/choice"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/objects"
	"karst/world"
)

// magicaRange is where positions are kept. MagicaVoxel's ground is at Z = 0, but
// its own files reach below that, so Z may too.
var magicaRange = world.Box{Min: world.Pos{-1000, -1000, -1000}, Max: world.Pos{1000, 1000, 1000}}

// magicaSize is the most that MagicaVoxel shows along each axis.
var magicaSize = world.Pos{2000, 2000, 1000}

const tileShift = 8 // a tile is a model of the largest size

// A tile is one model of an export.
type tile struct {
	cell   world.Pos // in the grid of tiles
	box    world.Box // tight around its voxels, unless it is a prefab's
	voxels int64
	pieces []*piece // the chunks that it has a part of
}

func (t *tile) bytes() int64 { return format.ModelHeadBytes + 4*t.voxels }

// cutTiles lays a grid from the lowest corner of the voxels, and not from the
// origin, so that whatever fits one model is written as one.
func cutTiles(ctx context.Context, found *survey) ([]*tile, error) {
	origin := found.bounds.Min
	tiles := map[world.Pos]*tile{}
	var mu sync.Mutex
	add := func(cell world.Pos, p *piece, box world.Box, voxels int64) {
		mu.Lock()
		defer mu.Unlock()
		t := tiles[cell]
		if t == nil {
			t = &tile{cell: cell}
			tiles[cell] = t
		}
		t.box, t.voxels, t.pieces = t.box.Union(box), t.voxels+voxels, append(t.pieces, p)
	}
	cut := func(_ context.Context, i int) error {
		p := found.pieces[i]
		cells := p.bounds.Moved(world.Pos{}.Sub(origin)).Coarsen(tileShift)
		if cells.Size() == (world.Pos{1, 1, 1}) {
			add(cells.Min, p, p.bounds, p.voxels)
			return nil
		}
		c := p.chunk()
		for cell := range cells.Positions {
			if part := choice.Clip(c, p.key, world.Cube(origin.Add(cell.Shl(tileShift)), format.ModelSize)); part != nil {
				add(cell, p, part.Bounds().Moved(p.key.Corner()), int64(part.Count()))
			}
		}
		return nil
	}
	if err := parallel.Workers(ctx, len(found.pieces), func() func(context.Context, int) error { return cut }); err != nil {
		return nil, err
	}
	for _, t := range tiles {
		slices.SortFunc(t.pieces, func(p, q *piece) int { return p.key.Pos.Compare(q.key.Pos) })
	}
	return slices.SortedFunc(maps.Values(tiles), func(t, u *tile) int { return t.cell.Compare(u.cell) }), nil
}

// modelTiles returns the models of prefabs as they are written, and adds their voxels to the counts by material.
func modelTiles(ctx context.Context, models []objects.Model, byMaterial []int64) ([]*tile, error) {
	tiles := make([]*tile, len(models))
	var mu sync.Mutex
	return tiles, parallel.Workers(ctx, len(models), func() func(context.Context, int) error {
		var counter grid.Counter
		return func(_ context.Context, i int) error {
			t := &tile{box: models[i].Box}
			for _, at := range slices.SortedFunc(models[i].Voxels.Chunks(), world.Pos.Compare) {
				p := &piece{key: world.ChunkKey{Pos: at}}
				p.chunk = func() *world.Chunk { return models[i].Voxels.Patch(p.key).Solid }
				counter.Add(p.chunk())
				t.pieces = append(t.pieces, p)
			}
			mu.Lock()
			defer mu.Unlock()
			counter.Drain(func(id world.MaterialID, n int64) {
				byMaterial[id] += n
				t.voxels += n
			})
			tiles[i] = t
			return nil
		}
	})
}

func boxesOf(tiles []*tile) (boxes []world.Box) {
	for _, t := range tiles {
		boxes = append(boxes, t.box)
	}
	return boxes
}

func fitsMagica(box world.Box) bool {
	size := box.Size()
	return size[0] <= magicaSize[0] && size[1] <= magicaSize[1] && size[2] <= magicaSize[2]
}

// recentring returns the shift that stands a box on the ground about the origin,
// or none if it is within MagicaVoxel's range already. No shift brings in a box
// that is too big, so that one stays where it is if any of it would show.
func recentring(box world.Box) world.Pos {
	switch shown := magicaRange.Covers(box); {
	case shown == world.All, shown == world.Some && !fitsMagica(box):
		return world.Pos{}
	case box.Size()[2] > world.Limit: // stood on the ground, it would leave the world
		return world.Pos{}
	}
	half := box.Size().Shr(1)
	return world.Pos{-half[0], -half[1], 0}.Sub(box.Min)
}

// Room for what a file holds besides its models, both well above the truth.
const (
	paletteBytes  = 1 << 20
	tileNodeBytes = 256
)

// splitTiles groups tiles into files that each fit MagicaVoxel's range and mostBytes.
func splitTiles(tiles []*tile, bounds world.Box, mostBytes int64) (files [][]*tile) {
	blocks := map[world.Pos][]*tile{}
	for _, t := range tiles {
		var block world.Pos
		for axis, most := range magicaSize {
			if bounds.Size()[axis] > most {
				block[axis] = t.cell[axis] / (most / format.ModelSize)
			}
		}
		blocks[block] = append(blocks[block], t)
	}
	for _, block := range slices.SortedFunc(maps.Keys(blocks), world.Pos.Compare) {
		var room int64
		for _, t := range blocks[block] {
			need := t.bytes() + tileNodeBytes
			if need > room {
				files, room = append(files, nil), mostBytes-paletteBytes
			}
			files[len(files)-1], room = append(files[len(files)-1], t), room-need
		}
	}
	return files
}
