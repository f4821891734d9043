package brush

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"karst/tools/brush/internal/shape"
	"karst/world"
	"karst/world/layers"
)

func TestFloodMatchesItsTwin(t *testing.T) {
	r, met := rand.New(rand.NewPCG(9, 10)), map[bool]int{}
	for range 30 {
		w, seed, radius := lumpy(r), randomPos(r, 6), 1+r.IntN(17)
		want, bounded := read(w, 24), false
		for _, p := range piece(seed, 1<<20, func(p world.Pos) bool {
			inside := inForm(Brush{}, int32(radius), seed, p, false)
			bounded = bounded || !inside && want.at(p) == want.at(seed)
			return inside && want.at(p) == want.at(seed)
		}) {
			want.set(p, 4)
		}
		got := must(Flood(t.Context(), on(w), Plain(4), seed, radius, nil))
		if same(t, got.Label, got.World, want); got.Bounded != bounded {
			t.Fatalf("bounded is %v, want %v", got.Bounded, bounded)
		}
		met[bounded]++
	}
	if len(met) != 2 {
		t.Errorf("the rounds must both meet and miss the bound: %v", met)
	}
}

func TestExtrudeMatchesItsTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for i := range 36 {
		w, normal, n, oneMaterial := lumpy(r), faces[i%6], r.Int32N(19)-9, r.IntN(2) == 0
		before, cell := read(w, 32), world.Pos{}
		open := func(p world.Pos) bool { return before.solid(p) && !before.solid(p.Add(normal)) }
		for !open(cell) {
			cell = randomPos(r, 20)
		}
		want := before.clone()
		for _, p := range piece(cell, 1<<20, func(p world.Pos) bool {
			return dot(p.Sub(cell), normal) == 0 && open(p) && (!oneMaterial || before.at(p) == before.at(cell))
		}) {
			for k := min(n, 0) + 1; k <= max(n, 0); k++ {
				if q := p.Add(world.Pos{k * normal[0], k * normal[1], k * normal[2]}); n < 0 {
					want.set(q, world.Air)
				} else if !before.solid(q) {
					want.set(q, before.at(p))
				}
			}
		}
		got := must(must(FindFace(t.Context(), world.NewView(w), cell, normal, oneMaterial)).Extrude(t.Context(), on(w), int(n), nil))
		same(t, got.Label, got.World, want)
	}
}

func TestBoxAndVoxelMirror(t *testing.T) {
	target, want := on(rockWorld(world.Box{})), newTwin(24)
	target.Mirror = Mirror{[3]bool{true, false, true}, [3]float64{4, 0, -1.5}}
	for _, p := range []world.Pos{{1, 2, 3}, {6, 2, 3}, {1, 2, -7}, {6, 2, -7}} {
		want.set(p, 4)
	}
	same(t, "voxel", must(FillBox(t.Context(), target, sized(Add, 9), world.Pos{1, 2, 3}, world.Pos{1, 2, 3}, nil)).World, want)
	for p := range (world.Box{Min: world.Pos{1, -5, -7}, Max: world.Pos{7, 3, 4}}).Positions {
		want.set(p, 4)
	}
	same(t, "box", must(FillBox(t.Context(), target, sized(Add, 9), world.Pos{3, -5, 3}, world.Pos{1, 2, -2}, nil)).World, want)
}

func coated(t *testing.T, w *world.World, op Op, c Coat) twin {
	return read(must(FillBox(t.Context(), on(w), Brush{Op: op, Coat: c}, world.Pos{}.Offset(-32), world.Pos{}.Offset(31), nil)).World, 32)
}

func (v twin) shareOf(id world.MaterialID, b world.Box) float64 {
	var n, all float64
	for p := range b.Positions {
		if all++; v.at(p) == id {
			n++
		}
	}
	return n / all
}

func TestMixAndGradientKeepTheirProportions(t *testing.T) {
	empty := rockWorld(world.Box{})
	for _, clump := range []int{1, 6} {
		v, alike := coated(t, empty, Add, Mix{Shares: []Share{{1, 3}, {3, 0}, {2, 1}}, Clump: clump}), 0
		for i := range len(v.voxels) - 1 {
			if v.voxels[i] == v.voxels[i+1] {
				alike++
			}
		}
		if got := v.shareOf(2, v.box()); math.Abs(got-0.25) > 0.03 || v.shareOf(3, v.box()) != 0 || (alike > len(v.voxels)*3/4) != (clump > 1) {
			t.Errorf("clump %d: a weight of one in four gave %v, with %d neighbours alike", clump, got, alike)
		}
	}
	v := coated(t, empty, Add, Gradient{Materials: []world.MaterialID{1, 2, 3}, From: world.Pos{2: -20}, To: world.Pos{2: 20}})
	for z := int32(-32); z < 32; z++ {
		got := v.shareOf(2, world.Box{Min: world.Pos{-32, -32, z}, Max: world.Pos{32, 32, z + 1}})
		if want := max(1-math.Abs(float64(z))/20, 0); math.Abs(got-want) > 0.04 {
			t.Errorf("height %d has %v of the middle material, want %v", z, got, want)
		}
	}
}

