package objects

import (
	"fmt"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// withArraysAsGroups makes a group of linked copies of each array that has a copy which a file can say, and returns their ids.
// The world is not stamped again, as the copies stand where the array put them, and in its order.
func withArraysAsGroups(d *scene.Document) (_ *scene.Document, grouped map[scene.ID]bool) {
	s, grouped := d.Objects, map[scene.ID]bool{}
	for o := range d.Objects.OfKind(scene.Array) {
		array := d.Objects.Place(o)
		placements := scene.PlacementsOf(array)
		square := slices.ContainsFunc(placements, func(p world.Placement) bool {
			_, exact := Nearest(scene.PoseOf(p))
			return exact && p.Mode != world.Carve
		})
		if !square || Boxes(o.Prefab) == nil {
			continue
		}
		group := *s.Get(o.ID)
		group.Kind, group.Values, group.Foreign, group.Prefab, group.Points = scene.Group, property.Values{}, property.Values{}, nil, nil
		group.Layer, group.ModelFrame = 0, 0
		s, grouped[o.ID] = s.With(group), true
		lights := slices.DeleteFunc(slices.Collect(d.Objects.Children(o.ID)), func(o *scene.Object) bool { return o.Kind != scene.Light })
		for _, light := range lights {
			s = s.Dissolved(light.ID)
		}
		first := scene.DerivedID(o.ID.String()) >> 1 // with room to count up, since copies of one order go by their ids
		for i, placement := range placements {
			each := scene.NewPrefab(placement)
			each.ID, each.Name, each.Parent, each.Pose = first+scene.ID(i), fmt.Sprint(o.Name, " ", i+1), o.ID, each.Pose.Under(array.InWorld)
			each.Prefab, each.ModelFrame, each.Layer, each.Order = o.Prefab, o.ModelFrame, o.Layer, o.Order
			s = s.With(each)
			for _, light := range lights {
				own := *light
				own.ID, own.Name, own.Parent = scene.DerivedID(each.ID.String()+light.ID.String()), fmt.Sprint(light.Name, " ", i+1), each.ID
				s = s.With(own)
			}
		}
	}
	return &scene.Document{World: d.World, Objects: s, Settings: d.Settings}, grouped
}
