package mesh

import (
	"slices"
	"strings"

	"karst/vox/mesh/internal/coat"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// partWater gives the water of each tile a piece of its own, for a game to put its own shader on. An export for
// no engine in particular does so only if some water runs. It comes after simplifying, which keeps the rock clear of the water.
func (p *planner) partWater(s *skin) {
	table := p.chosen.View.World.Materials
	if s.collides() || p.Engine == AnyEngine && !slices.ContainsFunc(table, world.Material.Runs) {
		return
	}
	isWater := func(id world.MaterialID) bool { return surface.Clear(table.At(id)) && table.At(id).Liquid() }
	water := coat.ForWater(table, p.metres(), s.coat.Blended)
	for _, tile := range s.tiles {
		if !holdsAny(tile, isWater) {
			continue
		}
		own := *tile
		own.name, own.coat, own.chunks = strings.Replace(tile.name, "tile", "water", 1), water, 0
		own.isWater, own.keeps = true, isWater
		tile.keeps = func(id world.MaterialID) bool { return !isWater(id) }
		s.tiles = append(s.tiles, &own)
	}
}

// holdsAny reports whether a tile may have triangles of some materials.
func holdsAny(tile *piece, of func(world.MaterialID) bool) bool {
	if tile.isSimplified {
		return slices.ContainsFunc(tile.simplified, func(part surface.Part) bool { return of(part.Material) })
	}
	for at := range tile.cube.Coarsen(tile.source.Level).Intersect(tile.source.Box).Coarsen(world.ChunkShift).Positions {
		for _, b := range tile.source.Chunk(at).Bricks {
			if slices.ContainsFunc(b.Palette(), of) {
				return true
			}
		}
	}
	return false
}
