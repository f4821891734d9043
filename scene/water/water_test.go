package water

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeebo/xxh3"

	"karst/scene/carve"
	"karst/world"
	"karst/world/worldtest"
)

// hashOf covers every voxel of a box with its current, and neither ids nor where the box is.
func hashOf(w *world.World, within world.Box) string {
	b, h := blockOf(w, within), xxh3.New()
	for _, id := range b.voxels {
		c := b.table[id].Current
		_, _ = h.Write([]byte{byte(min(id, lake)), c.Heading, c.Speed, c.Foam, byte(bit(c.Falling))})
	}
	return fmt.Sprintf("%016x", h.Sum64())
}

func springsAt(places []world.Pos) (all Sources) {
	for _, at := range places {
		all.Springs = append(all.Springs, springAt(at))
	}
	return all
}

// The hashes change only with [Version]. The shift is the period of the sway, which is odd, so it moves every border of a chunk and of a brick.
func TestTheWaterIsAsRecordedWhereverTheChunksEnd(t *testing.T) {
	for name, c := range map[string]struct {
		make func(*rand.Rand, world.Pos) (*world.World, []world.Pos)
		hash string
	}{"cave": {randomCave, "ba61fbe2ca581c8a"}, "hill": {randomHill, "80c155d7bacb72b8"}} {
		for _, shift := range []world.Pos{{}, {noiseCell * noiseCells, -3 * noiseCell * noiseCells, 27}} {
			dry, places := c.make(rand.New(rand.NewPCG(3, 4)), shift)
			if places = places[:3]; shift[0] != 0 {
				slices.Reverse(places) // nor does their order matter
			}
			_, w := solved(t, dry, springsAt(places))
			if got := hashOf(w, arena.Grow(12).Moved(shift)); got != c.hash {
				t.Errorf("the %s, shifted by %v, has the hash %s", name, shift, got)
			}
		}
	}
}

// slope falls by one voxel in so many along +X, from a height of 0.
func slope(length, run int32) (edits []world.Edit) {
	for x := int32(0); x < length; x += run {
		edits = append(edits, add(stone, box(x, -100, -length/run-12, x+run, 100, -x/run)))
	}
	return append(edits, add(stone, box(-20, -100, -length/run-12, 0, 100, 1)))
}

func TestAStreamIsAsWideAsItsFlowAndRunsDownhill(t *testing.T) {
	dry := groundOf(slope(160, 8)...)
	for flow, metres := range map[int32]float64{25: 0.63, 100: 1.26, 900: 3.8} {
		s := springAt(world.Pos{4, 0, 0})
		s.Flow = flow
		found, w := solved(t, dry, Sources{Springs: []Spring{s}})
		wet, surface, onward := blockOf(w, box(40, -100, -30, 140, 100, 4)), 0, 0.0
		for p := range wet.Positions {
			if wet.water(p) && wet.open(over(p)) {
				v := wet.table[wet.at(p)].Current.Velocity()
				surface, onward = surface+1, onward+v[0]
			}
		}
		// Across the slope it measures more than its width wherever it sways.
		if width := float64(surface) / 100 * 0.1; width < 0.8*metres || width > 1.5*metres || onward/float64(surface) < 0.4 || found.Springs[0].Pooled > 0 {
			t.Errorf("%d l/s is %.2f m wide, and not about %.2f; it goes downhill at %.2f m/s, and %+v", flow, width, metres, onward/float64(surface), found.Springs[0])
		}
	}
}

func TestWaterPassesASumpAndFallsToTheStoreyBeneath(t *testing.T) {
	dry := groundOf(add(stone, box(-10, -20, -60, 110, 20, 30)),
		dig(box(0, -4, -20, 8, 4, 20)), dig(box(0, -4, -20, 48, 4, -14)), dig(box(40, -4, -20, 48, 4, 8)), // a U, whose far arm has a lip at 0
		dig(box(40, -4, 0, 78, 4, 8)), dig(box(70, -4, -44, 78, 4, 8)), dig(box(10, -16, -58, 100, 16, -32)), add(lake, box(10, -16, -58, 100, 16, -50)))
	found, w := solved(t, dry, springsAt([]world.Pos{{4, 0, 15}}))
	wet := blockOf(w, box(-10, -20, -60, 110, 20, 30))
	checkHeld(t, wet, -64)
	if o := found.Springs[0]; o.End != Joins || o.At[2] != -50 || o.Pooled != 8*(48*6+2*8*14) {
		t.Errorf("it ends as %+v", o)
	}
	if !wet.water(world.Pos{0, -4, -1}) || wet.water(world.Pos{0, -4, 0}) || !wet.table[wet.at(world.Pos{70, 0, -40})].Current.Falling || wet.table[wet.at(world.Pos{73, 0, -51})].Current.Foam == 0 {
		t.Error("the near arm is not level with the far lip, or there is no fall, or no foam on the lake")
	}
	if !slices.ContainsFunc(found.Mists, func(m Mist) bool { return m.Drop == 50 && m.At[2] == -50 }) {
		t.Errorf("the mists are %+v", found.Mists)
	}
}

