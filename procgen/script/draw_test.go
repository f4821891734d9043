package script

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/procgen"
	"karst/procgen/masonry"
	"karst/scene"
	"karst/tools/brush"
	"karst/tools/toolstest"
	"karst/vox/prefab"
	"karst/world"
)

var stage = world.Cube(world.Pos{}.Offset(-24), 48)

func TestShapesMatchTheirFormulas(t *testing.T) {
	abs, hypot := math.Abs, math.Hypot
	ball := func(x, y, z, r float64) bool { return x*x+y*y+z*z <= r*r }
	for shape, inside := range map[string]func(x, y, z float64) bool{
		`sphere((1, 2, 3), 11)`:               func(x, y, z float64) bool { return ball(x-1, y-2, z-3, 11) },
		`sphere((0.5, 0.5, 0.5), 5)`:          func(x, y, z float64) bool { return ball(x-0.5, y-0.5, z-0.5, 5) },
		`sphere((0, 0, 0), (20, 10, 5))`:      func(x, y, z float64) bool { return ball(x/20, y/10, z/5, 1) },
		`box((9, -3, 0), (-4, 7, 1))`:         func(x, y, z float64) bool { return x > -4 && x < 9 && y > -3 && y < 7 && z > 0 && z < 1 },
		`box((-9, -9, -9), (9, 9, 9), 4)`:     func(x, y, z float64) bool { return ball(max(abs(x)-5, 0), max(abs(y)-5, 0), max(abs(z)-5, 0), 4) },
		`cylinder((-9, 0, 0), (12, 0, 0), 7)`: func(x, y, z float64) bool { return x > -9 && x < 12 && hypot(y, z) <= 7 },
		`cone((0, 0, 0), (0, 0, 20), 10)`:     func(x, y, z float64) bool { return z > 0 && hypot(x, y) <= 10-z/2 },
		`tube([(-9, -9, 0), (9, 9, 0)], 4.2)`: func(x, y, z float64) bool { m := min(max((x+y)/2, -9), 9); return ball(x-m, y-m, z, 4.2) },
		`torus((0, 0, 0), 14, 5)`:             func(x, y, z float64) bool { return hypot(hypot(x, y)-14, z) <= 5 },
		`prism([(0, 0), (20, 0), (20, 5), (5, 5), (5, 20), (0, 20)], -2, 3)`: func(x, y, z float64) bool {
			return min(x, y) > 0 && min(x, y) < 5 && max(x, y) < 20 && z > -2 && z < 3
		},
		`lathe((0, 0, -5), [(4, 0), (14, 10), (14, 15)])`:    func(x, y, z float64) bool { return z > -5 && z < 10 && hypot(x, y) <= min(z+9, 14) },
		`below(X * 0.25 + 3) & above(-2)`:                    func(x, _, z float64) bool { return z <= x/4+3 && z > -2 },
		`where(X * Y, 10, 40) | where(max(X, Y, Z), high=0)`: func(x, y, z float64) bool { return x*y >= 10 && x*y <= 40 || max(x, y, z) < 0 },
		`where(X % 7 + Y // 5, high=1)`:                      func(x, y, _ float64) bool { return x-7*math.Floor(x/7)+math.Floor(y/5) <= 1 },
		`implicit(abs(X) + abs(Y) + abs(Z) - 15).shell(4)`:   func(x, y, z float64) bool { d := abs(x) + abs(y) + abs(z); return d <= 15 && d > 11 },
		`sphere((0.5, 0.5, 0.5), 13) - sphere((0.5, 0.5, 0.5), 5)`: func(x, y, z float64) bool {
			return ball(x-0.5, y-0.5, z-0.5, 13) && !ball(x-0.5, y-0.5, z-0.5, 5)
		},
		`difference(intersection([sphere((0, 0, 0), 9), above(0)]), [sphere((4, 0, 0), 3), sphere((-4, 0, 0), 3)])`: func(x, y, z float64) bool {
			return ball(x, y, z, 9) && z > 0 && !ball(abs(x)-4, y, z, 3)
		},
		`box((0, 0, 0), (9, 2, 1)).turn(90).scale(2).move((1, 0, 0))`:     func(x, y, z float64) bool { return x > -3 && x < 1 && y > 0 && y < 18 && z > 0 && z < 2 },
		`box((0, 0, 0), (1, 9, 2)).turn(90, "x").mirror("z", 2)`:          func(x, y, z float64) bool { return x > 0 && x < 1 && y > -2 && y < 0 && z > -5 && z < 4 },
		`sphere((0, 0, 0), 2).grow(1).repeat((10, 0, 0)).move((0, 0, Y))`: func(x, y, z float64) bool { return ball(x-10*math.Round(x/10), y, z-y, 3) },
	} {
		v, solid := build(t, "fill("+shape+", red)"), 0
		for p := range stage.Positions {
			want := inside(float64(p[0])+0.5, float64(p[1])+0.5, float64(p[2])+0.5)
			if want {
				solid++
			}
			if got := v.At(p) != world.Air; got != want {
				t.Fatalf("%s: at %v got %v", shape, p, got)
			}
		}
		if solid == 0 {
			t.Errorf("%s is empty", shape)
		}
	}
}

