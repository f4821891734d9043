package ancestor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// grown adds steps that dig, or that only change a setting. It gives the same for the same seed, and shares no memory with another call.
func grown(steps []scene.Step, seed uint64, count int) []scene.Step {
	r := rand.New(rand.NewPCG(seed, 0))
	if steps = slices.Clone(steps); steps == nil {
		steps = []scene.Step{{Label: "Start", Document: scene.New(worldtest.Blank(2))}}
	}
	for range count {
		d := steps[len(steps)-1].Document
		if r.IntN(2) == 0 {
			d = d.WithWorld(d.World.Apply(0, world.Edit{Shape: world.Cube(world.Pos{r.Int32N(9999), r.Int32N(99)}, 2), Material: 1}))
		} else {
			d = d.WithSettings(func(s *scene.Settings) { s.Playtest.Extent = 1 + r.IntN(1<<30) })
		}
		steps = append(steps, scene.Step{Label: "Edit", Document: d})
	}
	return steps
}

func TestTheBaseIsWhereTheHistoriesPart(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		shared := r.IntN(12)
		ours, theirs := grown(grown(nil, seed, shared), seed+100, r.IntN(5)), grown(grown(nil, seed, shared), seed+200, r.IntN(5))
		forgotten, theirsForgotten := r.IntN(min(shared+2, len(ours))), r.IntN(shared+1)
		ours, theirs = ours[forgotten:], theirs[theirsForgotten:]
		theirs[0].Label = "Start"
		if got, _, err := common(t.Context(), ours, theirs); got != shared-forgotten || err != nil {
			t.Errorf("seed %d: got %d, want %d; %v", seed, got, shared-forgotten, err)
		}
	}
}

func TestASideThatWentBackByHandKeepsThatChange(t *testing.T) {
	shared := grown(nil, 1, 6)
	theirs := append(slices.Clone(shared), scene.Step{Label: "Edit", Document: shared[2].Document})
	if got, _, _ := common(t.Context(), grown(shared, 2, 3), theirs); got != 6 {
		t.Errorf("the base is step %d", got)
	}
}

func TestVariantsPartWhereTheirLinesDo(t *testing.T) {
	steps := grown(nil, 1, 3)
	ids := map[string]scene.ID{}
	do := func(d *scene.Document, edits int) {
		ids[d.VariantName()] = d.VariantID()
		steps = grown(append(steps, scene.Step{Label: fmt.Sprint(len(steps)), Document: d}), uint64(len(steps)), edits)
	}
	last := func() *scene.Document { return steps[len(steps)-1].Document }
	branch := func(name string) (from *scene.Document) {
		from = last().Alone()
		d, _ := last().NewVariant(name, from)
		do(d, 3)
		return from
	}
	first := branch("A")
	inA := branch("A's own")
	do(last().SwitchVariant(0), 2)
	second := branch("B")
	for pair, want := range map[[2]string]*scene.Document{{"A", "B"}: first, {"B", "A's own"}: first, {"Main", "B"}: second, {"A's own", "A"}: inA} {
		own := OfVariant(t.Context(), steps, ids[pair[0]])
		if i, _, _ := common(t.Context(), own, OfVariant(t.Context(), steps, ids[pair[1]])); i < 0 || !own[i].Same(want) {
			t.Errorf("%q part at step %d of %d", pair, i, len(own))
		}
	}
}
