package brush

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/scene"
	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func on(w *world.World) Target { return Target{View: world.NewView(w), Layer: TopLayer} }

func sized(op Op, radius int) Brush {
	b := Default(op)
	b.Radius, b.Coat, b.From = radius, Plain(4), 1
	return b
}

func stroked(t Target, b Brush, points ...world.Pos) *Stroke {
	s := must(NewStroke(t, b))
	for _, p := range points {
		must(s.To(context.Background(), p, nil))
	}
	return s
}

func randomMasks(r *rand.Rand, kind int) (m Masks) {
	switch kind {
	case 0, 1:
		m.Materials, m.ExceptMaterials = []world.MaterialID{world.MaterialID(r.IntN(3)), 3}, kind == 1
	case 2:
		m.Selection, m.Clip = world.Sphere{Centre: randomPos(r, 4), Radius: 8}, around(randomPos(r, 6), 8)
	case 3:
		m.Surface = 1 + r.IntN(3)
	case 4:
		m.Height = Heights{true, -3, 2}
	case 5:
		m.Slopes = Slopes(1 + r.IntN(6))
	case 6:
		m.Noise = Patches{2 + r.IntN(20), 0.6, r.Uint32()}
	}
	return m
}

func hashOf(w *world.World) string {
	return must(world.NewView(w).Summarise(context.Background(), world.Everywhere)).Hash
}

func TestEveryBrushAndMaskMatchesItsTwinAndUndoes(t *testing.T) {
	r, effective := rand.New(rand.NewPCG(1, 2)), map[Op]int{}
	// 9 operations, 5 forms and 8 masks share no factor, so each operation meets each of both.
	for i := range 144 {
		w := lumpy(r)
		b := Brush{Op: Op(i % 9), Form: Form(i % 5), Radius: 1 + r.IntN(11), Axis: faces[r.IntN(6)], Hardness: min(1.5*r.Float64(), 1),
			Strength: min(1.3*r.Float64(), 1), Roughness: r.Float64(), Seed: r.Uint32(), Coat: Plain(4), From: 1}
		target, centre := on(w), randomPos(r, 4)
		target.Masks = randomMasks(r, i%8)
		for axis := range 3 {
			target.Mirror.Axes[axis], target.Mirror.Centre[axis] = r.IntN(4) == 0, float64(r.IntN(9)-4)/2
		}
		what, hash, history := fmt.Sprintf("round %d, %+v", i, b), hashOf(w), scene.NewHistory("", scene.New(w), 0)
		s, before := stroked(target, b, centre), read(w, 24)
		want := twinStroke{before, before.clone(), target, b, centre}
		if plane := s.pen.plane; b.Op != Flatten || s.pen.hasPlane {
			want.dab(func(p world.Pos) bool { return plane.Covers(world.Cube(p, 1)) == world.All })
		}
		same(t, what, s.World(), want.now)
		if s.Start() != w || (s.World() == w) != slices.Equal(before.voxels, want.now.voxels) {
			t.Fatalf("%s: the world must be a new one exactly when a voxel changed", what)
		}
		for p := range before.box().Positions {
			if before.at(p) != want.now.at(p) && !s.Changed().Contains(p) {
				t.Fatalf("%s: %v changed outside %v", what, p, s.Changed())
			}
		}
		if history.Commit(s.Label(), history.Document().WithWorld(s.World())); history.Undo() {
			effective[b.Op]++
		}
		if hashOf(history.Document().World) != hash {
			t.Fatalf("%s: undo gave another hash", what)
		}
	}
	for _, op := range Ops() {
		if effective[op] < 5 {
			t.Errorf("%v changed the world in only %d rounds", op, effective[op])
		}
	}
}

func TestLargeFormsFollowTheirFormulas(t *testing.T) {
	for i := range 15 {
		b, want := sized(Add, 23), newTwin(24)
		b.Form, b.Axis = Form(i%5), faces[i%6]
		dab := b.Dab(world.Pos{})
		for p := range want.box().Positions {
			if corner := p.Shr(3).Shl(3); p == corner {
				m := shape.In(dab, corner)
				for q := range m.Positions {
					want.set(corner.Add(q), 1)
				}
			}
			if want.solid(p) != inForm(b, 23, world.Pos{}, p, true) {
				t.Fatalf("%v along %v is wrong at %v", b.Form, b.Axis, p)
			}
		}
	}
}

