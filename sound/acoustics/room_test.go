package acoustics

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/scene/scenetest"
	"karst/world"
)

func TestBoxRoomsRingAsEyringSays(t *testing.T) {
	for _, c := range []struct {
		room  world.Box
		voxel float64
		walls world.MaterialID
	}{
		{box(0, 0, 0, 30, 30, 30), 0.1, rock},
		{box(-50, -40, 7, 50, 40, 47), 0.1, timber},
		{box(0, 0, 0, 200, 200, 25), 0.1, rock},
		{box(0, 0, 0, 300, 20, 25), 0.1, mirror},
		{box(0, 0, 0, 12, 7, 4), 1, rock},
		{box(5e8, 0, -5e8, 5e8+90, 60, -5e8+50), 0.025, rock},
	} {
		w := hollow(c.walls, c.room)
		w.VoxelMetres = c.voxel
		volume, surface := measures(c.room, c.voxel)
		size := c.room.Size().Point()
		at := mgl64.Vec3(c.room.Min.Point()).Add(mgl64.Vec3{0.31 * size[0], 0.5 * size[1], 0.4 * size[2]})
		for _, absorption := range []float64{0.03, 0.2, 0.6} {
			got := hear(t, w, at, Options{Absorption: &absorption, NoAir: true}).RT60
			near(t, fmt.Sprintf("%v of %g m at %g", c.room.Size(), c.voxel, absorption), got[Mid], eyring(volume, surface, absorption), 0.1)
		}
	}
}

func TestEachBandHasItsMaterialsAndItsAir(t *testing.T) {
	room := box(0, 0, 0, 120, 100, 60)
	w := filled(hollow(rock, room), mirror, box(0, 0, -1, 120, 100, 0))
	volume, surface := measures(room, 0.1)
	r, floor := hear(t, w, mgl64.Vec3{50, 40, 30}, Options{Rays: 1024}), 120/surface
	for band, decibels := range []float64{1.1, 5, 22.9} {
		absorption := floor*float64(table[mirror].Sounds().Absorption[band]) + (1-floor)*float64(table[rock].Sounds().Absorption[band])
		near(t, "the time", r.RT60[band], 60/(60/eyring(volume, surface, absorption)+decibels*0.343), 0.04)
	}
	near(t, "the free path", r.FreePath, 4*volume/surface, 0.03)
}

func TestTheLevelIsThatOfADiffuseField(t *testing.T) {
	room := box(0, 0, 0, 90, 70, 50)
	_, surface := measures(room, 0.1)
	for _, absorption := range []float64{0.02, 0.1} {
		r := hear(t, hollow(rock, room), mgl64.Vec3{40, 33, 24}, Options{Absorption: &absorption, NoAir: true})
		near(t, "the level", r.Level[Mid], math.Sqrt(16*math.Pi*(1-absorption)/(surface*absorption)), 0.12)
	}
}

// The faces of a ball's voxels have one and a half times its area.
func TestARoundRoomRingsByItsTrueArea(t *testing.T) {
	const radius = 4.0
	r := hear(t, hollow(rock, world.Sphere{Radius: 10 * radius}), mgl64.Vec3{9, 4, -6}, Options{Absorption: new(0.1), NoAir: true})
	near(t, "the time", r.RT60[Mid], eyring(4*math.Pi*radius*radius*radius/3, 4*math.Pi*radius*radius, 0.1), 0.1)
}

func TestEachWallEchoesAtItsTime(t *testing.T) {
	r := hear(t, hollow(mirror, box(0, 0, 0, 100, 80, 45)), mgl64.Vec3{30.5, 52, 16.25}, Options{NoAir: true})
	want := []struct {
		metres float64
		from   mgl64.Vec3
	}{{1.625, mgl64.Vec3{0, 0, -1}}, {2.8, mgl64.Vec3{0, 1, 0}}, {2.875, mgl64.Vec3{0, 0, 1}}, {3.05, mgl64.Vec3{-1, 0, 0}}, {5.2, mgl64.Vec3{0, -1, 0}}, {6.95, mgl64.Vec3{1, 0, 0}}}
	if len(r.Echoes) != len(want) || r.Delay != r.Echoes[0].Delay {
		t.Fatalf("a box has the echoes %v", r.Echoes)
	}
	for i, e := range r.Echoes {
		near(t, "the delay", e.Delay, 2*want[i].metres/343, 1e-6)
		near(t, "the direction", e.From.Dot(want[i].from), 1, 1e-6)
		near(t, "the gain", e.Gain[Mid], math.Sqrt(0.8)/(2*want[i].metres), 1e-6)
	}
}

