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

// BenchmarkAgain follows one more dig, in documents that differ by 1,000 already.
func BenchmarkAgain(b *testing.B) {
	old := scene.New(worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{0, 0, -64}, Max: world.Pos{4096, 4096, 0}}, Material: 1}))
	dug := func(d *scene.Document, i int32) *scene.Document {
		return d.WithWorld(d.World.Apply(0, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{i%32*128 + 32, i/32*128 + 32}, Radius: 20}}))
	}
	now := old
	for i := range int32(1000) {
		now = dug(now, i)
	}
	first, next := must(Diff(b.Context(), old, now, nil)), dug(now, 1000)
	for name, last := range map[string]*Difference{"afresh": nil, "following": first} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(last.Again(b.Context(), old, next, nil))
			}
		})
	}
}
