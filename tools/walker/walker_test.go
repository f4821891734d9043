package walker

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/reach"
	"karst/tools/reach/reachtest"
	"karst/world"
	"karst/world/worldtest"
)

var east = Input{Move: mgl64.Vec2{1, 0}}

var box = reachtest.Box

func built(w *world.World, solid ...world.Box) world.View {
	for _, b := range solid {
		w = w.Apply(len(w.Layers)-1, world.Edit{Shape: b, Material: 1})
	}
	return world.NewView(w)
}

func onGround(solid ...world.Box) world.View { return built(worldtest.OnGround(0), solid...) }

func levelOf(v world.View) *reach.Level {
	return reach.NewLevel(v, scene.DefaultBody, scene.Gameplay{})
}

func placed(t *testing.T, v world.View, z float64) *Walker {
	t.Helper()
	w := New(levelOf(v))
	if !w.Place(mgl64.Vec3{0, 0, z}) {
		t.Fatal("nowhere to stand")
	}
	return w
}

func (w *Walker) hold(in Input, seconds int) {
	for range seconds {
		w.Advance(in, time.Second)
	}
}

func TestJumpsAndFallsFollowTheFormulas(t *testing.T) {
	for _, metres := range []float64{0.1, 0.025, 1} {
		v := onGround(box(-9, 500, 99, 9, 518, 100))
		v.World.VoxelMetres = metres
		fall := func(voxels float64) float64 { return math.Sqrt(2 * voxels * metres / reach.Gravity) }
		w := placed(t, v, 30)
		level, top, flight := w.Eye()[2], 0.0, 0.0
		leap := Input{Move: east.Move, Run: true}
		for w.Advance(Input{Jump: true}, tick); w.flying; flight += 0.001 {
			w.Advance(leap, time.Millisecond)
			top = max(top, w.Eye()[2]-level)
		}
		// The box is on whole voxels, so it is half a voxel up as it leaves and as it lands.
		want := 2 * fall(8.5)
		if far := float64(w.Feet()[0]) * metres; math.Abs(top-9) > 0.6 || math.Abs(flight/want-1) > 0.01 || math.Abs(far/(6.5*want)-1) > 0.2 {
			t.Errorf("%v m voxels: jumped %v voxels up and %v m along in %v s, want %v s", metres, top, far, flight, want)
		}
		w.Place(mgl64.Vec3{0, 509, 120})
		w.Enter(levelOf(world.NewView(v.World.Apply(1, world.Edit{Op: world.Erase, Shape: box(-9, 500, 99, 9, 518, 100)}))))
		flight = 0
		for w.Advance(Input{}, tick); w.flying; flight += tick.Seconds() {
			w.Advance(Input{}, tick)
		}
		if math.Abs(flight-fall(99.5)) > 0.01 || w.Feet()[2] != 0 {
			t.Errorf("%v m voxels: fell to %v in %v s, want %v", metres, w.Feet(), flight, fall(99.5))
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
			if w.Advance(c.in, tick); w.Eye().Sub(before).Len() > 1 {
				t.Fatalf("%s: the eye jumped from %v to %v", name, before, w.Eye())
			}
		}
		if w.Feet() != c.want {
			t.Errorf("%s: at %v, want %v", name, w.Feet(), c.want)
		}
		if w.hold(Input{}, 1); !w.Resting() {
			t.Errorf("%s: it does not come to rest", name)
		}
	}
}

