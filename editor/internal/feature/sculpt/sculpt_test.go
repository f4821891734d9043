package sculpt

import (
	"math"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/scene"

	"karst/world"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// A bench is a rig with the brushes.
type bench struct {
	*rig.Rig
	e     *sculpt
	brush *brushState
}

func benchIn(t *testing.T, dir string) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Dir: dir, Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.e = newSculpt(env)
		return []feature.Feature{r.e.feature()}
	})})
	r.brush = &r.e.brush
	return r
}

func rigOn(t *testing.T, w *world.World, eye, target [3]float64) *bench {
	r := benchIn(t, "")
	r.Open(scene.New(w), eye, target)
	return r
}

func rigOnSlab(t *testing.T) *bench {
	r := benchIn(t, "")
	r.OpenSlab()
	return r
}

func TestAFastStrokeHasNoGapsAndIsOneStep(t *testing.T) {
	r := rigOnSlab(t)
	before := r.Hash()
	r.brush.Radius = 1
	r.Play("drag %s %s left 1", r.At(-80.5, 10.5, 0), r.At(80.5, 10.5, 0))
	for x := int32(-81); x <= 80; x++ {
		if r.Voxel(x, 10, -1) != world.Air {
			t.Fatalf("the stroke skipped x = %d", x)
		}
	}
	if left := rig.Summarise(r.Doc.World()).Voxels; r.Steps() != 1 || left != 200*200*40-162 || !r.Doc.Session.Modified() {
		t.Fatalf("%d steps, %d voxels, modified %v", r.Steps(), left, r.Doc.Session.Modified())
	}
	after := r.Hash()
	if r.Play("key Ctrl+Z"); r.Hash() != before || r.Doc.Session.Modified() {
		t.Fatalf("undo did not restore the slab; modified is %v", r.Doc.Session.Modified())
	}
	if r.Play("key Ctrl+Shift+Z"); r.Hash() != after {
		t.Fatal("redo did not restore the stroke")
	}
}

func TestAddPaintSwapPickAndCancel(t *testing.T) {
	r := rigOnSlab(t)
	r.Selection.Material = 3
	r.Play("key T\nclick %s", r.At(-40.5, 0.5, 0))
	r.Selection.Material = 4
	r.Play("key G\nclick %s\nkey T\nclick %s Shift+left", r.At(0.5, 0.5, 0), r.At(40.5, 0.5, 0))
	if got := [4]world.MaterialID{r.Voxel(-41, 0, 7), r.Voxel(0, 0, -8), r.Voxel(0, 0, 0), r.Voxel(40, 0, -8)}; got != [4]world.MaterialID{3, 4, 0, 0} || r.Steps() != 3 {
		t.Fatalf("got %v in %d steps", got, r.Steps())
	}
	before := r.Hash()
	r.Play("click %s Alt+left\nmove %s\ndown\nmove %s\nkey Esc\nmove %s\nup", r.At(70, 70, 0), r.At(0, 50, 0), r.At(20, 50, 0), r.At(30, 50, 0))
	if r.Selection.Material != 1 || r.Hash() != before || r.Doc.ShownWorld() != r.Doc.World() {
		t.Fatalf("the material is %d, or the cancelled stroke stayed", r.Selection.Material)
	}
}

func TestAStrokeAcrossAnOutlineBuildsNoBeam(t *testing.T) {
	tower := world.Box{Min: world.Pos{-10, -70, 0}, Max: world.Pos{10, -50, 90}}
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Shape: tower, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	r.brush.Radius = 2
	r.Play("key T\ndrag %s %s", r.At(0, -60, 90), r.At(40, -60, 90))
	for p := range (world.Box{Min: world.Pos{-100, -45, 10}, Max: world.Pos{100, 40, 80}}).Positions {
		if p[2]%7 == 0 && r.Doc.View().At(p) != world.Air {
			t.Fatalf("there is a voxel in mid-air at %v", p)
		}
	}
	if r.Voxel(5, -60, 90) == world.Air {
		t.Fatal("the stroke left nothing on the tower")
	}
}

func TestAnEmptyWorldIsBuiltOnTheGround(t *testing.T) {
	r := rigOn(t, worldtest.Blank(2), [3]float64{0, -100, 80}, [3]float64{})
	if r.Play("click %s", r.At(5.5, 5.5, 0)); r.Voxel(5, 5, 0) != 1 {
		t.Fatal("the first click added nothing")
	}
}

func TestThePanelChangesTheOperationInHand(t *testing.T) {
	r := rigOnSlab(t)
	add := r.brush.Add
	r.Play("click %s", r.Control("Shape", 0.9))
	r.Unfold("Masks, mirror and more")
	r.Play("click %s", r.Control("Hardness", 0.5))
	if tip := r.brush.Erase; tip.Shape != "rock" || math.Abs(tip.Hardness-0.5) > 0.03 || r.brush.Add != add {
		t.Errorf("Erase has %+v, and Add %+v", tip, r.brush.Add)
	}
	r.Picture("brush-rock")
	r.Play("move 640 300\nkey 0") // over the slider it would be typed
	r.ScrollTo("Floods")
	if r.Play("click %s", r.Control("Floods", 0.75)); !r.brush.FloodAir {
		t.Fatal("the flood is still of rock")
	}
	if r.Play("click %s", r.Control("As a pool", 0.1)); r.brush.FloodLevel {
		t.Error("the flood still makes a pool")
	}
}

func TestTheSizeKeysKeepToTheRangeOfAnyTool(t *testing.T) {
	r := rigOnSlab(t)
	r.brush.DigRadius, r.e.basin.reach = 60, 1000
	if r.Play("key Y\nkey ]\nkey Shift+0\nkey ]"); r.brush.DigRadius != 64 || r.e.basin.reach != 1024 || r.brush.Radius != 8 {
		t.Errorf("the sizes are %d, %d and %d", r.brush.DigRadius, r.e.basin.reach, r.brush.Radius)
	}
	if r.Play("key 9\nkey ]"); !strings.Contains(r.Notices.Last, "no size") {
		t.Errorf("Extrude said %q", r.Notices.Last)
	}
}
