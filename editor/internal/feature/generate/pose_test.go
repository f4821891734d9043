package generate

import (
	"slices"
	"testing"

	"karst/tools/caves/cavetest"
	"karst/world"
	"karst/world/worldtest"
)

func TestAGeneratorIsMovedByTypingAndByItsHandles(t *testing.T) {
	r, _ := onMesa(t, new(mesa))
	steps := r.Steps()
	r.Do("generator.move")
	r.Play("click %s Ctrl+left\nwait 2\nkey Ctrl+A\ntype -25\nkey Enter", r.Control("Moved by", 0.85))
	if r.groundTop(20, 20) != -25 || r.Voxel(1, 1, 51) != 5 || r.Steps() != steps+1 {
		t.Fatalf("typing gave %+v in %d steps", r.generatorSpec().Pose, r.Steps()-steps)
	}
	r.Play("click %s", r.At(-30, 0, -25))
	r.Play("move %s\nwait 2\ndown\nwait 2\nmove %s\nwait 3\nmove %s\nwait 3\nup", r.At(-10, 0, -25), r.At(0, 0, -25), r.At(30, 0, -25))
	moved := r.generatorSpec().Pose
	if moved.Move[0] < 38 || moved.Move[0] > 42 || moved.Move[1] != 0 || moved.Move[2] != -25 || r.Steps() != steps+2 {
		t.Fatalf("the drag gave %+v in %d steps", moved, r.Steps()-steps)
	}
	r.Play("move %s\nwait 2\ndown\nwait 2\nmove %s\nwait 3\nkey Esc\nup", r.At(30, 0, -25), r.At(60, 0, -25))
	if r.generatorSpec().Pose != moved || r.Steps() != steps+2 {
		t.Errorf("Esc left %+v and %d steps", r.generatorSpec().Pose, r.Steps()-steps)
	}
	r.Play("click %s Ctrl+left\nwait 2\nkey Ctrl+A\ntype -90\nkey Enter", r.Control("Turned by", 0.5))
	if r.Reopen(); r.generatorSpec().Pose != (world.GeneratorPose{Move: moved.Move, Turn: 270}) {
		t.Errorf("it was saved as %+v", r.generatorSpec().Pose)
	}
}

func TestPinsAreAddedDraggedTypedAndRemoved(t *testing.T) {
	r := onSlab(t)
	r.Doc.CommitWorld("Cave", cavetest.New(func(spec *world.GeneratorSpec) { spec.Pose.Move[0] = 50 }).World)
	r.Stage.Rig.Set(world.Camera{Eye: [3]float64{0, 0, 400}, Target: [3]float64{}, FOV: 50})
	r.Stage.SetXRay(true)
	r.Reveal(panelTitle)
	steps, tool := r.Steps(), r.Stage.Tool()
	step := func(what string, want ...world.GeneratorPin) {
		t.Helper()
		if steps++; !slices.Equal(r.generatorSpec().Pins, want) || r.Steps() != steps || r.Stage.Tool() != tool {
			t.Fatalf("%s: the pins are %v after %d steps, want %v after %d", what, r.generatorSpec().Pins, r.Steps(), want, steps)
		}
	}
	r.Unfold("Pins")
	r.ScrollTo("Pin a chamber")
	r.Play("click %s", r.Control("Pin a chamber", 0.5))
	r.Play("click %s", r.At(70.5, 3.5, 13))
	step("adding", world.GeneratorPin{Kind: world.PinChamber, At: world.Pos{20, 3, 12}})
	r.Play("move %[1]s\nwait 2\ndrag %[1]s %[2]s", r.At(70.5, 3.5, 12.5), r.At(-19.5, 63.5, 12.5))
	step("dragging", world.GeneratorPin{Kind: world.PinChamber, At: world.Pos{-70, 63, 12}})
	r.Play("click %s Ctrl+left\nwait 2\nkey Ctrl+A\ntype 7\nkey Enter", r.Control("At", 0.15))
	typed := world.GeneratorPin{Kind: world.PinChamber, At: world.Pos{-43, 63, 12}}
	step("typing", typed)
	r.Play("click %s", r.Control("Remove the pin", 0.5))
	step("removing")
	steps -= 2
	r.Play("key Ctrl+Z")
	step("undo", typed)
}

func TestTheCameraStaysOverAPlanetsGround(t *testing.T) {
	r := onSlab(t)
	r.Doc.CommitWorld("Clear", worldtest.Blank(1))
	r.Do("generator.add.planet")
	check := func(when string, radius float64) {
		t.Helper()
		r.Settle()
		r.Play("wait 2")
		eye := r.Stage.Camera().Eye
		hit, ok := r.Doc.View().Cast(world.NewRay(eye, [3]float64{2: -1}), 100)
		if !ok || hit.Distance < 20 || hit.Distance > 32 || r.Stage.Globe().Radius != radius || !r.Doc.World().Home.Contains(hit.Cell) {
			t.Fatalf("%s: the eye is at %v, %g over the ground", when, eye, hit.Distance)
		}
	}
	check("added", 63_710_000)
	r.generate.changeGenerator(r.Doc.World().Layers[0].ID, "Radius", func(spec *world.GeneratorSpec) { spec.Params["radius"] = 4000 })
	check("shrunk", 4000)
	r.Do("edit.undo")
	check("undone", 63_710_000)
}
