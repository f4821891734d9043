package stamp

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"karst/scene/scenetest"
	"karst/world"
)

// under returns the prefab's voxel beneath the centre of one of the world's.
func under(p world.Placement, v world.Pos) (from world.Pos) {
	v = v.Sub(p.At)
	for axis := range from {
		var unit [3]float64
		unit[axis] = 1
		u := scenetest.Transform(p, unit)
		from[axis] = int32(math.Floor((u[0]*(float64(v[0])+0.5) + u[1]*(float64(v[1])+0.5) + u[2]*(float64(v[2])+0.5)) / (p.Scale * p.Scale)))
	}
	return from
}

var corners = func() (all []world.Pos) {
	for p := range world.Cube(world.Pos{}, 1).Grow(1).Positions {
		all = append(all, p)
	}
	return all
}()

// flood returns what can be reached from a voxel by steps through open ones.
func flood(from world.Pos, steps []world.Pos, open func(world.Pos) bool) map[world.Pos]bool {
	seen := map[world.Pos]bool{from: true}
	for queue := []world.Pos{from}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			if p := queue[0].Add(step); !seen[p] && open(p) {
				seen[p], queue = true, append(queue, p)
			}
		}
	}
	return seen
}

func connected(v scenetest.Voxels, steps []world.Pos) bool {
	for from := range v {
		return len(flood(from, steps, func(p world.Pos) bool { return v[p] != world.Air })) == len(v)
	}
	return false
}

// place stamps a placement in a layer on top.
func place(t testing.TB, w *world.World, p world.Placement) *world.World {
	t.Helper()
	s, err := Over(world.Sculpt{}, p)
	if err != nil {
		t.Fatal(err)
	}
	return w.Push(world.Layer{Sculpt: s})
}

func stamped(t testing.TB, p world.Placement) scenetest.Voxels {
	t.Helper()
	return scenetest.Read(place(t, world.New(), p))
}

func TestQuarterTurnsAreExactInEveryMode(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	ground := scenetest.Box(-16, -16, -16, 16, 16, 4)
	for range 120 {
		model := scenetest.RandomModel(r)
		p := scenetest.QuarterPose(r, model.Prefab("model"))
		p.Mode, p.ClearInside = world.PlaceMode(r.IntN(3)), r.IntN(2) == 0
		w := place(t, scenetest.RockWorld(ground), p)
		twin := scenetest.Voxels{}.Fill(ground, scenetest.Rock)
		twin.Stamp(model, p)
		scenetest.Same(t, "quarter turn", scenetest.Read(w), twin)
		p.Mode = world.Merge
		if want := stamped(t, p).Bounds(); Bounds(p) != want {
			t.Fatalf("bounds are %v, want %v", Bounds(p), want)
		}
	}
}

func TestFreePosesFollowTheModel(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 40 {
		model := scenetest.RandomModel(r)
		p := scenetest.FreePose(r, model.Prefab("model"), 0.3, 2.2)
		if i%8 == 0 {
			p.Turn, p.Scale = [3]float64{0, 90, 0}, float64(2+i/8%2)
		}
		got, around := stamped(t, p), Bounds(p).Grow(3)
		p.Mode = world.Replace
		around = around.Union(Bounds(p).Grow(2))
		w := place(t, scenetest.RockWorld(around), p)
		replaced, modelBox := world.NewView(w), model.Bounds()
		for v := range around.Positions {
			from := under(p, v)
			if want := model[from]; got[v] != want && (want != world.Air || i%8 == 0) {
				t.Fatalf("%+v: voxel %v is %d, want %d", p, v, got[v], want)
			}
			if got[v] != world.Air && modelBox.Grow(int32(1/p.Scale)+1).Covers(world.Cube(from, 1)) == world.None {
				t.Fatalf("%+v: stray voxel %v", p, v)
			}
			want := got[v]
			if want == world.Air && !modelBox.Contains(from) {
				want = scenetest.Rock
			}
			if replaced.At(v) != want {
				t.Fatalf("%+v: replaced voxel %v is %d, want %d", p, v, replaced.At(v), want)
			}
		}
	}
}

