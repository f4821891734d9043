package tools

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/world"
	"karst/world/layers"
)

func refs(w *world.World) (all []Ref) {
	for _, l := range w.Layers {
		for i := range l.Placements {
			all = append(all, Ref{l.ID, i})
		}
	}
	return all
}

func TestEditsMatchStampingAfresh(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	for range 10 {
		prefabs := []*world.Prefab{randomModel(r).prefab("a"), randomModel(r).prefab("b")}
		pose := func() world.Placement {
			p := quarterPose(r, prefabs[r.IntN(2)])
			if r.IntN(2) == 0 {
				p = freePose(r, p.Prefab, 0.5, 1.5)
			}
			p.At, p.Mode, p.ClearInside = randomPos(r, 22), world.PlaceMode(r.IntN(3)), r.IntN(2) == 0
			return p
		}
		w := rockWorld(box(-16, -16, -10, 16, 16, 0))
		for range 30 {
			all, err := refs(w), error(nil)
			switch step := r.IntN(8); {
			case len(all) < 3 || step < 2:
				w, _ = place(t, w, pose(), pose())
			case step < 5:
				w, err = Move(w, all[r.IntN(len(all))], pose())
			case step == 5:
				w, err = Remove(w, all[r.IntN(len(all))])
			case step == 6:
				prefabs[0] = randomModel(r).prefab("a")
				w, err = Relink(w, prefabs[0])
			default:
				before := read(w)
				w, err = Bake(w, all[r.IntN(len(all))])
				same(t, "bake", read(w), before)
				if len(refs(w)) != len(all)-1 {
					t.Fatalf("baking one of %d placements left %d", len(all), len(refs(w)))
				}
			}
			if err != nil {
				t.Fatal(err)
			}
			for i, l := range w.Layers {
				if w.LayerIndex(l.ID) != i {
					t.Fatalf("two layers have id %d", l.ID)
				}
				if len(l.Placements) == 0 {
					continue
				}
				if slices.ContainsFunc(l.Placements, func(p world.Placement) bool { return !slices.Contains(prefabs, p.Prefab) }) {
					t.Fatal("a placement kept an old prefab")
				}
				afresh, _ := place(t, world.New(), l.Placements...)
				for chunk := range l.Sculpt.ChangedSince(afresh.Layers[0].Sculpt) {
					if key := (world.ChunkKey{Pos: chunk}); !l.Sculpt.Patch(key).Equal(afresh.Layers[0].Sculpt.Patch(key)) {
						t.Fatalf("%v differs from stamping afresh", key)
					}
				}
			}
		}
	}
}

func TestLayersOfPlacements(t *testing.T) {
	dot := world.Placement{Prefab: voxels{{}: 1}.prefab("dot")}
	w, first := place(t, rockWorld(box(0, 0, -1, 1, 1, 0)), dot)
	w, second := place(t, w, dot)
	if len(w.Layers) != 2 || w.Layers[1].Name != "Prefabs" || second != (Ref{first.Layer, 1}) {
		t.Fatalf("got %d layers and %v", len(w.Layers), second)
	}
	if moved, _ := Move(w, first, dot); moved != w {
		t.Error("a move to the same place made a new world")
	}
	baked, _, _ := layers.Bake(t.Context(), w, first.Layer, world.Box{}, nil)
	same(t, "baked layer", read(baked), read(w))
	if _, err := Move(baked, first, dot); !errors.Is(err, ErrNoPlacement) || !baked.Layers[1].TakesStrokes() {
		t.Errorf("moving a baked placement gave %v", err)
	}
	hidden := w.Layers[1]
	hidden.Hidden = true
	if again, _ := place(t, w.WithLayer(1, hidden), dot); len(again.Layers) != 3 {
		t.Error("a placement went into a hidden layer")
	}
	w, _ = Remove(w, second)
	if w, _ = Remove(w, first); len(w.Layers) != 1 {
		t.Error("the emptied layer stayed")
	}
}

