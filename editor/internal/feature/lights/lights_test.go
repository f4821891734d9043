package lights

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/render"
	"karst/scene"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	e *lights
}

func newBench(t *testing.T, d *scene.Document, eye [3]float64) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		r.e = &lights{Env: env, objects: objects}
		return []feature.Feature{r.e.feature()}
	})}).Open(d, eye, [3]float64{})
	return r
}

// below returns the pixel so many under that of a control.
func below(control string, by int) string {
	var x, y int
	_, _ = fmt.Sscan(control, &x, &y)
	return fmt.Sprint(x, y+by)
}

func (r *bench) oneStep(label, format string, args ...any) []world.Lamp {
	r.T.Helper()
	return r.OneStep(label, format, args...).Lamps()
}

func aimsAt(l world.Lamp, target mgl64.Vec3) bool {
	return mgl64.Vec3(l.Aim).Normalize().Sub(target.Sub(l.At).Normalize()).Len() < 0.02
}

func TestPointLightsArePlacedChangedAndUndone(t *testing.T) {
	r := newBench(t, scene.New(rig.Slab()), [3]float64{0, -130, 150})
	voxels := r.Hash()
	r.Play("key Shift+L")
	placed := r.oneStep("Place Light 1", "click %s", r.At(10.5, -20.5, 0))[0]
	if placed.At != [3]float64{10.5, -20.5, 15.5} || placed.Cone != 0 || placed.Off {
		t.Fatalf("%+v", placed)
	}
	// The gizmo's arrow along X, a little way from the light.
	moved := r.oneStep("Move Light 1", "move %s\nwait 2\ndrag %[1]s %s", r.At(22.5, -20.5, 15.5), r.At(52.5, -20.5, 15.5))[0]
	if moved.At != [3]float64{40.5, -20.5, 15.5} {
		t.Errorf("a drag of 30 along X ends at %v", moved.At)
	}
	if l := r.oneStep("Power of Light 1", "drag %s %s", r.Control("Power", 0.4), r.Control("Power", 0.7))[0]; l.Power <= placed.Power {
		t.Errorf("the power is %g", l.Power)
	}
	if l := r.oneStep("Radius of Light 1", "click %s Ctrl+left\nwait 2\ntype 2.5\nkey Enter", r.Control("Radius", 0.5))[0]; l.Radius != 2.5 {
		t.Errorf("the radius is %g", l.Radius)
	}
	if l := r.oneStep("Colour of Light 1", "click %s\nwait 3\ndrag %s %s\nkey Esc", r.Control("Colour", 0.5), below(r.Control("Colour", 0.2), 62), below(r.Control("Colour", 0.4), 93))[0]; l.Colour == placed.Colour {
		t.Errorf("the colour is still %v", l.Colour)
	}
	r.oneStep("Rename to Porch ##%s", "click %s\nclick\nwait 3\ntype %s\nkey Enter", r.Control("Light 1", 0.3), "Porch ##%s")
	if !r.oneStep("Switch off Porch ##%s", "key Ctrl+Shift+L")[0].Off {
		t.Error("it is still on")
	}
	both := r.oneStep("Duplicate Porch ##%s", "key Ctrl+D")
	if both[1].At != [3]float64{48.5, -20.5, 15.5} || both[1].Radius != 2.5 {
		t.Errorf("the copy is %+v", both[1])
	}
	if left := r.oneStep("Delete Porch ##%s", "key Esc\nmove %s\nwait 2\nclick\nkey Delete", r.At(40.5, -20.5, 15.5)); !slices.Equal(left, both[1:]) {
		t.Errorf("left: %+v", left)
	}
	r.Play("key Ctrl+Z")
	if next := r.e.tool.next; next.Get("radius").Number() != 2.5 || !next.Get("on").On() {
		t.Errorf("the next light should take after the one that was changed, and be on: %v", next.Values)
	}
	kept := r.Doc.Current()
	if r.Play("%s", strings.Repeat("key Ctrl+Z\n", r.Steps())); len(r.Doc.Current().Lamps()) != 0 {
		t.Errorf("undoing all leaves %+v", r.Doc.Current().Lamps())
	}
	r.Doc.Commit("Again", kept)
	r.Reopen()
	if saved := r.Doc.Current().Lamps(); !slices.Equal(saved, both) || r.Hash() != voxels {
		t.Errorf("saved %+v", saved)
	}
}