func TestThinWallsStaySealed(t *testing.T) {
	cube := scenetest.Voxels{}.Fill(scenetest.Box(-9, -9, -9, 9, 9, 9), 1).Fill(scenetest.Box(-8, -8, -8, 8, 8, 8), world.Air)
	diamond := scenetest.Voxels{} // its voxels meet only at edges
	for p := range scenetest.Box(-14, -14, -14, 15, 15, 15).Positions {
		if max(p[0], -p[0])+max(p[1], -p[1])+max(p[2], -p[2]) == 14 {
			diamond[p] = 1
		}
	}
	r := rand.New(rand.NewPCG(9, 10))
	for _, prefab := range []*world.Prefab{cube.Prefab("cube"), diamond.Prefab("diamond")} {
		for i := range 90 {
			p := scenetest.FreePose(r, prefab, 0.25, 1.4)
			if i%3 == 0 {
				p.Turn, p.Scale = [3]float64{float64(i % 2 * 45), 0, float64(15 * r.IntN(24))}, []float64{0.5, 0.8, 1}[r.IntN(3)]
			}
			got := stamped(t, p)
			bounds := got.Bounds()
			flood(p.At, scenetest.Faces, func(v world.Pos) bool {
				if !bounds.Contains(v) {
					t.Fatalf("%s leaks at turn %v, scale %g", prefab.Name, p.Turn, p.Scale)
				}
				return got[v] == world.Air
			})
		}
	}
}

func TestThinPartsSurvive(t *testing.T) {
	rod := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 1, 1, 40), 1).Prefab("rod")
	strip := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 2, 1, 40), 1).Prefab("strip")
	speck := scenetest.Voxels{{3, 4, 5}: 1}.Prefab("speck")
	r := rand.New(rand.NewPCG(11, 12))
	for range 200 {
		for _, prefab := range []*world.Prefab{rod, strip, speck} {
			if p := scenetest.FreePose(r, prefab, 0.1, 1.6); !connected(stamped(t, p), corners) {
				t.Fatalf("the %s is broken at turn %v, scale %g", prefab.Name, p.Turn, p.Scale)
			}
		}
	}
}

func TestTurningDoesNotFatten(t *testing.T) {
	wall := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 60, 1, 60), 1)
	got := stamped(t, world.Placement{Prefab: wall.Prefab("wall"), Turn: [3]float64{20, 10, 37}})
	if ratio := float64(len(got)) / float64(len(wall)); ratio < 0.97 || ratio > 1.05 {
		t.Errorf("a turned wall has %.2f times its voxels", ratio)
	}
}

func TestClearInsideDigsWhatADesignerExpects(t *testing.T) {
	shell := func() scenetest.Voxels {
		return scenetest.Voxels{}.Fill(scenetest.Box(-12, -12, 0, 12, 12, 16), 1).Fill(scenetest.Box(-10, -10, 0, 10, 10, 14), world.Air)
	}
	inside, door, side := scenetest.Box(-10, -10, 0, 10, 10, 14), scenetest.Box(-3, -12, 0, 3, 12, 9), scenetest.Box(-12, -3, 0, 12, 3, 9)
	for name, c := range map[string]struct {
		model scenetest.Voxels
		dug   []world.Box
	}{
		"vault with a doorway": {shell().Fill(scenetest.Box(-3, -12, 0, 3, 0, 9), world.Air), []world.Box{inside, scenetest.Box(-3, -12, 0, 3, 0, 9)}},
		"four doorways":        {shell().Fill(door, world.Air).Fill(side, world.Air), []world.Box{inside, door, side}},
		"roofless tower":       {shell().Fill(scenetest.Box(-10, -10, 0, 10, 10, 16), world.Air).Fill(door, world.Air), []world.Box{scenetest.Box(-10, -10, 0, 10, 10, 16), door}},
		"arch":                 {scenetest.Voxels{}.Fill(scenetest.Box(-8, -2, 0, 8, 2, 12), 1).Fill(scenetest.Box(-5, -2, 0, 5, 2, 9), world.Air), []world.Box{scenetest.Box(-5, -2, 0, 5, 2, 9)}},
		"pillar":               {scenetest.Voxels{}.Fill(scenetest.Box(-2, -2, 0, 2, 2, 12), 1).Fill(scenetest.Box(-5, -5, 12, 5, 5, 14), 1).Fill(scenetest.Box(-5, -5, 0, 5, 5, 2), 1), nil},
	} {
		ground := scenetest.Box(-16, -16, -3, 16, 16, 20)
		want := scenetest.Voxels{}.Fill(ground, scenetest.Rock)
		for _, b := range c.dug {
			want.Fill(b, world.Air)
		}
		p := world.Placement{Prefab: c.model.Prefab(name), Scale: 1}
		want.Stamp(c.model, p)
		p.ClearInside = true
		w := place(t, scenetest.RockWorld(ground), p)
		scenetest.Same(t, name, scenetest.Read(w), want)
	}

	p := world.Placement{Prefab: shell().Prefab("shell"), Turn: [3]float64{10, 20, 30}, Scale: 1.3, ClearInside: true}
	around := Bounds(p).Grow(2)
	w := place(t, scenetest.RockWorld(around), p)
	view := world.NewView(w)
	for v := range around.Positions {
		if from := under(p, v); inside.Contains(from) && view.At(v) == scenetest.Rock || !scenetest.Box(-12, -12, 0, 12, 12, 16).Contains(from) && view.At(v) == world.Air {
			t.Fatalf("the turned room is wrong at %v", v)
		}
	}
}