// row returns a world whose one layer has n dots, which lie on each other if step is 0.
func row(t *testing.T, n, step int32) (*world.World, Ref) {
	dot := &world.Prefab{Voxels: block(box(0, 0, 0, 1, 1, 1), 1)}
	var dots []world.Placement
	for i := range n {
		dots = append(dots, world.Placement{Prefab: dot, At: world.Pos{i * step, 0, 0}})
	}
	return place(t, world.New(), dots...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestALockGuardsPlacements(t *testing.T) {
	w, first := row(t, 3, 5)
	locked := must(layers.SetLocked(w, first.Layer, true))
	moved := w.Layers[0].Placements[2]
	for name, edit := range map[string]func(*world.World, Ref) (*world.World, error){
		"remove": Remove, "bake": Bake, "move": func(w *world.World, r Ref) (*world.World, error) { return Move(w, r, moved) },
	} {
		if got, err := edit(locked, first); got != locked || !errors.Is(err, layers.ErrLocked) {
			t.Errorf("%s in a locked layer gave %v", name, err)
		}
	}
	w = must(Bake(w, first))
	w = must(layers.SetLocked(w, w.Layers[0].ID, true))
	if after := must(Bake(w, first)); after.Layers[0].Sculpt != w.Layers[0].Sculpt {
		t.Error("a placement was baked into a locked layer")
	}
}

func TestPlacementsThatGoDuringASoloLeaveItRight(t *testing.T) {
	for _, step := range []int32{0, 5} {
		w, r := row(t, 3, step)
		w = must(layers.Solo(must(layers.SetHidden(w, r.Layer, true)), r.Layer))
		r.Index = 1
		w = must(Bake(w, r))
		if soloed := slices.DeleteFunc(slices.Clone(w.Layers), func(l world.Layer) bool { return !l.Solo }); len(soloed) != 1 {
			t.Errorf("%d layers are soloed", len(soloed))
		}
		if shown := read(layers.EndSolo(w)); len(shown) > 0 {
			t.Errorf("after the solo, %v of a hidden layer shows", shown)
		}
	}
	rock := rockWorld(box(0, 0, -1, 4, 4, 0))
	w, r := place(t, rock, world.Placement{Prefab: &world.Prefab{Voxels: block(box(0, 0, 0, 1, 1, 1), 1)}})
	same(t, "the last of a soloed layer removed", read(must(Remove(must(layers.Solo(w, r.Layer)), r))), read(rock))
}

func TestPickFindsTheOwner(t *testing.T) {
	cube := voxels{}.fill(box(0, 0, 0, 4, 4, 4), 1).prefab("cube")
	w, first := place(t, rockWorld(box(-20, -20, -20, 20, 20, 0)),
		world.Placement{Prefab: cube}, world.Placement{Prefab: cube, At: world.Pos{2, 0, 0}},
		world.Placement{Prefab: cube, At: world.Pos{10, 0, -4}, Mode: world.Carve})
	w, top := w.StrokeLayer()
	w = w.Apply(top, world.Edit{Op: world.Add, Shape: box(0, 1, 3, 1, 2, 4), Material: 2})
	w = w.Apply(top, world.Edit{Op: world.Paint, Shape: box(0, 2, 3, 1, 3, 4), Material: 2})
	for cell, want := range map[world.Pos]int{{0, 0, 3}: 0, {3, 0, 3}: 1, {11, 1, -5}: 2, {0, 1, 3}: -1, {0, 2, 3}: 0, {-5, 0, -1}: -1} {
		got, ok := Pick(w, world.Hit{Cell: cell, Normal: world.Pos{0, 0, 1}})
		if ok != (want >= 0) || ok && got != (Ref{first.Layer, want}) {
			t.Errorf("at %v picked %v, %v; want placement %d", cell, got, ok, want)
		}
	}
}

func TestSnapping(t *testing.T) {
	const foot, head = 1, 2
	model := voxels{}.fill(box(-1, -1, 0, 2, 2, 1), foot).fill(box(0, 0, 1, 1, 1, 6), head)
	prefab, cell := model.prefab("pin"), world.Pos{7, -3, 11}
	for _, normal := range faces {
		hit := world.Hit{Cell: cell, Normal: normal}
		for quarter := range 4 {
			held := world.Placement{Prefab: prefab, Turn: [3]float64{2: float64(90 * quarter)}, Mirror: [3]bool{quarter > 1}}
			got := stamped(t, SnapToSurface(held, hit, true))
			if got[cell.Add(normal)] != foot || got[cell.Add(normal.Shl(2))] != head || got[cell] != world.Air {
				t.Errorf("turned %d on face %v, the pin does not stand on the voxel", quarter, normal)
			}
		}
		axis, sign := facing(normal)
		b := stamped(t, SnapToSurface(world.Placement{Prefab: prefab, Turn: [3]float64{25, 0, 40}, Scale: 1.7}, hit, false)).bounds()
		if sign > 0 && b.Min[axis] != cell[axis]+1 || sign < 0 && b.Max[axis] != cell[axis] {
			t.Errorf("%v does not rest on face %v of %v", b, normal, cell)
		}
	}
	if got := SnapToGrid(world.Placement{At: world.Pos{-13, 12, 5}}, 8, world.Pos{0, 0, 1}).At; got != (world.Pos{-16, 16, 5}) {
		t.Errorf("snapped to %v", got)
	}
}

func TestTurnedComposesAboutWorldAxes(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 16))
	for range 500 {
		p, axis := freePose(r, nil, 1, 1), r.IntN(3)
		extra := world.Placement{Scale: 1}
		extra.Turn[axis] = []float64{90, -90, 180, 33}[r.IntN(4)]
		v := [3]float64{1, 2, 3}
		got, want := transform(Turned(p, axis, extra.Turn[axis]), v), transform(extra, transform(p, v))
		if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1])+math.Abs(got[2]-want[2]) > 1e-6 {
			t.Fatalf("%v then %v takes a point to %v, want %v", p.Turn, extra.Turn, got, want)
		}
	}
	if got := TurnOf(TurnMatrix([3]float64{10, -20, 180})); got != [3]float64{10, -20, 180} {
		t.Errorf("a turn came back as %v", got)
	}
}

