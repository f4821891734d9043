package brush

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/tools/brush/internal/shape"
	"karst/world"
)

var caveSeeds = flag.Int("seeds", 2, "how many random caves each of the cave's brushes is tried in")

// The test chamber is air from Z = -14 to 13, and 48 wide, in a block of material 1 that a twin holds whole.
const (
	chamberHalf, floorTop, roofLow = 32, -15, 14
)

func chamber() *world.World {
	return rockWorld(world.Box{}.Grow(chamberHalf)).Push(world.Layer{}).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-24, -24, floorTop + 1}, Max: world.Pos{24, 24, roofLow}}})
}

func filled(w *world.World, s world.Shape, id world.MaterialID) *world.World {
	return w.Apply(0, world.Edit{Shape: s, Material: id})
}

func caveBrush(op Op, radius int) Brush {
	b := Default(op)
	b.Radius = radius
	return b
}

func held(s *Stroke, dabs int) *Stroke {
	for range dabs {
		must(s.Hold(context.Background(), nil))
	}
	return s
}

// changes returns the voxels that have come and gone.
func changes(from, to *world.World) (before, after twin, added, removed []world.Pos) {
	before, after = read(from, chamberHalf), read(to, chamberHalf)
	for p := range before.box().Positions {
		if after.solid(p) && !before.solid(p) {
			added = append(added, p)
		} else if before.solid(p) && !after.solid(p) {
			removed = append(removed, p)
		}
	}
	return before, after, added, removed
}

// loose returns a voxel of some that no way through the rest joins to what was there before, by any of some steps.
func loose(before, after twin, added []world.Pos, steps ...world.Pos) (world.Pos, bool) {
	joined := before.clone()
	for grew := true; grew; {
		grew = false
		for _, p := range added {
			if !joined.solid(p) && slices.ContainsFunc(steps, func(d world.Pos) bool { return joined.solid(p.Add(d)) }) {
				joined.set(p, after.at(p))
				grew = true
			}
		}
	}
	i := slices.IndexFunc(added, func(p world.Pos) bool { return !joined.solid(p) })
	if i < 0 {
		return world.Pos{}, false
	}
	return added[i], true
}

var up, down = world.Pos{2: 1}, world.Pos{2: -1}

func TestStalactitesHangOverTheirStalagmitesAndJoinThem(t *testing.T) {
	w, b := chamber(), caveBrush(Dripstone, 18)
	s := stroked(on(w), b, world.Pos{0, 0, floorTop})
	before, after, added, removed := changes(w, s.World())
	if p, found := loose(before, after, added, faces[:]...); found || len(removed) > 0 {
		t.Fatalf("%v floats, or %d voxels went", p, len(removed))
	}
	section := func(z int32) (n int) {
		for _, p := range added {
			if p[2] == z {
				n++
			}
		}
		return n
	}
	if section(roofLow-1) <= section(roofLow-3) || section(roofLow-3) <= section(roofLow-6) || section(roofLow-6) == 0 || section(floorTop+3) == 0 || section(-3) > 0 {
		t.Errorf("one click gave sections of %d, %d and %d under the roof, and %d over the floor", section(roofLow-1), section(roofLow-3), section(roofLow-6), section(floorTop+3))
	}
	for _, p := range added {
		if p[2] == floorTop+1 && !slices.ContainsFunc(piece(p, 1<<12, func(q world.Pos) bool { return after.solid(q) && !before.solid(q) }),
			func(q world.Pos) bool { return after.solid(world.Pos{q[0], q[1], roofLow - 2}) }) {
			t.Fatalf("nothing hangs over the stalagmite at %v", p)
		}
	}
	// Other strokes grow the same stones on, until some reach from roof to floor.
	grown := s.World()
	for b.Seed = 1; b.Seed < 12; b.Seed++ {
		grown = stroked(on(grown), b, world.Pos{0, 0, floorTop}).World()
	}
	_, last, all, _ := changes(w, grown)
	columns, open := 0, 0
	for p := range (world.Box{Min: world.Pos{-12, -12, floorTop + 1}, Max: world.Pos{12, 12, floorTop + 2}}).Positions {
		for last.solid(p) && p[2] < roofLow {
			p[2]++
		}
		if p[2] == roofLow {
			columns++
		} else if !last.solid(world.Pos{p[0], p[1], 0}) {
			open++
		}
	}
	if _, found := loose(before, last, all, faces[:]...); found || columns == 0 || open < 24*24/2 {
		t.Errorf("%d voxels of floor bear columns and %d are open; something floats: %v", columns, open, found)
	}
}

