package editor

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/rig"
	"karst/editor/internal/stage"
	"karst/exchange"
	"karst/procgen"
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
