package walker

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/chart"
	"karst/tools/reach"
	"karst/world"
	"karst/world/worldtest"
)

const earth = 63_710_000

func standingOn(t *testing.T, w *world.World, up mgl64.Vec3) *Walker {
	t.Helper()
	person := New(levelOf(world.NewView(w)))
	if !person.Place(w.Globe().Above(up.Normalize(), 40)) {
		t.Fatalf("there is nowhere to stand at %v", up)
	}
	return person
}

// towards returns the controls that go along a direction of the world.
func (w *Walker) towards(direction mgl64.Vec3) Input {
	return Input{Move: Heading(w.Facing(direction), 0, 1)}
}

var eyeHeight = EyeShare * float64(scene.DefaultBody.Height)

func TestWalkingAndJumpingFollowTheLocalUp(t *testing.T) {
	for _, up := range []mgl64.Vec3{{0, 0, -1}, {1, 1, 1}} {
		ball := worldtest.OnBall(worldtest.Ball{Radius: earth})
		w, g := standingOn(t, ball, up), ball.Globe()
		start := w.Eye()
		way := g.Compass(start).Mul3x1(mgl64.Vec3{0.6, 0.8, 0})
		for range 120 {
			if w.Advance(w.towards(way), time.Second/60); math.Abs(g.Height(w.Eye())-eyeHeight) > 1.5 || w.Gait() != reach.Walking {
				t.Fatalf("at %v the eye is %g high, and its gait is %v", up, g.Height(w.Eye()), w.Gait())
			}
		}
		gone, want := w.Eye().Sub(start), 2*scene.DefaultBody.WalkSpeed/ball.VoxelMetres
		if gone.Sub(way.Mul(want)).Len() > 0.08*want {
			t.Errorf("at %v two seconds took it %v, not %v", up, gone, way.Mul(want))
		}
		w.hold(Input{}, 1)
		start, highest := w.Eye(), 0.0
		for i := range 90 {
			w.Advance(Input{Jump: i == 0}, time.Second/60)
			highest = max(highest, g.Height(w.Eye())-g.Height(start))
		}
		if math.Abs(highest-float64(scene.DefaultBody.Jump)) > 1.5 || w.Eye().Sub(start).Len() > 0.1 {
			t.Errorf("at %v a jump rose by %g and came down %v away", up, highest, w.Eye().Sub(start))
		}
	}
}

func TestAFrameOfAWalkMakesNoChunkOfItsChart(t *testing.T) {
	ball := worldtest.OnBall(worldtest.Ball{Radius: earth})
	w := standingOn(t, ball, mgl64.Vec3{1, 1, 1})
	start, made := w.Eye(), func() int64 { return w.ground.View.Store.Stats().Generated }
	in := w.towards(ball.Globe().Compass(start).Mul3x1(mgl64.Vec3{-0.6, 0.8, 0}))
	w.Advance(in, time.Second/60)
	for frame := 0; w.Eye().Sub(start).Len() < 110; frame++ {
		if w.ahead.done == nil || frame > 1000 {
			t.Fatalf("in frame %d nothing is read ahead, or it does not get on", frame)
		}
		done := w.ahead.done
		<-done
		before := made()
		w.ahead.done = make(chan struct{}) // so that all that is made now is the frame's own
		if w.Advance(in, time.Second/60); made() != before {
			t.Fatalf("frame %d made %d chunks", frame, made()-before)
		}
		w.ahead.done = done
		w.readAhead()
	}
}

func TestAWalkGoesRightRoundAnAsteroid(t *testing.T) {
	ball := worldtest.OnBall(worldtest.Ball{Radius: 80, Hills: 2})
	w, g := standingOn(t, ball, mgl64.Vec3{1, 1, 1}), ball.Globe()
	start, axis, angle := w.Eye(), mgl64.Vec3{1, 0, -1}.Normalize(), 0.0 // by way of both poles
	for frame := 0; angle < 2*math.Pi; frame++ {
		was := w.Eye()
		news := w.Advance(w.towards(axis.Cross(g.Up(was))), time.Second/60)
		_, by := g.Arc(was, w.Eye())
		if angle += by; len(news) > 0 || frame > 3000 || w.Eye().Sub(was).Len() > 1.5 || math.Abs(g.Clearance(w.Eye())-eyeHeight) > 3 {
			t.Fatalf("frame %d, %g radians round: the eye went from %v to %v, %g over the ground, with news %v", frame, angle, was, w.Eye(), g.Clearance(w.Eye()), news)
		}
	}
	if away := w.Eye().Sub(start).Len(); away > 15 {
		t.Errorf("it came back %g from its start", away)
	}
}

