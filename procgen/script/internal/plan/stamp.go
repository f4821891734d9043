package plan

import "karst/world"

// A Source makes patches by itself, as a piece of the architecture kit does.
type Source interface {
	Bounds() world.Box
	Generate(key world.ChunkKey) world.Patch
	Untouched(key world.ChunkKey) bool
}

type drawn struct{ Source }

// Draw returns the step that lays a source's patches.
func Draw(s Source) Step { return drawn{s} }

func (d drawn) misses(_ *worker, key world.ChunkKey) bool { return d.Untouched(key) }

// Work that is not a formula's is counted as the instructions that take about as long.
const (
	pieceWork = 5000
	patchWork = 200
	partWork  = 4
)

func (drawn) weight() int { return 2 }

func (d drawn) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	w.Work += pieceWork
	return then(p, d.Generate(key))
}

// A Figure is voxels that were worked out while the script ran.
type Figure struct {
	Voxels world.Sculpt
	Box    world.Box // around all that it adds, clears or paints
}

// NewFigure measures a sculpt.
func NewFigure(s world.Sculpt) Figure {
	f := Figure{Voxels: s}
	for chunk := range s.Chunks() {
		key := world.ChunkKey{Pos: chunk}
		p := s.Patch(key)
		f.Box = f.Box.Union(p.Solid.Bounds().Union(p.Carved.Bounds()).Union(p.Painted.Bounds()).Moved(key.Corner()))
	}
	return f
}

type stamp struct {
	Figure
	at world.Pos
}

// At returns the step that lays the figure with its origin at a voxel.
func (f Figure) At(p world.Pos) Step { return stamp{f, p} }

func (s stamp) Bounds() world.Box { return s.Box.Moved(s.at).Intersect(world.Everywhere) }

func (stamp) weight() int { return 1 }

func (s stamp) misses(_ *worker, key world.ChunkKey) bool {
	return s.at == world.Pos{} && !s.Voxels.Touches(key)
}

func (s stamp) apply(w *worker, key world.ChunkKey, p world.Patch) world.Patch {
	if w.Work += patchWork; s.at == (world.Pos{}) {
		return then(p, s.Voxels.Patch(key))
	}
	carved := s.shifted(w, key, func(p world.Patch) *world.Chunk { return p.Carved })
	return then(p, world.Patch{Carved: carved, Solid: s.shifted(w, key, solidOf)})
}

func solidOf(p world.Patch) *world.Chunk { return p.Solid }

// shifted returns one grid of the figure as it falls in a chunk. At a coarse level it moves by whole cells.
func (s stamp) shifted(w *worker, key world.ChunkKey, grid func(world.Patch) *world.Chunk) *world.Chunk {
	// The figure's cell c is the chunk's cell c + offset.
	offset := s.at.Offset(1 << key.Level >> 1).Shr(key.Level).Sub(key.Pos.Shl(world.ChunkShift))
	cells := s.Box.Coarsen(key.Level).Intersect(world.Cube(world.Pos{}.Sub(offset), world.ChunkSize))
	if cells.Empty() {
		return nil
	}
	var room [8]world.Part
	for chunk := range cells.Coarsen(world.ChunkShift).Positions {
		from := grid(s.Voxels.Patch(world.ChunkKey{Level: key.Level, Pos: chunk}))
		if from == nil {
			continue
		}
		for brick := range cells.Intersect(world.Cube(chunk.Shl(world.ChunkShift), world.ChunkSize)).Coarsen(world.BrickShift).Positions {
			corner := brick.Shl(world.BrickShift)
			parts := from.Brick(world.BrickIndex(corner)).AppendParts(room[:0])
			for i := range parts {
				w.drop(&parts[i], corner.Add(offset))
			}
		}
	}
	var out world.Builder
	for brick := range cells.Moved(offset).Coarsen(world.BrickShift).Positions {
		i := world.BrickIndex(brick.Shl(world.BrickShift))
		out.Set(i, w.take(i))
	}
	return out.Chunk()
}

// drop gathers a brick's part with its corner at any cell, a row at a time.
func (w *worker) drop(part *world.Part, corner world.Pos) {
	w.Work += partWork
	for z := max(0, -corner[2]); z < min(world.BrickSize, world.ChunkSize-corner[2]); z++ {
		for y := max(0, -corner[1]); y < min(world.BrickSize, world.ChunkSize-corner[1]); y++ {
			row := uint16(part.Mask.Row(int(y), int(z))) << (corner[0] & 7)
			for at := (world.Pos{corner[0] &^ 7, corner[1] + y, corner[2] + z}); row != 0; at[0], row = at[0]+world.BrickSize, row>>8 {
				if uint8(row) != 0 && at[0] >= 0 && at[0] < world.ChunkSize {
					w.part(world.BrickIndex(at), part.Material).AddRow(int(at[1]&7), int(at[2]&7), uint8(row))
				}
			}
		}
	}
}
