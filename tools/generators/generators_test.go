package generators

import (
	"errors"
	"slices"
	"testing"

	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func added(d *scene.Document, name string) (_ *scene.Document, _ world.LayerID, stack bool) {
	all := procgen.Generators()
	g, table, stack, err := Fresh(d.World, all[slices.IndexFunc(all, func(info procgen.Info) bool { return info.Name == name })], world.Box{})
	d, id := Add(d, must(g, err), table)
	return d, id, stack
}

func TestLandEndsUpOverCavesWhicheverComesFirst(t *testing.T) {
	for _, names := range [][2]string{{"rock", "terrain"}, {"terrain", "rock"}} {
		first := scene.New(must(procgen.NewTemplate(names[0], 1, procgen.Choices{})).World)
		d, id, stack := added(first, names[1])
		d = must(Stack(t.Context(), d, id, script.Folders{}))
		if !stack || !d.World.Outdoors() || !d.World.Endless() {
			t.Fatalf("%v: it is no land", names)
		}
		// Each generator's opening scene is whole, and only the new one has moved.
		both := world.NewView(d.World)
		for i, name := range names {
			own, move := world.NewView(must(procgen.NewTemplate(name, 1, procgen.Choices{})).World), d.World.Layers[i].Generator.Spec().Pose.Move
			if (move == world.Pos{}) != (i == 0) || d.World.Home.Covers(own.World.Home.Moved(move)) != world.All {
				t.Errorf("%v: %s has moved by %v, and the home region is %v", names, name, move, d.World.Home)
			}
			for p := range (world.Box{Min: world.Pos{-60, 0, -60}, Max: world.Pos{60, 1, 120}}).Positions {
				if got, want := both.At(p.Add(move)), own.At(p); (got == world.Air) != (want == world.Air) {
					t.Fatalf("%v: %v of %s is %d, want %d", names, p, name, got, want)
				}
			}
		}
		dome := d.World.Layers[slices.Index(names[:], "rock")].Generator.Spec().Pose.Move
		if hit, ok := both.See(world.NewRay([3]float64{0.5, 0.5, 2000}, [3]float64{2: -1}), 5000, world.Sight{XRay: true}); !ok || hit.Cell[2]-dome[2] != 38 {
			t.Errorf("%v: from above an X-ray finds %v, and the dome is at %v", names, hit, dome)
		}
		again := must(Stack(t.Context(), d, id, script.Folders{}))
		for i := range names {
			if again.World.Layers[i].Generator.Spec().Fingerprint() != d.World.Layers[i].Generator.Spec().Fingerprint() {
				t.Errorf("%v: stacking again changes layer %d", names, i)
			}
		}
	}
}

func TestTwoOfASortAreNotStacked(t *testing.T) {
	d, id, stack := added(scene.New(must(procgen.NewTemplate("rock", 1, procgen.Choices{})).World), "rock")
	if _, err := Stack(t.Context(), d, id, script.Folders{}); stack || !errors.Is(err, ErrNoStack) || d.World.Layers[1].Endless() {
		t.Errorf("got %v", err)
	}
}
