package teardown

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/bitgrid"
	"karst/vox/internal/format"
	"karst/world"
)

// mostVoxels is a gigabyte of .vox files, and several times the game's own largest maps.
const mostVoxels = 1 << 28

// findings are what else there is among the rock.
type findings struct {
	water    map[world.Pos]*world.Mask // by the corner of a brick
	glows    map[world.Pos]*glow
	hollowed bool
	voxels   int64
}

func newFindings() *findings {
	return &findings{water: map[world.Pos]*world.Mask{}, glows: map[world.Pos]*glow{}}
}

// cutRock makes a model of each tile's voxels that are neither water nor a prop's.
func (p *planner) cutRock(ctx context.Context, keys []world.ChunkKey, meter *parallel.Meter) (*findings, error) {
	var tiles [][]world.ChunkKey // the keys of one are together
	for i, key := range keys {
		if i == 0 || key.Corner().Shr(tileShift) != keys[i-1].Corner().Shr(tileShift) {
			tiles = append(tiles, nil)
		}
		tiles[len(tiles)-1] = append(tiles[len(tiles)-1], key)
	}
	var mu sync.Mutex
	all := newFindings()
	p.rock = make([]*model, len(tiles))
	err := parallel.Workers(ctx, len(tiles), func() func(context.Context, int) error {
		return func(_ context.Context, i int) error {
			found := newFindings()
			p.rock[i] = p.cutTile(tiles[i], found)
			meter.Add(int64(len(tiles[i])))
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(all.water, found.water)
			maps.Copy(all.glows, found.glows)
			all.hollowed, all.voxels = all.hollowed || found.hollowed, all.voxels+p.rock[i].voxels
			if all.voxels > mostVoxels {
				return format.OverLimit("a map can have at most %s voxels; choose a smaller region, or a thinner shell", words.Grouped(mostVoxels))
			}
			return nil
		}
	})
	p.rock = slices.DeleteFunc(p.rock, func(m *model) bool { return m == nil || m.voxels == 0 })
	return all, err
}

func (p *planner) cutTile(keys []world.ChunkKey, found *findings) *model {
	at := keys[0].Corner().Shr(tileShift)
	m, near := &model{label: fmt.Sprintf("rock_%d_%d_%d", at[0], at[1], at[2])}, p.nearOpen(world.Cube(at.Shl(tileShift), 1<<tileShift))
	for _, key := range keys {
		seen := p.seen(key.Pos)
		for i, b := range seen.Bricks {
			corner := key.Corner().Add(world.BrickCorner(i))
			if water := bitgrid.Among(b, p.water); !water.Empty() {
				found.water[corner], b = new(water), b.Without(&water)
			}
			p.noteGlow(found.glows, corner, b)
			b = b.Without(p.claimed[key.Pos].Brick(i).Solid())
			if near != nil && b != nil {
				kept := near.Mask(corner.Offset(int32(p.Shell)))
				within := b.Within(&kept)
				found.hollowed, b = found.hollowed || *within.Solid() != *b.Solid(), within
			}
			m.add(corner, b)
		}
	}
	return m
}

// nearOpen returns the voxels of a tile that are within the shell, moved up by its thickness along each axis, or nil for all.
// Depth counts along the longest axis, so that the shell holds together through faces, and has no leak at an edge.
func (p *planner) nearOpen(tile world.Box) *bitgrid.Set {
	if p.Shell == 0 {
		return nil
	}
	chunk := p.seen
	if p.whole && p.chosen.View.World.Endless() { // it goes on past the region, whose sides nobody sees
		chunk = func(at world.Pos) *world.Chunk { return p.chosen.View.Chunk(world.ChunkKey{Pos: at}) }
	}
	open := bitgrid.Besides(tile.Grow(int32(p.Shell)), func(at world.Pos) *world.Chunk { return chunk(at).Without(p.claimed[at]) }, p.opaque)
	open.Dilate(world.Pos{}.Offset(int32(2*p.Shell + 1)))
	return open
}
