package scene

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/carve"
	"karst/world"
	"karst/world/worldtest"
)

const earthRadius = 63_710_000

func TestACamerasKeysFlyOverAGlobe(t *testing.T) {
	const last = 400
	d := New(worldtest.OnBall(worldtest.Ball{Radius: earthRadius}))
	g := d.Globe()
	ground := g.Above(mgl64.Vec3{0.3, 0.5, -1}.Normalize(), 17)
	o := NewCamera(world.Camera{Eye: [3]float64{3 * earthRadius}, FOV: 40})
	o.SetKey(Key{Pose: o.Pose})
	o.SetKey(Key{Frame: last, Pose: NewCamera(world.Camera{Eye: ground, Target: ground.Add(g.Compass(ground).Col(0).Mul(100)), FOV: 40}).Pose})
	d, err := d.Put(o)
	if err != nil {
		t.Fatal(err)
	}
	before := d.Cameras()[0]
	for frame := 1; frame <= last; frame++ {
		if d, err = d.AtFrame(context.Background(), frame); err != nil {
			t.Fatal(err)
		}
		c := d.Cameras()[0]
		gaze := func(c world.Camera) mgl64.Vec3 { return mgl64.Vec3(c.Target).Sub(c.Eye).Normalize() }
		if ratio := g.Height(c.Eye) / g.Height(before.Eye); ratio < 0.75 || ratio > 1.01 || gaze(c).Sub(gaze(before)).Len() > 0.08 {
			t.Fatalf("at frame %d its height went from %g to %g, and its gaze from %v to %v", frame, g.Height(before.Eye), g.Height(c.Eye), gaze(before), gaze(c))
		}
		// Half way in time is about half way in the logarithm of the height.
		if want := math.Sqrt(2 * earthRadius * 117); frame == last/2 && math.Abs(math.Log(g.Height(c.Eye)/want)) > 0.5 {
			t.Errorf("half way it is %g high, not about %g", g.Height(c.Eye), want)
		}
		if before = c; frame == 100 && CameraOf(d.Past(0.5).Objects.Place(d.Past(0.5).Objects.Get(o.ID))).Eye == c.Eye {
			t.Error("it stands still between frames")
		}
	}
	if before.Eye != ground {
		t.Errorf("it ends at %v", before.Eye)
	}
}

func TestATunnelInAGlobeHasALevelFloor(t *testing.T) {
	const radius, depth = 16.0, 60.0
	d := New(worldtest.OnBall(worldtest.Ball{Radius: earthRadius}))
	g := d.Globe()
	start := g.Above(mgl64.Vec3{1, -1, -1}.Normalize(), -depth)
	axes := g.Compass(start)
	at := func(east, north, up float64) mgl64.Vec3 { return start.Add(axes.Mul3x1(mgl64.Vec3{east, north, up})) }
	d, err := d.Put(NewTunnel(world.Tunnel{
		Points: []world.TunnelPoint{{At: start, Radius: radius}, {At: at(50, 0, 0), Radius: radius}}, Profile: world.Arch, Coat: world.Coat{Floor: 2, Wall: 3, Ceiling: 4, Depth: 2},
	}))
	if err != nil {
		t.Fatal(err)
	}
	_, up, down := carve.Extent(world.Arch)
	v := world.NewView(d.World)
	for east := 0.0; east <= 50; east += 5 {
		for north := -9.0; north <= 9; north += 3 {
			if hit, _ := v.Cast(world.NewRay(at(east, north, 0), axes.Col(2).Mul(-1)), 40); math.Abs(float64(hit.Distance)-down*radius) > 1 || hit.Material != 2 {
				t.Fatalf("at %g, %g the floor is %g down and of material %d", east, north, hit.Distance, hit.Material)
			}
		}
		if hit, _ := v.Cast(world.NewRay(at(east, 0, 0), axes.Col(2)), 40); math.Abs(float64(hit.Distance)-up*radius) > 1.2 || hit.Material != 4 {
			t.Fatalf("at %g the roof is %g up and of material %d", east, hit.Distance, hit.Material)
		}
	}
}

func TestWaterRunsOnlyAtAGlobesTop(t *testing.T) {
	d := New(worldtest.OnBall(worldtest.Ball{Radius: earthRadius}))
	if _, err := d.Put(Spring.New([3]float64{500, 0, earthRadius})); err != nil {
		t.Error(err)
	}
	if _, err := d.Put(Spring.New([3]float64{earthRadius})); err == nil || !strings.Contains(err.Error(), "cannot run there") {
		t.Errorf("a spring on the globe's side gives %v", err)
	}
}
