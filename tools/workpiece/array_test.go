package workpiece_test

import (
	"maps"
	"slices"
	"testing"

	"karst/scene"
	"karst/tools/objects"
	"karst/tools/selection"
	"karst/tools/workpiece"
	"karst/world"
)

func TestAnArrayStaysAsItIsWhenItsModelGetsAPivotOrIsSplit(t *testing.T) {
	o := scene.NewPrefab(world.Placement{Prefab: chair(), At: world.Pos{60}})
	ring := scene.Array.New([3]float64{})
	ring.Prefab, ring.Points = o.Prefab, []world.TunnelPoint{{}, {At: [3]float64{25, 0, 0}}}
	for key, text := range map[string]string{"path": "ring", "spread": "count", "count": "4"} {
		must(0, ring.Set(key, text))
	}
	light, marker := scene.Light.New([3]float64{1, 2, 14}), scene.Marker.New([3]float64{3, 4, 5})
	light.Parent, marker.Parent = ring.ID, ring.ID
	before := rockless(o, ring, light, marker)
	same := func(what string, d *scene.Document) {
		t.Helper()
		if !maps.Equal(voxelsOf(d.World), voxelsOf(before.World)) || !slices.Equal(d.Lamps(), before.Lamps()) || d.Objects.PoseOf(marker.ID) != before.Objects.PoseOf(marker.ID) {
			t.Fatalf("%s moved voxels, lights or the marker", what)
		}
		if d.Objects.Get(o.ID).Prefab != d.Objects.Get(ring.ID).Prefab {
			t.Fatalf("%s broke the link", what)
		}
	}
	d := must(objects.SetPivot(ctx, before, o.ID, world.Pos{3, -2, 5}, nil))
	same("a pivot", d)
	d = must(objects.SetPivot(ctx, d, o.ID, world.Pos{-7, 1, 1}, nil))
	same("another pivot", d)
	d, _, err := workpiece.Detach(ctx, must(workpiece.Model(d, o.ID)), must(selection.Of(world.Cube(world.Pos{50, -10, 3}, 20))), nil)
	if same("a split", must(d, err)); d.Objects.Count(scene.Array) != 2 {
		t.Error("the part has no array")
	}
}
