package animate

import (
	"context"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/flight"
	"karst/world"
	"karst/world/worldtest"
)

func TestAFlightFromOrbitIsKeptAsKeysThatStayOverTheGround(t *testing.T) {
	const radius, last = 63_710_000, 120
	ctx, d := context.Background(), scene.New(worldtest.OnBall(worldtest.Ball{Radius: radius}))
	v, g := world.NewView(d.World), d.Globe()
	ground := mgl64.Vec3{0, 0, -radius - 17}
	f, err := flight.Route(ctx, v, []world.Camera{{Eye: [3]float64{0, 3 * radius, 0}, FOV: 40}, {Eye: ground, Target: ground.Add(mgl64.Vec3{100}), FOV: 40}}, flight.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o, err := Flying(ctx, v, f, last)
	if err == nil {
		d, err = d.Put(o)
	}
	if err == nil {
		d, err = d.AtFrame(ctx, last/2)
	}
	if err != nil {
		t.Fatal(err)
	}
	for frame := range last {
		want, _, _ := f.At(float64(frame) / last)
		if got := CameraAt(d, &o, frame); g.Height(got.Eye) < 16.9 || mgl64.Vec3(got.Eye).Sub(want.Eye).Len() > 0.06*g.Height(want.Eye)+1.5 {
			t.Fatalf("at frame %d the keys have it at %v, and the flight at %v", frame, got.Eye, want.Eye)
		}
	}
	// A key of the lens must not pin the camera where it would be in a flat world.
	keyed, err := Keying{Frame: 3, Values: []Given{{Property: "fov"}}}.Apply(ctx, d, o.ID)
	if err != nil || len(keyed.Objects.Get(o.ID).Keys) != len(o.Keys) {
		t.Errorf("it has other keys of its pose now: %v", err)
	}
}
