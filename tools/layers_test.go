package tools

import (
	"math/rand/v2"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/tools/workpiece"
	"karst/world"
)

// The twin does each thing to one plain layer, in turn, and lays the prefabs over that.
func TestFiftyRoundsOfPlacingSculptingAndDiggingLeaveFewLayers(t *testing.T) {
	r, room := rand.New(rand.NewPCG(5, 6)), scenetest.Box(-70, -30, -20, 70, 30, 20)
	d := scene.New(scenetest.RockWorld(room))
	rock, props := d.World.Layers[0].Sculpt, world.Sculpt{}
	crate := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 4, 4, 4), 3).Prefab("crate")
	somewhere := func() world.Pos { return world.Pos{r.Int32N(120) - 60, r.Int32N(40) - 20, r.Int32N(20) - 10} }
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	alone := func(o scene.Object) world.Sculpt {
		s, err := scene.Placed{Object: &o, InWorld: o.Pose}.StampedAlone(t.Context(), nil)
		check(err)
		return s
	}
	for round := range 50 {
		placed := scene.NewPrefab(world.Placement{Prefab: crate, At: somewhere()})
		var err error
		d, err = objects.Add(d, placed).Do(t.Context(), nil)
		check(err)
		props = props.Then(alone(placed))

		stroke := world.Edit{Op: []world.Op{world.Add, world.Add, world.Erase}[round%3], Shape: world.Sphere{Centre: somewhere(), Radius: 9}, Material: 2}
		piece, err := workpiece.Rock(d, 0, workpiece.Aim{})
		check(err)
		d, err = piece.Result(t.Context(), piece.View.World.Apply(piece.Layer, stroke))
		check(err)
		rock = rock.Apply(stroke)

		course := world.Tunnel{Points: []world.TunnelPoint{{At: somewhere().Point(), Radius: 4}, {At: somewhere().Point(), Radius: 4}}}
		tunnel := scene.NewTunnel(course)
		d, err = objects.Add(d, tunnel).Do(t.Context(), nil)
		check(err)
		rock = rock.Then(alone(tunnel))
	}
	scenetest.Same(t, "the world", scenetest.Read(d.World), scenetest.Read(world.New().Push(world.Layer{Sculpt: rock}).Push(world.Layer{Sculpt: props})))
	names := map[string]bool{}
	for _, l := range d.World.Layers {
		names[l.Name] = true
	}
	if len(d.World.Layers) > 5 || len(names) != len(d.World.Layers) {
		t.Errorf("there are %d layers, called %v", len(d.World.Layers), names)
	}
}
