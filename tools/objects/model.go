package objects

import (
	"context"
	"fmt"
	"math"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// Copies returns every object that has a model, in order. They are linked: a change of the model shows in all.
func Copies(s scene.Objects, model *world.Prefab) (ids []scene.ID) {
	for o := range s.All() {
		if o.Prefab == model {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

// EditableModel is [Editable] for an object that must be a copy of a model.
func EditableModel(d *scene.Document, id scene.ID) (scene.Placed, error) {
	p, err := Editable(d, id)
	if err == nil && p.Kind != scene.Prefab {
		err = fmt.Errorf("%s is not a copy of a model", p.Label())
	}
	return p, err
}

// WithVoxels returns a model with other voxels in one of its frames. It is marked as edited, so that its file does not overwrite them.
func WithVoxels(model *world.Prefab, frame int, voxels world.Sculpt) *world.Prefab {
	next := *model
	next.Edited = model.Source != ""
	edited := &next
	if frame = min(frame, len(model.Later)); frame > 0 {
		later := *model.Later[frame-1]
		edited, next.Later = &later, slices.Clone(model.Later)
		next.Later[frame-1] = edited
	}
	if voxels.Empty() { // a model with no voxels needs a canvas
		edited.Canvas = edited.Canvas.Union(edited.Voxels.Bounds())
	}
	edited.Voxels = voxels
	if !edited.Canvas.Empty() {
		edited.Canvas = edited.Canvas.Union(voxels.Bounds())
	}
	return &next
}

// MakeUnique gives each copy among some objects, and under them, a model of its own, unless it has one already.
func MakeUnique(d *scene.Document, ids []scene.ID) Plan {
	for _, id := range ids {
		if _, err := editableWhole(d, id); err != nil {
			return planOn(d).failing(err)
		}
	}
	return planOn(d).unlinked(ids)
}

// DuplicateUnique is [Duplicate] whose copies have models of their own.
func DuplicateUnique(d *scene.Document, ids []scene.ID, shift [3]float64) Plan {
	p := Duplicate(d, ids, shift)
	if p.err != nil {
		return p
	}
	return p.unlinked(p.Made)
}

func (p Plan) unlinked(ids []scene.ID) Plan {
	users := map[*world.Prefab]int{}
	for o := range p.to.All() {
		users[o.Prefab]++
	}
	for _, o := range withAllBelow(p.to, ids) {
		if o.Prefab == nil || users[o.Prefab] == 1 && o.Prefab.Source == "" {
			continue
		}
		users[o.Prefab]--
		own := *o.Prefab
		own.Name, own.Source, own.Edited, own.ID = o.Name, "", false, uint64(scene.NewID())
		o.Prefab = &own
		p.to = p.to.With(o)
	}
	return p
}

// Shifted returns a model's voxels, moved.
func Shifted(voxels world.Sculpt, by world.Pos) (world.Sculpt, error) {
	if voxels.Empty() {
		return voxels, nil
	}
	return stamp.Over(world.Sculpt{}, world.Placement{Prefab: &world.Prefab{Name: "model", Voxels: voxels}, At: by})
}

// CornerNear returns the corner of a voxel of a copy's model that is nearest to a point of the world.
func CornerNear(p scene.Placed, point [3]float64) (corner world.Pos) {
	for axis, c := range scene.PoseAt(point).Under(scene.PoseOf(scene.PlacementOf(p))).At {
		corner[axis] = int32(math.Round(min(max(c, -world.Limit), world.Limit)))
	}
	return corner
}

// SetPivot makes a corner of a voxel of a copy's model the point that it turns about. Every linked copy, and all that
// is in one, stays where it is. One that is freely turned or scaled is sampled afresh, within a voxel of where it was.
func SetPivot(ctx context.Context, d *scene.Document, id scene.ID, corner world.Pos, progress func(done float64)) (*scene.Document, error) {
	p, err := EditableModel(d, id)
	if err != nil || corner == (world.Pos{}) {
		return d, err
	}
	back := world.Pos{}.Sub(corner)
	var frames []*world.Prefab
	for _, was := range p.Prefab.Frames() {
		frame := *was
		if frame.Voxels, err = Shifted(was.Voxels, back); err != nil {
			return d, err
		}
		if !frame.Canvas.Empty() {
			frame.Canvas = frame.Canvas.Moved(back)
		}
		frames = append(frames, &frame)
	}
	model := frames[0]
	model.Edited, model.Later = model.Source != "", frames[1:]

	s := d.Objects
	for _, id := range Copies(s, p.Prefab) {
		o := *s.Get(id)
		o.Prefab = model
		if o.Kind == scene.Array {
			o.Values = o.Values.With("anchor", property.Vector(scene.PoseAt(back.Point()).Point(o.Get("anchor").Vector())))
		} else {
			o.Repose(func(pose scene.Pose) scene.Pose { return pose.Times(scene.PoseAt(corner.Point())) })
		}
		s = s.With(o)
		for inside := range s.Children(id) {
			if o.Kind == scene.Array && inside.Kind != scene.Light { // only lights go by the pivot of each copy
				continue
			}
			child := *inside
			child.Repose(scene.PoseAt(back.Point()).Times)
			s = s.With(child)
		}
	}
	return d.WithObjects(ctx, s, progress)
}