func TestStaircasesHaveOneSlope(t *testing.T) {
	for normal, want := range map[[3]int64]world.MaterialID{{0, 0, 1}: 2, {1, 0, 1}: 2, {1, 1, 3}: 2, {2, 0, 1}: 3, {1, 3, -1}: 3, {0, 1, -2}: 4} {
		v := coated(t, rockWorld(shape.Both{around(world.Pos{}, 31), shape.Half{Normal: normal}}), Paint, BySlope{2, 3, 4})
		for p := range around(world.Pos{}, 12).Positions {
			if v.solid(p) && v.at(p) != want && near(p, 1, func(q world.Pos) bool { return !v.solid(q) }) {
				t.Fatalf("facing %v, voxel %v is %d, want %d", normal, p, v.at(p), want)
			}
		}
	}
}

func TestBoreLeavesALevelWalkableFloorAtAnySpeed(t *testing.T) {
	w := rockWorld(around(world.Pos{}, 400))
	for _, speed := range []float64{2.5, 150} {
		bore := must(NewBore(on(w), DefaultTunnel()))
		for x := 0.0; x <= 150; x += speed {
			must(bore.To(t.Context(), [3]float64{x, 0.5, 0.5 + math.Sin(x)}, [3]float64{1, 0, 0.2 * math.Cos(x)}, nil))
		}
		view, widths := world.NewView(bore.World()), map[float32]bool{}
		for p := range (world.Box{Min: world.Pos{0, -3, -18}, Max: world.Pos{160, 4, 1}}).Positions {
			if (view.At(p) != world.Air) != (p[2] == -18) {
				t.Fatalf("speed %v: no level floor with 18 voxels of headroom at %v", speed, p)
			}
			hit, _ := view.Cast(world.NewRay([3]float64{float64(p[0]), 0, -5}, [3]float64{0, 1, 0}), 99)
			widths[hit.Distance] = true
		}
		if len(widths) < 4 {
			t.Errorf("speed %v: the wall has only %d depths", speed, len(widths))
		}
	}
}

func TestBoreLeavesTheEyeInAir(t *testing.T) {
	r, w := rand.New(rand.NewPCG(13, 14)), rockWorld(around(world.Pos{}, 200))
	for kind := range 8 {
		target := on(w)
		target.Masks = randomMasks(r, kind)
		bore := must(NewBore(target, Tunnel{Radius: r.IntN(12), Roughness: 1}))
		for range 4 {
			p := randomPos(r, 50)
			must(bore.To(t.Context(), [3]float64{float64(p[0]), float64(p[1]), float64(p[2])}, [3]float64{r.NormFloat64(), 0, r.NormFloat64()}, nil))
			if world.NewView(bore.World()).At(p) != world.Air {
				t.Fatalf("mask %d: the eye at %v is in rock", kind, p)
			}
		}
	}
	w = w.Push(world.Layer{}).Apply(1, world.Edit{Shape: around(world.Pos{}, 2), Material: 2})
	bore := must(NewBore(Target{View: world.NewView(w)}, DefaultTunnel()))
	if _, err := bore.To(t.Context(), [3]float64{}, [3]float64{1}, nil); !errors.Is(err, ErrEyeBuried) || bore.World() != w {
		t.Errorf("digging under a solid layer gave %v", err)
	}
}

func TestALockedLayerIsRefusedAsLocked(t *testing.T) {
	w := world.New().Push(world.Layer{Name: "Floor", Locked: true})
	if _, err := NewStroke(Target{View: world.NewView(w)}, Default(Erase)); !errors.Is(err, layers.ErrLocked) {
		t.Errorf("got %v", err)
	}
}

// A layer's holes act on whatever comes beneath it, as those of [world.World.Apply] do.
func TestHolesDugInTheBottomLayerLastWhenItMovesUp(t *testing.T) {
	rock := world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{}, 128), Material: 1})
	w := world.New().Push(world.Layer{Name: "Holes"}).Push(world.Layer{Name: "Rock"})
	w.Layers[1].Sculpt, w.Layers[1].Hidden = rock, true
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{}, 64)})
	w = w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{70, 0, 0}, 1), Material: 1})
	w = must(FillBox(t.Context(), Target{View: world.NewView(w)}, Default(Erase), world.Pos{}, world.Pos{70, 63, 63}, nil)).World
	v := world.NewView(w.WithLayers([]world.Layer{{ID: 2, Sculpt: rock}, w.Layers[0]}))
	if old, fresh := v.At(world.Pos{9, 9, 9}), v.At(world.Pos{70, 0, 0}); old != world.Air || fresh != world.Air {
		t.Errorf("the old hole has material %d, and the new one %d", old, fresh)
	}
}
