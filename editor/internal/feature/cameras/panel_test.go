package cameras

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/world"
)

func typeInto(r *rig.Rig, values ...string) {
	for i := 0; i < len(values); i += 2 {
		r.Play("click %s\nwait 2\ntype %s\nkey Enter\nwait 30", r.Control(values[i], 0.5), values[i+1])
	}
}

func TestAnglesAndAFocalLengthAreTyped(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	check := func(what string, c world.Camera, gaze mgl64.Vec3, roll, fov float64) {
		t.Helper()
		if got := mgl64.Vec3(c.Target).Sub(c.Eye).Normalize(); got.Sub(gaze.Normalize()).Len() > 1e-5 || c.Roll != roll || math.Abs(c.FOV-fov) > 1e-3 {
			t.Fatalf("%s looks along %v, with a roll of %g and %g degrees", what, got, c.Roll, c.FOV)
		}
	}
	r.Do("view.camera")
	typeInto(r, "Yaw", "90", "Pitch", "45", "Roll", "-12.5", "Focal length", "12")
	if check("the view", r.Stage.Camera(), mgl64.Vec3{-1, 0, -1}, -12.5, 90); r.Stage.Camera().Target != [3]float64{} {
		t.Error("the view did not go round its target")
	}
	r.Play("drag 600 300 640 330 right\nwheel 1")
	if c := r.Stage.Camera(); c.Roll != -12.5 {
		t.Errorf("moving the camera made its roll %g", c.Roll)
	}
	r.Play("key Ctrl+B")
	r.Reopen()
	if c := r.Stage.Camera(); c.Roll != -12.5 || r.Doc.Current().Cameras()[0].Roll != c.Roll {
		t.Fatalf("the view was saved as %+v", c)
	}

	r.Play("key V\nkey Ctrl+2")
	for o := range r.Doc.Current().Objects.OfKind(scene.Camera) {
		r.Selection.Choose(o.ID)
	}
	r.Reveal(shell.InspectorPanel)
	typeInto(r, "Yaw", "-60", "Pitch", "0", "Roll", "2.5")
	check("the object", r.Doc.Current().Cameras()[0], mgl64.Vec3{math.Sqrt(3), 1, 0}, 2.5, 90)
	r.Play("key Ctrl+3")
	r.Reveal(shell.InspectorPanel)
	typeInto(r, "Focal length", "50")
	r.Play("click %s", r.Control("Preset", 0.25))
	check("the isometric object", r.Doc.Current().Cameras()[0], mgl64.Vec3{1, 1, -1}, 0, 26.9915)
}

func TestThePresetsDrawAxesAsDraughtsmenDo(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	axis := func(along mgl64.Vec3) mgl64.Vec2 {
		from, _ := r.Stage.PixelOf(mgl64.Vec3{})
		to, _ := r.Stage.PixelOf(along.Mul(50))
		return mgl64.Vec2{float64(to.X - from.X), float64(to.Y - from.Y)}
	}
	corners := map[[2]bool]bool{}
	for range 4 {
		r.Play("key Shift+F2")
		x, y, z := axis(mgl64.Vec3{0: 1}), axis(mgl64.Vec3{1: 1}), axis(mgl64.Vec3{2: 1})
		if math.Abs(x.Len()-y.Len())+math.Abs(x.Len()-z.Len()) > 0.01 {
			t.Errorf("isometric axes are %v, %v and %v", x, y, z)
		}
		corners[[2]bool{x[0] > 0, x[1] > 0}] = true
	}
	r.Play("key Shift+F3")
	if x := axis(mgl64.Vec3{0: 1}); len(corners) != 4 || math.Abs(math.Abs(x[1]/x[0])-0.5) > 1e-4 {
		t.Errorf("it went round %d corners, and a dimetric edge runs %v", len(corners), x)
	}
}

func TestTheGizmoIsWhereItIsDrawnThroughAnyLens(t *testing.T) {
	for name, view := range map[string]world.Camera{
		"rolled": {Roll: 50}, "shifted": {Upright: true, Shift: [2]float64{0.2, 0.1}}, "parallel": {Orthographic: true, Roll: -30, Shift: [2]float64{0.1, -0.2}}, "all round": {Panorama: true},
	} {
		t.Run(name, func(t *testing.T) {
			r, at := newRig(t, "").OpenSlab(), mgl64.Vec3{10, 5, 20}
			o := scene.NewCamera(world.Camera{Eye: at, FOV: 40})
			r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(o)))
			view.Eye, view.FOV = [3]float64{20, -130, 90}, 50
			r.Stage.LookFrom(view)
			r.Play("key V")
			r.Selection.Choose(o.ID)
			r.Settle()
			_, _, depth := r.Stage.Lens().Project(at)
			along := 45 * r.Stage.PixelWidth(depth) // on the arrow of X
			r.Picture("gizmo " + name)
			r.Play("move %[1]s\nwait 3\ndown left\nwait 2\nmove %[2]s\nwait 2\nup left", r.At(at[0]+along, at[1], at[2]), r.At(at[0]+along+8, at[1], at[2]))
			if moved := mgl64.Vec3(r.Doc.Current().Cameras()[0].Eye).Sub(at); math.Abs(moved[0]-8) > 3 || moved[1] != 0 || moved[2] != 0 {
				t.Errorf("a drag of 8 along X moved it by %v", moved)
			}
		})
	}
}