func TestAShoulderSlipsRoundACorner(t *testing.T) {
	brushing := Input{Move: mgl64.Vec2{1, -0.05}}
	wall, pit := box(-99, -99, 0, 199, -3, 40), box(8, 0, -60, 199, 99, 0)
	for name, c := range map[string]struct {
		view   world.View
		in     Input
		passes bool
	}{
		"a jamb":            {onGround(box(20, -99, 0, 30, -1, 40)), east, true},
		"a bump on a wall":  {onGround(wall, box(20, -3, 12, 22, -2, 14)), brushing, true},
		"a corner overhead": {onGround(wall, box(20, -3, 17, 40, 0, 40)), brushing, true},
		"most of the body":  {onGround(box(20, -99, 0, 30, 1, 40)), east, false},
		"a drop beside it":  {world.NewView(onGround(box(20, -99, 0, 30, 0, 40)).World.Apply(1, world.Edit{Op: world.Erase, Shape: pit})), east, false},
	} {
		w := placed(t, c.view, 9)
		if w.hold(c.in, 2); (w.Feet()[0] > 45) != c.passes || w.Feet()[2] != 0 {
			t.Errorf("%s: the body is at %v", name, w.Feet())
		}
	}
}

func TestThinWallsAndCeilingsStopAnySpeed(t *testing.T) {
	v := onGround(box(500, -99, 0, 501, 99, 99), box(-99, -99, 60, 600, 99, 61))
	v.World.VoxelMetres = 0.0001
	w := placed(t, v, 9)
	if w.hold(Input{Move: east.Move, Run: true, Jump: true}, 2); w.Box().Max[0] != 500 || w.Box().Max[2] > 60 || w.Box().Min[2] < 0 {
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

func TestTheFrameRateChangesNothing(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 2))
		v := rough(r)
		slow, fast := placed(t, v, 60), placed(t, v, 60)
		jumps := seed%2 == 1
		for range 15 {
			in := Input{Move: mgl64.Vec2{r.NormFloat64(), r.NormFloat64()}, Run: r.IntN(2) == 0, Jump: jumps && r.IntN(2) == 0}
			slow.Advance(in, time.Second)
			for range 250 {
				fast.Advance(in, time.Second/250)
			}
			if slow.Eye() != fast.Eye() {
				t.Fatalf("seed %d: at %v in slow frames and %v in fast ones", seed, slow.Eye(), fast.Eye())
			}
			for p := range slow.Box().Positions {
				if v.At(p) != world.Air {
					t.Fatalf("seed %d: the body holds rock at %v", seed, p)
				}
			}
		}
	}
}

func TestRescues(t *testing.T) {
	w := placed(t, onGround(), 9)
	w.Enter(levelOf(onGround(box(-50, -50, 0, 50, 50, 9))))
	if news := w.Advance(Input{}, tick); len(news) != 1 || news[0].What != Freed || w.Feet() != (world.Pos{0, 0, 9}) {
		t.Errorf("buried: %v at %v", news, w.Feet())
	}
	w.Enter(levelOf(world.NewView(worldtest.OnGround(9999))))
	if w.Advance(east, tick); !w.Stuck() || !w.Resting() || w.Place(mgl64.Vec3{}) {
		t.Error("solid rock should hold the walker")
	}
	w.Enter(levelOf(onGround()))
	if w.Advance(east, tick); w.Stuck() {
		t.Error("the rock holds the walker after it is gone")
	}
	w.Enter(levelOf(built(worldtest.Blank(1), box(-10, -10, 0, 30, 10, 1))))
	if !w.Place(mgl64.Vec3{-900, 0, 700}) {
		t.Fatal("not placed from outside")
	}
	if news := w.until(t, east, FellOff); news.Entity.Object != nil || w.Feet()[2] != 1 || w.Feet()[0] < 10 || w.Feet()[0] > 26 {
		t.Errorf("returned to %v, which is not a step back from the brink", w.Feet())
	}
}

// until holds the controls until there is a sort of news.
func (w *Walker) until(t *testing.T, in Input, what What) News {
	t.Helper()
	for range 20 * time.Second / tick {
		for _, news := range w.Advance(in, tick) {
			if news.What == what {
				return news
			}
		}
	}
	t.Fatalf("no news of sort %d, and the body is at %v", what, w.Feet())
	return News{}
}

func TestHeading(t *testing.T) {
	if got := Heading(mgl64.Vec3{0, 0.1, -0.9}, 0.6, 0.8); !got.ApproxEqual(mgl64.Vec2{0.6, 0.8}) {
		t.Errorf("facing Y: %v", got)
	}
}