func TestAFormulaWithAnEndIsFoundToHaveOne(t *testing.T) {
	w := build(t, "fill(where(hypot(X - 1000, Y, Z), high=10), red)\nfill(box((0, 0, 0), (4, 4, 1)).move((0, 0, floor(X) * 9)), red)").World
	if want := (world.Box{Min: world.Pos{0, -10, -10}, Max: world.Pos{1010, 10, 28}}); w.Endless() || w.Region() != want {
		t.Errorf("the region is %v", w.Region())
	}
}

func TestAScriptWithAnEndIsTakenWholeHoweverWideItIs(t *testing.T) {
	const cubes = "fill(box((0, 0, 0), (4, 4, 4)), red)\nfill(box((3000000, 0, 0), (3000004, 4, 4)), red)"
	want := world.Box{Max: world.Pos{3_000_004, 4, 4}}
	w := build(t, cubes).World
	if got := must(world.NewView(w).Summarise(background, w.Whole())).Voxels; w.Whole() != want || got != 2*4*4*4 {
		t.Errorf("two cubes far apart give %d voxels in %v", got, w.Whole())
	}
	if got := build(t, "fill(box((0, 0, 0), (3000004, 4, 4)), red)").World.Whole(); got != want {
		t.Errorf("a long beam is taken as %v", got)
	}
	if got := over(must(procgen.NewTemplate("rock", 1, procgen.Choices{})).World, generate(t, cubes)).Whole(); got.Covers(want) != world.All {
		t.Errorf("in endless rock, the cubes are taken as %v", got)
	}

	spec := topScript(w).Spec()
	spec.Within = world.Everywhere
	spec.Within.Min[2], want.Min[2] = 1, 1
	if got, bounded := world.Extent(must(topScript(w).With(spec))); !bounded || got != want {
		t.Errorf("held above a height, the cubes reach over %v", got)
	}

	for _, shape := range []string{"below(0)", "below(0).move((5, 5, 5)).scale(0.5)", "sphere((0, 0, 0), 3).repeat((9, 0, 0))", "where(X, low=0) & where(hypot(Y, Z), high=3)"} {
		if !build(t, "fill("+shape+", red)").World.Endless() {
			t.Errorf("%s has an end", shape)
		}
	}
}

func TestBlendingFillsTheCreaseAlone(t *testing.T) {
	v := build(t, `fill(union([sphere((-11, 0, 0), 10), sphere((11, 0, 0), 10)], blend=8), red)`)
	if v.At(world.Pos{}) == world.Air || v.At(world.Pos{21, 0, 0}) != world.Air {
		t.Error("the gap is not bridged, or the far side has swollen")
	}
}

