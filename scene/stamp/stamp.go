// Package stamp turns a placement into patches.
//
// Quarter turns and mirrors are cut straight from the prefab's own chunks. Any other turn, and scaling, is costly but does
// not depend on where the placement is. It is cached as a figure, which is then shifted into place brick by brick.
package stamp

import (
	"errors"
	"fmt"
	"maps"

	"karst/world"
)

// The limits of one placement.
const (
	MinScale  = 1.0 / 16
	MaxScale  = 16.0
	MaxEdge   = 4096    // voxels, before and after scaling
	MaxBricks = 1 << 18 // as many as a solid cube of 512 voxels has
)

// ErrTooLarge is wrapped by the error for a placement over a limit of size.
var ErrTooLarge = errors.New("too large to place")

// maxAnchorGap is how far, in voxels, a prefab may lie from its origin and stay within fixed point.
const maxAnchorGap = 1 << 20

var errNoPrefab = errors.New("the placement has no prefab")

// A Stamp is a placement made ready to give patches.
type Stamp struct {
	figure *figure      // if it needs one
	voxels world.Sculpt // and if not, with mode
	mode   world.PlaceMode
	bounds world.Box // of either, before turn and at
	turn   world.Turn
	at     world.Pos
}

// New returns the stamp of a placement, or why it cannot be placed.
func New(p world.Placement) (Stamp, error) {
	if p.Prefab == nil {
		return Stamp{}, errNoPrefab
	}
	s, err := stampOf(p)
	if err == nil && (!world.Everywhere.Contains(p.At) || !s.bounds.Empty() && world.Everywhere.Covers(s.Bounds()) != world.All) {
		err = fmt.Errorf("at %v it is past the edge of the world; move it nearer the origin", p.At)
	}
	if err != nil {
		return Stamp{}, fmt.Errorf("prefab %q: %w", p.Prefab.Name, err)
	}
	return s, nil
}

func stampOf(p world.Placement) (Stamp, error) {
	key, err := poseOf(p)
	s := Stamp{at: p.At}
	if err != nil {
		return s, err
	}
	if key.exact() {
		s.turn, key.orientation = key.orientation.turn(), Rotation([3]float64{})
	}
	if key.voxels.Empty() && !p.Prefab.Canvas.Empty() {
		return s, nil // a model that is yet to be drawn, or a blank frame
	}
	if key.direct() {
		s.voxels, s.mode, s.bounds = key.voxels, key.mode, key.voxels.Bounds()
		return s, key.check()
	}
	if s.figure, err = figureOf(key); err == nil {
		s.bounds = s.figure.bounds
	}
	return s, err
}

// Reach returns a box around all that a placement can touch, without stamping it.
func Reach(p world.Placement) world.Box {
	if p.Prefab == nil {
		return world.Box{}
	}
	forth, _ := mappings(Orientation(p), scaleOf(p))
	return forth.around(p.Prefab.Voxels.Bounds()).Moved(p.At)
}

// Bounds returns the smallest box around the voxels that a placement adds or clears. It is empty for one that [New] refuses.
func Bounds(p world.Placement) world.Box {
	s, err := New(p)
	if err != nil {
		return world.Box{}
	}
	return s.Bounds()
}

// Bounds returns the smallest box around the voxels the stamp adds or clears.
func (s Stamp) Bounds() world.Box { return s.toWorld(s.bounds) }

func (s *Stamp) toWorld(b world.Box) world.Box { return s.turn.Forth(b).Moved(s.at) }

// solid and carved return a chunk of the figure or the prefab, before it is turned and moved.
func (s *Stamp) solid(chunk world.Pos) *world.Chunk {
	if s.figure != nil {
		return s.figure.solid[chunk]
	}
	return s.voxels.Patch(world.ChunkKey{Pos: chunk}).Solid
}

func (s *Stamp) carved(chunk world.Pos) *world.Chunk {
	if s.figure != nil {
		return s.figure.carved[chunk]
	}
	return nil
}

