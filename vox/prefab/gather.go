package prefab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/world"
)

// Of returns a model with no name of some solid voxels, where they are. It has only the materials that they use, in the table's order.
func Of(voxels world.Sculpt, table world.Materials) (*Model, error) {
	if err := checkSize(voxels.Bounds()); err != nil {
		return nil, err
	}
	own, ids := world.New().Materials, map[world.MaterialID]world.MaterialID{}
	for _, id := range materialsOf(voxels) {
		own, ids[id] = append(own, table.At(id)), world.MaterialID(len(own))
	}
	to := func(id world.MaterialID) world.MaterialID { return ids[id] }
	var remapped world.Sculpt
	for at := range voxels.Chunks() {
		remapped = remapped.With(at, world.Patch{Solid: solid(voxels, at).Remap(to)})
	}
	return newModel("", "", own, remapped), nil
}

// materialsOf returns the ids that have voxels, in rising order.
func materialsOf(voxels world.Sculpt) (ids []world.MaterialID) {
	var used [1 << 16]bool
	for at := range voxels.Chunks() {
		for _, b := range solid(voxels, at).Bricks {
			for _, id := range b.Palette() {
				if !used[id] {
					used[id], ids = true, append(ids, id)
				}
			}
		}
	}
	slices.Sort(ids)
	return ids
}

func checkSize(bounds world.Box) error {
	size := bounds.Size()
	if edge := max(size[0], size[1], size[2]); edge > stamp.MaxEdge {
		return fmt.Errorf("%w: it is %d voxels long and the limit is %d; split it into several prefabs", stamp.ErrTooLarge, edge, stamp.MaxEdge)
	}
	if bounds.Empty() {
		return errors.New("it has no visible voxels")
	}
	return nil
}

// OfCopy returns the model of a placed prefab, about its own anchor, with the objects in it.
func OfCopy(ctx context.Context, d *scene.Document, o *scene.Object) (*Model, error) {
	if o.Kind == scene.Prefab {
		m, err := OfObjects(ctx, d, []scene.ID{o.ID})
		if err == nil {
			m.Name = o.Prefab.Name
		}
		return m, err
	}
	m, err := Of(o.Prefab.Frame(o.ModelFrame).Voxels, d.World.Materials)
	if err == nil {
		m.Name, m.Parts = o.Prefab.Name, objects.PartsOf(d.Objects, o.ID)
	}
	return m, err
}

// OfObjects returns one model of some objects and all under them. The voxels of those that show become its own, but
// for those inside a prefab, which are nested. The rest become its parts.
// One copy of a prefab keeps its anchor and loses its turn; otherwise all stays as it is in the world.
func OfObjects(ctx context.Context, d *scene.Document, ids []scene.ID) (*Model, error) {
	tops, anchor := objects.Tops(d.Objects, ids), scene.PoseAt([3]float64{})
	all := slices.Clone(tops)
	for _, top := range tops {
		all = slices.AppendSeq(all, d.Objects.Below(top.ID))
	}
	slices.SortFunc(all, scene.InOrder)
	alone := len(tops) == 1 && tops[0].Kind == scene.Prefab
	if alone {
		anchor = d.Objects.Place(tops[0]).InWorld
	}
	if alone { // it is the model, whatever hides it and whenever it was placed
		all = slices.Insert(slices.DeleteFunc(all, func(o *scene.Object) bool { return o == tops[0] }), 0, tops[0])
	}
	chosen := map[scene.ID]bool{}
	for _, o := range all {
		chosen[o.ID] = true
	}
	var voxels, body world.Sculpt
	var inner []*scene.Object
	for _, o := range all {
		p := d.Objects.Place(o)
		if !o.Kind.PlacesModel() || o.Prefab.Frame(o.ModelFrame).Voxels.Empty() {
			continue
		}
		nested := slices.ContainsFunc(slices.Collect(d.Objects.Above(o)), func(up *scene.Object) bool { return chosen[up.ID] && up.Kind == scene.Prefab })
		if nested {
			inner = append(inner, o)
		}
		if !p.Shown && (!alone || nested) {
			continue
		}
		p.InWorld = p.InWorld.Under(anchor)
		for _, placement := range scene.PlacementsOf(p) {
			if alone && o == tops[0] {
				placement = world.Placement{Prefab: placement.Prefab}
			}
			var err error
			if voxels, err = stamp.Over(voxels, placement); err == nil && !nested {
				body, err = stamp.Over(body, placement)
			}
			if err != nil {
				return nil, err
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if voxels.Bounds().Empty() {
		return nil, errors.New("a prefab needs some voxels; choose a model as well")
	}
	m, err := Of(voxels, d.World.Materials)
	if err == nil && !alone {
		anchor.At = m.foot().Point()
		back := world.Pos{}.Sub(m.foot())
		if err = m.moveBy(ctx, back); err == nil && inner != nil {
			body, err = objects.Shifted(body, back)
		}
	}
	if err != nil {
		return nil, err
	}
	m.Parts = objects.AsParts(d.Objects, all, anchor)
	if inner != nil {
		err = m.nest(d, body, inner, anchor)
	}
	return m, err
}

// OfSelection returns the model of some voxels of a world, with the lights of a set that show within their selection's box.
func OfSelection(ctx context.Context, v world.View, selection world.Shape, s scene.Objects) (*Model, error) {
	if selection == nil || selection.Bounds().Empty() {
		return nil, errors.New("nothing is selected; select some voxels first")
	}
	box := selection.Bounds()
	if !v.World.Endless() {
		box = box.Intersect(v.World.Region())
	}
	if err := checkSize(box); err != nil {
		return nil, err
	}
	var voxels world.Sculpt
	bricks := 0
	for key := range v.Keys(box, 0) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if selection.Covers(key.Box()) == world.None {
			continue
		}
		chunk := v.Chunk(key).Map(func(i int, b *world.Brick) *world.Brick {
			mask := selection.Mask(key.Corner().Add(world.BrickCorner(i)))
			return b.Within(&mask)
		})
		for range chunk.Bricks {
			bricks++
		}
		if bricks > stamp.MaxBricks {
			return nil, fmt.Errorf("%w: it has over %d blocks of 8x8x8 voxels; select less, or export it", stamp.ErrTooLarge, stamp.MaxBricks)
		}
		voxels = voxels.With(key.Pos, world.Patch{Solid: chunk})
	}
	m, err := Of(voxels, v.World.Materials)
	if err != nil {
		return nil, err
	}
	var lights []*scene.Object
	for p := range s.Shown(scene.Light) {
		if selection.Bounds().Contains(world.PosAt(p.InWorld.At)) {
			lights = append(lights, p.Object)
		}
	}
	m.Parts = objects.AsParts(s, lights, scene.PoseAt(m.foot().Point()))
	return m, m.moveBy(ctx, world.Pos{}.Sub(m.foot()))
}
