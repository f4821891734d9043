package viewport

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
	"karst/world/worldtest"
)

func rigAt(eye, target [3]float64) *Rig {
	r := new(Rig)
	r.Set(world.Camera{Eye: eye, Target: target, FOV: 50})
	return r
}

func onScreen(r *Rig, p mgl64.Vec3) mgl64.Vec2 {
	u, v, _ := r.Lens(2).Project(p)
	return mgl64.Vec2{u, v}
}

func TestThePointUnderTheCursorStaysThere(t *testing.T) {
	r, point := rigAt([3]float64{10, -80, 30}, [3]float64{0, 0, 5}), mgl64.Vec3{14, 3, 9}
	at := onScreen(r, point)
	for range 40 {
		r.Turn(point, 0.3, -0.2)
		r.Zoom(point, 1)
	}
	if now, distance := onScreen(r, point), point.Sub(r.Camera().Eye).Len(); now.Sub(at).Len() > 1e-6 || math.Abs(distance-closest) > 1e-6 {
		t.Fatalf("it moved from %v to %v, and is %g away", at, now, distance)
	}
	_, _, depth := r.Lens(2).Project(point)
	r.Pan(0.2, -0.1, depth)
	if moved := onScreen(r, point).Sub(at); moved.Sub(mgl64.Vec2{0.1, -0.1}).Len() > 1e-6 {
		t.Fatalf("panning moved it by %v", moved)
	}
}

func TestAnOverviewShowsAllOfAModelFromOutside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		corner := world.Pos{random.Int32N(2000) - 1000, random.Int32N(2000) - 1000, random.Int32N(100)}
		box := world.Box{Min: corner, Max: corner.Add(world.Pos{1 + random.Int32N(90), 1 + random.Int32N(9), 1 + random.Int32N(200)})}
		aspect := 0.5 + 2*random.Float64()
		c := Overview(worldtest.Blank(1).Apply(0, world.Edit{Shape: box, Material: 1}), DefaultFOV, aspect)
		lens, widest := render.NewLens(c, aspect), 0.0
		for _, p := range cornersOf(box) {
			u, v, _ := lens.Project(p)
			widest = max(widest, math.Abs(2*u-1), math.Abs(2*v-1))
		}
		if box.Contains(lens.Ray(0.5, 0.5).Cell) || widest > 1 || widest < 0.85 {
			t.Fatalf("%v from %v fills %g of the picture", box, c.Eye, widest)
		}
	}
}

func TestFramingInACaveStaysInTheAir(t *testing.T) {
	v := world.NewView(worldtest.OnGround(1000).Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Radius: 30}}))
	r := rigAt([3]float64{0, -10, 0}, [3]float64{})
	r.Frame(v, world.Cube(world.Pos{-15, -15, -15}, 30), 1)
	if eye := r.Camera().Eye; eye[1] > -28 || v.At(r.Lens(1).Ray(0.5, 0.5).Cell) != world.Air {
		t.Fatalf("the eye is at %v", eye)
	}
}

func TestPickingFindsVoxelsThenTheGround(t *testing.T) {
	v := world.NewView(worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{0, 0, 0}, 4), Material: 1}))
	r := rigAt([3]float64{2.5, -40, 20}, [3]float64{})
	for _, c := range []struct {
		point mgl64.Vec3
		want  world.Hit
	}{
		{mgl64.Vec3{2.5, 0, 1.5}, world.Hit{Cell: world.Pos{2, 0, 1}, Normal: world.Pos{0, -1, 0}, Material: 1}},
		{mgl64.Vec3{-7.5, 3.5, 0}, world.Hit{Cell: world.Pos{-8, 3, -1}, Normal: world.Pos{0, 0, 1}}},
	} {
		at := onScreen(r, c.point)
		got, _ := PickAt(v, r.Lens(2), world.Sight{}, at[0], at[1])
		if got.Distance = 0; got.Hit != c.want || got.Point.Sub(c.point).Len() > 1e-3 || got.Ground != (c.want.Material == world.Air) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func TestALineBehindTheEyeIsCutOff(t *testing.T) {
	lens := rigAt([3]float64{}, [3]float64{0, 1, 0}).Lens(1)
	if _, _, visible := (Line{{0, -5, 0}, {3, -1, 0}}).Project(lens); visible {
		t.Fatal("a line behind the eye is visible")
	}
	from, to, visible := Line{{0, -50, -1}, {0, 50, -1}}.Project(lens)
	if want := 0.5 + 0.5/50/lens.HalfHeight; !visible || from[1] < 1 || math.Abs(to[1]-want) > 1e-9 {
		t.Fatalf("got %v to %v", from, to)
	}
}

func TestFramingAVastBoxFromWithinRockEnds(t *testing.T) {
	r, box := rigAt([3]float64{0, -10, -10}, [3]float64{}), world.Box{}.Grow(1<<26)
	r.Frame(world.NewView(worldtest.OnGround(-1<<20)), box, 1)
	if c := r.Camera(); c.Target != [3]float64{} || c.Eye[2] < -1<<20 || c.Eye[2] > -1<<19 {
		t.Fatalf("the eye is at %v, and not just over the ground", c.Eye)
	}
}
