package ancestor

import (
	"math/rand/v2"
	"testing"

	"karst/scene"
	"karst/tools/merge"
	"karst/world"
	"karst/world/worldtest"
)

// A colleague paints one voxel again and again, in a layer of their own.
type colleague struct {
	*scene.History
	at world.Pos
}

func (c colleague) steps() []scene.Step { return c.Steps()[:c.At()+1] }

func (c colleague) paint(m world.MaterialID) {
	d := c.Document()
	w, name := d.World, c.at.String()
	layer := len(w.Layers)
	for i, l := range w.Layers {
		if l.Name == name {
			layer = i
		}
	}
	if layer == len(w.Layers) {
		w = w.Push(world.Layer{Name: name})
	}
	c.Commit("Paint", d.WithWorld(w.Apply(layer, world.Edit{Shape: world.Cube(c.at, 1), Material: m})))
}

func (c colleague) sees(other colleague) world.MaterialID {
	return world.NewView(c.Document().World).At(other.at)
}

func (c colleague) merge(t *testing.T, theirs []scene.Step) {
	t.Helper()
	base, err := Find(t.Context(), c.steps(), theirs)
	if err != nil {
		t.Fatal(err)
	}
	d, err := merge.Merge(t.Context(), base.Document, c.Document(), last(theirs), nil)
	if err != nil || len(d.Conflicts) > 0 {
		t.Fatalf("there are %d conflicts; %v", len(d.Conflicts), err)
	}
	if brought := Brought(c.steps(), theirs); d != c.Document() {
		c.Commit("Merge", d)
		c.NoteMerged(brought)
	}
}

func pair() (a, b colleague) {
	first := scene.NewHistory("Start", scene.New(worldtest.Blank(8)), 0).Steps()[0]
	return colleague{scene.HistoryFrom(first, 0), world.Pos{}}, colleague{scene.HistoryFrom(first, 0), world.Pos{100}}
}

// Nobody touches the other's voxel, so there is never a conflict, and each sees what the other had when they last sent their file.
func TestColleaguesWhoMergeAgainAndAgainHaveNoConflicts(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 2))
		a, b := pair()
		for round := range 8 {
			if r.IntN(2) == 0 {
				a, b = b, a
			}
			a.paint(1 + a.sees(a)%8)
			if r.IntN(3) > 0 {
				b.paint(1 + b.sees(b)%8)
			}
			ofA, ofB, sent := a.sees(a), b.sees(b), a.steps()
			a.merge(t, b.steps())
			swapped := r.IntN(2) == 0
			if swapped {
				b.merge(t, sent)
			}
			if a.sees(a) != ofA || a.sees(b) != ofB || b.sees(b) != ofB || swapped && b.sees(a) != ofA || len(a.Document().World.Layers) > 3 {
				t.Fatalf("seed %d, round %d: one has %d and %d, and the other %d and %d; want %d and %d", seed, round, a.sees(a), a.sees(b), b.sees(a), b.sees(b), ofA, ofB)
			}
		}
	}
}

func TestAMergeGoesOnFromWhatTheyHaveKept(t *testing.T) {
	a, b := pair()
	b.paint(1)
	early := b.steps()
	b.paint(2)
	a.merge(t, b.steps())
	if a.merge(t, early); a.sees(b) != 2 {
		t.Error("an older copy took back what a newer one brought")
	}
	b.Undo()
	b.paint(3)
	if base, _ := Find(t.Context(), a.steps(), b.steps()); base.Document != last(early) {
		t.Error("the base is not the last of the merged steps that they still have")
	}
	a.Undo()
	if a.merge(t, b.steps()); a.sees(b) != 3 {
		t.Error("a merge that was undone still counts")
	}
}
