package scene

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"karst/scene/stamp"
	"karst/world"
)

// copiesStamp is that of prefabs and of arrays, which therefore share their layers.
var copiesStamp = &Stamp{
	LayerName: "Prefabs", Again: StampCopies(PlacementsOf),
	Check: func(p Placed) error {
		for _, placement := range PlacementsOf(p) {
			if _, err := stamp.New(placement); err != nil {
				return err
			}
		}
		return nil
	},
	Touches: func(p Placed, voxel world.Pos) bool {
		return slices.ContainsFunc(PlacementsOf(p), func(placement world.Placement) bool {
			if !stamp.Reach(placement).Contains(voxel) {
				return false
			}
			s, err := stamp.New(placement)
			return err == nil && s.Touches(voxel)
		})
	},
}

// PlacementsOf returns the copies that a prefab or an array stamps, in order.
func PlacementsOf(p Placed) []world.Placement {
	poses, each := PosesOf(p), PlacementOf(p)
	placements := make([]world.Placement, len(poses))
	for i, pose := range poses {
		placements[i] = pose.Onto(each)
	}
	return placements
}

func boundsOfCopies(p Placed) (box world.Box) {
	for _, placement := range PlacementsOf(p) {
		box = box.Union(stamp.Bounds(placement))
	}
	return box
}

func checkModel(p Placed) error {
	if p.Prefab == nil {
		return errors.New("it needs a prefab to be a copy of")
	}
	if scale := p.InWorld.Scale; scale < stamp.MinScale || scale > stamp.MaxScale {
		return fmt.Errorf("the scale is %g, and must be from %g to %g", scale, stamp.MinScale, stamp.MaxScale)
	}
	return nil
}

// WithModels yields the objects that have a prefab: single copies, and then arrays.
func (s Objects) WithModels() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		_ = s.trees[kinds].each(ofKind(Prefab), yield) && s.trees[kinds].each(ofKind(Array), yield)
	}
}

// checkRepeatedLights refuses more lights than a picture can have, now that one in an array shines at each copy.
func (s Objects) checkRepeatedLights() error {
	lights := s.Count(Light)
	for array := range s.OfKind(Array) {
		for o := range s.Children(array.ID) {
			if o.Kind == Light {
				lights += len(PosesOf(s.Place(array))) - 1
			}
		}
	}
	if lights > world.MaxLamps && lights > s.Count(Light) {
		return fmt.Errorf("with those in arrays there would be %d lights, and a project holds at most %d", lights, world.MaxLamps)
	}
	return nil
}
