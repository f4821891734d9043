package tools

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"karst/world"
)

// transform is the twin of a placement's geometry, one step at a time.
func transform(p world.Placement, v [3]float64) [3]float64 {
	for axis := range v {
		if v[axis] *= p.Scale; p.Mirror[axis] {
			v[axis] = -v[axis]
		}
	}
	sin, cos := math.Sincos(p.Turn[0] * math.Pi / 180)
	v[1], v[2] = cos*v[1]-sin*v[2], sin*v[1]+cos*v[2]
	sin, cos = math.Sincos(p.Turn[1] * math.Pi / 180)
	v[0], v[2] = cos*v[0]+sin*v[2], cos*v[2]-sin*v[0]
	sin, cos = math.Sincos(p.Turn[2] * math.Pi / 180)
	v[0], v[1] = cos*v[0]-sin*v[1], sin*v[0]+cos*v[1]
	return v
}

func lands(p world.Placement, v world.Pos) (to world.Pos) {
	for axis, c := range transform(p, [3]float64{float64(v[0]) + 0.5, float64(v[1]) + 0.5, float64(v[2]) + 0.5}) {
		to[axis] = p.At[axis] + int32(math.Floor(c))
	}
	return to
}

// under returns the prefab's voxel beneath the centre of one of the world's.
func under(p world.Placement, v world.Pos) (from world.Pos) {
	v = v.Sub(p.At)
	for axis := range from {
		var unit [3]float64
		unit[axis] = 1
		u := transform(p, unit)
		from[axis] = int32(math.Floor((u[0]*(float64(v[0])+0.5) + u[1]*(float64(v[1])+0.5) + u[2]*(float64(v[2])+0.5)) / (p.Scale * p.Scale)))
	}
	return from
}

func quarterPose(r *rand.Rand, prefab *world.Prefab) world.Placement {
	p := world.Placement{Prefab: prefab, At: randomPos(r, 12), Scale: 1}
	for axis := range 3 {
		p.Turn[axis], p.Mirror[axis] = float64(90*(r.IntN(9)-4)), r.IntN(2) == 0
	}
	return p
}

func freePose(r *rand.Rand, prefab *world.Prefab, least, most float64) world.Placement {
	p := quarterPose(r, prefab)
	p.Scale = least + (most-least)*r.Float64()
	for axis := range 3 {
		if r.IntN(3) > 0 {
			p.Turn[axis] = 360 * r.Float64()
		}
	}
	return p
}

// room is the twin of ClearInside: it looks along each axis from each voxel.
func (v voxels) room() voxels {
	bounds, room := v.bounds(), voxels{}
	wallTowards := func(p, step world.Pos) bool {
		for p = p.Add(step); bounds.Contains(p); p = p.Add(step) {
			if v[p] != world.Air || room[p] != world.Air {
				return true
			}
		}
		return step[2] < 0
	}
	for range 3 {
		var found []world.Pos
		for p := range bounds.Positions {
			enclosed := 0
			for axis := range 3 {
				if wallTowards(p, faces[2*axis]) && wallTowards(p, faces[2*axis+1]) {
					enclosed++
				}
			}
			if enclosed >= 2 && v[p] == world.Air {
				found = append(found, p)
			}
		}
		for _, p := range found {
			room[p] = 1
		}
	}
	return room
}

func (v voxels) stamp(model voxels, p world.Placement) {
	if p.Mode == world.Replace {
		for from := range model.bounds().Positions {
			delete(v, lands(p, from))
		}
	}
	if p.ClearInside {
		for from := range model.room() {
			delete(v, lands(p, from))
		}
	}
	for from, id := range model {
		if v[lands(p, from)] = id; p.Mode == world.Carve {
			delete(v, lands(p, from))
		}
	}
}