func TestCurtainsRunDownASlopingRoofOnly(t *testing.T) {
	// Sheets join along their length, so their voxels have more neighbours down the slope than across it.
	grain := func(w *world.World) float64 {
		b := caveBrush(Dripstone, 16)
		b.Cave.Curtains, b.Cave.Stalagmites = 1, 0
		_, _, added, _ := changes(w, stroked(on(w), b, world.Pos{0, 0, floorTop}).World())
		seen, spans := map[world.Pos]bool{}, [2]float64{}
		for _, p := range added {
			seen[world.Pos{p[0], p[1]}] = true
		}
		for p := range seen {
			for axis, step := range []world.Pos{{3}, {1: 3}} {
				if seen[p.Add(step)] {
					spans[axis]++
				}
			}
		}
		return spans[0] / spans[1]
	}
	sloping := filled(chamber(), shape.Both{world.Box{}.Grow(chamberHalf), shape.Half{Origin: world.Pos{2: 4}, Normal: [3]int64{-3, 0, -5}}}, 1)
	if level, slope := grain(chamber()), grain(sloping); level > 1.4 || slope < 1.4 {
		t.Errorf("dripstone is %.2f times as long along X as across under a level roof, and %.2f under one that slopes that way", level, slope)
	}
}

func TestNoStalagmiteGrowsUnderWaterAndRubbleSinks(t *testing.T) {
	w := chamber()
	w = w.WithMaterials(w.Materials.With(2, w.Materials[2].With(world.Water)))
	w = filled(w, world.Box{Min: world.Pos{-24, -24, floorTop + 1}, Max: world.Pos{24, 24, 0}}, 2)
	_, _, added, _ := changes(w, stroked(on(w), caveBrush(Dripstone, 16), world.Pos{0, 0, -1}).World())
	if len(added) == 0 || slices.ContainsFunc(added, func(p world.Pos) bool { return p[2] == 0 }) {
		t.Errorf("%d voxels grew, and some stand on the water", len(added))
	}
	_, after, afloat, _ := changes(w, stroked(on(w), caveBrush(Rubble, 8), world.Pos{0, 0, -1}).World())
	if len(afloat) > 0 || !near(world.Pos{0, 0, floorTop + 1}, 8, func(p world.Pos) bool { return after.at(p) > 5 }) {
		t.Errorf("%d voxels of rubble are over the water, or none is on its bed", len(afloat))
	}
}

func TestFlowstoneRunsDownInLobesAndTerraces(t *testing.T) {
	w, b := chamber(), caveBrush(Flowstone, 7)
	b.Cave.Lobes = 8
	before, after, added, removed := changes(w, stroked(on(w), b, world.Pos{0, 24, 5}).World())
	if p, found := loose(before, after, added, faces[:]...); found || len(removed) > 0 || len(added) == 0 {
		t.Fatalf("%v floats, or %d voxels went and %d came", p, len(removed), len(added))
	}
	lips, furthest, levels := 0, int32(24), map[int32]bool{}
	for _, p := range added {
		if furthest = min(furthest, p[1]); p[2] > 5+7 {
			t.Fatalf("it has climbed to %v", p)
		}
		if !after.solid(p.Add(down)) && p[2] < 5 {
			lips++
		}
		if p[1] < 18 && !after.solid(p.Add(up)) {
			levels[p[2]&1] = true
		}
	}
	if lips < 10 || furthest > 17 || len(levels) != 1 {
		t.Errorf("it has %d voxels of overhanging lip, reaches Y = %d on the floor, and has treads at heights %v, modulo 2", lips, furthest, levels)
	}
	b.Cave.Run = 0
	if _, short, _, _ := changes(w, stroked(on(w), b, world.Pos{0, 24, 5}).World()); short.solid(world.Pos{0, 23, floorTop + 1}) {
		t.Error("with no run it still reaches the floor")
	}
}