func TestEachEndIsTold(t *testing.T) {
	plain, cellar := worldtest.OnGround(0).WithMaterials(materials), groundOf(add(stone, arena), dig(box(-9, -9, -9, 9, 9, 9)))
	for _, c := range []struct {
		dry         *world.World
		at          world.Pos
		reach, rise int32
		end         End
		pooled      int64
	}{
		{plain, world.Pos{}, 40, 9, OutOfReach, 0}, {plain, world.Pos{0, 0, -20}, 40, 9, Buried, 0}, {cellar, world.Pos{0, 0, 30}, 99, 9, FallsOff, 0},
		{cellar, world.Pos{0, 0, -9}, 99, 4, Full, 18 * 18 * 5}, {cellar, world.Pos{0, 0, -5}, 99, 99, Full, 18 * 18 * 18},
		{cellar, world.Pos{}, 99, 99, Stops, 18 * 18 * sinkDepth},
	} {
		s := springAt(c.at)
		s.Reach, s.Rise = c.reach, c.rise
		found, err := Solve(t.Context(), world.NewView(c.dry), Sources{Springs: []Spring{s}, Bottom: -40}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if o, b := found.Springs[0], found.Voxels.Bounds(); o.End != c.end || o.Pooled != c.pooled || !b.Empty() && world.Cube(c.at, 1).Grow(c.reach+8).Covers(b) != world.All {
			t.Errorf("%+v ends as %+v, with water in %v", s, o, b)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Solve(ctx, world.NewView(plain), springsAt([]world.Pos{{}}), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

func TestAFallDoesNotFloodAClosedCave(t *testing.T) {
	hall := box(-90, -40, 0, 90, 40, 50)
	dry, springs := groundOf(add(stone, hall.Grow(20)), dig(hall)), springsAt([]world.Pos{{-89, 0, 35}, {89, 0, 30}})
	found, w := solved(t, dry, springs)
	after := blockOf(w, hall.Grow(8))
	for i, o := range found.Springs {
		if o.End != []End{Stops, Joins}[i] || o.At[2] > 0 || !joined(after, springs.Springs[i].At, o.At) {
			t.Errorf("spring %d ends as %+v", i, o)
		}
	}
	for p := range box(-80, -40, 1, 80, 40, 50).Positions {
		if after.at(p) != world.Air {
			t.Fatalf("there is water at %v, over the floor", p)
		}
	}
	if len(found.Mists) != 2 {
		t.Errorf("the mists are %+v", found.Mists)
	}
	// A ramp that leads beyond the spring's reach is no way out either.
	ramp := []world.Edit{add(stone, box(-110, -60, -20, 220, 60, 120)), dig(hall)}
	for x := range int32(60) {
		ramp = append(ramp, dig(box(90+2*x, -5, x, 92+2*x, 5, x+30)))
	}
	near := springAt(world.Pos{-89, 0, 35})
	near.Reach = 220
	if found, _ = solved(t, groundOf(ramp...), Sources{Springs: []Spring{near}}); found.Springs[0].End != Stops {
		t.Errorf("with a ramp it ends as %+v", found.Springs)
	}
	drained := groundOf(add(stone, hall.Grow(20)), dig(hall), dig(box(-4, -4, -20, 4, 4, 0)))
	if found, _ = solved(t, drained, springs); slices.ContainsFunc(found.Springs, func(o Outcome) bool { return o.End == Stops }) {
		t.Errorf("with a drain they end as %+v", found.Springs)
	}
}

func TestAStreamRunsAcrossAPuddleAndWidensWhereAnotherJoins(t *testing.T) {
	dry := groundOf(append(slope(160, 8), add(lake, box(40, -100, -7, 44, 100, -5)))...)
	below := box(70, -100, -30, 150, 100, 4)
	voxels := func(places ...world.Pos) int {
		_, w := solved(t, dry, springsAt(places))
		return len(slices.DeleteFunc(blockOf(w, below).voxels, func(id world.MaterialID) bool { return id < lake }))
	}
	if one, four := voxels(world.Pos{4, 0, 0}), voxels(world.Pos{4, 0, 0}, world.Pos{4, 0, 1}, world.Pos{4, 0, 2}, world.Pos{4, 0, 3}); one == 0 || four < 2*one {
		t.Errorf("one spring has %d voxels beyond the puddle, and four have %d", one, four)
	}
}

func TestARiverGoesOverADamAndLeavesByABreach(t *testing.T) {
	bed := carve.River{Depth: 5, Banks: 6, Headroom: 10, Points: []world.TunnelPoint{{At: [3]float64{100, 0, -9}, Radius: 8}, {At: [3]float64{0, 0, -4}, Radius: 8}}}
	land := withBed(t, groundOf(add(stone, box(-30, -40, -40, 130, 40, 0))), bed)
	run := func(edits ...world.Edit) (Outcome, *block) {
		dry := land.Push(world.Layer{})
		for _, e := range edits {
			dry = dry.Apply(2, e)
		}
		found, w := solved(t, dry, Sources{Rivers: []River{{Bed: bed, Onward: springAt(world.Pos{})}}})
		wet := blockOf(w, box(-30, -50, -46, 130, 50, 8))
		checkHeld(t, wet, -44)
		return found.Rivers[0], wet
	}
	o, wet := run()
	if c := wet.table[wet.at(world.Pos{2, 0, -5})].Current; o.End != Stops || c.Heading != 0 || c.Speed == 0 || !wet.water(world.Pos{99, 0, -14}) || wet.water(world.Pos{99, 0, -9}) {
		t.Errorf("it ends as %+v, and starts with the current %+v", o, c)
	}
	if o, wet = run(add(brickwork, box(50, -20, -20, 53, 20, -2))); o.End != Stops || o.Pooled == 0 || !wet.water(world.Pos{45, 0, -3}) || !wet.water(world.Pos{99, 0, -10}) {
		t.Errorf("dammed, it ends as %+v", o)
	}
	if o, wet = run(dig(box(46, -40, -30, 58, 4, 0))); o.End != FallsOff || !o.Leaves || wet.water(world.Pos{99, 0, -12}) || !wet.water(world.Pos{2, 0, -5}) {
		t.Errorf("breached, it ends as %+v", o)
	}
}

// Each pair has ten times the water, or for the last ten times the reach and the same water.
func BenchmarkSolve(b *testing.B) {
	basin := func(length int32) *world.World {
		return groundOf(add(stone, box(-20, -120, -60, length+20, 120, 0)), dig(box(0, -100, -40, length, 100, 0)))
	}
	river := func(length int32) (*world.World, Sources) {
		bed := carve.River{Depth: 6, Banks: 12, Headroom: 8, Roughness: 0.6, Points: []world.TunnelPoint{{At: [3]float64{0, 0, -2}, Radius: 14}, {At: [3]float64{float64(length), 0, -20}, Radius: 14}}}
		return withBed(b, groundOf(add(stone, box(-50, -50, -40, length+50, 50, 0))), bed), Sources{Rivers: []River{{Bed: bed, Onward: springAt(world.Pos{})}}}
	}
	spring := func(reach int32) Sources {
		s := springAt(world.Pos{4, 0, 0})
		s.Reach = reach
		return Sources{Springs: []Spring{s}}
	}
	valley := func(length int32) *world.World {
		return groundOf(append(slope(length, 8), add(stone, box(-20, -100, -length/8-12, length, -60, 4)), add(stone, box(-20, 60, -length/8-12, length, 100, 4)))...)
	}
	run := func(name string, dry *world.World, all Sources) {
		b.Run(name, func(b *testing.B) {
			view, voxels := world.NewView(dry), 0
			all.Bottom = dry.Region().Min[2]
			for b.Loop() {
				found, err := Solve(b.Context(), view, all, nil)
				if err != nil {
					b.Fatal(err)
				}
				voxels = 0
				for chunk := range found.Voxels.Chunks() {
					voxels += found.Voxels.Patch(world.ChunkKey{Pos: chunk}).Solid.Count()
				}
			}
			b.ReportMetric(float64(voxels), "voxels")
		})
	}
	for _, length := range []int32{400, 4000} {
		run(fmt.Sprint("stream-", length), valley(length), spring(MaxReach))
		run(fmt.Sprint("lake-", length), basin(length), spring(MaxReach))
		dry, all := river(length)
		run(fmt.Sprint("river-", length), dry, all)
		run(fmt.Sprint("reach-", length), valley(320), spring(length))
	}
}
