package workpiece_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/brush"
	"karst/tools/objects"
	"karst/tools/selection"
	"karst/tools/workpiece"
	"karst/world"
	"karst/world/layers"
	"karst/world/worldtest"
)

var ctx = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type voxels = map[world.Pos]world.MaterialID

func voxelsOf(w *world.World) voxels {
	all, v := voxels{}, world.NewView(w)
	for key := range v.Keys(world.Everywhere, 0) {
		for i, b := range v.Chunk(key).Bricks {
			for p := range b.Solid().Positions {
				all[key.Corner().Add(world.BrickCorner(i)).Add(p)] = b.At(p)
			}
		}
	}
	return all
}

// chair has no symmetry, so that a wrong mapping shows.
func chair() *world.Prefab {
	s := world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Min: world.Pos{-3, -5, 0}, Max: world.Pos{6, 4, 3}}, Material: 2})
	return &world.Prefab{Name: "Chair", ID: 7, Source: "chair.vox", Voxels: s.Apply(world.Edit{Shape: world.Box{Min: world.Pos{-3, 2, 3}, Max: world.Pos{2, 4, 12}}, Material: 3})}
}

func squarePose(r *rand.Rand, model *world.Prefab, x int32) world.Placement {
	p := world.Placement{Prefab: model, At: world.Pos{x + r.Int32N(9), 60 + r.Int32N(9), r.Int32N(9) - 4}}
	for axis := range 3 {
		p.Turn[axis], p.Mirror[axis] = 90*float64(r.IntN(4)), r.IntN(2) == 0
	}
	return p
}

func rockless(all ...scene.Object) *scene.Document {
	return must(scene.New(world.New().WithMaterials(worldtest.Materials(8))).Put(all...))
}

func apply(p *workpiece.Piece, e world.Edit) *scene.Document {
	return must(p.Result(ctx, p.View.World.Apply(p.Layer, e)))
}

func hit(cell world.Pos) workpiece.Aim {
	return workpiece.At(world.Hit{Cell: cell, Normal: world.Pos{2: 1}})
}

// The twin is the same brush on plain voxels.
func TestABrushOnAModelDoesWhatItDoesToPlainVoxels(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 18 {
		model := chair()
		at, twinAt := squarePose(r, model, 58), squarePose(r, model, -100)
		o, twin := scene.NewPrefab(at), scene.NewPrefab(twinAt)
		d := rockless(o, twin)
		piece := must(workpiece.Model(d, o.ID))
		plain := worldtest.Blank(8).WithLayer(0, world.Layer{ID: 1, Sculpt: must(stamp.Over(world.Sculpt{}, at))})
		b := brush.Default(brush.Ops()[round%9])
		b.Radius, b.Coat, b.From = 3, brush.Plain(5), 2
		onModel, onPlain := must(brush.NewStroke(brush.Target{View: piece.View, Layer: piece.Layer}, b)), must(brush.NewStroke(brush.Target{View: world.NewView(plain)}, b))
		var silhouette workpiece.Silhouette
		for range 3 {
			to := at.At.Add(world.Pos{r.Int32N(9) - 4, r.Int32N(9) - 4, r.Int32N(9) - 4})
			must(onModel.To(ctx, to, nil))
			must(onPlain.To(ctx, to, nil))
			next := must(piece.Result(ctx, onModel.World()))
			p, _ := next.Objects.Lookup(o.ID)
			want := voxelsOf(onPlain.World())
			silhouette = must(silhouette.Following(ctx, p, 1))
			if !maps.EqualFunc(voxelsOf(world.New().Push(world.Layer{Sculpt: silhouette.Marks})), want, func(mark, _ world.MaterialID) bool { return mark == 1 }) {
				t.Fatalf("%v: the silhouette is not the model's", b.Op)
			}
			twinAt.Prefab = p.Prefab
			maps.Copy(want, voxelsOf(world.New().Push(world.Layer{Sculpt: must(stamp.Over(world.Sculpt{}, twinAt))})))
			if !maps.Equal(voxelsOf(next.World), want) || next.Objects.Get(twin.ID).Prefab != p.Prefab {
				t.Fatalf("%v on %+v differs from the same on plain voxels", b.Op, at)
			}
			if next != d && (p.Prefab.ID != 7 || !p.Prefab.Edited) {
				t.Fatalf("the model became %+v", p.Prefab)
			}
		}
	}
}

func TestOnlyThePresentFrameChangesAndItsCanvasGrows(t *testing.T) {
	model, later := chair(), chair()
	later.From, later.Canvas, model.Later = 5, world.Cube(world.Pos{-8, -8, 0}, 16), []*world.Prefab{later}
	o := scene.NewPrefab(world.Placement{Prefab: model})
	d := must(rockless(o).AtFrame(ctx, 6))
	got := apply(must(workpiece.Model(d, o.ID)), world.Edit{Shape: world.Cube(world.Pos{20, 0, 0}, 1), Material: 4}).Objects.Get(o.ID).Prefab
	if want := (world.Box{Min: world.Pos{-8, -8, 0}, Max: world.Pos{21, 8, 16}}); got.Voxels != model.Voxels || got.Later[0].Canvas != want || got.Later[0].From != 5 || model.Later[0] != later {
		t.Errorf("got %+v, and then %+v", got, got.Later[0])
	}
}

