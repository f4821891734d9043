package walker

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/reach"
	"karst/world"
	"karst/world/worldtest"
)

var east = Input{Move: mgl64.Vec2{1, 0}}

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

func built(w *world.World, solid ...world.Box) world.View {
	for _, b := range solid {
		w = w.Apply(len(w.Layers)-1, world.Edit{Shape: b, Material: 1})
	}
	return world.NewView(w)
}

func onGround(solid ...world.Box) world.View { return built(worldtest.OnGround(0), solid...) }

func placed(t *testing.T, v world.View, z float64) *Walker {
	t.Helper()
	w := New(reach.Person)
	if !w.Place(v, mgl64.Vec3{0, 0, z}) {
		t.Fatal("nowhere to stand")
	}
	return w
}

func (w *Walker) hold(v world.View, in Input, seconds int) {
	for range seconds {
		w.Advance(v, in, time.Second)
	}
}

func TestJumpsAndFallsFollowTheFormulas(t *testing.T) {
	for _, metres := range []float64{0.1, 0.025, 1} {
		v := onGround()
		v.World.VoxelMetres = metres
		w := placed(t, v, 30)
		level, top, flight := w.Eye()[2], 0.0, 0.0
		w.Advance(v, Input{Jump: true}, time.Millisecond)
		for ; !w.Resting(); flight += 0.001 {
			w.Advance(v, Input{}, time.Millisecond)
			top = max(top, (w.Eye()[2]-level)*metres)
		}
		if math.Abs(top-jumpHeight) > 0.001 || math.Abs(flight-2*math.Sqrt(2*jumpHeight/gravity)) > 0.02 {
			t.Errorf("%v m voxels: jumped %v m in %v s", metres, top, flight)
		}
		w, flight = placed(t, onGround(box(-9, -9, 99, 9, 9, 100)), 120), 0
		for w.Advance(v, Input{}, tick); !w.standing; flight += tick.Seconds() {
			w.Advance(v, Input{}, tick)
		}
		if want := math.Sqrt(2 * 100 * metres / gravity); math.Abs(flight-want) > 0.01 || w.Feet()[2] != 0 {
			t.Errorf("%v m voxels: fell to %v in %v s, want %v", metres, w.Feet(), flight, want)
		}
	}
}

func TestStepsWallsAndSpeeds(t *testing.T) {
	for name, c := range map[string]struct {
		solid []world.Box
		in    Input
		want  world.Pos
	}{
		"walk":      {nil, east, world.Pos{58, 0, 0}},
		"run":       {nil, Input{Move: mgl64.Vec2{0, -7}, Run: true}, world.Pos{0, -126, 0}},
		"step":      {[]world.Box{box(20, -99, 0, 99, 99, 4)}, east, world.Pos{58, 0, 4}},
		"wall":      {[]world.Box{box(20, -99, 0, 99, 99, 5)}, east, world.Pos{17, 0, 0}},
		"slide":     {[]world.Box{box(20, -99, 0, 99, 99, 5)}, Input{Move: mgl64.Vec2{0.8, 0.6}}, world.Pos{17, 35, 0}},
		"exact gap": {[]world.Box{box(20, -99, 0, 99, -3, 40), box(20, 3, 0, 99, 99, 40), box(20, -3, 18, 99, 3, 40)}, east, world.Pos{58, 0, 0}},
		"low gap":   {[]world.Box{box(20, -99, 17, 99, 99, 40)}, east, world.Pos{17, 0, 0}},
	} {
		v := onGround(c.solid...)
		w := placed(t, v, 9)
		for range 2 * time.Second / tick {
			before := w.Eye()
			if w.Advance(v, c.in, tick); w.Eye().Sub(before).Len() > 1 {
				t.Fatalf("%s: the eye jumped from %v to %v", name, before, w.Eye())
			}
		}
		if w.Feet() != c.want {
			t.Errorf("%s: at %v, want %v", name, w.Feet(), c.want)
		}
		if w.hold(v, Input{}, 1); !w.Resting() {
			t.Errorf("%s: it does not come to rest", name)
		}
	}
}

func TestThinWallsAndCeilingsStopAnySpeed(t *testing.T) {
	v := onGround(box(500, -99, 0, 501, 99, 99), box(-99, -99, 60, 600, 99, 61))
	v.World.VoxelMetres = 0.0001
	w := placed(t, v, 9)
	if w.hold(v, Input{Move: east.Move, Run: true, Jump: true}, 2); w.Box().Max[0] != 500 || w.Box().Max[2] > 60 || w.Box().Min[2] < 0 {
		t.Errorf("at %v", w.Box())
	}
}

func rough(r *rand.Rand) world.View {
	w := worldtest.OnGround(0)
	for range 150 {
		e, _ := worldtest.RandomEdit(r, box(-70, -70, -6, 70, 70, 4), 3, 11)
		w = w.Apply(1, e)
	}
	return world.NewView(w)
}

func TestWalksOnlyWhereReachableAtAnyFrameRate(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 2))
		v := rough(r)
		slow, fast := placed(t, v, 60), placed(t, v, 60)
		start, jumps := slow.Feet(), seed%2 == 1
		for range 15 {
			in := Input{Move: mgl64.Vec2{r.NormFloat64(), r.NormFloat64()}, Run: r.IntN(2) == 0, Jump: jumps && r.IntN(2) == 0}
			slow.Advance(v, in, time.Second)
			for range 250 {
				fast.Advance(v, in, time.Second/250)
			}
			if slow.Eye() != fast.Eye() {
				t.Fatalf("seed %d: at %v in slow frames and %v in fast ones", seed, slow.Eye(), fast.Eye())
			}
			for p := range slow.Box().Positions {
				if v.At(p) != world.Air {
					t.Fatalf("seed %d: the body holds rock at %v", seed, p)
				}
			}
			if !jumps && slow.standing {
				if a, _ := reach.Reachable(t.Context(), v, reach.Person, start, slow.Feet(), world.Box{}); !a.Reachable {
					t.Fatalf("seed %d: walked to %v, but %s", seed, slow.Feet(), a.Reason)
				}
			}
		}
	}
}

func TestRescues(t *testing.T) {
	w := placed(t, onGround(), 9)
	if got := w.Advance(onGround(box(-50, -50, 0, 50, 50, 9)), Input{}, tick); got != Freed || w.Feet() != (world.Pos{0, 0, 9}) {
		t.Errorf("buried: %v at %v", got, w.Feet())
	}
	rock := world.NewView(worldtest.OnGround(9999))
	if w.Advance(rock, east, tick) != Stuck || !w.Resting() || w.Place(rock, mgl64.Vec3{}) || w.Advance(onGround(), east, tick) != Fine {
		t.Error("solid rock should hold the walker, and only while it is there")
	}
	raft := built(worldtest.Blank(1), box(-10, -10, 0, 10, 10, 1))
	if !w.Place(raft, mgl64.Vec3{-900, 0, 700}) {
		t.Fatal("not placed from outside")
	}
	for i := 0; w.Advance(raft, east, time.Second) != Returned; i++ {
		if i == 5 {
			t.Fatalf("still falling at %v", w.Feet())
		}
	}
	if w.Feet() != (world.Pos{12, 0, 1}) {
		t.Errorf("returned to %v", w.Feet())
	}
}

func TestHeading(t *testing.T) {
	if got := Heading(mgl64.Vec3{0, 0.1, -0.9}, 0.6, 0.8); !got.ApproxEqual(mgl64.Vec2{0.6, 0.8}) {
		t.Errorf("facing Y: %v", got)
	}
}
