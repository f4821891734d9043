package editor

import (
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/selection"
	"karst/world"
)

// inHall looks at the far wall of a hall that is 40 high, from within.
func inHall(t *testing.T) *editorRig {
	w := rig.Slab().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-100, -100, 0}, Max: world.Pos{100, 100, 50}}, Material: 1})
	return rigOn(t, w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-80, -90, 0}, Max: world.Pos{80, 20, 40}}}), [3]float64{0, -60, 20}, [3]float64{0, 20, 18})
}

func TestEachModeOfTheCaveToolIsOneStepWithItsMaterials(t *testing.T) {
	r := inHall(t)
	from := r.Doc.Current()
	for _, label := range []string{"Dripstone 16", "Flowstone 16", "Strata 16", "Rubble 16", "Weather 16"} {
		r.OneStep(label, "move %s\nkey Shift+Y\ndrag %s %s", r.At(0, 20, 20), r.At(-10, 20, 20), r.At(10, 5, 0))
		r.Picture("cave " + label)
		if r.Play("key Ctrl+Z"); r.Doc.Current() != from {
			t.Fatalf("%s is not undone", label)
		}
	}
	r.Do("tool.strata")
	r.Unfold("Masks, mirror and more")
	r.ScrollTo("Made of")
	r.Play("click %s", r.Control("Made of", 0.75))
	r.Play("wheel -20\nwait 20")
	r.Picture("cave beds")
	if names := r.Doc.World().Materials; r.Steps() != 1 || !slices.ContainsFunc(names, func(m world.Material) bool { return m.Name == "Chert" }) || r.settings().Values.Get("thickness_1").Int() != 7 {
		t.Errorf("choosing the beds made %d steps, and does not start from the limestone's", r.Steps())
	}
}

func TestCaveBrushesEditAModelInPlaceAndALadderStandsAtItsWall(t *testing.T) {
	r := inHall(t)
	place := func(name, at string) scene.Placed {
		r.Do("tool.place")
		rig.Must(0, r.Stage.Tool().(stage.Adjustable).Adjust(property.Values{}.With("prefabs", property.Text(name))))
		r.Play("click %s", at)
		p, _ := r.Selection.Object(scene.Prefab)
		return p
	}
	if ladder := place("Ladder", r.At(-30, 20, 25)); ladder.Bounds().Min[2] != 0 || ladder.Bounds().Max[1] != 20 || len(r.Doc.Current().Gameplay().Ladders) != 1 {
		t.Errorf("the ladder is at %v, and the playtest knows of %d", ladder.Bounds(), len(r.Doc.Current().Gameplay().Ladders))
	}
	block := place("Fallen block", r.At(0, -10, 0))
	r.Do("model.edit")
	for _, id := range []string{"tool.strata", "tool.flowstone", "tool.weather", "tool.rubble"} {
		was := r.Doc.Current()
		r.Do(id)
		r.Play("click %s", r.At(0, -18, 9))
		if now := r.Doc.Current(); now.Objects.Get(block.ID).Prefab == was.Objects.Get(block.ID).Prefab || now.World.Layers[0].Sculpt != was.World.Layers[0].Sculpt {
			t.Errorf("%s must change the model and not the rock; it said %q", id, r.Notices.Last)
		}
	}
}

func TestDripstoneBelongsToItsRoom(t *testing.T) {
	r := inHall(t)
	r.Selection.Voxels = rig.Must(selection.Of(world.Box{Min: world.Pos{-40, -30, -4}, Max: world.Pos{40, 24, 44}}))
	r.Do("room.make")
	rock := r.Doc.World().Layers[0].Sculpt
	r.Do("tool.dripstone")
	r.OneStep("Dripstone 16", "click %s", r.At(0, 0, 0))
	if d := r.Doc.Current(); d.World.Layers[0].Sculpt != rock || d.Objects.Count(scene.Sculpting) == 0 || !slices.ContainsFunc(d.World.Materials, func(m world.Material) bool { return m.Name == "White calcite" }) {
		t.Errorf("the stroke and its materials did not go to the room; it said %q", r.Notices.Last)
	}
}
