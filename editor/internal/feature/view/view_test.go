package view_test

import (
	"math"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/feature/view"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/exchange"
	"karst/internal/statetest"
	"karst/scene"

	"karst/render"
	"karst/world"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func rigOn(t *testing.T, w *world.World, eye, target [3]float64) *rig.Rig {
	alone := rig.With(func(feature.Env, *inspect.Objects) []feature.Feature { return nil })
	return rig.New(t, rig.Options{Features: alone}).Open(scene.New(w), eye, target)
}

// buriedRoom is a block of rock with a room 60 x 60 x 30 whose floor is at Z = 0.
func buriedRoom() *world.World {
	return worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-400, -400, -100}, Max: world.Pos{400, 400, 90}}, Material: 2}).
		Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, 0}, Max: world.Pos{30, 30, 30}}})
}

func TestACutawayOpensARoomToTheCursor(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{0, -90, 170}, [3]float64{0, 0, 18})
	r.Play("key K\nkey C\nkey PageDown\nkey '\nmove %s\nkey J", r.At(12.5, 8.5, 0))
	if r.Stage.Cut.Min[2] != 14 || view.PersonAt(r.Stage.Tool()) != (world.Pos{12, 8, 0}) {
		t.Fatalf("the cut is %v, and the person at %v", r.Stage.Cut, view.PersonAt(r.Stage.Tool()))
	}
	r.Reveal("View")
	r.Picture("cutaway")
	r.Play("move %s", r.At(0.5, 0.5, 0))
	if at := r.Stage.Pointer.Hover.Cell; at != (world.Pos{0, 0, -1}) {
		t.Fatalf("the cursor should be on the room's floor, and not at %v", at)
	}
	r.Stage.Cutaway.Follows = true
	before := r.Stage.Cutaway.At
	if r.Play("wait\ndown E\nwait 30\nup E"); r.Stage.Cutaway.At <= before {
		t.Fatal("the plane did not rise with the camera")
	}
}

func TestXRayBacksOutOfTheCaveAndPicksItsAir(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{10, -20, 20}, [3]float64{0, 0, 15})
	r.Play("key Z\nmove %s", r.At(0, 0, 15))
	r.Play("move %s", r.At(0, 0, 15))
	r.Picture("xray")
	if r.Stage.View != render.XRay || !r.Stage.Pointer.Hovered || r.Stage.Pointer.Hover.Cell[1] != -30 {
		t.Fatalf("the cursor is on %+v", r.Stage.Pointer.Hover)
	}
}

func TestOrthographicViewsAndTheRuler(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{0, -25, 20}, [3]float64{0, 5, 5})
	if r.Play("key K\nclick %s", r.At(5, 20, 0)); math.Abs(view.RulerMetres(r.Stage.Tool())-3) > 1e-3 {
		t.Fatalf("the room is %g m high", view.RulerMetres(r.Stage.Tool()))
	}
	r.Play("key F2\nmove 640 400\nwheel -7")
	r.Play("drag %s %s", r.At(-20, -10, 0), r.At(20, 20, 0))
	r.Picture("ruler")
	if lens := r.Stage.Lens(); lens.Parallel == 0 || lens.Forward[2] > -1+1e-12 || math.Abs(view.RulerMetres(r.Stage.Tool())-5) > 0.03 {
		t.Fatalf("from %v the ruler reads %g m", lens.Forward, view.RulerMetres(r.Stage.Tool()))
	}
	if r.Play("click %d %d", r.Stage.Area.Max.X-20, r.Stage.Area.Min.Y+48); r.Stage.Lens().Forward[0] > -1+1e-12 {
		t.Fatalf("the gizmo's +X looks along %v", r.Stage.Lens().Forward)
	}
}

func TestFrameLeavesTheRockThatHasBuriedTheCameras(t *testing.T) {
	buried := world.Camera{Eye: [3]float64{0, 0, -20}, Target: [3]float64{50, 0, -20}, FOV: 60}
	open := world.Camera{Eye: [3]float64{0, 0, 12}, Target: [3]float64{50, 0, 12}, FOV: 60}
	for name, cameras := range map[string][]world.Camera{"all": {buried}, "the first": {buried, open}} {
		t.Run(name, func(t *testing.T) {
			r := rigOn(t, rig.Must(exchange.FromTemplate("rock", 1)).World(), buried.Eye, buried.Target)
			for _, c := range cameras {
				r.Doc.Propose("Add a camera", rig.Must(r.Doc.Shown().Put(scene.NewCamera(c))))
				r.Doc.Settle()
			}
			r.Play("key F")
			eye := r.Stage.Rig.Camera().Eye
			if r.Doc.View().At(world.PosAt(eye)) != world.Air || len(cameras) > 1 && math.Abs(eye[2]-open.Eye[2]) > 0.01 {
				t.Errorf("F left the eye at %v", eye)
			}
		})
	}
}
