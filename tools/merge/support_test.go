package merge

import (
	"context"
	"flag"
	"maps"
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/world"
	"karst/world/layers"
)

var seeds = flag.Int("seeds", 6, "how many random merges each property is tried on")

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var box = scenetest.Box

// The materials of [ground].
const (
	rock world.MaterialID = 1 + iota
	clay
	moss
	spare
)

// stage is all of [ground] that tests look at. It has the corner of eight chunks in it.
var stage = box(-16, -16, -12, 16, 16, 12)

// ground returns rock up to the height of 0, under an empty layer for strokes.
func ground() *scene.Document {
	table := world.Materials{{Name: "air"}, world.Plain("rock", 90, 90, 90), world.Plain("clay", 150, 90, 40), world.Plain("moss", 20, 140, 30), world.Plain("spare", 1, 2, 3)}
	w := world.New().WithMaterials(table).Push(world.Layer{Name: "Rock", Sculpt: scenetest.Block(box(-16, -16, -12, 16, 16, 0), rock)})
	return scene.New(w.Push(world.Layer{Name: "Sculpt"}))
}

func stroke(d *scene.Document, op world.Op, shape world.Shape, id world.MaterialID) *scene.Document {
	w, top := d.World.StrokeLayer()
	return d.WithWorld(w.Apply(top, world.Edit{Op: op, Shape: shape, Material: id}))
}

func dig(d *scene.Document, shape world.Shape) *scene.Document {
	return stroke(d, world.Erase, shape, rock)
}

func fill(d *scene.Document, shape world.Shape, id world.MaterialID) *scene.Document {
	return stroke(d, world.Add, shape, id)
}

func newLayer(d *scene.Document, name string) *scene.Document {
	return d.WithWorld(d.World.Push(world.Layer{Name: name}))
}

// fillNew fills with a material that the document gains, unless it has it.
func fillNew(d *scene.Document, shape world.Shape, m world.Material) *scene.Document {
	table, id, _ := d.World.Materials.Intern(m)
	return fill(d.WithWorld(d.World.WithMaterials(table)), shape, id)
}

func withLayer(d *scene.Document, name string, change func(*world.Layer)) *scene.Document {
	i := slices.IndexFunc(d.World.Layers, func(l world.Layer) bool { return l.Name == name })
	l := d.World.Layers[i]
	change(&l)
	return d.WithWorld(d.World.WithLayer(i, l))
}

func idOf(d *scene.Document, name string) world.LayerID {
	return d.World.Layers[slices.IndexFunc(d.World.Layers, func(l world.Layer) bool { return l.Name == name })].ID
}

func withoutLayer(d *scene.Document, name string) *scene.Document {
	return d.WithWorld(must(layers.Delete(d.World, idOf(d, name))))
}

func layerNames(d *scene.Document) (names []string) {
	for _, l := range d.World.Layers {
		names = append(names, l.Name)
	}
	return names
}

func named(k *scene.Kind, name string, at ...float64) scene.Object {
	o := k.New([3]float64(append(at, 0, 0, 0)))
	o.Name = name
	return o
}

func put(d *scene.Document, all ...scene.Object) *scene.Document { return must(d.Put(all...)) }

func get(d *scene.Document, name string) *scene.Object {
	o, _ := d.Objects.Find(name)
	return o
}

func edit(d *scene.Document, name string, change func(*scene.Object)) *scene.Document {
	o := *get(d, name)
	change(&o)
	return put(d, o)
}

func set(d *scene.Document, name, key, text string) *scene.Document {
	return edit(d, name, func(o *scene.Object) { must(0, o.Set(key, text)) })
}

func move(d *scene.Document, name string, at ...float64) *scene.Document {
	return edit(d, name, func(o *scene.Object) { o.Pose.At = [3]float64(at) })
}

func remove(d *scene.Document, name string) *scene.Document {
	return must(objects.Remove(d, get(d, name).ID).Do(ctx, nil))
}

