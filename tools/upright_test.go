package tools

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

func TestWhatIsScatteredOnAnAsteroidStandsByItsOwnUp(t *testing.T) {
	d := scene.New(worldtest.OnBall(worldtest.Ball{Radius: 90}))
	v, g := world.NewView(d.World), d.Globe()
	up := mgl64.Vec3{1, -1, -1}.Normalize()
	hit, _ := v.Cast(world.NewRay(g.Above(up, 10), up.Mul(-1)), 20)
	post := &world.Prefab{Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Min: world.Pos{-1, -1, 0}, Max: world.Pos{2, 2, 12}}, Material: 2})}
	placements, err := Scatter{Prefabs: []*world.Prefab{post}, Radius: 25, Spacing: 12, Turn: [2]float64{0, 360}, Align: true, Avoid: Walls | Ceilings}.Dab(d, v.Store, hit.Cell, hit.Normal)
	if err != nil || len(placements) < 5 {
		t.Fatalf("there are %d: %v", len(placements), err)
	}
	for _, p := range placements {
		if top := scene.PoseOf(p).Direction(mgl64.Vec3{0, 0, 1}); top.Sub(g.Up(p.At.Point())).Len() > 0.02 || math.Abs(g.Height(p.At.Point())) > 2.5 {
			t.Errorf("the one at %v is %g over the ground, with its top towards %v", p.At, g.Height(p.At.Point()), top)
		}
	}
}