func TestCoats(t *testing.T) {
	v := build(t, `fill(box((0, 0, 0), (1, 1, 9)), bands(Z, [red, green, blue], [2, 5]))`)
	for z, want := range []string{"red", "red", "green", "green", "green", "blue"} {
		if got := nameAt(v, world.Pos{0, 0, int32(z)}); got != want {
			t.Errorf("at height %d is %s", z, got)
		}
	}
	for _, size := range []int{1, 3} {
		s := summary(build(t, fmt.Sprintf(`fill(box((0, 0, 0), (64, 64, 64)), mix([red, green, blue], %d, [1, 3, 0]))`, size)))
		if share := float64(s.Counts[1]) / float64(s.Voxels); math.Abs(share-0.25) > 0.02 || s.Counts[3] != 0 {
			t.Errorf("patches of %d have the counts %v", size, s.Counts)
		}
	}
}

func floor() *world.World {
	w := world.New().Push(world.Layer{Name: "Floor"})
	w.Materials = append(w.Materials, world.Plain("floor", 9, 9, 9))
	return w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-40, -40, -9}, Max: world.Pos{40, 40, 0}}, Material: 1})
}

func TestStepsActInOrderOverOtherLayers(t *testing.T) {
	v := world.NewView(over(floor(), generate(t, `
fill(box((0, 0, 0), (9, 1, 1)), red)
fill(box((1, 0, 0), (3, 1, 1)), green)
paint(where(X, 2, 4), blue, only=red)
carve(where(X, 5, 6))
paint(where(X, low=8), green, beneath=True)`)))
	for z, row := range [][]string{
		{"red", "green", "green", "blue", "red", "air", "red", "red", "green", "air"},
		{"floor", "floor", "floor", "floor", "floor", "air", "floor", "floor", "green", "green"},
	} {
		for x, want := range row {
			if got := nameAt(v, world.Pos{int32(x), 0, -int32(z)}); got != want {
				t.Errorf("at %d, 0, %d is %s, not %s", x, -z, got, want)
			}
		}
	}
}

