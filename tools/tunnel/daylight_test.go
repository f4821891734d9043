package tunnel

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/reach"
	"karst/world"
	"karst/world/worldtest"
)

// underPlain has a hall whose floor is at 0, under level ground at 150.
func underPlain(edits ...world.Edit) *world.World {
	w := worldtest.OnGround(150)
	w = w.WithMaterials(append(w.Materials[:3:3], world.Material{Name: "Water", Traits: world.Water}))
	for _, e := range append(edits, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-60, -60, 0}, Max: world.Pos{60, 60, 70}}}) {
		w = w.Apply(1, e)
	}
	return w
}

func TestAnEntranceIsWalkedUpToDryLand(t *testing.T) {
	lake := world.Edit{Shape: world.Box{Min: world.Pos{-200, -600, 140}, Max: world.Pos{600, 600, 150}}, Material: 3}
	w, ramp := underPlain(lake), New()
	floors := must(Entrance(t.Context(), world.NewView(w), mgl64.Vec3{}, 20))
	for _, floor := range floors {
		ramp.Points = append(ramp.Points, OnFloor(floor, 20, ramp.Profile))
	}
	d, _ := added(scene.New(w), ramp)
	land := world.Pos{-500, 0, 150}
	if answer := must(reach.Reachable(t.Context(), world.NewView(d.World), reach.Person, world.Pos{}, land, world.Box{Min: world.Pos{-560, -400, -20}, Max: world.Pos{100, 400, 200}})); !answer.Reachable {
		t.Errorf("by %v, the way out is %+v", floors, answer)
	}
	if _, err := Skylight(t.Context(), world.NewView(w), mgl64.Vec3{}); !errors.Is(err, ErrUnderLake) {
		t.Errorf("a skylight under the lake gives %v", err)
	}
}

func TestASkylightEndsAtTheSurface(t *testing.T) {
	upperCave := world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-9, -9, 90}, Max: world.Pos{9, 9, 120}}}
	v := world.NewView(underPlain(upperCave))
	if top := must(Skylight(t.Context(), v, mgl64.Vec3{3, 4, 0})); top != (mgl64.Vec3{3, 4, 150}) {
		t.Errorf("it ends at %v", top)
	}
	if _, err := Skylight(t.Context(), v, mgl64.Vec3{3, 4, 150}); !errors.Is(err, ErrInTheOpen) {
		t.Errorf("from the surface it gives %v", err)
	}
	if _, err := Entrance(t.Context(), world.NewView(rock().World), mgl64.Vec3{}, 20); !errors.Is(err, ErrTooDeep) {
		t.Errorf("in deep rock it gives %v", err)
	}
}