func TestAWiderPassageRingsLongerAtOnce(t *testing.T) {
	w := filled(filled(nil, rock, box(-400, -40, -40, 400, 40, 40)), world.Air, box(-390, -8, 0, 390, 8, 22))
	view, at := world.NewView(w), mgl64.Vec3{0, 0, 15}
	narrow := must(Hear(t.Context(), view, at))
	if again := must(Hear(t.Context(), view, at)); !reflect.DeepEqual(again, narrow) {
		t.Errorf("the same place gave %v and then %v", narrow, again)
	}
	view.World = filled(w, world.Air, box(-390, -30, 0, 390, 30, 35))
	if wide := must(Hear(t.Context(), view, at)); wide.RT60[Mid] < 1.8*narrow.RT60[Mid] || wide.Delay <= narrow.Delay || wide.Level[Mid] >= narrow.Level[Mid] {
		t.Errorf("the wide passage is %v, and the narrow one %v", wide, narrow)
	}
}

// A ball is a generator that only says where up is.
type ball struct{ world.Generator }

func (ball) Globe() world.Globe            { return world.Globe{Centre: mgl64.Vec3{-1e6, 0, 0}, Radius: 1e6} }
func (ball) Untouched(world.ChunkKey) bool { return true }
func (ball) Spec() world.GeneratorSpec     { return world.GeneratorSpec{} }

func TestTheSkyIsWhereUpIs(t *testing.T) {
	w, at := filled(nil, rock, box(-4, -600, -600, 0, 600, 600)), mgl64.Vec3{16, 0, 0}
	near(t, "the sky beside a cliff", hear(t, w, at, Options{}).Sky, 0.5, 0.1)
	r := hear(t, w.Push(world.Layer{Generator: ball{}}), at, Options{})
	if r.Sky != 1 || r.RT60 != (Bands{}) || len(r.Echoes) != 1 {
		t.Errorf("the open ground at a globe's side is %+v", r)
	}
	if r := hear(t, hollow(rock, box(0, -9, -9, 30, 9, 9)), at, Options{}); r.Sky != 0 {
		t.Errorf("a closed room has %g of the sky", r.Sky)
	}
	if r := hear(t, world.New(), at, Options{}); r.Sky != 1 || r.Level != (Bands{}) {
		t.Errorf("an empty world is %+v", r)
	}
}

func TestAnOpenRoofTakesAll(t *testing.T) {
	room := box(0, 0, 0, 40, 40, 40)
	w := filled(hollow(rock, room), world.Air, box(-3, -3, 40, 43, 43, 43))
	volume, surface := measures(room, 0.1)
	near(t, "the time", hear(t, w, mgl64.Vec3{20, 20, 16}, Options{Absorption: new(0.1), Rays: 1024}).RT60[Mid], eyring(volume, surface, 0.25), 0.2)
}

func TestWaterIsAFloorFromAboveAndARoomFromWithin(t *testing.T) {
	w := filled(hollow(rock, box(0, 0, 0, 60, 60, 60)), water, box(0, 0, 0, 60, 60, 30))
	above, below := hear(t, w, mgl64.Vec3{30, 30, 38}, Options{}), hear(t, w, mgl64.Vec3{30, 30, 22}, Options{})
	near(t, "the echo from above", above.Delay, 1.6/343, 1e-6)
	near(t, "the echo from below", below.Delay, 1.6/1481, 1e-6)
	if above.Underwater || !below.Underwater || below.RT60[Mid] > above.RT60[Mid]/10 {
		t.Errorf("above is %+v, and below %+v", above, below)
	}
}

func TestSmokeIsAirAndLeavesDeaden(t *testing.T) {
	w, at := hollow(rock, box(0, 0, 0, 60, 60, 40)), mgl64.Vec3{10, 12, 16}
	bare, clump := hear(t, w, at, Options{}), box(20, 20, 5, 50, 50, 35)
	near(t, "the time with smoke", hear(t, filled(w, smoke, clump), at, Options{}).RT60[High], bare.RT60[High], 0.01)
	if leafy := hear(t, filled(w, leaves, clump), at, Options{}); leafy.RT60[High] > 0.8*bare.RT60[High] {
		t.Errorf("with leaves it rings for %v, and without for %v", leafy.RT60, bare.RT60)
	}
}