func TestQueriesSeeWhatHasBeenDrawn(t *testing.T) {
	got := generate(t, `
print(ground(3, 3), material_at((3, 3, 0)))
fill(box((0, 0, -70), (100, 10, 4)), red)
print(ground(3, 3), ground(3, 3, top=0), ground(-1, 3), material_at((3, 3, 0)) == red, red.colour)
carve(box((0, 0, -5), (5, 5, 9)))
fill(box((70, 0, 4), (71, 10, 6)), blue)
print(ground(3.9, 3), first_solid((0, 2, 5), (200, 2, 5)), count(box((60, 0, 3), (80, 2, 9))), count(sphere((70, 5, 5), 30), blue))
s = sphere((0, 0, 0), 5)
print(s.bounds, below(0).bounds, s.contains((4, 0, 0)), s.contains((5, 0, 0)), s.distance.at(0, 8), (X * Y).at(Y, 2).at(0, 3))
print(sin(90), hypot(3, 4), floor(-0.5), clamp(7), lerp(2, 4, 0.25), smoothstep(0, 2, 1), min(3, 2), max([1, 5]), abs(-2))`).Output()
	want := []string{
		"None None", "4 0 None True (255, 0, 0)", "-5 (70, 2, 5) 44 20", "((-5, -5, -5), (5, 5, 5)) None True False 3.0 6.0", "1.0 5.0 -1 1.0 2.5 0.5 2 5 2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func wantSame(t *testing.T, got world.View, want *world.World) {
	t.Helper()
	if a, b := summary(got), summary(world.NewView(want)); a.Hash != b.Hash || a.Voxels == 0 {
		t.Errorf("got %d voxels in %v, and want %d in %v, with the same hash", a.Voxels, a.Bounds, b.Voxels, b.Bounds)
	}
}

func TestPlacingIsWhatTheToolDoes(t *testing.T) {
	models := prefab.Builtins()
	w, p, _ := models[slices.IndexFunc(models, func(m *prefab.Model) bool { return m.Name == "Arch" })].Adopt(scene.New(floor()))
	w, _, err := toolstest.Place(w,
		world.Placement{Prefab: p, At: world.Pos{61, -3, 59}},
		world.Placement{Prefab: p, At: world.Pos{-5, 7, -4}, Turn: [3]float64{0, 0, 30}, Scale: 1.5, Mirror: [3]bool{true}, Mode: world.Replace})
	wantSame(t, world.NewView(over(floor(), generate(t, `
place(prefab("arch"), (61, -3, 59))
place(prefab("arch"), (-5, 7, -4), turn=30, scale=1.5, mirror="x", mode="replace")`))), must(w, err).World)
}

func TestAModelIsWhatItsFunctionDraws(t *testing.T) {
	const draw = "def draw(x, y, z):\n  fill(sphere((x, y, z), 40), bands(Z, [red, blue], [z]))\n  carve(sphere((x + 30, y, z), 20))\n"
	wantSame(t, build(t, draw+"place(model(lambda: draw(0, 0, 0)), (-13, 70, 5))"), build(t, draw+"draw(-13, 70, 5)").World)
}

func TestScatterStandsOneWholeModelInEachSquare(t *testing.T) {
	v := build(t, `
post = model(lambda: fill(box((-1, -1, 0), (1, 1, 5)), red))
scatter(post, 20, height=floor(X / 20) * 9 + 40, within=box((-100, -100, 0), (100, 100, 200)) & where(Y, low=0))`)
	for square := range (world.Box{Min: world.Pos{-4, -5, 0}, Max: world.Pos{5, 5, 1}}).Positions {
		x, y := square[0]*20, square[1]*20
		s := must(v.Summarise(background, world.Box{Min: world.Pos{x, y, -50}, Max: world.Pos{x + 20, y + 20, 250}}))
		if y < 0 && s.Voxels != 0 || y >= 0 && (s.Voxels != 20 || s.Bounds.Min[2] != square[0]*9+40) {
			t.Errorf("the square at %d, %d has %d voxels in %v", x, y, s.Voxels, s.Bounds)
		}
	}
	if n := summary(build(t, `scatter(model(lambda: fill(box((0, 0, 0), (1, 1, 1)), red)), 4, chance=0.3, within=box((0, 0, 0), (400, 400, 1)), turn=False)`)).Voxels; n < 2800 || n > 3200 {
		t.Errorf("%d of 10,000 squares have a model", n)
	}
}

func TestBrushesAreTheEditors(t *testing.T) {
	const block = "fill(box((-30, -30, -30), (30, 30, 0)) - box((-5, -5, -9), (5, 5, 0)), red)\n"
	b := brush.Default(brush.Smooth)
	b.Radius = 9
	want := must(brush.Line(background, brush.Target{View: build(t, block), Layer: brush.TopLayer}, b, world.Pos{30, -20, 0}, world.Pos{30, 20, 0}, nil))
	if want.Changed.Empty() {
		t.Fatal("the brush did nothing")
	}
	wantSame(t, build(t, block+`brush("smooth", [(30, -20, 0), (30, 20, 0)], 9)`), want.World)
	if s := summary(build(t, block+`flood((0, 0, -9), blue, 50, level=-2)`)); s.Counts[3] != 10*10*7 {
		t.Errorf("the pool has %d voxels", s.Counts[3])
	}
}

func TestTheKitIsTheEditors(t *testing.T) {
	from, to := world.Pos{3, 0, 0}, world.Pos{60, 20, 0}
	for call, piece := range map[string]masonry.Piece{
		"wall(a, b)": masonry.Wall{From: from, To: to, Battlements: true}, "tower(a, 12, 50, roofed=True)": masonry.Tower{At: from, Radius: 12, Height: 50, Roofed: true},
		"arch(a, b, pointed=True)": masonry.Arch{From: from, To: to, Pointed: true}, "stairs(a, b, 9)": masonry.Stairs{From: from, To: to, Width: 9},
		"roof(a, b, hipped=True)": masonry.Roof{From: from, To: to, Hipped: true}, "bridge(a, b, depth=30)": masonry.Bridge{From: from, To: to, Depth: 30},
	} {
		structure, _, err := masonry.Build(piece, masonry.Style{Weathering: 30}, nil)
		want := must(must(structure, err).Onto(background, world.Sculpt{}, nil)).Bounds()
		// Each stone depends on the seed, and the outline does not.
		if got := summary(build(t, "a, b = (3, 0, 0), (60, 20, 0)\n"+call)).Bounds; got != want {
			t.Errorf("%s fills %v, not %v", call, got, want)
		}
	}
}

func TestApplySeesTheWorld(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "post.star"), `fill(box((0, 0, ground(0, 0)), (1, 1, 7)), material_at((0, 0, -1)))`)
	a := must(Apply(background, scene.New(floor()), path, Options{}))
	if l := a.Document.World.Layers[1]; !l.Plain() || l.Sculpt.Bounds().Size() != (world.Pos{1, 1, 7}) || nameAt(world.NewView(a.Document.World), world.Pos{}) != "floor" {
		t.Errorf("got the layer %+v", l)
	}
	_, err := Apply(background, scene.New(floor()), write(t, path, "carve(below(0))"), Options{})
	wantFault(t, err, "post.star", "no end")
}