func TestStrataFollowTheirFormulaFromStrokeToStroke(t *testing.T) {
	r := rand.New(rand.NewPCG(21, 22))
	for range 2 * *caveSeeds {
		b := caveBrush(Strata, 14)
		c := &b.Cave
		c.Dip, c.Direction, c.Shift, c.Folds, c.Relief, c.Scale = 90*r.Float64(), 360*r.Float64(), r.IntN(20), 0, 0, 1.5
		c.Beds = []Bed{{2, 4, true}, {3, 2, false}, {4, 2, true}}
		first := stroked(on(chamber()), b, world.Pos{-8, 24, 0}).World()
		b.Seed, b.Radius = 9, 10
		before, after, added, removed := changes(chamber(), stroked(on(first), b, world.Pos{8, 24, 3}).World())
		dip, way := c.Dip*math.Pi/180, c.Direction*math.Pi/180
		for p := range before.box().Positions {
			x, y, z := float64(p[0])+0.5, float64(p[1])+0.5, float64(p[2])+0.5
			across := z*math.Cos(dip) + (x*math.Cos(way)+y*math.Sin(way))*math.Sin(dip) - float64(c.Shift)
			across -= 12 * math.Floor(across/12)
			want := before.at(p)
			if d, e := p.Sub(world.Pos{-8, 24, 0}), p.Sub(world.Pos{8, 24, 3}); before.solid(p) && (dot(d, d) <= 14*13 || dot(e, e) <= 10*9) {
				want = []world.MaterialID{2, 2, 3, 4}[int(across/3)]
			}
			if after.at(p) != want && math.Abs(math.Remainder(across, 3)) > 0.002 || len(added)+len(removed) > 0 {
				t.Fatalf("with %+v, %v is %d and not %d", c, p, after.at(p), want)
			}
		}
	}
}

func TestHardBedsStandOutAndASecondStrokeCutsNoDeeper(t *testing.T) {
	w, b := chamber(), caveBrush(Strata, 22)
	b.Cave.Dip, b.Cave.Folds, b.Cave.Beds = 0, 0, []Bed{{2, 3, true}, {3, 3, false}}
	once := stroked(on(w), b, world.Pos{0, 24, 0}).World()
	_, after, _, removed := changes(w, once)
	for z := int32(-9); z < 9; z++ {
		face, want := world.Pos{0, 24, z}, 24+2*((z+12)/3%2)
		for !after.solid(face) {
			face[1]++
		}
		if face[1] != want {
			t.Errorf("at height %d the wall is at %d, and not %d", z, face[1], want)
		}
	}
	if slices.ContainsFunc(removed, func(p world.Pos) bool { return p[1] < 24 }) {
		t.Error("the floor or the roof was cut")
	}
	if b.Radius = 14; stroked(on(once), b, world.Pos{-3, 26, 2}, world.Pos{3, 26, 0}).World() != once {
		t.Error("a second stroke changed the same beds")
	}
}

