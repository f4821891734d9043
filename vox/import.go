package vox

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/origin"
	"karst/world"
	"karst/world/layers"
)

// ImportInto returns d with the file's objects in one group, moved by at from where they were before any recentring, and the
// box that they fill. Only materials that voxels use, and that d has no equal of, join its table. d itself is never changed.
//
// A lone layer takes the given name, and several have it before their own. Each joins d's layer of that name or of its own,
// unless that is locked or a higher one would cover or dig into what arrives.
func (f *File) ImportInto(ctx context.Context, d *scene.Document, name string, at world.Pos) (_ *scene.Document, box world.Box, err error) {
	im := importer{File: f, world: d.World, at: at.Sub(f.Shift), prefabs: map[*world.Prefab]*world.Prefab{}, arriving: map[world.LayerID]world.Box{}}
	boxes, voxels := map[world.LayerID]world.Box{}, []world.Sculpt{}
	for _, l := range f.World.Layers {
		if !l.Sculpt.Empty() {
			boxes[l.ID], voxels = l.Sculpt.Bounds(), append(voxels, l.Sculpt)
		}
	}
	for o := range f.Objects.OfKind(scene.Prefab) {
		boxes[o.Layer] = boxes[o.Layer].Union(f.Objects.Place(o).Bounds())
		if _, seen := im.prefabs[o.Prefab]; !seen {
			im.prefabs[o.Prefab] = nil
			for _, frame := range o.Prefab.Frames() {
				voxels = append(voxels, frame.Voxels)
			}
		}
	}
	if im.world, im.ids, err = withMaterials(ctx, d.World, f.World.Materials, voxels); err != nil {
		return nil, box, err
	}
	layerOf := map[world.LayerID]world.LayerID{}
	for _, l := range f.World.Layers {
		own, used := boxes[l.ID]
		if !used {
			continue
		}
		if err = checkReach(own, im.at); err != nil {
			return nil, box, err
		}
		if layerOf[l.ID], err = im.layer(ctx, l, importedName(name, l.Name, len(boxes)), own.Moved(im.at)); err != nil {
			return nil, box, err
		}
		if !l.Hidden {
			box = box.Union(own.Moved(im.at))
		}
	}
	all, err := im.objects(ctx, d.Objects, name, layerOf)
	if err != nil {
		return nil, box, err
	}
	next, err := d.WithWorld(im.world).WithObjects(ctx, all, nil)
	if err == nil && f.Arrive != nil {
		next = f.Arrive(next, im.at)
	}
	return next, box, err
}

type importer struct {
	*File
	world    *world.World
	at       world.Pos
	ids      []world.MaterialID
	prefabs  map[*world.Prefab]*world.Prefab
	arriving map[world.LayerID]world.Box // what is yet to be stamped into each layer of world
}

func importedName(file, layer string, count int) string {
	switch {
	case file == "":
		return layer
	case count == 1:
		return file
	}
	return file + ": " + layer
}

// layer finds or makes the layer for one of the file's, and adds any voxels that are no object's.
func (im *importer) layer(ctx context.Context, l world.Layer, name string, box world.Box) (id world.LayerID, err error) {
	if l.Sculpt, err = recoloured(ctx, l.Sculpt, im.ids, im.at); err != nil {
		return 0, err
	}
	record := origin.OfLayer(l)
	for i, other := range slices.Backward(im.world.Layers) {
		named := other.Name == name || other.Name == l.Name && record.Own.Name(format.NameKey) == l.Name
		if named && other.Holds == l.Holds && other.Generator == nil && other.Hidden == l.Hidden && !other.Locked && !im.covered(i, box) {
			other.Sculpt = other.Sculpt.Then(l.Sculpt)
			im.world, im.arriving[other.ID] = im.world.WithLayer(i, other), im.arriving[other.ID].Union(box)
			return other.ID, nil
		}
	}
	l.Name, l.Foreign = name, ""
	if own := record.Own; len(own) > 0 {
		delete(own, format.RockKey)
		l.Foreign = origin.Text(origin.Layer{ID: format.NoLayer, Own: own}) // its colour, but not its place in another file
	}
	im.world, id = layers.Insert(im.world, 0, l)
	im.arriving[id] = box
	return id, nil
}

// covered reports whether a layer above one does anything within a box.
func (im *importer) covered(index int, box world.Box) bool {
	return slices.ContainsFunc(im.world.Layers[index+1:], func(l world.Layer) bool {
		if l.Hidden {
			return false
		}
		if l.Generator != nil || im.arriving[l.ID].Overlaps(box) {
			return true
		}
		for at := range l.Sculpt.Chunks() {
			key := world.ChunkKey{Pos: at}
			if !key.Box().Overlaps(box) {
				continue
			}
			p, part := l.Sculpt.Patch(key), box.Intersect(key.Box()).Moved(world.Pos{}.Sub(key.Corner()))
			if p.Solid.Clip(part) != nil || p.Carved.Clip(part) != nil || p.Painted.Clip(part) != nil {
				return true
			}
		}
		return false
	})
}

