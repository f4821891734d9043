package models_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/feature/build"
	"karst/editor/internal/feature/models"
	"karst/editor/internal/feature/sculpt"
	"karst/editor/internal/feature/selection"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/projects"
	"karst/render"
	"karst/scene"
	toolselection "karst/tools/selection"
	"karst/world"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// A yard has two linked crates, 12 wide, at X = -30 and 30, and another between them.
type yard struct {
	*rig.Rig
	left, right, other scene.ID
}

func crate(name string, material world.MaterialID) *world.Prefab {
	return &world.Prefab{Name: name, ID: uint64(material), Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{-6, -6, 0}, 12), Material: material})}
}

func openYard(t *testing.T, w *world.World, change func(right *scene.Object)) yard {
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{sculpt.New(env), selection.New(env), build.New(env), models.New(env, objects).Feature()}
	})})
	model := crate("Crate", 2)
	left, right := scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{-30}}), scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{30}})
	other := scene.NewPrefab(world.Placement{Prefab: crate("Chest", 3)})
	if change != nil {
		change(&right)
	}
	r.Open(rig.Must(scene.New(w).Put(left, right, other)), [3]float64{0, -70, 75}, [3]float64{})
	r.Selection.Material = 5
	return yard{r, left.ID, right.ID, other.ID}
}

func noRock() *world.World { return world.New().WithMaterials(worldtest.Materials(8)) }

func (y yard) model(id scene.ID) *world.Prefab { return y.Doc.Current().Objects.Get(id).Prefab }
func (y yard) radius() int                     { return *y.Stage.Tool().Size().Voxels }

func (y yard) doubleClick(at string) {
	y.T.Helper()
	y.Play("key V\nwait 30\nclick %s\nclick %[1]s", at)
}

func (y yard) labels() (all []string) {
	for _, s := range y.Doc.History.Steps()[1:] {
		all = append(all, s.Label)
	}
	return all
}

func (y yard) selectBox(box world.Box) { y.Selection.Voxels = rig.Must(toolselection.Of(box)) }

func TestWithNoRockABrushChangesTheObjectUnderIt(t *testing.T) {
	y := openYard(t, noRock(), nil)
	before, chest := y.Hash(), y.model(y.other)
	y.OneStep("Erase sphere 1", "key R\ndrag %s %s", y.At(-33.5, 0.5, 12), y.At(-27.5, 0.5, 12))
	if y.Voxel(-31, 0, 11) != world.Air || y.Voxel(29, 0, 11) != world.Air || y.model(y.other) != chest || !strings.Contains(y.Notices.Last, "its twin follows") {
		t.Fatalf("the twin did not follow, or the chest did; it said %q", y.Notices.Last)
	}
	y.Picture("rockless")
	if y.Play("key T\nclick %s", y.At(9.5, -9.5, 0)); y.Voxel(9, -10, 0) != 5 || y.model(y.other).Voxels.Bounds().Max[0] != 10 {
		t.Fatal("a dab on the ground did not grow the nearest")
	}
	after := y.Hash()
	if y.Play("move %s\ndown\nmove %s\nkey Esc\nup", y.At(0, 0, 12), y.At(3, 0, 12)); y.Hash() != after || y.Doc.Proposing() {
		t.Fatal("a cancelled stroke stayed")
	}
	if y.Reopen(); y.Hash() != after || y.model(y.left) != y.model(y.right) || len(y.Doc.World().Layers) != 1 {
		t.Fatal("the project does not open as it was")
	}
	if y.Play("key Ctrl+Z\nkey Ctrl+Z"); y.Hash() != before {
		t.Error("undo did not bring the models back")
	}
}

func TestInAWorldThatBeganEmptyABrushChangesAnObjectAndBuildsBesideIt(t *testing.T) {
	y := openYard(t, noRock().Push(world.Layer{Name: "Sculpt"}), nil)
	if y.Play("key R\nclick %s", y.At(0.5, 0.5, 12)); y.Voxel(0, 0, 11) != world.Air {
		t.Fatalf("the chest is whole; it said %q", y.Notices.Last)
	}
	chest := y.model(y.other)
	if y.Play("key T\nclick %s", y.At(14.5, -14.5, 0)); y.Voxel(14, -15, 0) != 5 || y.model(y.other) != chest || y.Doc.World().Layers[0].Sculpt.Empty() {
		t.Error("a dab on the ground is not in the world's own layer")
	}
}

func TestDiggingAtAnObjectInACaveSaysHowToEditIt(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	if y.Play("key R\nclick %s", y.At(-29.5, -6, 0.5)); y.Steps() != 1 || !strings.Contains(y.Notices.Last, "Double-click it") {
		t.Errorf("it made %q, and said %q", y.labels(), y.Notices.Last)
	}
}

