package objects

import (
	"context"
	"errors"
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
	"karst/world/layers"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func do(p Plan) *scene.Document { return must(p.Do(ctx, nil)) }

func place(d *scene.Document, placements ...world.Placement) (*scene.Document, []scene.ID) {
	var fresh []scene.Object
	for _, p := range placements {
		fresh = append(fresh, scene.NewPrefab(p))
	}
	plan := Add(d, fresh...)
	return do(plan), plan.Made
}

func TestLayersOfPrefabs(t *testing.T) {
	dot := world.Placement{Prefab: scenetest.Voxels{{}: 1}.Prefab("dot")}
	d, first := place(scene.New(scenetest.RockWorld(scenetest.Box(0, 0, -1, 1, 1, 0))), dot)
	d, second := place(d, dot)
	w, layer := d.World, d.Objects.Get(first[0]).Layer
	if len(w.Layers) != 2 || w.Layers[1].Name != "Prefabs" || d.Objects.Get(second[0]).Layer != layer {
		t.Fatalf("got the layers %v", w.Layers)
	}
	if do(SetPose(d, first[0], scene.PoseOf(dot))) != d {
		t.Error("a move to the same place made a new document")
	}
	baked, _, _ := layers.Bake(ctx, w, layer, world.Box{}, nil)
	scenetest.Same(t, "baked layer", scenetest.Read(baked), scenetest.Read(w))
	if err := SetPose(d.WithWorld(baked), first[0], scene.PoseOf(dot)).Err(); !errors.Is(err, ErrGone) || !baked.Layers[1].TakesStrokes() {
		t.Errorf("moving a baked prefab gave %v", err)
	}
	if again, _ := place(d.WithWorld(must(layers.SetHidden(w, layer, true))), dot); len(again.World.Layers) != 3 {
		t.Error("a prefab went into a hidden layer")
	}
	if d = do(Remove(do(Remove(d, second...)), first...)); len(d.World.Layers) != 1 {
		t.Error("the emptied layer stayed")
	}
}

// row returns a document whose one layer has n dots, which lie on each other if step is 0.
func row(n, step int32) (*scene.Document, []scene.ID) {
	dot := &world.Prefab{Voxels: scenetest.Block(scenetest.Box(0, 0, 0, 1, 1, 1), 1)}
	var dots []world.Placement
	for i := range n {
		dots = append(dots, world.Placement{Prefab: dot, At: world.Pos{i * step, 0, 0}})
	}
	return place(scene.New(world.New()), dots...)
}

func TestLocksRefuse(t *testing.T) {
	d, ids := row(3, 5)
	grouping := Group(d, ids[:2])
	d, group, first := do(grouping), grouping.Made, ids[:1]
	shift := scene.PoseAt([3]float64{1, 2, 3})
	for what, locked := range map[string]*scene.Document{
		"object": do(SetLocked(d, first, true)), "group": do(SetLocked(d, group, true)), "layer": d.WithWorld(must(layers.SetLocked(d.World, d.World.Layers[0].ID, true))),
	} {
		refused := func(gesture string, got *scene.Document, err error) {
			if got != locked || !errors.Is(err, ErrLocked) && !errors.Is(err, layers.ErrLocked) {
				t.Errorf("with the %s locked, %s gave %v", what, gesture, err)
			}
		}
		for gesture, plan := range map[string]Plan{
			"remove": Remove(locked, first...), "move": SetPose(locked, first[0], shift), "move the group": Transform(locked, group, shift), "remove the group": Remove(locked, group...),
			"edit": Edit(locked, first, func(o *scene.Object) error { return o.Set("mode", "carve") }),
		} {
			got, err := plan.Do(ctx, nil)
			refused(gesture, got, err)
		}
		got, err := Bake(ctx, locked, first[0], nil)
		refused("bake", got, err)
		if hidden := do(SetHidden(do(Rename(locked, first[0], "Own")), first, true)); len(scenetest.Read(hidden.World)) != 2 {
			t.Errorf("with the %s locked, hiding leaves %v", what, scenetest.Read(hidden.World))
		}
	}
	locked := do(SetLocked(d, group, true))
	for i, plan := range []Plan{Reparent(locked, first, 0), Reparent(locked, ids[2:], group[0]), Ungroup(locked, group)} {
		if !errors.Is(plan.Err(), ErrLocked) {
			t.Errorf("regrouping %d gave %v", i, plan.Err())
		}
	}
	if Reparent(d, group, first[0]).Err() == nil {
		t.Error("a group went inside what is in it")
	}
	d = must(Bake(ctx, d, ids[0], nil))
	d = d.WithWorld(must(layers.SetLocked(d.World, d.World.Layers[0].ID, true)))
	if after := must(Bake(ctx, d, ids[1], nil)); after.World.Layers[0].Sculpt != d.World.Layers[0].Sculpt {
		t.Error("a prefab was baked into a locked layer")
	}
}

func TestPrefabsThatGoDuringASoloLeaveItRight(t *testing.T) {
	for _, step := range []int32{0, 5} {
		d, ids := row(3, step)
		layer := d.World.Layers[0].ID
		w := must(Bake(ctx, d.WithWorld(must(layers.Solo(must(layers.SetHidden(d.World, layer, true)), layer))), ids[1], nil)).World
		if soloed := slices.DeleteFunc(slices.Clone(w.Layers), func(l world.Layer) bool { return !l.Solo }); len(soloed) != 1 {
			t.Errorf("%d layers are soloed", len(soloed))
		}
		if shown := scenetest.Read(layers.EndSolo(w)); len(shown) > 0 {
			t.Errorf("after the solo, %v of a hidden layer shows", shown)
		}
	}
	ground := scenetest.RockWorld(scenetest.Box(0, 0, -1, 4, 4, 0))
	d, ids := place(scene.New(ground), world.Placement{Prefab: &world.Prefab{Voxels: scenetest.Block(scenetest.Box(0, 0, 0, 1, 1, 1), 1)}})
	d = d.WithWorld(must(layers.Solo(d.World, d.World.Layers[1].ID)))
	scenetest.Same(t, "the last of a soloed layer removed", scenetest.Read(do(Remove(d, ids...)).World), scenetest.Read(ground))
}

func TestPickFindsTheOwner(t *testing.T) {
	cube := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 4, 4, 4), 1).Prefab("cube")
	d, ids := place(scene.New(scenetest.RockWorld(scenetest.Box(-20, -20, -20, 20, 20, 0))),
		world.Placement{Prefab: cube}, world.Placement{Prefab: cube, At: world.Pos{2, 0, 0}},
		world.Placement{Prefab: cube, At: world.Pos{10, 0, -4}, Mode: world.Carve})
	w, top := d.World.StrokeLayer()
	w = w.Apply(top, world.Edit{Op: world.Add, Shape: scenetest.Box(0, 1, 3, 1, 2, 4), Material: 2})
	w = w.Apply(top, world.Edit{Op: world.Paint, Shape: scenetest.Box(0, 2, 3, 1, 3, 4), Material: 2})
	for cell, want := range map[world.Pos]int{{0, 0, 3}: 0, {3, 0, 3}: 1, {11, 1, -5}: 2, {0, 1, 3}: -1, {0, 2, 3}: 0, {-5, 0, -1}: -1} {
		got, ok := Pick(d.WithWorld(w), world.Hit{Cell: cell, Normal: world.Pos{0, 0, 1}})
		if ok != (want >= 0) || ok && got.ID != ids[want] {
			t.Errorf("at %v picked %v, %v; want prefab %d", cell, got, ok, want)
		}
	}
}