func TestRubbleFallsAndLiesInAHeap(t *testing.T) {
	for seed := range uint32(*caveSeeds) {
		w, b := chamber(), caveBrush(Rubble, 10)
		b.Seed, b.Cave.Largest = seed, 7
		before, after, added, removed := changes(w, held(stroked(on(w), b, world.Pos{0, 0, roofLow}), 30).World())
		if p, found := loose(before, after, added, faces[:]...); found || len(removed) > 0 || len(added) < 1000 {
			t.Fatalf("seed %d: %v floats, or %d voxels went and %d came", seed, p, len(removed), len(added))
		}
		var top, out float64
		for _, p := range added {
			top, out = max(top, float64(p[2]-floorTop)), max(out, math.Hypot(float64(p[0]), float64(p[1])))
		}
		if slope := math.Atan2(top, out) * 180 / math.Pi; slope < 15 || slope > 45 || top > roofLow-floorTop-4 {
			t.Errorf("seed %d: the heap is %g high and %.0f wide, which is %.0f degrees", seed, top, 2*out, slope)
		}
	}
	// Dropped on a ramp, it ends at the foot.
	ramp := filled(chamber(), shape.Both{world.Box{}.Grow(chamberHalf), shape.Half{Origin: world.Pos{2: floorTop}, Normal: [3]int64{-1, 0, 1}}}, 1)
	b := caveBrush(Rubble, 5)
	b.Cave.Largest = 4
	_, _, added, _ := changes(ramp, stroked(on(ramp), b, world.Pos{14, 0, floorTop + 14}).World())
	if len(added) == 0 || slices.ContainsFunc(added, func(p world.Pos) bool { return p[0] > 7 }) {
		t.Errorf("%d voxels fell, and some stayed on the ramp", len(added))
	}
}

func TestWeatherOnlyRemovesAndFlutesRunDownhill(t *testing.T) {
	w := chamber()
	w = w.WithMaterials(w.Materials.With(2, w.Materials[2].With(world.Resists)).With(3, world.Plain("Iron", 9, 9, 9)))
	w = filled(filled(w, around(world.Pos{-6, 25, 9}, 1), 2), around(world.Pos{6, 24, -9}, 0), 3)
	// How much the depth of wear changes from voxel to voxel, along the wall against down it.
	grain := map[Marks]float64{}
	for _, marks := range []Marks{Grooves, Scallops} {
		b := caveBrush(Weather, 14)
		b.Cave.Marks = marks
		before, after, added, removed := changes(w, stroked(on(w), b, world.Pos{0, 24, 0}).World())
		for p := range before.box().Positions {
			if was := before.at(p); after.at(p) != was && (was != 1 || after.solid(p)) {
				t.Fatalf("%s: %v was %d and is %d", marks, p, was, after.at(p))
			}
		}
		depth := map[[2]int32]float64{}
		for _, p := range removed {
			depth[[2]int32{p[0], p[2]}]++
		}
		var along, downwards float64
		for p := range (world.Box{Min: world.Pos{-10, -6}, Max: world.Pos{10, 6, 1}}).Positions {
			here := depth[[2]int32{p[0], p[1]}]
			along, downwards = along+math.Abs(depth[[2]int32{p[0] + 1, p[1]}]-here), downwards+math.Abs(depth[[2]int32{p[0], p[1] + 1}]-here)
		}
		if grain[marks] = along / max(downwards, 1); len(added) > 0 || len(removed) < 300 || !after.solid(world.Pos{6, 25, -9}) {
			t.Errorf("%s: %d voxels came and %d went, or the iron has lost the rock behind it", marks, len(added), len(removed))
		}
	}
	if grain[Grooves] < 4 || grain[Scallops] > 1.5 {
		t.Errorf("the marks change %v times as fast along the wall as down it", grain)
	}
}

func TestRunnelsFollowTheFallLine(t *testing.T) {
	slope := shape.Half{Origin: world.Pos{2: -4}, Normal: [3]int64{-2, -2, 7}}
	w := filled(chamber(), shape.Both{world.Box{}.Grow(chamberHalf), slope}, 1)
	_, _, _, removed := changes(w, stroked(on(w), caveBrush(Weather, 14), world.Pos{2: -4}).World())
	worn, with, across := map[world.Pos]bool{}, 0, 0
	for _, p := range removed {
		worn[world.Pos{p[0], p[1]}] = true
	}
	for p := range worn {
		if worn[p.Add(world.Pos{4, 4})] {
			with++
		}
		if worn[p.Add(world.Pos{4, -4})] {
			across++
		}
	}
	if with < 2*across || with < 50 {
		t.Errorf("%d worn places have another down the slope, and %d across it", with, across)
	}
}