func TestPlacesThatCannotBeHeard(t *testing.T) {
	view := world.NewView(hollow(rock, box(0, 0, 0, 9, 9, 9)))
	if _, err := Hear(t.Context(), view, mgl64.Vec3{-1, 4, 4}); !errors.Is(err, ErrBuried) {
		t.Errorf("in rock: %v", err)
	}
	for _, x := range []float64{math.NaN(), 1e30} {
		if _, err := Hear(t.Context(), view, mgl64.Vec3{x, 4, 4}); err == nil {
			t.Errorf("%g was heard", x)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Hear(ctx, view, mgl64.Vec3{4, 4, 4}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	for absorption, want := range map[float64]float64{0: LongestRing, 1: 0} {
		if r := must(NewSpace(view, mgl64.Vec3{}, Options{Absorption: &absorption, NoAir: true}).Room(t.Context())); r.RT60[Mid] != want || math.IsNaN(r.Level[Mid]) {
			t.Errorf("a corner that absorbs %g is %+v", absorption, r)
		}
	}
}

func TestTheWalkMeetsWhatTheWorldsOwnDoes(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 2)), filled(nil, rock)
	for range 60 {
		w = filled(w, rock, world.Sphere{Centre: scenetest.RandomPos(r, 90), Radius: 1 + 14*r.Float64()})
	}
	view, hits := world.NewView(w), 0
	for i := range 2000 {
		from, dir := mgl64.Vec3(scenetest.RandomPos(r, 90).Middle()), spread(i, 2000)
		if view.At(world.PosAt(from)) != world.Air {
			continue
		}
		s := NewSpace(view, from, Options{})
		got := s.sound(s.rays, from, dir)
		want, hit := view.Cast(world.NewRay(from, dir), 1000)
		if hit != (got.wall != nil) || got.cell != want.Cell || got.normal != want.Normal {
			t.Fatalf("from %v along %v it met %+v, want %+v", from, dir, got, want)
		}
		if hit {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d rays met anything", hits)
	}
}

func TestAnEndlessCaveIsHeardAtABoundedCost(t *testing.T) {
	start := must(procgen.NewTemplate("cavern", 1, procgen.Choices{}))
	view, at := world.NewView(start.World), mgl64.Vec3(start.Cameras[0].Eye)
	s := NewSpace(view, at, Options{Rays: 48})
	if r := must(s.Room(t.Context())); s.rays.ring == 0 || r.RT60[Mid] < 1 || r.RT60[Mid] > 8 {
		t.Errorf("the cavern is %+v", r)
	}
	if made := view.Store.Stats().Generated; made > 1500 {
		t.Errorf("%d chunks were made", made)
	}
}

// BenchmarkUpdate is what a walker needs ten times a second: the room, and the paths of some sources that are strewn through the air about it.
func BenchmarkUpdate(b *testing.B) {
	for _, name := range []string{"cavern", "limestone", "glade", "terrain"} {
		start := must(procgen.NewTemplate(name, 1, procgen.Choices{}))
		view, at := world.NewView(start.World), mgl64.Vec3(start.Cameras[0].Eye)
		b.Run(name+"/cold", func(b *testing.B) {
			for b.Loop() {
				view = world.NewView(start.World)
				must(Hear(b.Context(), view, at))
			}
			b.ReportMetric(float64(view.Store.Stats().Generated), "chunks")
		})
		b.Run(name+"/room", func(b *testing.B) {
			r := must(Hear(b.Context(), view, at))
			for b.Loop() {
				must(Hear(b.Context(), view, at))
			}
			b.ReportMetric(r.RT60[Mid], "rt60")
		})
		b.Run(name+"/16 paths", func(b *testing.B) {
			var sources []mgl64.Vec3
			for r := rand.New(rand.NewPCG(1, 1)); len(sources) < 16; {
				if p := world.PosAt(at).Add(scenetest.RandomPos(r, 300)); view.At(p) == world.Air {
					sources = append(sources, p.Middle())
				}
			}
			round, silent := 0.0, 0.0
			var s *Space
			update := func() {
				s = s.Next(view, at, Options{})
				round, silent = 0, 0
				for _, source := range sources {
					if p := s.Path(b.Context(), source); p.Silent() {
						silent++
					} else if p.Blocked {
						round++
					}
				}
			}
			for update(); b.Loop(); {
				update()
			}
			b.ReportMetric(round, "round")
			b.ReportMetric(silent, "silent")
		})
	}
}
