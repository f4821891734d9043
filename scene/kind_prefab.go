package scene

import (
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// ModeProperty is how voxels meet what is already there. Its choices are in the order of [world.PlaceMode].
var ModeProperty = property.Property{
	Key: "mode", Title: "Mode", Type: property.ChoiceType, Choices: []string{"merge", "replace", "carve"}, Default: property.Choice(int(world.Merge)),
	ChoiceHelp: []string{"Its voxels are added to what is there.", "Its whole box, air included, replaces what is there.", "Its shape is dug out."},
	Help:       "Its voxels can be added to the world, replace everything in its box, or be dug out.",
}

// ClearInsideProperty digs out the room within a prefab.
var ClearInsideProperty = property.Property{
	Key: "clear_inside", Title: "Clear inside", Type: property.SwitchType, Default: property.Switch(false),
	Help: "Dig out the room that it encloses, as for a vault set into rock.",
}

// Prefab is one copy of a model. Its position is rounded to a corner of a voxel when it is stamped.
var Prefab = &Kind{
	Name: "prefab", Title: "Prefab", Help: "A copy of a model, which can be moved and follows its file until it is baked.",
	TakesClass: true, Turns: true, Scales: true, Properties: property.List{ModeProperty, ClearInsideProperty},
	Check: checkModel, Bounds: func(p Placed) world.Box { return stamp.Bounds(PlacementOf(p)) }, Stamp: copiesStamp,
}

// PlacementOf returns a placed prefab as it is stamped.
func PlacementOf(p Placed) world.Placement {
	model := p.Prefab
	if model != nil {
		model = model.Frame(p.ModelFrame)
	}
	return p.InWorld.Onto(world.Placement{Prefab: model, Mode: world.PlaceMode(p.Get("mode").Int()), ClearInside: p.Get("clear_inside").On()})
}

// placementValues holds every set of a placed prefab's values, so that ten thousand copies share one.
var placementValues = func() (all [3][2]property.Values) {
	for mode := range all {
		for clears := range all[mode] {
			all[mode][clears] = property.Values{}.With("mode", property.Choice(mode)).With("clear_inside", property.Switch(clears == 1))
		}
	}
	return all
}()

// NewPrefab is the inverse of [PlacementOf]. The object is named after its prefab.
func NewPrefab(p world.Placement) Object {
	o := Object{ID: NewID(), Kind: Prefab, Name: Prefab.Title, Pose: PoseOf(p), Prefab: p.Prefab}
	if p.Prefab != nil && p.Prefab.Name != "" {
		o.Name = p.Prefab.Name
	}
	switch {
	case int(p.Mode) >= len(placementValues): // left without values, so that it is refused
	case p.ClearInside:
		o.Values = placementValues[p.Mode][1]
	default:
		o.Values = placementValues[p.Mode][0]
	}
	return o
}
