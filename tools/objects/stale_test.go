package objects

import (
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/layers"
)

// A project stores no voxels for a layer of prefabs, so one that is not as its objects stamp it would change on being read back.
func TestOthersShowAgainWhenAnIsolatedObjectGoesWithItsLayer(t *testing.T) {
	block := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 3, 2, 1), 1).Prefab("block")
	alone, other := scene.NewPrefab(world.Placement{Prefab: block}), scene.NewPrefab(world.Placement{Prefab: block, At: world.Pos{9}})
	alone.Isolated = true
	d, err := scene.New(scenetest.RockWorld(scenetest.Box(0, 0, -9, 1, 1, -8))).Put(alone)
	if err == nil {
		d, err = d.WithWorld(d.World.Push(world.Layer{Sculpt: block.Voxels})).Put(other)
	}
	if err != nil {
		t.Fatal(err)
	}
	d = d.WithWorld(layers.Remove(d.World, d.Objects.Get(alone.ID).Layer))
	if got := d.World.Layers[len(d.World.Layers)-1].Sculpt.Bounds(); got != scenetest.Box(9, 0, 0, 12, 2, 1) {
		t.Errorf("the other object's layer has voxels in %v", got)
	}
}