func TestSpotLightsAreAimed(t *testing.T) {
	r := newBench(t, scene.New(rig.Slab()), [3]float64{0, -130, 150})
	r.Play("key Shift+L")
	r.Play("click %s", r.Control("Spot", 0.5))
	l := r.oneStep("Place Spot 1", "drag %s %s", r.At(-39.5, 0.5, 0), r.At(20, 0.5, 0))[0]
	// Its target is lit as a surface 15 voxels off would be by a power of 4.
	if way := (mgl64.Vec3{20, 0.5, 0}).Sub(l.At).Len(); l.Cone != 45 || !aimsAt(l, mgl64.Vec3{20, 0.5, 0}) || math.Abs(float64(l.Power)/(way*way)/(4.0/225)-1) > 0.03 {
		t.Errorf("%+v", l)
	}
	if l = r.oneStep("Aim Spot 1", "move %s\nwait 2\nclick Shift+left", r.At(30, -50, 0))[0]; !aimsAt(l, mgl64.Vec3{30, -50, 0}) {
		t.Errorf("it points along %v", l.Aim)
	}
	if narrow := r.oneStep("Beam of Spot 1", "click %s", r.Control("Beam", 0.1))[0]; narrow.Cone >= 45 {
		t.Errorf("the beam is %g", narrow.Cone)
	}
	r.Picture("spot")
	r.Play("click %s", r.Control("Turn", 0.5))
	// A quarter of the way round the gizmo's level ring, whose radius is found by where it takes the pointer.
	round := func(radius, degrees float64) string {
		sin, cos := math.Sincos(mgl64.DegToRad(degrees))
		return r.At(l.At[0]+radius*cos, l.At[1]+radius*sin, l.At[2])
	}
	radius := 50.0
	for r.Play("move %s", round(radius, -135)); radius > 10 && !imgui.CurrentIO().WantCaptureMouse(); r.Play("move %s", round(radius, -135)) {
		radius -= 2
	}
	turned := r.oneStep("Turn Spot 1", "drag %s %s", round(radius, -135), round(radius, -45))[0]
	if want := (mgl64.Vec3{-l.Aim[1], l.Aim[0], l.Aim[2]}); want.Sub(turned.Aim).Len() > mgl64.DegToRad(0.1) || turned.At != l.At { // the gizmo rounds to that
		t.Errorf("a quarter turn of %v gives %v", l.Aim, turned.Aim)
	}
	steps := r.Steps()
	if r.Play("key Esc\nmove %s\ndown\nmove %s\nkey Esc\nmove %[1]s\nup", r.At(60, 60, 0), r.At(0, 60, 0)); r.Steps() != steps || len(r.Doc.Shown().Lamps()) != 1 {
		t.Error("Esc did not take back the light being placed")
	}
}

func TestALightStopsHalfwayAcrossAndHasALimit(t *testing.T) {
	roofed := rig.Slab().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-100, -100, 9}, Max: world.Pos{100, 100, 12}}, Material: 2})
	others := make([]scene.Object, world.MaxLamps-1)
	for i := range others {
		others[i] = scene.NewLight(world.Lamp{At: [3]float64{0, -900, 4}, Off: true})
	}
	r := newBench(t, rig.Must(scene.New(roofed).Put(others...)), [3]float64{0, -30, 8})
	if l := r.oneStep("Place Light 1", "key Shift+L\nclick %s", r.At(0.5, -9.5, 0))[world.MaxLamps-1]; l.At[2] != 4.5 {
		t.Errorf("under a roof at 9 it is at %v", l.At)
	}
	if r.Play("key Ctrl+D\nkey Esc\nclick %s", r.At(5, -15, 0)); r.Steps() != 1 {
		t.Errorf("there are %d lights", len(r.Doc.Current().Lamps()))
	}
}

