package selection

import (
	"context"
	"fmt"
	"math"

	"karst/scene/stamp"
	"karst/world"
	"karst/world/layers"
)

const pieceName = "selection"

// A Floating piece is voxels held over a world until they are committed. It never
// changes: its pose is passed to each call.
//
// Of a pose, At, Turn, Scale (1/16 to 16) and Mirror act about the piece's middle.
// Moves, quarter turns and mirrors are exact. With Mode [world.Merge] its rock is
// added; with [world.Replace] the air that was selected is dug out too, which is how
// a chamber is pasted into rock; with [world.Carve] its rock is dug out.
type Floating struct {
	base   *world.World
	layer  int
	clip   *Clip
	prefab *world.Prefab
	mode   world.PlaceMode
	// A lifted piece that is put back leaves the world and the selection as they were.
	source    *world.World
	selection Set
}

// Paste floats a clip over a sculpt layer, at the place it was copied from.
// Materials that w lacks are added.
func Paste(w *world.World, layer world.LayerID, c *Clip) (*Floating, error) {
	if c == nil {
		return nil, fmt.Errorf("%w to paste; copy something first", ErrEmpty)
	}
	index, err := layers.Writable(w, layer)
	if err != nil {
		return nil, err
	}
	base, voxels, err := c.into(w)
	if err != nil {
		return nil, err
	}
	return &Floating{base: base, layer: index, clip: c, prefab: &world.Prefab{Name: pieceName, Voxels: voxels}}, nil
}

// Duplicate floats a copy of the selected voxels over them.
func Duplicate(ctx context.Context, v world.View, layer world.LayerID, s Set, progress Progress) (*Floating, error) {
	c, err := Copy(ctx, v, s, progress)
	if err != nil {
		return nil, err
	}
	return Paste(v.World, layer, c)
}

// Lift floats the selected voxels themselves, to move, turn, mirror or scale them.
// Their place is filled with a material: air to move an object, rock to move a chamber.
func Lift(ctx context.Context, v world.View, layer world.LayerID, s Set, leave world.MaterialID, progress Progress) (*Floating, error) {
	f, err := Duplicate(ctx, v, layer, s, progress.part(0, 2))
	if err != nil {
		return nil, err
	}
	if f.base, err = Fill(ctx, v, layer, s, leave, progress.part(1, 2)); err != nil {
		return nil, err
	}
	f.source, f.selection = v.World, s
	if leave != world.Air {
		f.mode = world.Replace
	}
	return f, nil
}

// Pose returns the pose in which the piece is where it came from. Its mode is
// Merge, or Replace if [Lift] left rock behind.
func (f *Floating) Pose() world.Placement {
	return world.Placement{Prefab: f.prefab, At: f.clip.pivot(), Scale: 1, Mode: f.mode}
}

// AllAir reports that the piece has no rock, so that only [world.Replace] lands anything.
func (f *Floating) AllAir() bool { return f.prefab.Voxels.Empty() }

// Base returns the world without the piece.
func (f *Floating) Base() *world.World { return f.base }

// placed returns the placement for a pose. A placement turns about a voxel's corner,
// but the middle of an odd edge is half a voxel on, and that is what must stay put.
func (f *Floating) placed(pose world.Placement) world.Placement {
	size := f.clip.from.Size()
	if pose.Scale == 0 {
		pose.Scale = 1
	}
	for axis, row := range stamp.Orientation(pose) {
		drift := float64(size[axis]&1) / 2
		for from, weight := range row {
			drift -= weight * pose.Scale * float64(size[from]&1) / 2
		}
		pose.At[axis] += int32(math.Floor(drift + 0.5))
	}
	return pose
}

// Bounds returns a box around the piece in a pose, at once. It is the smallest for
// quarter turns at a whole scale.
func (f *Floating) Bounds(pose world.Placement) world.Box {
	pose.Prefab = &world.Prefab{Voxels: f.clip.outline}
	return stamp.Reach(f.placed(pose))
}

// Commit returns the world with the piece in a pose, and the selection that has
// followed it. With an error the world is nil, and the piece can still be used.
// Turned and scaled voxels are cached, so it also serves to show each pose of a drag.
func (f *Floating) Commit(ctx context.Context, pose world.Placement) (*world.World, Set, error) {
	if pose.Mode > world.Carve {
		return nil, Set{}, fmt.Errorf("mode %d is not merge, replace or carve", pose.Mode)
	}
	if pose.Prefab = f.prefab; f.source != nil && pose == f.Pose() {
		return f.source, f.selection, nil
	}
	turner := stamp.BlockTurner{Materials: f.base.Materials}
	turned, err := turner.Turn(pose)
	if err != nil {
		return nil, Set{}, err
	}
	solid, err := stamped(ctx, turned.Prefab.Voxels, f.placed(pose), nil)
	if err != nil {
		return nil, Set{}, err
	}
	outline, err := stamped(ctx, f.clip.outline, f.placed(pose), nil)
	if err != nil {
		return nil, Set{}, err
	}
	for at, c := range solid { // resampling may thicken a thin wall past the outline
		outline[at] = combine(Add, outline[at], solidMarks(c))
	}
	l := f.base.Layers[f.layer]
	l.Sculpt = l.Sculpt.Rewrite(footprintOf(outline), func(at world.Pos, p world.Patch) world.Patch {
		switch pose.Mode {
		case world.Replace:
			return over(f.base, p, world.Patch{Solid: solid[at], Carved: combine(Subtract, outline[at], solid[at])})
		case world.Carve:
			return over(f.base, p, world.Patch{Carved: solidMarks(solid[at])})
		}
		return over(f.base, p, world.Patch{Solid: solid[at]})
	})
	landed, err := f.selection.become(outline)
	if err != nil {
		return nil, Set{}, err
	}
	return f.base.WithLayer(f.layer, l).WithMaterials(turner.Materials), landed, nil
}