// roughChamber is symmetrical about X = 0.5 if it is asked to be.
func roughChamber(r *rand.Rand, symmetrical bool) *world.World {
	w := chamber()
	for range 12 {
		at := randomPos(r, 24)
		at[2] = []int32{floorTop, roofLow}[r.IntN(2)]
		lump := world.Sphere{Centre: at, Radius: 3 + 5*r.Float64()}
		w = filled(w, shape.Mirrored(lump, [3]bool{symmetrical}, world.Pos{}), 1)
	}
	return filled(w, world.Box{Min: world.Pos{-chamberHalf, -chamberHalf, -chamberHalf}, Max: world.Pos{-23, chamberHalf, chamberHalf}}, 1)
}

func TestCaveBrushesRepeatKeepToMasksAndLeaveNothingLoose(t *testing.T) {
	r := rand.New(rand.NewPCG(23, 24))
	for round := range 3 * *caveSeeds * len(CaveOps()) {
		w, b := roughChamber(r, false), caveBrush(CaveOps()[round%5], 6+r.IntN(8))
		b.Seed, b.Strength, b.Cave.Pattern = r.Uint32(), r.Float64(), r.IntN(99)
		target, from := on(w), world.Pos{r.Int32N(9), 24, r.Int32N(9) - 4}
		target.Masks = []Masks{
			{}, {Height: Heights{true, -30, 9}}, {Selection: world.Sphere{Centre: from, Radius: 12}}, {Noise: Patches{6, 0.6, 1}}, {Surface: 2}, {Slopes: Floors | Ceilings},
		}[round%6]
		what := fmt.Sprintf("round %d, %s", round, b.Label())
		s := held(stroked(target, b, from, world.Pos{-9, 18, floorTop}), 4)
		before, after, added, _ := changes(w, s.World())
		same(t, what+", again", held(stroked(target, b, from, world.Pos{-9, 18, floorTop}), 4).World(), after)
		if p, found := loose(before, after, added, faces[:]...); found {
			t.Fatalf("%s: %v floats", what, p)
		}
		// What Add and Erase can change through the same masks, which their own twins check.
		fill := must(FillBox(t.Context(), target, Brush{Op: Add, Coat: Plain(5)}, before.box().Min, before.box().Max.Offset(-1), nil))
		passed := read(fill.World, chamberHalf)
		for p := range before.box().Positions {
			if before.at(p) != after.at(p) && (passed.at(p) != 5 || !s.Changed().Contains(p)) {
				t.Fatalf("%s: %v changed, against the masks or outside %v", what, p, s.Changed())
			}
		}
		if s.World().Layers[0].Sculpt != w.Layers[0].Sculpt {
			t.Fatalf("%s: the layer beneath changed", what)
		}
	}
}

func TestMirroredCaveBrushesAreExactImages(t *testing.T) {
	w := roughChamber(rand.New(rand.NewPCG(25, 26)), true)
	for _, op := range CaveOps() {
		target, b := on(w), caveBrush(op, 12)
		target.Mirror, b.Cave.Dip, b.Cave.Folds = Mirror{[3]bool{true}, [3]float64{0.5}}, 0, 0
		before, after, _, _ := changes(w, stroked(target, b, world.Pos{12, 24, 0}, world.Pos{3, 20, floorTop}).World())
		for p := range around(world.Pos{}, 27).Positions {
			if after.at(p) != after.at(world.Pos{-p[0], p[1], p[2]}) {
				t.Fatalf("%v is not symmetrical at %v", op, p)
			}
		}
		if slices.Equal(before.voxels, after.voxels) {
			t.Errorf("%v did nothing", op)
		}
	}
}