func TestApplyTakesShapesThatAreAPlanetApart(t *testing.T) {
	places := []world.Pos{{0, 0, -63_700_000}, {36_700_000, 36_700_000, 36_700_000}, {-268_000_000, 9, 268_000_000}}
	text := `red = material("Red", "#ff0000")` + "\n"
	for _, p := range places {
		text += fmt.Sprintf("fill(box((%v), (%v)), red)\n", p, p.Offset(3))
	}
	w := must(Apply(background, scene.New(world.New()), write(t, filepath.Join(t.TempDir(), "far.star"), text), Options{})).Document.World
	v := world.NewView(w)
	if got := must(v.Summarise(background, world.Everywhere)).Voxels; got != 3*27 || v.At(places[0]) == world.Air || v.At(places[2]) == world.Air {
		t.Errorf("it made %d voxels", got)
	}
	_, err := try(t, "model(lambda: [fill(sphere((0, 0, z), 2), red) for z in (0, 9000000)])")
	if err == nil || !strings.Contains(err.Error(), "the most along any side") {
		t.Errorf("a model of them gave %v", err)
	}
}

func TestCaveBrushesAreTheEditors(t *testing.T) {
	const hall = "fill(box((-30, -30, -30), (30, 30, 20)) - box((-24, -24, -14), (24, 24, 14)), red)\n"
	b := brush.Default(brush.Strata)
	b.Radius, b.Cave.Dip, b.Cave.Beds = 12, 30, []brush.Bed{{Material: 1, Thickness: 3, Hard: true}, {Material: 3, Thickness: 2}}
	want := must(brush.Line(background, brush.Target{View: build(t, hall), Layer: brush.TopLayer}, b, world.Pos{0, 24, 0}, world.Pos{0, 24, 0}, nil))
	wantSame(t, build(t, hall+`cave("strata", [(0, 24, 0)], 12, [(red, 3, True), (blue, 2, False)], settings={"dip": 30})`), want.World)
	bare := summary(build(t, hall)).Voxels
	for op, grows := range map[string]bool{"dripstone": true, "flowstone": true, "rubble": true, "weather": false} {
		v := build(t, hall+fmt.Sprintf(`cave(%q, [(0, 24, 0), (0, 10, -14)], 10)`, op))
		if s := summary(v); s.Voxels == bare || s.Voxels > bare != grows || len(s.Counts) > 1 != grows {
			t.Errorf("%s took %d voxels to %d, of %d materials", op, bare, s.Voxels, len(s.Counts))
		}
	}
}
