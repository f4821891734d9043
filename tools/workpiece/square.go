package workpiece

import (
	"context"
	"errors"
	"fmt"
	"math"

	"karst/scene"
	"karst/scene/stamp"
	"karst/world"
)

var errAllGuarded = errors.New("every object is locked or hidden; unlock or show one, or add a layer to draw in")

func notSquare(p scene.Placed) error {
	return fmt.Errorf("%q is freely turned, scaled or carved, so a brush cannot reach its own voxels; double-click it with the Objects tool to edit it", p.Name)
}

// IsSquare reports whether a copy shows each voxel of its model as one voxel of the world.
func IsSquare(p scene.Placed) bool {
	return p.InWorld.Scale == 1 && onAxes(p.InWorld) && scene.PlacementOf(p).Mode != world.Carve
}

func onAxes(pose scene.Pose) bool {
	for _, row := range pose.Orientation() {
		for _, value := range row {
			if value != math.Trunc(value) {
				return false
			}
		}
	}
	return true
}

// Square returns a copy's voxels as they are edited: at their own size, and at the nearest quarter turns.
func Square(p scene.Placed) world.Placement {
	at := scene.PlacementOf(p)
	at.Scale, at.Mode, at.ClearInside = 1, world.Merge, false
	if !onAxes(p.InWorld) {
		for axis, degrees := range at.Turn {
			at.Turn[axis] = 90 * math.Round(degrees/90)
		}
	}
	return at
}

// reachOf returns the box about a copy's voxels, or its pivot if it has none.
func reachOf(p scene.Placed) world.Box {
	at := scene.PlacementOf(p)
	if at.Prefab.Voxels.Empty() {
		return world.Cube(at.At, 1)
	}
	return stamp.Reach(at)
}

// Bounds returns the box about a copy's voxels as they are edited, or about its pivot if it has none.
func Bounds(p scene.Placed) world.Box {
	at := Square(p)
	if at.Prefab.Voxels.Empty() {
		return world.Cube(at.At, 1)
	}
	return stamp.Reach(at)
}

// StandIn returns the voxels of a copy's layer with that copy [Square], and over all the others there.
func StandIn(ctx context.Context, d *scene.Document, p scene.Placed) (world.Sculpt, error) {
	stand := scene.NewPrefab(Square(p))
	stand.Layer, stand.Isolated = p.Layer, d.Objects.Isolating()
	next, err := d.WithObjects(ctx, d.Objects.Dissolved(p.ID).With(stand), nil)
	if err != nil {
		return world.Sculpt{}, err
	}
	return next.World.Layers[next.World.LayerIndex(p.Layer)].Sculpt, nil
}

// A Silhouette marks the voxels of a copy as they are edited. The zero one has none.
type Silhouette struct {
	Marks world.Sculpt
	of    world.Placement
}

// Following returns the silhouette of a copy, in one material. If only its voxels have changed, that costs the chunks that they are in.
func (s Silhouette) Following(ctx context.Context, p scene.Placed, mark world.MaterialID) (Silhouette, error) {
	next := Silhouette{s.Marks, Square(p)}
	voxels, before := next.of.Prefab.Voxels, world.Sculpt{}
	if voxels.Empty() {
		return Silhouette{}, nil
	}
	if s.of.Prefab != nil && scene.PoseOf(s.of) == scene.PoseOf(next.of) {
		before = s.of.Prefab.Voxels
	} else {
		next.Marks = world.Sculpt{}
	}
	st, err := stamp.New(next.of)
	if err != nil {
		return s, err
	}
	stale, m := map[world.Pos]world.Box{}, mappingOf(next.of)
	for chunk := range voxels.ChangedSince(before) {
		key := world.ChunkKey{Pos: chunk}
		for i := range differing(before.Patch(key).Solid, voxels.Patch(key).Solid) {
			first := key.Corner().Add(world.BrickCorner(i))
			box := world.Cube(m.toWorld(first), 1).Union(world.Cube(m.toWorld(first.Offset(world.BrickSize-1)), 1))
			for at := range box.Coarsen(world.ChunkShift).Positions {
				stale[at] = stale[at].Union(box.Intersect(world.ChunkKey{Pos: at}.Box()))
			}
		}
	}
	for chunk, part := range stale {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		bricks := part.Coarsen(world.BrickShift)
		fresh := st.Patch(world.Box{Min: bricks.Min.Shl(world.BrickShift), Max: bricks.Max.Shl(world.BrickShift)}).Solid
		marks := next.Marks.Patch(world.ChunkKey{Pos: chunk}).Solid.Edit()
		for at := range bricks.Positions {
			i := world.BrickIndex(at.Shl(world.BrickShift))
			marks.Set(i, world.FillBrick(fresh.Brick(i).Solid(), mark))
		}
		next.Marks = next.Marks.With(chunk, world.Patch{Solid: marks.Chunk()})
	}
	return next, nil
}

// differing yields the index of each brick that two chunks do not have alike.
func differing(a, b *world.Chunk) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < world.ChunkBricks && a != b; i++ {
			if !a.Brick(i).Equal(b.Brick(i)) && !yield(i) {
				return
			}
		}
	}
}

// A mapping takes the voxels of a model to those of a square copy, and back.
type mapping struct {
	at      world.Pos
	from    [3]int  // for each axis of the world, the model's
	flipped [3]bool // it runs the other way
}

func mappingOf(p world.Placement) mapping {
	m := mapping{at: p.At}
	for axis, row := range stamp.Orientation(p) {
		for from, value := range row {
			if value != 0 {
				m.from[axis], m.flipped[axis] = from, value < 0
			}
		}
	}
	return m
}

func (m *mapping) toWorld(voxel world.Pos) (p world.Pos) {
	for axis, from := range m.from {
		if p[axis] = voxel[from]; m.flipped[axis] {
			p[axis] = -1 - p[axis]
		}
	}
	return p.Add(m.at)
}

func (m *mapping) toModel(p world.Pos) (voxel world.Pos) {
	for axis, c := range p.Sub(m.at) {
		if m.flipped[axis] {
			c = -1 - c
		}
		voxel[m.from[axis]] = c
	}
	return voxel
}