func TestAModelCanBeEmptiedAndDrawnAgain(t *testing.T) {
	o := scene.NewPrefab(world.Placement{Prefab: chair()})
	d := apply(must(workpiece.Model(rockless(o), o.ID)), world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{-20, -20, -20}, 40)})
	d = apply(must(workpiece.For(d, workpiece.Choice{}, hit(world.Pos{9, 9, -1}))), world.Edit{Shape: world.Cube(world.Pos{9, 9, 0}, 1), Material: 4})
	if got := voxelsOf(d.World); !maps.Equal(got, voxels{{9, 9, 0}: 4}) || d.Objects.Len() != 1 {
		t.Errorf("%d voxels are left", len(got))
	}
}

func TestAStrokeGoesToTheObjectUnderItOrTheNearest(t *testing.T) {
	a, b := scene.NewPrefab(world.Placement{Prefab: chair()}), scene.NewPrefab(world.Placement{Prefab: chair(), At: world.Pos{40}})
	turned := scene.NewPrefab(world.Placement{Prefab: chair(), At: world.Pos{200}, Turn: [3]float64{2: 30}})
	d := rockless(a, b, turned)
	for cell, want := range map[world.Pos]scene.ID{{0, 0, 1}: a.ID, {40, 0, 1}: b.ID, {15, 9, -1}: a.ID, {28, 9, -1}: b.ID} {
		if got := must(workpiece.For(d, workpiece.Choice{}, hit(cell))).Object.ID; got != want {
			t.Errorf("a stroke at %v went to the other", cell)
		}
	}
	if _, err := workpiece.For(d, workpiece.Choice{}, hit(world.Pos{200, 0, 1})); err == nil || !strings.Contains(err.Error(), "double-click") {
		t.Errorf("a turned copy: %v", err)
	}
	locked := must(objects.SetLocked(d, []scene.ID{a.ID}, true).Do(ctx, nil))
	if _, err := workpiece.For(locked, workpiece.Choice{}, hit(world.Pos{0, 0, 1})); !errors.Is(err, objects.ErrLocked) {
		t.Errorf("a locked copy: %v", err)
	}
	piece := must(workpiece.Model(d, a.ID))
	if _, err := piece.Result(ctx, piece.View.World.Apply(1, world.Edit{Shape: world.Cube(world.Pos{}, 1280), Material: 1})); !errors.Is(err, stamp.ErrTooLarge) {
		t.Errorf("a vast box: %v", err)
	}
}

func floor() *world.World {
	return worldtest.Blank(8).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-30, -30, -6}, Max: world.Pos{30, 30, 0}}, Material: 1})
}

// The twin is a cave in which the object is placed last.
func TestRockIsShapedAsIfObjectsWerePlacedAfterwards(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, layerOnTop := range []bool{false, true} {
		bare, o := floor(), scene.NewPrefab(world.Placement{Prefab: chair()})
		d := must(scene.New(bare).Put(o))
		if layerOnTop {
			w, _ := layers.Add(d.World, 0)
			d = d.WithWorld(w)
		}
		count := len(d.World.Layers)
		for range 10 {
			e := world.Edit{Op: world.Op(r.IntN(3)), Shape: world.Sphere{Centre: world.Pos{r.Int32N(16) - 8, r.Int32N(16) - 8, r.Int32N(8)}, Radius: 6}, Material: 5}
			d, bare = apply(must(workpiece.For(d, workpiece.Choice{Layer: d.World.Layers[count-1].ID}, workpiece.Aim{})), e), bare.Apply(0, e)
			o.Pose.At[0] = float64(r.IntN(12) - 6)
			d = must(objects.SetPose(d, o.ID, o.Pose).Do(ctx, nil))
			if !maps.Equal(voxelsOf(d.World), voxelsOf(must(scene.New(bare).Put(o)).World)) || len(d.World.Layers) != count {
				t.Fatalf("after %+v the world differs, or has %d layers", e, len(d.World.Layers))
			}
		}
	}
}

func TestAnOldCutThroughAnObjectStaysAndNoNewOneIsMade(t *testing.T) {
	d := must(scene.New(floor()).Put(scene.NewPrefab(world.Placement{Prefab: chair()})))
	w, _ := layers.Add(d.World, 0)
	d = d.WithWorld(w.Apply(2, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{0, 0, 2}, 1)}))
	dig, want := world.Cube(world.Pos{-2, -2, -2}, 6), voxelsOf(d.World)
	maps.DeleteFunc(want, func(p world.Pos, id world.MaterialID) bool { return dig.Contains(p) && id == 1 })
	if got := apply(must(workpiece.Rock(d, 0, workpiece.Aim{})), world.Edit{Op: world.Erase, Shape: dig}); !maps.Equal(voxelsOf(got.World), want) {
		t.Error("the dig took more or less than the rock")
	}
}