func TestScatterRestsOnACaveFloor(t *testing.T) {
	w := rockWorld(box(-80, -80, -20, 80, 80, 20))
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Union{box(-70, -70, 0, 0, 70, 12), box(0, -70, 3, 70, 70, 12)}})
	pin := voxels{}.fill(box(-1, -1, 0, 2, 2, 4), 1).prefab("pin")
	for _, c := range []struct {
		point, normal world.Pos
		heights       []int32
	}{{world.Pos{-1, 0, -1}, world.Pos{0, 0, 1}, []int32{0, 3}}, {world.Pos{0, 0, 12}, world.Pos{0, 0, -1}, []int32{12}}} {
		s := Scatter{Prefabs: []*world.Prefab{pin}, Radius: 40, Spacing: 7, Seed: 1, Turn: [2]float64{0, 360}, Scale: [2]float64{0.8, 1.3}, Align: true}
		first, err := s.Dab(world.NewView(w), c.point, c.normal)
		if again, _ := s.Dab(world.NewView(w), c.point, c.normal); err != nil || len(first) < 45 || !slices.Equal(first, again) {
			t.Fatalf("got %d placements, then %d, and %v", len(first), len(again), err)
		}
		placed, _ := place(t, w, first...)
		s.Seed++
		more, _ := s.Dab(world.NewView(placed), c.point, c.normal)
		all, heights, turns := append(first, more...), map[int32]bool{}, map[[3]float64]bool{}
		for i, p := range all {
			heights[p.At[2]], turns[p.Turn] = true, true
			b := PlacementBounds(p)
			if !slices.Contains(c.heights, p.At[2]) || b.Min[2] != p.At[2] && b.Max[2] != p.At[2] || distance(p.At, c.point) > 42 || p.Scale < 0.8 || p.Scale > 1.3 {
				t.Fatalf("%+v does not rest within the brush", p)
			}
			for _, q := range all[:i] {
				if distance(p.At, q.At) < s.Spacing {
					t.Fatalf("%v and %v are too close", p.At, q.At)
				}
			}
		}
		if len(heights) != len(c.heights) || len(turns) < 20 {
			t.Errorf("%d heights and %d turns", len(heights), len(turns))
		}
	}
}

