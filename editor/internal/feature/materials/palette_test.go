package materials

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/procgen"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/worldtest"
)

func swatch(r *rig.Rig, id int) string { return r.Control(fmt.Sprint("Swatch ", id), 0.5) }

func TestAFullPaletteShowsWholeAndIsReorderedNamedAndThinned(t *testing.T) {
	w := worldtest.Blank(255)
	for i, id := range []world.MaterialID{3, 20, 255} {
		w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{10 * int32(i), 0, 0}, 8), Material: id})
	}
	r := newRig(t).Open(scene.New(w), [3]float64{0, -60, 40}, [3]float64{})
	for _, id := range []int{1, 128, 129, 255} {
		if r.Play("click %s", swatch(r, id)); int(r.Selection.Material) != id {
			t.Fatalf("a click on swatch %d chose %d", id, r.Selection.Material)
		}
	}
	r.Picture("palette-whole")
	d := r.OneStep("Reorder the palette", "drag %s %s", swatch(r, 255), swatch(r, 2))
	if order := d.Palette.Swatches(w.Materials); !slices.Equal(order[:4], []world.MaterialID{1, 255, 2, 3}) || len(order) != 255 {
		t.Fatalf("the order is %v", order)
	}
	r.Play("click %s", r.Control("Rows' names", 0.5))
	r.OneStep("Name a row of the palette", "click %s\ntype Moss\nkey Enter", r.Control("Row 3", 0.5))
	r.Picture("palette-named")
	hash := r.Hash()
	d = r.OneStep("Remove unused materials", "click %s", r.Control("Remove unused materials", 0.5))
	var left []world.Material
	for _, id := range d.Palette.Swatches(d.World.Materials) {
		left = append(left, d.World.Materials[id])
	}
	if !slices.Equal(left, []world.Material{w.Materials[255], w.Materials[3], w.Materials[20]}) || r.Hash() != hash || !slices.Equal(d.Palette.Notes, []string{"Moss"}) {
		t.Errorf("%v are left, in the rows %q", left, d.Palette.Notes)
	}
	if d.World.Materials[r.Selection.Material] != w.Materials[255] {
		t.Error("another material is chosen")
	}
}

func TestAMergeReachesRockGeneratorsAndEveryFrameOfAModel(t *testing.T) {
	cavern := rig.Must(procgen.NewTemplate("cavern", 1, procgen.Choices{})).World
	region := world.Cube(world.Pos{-40, -40, -40}, 80)
	gone := slices.Min(slices.Collect(maps.Values(cavern.Layers[0].Generator.Spec().Materials)))
	into, last := gone+1, world.MaterialID(len(cavern.Materials)-1)
	cavern, top := cavern.StrokeLayer()
	cavern = cavern.Apply(top, world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: gone}).Apply(top, world.Edit{Op: world.Paint, Shape: world.Cube(world.Pos{2, 2, 2}, 30), Material: last})
	model := &world.Prefab{Voxels: scenetest.Block(world.Cube(world.Pos{}, 3), last)}
	model.Later = []*world.Prefab{{From: 1, Voxels: scenetest.Block(world.Cube(world.Pos{}, 3), gone)}}
	before := rig.Must(scene.New(cavern).Put(scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{-9, 0, 0}})))
	r := newRig(t).Open(before, [3]float64{0, -30, 10}, [3]float64{})
	r.Selection.Material = gone
	r.Picture("palette-cavern")
	r.Do("material.merge")
	r.Play("click %s", r.Control(fmt.Sprint(into), 0.5))
	r.Picture("merge")
	if r.Answer("Merge"); r.Steps() != 1 || len(r.Doc.World().Materials) != int(last) {
		t.Fatalf("%d steps, and %d materials", r.Steps(), len(r.Doc.World().Materials))
	}
	r.Reopen()
	// The twin paints the one material like the other, which a hash cannot tell from a merge.
	twin := before.WithWorld(before.World.WithMaterials(cavern.Materials.With(gone, cavern.Materials[into])))
	for frame := range 2 {
		hash := func(d *scene.Document) string {
			return rig.Must(r.Doc.ViewOf(rig.Must(d.AtFrame(t.Context(), frame)).World).Summarise(t.Context(), region)).Hash
		}
		if got := hash(r.Doc.Current()); got != hash(twin) || got == hash(before) {
			t.Errorf("frame %d has the hash %s, and had %s; painted it has %s", frame, got, hash(before), hash(twin))
		}
	}
}

func TestDraggingASwatchToOneOfTheGamesRowsGivesItThatSubstance(t *testing.T) {
	r := newRig(t).Open(scene.New(world.New().WithMaterials(rig.Must(procgen.NewTemplate("cavern", 1, procgen.Choices{})).World.Materials)), [3]float64{0, -60, 40}, [3]float64{})
	r.Play("click %s", r.Control("Teardown's rows", 0.5))
	r.Picture("palette-substances")
	d := r.OneStep("Change Limestone", "drag %s %s", swatch(r, 1), r.Control("Row of glass 0", 0.5))
	if got := d.World.Materials[1].Substance; got != world.OfGlass || len(d.Palette.Order) > 0 {
		t.Errorf("it is of %v, and the order is %v", got, d.Palette.Order)
	}
}
