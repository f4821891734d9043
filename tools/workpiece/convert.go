package workpiece

import (
	"context"
	"errors"
	"fmt"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/tools/selection"
	"karst/world"
)

// Detach takes the selected voxels out of a piece and makes an object of them, with its pivot at its foot. The world looks
// the same: each linked copy of a model that is split gets a copy of the part, beside it in the tree.
func Detach(ctx context.Context, p *Piece, set selection.Set, progress func(done float64)) (*scene.Document, scene.ID, error) {
	solid, err := selection.Solid(ctx, p.View, set, progress)
	if err != nil {
		return nil, 0, err
	}
	if solid.Empty() {
		return nil, 0, errors.New("the selection holds only air and other objects, so there is nothing to make an object of")
	}
	lifted, err := selection.Lift(ctx, p.View, p.LayerID(), solid, world.Air, nil)
	if err != nil {
		return nil, 0, err
	}
	foot, middle := world.PosAt(objects.Foot(solid.Bounds())), lifted.Pose()
	part := &world.Prefab{Name: p.From.Objects.FreeName("Object"), ID: uint64(scene.NewID())}
	if p.Object.Object != nil {
		part.Name = p.From.Objects.FreeName(p.Object.Name + " part")
	}
	if part.Voxels, err = objects.Shifted(middle.Prefab.Voxels, middle.At.Sub(foot)); err != nil {
		return nil, 0, err
	}
	d, err := p.Result(ctx, lifted.Base())
	if err != nil {
		return nil, 0, err
	}
	fresh := scene.NewPrefab(world.Placement{Prefab: part, At: foot})
	if p.Object.Object == nil {
		d, err = objects.Add(d, fresh).Do(ctx, nil)
		return d, fresh.ID, err
	}
	s, within := d.Objects, fresh.Pose.Under(scene.PoseOf(Square(p.Object)))
	for _, id := range objects.Copies(p.From.Objects, p.Object.Prefab) {
		o := *s.Get(id)
		o.ID, o.Name, o.Order, o.Prefab, o.Foreign = scene.NewID(), s.FreeName(part.Name), 0, part, fresh.Foreign
		if id == p.Object.ID {
			o.ID = fresh.ID
		}
		if o.Kind == scene.Prefab {
			o.Repose(func(pose scene.Pose) scene.Pose { return pose.Times(within) })
		} else { // it sets its copies down by the whole model's pivot, so its part keeps that
			o.Prefab = &world.Prefab{Name: part.Name, ID: uint64(scene.NewID())}
			if o.Prefab.Voxels, err = stamp.Over(world.Sculpt{}, within.Onto(world.Placement{Prefab: part})); err != nil {
				return nil, 0, err
			}
		}
		s = s.With(o)
	}
	d, err = d.WithObjects(ctx, s, nil)
	return d, fresh.ID, err
}

// Merge makes a copy's voxels part of the rock, and takes the object away. What is in it stays where it is.
func Merge(ctx context.Context, d *scene.Document, id scene.ID) (*scene.Document, error) {
	p, err := objects.EditableModel(d, id)
	if err != nil {
		return d, err
	}
	if !objects.InSight(d, p) {
		return d, fmt.Errorf("%s is hidden; show it to merge it", p.Label())
	}
	turner := stamp.BlockTurner{Materials: d.World.Materials}
	placement, err := turner.Turn(scene.PlacementOf(p))
	if err != nil {
		return d, err
	}
	voxels, err := stamp.Over(world.Sculpt{}, placement)
	if err != nil {
		return d, err
	}
	without, err := d.WithObjects(ctx, d.Objects.Dissolved(id), nil)
	if err != nil {
		return d, err
	}
	rock, err := Rock(without, 0, Aim{})
	if err != nil {
		return d, err
	}
	l := rock.View.World.Layers[rock.Layer]
	l.Sculpt = l.Sculpt.Then(voxels)
	return rock.Result(ctx, rock.View.World.WithLayer(rock.Layer, l).WithMaterials(turner.Materials))
}