func TestStrokesHaveNoGap(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 70 {
		b, from, to := sized(Add, 1+i%7), randomPos(r, 40), randomPos(r, 40)
		b.Form, b.Axis, b.Spacing, b.Hardness = Form(i%5), faces[r.IntN(6)], float64(i%2), r.Float64()
		view := world.NewView(must(Line(t.Context(), on(rockWorld(world.Box{})), b, from, to, nil)).World)
		if !slices.Contains(piece(from, 1<<20, func(p world.Pos) bool { return view.At(p) != world.Air }), to) {
			t.Fatalf("%+v from %v to %v has a gap", b, from, to)
		}
	}
	view := world.NewView(stroked(on(rockWorld(world.Box{})), sized(Add, 13), world.Pos{}, world.Pos{150}).World())
	for p := range (world.Box{Min: world.Pos{0, -14, -14}, Max: world.Pos{151, 15, 15}}).Positions {
		if inside := math.Hypot(float64(p[1]), float64(p[2])) <= 12.5; inside != (view.At(p) == 4) {
			t.Fatalf("a straight stroke is not a cylinder at %v", p)
		}
	}
}

func TestEveryOfferedControlHasAnEffect(t *testing.T) {
	w := lumpy(rand.New(rand.NewPCG(5, 6)))
	for _, op := range Ops() {
		for _, c := range []Control{HardnessControl, StrengthControl, SpacingControl} {
			var hashes [2]string
			for i, value := range []float64{0.1, 0.9} {
				b := sized(op, 10)
				*map[Control]*float64{HardnessControl: &b.Hardness, StrengthControl: &b.Strength, SpacingControl: &b.Spacing}[c] = value
				hashes[i] = hashOf(stroked(on(w), b, world.Pos{-8, 0, 0}, world.Pos{9, 2, 0}).World())
			}
			if differs := hashes[0] != hashes[1]; differs != op.Offers(c) || differs != (op.Help(c) != "") {
				t.Errorf("%v, control %d: offered is %v, but an effect is %v", op, c, op.Offers(c), differs)
			}
		}
		s := stroked(on(w), sized(op, 10), world.Pos{})
		first := hashOf(s.World())
		must(s.Hold(t.Context(), nil))
		if differs := hashOf(s.World()) != first; differs != op.Builds() {
			t.Errorf("%v: holding still had an effect: %v", op, differs)
		}
	}
}

func TestFlattenFindsASlopedCeiling(t *testing.T) {
	roof := shape.Half{Normal: [3]int64{2, -1, -4}}
	w := rockWorld(shape.Both{around(world.Pos{}, 40), roof})
	if plane, _ := fitPlane(world.Globe{}, stencil.NewReader(world.NewView(w)), world.Pos{}, 16); math.Abs(float64(plane.Normal[0])/float64(plane.Normal[2])+0.5) > 0.05 {
		t.Fatalf("the fitted normal is %v, want it along %v", plane.Normal, roof.Normal)
	}
	w = w.Apply(0, world.Edit{Shape: world.Sphere{Centre: world.Pos{20, 0, 10}, Radius: 4}, Material: 1})
	w = w.Apply(0, world.Edit{Shape: world.Sphere{Centre: world.Pos{0, 20, -5}, Radius: 4}})
	got := read(stroked(on(w), sized(Flatten, 12), world.Pos{}, world.Pos{24, 0, 12}, world.Pos{0, 24, -6}, world.Pos{}).World(), 32)
	for p := range around(world.Pos{}, 26).Positions {
		if height := dot(p, world.Pos{2, -1, -4}); max(height, -height) > 6 && got.solid(p) != (height < 0) {
			t.Fatalf("voxel %v is on the wrong side of the plane", p)
		}
	}
}

func TestStrokeThatShowsNothingKeepsTheWorld(t *testing.T) {
	w := rockWorld(world.Box{Min: world.Pos{-30, -30, -30}, Max: world.Pos{30, 30, 0}}).Push(world.Layer{Holds: "prefab"})
	for _, op := range Ops() {
		b, z := sized(op, 4), int32(20)
		if op == Add {
			b.Coat, z = Plain(1), -15
		}
		if s := stroked(on(w), b, world.Pos{-9, 0, z}, world.Pos{9, 0, z}); s.World() != w || !s.Changed().Empty() {
			t.Errorf("%s made a new world", s.Label())
		}
	}
	if s := stroked(on(w), sized(Erase, 2), world.Pos{}); len(s.World().Layers) != 3 || s.Label() != "Erase sphere 2" {
		t.Errorf("%q over placements gave %d layers, want a third", s.Label(), len(s.World().Layers))
	}
}

