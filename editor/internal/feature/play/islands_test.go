package play

import (
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/world"
)

func TestRemovingIslandsSparesPlacedObjects(t *testing.T) {
	r := rigOnSurvey(t)
	box := world.Cube(world.Pos{}, 3)
	lantern := scene.NewPrefab(world.Placement{Prefab: &world.Prefab{Voxels: world.Sculpt{}.Apply(world.Edit{Shape: box, Material: 2})}, At: world.Pos{50, 60, 60}})
	r.Doc.Commit("Place", rig.Must(r.Doc.Current().Put(lantern)))
	want := r.Doc.World()
	for _, box := range playIslands {
		want = want.Apply(0, world.Edit{Op: world.Erase, Shape: box})
	}
	r.Until("the survey", r.e.canRemoveIslands)
	if r.Do("play.remove-islands"); r.Hash() != rig.Summarise(want).Hash {
		t.Fatalf("the rock stayed or the lantern went; it said %q", r.Notices.Last)
	}
	r.Until("the next survey", r.e.canRemoveIslands)
	steps := r.Steps()
	if r.Do("play.remove-islands"); r.Steps() != steps {
		t.Error("the lantern alone made a step")
	}
}
