// Package masonry is the architecture kit: walls, towers, arches, stairs, roofs
// and bridges, laid in courses of varied stone.
//
//	bridge, table, err := masonry.Build(masonry.Bridge{From: a, To: b}, masonry.Style{Weathering: 50}, w.Materials)
//	layer.Sculpt, err = bridge.Onto(ctx, layer.Sculpt, nil)
//
// Lengths are in voxels, and a length of zero stands for its default. A piece's
// points are the air voxels just above what it stands on, and may lie in any
// direction from each other. Voxels are computed in integers, so they are the
// same on every machine.
package masonry

import (
	"context"
	"fmt"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// A Piece is a [Wall], [Tower], [Arch], [Stairs], [Roof] or [Bridge].
type Piece interface {
	draw(m *stonework.Mason) error
}

// A Structure is the voxels of a piece. It is safe for concurrent use.
type Structure struct{ drawing *csg.Drawing }

// Build lays out a piece, and returns the table with the style's materials in it. An error is fit to show the user.
func Build(p Piece, s Style, table world.Materials) (*Structure, world.Materials, error) {
	materials, err := s.materials()
	if err != nil {
		return nil, nil, err
	}
	d := &csg.Drawing{Materials: make([]world.MaterialID, len(materials))}
	if err := p.draw(&stonework.Mason{Drawing: d, Seed: fixed.Seed(s.Seed).Fork(0), Weathering: s.Weathering, Tiles: stonework.Tile}); err != nil {
		return nil, nil, err
	}
	for role := 1; role < len(materials); role++ {
		if table, d.Materials[role], err = table.Intern(materials[role]); err != nil {
			return nil, nil, fmt.Errorf("there is no room for the kit's materials: %w", err)
		}
	}
	return &Structure{d}, table, nil
}

// Bounds returns a box about all that the structure adds or clears.
func (s *Structure) Bounds() world.Box {
	b := s.drawing.Bounds()
	pos := func(v fixed.Vec) world.Pos { return world.Pos{int32(v.X), int32(v.Y), int32(v.Z)} }
	return world.Box{Min: pos(b.Min), Max: pos(b.Max).Offset(1)}
}

// Generate returns the structure's patch for a chunk of any level. It carves
// doorways, rooms and the headroom over steps and decks.
func (s *Structure) Generate(key world.ChunkKey) world.Patch { return s.drawing.Generate(key) }

// Untouched reports that the structure has nothing in a chunk.
func (s *Structure) Untouched(key world.ChunkKey) bool { return s.drawing.Untouched(key) }

// Onto returns a sculpt with the structure built over it. progress, which may be
// nil, is called with 0 to 1. The only error is the end of ctx.
func (s *Structure) Onto(ctx context.Context, sculpt world.Sculpt, progress func(done float64)) (world.Sculpt, error) {
	chunks, done := s.Bounds().Coarsen(world.ChunkShift), 0
	size := chunks.Size()
	for chunk := range chunks.Positions {
		if err := ctx.Err(); err != nil {
			return world.Sculpt{}, err
		}
		key := world.ChunkKey{Pos: chunk}
		if patch := s.Generate(key); !patch.Empty() {
			sculpt = sculpt.With(chunk, sculpt.Patch(key).Then(patch))
		}
		if done++; progress != nil {
			progress(float64(done) / float64(size[0]*size[1]*size[2]))
		}
	}
	return sculpt, nil
}