func TestStrokeGoesToTheNamedLayer(t *testing.T) {
	w := rockWorld(around(world.Pos{}, 10)).Push(world.Layer{}).Push(world.Layer{})
	w = w.Apply(2, world.Edit{Shape: around(world.Pos{}, 3), Material: 2})
	target := Target{View: world.View{World: w}, Layer: 1}
	if stroked(target, sized(Erase, 3), world.Pos{}).World() != w {
		t.Error("a stroke that a higher layer hides made a new world")
	}
	got := stroked(target, sized(Erase, 8), world.Pos{}).World()
	if v := world.NewView(got); v.At(world.Pos{}) != 2 || v.At(world.Pos{5}) != world.Air || got.Layers[0].Sculpt != w.Layers[0].Sculpt || got.Layers[2].Sculpt != w.Layers[2].Sculpt {
		t.Error("the stroke must change the middle layer alone")
	}
}

func TestCancelLeavesTheStrokeAsItWas(t *testing.T) {
	w, from, to := lumpy(rand.New(rand.NewPCG(7, 8))), world.Pos{-9, 0, 0}, world.Pos{9, 3, 0}
	for _, op := range Ops() {
		s := stroked(on(w), sized(op, 9), from)
		before, last := s.World(), 0.0
		ctx, cancel := context.WithCancel(t.Context())
		_, err := s.To(ctx, to, func(done float64) {
			if done > 0.5 {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) || s.World() != before {
			t.Fatalf("%v: a cancelled call gave %v, or changed the world", op, err)
		}
		must(s.To(t.Context(), to, func(done float64) {
			if done < last {
				t.Errorf("%v: progress fell from %v to %v", op, last, done)
			}
			last = done
		}))
		if last != 1 || hashOf(s.World()) != hashOf(stroked(on(w), sized(op, 9), from, to).World()) {
			t.Errorf("%v: the second try ended at %v, or differs from a stroke never cancelled", op, last)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	w := rockWorld(around(world.Pos{}, 3)).Push(world.Layer{Hidden: true})
	for _, b := range []Brush{{}, {Op: 99}, {Op: Erase, Form: 9}, {Op: Erase, Axis: world.Pos{1, 1}}, {Coat: Plain(0)}, {Coat: Plain(99)},
		{Coat: Mix{}}, {Coat: Gradient{Materials: []world.MaterialID{1}}}, {Coat: BySlope{}}, {Op: Replace, Coat: Plain(1)}} {
		if _, err := NewStroke(on(w), b); err == nil {
			t.Errorf("%+v was accepted", b)
		}
	}
	for _, layer := range []int{-2, 1, 2} {
		if _, err := NewStroke(Target{View: world.NewView(w), Layer: layer}, Default(Erase)); err == nil {
			t.Errorf("layer %d was accepted", layer)
		}
	}
	far := world.Everywhere.Max
	_, lineErr := Line(t.Context(), on(w), Default(Erase), world.Pos{}, far, nil)
	if _, boxErr := FillBox(t.Context(), on(w), Default(Erase), world.Pos{}, far, nil); lineErr == nil || boxErr == nil {
		t.Errorf("a line and a box across all space gave %v and %v", lineErr, boxErr)
	}
	if world.NewView(stroked(on(w), sized(Add, 9), far).World()).At(far.Offset(-1)) != 4 {
		t.Error("a dab at the edge of space is missing")
	}
}

func TestSoftStrokesLeaveNoSpecks(t *testing.T) {
	r, w := rand.New(rand.NewPCG(15, 16)), rockWorld(world.Box{Min: world.Pos{-30, -30, -30}, Max: world.Pos{30, 30, 0}})
	for i := range 20 {
		b := sized([]Op{Add, Erase}[i%2], 5+r.IntN(9))
		b.Form, b.Hardness, b.Roughness, b.Grain = Form(i%5), r.Float64()/2, 1, 3
		v := read(stroked(on(w), b, randomPos(r, 9), randomPos(r, 9), randomPos(r, 9)).World(), 26)
		for p := range around(world.Pos{}, 23).Positions {
			if v.solid(p) && !v.solid(p.Add(faces[4])) && len(piece(p, 16, v.solid)) <= 16 {
				t.Fatalf("%+v left a speck at %v", b, p)
			}
		}
	}
}