func TestWithNoRockASelectionEditsEveryModelInIt(t *testing.T) {
	y := openYard(t, noRock(), nil)
	y.selectBox(world.Box{Min: world.Pos{-40, -9, 10}, Max: world.Pos{9, 9, 20}})
	y.OneStep("Paint selection", "key Ctrl+Shift+F")
	if y.Voxel(-30, 0, 11) != 5 || y.Voxel(0, 0, 11) != 5 || y.Voxel(30, 0, 11) != 5 || y.Voxel(0, 0, 9) != 3 || y.Voxel(-15, 0, 11) != world.Air {
		t.Fatal("the paint is not on the tops of all three")
	}
	y.selectBox(world.Box{Min: world.Pos{-36, -6, 10}, Max: world.Pos{-24, 6, 12}})
	y.OneStep("Move selection", "key B\nkey Ctrl+Up\nkey Ctrl+Up\nkey Ctrl+Up\nwait 3\nkey Enter")
	if y.Voxel(30, 0, 11) != world.Air || y.Voxel(30, 0, 14) != 5 || y.Voxel(0, 0, 11) != 5 {
		t.Fatal("the lid did not rise on both crates alone")
	}
	after := y.Hash()
	y.OneStep("Make an object", "key Ctrl+J")
	if p, _ := y.Selection.Object(scene.Prefab); y.Hash() != after || y.Doc.Current().Objects.Len() != 5 || p.Name != "Crate part" || p.InWorld.At != [3]float64{-30, 0, 13} {
		t.Fatalf("the lid became %q at %v", p.Name, p.InWorld.At)
	}
}

func TestInACaveNoToolTouchesAnObject(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	top, crate := y.At(-29.5, 0.5, 12), y.model(y.left)
	if y.Play("key G\nclick %s", top); y.Steps() != 0 && y.Voxel(-30, 0, 11) != 2 {
		t.Fatal("paint coloured the crate")
	}
	if y.Play("key 0\nwait 30\nclick %s", top); !strings.Contains(y.Notices.Last, "leave “Crate” alone") {
		t.Errorf("a flood said %q", y.Notices.Last)
	}
	side := y.At(-29.5, -7.5, 0)
	y.Play("key T\nclick %s\nkey 7\nclick %[1]s\nkey R\nclick %[1]s", side)
	y.Play("key Shift+B\nclick %s\nmove %s\nclick %[2]s\nkey Esc", y.At(-42, -12, 0), y.At(-14, 12, 0))
	y.selectBox(world.Cube(world.Pos{-40, -10, -3}, 20))
	y.Play("key Ctrl+F\nkey Ctrl+H\nkey Delete")
	if y.Steps() < 7 {
		t.Fatalf("only these edits did anything: %q", y.labels())
	}
	for p := range world.Cube(world.Pos{-36, -6, 0}, 12).Positions {
		if y.Doc.View().At(p) != 2 {
			t.Fatalf("the crate has lost %v", p)
		}
	}
	if y.Voxel(-30, 0, -1) != world.Air || y.model(y.left) != crate || len(y.Doc.World().Layers) != 2 {
		t.Errorf("the rock under it stayed, its model changed, or there are %d layers", len(y.Doc.World().Layers))
	}
}

func TestWaterRunsUnderWhatStandsInIt(t *testing.T) {
	pit := world.Box{Min: world.Pos{15, -15, -8}, Max: world.Pos{45, 15, 0}}
	y := openYard(t, rig.Slab().Apply(0, world.Edit{Op: world.Erase, Shape: pit}), func(o *scene.Object) { o.Pose.At[2] = -8 })
	y.OneStep("Fill with water", "key Shift+0\nclick %s", y.At(18, 15, -1.5))
	crate := y.Voxel(30, 0, -5)
	if y.Play("key V\nclick %s\nkey Delete", y.At(30, 0, 4)); crate != 2 || y.Doc.World().Materials.At(y.Voxel(30, 0, -5)).Name != "Water" {
		t.Error("the water took the crate's place, or has a hole where it stood")
	}
}

