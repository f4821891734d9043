package script

import (
	"testing"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

func TestAScriptsVoxelsAndObjectsGoWithItsPose(t *testing.T) {
	d := added(t, scene.New(world.New()), camp+"\nfill(box((10, 0, 0), (20, 2, 3)), material(\"Stone\", (9, 9, 9)))")
	d = must(objects.SetPose(d, placedAs(d, "Chest").ID, scene.PoseAt([3]float64{5, 0, 0})).Do(background, nil))
	change := func(how func(*world.GeneratorSpec)) {
		g := topScript(d.World)
		spec := g.Spec()
		how(&spec)
		d = must(must(g.Remake(background, spec, Folders{})).Replace(background, d, d.World.Layers[0].ID))
	}
	change(func(spec *world.GeneratorSpec) {
		spec.Pose = world.GeneratorPose{Move: world.Pos{1000, 0, 0}, Turn: 90}
	})
	change(func(spec *world.GeneratorSpec) { spec.Params["torches"] = 3 })
	for name, want := range map[string][3]float64{"Chest": {1000, 5, 0}, "Torch 2": {980, 100, 5}, "View": {1050, 0, 9}} {
		if got := placedAs(d, name).InWorld.At; got != want {
			t.Errorf("%s is at %v, want %v", name, got, want)
		}
	}
	if got, want := summary(world.NewView(d.World)), (world.Box{Min: world.Pos{998, 10, 0}, Max: world.Pos{1000, 20, 3}}); got.Bounds != want || got.Voxels != 60 {
		t.Errorf("%d voxels are in %v, want %v", got.Voxels, got.Bounds, want)
	}
}