func TestRockCanBeAddedInARoomThatAnObjectCleared(t *testing.T) {
	d := must(scene.New(floor()).Put(scene.NewPrefab(world.Placement{Prefab: chair(), Mode: world.Replace})))
	for _, x := range []int32{0, 3} {
		d = apply(must(workpiece.Rock(d, 1, hit(world.Pos{x, -2, 2}))), world.Edit{Shape: world.Cube(world.Pos{x, -2, 2}, 2), Material: 5})
		if v := world.NewView(d.World); v.At(world.Pos{x, -2, 3}) != 5 || v.At(world.Pos{x, -2, 2}) != 2 || len(d.World.Layers) != 3 {
			t.Fatalf("the rock does not show, or took the object's place, in %d layers", len(d.World.Layers))
		}
	}
}

func TestPivotsSplitsAndMergesMoveNoVoxel(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 4 {
		model := chair()
		at, doubled := squarePose(r, model, 58), squarePose(r, model, -100)
		doubled.Scale = 2
		o, twin, child := scene.NewPrefab(at), scene.NewPrefab(doubled), scene.NewPrefab(world.Placement{Prefab: chair(), At: world.Pos{30}})
		child.Parent = twin.ID
		d := must(scene.New(floor()).Put(o, twin, child))
		want := voxelsOf(d.World)
		same := func(what string, d *scene.Document) {
			t.Helper()
			if !maps.Equal(voxelsOf(d.World), want) {
				t.Fatalf("%s moved voxels of %+v", what, at)
			}
		}
		p, _ := d.Objects.Lookup(o.ID)
		point := at.At.Add(world.Pos{3, -2, 5}).Point()
		d = must(objects.SetPivot(ctx, d, o.ID, objects.CornerNear(p, point), nil))
		if same("the pivot", d); d.Objects.Get(o.ID).Pose.At != point || d.Objects.Get(o.ID).Prefab != d.Objects.Get(twin.ID).Prefab {
			t.Fatalf("the pivot is at %v, not %v, or the link is lost", d.Objects.Get(o.ID).Pose.At, point)
		}

		d, part, err := workpiece.Detach(ctx, must(workpiece.Model(d, o.ID)), must(selection.Of(world.Cube(at.At.Offset(-2), 5))), nil)
		if err != nil {
			t.Fatal(err)
		}
		if same("a split", d); len(objects.Copies(d.Objects, d.Objects.Get(part).Prefab)) != 2 {
			t.Fatal("the twin has no part")
		}

		d, stone, err := workpiece.Detach(ctx, must(workpiece.Rock(d, 0, workpiece.Aim{})), must(selection.Of(world.Cube(world.Pos{0, 0, -3}, 5))), nil)
		if err != nil {
			t.Fatal(err)
		}
		if same("a lift", d); len(want)-len(voxelsOf(must(objects.Remove(d, stone).Do(ctx, nil)).World)) != 5*5*3 {
			t.Fatal("the lifted voxels are still in the rock")
		}

		unique := must(objects.MakeUnique(d, []scene.ID{o.ID}).Do(ctx, nil))
		if a, b := unique.Objects.Get(o.ID).Prefab, unique.Objects.Get(twin.ID).Prefab; a == b || a.ID == b.ID {
			t.Fatal("the copy is still linked")
		}
		d = must(workpiece.Merge(ctx, d, twin.ID))
		if same("a merge", d); d.Objects.Get(twin.ID) != nil || d.Objects.Get(child.ID) == nil || len(d.World.Layers) != 2 {
			t.Fatalf("the merge left %d layers, or the wrong objects", len(d.World.Layers))
		}
	}
}

// BenchmarkDab is one dab of radius 4 and its result, on a turned ball that is ever larger.
func BenchmarkDab(b *testing.B) {
	for _, radius := range []int32{16, 64, 160} {
		b.Run(fmt.Sprint("across=", 2*radius), func(b *testing.B) {
			model := &world.Prefab{Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Sphere{Radius: float64(radius)}, Material: 2})}
			o := scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{3, 5, 1}, Turn: [3]float64{2: 90}})
			piece := must(workpiece.Model(rockless(o), o.ID))
			w, n := piece.View.World, 0
			b.ReportAllocs()
			for b.Loop() {
				n++
				w = w.Apply(piece.Layer, world.Edit{Shape: world.Sphere{Centre: world.Pos{3, 5, radius}, Radius: 4}, Material: world.MaterialID(3 + n%2)})
				must(piece.Result(ctx, w))
			}
		})
	}
}