func TestSparseAndSolidPrefabsStaySmall(t *testing.T) {
	far := scenetest.Voxels{{-2000, -2000, 0}: 1, {2000, 2000, 4000}: 2}
	p := world.Placement{Prefab: far.Prefab("far"), Turn: [3]float64{10, 20, 30}, Scale: 1, ClearInside: true}
	if got := stamped(t, p); got[scenetest.Lands(p, world.Pos{-2000, -2000, 0})] != 1 || got[scenetest.Lands(p, world.Pos{2000, 2000, 4000})] != 2 || len(got) > 8 {
		t.Errorf("two far voxels became %v", got)
	}
	cube := &world.Prefab{Voxels: scenetest.Block(world.Cube(world.Pos{}, 256), 1)}
	w := place(t, world.New(), world.Placement{Prefab: cube, At: world.Pos{3, 5, 7}})
	if s, _ := world.NewView(w).Summarise(t.Context(), world.Everywhere); s.Voxels != 256*256*256 || s.Bounds != world.Cube(world.Pos{3, 5, 7}, 256) {
		t.Errorf("a moved cube has %d voxels in %v", s.Voxels, s.Bounds)
	}
}

func TestBadPlacementsAreRefused(t *testing.T) {
	dot := scenetest.Voxels{{}: 1}.Prefab("dot")
	long := scenetest.Voxels{{}: 1, {3000, 3000, 3000}: 1}.Prefab("long")
	cube := &world.Prefab{Name: "cube", Voxels: scenetest.Block(world.Cube(world.Pos{}, 128), 1)}
	for _, c := range []struct {
		p     world.Placement
		says  string
		large bool
	}{
		{world.Placement{}, "no prefab", false},
		{world.Placement{Prefab: &world.Prefab{}}, "no voxels", false},
		{world.Placement{Prefab: dot, Scale: -1}, "scale", false},
		{world.Placement{Prefab: dot, Scale: math.NaN()}, "scale", false},
		{world.Placement{Prefab: dot, Turn: [3]float64{math.Inf(1)}}, "turn", false},
		{world.Placement{Prefab: dot, Mode: 7}, "mode", false},
		{world.Placement{Prefab: dot, At: world.Pos{world.Limit}}, "edge of the world", false},
		{world.Placement{Prefab: long, Scale: 2}, "6002 voxels long", true},
		{world.Placement{Prefab: long, Mode: world.Replace}, "merge it", true},
		{world.Placement{Prefab: cube, Scale: 5}, "smaller scale", true},
	} {
		w := dot.Voxels
		got, err := Over(w, c.p)
		if got != w || err == nil || !strings.Contains(err.Error(), c.says) || errors.Is(err, ErrTooLarge) != c.large {
			t.Errorf("got %v, want the same sculpt and an error about %q", err, c.says)
		}
	}
}
