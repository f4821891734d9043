package merge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

func TestADifferenceThatFollowsEditsIsTheOneMadeAfresh(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	a := scene.New(worldtest.Blank(3).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-50, -50, -100}, 100), Material: 1}))
	steps := []*scene.Document{a}
	var last *Difference
	for i := range 60 {
		b := steps[len(steps)-1]
		switch w, top := b.World.StrokeLayer(); r.IntN(10) {
		case 0:
			b = steps[r.IntN(len(steps))]
		case 1:
			b = b.WithWorld(w.Push(world.Layer{Name: "More"}))
		case 2:
			b = b.WithWorld(layers.Remove(w.Push(world.Layer{Name: "Spare"}), w.Layers[top].ID))
		default:
			at := world.Pos{r.Int32N(140) - 70, r.Int32N(140) - 70, r.Int32N(20) - 10}
			b = b.WithWorld(w.Apply(top, world.Edit{Op: world.Op(r.IntN(3)), Shape: world.Sphere{Centre: at, Radius: 9}, Material: 2}))
		}
		got, err := last.Again(t.Context(), a, b, nil)
		want, _ := Diff(t.Context(), a, b, nil)
		if err != nil || got.Counts != want.Counts || !slices.Equal(got.Places, want.Places) || !got.Voxels.Equal(want.Voxels) {
			t.Fatalf("after edit %d it has %v, want %v; %v", i, got.Places, want.Places, err)
		}
		steps, last = append(steps, b), got
	}
}