// addParts widens the part of each chunk to take in the whole bricks that a box touches.
func addParts(parts map[world.Pos]world.Box, box world.Box) {
	box = box.Bricks()
	for chunk := range box.Coarsen(world.ChunkShift).Positions {
		parts[chunk] = parts[chunk].Union(box.Intersect(world.ChunkKey{Pos: chunk}.Box()))
	}
}

// Chunks returns the chunks the stamp touches, each with a box of whole bricks around what it touches there.
func (s Stamp) Chunks() map[world.Pos]world.Box {
	parts := map[world.Pos]world.Box{}
	add := func(chunk world.Pos) {
		addParts(parts, s.toWorld(world.ChunkKey{Pos: chunk}.Box().Intersect(s.bounds)))
	}
	switch {
	case s.figure != nil:
		for _, g := range []grid{s.figure.solid, s.figure.carved} {
			for chunk := range g {
				add(chunk)
			}
		}
	case s.mode == world.Replace:
		addParts(parts, s.Bounds())
	default:
		for chunk := range s.voxels.Chunks() {
			add(chunk)
		}
	}
	maps.DeleteFunc(parts, func(_ world.Pos, part world.Box) bool { return !s.reaches(part) })
	return parts
}

// reaches reports whether the stamp adds or clears a voxel of a box.
func (s *Stamp) reaches(box world.Box) bool {
	box = s.turn.Back(box.Moved(world.Pos{}.Sub(s.at))).Intersect(s.bounds)
	if s.mode == world.Replace {
		return !box.Empty()
	}
	for chunk := range box.Coarsen(world.ChunkShift).Positions {
		solid, carved := s.solid(chunk), s.carved(chunk)
		if solid == nil && carved == nil {
			continue
		}
		for at := range box.Intersect(world.ChunkKey{Pos: chunk}.Box()).Coarsen(world.BrickShift).Positions {
			corner := at.Shl(world.BrickShift)
			i := world.BrickIndex(corner)
			if solid.Brick(i) == nil && carved.Brick(i) == nil {
				continue
			}
			used, within := *solid.Brick(i).Solid(), box.Mask(corner)
			used.Or(carved.Brick(i).Solid())
			if used.And(&within); !used.Empty() {
				return true
			}
		}
	}
	return false
}

// Patch returns what the stamp does to the bricks that part, a box within one chunk, touches.
func (s Stamp) Patch(part world.Box) world.Patch {
	key := world.ChunkAt(part.Min, 0)
	own := inChunk(key.Pos, s.Bounds().Intersect(key.Box()))
	filled := inChunk(key.Pos, part.Bricks()).Intersect(own)
	if filled.Empty() {
		return world.Patch{}
	}
	corner, cut := key.Corner().Sub(s.at), filled
	if filled == own && s.turn == (world.Turn{}) && corner == corner.Shr(world.ChunkShift).Shl(world.ChunkShift) {
		cut = inChunk(key.Pos, key.Box()) // the rest is air, and a whole chunk is shared
	}
	solid := world.Window(s.solid, s.turn, corner, cut)
	switch {
	case s.figure != nil:
		return world.Patch{Carved: world.Window(s.carved, s.turn, corner, cut), Solid: solid}
	case s.mode == world.Carve:
		return world.Patch{Carved: solid.Map(func(_ int, b *world.Brick) *world.Brick { return world.FillBrick(b.Solid(), world.Mark) })}
	case s.mode == world.Replace:
		box := world.UniformChunk(world.Mark).Clip(filled)
		return world.Patch{Carved: box.Map(func(i int, b *world.Brick) *world.Brick { return b.Without(solid.Brick(i).Solid()) }), Solid: solid}
	}
	return world.Patch{Solid: solid}
}

// Touches reports whether the stamp adds or clears a voxel.
func (s Stamp) Touches(p world.Pos) bool { return s.reaches(world.Cube(p, 1)) }