func TestQuarterTurnsAreExactInEveryMode(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	ground := box(-16, -16, -16, 16, 16, 4)
	for range 120 {
		model := randomModel(r)
		p := quarterPose(r, model.prefab("model"))
		p.Mode, p.ClearInside = world.PlaceMode(r.IntN(3)), r.IntN(2) == 0
		w, _ := place(t, rockWorld(ground), p)
		twin := voxels{}.fill(ground, rock)
		twin.stamp(model, p)
		same(t, "quarter turn", read(w), twin)
		p.Mode = world.Merge
		if want := stamped(t, p).bounds(); PlacementBounds(p) != want {
			t.Fatalf("bounds are %v, want %v", PlacementBounds(p), want)
		}
	}
}

func TestFreePosesFollowTheModel(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 40 {
		model := randomModel(r)
		p := freePose(r, model.prefab("model"), 0.3, 2.2)
		if i%8 == 0 {
			p.Turn, p.Scale = [3]float64{0, 90, 0}, float64(2+i/8%2)
		}
		got, around := stamped(t, p), PlacementBounds(p).Grow(3)
		p.Mode = world.Replace
		around = around.Union(PlacementBounds(p).Grow(2))
		w, _ := place(t, rockWorld(around), p)
		replaced, modelBox := world.NewView(w), model.bounds()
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
				want = rock
			}
			if replaced.At(v) != want {
				t.Fatalf("%+v: replaced voxel %v is %d, want %d", p, v, replaced.At(v), want)
			}
		}
	}
}

func TestThinWallsStaySealed(t *testing.T) {
	cube := voxels{}.fill(box(-9, -9, -9, 9, 9, 9), 1).fill(box(-8, -8, -8, 8, 8, 8), world.Air)
	diamond := voxels{} // its voxels meet only at edges
	for p := range box(-14, -14, -14, 15, 15, 15).Positions {
		if max(p[0], -p[0])+max(p[1], -p[1])+max(p[2], -p[2]) == 14 {
			diamond[p] = 1
		}
	}
	r := rand.New(rand.NewPCG(9, 10))
	for _, prefab := range []*world.Prefab{cube.prefab("cube"), diamond.prefab("diamond")} {
		for i := range 90 {
			p := freePose(r, prefab, 0.25, 1.4)
			if i%3 == 0 {
				p.Turn, p.Scale = [3]float64{float64(i % 2 * 45), 0, float64(15 * r.IntN(24))}, []float64{0.5, 0.8, 1}[r.IntN(3)]
			}
			got := stamped(t, p)
			bounds := got.bounds()
			flood(p.At, faces, func(v world.Pos) bool {
				if !bounds.Contains(v) {
					t.Fatalf("%s leaks at turn %v, scale %g", prefab.Name, p.Turn, p.Scale)
				}
				return got[v] == world.Air
			})
		}
	}
}

func TestThinPartsSurvive(t *testing.T) {
	rod := voxels{}.fill(box(0, 0, 0, 1, 1, 40), 1).prefab("rod")
	strip := voxels{}.fill(box(0, 0, 0, 2, 1, 40), 1).prefab("strip")
	speck := voxels{{3, 4, 5}: 1}.prefab("speck")
	r := rand.New(rand.NewPCG(11, 12))
	for range 200 {
		for _, prefab := range []*world.Prefab{rod, strip, speck} {
			if p := freePose(r, prefab, 0.1, 1.6); !stamped(t, p).connected(corners) {
				t.Fatalf("the %s is broken at turn %v, scale %g", prefab.Name, p.Turn, p.Scale)
			}
		}
	}
}

func TestTurningDoesNotFatten(t *testing.T) {
	wall := voxels{}.fill(box(0, 0, 0, 60, 1, 60), 1)
	got := stamped(t, world.Placement{Prefab: wall.prefab("wall"), Turn: [3]float64{20, 10, 37}})
	if ratio := float64(len(got)) / float64(len(wall)); ratio < 0.97 || ratio > 1.05 {
		t.Errorf("a turned wall has %.2f times its voxels", ratio)
	}
}

