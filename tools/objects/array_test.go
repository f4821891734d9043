package objects

import (
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
)

func TestACopyBecomesAnArrayAndThatItsCopies(t *testing.T) {
	do := func(p Plan) *scene.Document {
		t.Helper()
		d, err := p.Do(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	ell := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 4, 1, 5), 1).Fill(scenetest.Box(0, 0, 0, 1, 6, 1), 2).Prefab("ell")
	first := world.Placement{Prefab: ell, At: world.Pos{7, 8, 9}, Turn: [3]float64{2: 90}, Mirror: [3]bool{true}}
	o, over := scene.NewPrefab(first), scene.NewPrefab(world.Placement{Prefab: scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 9, 9, 2), 3).Prefab("over"), At: world.Pos{3, 0, 9}})
	blank, parts := scene.New(world.New()), []scene.Object{scene.Light.New([3]float64{1, 0, 8})}
	d := do(MakeArray(do(Add(blank, o, over).Furnishing(parts, o.ID)), o.ID))

	var singly []scene.Object
	for i := range int32(3) { // mirrored and turned, its own X is the world's -Y
		each := first
		each.At[1] -= 7 * i
		singly = append(singly, scene.NewPrefab(each))
	}
	want := do(Add(blank, append(singly, over)...).Furnishing(parts, singly[0].ID, singly[1].ID, singly[2].ID))
	broken := do(BreakArray(d, o.ID))
	for name, got := range map[string]*scene.Document{"the array": d, "its copies": broken} {
		scenetest.Same(t, name, scenetest.Read(got.World), scenetest.Read(want.World))
		if !slices.EqualFunc(got.Lamps(), want.Lamps(), func(a, b world.Lamp) bool { return a.At == b.At }) || len(got.World.Layers) != 1 {
			t.Errorf("%s has the lights %v, in %d layers", name, got.Lamps(), len(got.World.Layers))
		}
	}
	if broken.Objects.Count(scene.Array) != 0 || broken.Objects.CountChildren(o.ID) != 3 {
		t.Error("it is not a group of three")
	}
}
