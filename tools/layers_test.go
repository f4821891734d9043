package tools

import (
	"math/rand/v2"
	"testing"

	"karst/scene"
	"karst/scene/scenetest"
	"karst/tools/objects"
	"karst/tools/room"
	"karst/tools/workpiece"
	"karst/world"
	"karst/world/worldtest"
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

func TestDiggingThroughARoomAndDressingItAddsNoLayers(t *testing.T) {
	d, store := scene.New(worldtest.Blank(4).Apply(0, world.Edit{Shape: scenetest.Box(-128, -128, -64, 128, 128, 64), Material: 1})), world.NewStore(world.StoreOptions{})
	take := func(next *scene.Document, err error) {
		t.Helper()
		if d = next; err != nil {
			t.Fatal(err)
		}
	}
	dig := func(radius float64, points ...[3]float64) scene.Object {
		var course world.Tunnel
		for _, at := range points {
			course.Points = append(course.Points, world.TunnelPoint{At: at, Radius: radius})
		}
		tunnel := scene.NewTunnel(course)
		take(objects.Add(d, tunnel).Do(t.Context(), nil))
		return tunnel
	}
	chamber := dig(40, [3]float64{})
	made, _, err := room.Make(t.Context(), d, store, room.Site{Chamber: chamber.ID})
	take(made, err)
	crate, wall := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 4, 4, 4), 3).Prefab("crate"), scenetest.Box(-36, -42, -8, 36, -39, 8)
	var counts []int
	for round := range int32(6) {
		// The wall is built across the last passage, and the next one has to cut it.
		x := 10*round - 25
		for _, stroke := range []world.Edit{{Shape: wall, Material: 2}, {Op: world.Paint, Shape: scenetest.Box(x-20, -70, -9, x+20, -44, 9), Material: 4}} {
			piece, err := workpiece.Rock(d, 0, workpiece.Aim{})
			take(d, err)
			take(piece.Result(t.Context(), piece.View.World.Apply(piece.Layer, stroke)))
		}
		take(objects.Add(d, scene.NewPrefab(world.Placement{Prefab: crate, At: world.Pos{x}})).Do(t.Context(), nil))
		passage := dig(4, [3]float64{float64(x), -100, 0}, [3]float64{float64(x), -20, 0})
		holes, err := scene.Placed{Object: &passage, InWorld: passage.Pose}.StampedAlone(t.Context(), nil)
		take(d, err)
		view := world.View{World: d.World, Store: store}
		for at := range wall.Positions {
			if dug := holes.Patch(world.ChunkAt(at, 0)).Carved.At(at) != world.Air; dug && view.At(at) != world.Air || !dug && view.At(at) != 2 {
				t.Fatalf("after passage %d, %v has material %d; it is dug: %v", round, at, view.At(at), dug)
			}
		}
		counts = append(counts, len(d.World.Layers))
	}
	if counts[5] > counts[2] {
		t.Errorf("the layers went %v", counts)
	}
}
