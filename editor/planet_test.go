package editor

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/rig"
	"karst/editor/internal/stage"
	"karst/exchange"
	"karst/procgen"
	"karst/scene"
	"karst/scene/carve"
	"karst/viewport"
	"karst/world"
)

// arrive takes frames until the camera's own flight has ended.
func (r *editorRig) arrive() {
	for r.Stage.Travelling() {
		r.Update(nil, stage.MaxFlightStep)
	}
}

func TestADigOnTheFarSideOfThePlanetIsThereAfterASave(t *testing.T) {
	state := rig.Must(exchange.FromTemplateWith("planet", 1, procgen.Choices{Preset: "Moon"}))
	r, g := startRig(t, rig.Options{}), state.World().Globe()
	top := g.Above(mgl64.Vec3{0, 0, 1}, 100)
	r.Open(state.Document(), top, top.Add(mgl64.Vec3{0, 100, 0}))
	eye := func() mgl64.Vec3 { return r.Stage.Rig.Camera().Eye }
	x, y := r.Stage.Middle().X, r.Stage.Middle().Y
	r.Play("key Home")
	r.arrive()
	for drags := 0; g.Up(eye())[2] > -0.55; drags++ {
		if r.Play("drag %g %g %g %g right 4", x-30, y-20, x+30, y+20); drags > 30 || !r.Stage.Rig.FarOut() {
			t.Fatalf("dragging has turned the globe only to %v", eye())
		}
	}
	// A key that is held comes all the way down, and stops at standing height.
	r.Play("down Q")
	for frames := 0; frames < 150; frames++ {
		r.Update(nil, stage.MaxFlightStep)
	}
	r.Play("up Q")
	if height := g.Clearance(eye()); math.Abs(height-viewport.Standing) > 0.01 {
		t.Fatalf("the key left the eye %g over the ground", height)
	}

	r.Do("tool.erase")
	r.Play("click %g %g", x, y)
	hover := r.Stage.Pointer.Hover
	dug := world.PosAt(g.Above(g.Up(hover.Point), -2))
	if r.Steps() != 1 || hover.Cell[2] > 0 {
		t.Fatalf("there are %d steps after a click at %v", r.Steps(), hover.Cell)
	}
	r.Stage.Rig.Turn(eye(), 0, -0.5)
	r.Play("key C")
	r.Stage.Cutaway.At = int32(g.Height(hover.Point)) - 30
	for _, aside := range []float32{-150, 150} {
		r.Play("move %g %g", x+aside, y+100)
		if p := r.Stage.Pointer; !p.Hovered || math.Abs(g.Height(p.Hover.Point)-float64(r.Stage.Cutaway.At)) > 0.01 {
			t.Fatalf("with a cutaway at %d the cursor is on %+v, which is %g high", r.Stage.Cutaway.At, p.Hover, g.Height(p.Hover.Point))
		}
	}
	r.Picture("planet-cutaway")
	view := r.Stage.Lens()
	r.Reopen()
	if r.Doc.View().At(dug) != world.Air || r.Stage.Lens() != view {
		t.Fatalf("the hole at %v, or the view of it, is gone", dug)
	}
	if r.Do("edit.undo"); r.Doc.View().At(dug) == world.Air {
		t.Fatal("undo left the hole")
	}

	r.Do("play.spawn-at-camera")
	r.Do("play.from-spawn")
	start := eye()
	r.Play("down W\nwait 30\nup W")
	spawn, _ := r.Doc.Shown().Spawn()
	if up := spawn.InWorld.Direction(mgl64.Vec3{0, 0, 1}); up.Sub(g.Up(start)).Len() > 1e-3 || r.Stage.Rig.Mode != viewport.Walk ||
		eye().Sub(start).Len() < 8 || math.Abs(g.Clearance(eye())-viewport.Standing) > 6 {
		t.Fatalf("from a spawn whose top is %v it walked %g, to %g over the ground", up, eye().Sub(start).Len(), g.Clearance(eye()))
	}

	// The wheel backs out to orbit even from the sky.
	r.Do("view.camera-mode")
	r.Play("move %g %g%s", x, y-250, strings.Repeat("\nwheel -3", 32))
	if _, down, _ := r.Stage.Lens().Project(g.Centre); !r.Stage.Rig.FarOut() || math.Abs(down-0.5) > 0.5 {
		t.Fatalf("the wheel left the eye %g up, with the centre at %g", g.Clearance(eye()), down)
	}

	r.Play("key Home")
	r.arrive()
	r.Play("move %g %g", x+60, y-40)
	goal, _ := r.Stage.PickFar(r.Doc.View(), r.Stage.Pointer.At)
	r.Play("key Shift+Home")
	if r.arrive(); eye().Sub(goal.Point).Len() > 2*viewport.Standing || math.Abs(g.Clearance(eye())-viewport.Standing) > 3 {
		t.Fatalf("it landed at %v, and not on %v", eye(), goal.Point)
	}
}