func (im *importer) objects(ctx context.Context, all scene.Objects, name string, layerOf map[world.LayerID]world.LayerID) (scene.Objects, error) {
	if im.Objects.Len() == 0 {
		return all, nil
	}
	group := scene.Group.New(im.at.Point())
	if name != "" {
		group.Name = name
	}
	group.Name = all.FreeName(group.Name)
	all = all.With(group)
	ids := map[scene.ID]scene.ID{0: group.ID}
	for o := range im.Objects.All() {
		ids[o.ID] = scene.NewID()
	}
	for _, from := range slices.SortedFunc(im.Objects.All(), scene.InOrder) {
		o := *from
		o.Relink(func(target scene.ID) scene.ID { return ids[target] })
		o.ID, o.Parent, o.Layer, o.Order, o.Foreign = ids[o.ID], ids[o.Parent], layerOf[o.Layer], 0, adrift(o.Foreign)
		if o.Prefab != nil {
			var err error
			if o.Prefab, err = im.prefab(ctx, o.Prefab); err != nil {
				return all, err
			}
		}
		all = all.With(o)
	}
	return all, nil
}

// adrift returns what an object keeps of its file once it is in another.
func adrift(foreign property.Values) property.Values {
	record := origin.OfObject(foreign)
	if !record.Known {
		return foreign
	}
	record.Layer, record.Root = format.NoLayer, false
	return origin.Values(record)
}

func (im *importer) prefab(ctx context.Context, p *world.Prefab) (_ *world.Prefab, err error) {
	if made := im.prefabs[p]; made != nil {
		return made, nil
	}
	made := *p
	if made.Later = slices.Clone(p.Later); p.ID != 0 {
		made.ID = rand.Uint64() | 1
	}
	made.Voxels, err = recoloured(ctx, p.Voxels, im.ids, world.Pos{})
	for i := 0; i < len(made.Later) && err == nil; i++ {
		made.Later[i], err = im.prefab(ctx, made.Later[i])
	}
	im.prefabs[p] = &made
	return &made, err
}

func checkReach(bounds world.Box, at world.Pos) error {
	for axis, d := range at {
		if int64(bounds.Min[axis])+int64(d) < -world.Limit || int64(bounds.Max[axis])+int64(d) > world.Limit {
			return format.OverLimit("at %v the model would lie more than %d voxels from the origin", at, world.Limit)
		}
	}
	return nil
}

// withMaterials returns w with the materials of some voxels, and the id that each has there. One that looks like a material
// of w is that one. Two of the file stay two, as Teardown tells them apart by their index.
func withMaterials(ctx context.Context, w *world.World, from world.Materials, voxels []world.Sculpt) (*world.World, []world.MaterialID, error) {
	used := make([]bool, 1<<16)
	for _, s := range voxels {
		for at := range s.Chunks() {
			if ctx.Err() != nil {
				return nil, nil, context.Cause(ctx)
			}
			for _, b := range s.Patch(world.ChunkKey{Pos: at}).Solid.Bricks {
				for _, id := range b.Palette() {
					used[id] = true
				}
			}
		}
	}
	alike := map[world.Material][]world.MaterialID{}
	for id := 1; id < len(w.Materials); id++ {
		look := w.Materials[id].Appearance()
		alike[look] = append(alike[look], world.MaterialID(id))
	}
	table, ids := w.Materials, make([]world.MaterialID, len(used))
	for id, is := range used {
		if !is {
			continue
		}
		m := from.At(world.MaterialID(id))
		if equals := alike[m.Appearance()]; equals != nil {
			ids[id] = equals[max(0, slices.IndexFunc(equals, func(id world.MaterialID) bool { return table[id].Slot == m.Slot }))]
			continue
		}
		var err error
		if table, ids[id], err = table.Append(m); err != nil {
			return nil, nil, fmt.Errorf("cannot add the model's materials: %w", err)
		}
	}
	return w.WithMaterials(table), ids, nil
}

// recoloured returns solid voxels with other ids, moved by at.
func recoloured(ctx context.Context, s world.Sculpt, ids []world.MaterialID, at world.Pos) (world.Sculpt, error) {
	to := func(id world.MaterialID) world.MaterialID { return ids[id] }
	s, err := grid.Build(ctx, slices.Collect(s.Chunks()), func(at world.Pos) *world.Chunk {
		solid := s.Patch(world.ChunkKey{Pos: at}).Solid
		if id, ok := solid.Uniform(); ok {
			return world.UniformChunk(to(id))
		}
		return solid.Remap(to)
	})
	if err != nil {
		return s, err
	}
	return grid.Shift(ctx, s, at)
}