func TestADoubleClickEditsInPlaceAndDoneLeaves(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	usual := y.radius()
	y.doubleClick(y.At(-30, 0, 12))
	aids := y.Stage.Picture.Last.Overlay
	marks := world.NewView(world.New().Push(world.Layer{Sculpt: aids.Focus}))
	if y.Selection.Editing != y.left || !aids.Dim || marks.At(world.Pos{-30, 0, 5}) != render.InFocus || aids.Focus.Bounds() != world.Cube(world.Pos{-36, -6, 0}, 12) || y.radius() != 1 {
		t.Fatalf("it is not being edited; the focus is %v; it said %q", aids.Focus.Bounds(), y.Notices.Last)
	}
	if y.Stage.Scene().Overlay != (render.Overlay{}) {
		t.Fatal("a render would be dimmed")
	}
	y.Play("key ]\nkey ]\nkey R\nclick %s\nkey T\nclick %s", y.At(-29.5, -6, 0.5), y.At(-29.5, 0.5, 12))
	if y.Voxel(-30, -6, 0) != world.Air || y.Voxel(30, -6, 0) != world.Air || y.Voxel(-30, -6, -1) != 1 || y.Voxel(30, 0, 14) != 5 {
		t.Fatal("the strokes missed a copy, or cut the floor")
	}
	if got := y.Stage.Picture.Last.Overlay.Focus.Bounds().Max[2]; got != 15 {
		t.Errorf("the focus reaches up to %d", got)
	}
	y.Play("key Shift+'")
	y.Picture("editing")
	steps := y.Steps()
	if y.Play("key G\nclick %s", y.At(0, 0, 12)); y.Steps() != steps || !strings.Contains(y.Notices.Last, "not the object being edited") {
		t.Errorf("paint on another said %q", y.Notices.Last)
	}
	y.Play("click %s", y.Control("Done", 0.5))
	if y.Selection.Editing != 0 || !y.Selection.Has(y.left) || y.Stage.Picture.Last.Overlay.Dim {
		t.Fatal("Done did not leave")
	}
	y.Picture("inspector")
	if y.Play("key Enter"); y.Selection.Editing != y.left {
		t.Fatal("Enter did not go back in")
	}
	if y.Play("key Esc\nkey R"); y.Selection.Editing != 0 || y.radius() != usual {
		t.Errorf("after Esc the radius is %d, not %d", y.radius(), usual)
	}
}

func TestADoubleClickWithABrushEntersAndLeavesNoMark(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	before, side := y.Hash(), y.At(-30, -6, 2)
	if y.Play("key T\nclick %s", side); y.Hash() == before {
		t.Fatal("the first click added no rock")
	}
	if y.Play("click %s", side); y.Selection.Editing != y.left || y.Hash() != before || len(y.Doc.History.Steps()) != 1 {
		t.Fatalf("it is not being edited, or %q stayed", y.labels())
	}
	if y.Play("click %s\nclick %[1]s", y.At(-30, 0, 12)); y.Steps() != 2 {
		t.Errorf("two quick dabs on it made %q", y.labels())
	}
}

func TestATurnedCopyIsEditedSquareAndStaysTurned(t *testing.T) {
	y := openYard(t, rig.Slab(), func(o *scene.Object) { o.Pose.Turn[2] = 40 })
	before := y.Hash()
	y.doubleClick(y.At(30, 0, 12))
	if seen := world.NewView(y.Stage.Picture.Last.World); seen.At(world.Pos{35, 5, 11}) != 2 || y.Voxel(35, 5, 11) != world.Air || y.Hash() != before || y.Steps() != 0 {
		t.Fatal("it is not shown square, or the document changed")
	}
	y.Play("key G\nclick %s", y.At(35.5, 5.5, 12))
	y.Picture("square")
	if y.Voxel(-25, 5, 11) != 5 || world.NewView(y.Stage.Picture.Last.World).At(world.Pos{35, 5, 11}) != 5 {
		t.Fatal("the paint is not on that corner")
	}
	if y.Play("key Esc"); y.Stage.Picture.Last.World != y.Doc.World() || y.Doc.Current().Objects.Get(y.right).Pose.Turn[2] != 40 {
		t.Error("it did not turn back")
	}
}

func TestUndoingTheObjectEndsItsEditing(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	y.Play("key V\nclick %s\nkey Ctrl+Alt+D\nkey Enter", y.At(0, 0, 12))
	if id := y.Selection.Editing; id == 0 || y.model(id) == y.model(y.other) {
		t.Fatal("the unique duplicate is not being edited")
	}
	if y.Play("key Ctrl+Z"); y.Selection.Editing != 0 || y.Stage.Picture.Last.Overlay.Dim {
		t.Error("an object that is gone is still being edited")
	}
}