func TestToolsStandThingsUprightOnThePlanetsSide(t *testing.T) {
	state := rig.Must(exchange.FromTemplateWith("planet", 1, procgen.Choices{Preset: "Moon", Set: []string{"relief=0", "craters=0", "caves=0"}}))
	r, g := startRig(t, rig.Options{}), state.World().Globe()
	here := g.Above(mgl64.Vec3{-1, 0.9, -1.1}.Normalize(), 0)
	axes := g.Compass(here)
	at := func(east, north, up float64) mgl64.Vec3 { return here.Add(axes.Mul3x1(mgl64.Vec3{east, north, up})) }
	pixel := func(east, north, up float64) string { return r.At(at(east, north, up).Elem()) }
	d := state.Document()
	rock, layer := d.World.StrokeLayer()
	r.Open(d.WithWorld(rock.Apply(layer, world.Edit{Shape: world.Sphere{Centre: world.PosAt(at(0, 40, 0)), Radius: 30}, Material: 1})), at(0, -70, 45), at(0, 0, 0))

	before := r.Doc.View()
	r.Play("key Shift+R\nclick %s", pixel(0, 10, 3))
	var dug []float64 // the heights of the voxels, which a ball that was not cut off would have few of at its lowest
	for p := range world.Cube(world.PosAt(at(0, 10, 3)), 1).Grow(10).Positions {
		if before.At(p) != r.Doc.View().At(p) {
			dug = append(dug, g.Height(p.Middle()))
		}
	}
	slices.Sort(dug)
	if len(dug) < 200 || math.Abs(dug[0]-g.Height(here)) > 4 || dug[50] >= math.Floor(dug[0])+1 {
		t.Fatalf("the ground is at %g, and the lowest voxels that were dug at %.1f", g.Height(here), dug[:min(len(dug), 60)])
	}

	upright := func(what string) {
		p, _ := r.Selection.Object(nil)
		if p.Object == nil || p.InWorld.Direction(mgl64.Vec3{0, 0, 1}).Sub(axes.Col(2)).Len() > 1e-3 || math.Abs(g.Clearance(p.InWorld.At)) > 2.5 {
			t.Errorf("%s has the pose %+v, %g over the ground", what, p.InWorld, g.Clearance(p.InWorld.At))
		}
	}
	r.Play("click %s\nmove %s\nclick", r.Control("Pillar", 0.5), pixel(-25, -10, 0))
	upright("a prefab")
	r.Do("prefab.turn-left")
	upright("a turned prefab")
	r.Do("tool.gameplay")
	r.Play("drag %s %s", pixel(20, -15, 0), pixel(30, -5, 0))
	upright("a gameplay object")

	r.Do("tool.tunnel")
	r.Play("click %s\nwait 30\nclick %s\nkey Enter", pixel(15, 5, 0), pixel(35, 40, 9))
	for o := range r.Doc.Current().Objects.OfKind(scene.Tunnel) {
		dug := scene.TunnelOf(r.Doc.Current().Objects.Place(o))
		if first, last := carve.FloorOf(dug, dug.Points[0]), carve.FloorOf(dug, dug.Points[len(dug.Points)-1]); last.Sub(first).Len() < 10 ||
			math.Abs(g.Height(last)-g.Height(first)) > 0.01 || math.Abs(g.Clearance(first)) > 2 {
			t.Errorf("a level tunnel's floor goes from %g over the ground to %g", g.Clearance(first), g.Clearance(last))
		}
		return
	}
	t.Error("there is no tunnel")
}