func TestEveryCaveSettingHasAnEffect(t *testing.T) {
	w := filled(chamber(), shape.Both{world.Box{Min: world.Pos{8, -32, -32}, Max: world.Pos{32, 32, 32}}, shape.Half{Origin: world.Pos{8, 0, roofLow}, Normal: [3]int64{-1, 0, -1}}}, 1)
	for _, op := range CaveOps() {
		made := func(b Brush) []world.MaterialID {
			return read(stroked(on(w), b, world.Pos{4, 24, 0}).World(), chamberHalf).voxels
		}
		usual, weak := made(caveBrush(op, 20)), caveBrush(op, 20)
		if weak.Strength = 0.1; slices.Equal(usual, made(weak)) == op.Offers(StrengthControl) {
			t.Errorf("%v offers strength: %v", op, op.Offers(StrengthControl))
		}
		for _, f := range CaveSettings(op) {
			b := caveBrush(op, 20)
			text := fmt.Sprint(math.Ceil(f.Max / 3))
			if f.Choices != nil {
				text = f.Choices[1]
			} else if f.Key == "relief" || f.Key == "curtains" {
				text = "0"
			}
			if err := CaveSettings(op).Set(&b.Cave, f.Key, text); err != nil || slices.Equal(usual, made(b)) {
				t.Errorf("%v with %s = %s is the same, or refused: %v", op, f.Key, text, err)
			}
		}
	}
}

func TestCaveBrushesAddTheirMaterialsOnceAndSurviveBadInput(t *testing.T) {
	w := chamber()
	for _, op := range CaveOps() {
		b := caveBrush(op, 12)
		once := stroked(on(w), b, world.Pos{0, 24, 0}).World()
		recoloured := once.WithMaterials(once.Materials.With(world.MaterialID(len(once.Materials)-1), world.Plain(once.Materials[len(once.Materials)-1].Name, 1, 2, 3)))
		if twice := stroked(on(recoloured), b, world.Pos{0, -25, 0}).World(); len(twice.Materials) != len(once.Materials) || (op == Weather) != (len(once.Materials) == len(w.Materials)) {
			t.Errorf("%v took %d materials to %d and then %d", op, len(w.Materials), len(once.Materials), len(twice.Materials))
		}
		if s := stroked(on(w), b, world.Pos{2: 900}, world.Pos{2: 910}); s.World() != w {
			t.Errorf("%v made a new world in the open air", op)
		}
		stroked(on(w), Brush{Op: op, Strength: math.NaN(), Cave: Cave{Dip: math.NaN(), Run: -9}}, world.Pos{0, 24, 0})
		stroked(on(w), b, world.Everywhere.Max)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if s := must(NewStroke(on(w), b)); !errors.Is(second(s.To(ctx, world.Pos{0, 24, 0}, nil)), context.Canceled) || s.World() != w {
			t.Errorf("%v went on after it was cancelled", op)
		}
		for _, b.Cave.Beds = range [][]Bed{{{Material: 99}}, {{}}, make([]Bed, MaxBeds+1)} {
			if _, err := NewStroke(on(w), b); err == nil {
				t.Errorf("%v took the beds %v", op, b.Cave.Beds)
			}
		}
	}
}

func second(_ bool, err error) error { return err }

// BenchmarkCave dabs at the foot of the wall of a hall, 40 voxels high and 640 wide.
func BenchmarkCave(b *testing.B) {
	hall := func(length int32) Target {
		w := ground(length).View.World
		return on(filled(w, world.Box{Min: world.Pos{-length / 2, -320, -100}, Max: world.Pos{length / 2, 0, -60}}, world.Air))
	}
	small, large := hall(640), hall(6400)
	for _, op := range CaveOps() {
		for _, c := range []struct {
			name   string
			target Target
			radius int
		}{{"radius=16", small, 16}, {"larger-world", large, 16}, {"radius=64", small, 64}, {"radius=256", small, 256}} {
			b.Run(fmt.Sprint(op, "/", c.name), func(b *testing.B) {
				for b.Loop() {
					stroked(c.target, caveBrush(op, c.radius), world.Pos{5, 0, -88})
				}
			})
		}
	}
}