func TestHeadingTiltAndTheWarning(t *testing.T) {
	r := newBench(t, scene.New(rig.Slab()), [3]float64{0, -130, 150})
	r.Play("key Shift+L")
	r.Play("click %s", r.Control("Spot", 0.5))
	r.Do("object.add.light")
	imgui.InternalSetScrollYWindowPtr(imgui.InternalFindWindowByName(shell.InspectorPanel), 1000)
	r.Settle()
	const typed = "click %s Ctrl+left\nwait 2\ntype %d\nkey Enter"
	r.oneStep("Aim Spot 1", typed, r.Control("Heading", 0.5), 180) // which is kept while it still points straight down
	if l := r.oneStep("Aim Spot 1", typed, r.Control("Tilt", 0.5), -30)[0]; (mgl64.Vec3{-math.Sqrt(3) / 2, 0, -0.5}).Sub(l.Aim).Len() > 1e-6 {
		t.Errorf("it points along %v", l.Aim)
	}
	for _, want := range []bool{false, true} {
		p, _ := r.Selection.Object(scene.Light)
		if _, shut := r.e.shutIn(p); shut != want {
			t.Errorf("at %v, shut in is %v", p.InWorld.At, shut)
		}
		r.Play("key Ctrl+Shift+Down\nkey Ctrl+Shift+Down")
	}
	r.Picture("light-in-rock")
}

func TestAreaLightsArePlacedSizedAndColouredInKelvin(t *testing.T) {
	r := newBench(t, scene.New(rig.Slab()), [3]float64{0, -60, 90})
	r.Play("key Shift+L")
	r.Play("click %s", r.Control("Rectangle", 0.5))
	placed := r.oneStep("Place Area 1", "click %s", r.At(0.5, 0.5, 0))[0]
	if a := placed.Area; a.Shape != world.Rectangle || a.Width != 12 || !aimsAt(placed, mgl64.Vec3{0.5, 0.5, 0}) {
		t.Fatalf("%+v", placed)
	}
	across, _ := placed.Axes()
	edge, further := across.Mul(-6).Add(placed.At), across.Mul(-8).Add(placed.At)
	wider := r.oneStep("Width of Area 1", "move %s\nwait 2\ndrag %[1]s %s", r.At(edge.Elem()), r.At(further.Elem()))[0]
	if wider.Area.Width != 16 || wider.Area.Height != 8 || wider.At != placed.At {
		t.Errorf("a drag of an edge by 2 gives %+v", wider)
	}
	if l := r.oneStep("Kelvin of Area 1", "click %s", r.Control("Kelvin", 0.03))[0]; l.Colour != world.KelvinColour(3200) {
		t.Errorf("the colour is %v", l.Colour)
	}
}

func TestFlickerRunsInTheViewUntilItIsPaused(t *testing.T) {
	torch := scene.Light.New([3]float64{0, 0, 9})
	if err := torch.Set("flicker", "torch"); err != nil {
		t.Fatal(err)
	}
	d := scene.New(rig.Slab())
	d, err := d.WithObjects(t.Context(), d.Objects.With(torch), nil)
	if err != nil {
		t.Fatal(err)
	}
	r := newBench(t, d, [3]float64{0, -60, 90})
	r.e.flickering, r.Stage.View = true, render.Lit
	r.Play("wait 10")
	from := r.Stage.Picture.Last.Flicker
	if r.Play("wait 10"); r.Stage.Picture.Last.Flicker <= from || !r.Stage.Restless {
		t.Errorf("the time went from %v to %v", from, r.Stage.Picture.Last.Flicker)
	}
	r.e.flickerAction().Run()
	if r.Play("wait 2"); r.Stage.Picture.Last.Flicker != 0 || r.Stage.Restless {
		t.Errorf("paused, the time is %v", r.Stage.Picture.Last.Flicker)
	}
}
