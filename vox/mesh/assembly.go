package mesh

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/words"
	"karst/scene"
	"karst/scene/stamp"
	"karst/vox"
	"karst/vox/internal/grid"
	"karst/vox/mesh/internal/model"
	"karst/vox/mesh/internal/voxelise"
	"karst/world"
)

// wholeName is that of a mesh's layer, and of the object that has what is in no named part.
const wholeName = "Mesh"

// VoxeliseParts is [Model.Voxelise] that also returns the same voxels as a file with an object for each named part.
// That of a mesh in one piece has only the scene's layer.
func (m *Model) VoxeliseParts(ctx context.Context, o VoxelOptions) (*vox.Scene, *vox.File, error) {
	v, err := m.voxelise(ctx, o, m.Parts > 0 && !o.Flatten)
	if err != nil {
		return nil, nil, err
	}
	whole, err := v.scene(ctx)
	if err != nil {
		return nil, nil, err
	}
	if v.Parts == nil {
		return whole, whole.File(), nil
	}
	a := &assembly{meshVoxels: v, File: whole.File(), model: m.model, zUp: o.ZUp, objects: map[uint16]scene.Placed{}}
	a.World = world.New().WithMaterials(v.Materials).Push(world.Layer{Name: "Parts", Holds: scene.Prefab.Name})
	a.layer, a.Warnings = a.World.Layers[0].ID, slices.Clone(a.Warnings)
	if err := a.assemble(ctx, m.pieces); err != nil {
		return nil, nil, err
	}
	return whole, a.File, nil
}

// An assembly makes objects of a mesh's parts.
type assembly struct {
	*meshVoxels
	*vox.File
	model   *model.Model
	zUp     bool
	layer   world.LayerID
	boxes   []world.Box // by part, about its voxels and those of all under it
	objects map[uint16]scene.Placed
}

func (a *assembly) part(n uint16) model.Part {
	if n == 0 {
		return model.Part{Name: wholeName}
	}
	return a.model.Parts[n-1]
}

func (a *assembly) assemble(ctx context.Context, pieces []uint16) error {
	var lost, baked []string
	var loose world.Sculpt
	a.boxes = make([]world.Box, len(a.model.Parts)+1)
	for _, n := range pieces {
		voxels := a.Parts[n]
		if voxels.Empty() {
			lost = append(lost, fmt.Sprintf("%q", a.part(n).Name))
		} else if _, err := stamp.New(world.Placement{Prefab: &world.Prefab{Voxels: voxels}}); err != nil {
			baked, loose = append(baked, fmt.Sprintf("%q", a.part(n).Name)), loose.Then(voxels)
			delete(a.Parts, n)
		} else {
			a.boxes[n] = voxels.Bounds()
		}
	}
	for n := len(a.boxes) - 1; n > 0; n-- {
		if parent := a.part(uint16(n)).Parent; parent != 0 {
			a.boxes[parent] = a.boxes[parent].Union(a.boxes[n])
		}
	}
	for n, box := range a.boxes {
		if !box.Empty() {
			if err := a.add(ctx, uint16(n)); err != nil {
				return err
			}
		}
	}
	if lost != nil {
		a.Warnings = append(a.Warnings, fmt.Sprintf("Parts that are hidden, or too small at this size, have no voxels of their own: %s.", words.FirstFew(lost)))
	}
	if baked == nil {
		return nil
	}
	a.Warnings = append(a.Warnings, fmt.Sprintf("Parts that are too large for objects are plain voxels: %s.", words.FirstFew(baked)))
	loose, err := grid.Shift(ctx, loose, a.corner)
	if a.Objects.Len() == 0 {
		a.World = a.World.WithLayers(nil)
	}
	a.World = a.World.Push(world.Layer{Name: wholeName, Sculpt: loose})
	return err
}

// pivot returns the voxel's corner that a part turns about: its own origin, if that is anywhere near it, or else the middle of its base.
func (a *assembly) pivot(n uint16) world.Pos {
	box := a.boxes[n]
	size := box.Size()
	foot := box.Min.Add(world.Pos{size[0] / 2, size[1] / 2, 0})
	origin := a.part(n).Pivot
	if origin == nil {
		return foot
	}
	var at world.Pos
	near := box.Grow(slices.Max(size[:]))
	for axis, c := range voxelise.Upright(*origin, a.zUp) {
		if c = math.Round(c*a.Scale - a.Corner[axis]); !(c >= float64(near.Min[axis]) && c <= float64(near.Max[axis])) {
			return foot
		}
		at[axis] = int32(c)
	}
	return at
}

func (a *assembly) add(ctx context.Context, n uint16) (err error) {
	const deepest = scene.MaxDepth / 2 // which leaves room for the user's groups
	part, pivot := a.part(n), a.pivot(n)
	at := pivot.Add(a.corner).Point()
	o := scene.Group.New(at)
	if voxels := a.Parts[n]; !voxels.Empty() {
		if voxels, err = grid.Shift(ctx, voxels, world.Pos{}.Sub(pivot)); err != nil {
			return err
		}
		o = scene.NewPrefab(world.Placement{Prefab: &world.Prefab{Name: part.Name, Voxels: voxels, ID: rand.Uint64() | 1}, At: pivot.Add(a.corner)})
		o.Layer = a.layer
	}
	o.Name, o.Order = part.Name, int64(n)+1
	if parent := a.objects[part.Parent]; part.Parent != 0 && len(slices.Collect(a.Objects.Above(parent.Object))) < deepest {
		o.Parent, o.Pose.At = parent.ID, mgl64.Vec3(at).Sub(parent.InWorld.At)
	}
	a.Objects, a.objects[n] = a.Objects.With(o), scene.Placed{Object: &o, InWorld: scene.PoseAt(at)}
	return nil
}