func TestWallsWaterAndRoutesOnAGlobesSide(t *testing.T) {
	ball := worldtest.OnBall(worldtest.Ball{Radius: earth})
	g := ball.Globe()
	here := g.Above(mgl64.Vec3{1, -1, -1}.Normalize(), 0)
	east := g.Compass(here).Col(0)
	at := func(along, height float64) world.Pos {
		return world.PosAt(here.Add(east.Mul(along)).Add(g.Up(here).Mul(height)))
	}
	ball.Materials[2] = scene.PlainWater
	ball = ball.Apply(1, world.Edit{Shape: world.Sphere{Centre: at(30, 8), Radius: 14}, Material: 1})
	ball = ball.Apply(1, world.Edit{Op: world.Paint, Shape: world.Sphere{Centre: at(-50, 0), Radius: 34}, Material: 2})

	body := scene.DefaultBody
	body.Swim = true
	level := reach.NewLevel(world.NewView(ball), body, scene.Gameplay{})
	w := New(level)
	w.Place(at(0, 20).Middle())
	for range 90 {
		w.Advance(w.towards(east.Mul(-1)), time.Second/60)
	}
	if w.Gait() != reach.Swimming || g.Height(w.Eye()) < 0 {
		t.Errorf("in the pond its gait is %v, with its eye at %g", w.Gait(), g.Height(w.Eye()))
	}

	a, err := level.Route(context.Background(), reach.Question{From: reach.AtFeet(at(0, 1)), To: reach.AtFeet(at(60, 1))})
	if err != nil || !a.Reachable || a.Route.Metres < 6.3 || a.Route.Metres > 9 {
		t.Fatalf("the way round the boulder is %g m: %v %s", a.Route.Metres, err, a.Reason)
	}
	last := a.Route.Legs[len(a.Route.Legs)-1].Line
	if away := last[len(last)-1].Sub(at(60, 1).Middle()).Len(); away > 6 {
		t.Errorf("the route ends %g from its goal", away)
	}
	report, err := level.Survey(context.Background(), at(0, 1), reach.RegionAbout(at(0, 1), 96), nil)
	if err != nil {
		t.Fatal(err)
	}
	floor, _ := level.View.Cast(world.NewRay(at(5, 10).Middle(), g.Up(here).Mul(-1)), 20)
	if class := report.ClassAt(floor.Cell); class != reach.Walkable || report.IslandCount != 0 || chart.Layer(g, floor.Cell) >= 0 {
		t.Errorf("the ground is %v, and there are %d islands", class, report.IslandCount)
	}
}

func TestALockedDoorStopsTheBodyOnAGlobesFarSide(t *testing.T) {
	d := scene.New(worldtest.OnBall(worldtest.Ball{Radius: earth}))
	g := d.Globe()
	here := g.Above(mgl64.Vec3{0, 0, -1}, 0)
	ahead := g.Level(here).Col(1)
	door := scene.NewEntity(d.Classes.Named("door"), here.Add(ahead.Mul(12)).Add(g.Up(here).Mul(10)))
	door.Pose = door.Pose.Upright(g)
	game := scene.Gameplay{Doors: []scene.Door{{Entity: d.EntityOf(d.Objects.Place(&door)), Keys: []scene.ID{1}}}}
	w := New(reach.NewLevel(world.NewView(d.World), scene.DefaultBody, game))
	w.Place(g.Above(g.Up(here), 17))
	news := w.Advance(w.towards(ahead), time.Second)
	if gone := w.Eye().Sub(here).Dot(ahead); len(news) != 1 || news[0].What != Locked || gone < 4 || gone > 9 {
		t.Errorf("it went %g, with the news %v", gone, news)
	}
}
