package prefabs

import (
	"math"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/world"
)

// choose clicks a tile of the library, with a button as a script names it.
func (r *bench) choose(name, button string) {
	r.T.Helper()
	r.e.query = name
	r.Reveal("Prefabs")
	r.Play("click %s %s", r.Control(name, 0.5), button)
}

func (r *bench) typeInto(row, text string) {
	r.T.Helper()
	r.ScrollTo(row)
	r.Play("click %s Ctrl+left\nwait 2\ntype %s\nkey Enter", r.Control(row, 0.5), text)
}

func TestARopeBridgeIsLaidAcrossAChasmAndWalked(t *testing.T) {
	r := newBench(t, rig.Options{})
	chasm := rig.Slab().Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-50, -100, -40}, Max: world.Pos{50, 100, 0}}})
	r.Open(scene.New(chasm), [3]float64{-35, -135, 65}, [3]float64{0, 0, -5})
	crosses := func() bool {
		return rig.Must(reach.Reachable(t.Context(), r.Doc.View(), reach.Person, world.Pos{-80, 0, 0}, world.Pos{80, 0, 0}, world.Box{})).Reachable
	}
	if crosses() {
		t.Fatal("there is no chasm")
	}
	west, east := r.At(-52.5, 0.5, 0), r.At(52.5, 0.5, 0)
	r.Play("key Shift+P")
	r.choose("Plank", "left")
	if r.Play("click %s\nmove %s\nkey Esc", west, east); r.Doc.Shown().Objects.Len() != 0 || r.Doc.ShownWorld() != r.Doc.World() {
		t.Fatal("Esc left an array that had only one click")
	}
	r.OneStep("Lay Plank array", "click %s\nmove %s\nwait 2\nclick %[2]s", west, east)
	deck := r.OneStep("Sag of Plank array", "drag %s %s", r.At(-0.5, 0, 0), r.At(-0.5, 0, -12))
	if p, _ := r.Selection.Object(scene.Array); math.Abs(p.Get("sag").Number()-12) > 1 || len(scene.PosesOf(p)) != 29 {
		t.Fatalf("the deck sags by %v, and has %d planks", p.Get("sag"), len(scene.PosesOf(p)))
	}
	r.Picture("bridge-deck")
	r.choose("Rope", "left")
	r.Unfold("Rows, turns and more")
	r.typeInto("Rows", "2")
	r.typeInto("Lift", "9")
	r.OneStep("Lay Rope array", "click %s\nclick %s", west, east)
	r.choose("Post", "left")
	r.typeInto("Lift", "0")
	r.typeInto("Spacing", "250")
	r.OneStep("Lay Post array", "click %s\nclick %s", west, east)
	r.Picture("bridge")
	if all := r.Doc.Current().Objects; !crosses() || all.Count(scene.Array) != 3 || len(r.Doc.World().Layers) != len(deck.World.Layers) {
		t.Fatalf("the bridge of %d arrays cannot be crossed, or has many layers", all.Count(scene.Array))
	}
	if left := rig.Must(reach.Survey(t.Context(), r.Doc.View(), reach.Person, world.Pos{-80, 0, 0}, world.Box{}, nil)).Islands; len(left) > 1 {
		t.Errorf("%d pieces float: %+v", len(left), left)
	}
	want := r.Hash()
	if r.Reopen(); r.Hash() != want {
		t.Error("it opens with other voxels")
	}
}

func TestAnArraysPointsAreDraggedInsertedAndRemoved(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.choose("Torch", "left")
	r.Play("click %s", r.At(-39.5, 0.5, 0))
	r.Do("array.make")
	points := func() [][3]float64 {
		p, _ := r.Selection.Object(scene.Array)
		var all [][3]float64
		for _, point := range scene.PointsOf(p) {
			all = append(all, point)
		}
		return all
	}
	end := points()[1]
	r.OneStep("Move a point of Torch", "drag %s %s", r.At(end[0], end[1], 0), r.At(60, 0, 0))
	r.OneStep("Move a point of Torch", "drag %s %s", r.At(-15, 0, 0), r.At(-15, 40, 0))
	r.OneStep("Lengthen Torch", "click %s Shift+left", r.At(60.5, -49.5, 0))
	r.Picture("array-points")
	if got := points(); len(got) != 4 || got[1][1] != 40 || got[2] != [3]float64{60, 0, 0} || got[3] != [3]float64{60, -50, 0} {
		t.Fatalf("its points are %v", got)
	}
	r.OneStep("Remove a point of Torch", "key Delete")
	want, lamps := r.Hash(), len(r.Doc.Current().Lamps())
	if r.Do("array.break"); r.Hash() != want || lamps < 10 || len(r.placed()) != lamps || r.Doc.Current().Objects.Count(scene.Light) != lamps {
		t.Errorf("%d lights became %d torches", lamps, len(r.placed()))
	}
}

func TestAnArrayIsBrokenWhileItIsBeingLaid(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.Play("key Shift+P")
	r.choose("Post", "left")
	r.Play("click %s", r.At(-39.5, 0.5, 0))
	for o := range r.Doc.Shown().Objects.OfKind(scene.Array) {
		r.Doc.Commit("Break up", rig.Must(objects.BreakArray(r.Doc.Shown(), o.ID).Do(t.Context(), nil)))
	}
	r.Play("move %s\nwait 2", r.At(20.5, 20.5, 0))
	if d := r.Doc.Shown(); d.Objects.Count(scene.Array) != 0 || d.Objects.Count(scene.Prefab) == 0 || r.Stage.Tool().HoldsProposal() {
		t.Errorf("there are %d arrays and %d prefabs, or the tool goes on", d.Objects.Count(scene.Array), d.Objects.Count(scene.Prefab))
	}
}