func TestCopiesPivotsAndMergingFromTheInspector(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	before := y.Hash()
	y.Play("key V\nclick %s", y.At(-30, 0, 12))
	y.Play("move %s\nwheel -2\nwait 3", y.Control("Linked", -0.3))
	y.Play("click %s\nwait 3", y.Control("model.pivot", 0.5))
	y.Play("click %s", y.Control("Pivot at the cursor", 0.5))
	y.OneStep("Set the pivot of Crate", "click %s", y.At(-33.9, 4.1, 12))
	if all := y.Doc.Current().Objects; all.Get(y.left).Pose.At != [3]float64{-34, 4, 12} || all.Get(y.right).Pose.At != [3]float64{26, 4, 12} || !y.Selection.Has(y.left) {
		t.Fatalf("the pivot is at %v", all.Get(y.left).Pose.At)
	}
	for id, want := range map[string]float64{"pivot.middle": 6, "pivot.foot": 0} {
		if y.Do(id); y.Doc.Current().Objects.Get(y.left).Pose.At != [3]float64{-30, 0, want} {
			t.Errorf("%s is at %v", id, y.Doc.Current().Objects.Get(y.left).Pose.At)
		}
	}
	if y.Play("click %s", y.Control("Choose all 2 copies", 0.5)); len(y.Selection.Objects()) != 2 || !y.Selection.Has(y.right) {
		t.Fatalf("%d are chosen", len(y.Selection.Objects()))
	}
	if y.Do("model.unique"); y.model(y.left) == y.model(y.right) {
		t.Error("they are still linked")
	}
	if y.Do("model.merge"); y.Doc.Current().Objects.Len() != 1 || y.Hash() != before {
		t.Fatal("voxels moved, or the objects stayed")
	}
	if y.Play("key R\nclick %s", y.At(30, 0, 12)); y.Voxel(30, 0, 11) != world.Air {
		t.Error("a brush spares what was merged")
	}
}

func TestADoubleClickGoesIntoAGroup(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	y.Play("key V\nclick %s\nclick %s Shift+left\nkey Ctrl+G", y.At(-30, 0, 12), y.At(30, 0, 12))
	if y.doubleClick(y.At(33, 3, 12)); y.Selection.Editing != 0 || !y.Selection.Has(y.right) {
		t.Fatal("it did not go in by one level")
	}
	if y.doubleClick(y.At(33, 3, 12)); y.Selection.Editing != y.right {
		t.Error("it did not go on into the object")
	}
}

func TestAStrokeOnAModelIsRecoveredAfterACrash(t *testing.T) {
	y := openYard(t, noRock(), nil)
	before := y.Hash()
	y.OneStep("Erase sphere 1", "key R\ndrag %s %s", y.At(-33.5, 0.5, 12), y.At(-27.5, 0.5, 12))
	after := y.Hash()
	// A crash leaves the journal as it is on disk at that moment, with nothing closed.
	left := filepath.Join(t.TempDir(), "recovery")
	y.Doc.Session.Flush()
	if err := os.CopyFS(left, os.DirFS(filepath.Join(y.Dirs.State, "recovery"))); err != nil {
		t.Fatal(err)
	}
	y.Doc.Quit = true
	y.End()
	session, state, _, err := projects.Recover(rig.Must(projects.Recoverable(left))[0], world.NewStore(world.StoreOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Discard() }()
	d := state.Document()
	if rig.Summarise(d.World).Hash != after || world.NewView(d.World).At(world.Pos{29, 0, 11}) != world.Air || d.Objects.Get(y.left).Prefab != d.Objects.Get(y.right).Prefab {
		t.Error("the stroke or the link was lost")
	}
	if state.At != 1 || rig.Summarise(state.Steps[0].World).Hash != before {
		t.Errorf("it stands at step %d, or cannot be undone", state.At)
	}
}

func TestADoubleClickOnTheGizmoEditsTheObjectBehindIt(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	y.Play("key V\nclick %s\nwait 30", y.At(-33, 3, 12))
	y.Play("move %s\nwait 2\nclick\nclick", y.At(-30, 0, 9))
	if y.Selection.Editing != y.left || y.Steps() != 0 {
		t.Errorf("it is not being edited; the steps are %q", y.labels())
	}
}

func TestWhatIsTypedInTheFrameOfAClickGoesToTheField(t *testing.T) {
	y := openYard(t, rig.Slab(), nil)
	y.Play("key V\nclick %s\nwait 30", y.At(-33, 3, 12))
	y.Reveal(shell.InspectorPanel)
	var x, row int // the name's field is just above the position
	rig.Must(fmt.Sscan(y.Control("Position", 0), &x, &row))
	var together []input.Event
	for _, f := range rig.Playback("click %d %d\nkey Ctrl+A\nkey Delete\ntype Box\nkey Enter", x, row-31) {
		together = append(together, f.Events...)
	}
	y.Frames(together)
	y.Play("wait 30")
	if o := y.Doc.Current().Objects.Get(y.left); o == nil || o.Name != "Box" || y.Steps() != 1 {
		t.Errorf("the steps are %q", y.labels())
	}
}