func TestClearInsideDigsWhatADesignerExpects(t *testing.T) {
	shell := func() voxels {
		return voxels{}.fill(box(-12, -12, 0, 12, 12, 16), 1).fill(box(-10, -10, 0, 10, 10, 14), world.Air)
	}
	inside, door, side := box(-10, -10, 0, 10, 10, 14), box(-3, -12, 0, 3, 12, 9), box(-12, -3, 0, 12, 3, 9)
	for name, c := range map[string]struct {
		model voxels
		dug   []world.Box
	}{
		"vault with a doorway": {shell().fill(box(-3, -12, 0, 3, 0, 9), world.Air), []world.Box{inside, box(-3, -12, 0, 3, 0, 9)}},
		"four doorways":        {shell().fill(door, world.Air).fill(side, world.Air), []world.Box{inside, door, side}},
		"roofless tower":       {shell().fill(box(-10, -10, 0, 10, 10, 16), world.Air).fill(door, world.Air), []world.Box{box(-10, -10, 0, 10, 10, 16), door}},
		"arch":                 {voxels{}.fill(box(-8, -2, 0, 8, 2, 12), 1).fill(box(-5, -2, 0, 5, 2, 9), world.Air), []world.Box{box(-5, -2, 0, 5, 2, 9)}},
		"pillar":               {voxels{}.fill(box(-2, -2, 0, 2, 2, 12), 1).fill(box(-5, -5, 12, 5, 5, 14), 1).fill(box(-5, -5, 0, 5, 5, 2), 1), nil},
	} {
		ground := box(-16, -16, -3, 16, 16, 20)
		want := voxels{}.fill(ground, rock)
		for _, b := range c.dug {
			want.fill(b, world.Air)
		}
		p := world.Placement{Prefab: c.model.prefab(name), Scale: 1}
		want.stamp(c.model, p)
		p.ClearInside = true
		w, _ := place(t, rockWorld(ground), p)
		same(t, name, read(w), want)
	}

	p := world.Placement{Prefab: shell().prefab("shell"), Turn: [3]float64{10, 20, 30}, Scale: 1.3, ClearInside: true}
	around := PlacementBounds(p).Grow(2)
	w, _ := place(t, rockWorld(around), p)
	view := world.NewView(w)
	for v := range around.Positions {
		if from := under(p, v); inside.Contains(from) && view.At(v) == rock || !box(-12, -12, 0, 12, 12, 16).Contains(from) && view.At(v) == world.Air {
			t.Fatalf("the turned room is wrong at %v", v)
		}
	}
}

func TestSparseAndSolidPrefabsStaySmall(t *testing.T) {
	far := voxels{{-2000, -2000, 0}: 1, {2000, 2000, 4000}: 2}
	p := world.Placement{Prefab: far.prefab("far"), Turn: [3]float64{10, 20, 30}, Scale: 1, ClearInside: true}
	if got := stamped(t, p); got[lands(p, world.Pos{-2000, -2000, 0})] != 1 || got[lands(p, world.Pos{2000, 2000, 4000})] != 2 || len(got) > 8 {
		t.Errorf("two far voxels became %v", got)
	}
	cube := &world.Prefab{Voxels: block(world.Cube(world.Pos{}, 256), 1)}
	w, _ := place(t, world.New(), world.Placement{Prefab: cube, At: world.Pos{3, 5, 7}})
	if s, _ := world.NewView(w).Summarise(t.Context(), world.Everywhere); s.Voxels != 256*256*256 || s.Bounds != world.Cube(world.Pos{3, 5, 7}, 256) {
		t.Errorf("a moved cube has %d voxels in %v", s.Voxels, s.Bounds)
	}
}

func TestBadPlacementsAreRefused(t *testing.T) {
	dot := voxels{{}: 1}.prefab("dot")
	long := voxels{{}: 1, {3000, 3000, 3000}: 1}.prefab("long")
	cube := &world.Prefab{Name: "cube", Voxels: block(world.Cube(world.Pos{}, 128), 1)}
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
		w := world.New()
		got, _, err := Place(w, world.Placement{Prefab: dot}, c.p)
		if got != w || err == nil || !strings.Contains(err.Error(), c.says) || errors.Is(err, ErrTooLarge) != c.large {
			t.Errorf("got %v, want the same world and an error about %q", err, c.says)
		}
	}
}
