package prefab

import (
	"testing"

	"karst/scene"
	"karst/tools/objects"
	"karst/vox"
	"karst/world"
)

func TestANestedPrefabStaysAnObject(t *testing.T) {
	d, arch := furnish(t, scene.New(world.New()), builtinNamed("arch"), world.Pos{})
	for i, turn := range []float64{0, 30} {
		var id scene.ID
		d, id = furnish(t, d, builtinNamed("torch"), world.Pos{int32(30 * i)})
		torch := *d.Objects.Get(id)
		torch.Parent, torch.Pose.Turn[2] = arch, turn
		d = must(d.WithObjects(t.Context(), d.Objects.With(torch), nil))
	}
	want := summary(t, d.World).Hash
	expect := func(what string, d *scene.Document, prefabs int) {
		t.Helper()
		if got := d.Objects.Count(scene.Prefab); got != prefabs || len(d.Lamps()) != 2 || summary(t, d.World).Hash != want {
			t.Fatalf("%s there are %d prefabs and %d lights, or other voxels", what, got, len(d.Lamps()))
		}
	}
	place := func(m *Model, at world.Pos) (*scene.Document, scene.ID) {
		d, p, parts, err := m.AdoptFor(scene.New(world.New()), scene.Prefab)
		check(t, err)
		o := scene.NewPrefab(world.Placement{Prefab: p, At: at})
		return must(objects.Add(d, o).Furnishing(parts, o.ID).Do(t.Context(), nil)), o.ID
	}
	folder := t.TempDir()
	gate := must(Load(t.Context(), saveAs(t, must(OfCopy(t.Context(), d, d.Objects.Get(arch))), folder, "gate")))
	placed, id := place(gate, world.Pos{})
	expect("placed,", placed, 3)
	models := map[*world.Prefab]int{}
	for o := range placed.Objects.Children(id) {
		models[o.Prefab]++
	}
	if len(models) != 2 || models[nil] != 2 || must(gate.Refresh(placed)) != placed || !gate.IsPlacedIn(placed) || !gate.Equal(must(Load(t.Context(), gate.Source))) {
		t.Errorf("the torches are not linked children, or the same version makes a change: %v", models)
	}
	expect("in the copy that it was saved from,", must(gate.Give(d, arch)), 3)
	again := must(Save(t.Context(), must(OfCopy(t.Context(), placed, placed.Objects.Get(id))), gate.Source, true))
	expect("saved again,", must(again.Refresh(placed)), 3)
	flat, _ := furnish(t, scene.New(world.New()), gate, world.Pos{})
	expect("as voxels,", flat, 1)

	grouped := must(objects.Add(d, scene.Marker.New([3]float64{})).Do(t.Context(), nil))
	camp := must(Load(t.Context(), saveAs(t, must(OfObjects(t.Context(), grouped, []scene.ID{arch, must(grouped.Objects.Find("Marker")).ID})), folder, "camp")))
	several, _ := place(camp, d.World.Region().Min.Sub(camp.Bounds.Min))
	expect("saved with another object,", several, 3)

	must(must(vox.Plan(t.Context(), world.NewView(gate.World()), vox.ExportOptions{})).Write(t.Context(), gate.Source, nil))
	after := must(must(Load(t.Context(), gate.Source)).Refresh(placed))
	if after.Objects.Count(scene.Prefab) != 1 || summary(t, after.World).Voxels != summary(t, d.World).Voxels {
		t.Error("once another program has saved it, the torches are there twice or not at all")
	}
}

func TestAModelOfSeveralFramesKeepsThemUntilItIsGivenAnother(t *testing.T) {
	post, rope := builtinNamed("post"), builtinNamed("rope")
	d, id := furnish(t, scene.New(world.New()), post, world.Pos{})
	o := *d.Objects.Get(id)
	animated := *o.Prefab
	animated.Edited, animated.Later = true, []*world.Prefab{{From: 2, Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 2), Material: 1})}}
	o.Prefab = &animated
	d = must(must(d.Put(o)).AtFrame(t.Context(), 2))
	if must(post.Refresh(d)) != d || summary(t, d.World).Voxels != 8 {
		t.Fatal("its file took its frames")
	}
	for _, m := range []*Model{post, rope} {
		given := must(m.Give(d, id))
		for _, frame := range []int{2, 0} {
			if at := must(given.AtFrame(t.Context(), frame)); summary(t, at.World).Hash != summary(t, m.World()).Hash || at.Objects.Get(id).ModelFrame != 0 {
				t.Errorf("at frame %d it is not a %s", frame, m.Name)
			}
		}
	}
}