func reparent(d *scene.Document, name, parent string) *scene.Document {
	return must(objects.Reparent(d, []scene.ID{get(d, name).ID}, get(d, parent).ID).Do(ctx, nil))
}

func crate(id world.MaterialID) *world.Prefab {
	return &world.Prefab{Name: "crate", ID: 7, Voxels: scenetest.Block(box(0, 0, 0, 4, 4, 4), id)}
}

func place(d *scene.Document, name string, model *world.Prefab, at ...float64) *scene.Document {
	o := named(scene.Prefab, name, at...)
	o.Prefab = model
	return put(d, o)
}

// carveModel edits the model of an object, and so all its linked copies.
func carveModel(d *scene.Document, name string, e world.Edit) *scene.Document {
	old := get(d, name).Prefab
	next := objects.WithVoxels(old, 0, old.Voxels.Apply(e))
	var copies []scene.Object
	for _, id := range objects.Copies(d.Objects, old) {
		o := *d.Objects.Get(id)
		o.Prefab = next
		copies = append(copies, o)
	}
	return put(d, copies...)
}

// dense is the plain twin of a world: the name of each solid voxel's material.
type dense map[world.Pos]string

func denseOf(d *scene.Document) dense {
	all := dense{}
	for p, id := range scenetest.Read(d.World) {
		all[p] = d.World.Materials[id].Name
	}
	return all
}

func sameVoxelsAs(t *testing.T, what string, d *scene.Document, want dense) {
	t.Helper()
	got := denseOf(d)
	for _, side := range []dense{got, want} {
		for p := range side {
			if got[p] != want[p] {
				t.Fatalf("%s: voxel %v is %q, want %q", what, p, got[p], want[p])
			}
		}
	}
}

// merged returns the twin's merge, with ours where the sides clash, and those voxels.
func (old dense) merged(own, other dense) (all dense, clashing map[world.Pos]bool) {
	all, clashing = maps.Clone(own), map[world.Pos]bool{}
	for _, side := range []dense{old, other} {
		for p := range side {
			switch {
			case other[p] == old[p] || other[p] == own[p]:
			case own[p] != old[p]:
				clashing[p] = true
			case other[p] == "":
				delete(all, p)
			default:
				all[p] = other[p]
			}
		}
	}
	return all, clashing
}

func titles(d *scene.Document) (all []string) {
	for _, c := range Outstanding(d) {
		all = append(all, c.Title)
	}
	return all
}

// clean merges both ways round, and wants no conflict and the same voxels from each.
func clean(t *testing.T, old, own, other *scene.Document) *scene.Document {
	t.Helper()
	d, back := must(Merge(ctx, old, own, other, nil)), must(Merge(ctx, old, other, own, nil))
	if found := append(titles(d), titles(back)...); len(found) > 0 {
		t.Fatalf("there are conflicts: %q", found)
	}
	sameVoxelsAs(t, "the other way round", back, denseOf(d))
	return d
}

// disputed merges, wants just some conflicts, and returns the result with each side of them.
func disputed(t *testing.T, old, own, other *scene.Document, want ...string) (mine, yours *scene.Document) {
	t.Helper()
	d := must(Merge(ctx, old, own, other, nil))
	if !slices.Equal(titles(d), want) {
		t.Fatalf("the conflicts are %q, want %q", titles(d), want)
	}
	mine, yours = must(Resolve(ctx, d, Mine)), must(Resolve(ctx, d, Theirs))
	if !alike(mine, must(Resolve(ctx, d, AsItIs))) {
		t.Fatalf("the merge did not leave mine in place: %+v", must(Diff(ctx, d, mine, nil)).Changes)
	}
	if len(titles(mine))+len(titles(yours)) > 0 {
		t.Fatal("a conflict is left")
	}
	return mine, yours
}

// equalTo wants no difference between two documents.
func equalTo(t *testing.T, got, want *scene.Document) {
	t.Helper()
	if d := must(DiffVariants(ctx, want, got, nil)); !d.Empty() {
		t.Fatalf("it differs by %v and %+v", d.Counts, d.Changes)
	}
}