// crowd returns a world of 2,000 freely turned placements and a hall 60 voxels wide among them.
func crowd(t testing.TB) (*world.World, Ref, world.Placement) {
	r := rand.New(rand.NewPCG(17, 18))
	hall := voxels{}
	for p := range box(-30, -30, 0, 30, 30, 60).Positions {
		if !box(-26, -26, 2, 26, 26, 56).Contains(p) {
			hall[p] = world.MaterialID(1 + (p[0]/5*7+p[1]/5*3+p[2]/3+100)%6)
		}
	}
	small := randomModel(r).prefab("small")
	placements := make([]world.Placement, 2000)
	for i := range placements {
		placements[i] = world.Placement{Prefab: small, At: world.Pos{int32(i%45*20 - 450), int32(i/45*20 - 450), 0}, Turn: [3]float64{2: float64(5 * r.IntN(72))}}
	}
	placements[1000] = world.Placement{Prefab: hall.prefab("hall"), ClearInside: true}
	w, first := place(t, world.New(), placements...)
	return w, Ref{first.Layer, 1000}, placements[1000]
}

func TestMoveTouchesOnlyWhereItLeftAndReached(t *testing.T) {
	w, r, from := crowd(t)
	to := from
	to.At = world.Pos{301, 203, 5}
	moved, err := Move(w, r, to)
	if err != nil {
		t.Fatal(err)
	}
	changed := slices.Collect(moved.Layers[0].Sculpt.ChangedSince(w.Layers[0].Sculpt))
	for _, chunk := range changed {
		if b := (world.ChunkKey{Pos: chunk}).Box(); !b.Overlaps(PlacementBounds(from)) && !b.Overlaps(PlacementBounds(to)) {
			t.Errorf("chunk %v was stamped again", chunk)
		}
	}
	if len(changed) < 8 {
		t.Errorf("only %d chunks changed", len(changed))
	}
}

func BenchmarkDragAmong2000(b *testing.B) {
	w, r, p := crowd(b)
	step := int32(0)
	drag := func(name string, turn float64, apply func(world.Placement) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				step++
				to := p
				to.At, to.Turn[2] = world.Pos{step % 97, step % 89, step % 7}, turn*float64(step)
				if err := apply(to); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	move := func(to world.Placement) error { _, err := Move(w, r, to); return err }
	drag("ghost", 0, func(to world.Placement) error { _, _, err := Place(w, to); return err })
	drag("move", 0, move)
	drag("turn", 0.737, move)
}

func BenchmarkScatterAmong2000(b *testing.B) {
	w, _, _ := crowd(b)
	w = w.WithLayers(append(rockWorld(box(-1024, -1024, -64, 1024, 1024, 0)).Layers, world.Layer{ID: 2, Sculpt: w.Layers[0].Sculpt, Placements: w.Layers[0].Placements}))
	view := world.NewView(w)
	s := Scatter{Prefabs: []*world.Prefab{w.Layers[1].Placements[0].Prefab}, Radius: 48, Spacing: 16, Turn: [2]float64{0, 360}, Scale: [2]float64{0.7, 1.3}}
	for b.Loop() {
		s.Seed++
		placements, err := s.Dab(view, world.Pos{500, 0, -1}, world.Pos{0, 0, 1})
		if err != nil {
			b.Fatal(err)
		}
		place(b, w, placements...)
	}
}
