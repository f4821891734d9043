package editor

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/projects"
	"karst/render"
	"karst/world"
)

// inPanel returns a pixel of a panel: a share of the way across it, and so many below its top.
func (r *rig) inPanel(title string, across, down float32) string {
	w := imgui.InternalFindWindowByName(title)
	return fmt.Sprintf("%.0f %.0f", w.Pos().X+across*w.Size().X, w.Pos().Y+down)
}

// toolRow returns a pixel in a row of the Tool panel.
func (r *rig) toolRow(row int, across float32) string {
	return r.inPanel(toolPanel, across, 52+31*float32(row))
}

// oneStep plays a script that must make one step, and returns the lights after it.
func (r *rig) oneStep(label, format string, args ...any) []world.Lamp {
	r.t.Helper()
	before := r.steps()
	r.play(format, args...)
	if got := r.doc.history.Steps()[r.steps()].Label; r.steps() != before+1 || got != label {
		r.t.Fatalf("%d steps, the last %q; want one, %q", r.steps()-before, got, label)
	}
	return r.doc.world().Lamps
}

func aimsAt(l world.Lamp, target mgl64.Vec3) bool {
	return mgl64.Vec3(l.Aim).Normalize().Sub(target.Sub(l.At).Normalize()).Len() < 0.02
}

func TestPointLightsArePlacedChangedAndUndone(t *testing.T) {
	r := rigOnSlab(t)
	voxels := r.hash()
	r.play("key Shift+L")
	placed := r.oneStep("Place Light 1", "click %s", r.at(10.5, -20.5, 0))[0]
	if placed.At != [3]float64{10.5, -20.5, 15.5} || placed.Cone != 0 || placed.Off {
		t.Fatalf("%+v", placed)
	}
	// The gizmo's arrow along X, a little way from the light.
	moved := r.oneStep("Move Light 1", "move %s\nwait 2\ndrag %[1]s %s", r.at(22.5, -20.5, 15.5), r.at(52.5, -20.5, 15.5))[0]
	if moved.At != [3]float64{40.5, -20.5, 15.5} {
		t.Errorf("a drag of 30 along X ends at %v", moved.At)
	}
	if l := r.oneStep("Power of Light 1", "drag %s %s", r.toolRow(3, 0.6), r.toolRow(3, 0.8))[0]; l.Power <= placed.Power {
		t.Errorf("the power is %g", l.Power)
	}
	if l := r.oneStep("Radius of Light 1", "click %s Ctrl+left\nwait 2\ntype 2.5\nkey Enter", r.toolRow(4, 0.6))[0]; l.Radius != 2.5 {
		t.Errorf("the radius is %g", l.Radius)
	}
	if l := r.oneStep("Colour of Light 1", "click %s\nwait 3\ndrag %s %s\nkey Esc", r.toolRow(2, 0.6), r.toolRow(4, 0.4), r.toolRow(5, 0.6))[0]; l.Colour == placed.Colour {
		t.Errorf("the colour is still %v", l.Colour)
	}
	r.oneStep("Rename to Porch ##%s", "click %s\nwait 2\ntype %s\nkey Enter", r.toolRow(0, 0.3), "Porch ##%s")
	if !r.oneStep("Switch off Porch ##%s", "key Ctrl+Shift+L")[0].Off {
		t.Error("it is still on")
	}
	both := r.oneStep("Duplicate as Porch ##%s 1", "key Ctrl+D")
	if both[1].At != [3]float64{48.5, -20.5, 15.5} || both[1].Radius != 2.5 {
		t.Errorf("the copy is %+v", both[1])
	}
	if left := r.oneStep("Delete Porch ##%s", "key Esc\nmove %s\nwait 2\nclick\nkey Delete", r.at(40.5, -20.5, 15.5)); !slices.Equal(left, both[1:]) {
		t.Errorf("left: %+v", left)
	}
	r.play("key Ctrl+Z\nkey Ctrl+S")
	saved, _, err := projects.Read(r.doc.path(), nil)
	if err != nil || !slices.Equal(saved.World().Lamps, both) || r.hash() != voxels {
		t.Errorf("saved %+v: %v", saved.World().Lamps, err)
	}
	if r.play("%s", strings.Repeat("key Ctrl+Z\n", r.steps())); len(r.doc.world().Lamps) != 0 {
		t.Errorf("undoing all leaves %+v", r.doc.world().Lamps)
	}
}

func TestSpotLightsAreAimed(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key Shift+L\nwait 2\nclick %s", r.toolRow(1, 0.82))
	l := r.oneStep("Place Spot 1", "drag %s %s", r.at(-39.5, 0.5, 0), r.at(20, 0.5, 0))[0]
	// Its target is lit as a surface 15 voxels off would be by a power of 4.
	if way := (mgl64.Vec3{20, 0.5, 0}).Sub(l.At).Len(); l.Cone != 45 || !aimsAt(l, mgl64.Vec3{20, 0.5, 0}) || math.Abs(float64(l.Power)/(way*way)/(4.0/225)-1) > 0.03 {
		t.Errorf("%+v", l)
	}
	if l = r.oneStep("Aim Spot 1", "move %s\nwait 2\nclick Shift+left", r.at(30, -50, 0))[0]; !aimsAt(l, mgl64.Vec3{30, -50, 0}) {
		t.Errorf("it points along %v", l.Aim)
	}
	if narrow := r.oneStep("Beam of Spot 1", "click %s", r.toolRow(5, 0.44))[0]; narrow.Cone >= 45 {
		t.Errorf("the beam is %g", narrow.Cone)
	}
	r.play("click %s", r.toolRow(10, 0.82))
	// A quarter of the way round the gizmo's level ring, whose radius is found by where it takes the pointer.
	round := func(radius, degrees float64) string {
		sin, cos := math.Sincos(mgl64.DegToRad(degrees))
		return r.at(l.At[0]+radius*cos, l.At[1]+radius*sin, l.At[2])
	}
	radius := 50.0
	for r.play("move %s", round(radius, -135)); radius > 10 && !r.kit.WantsMouse(); r.play("move %s", round(radius, -135)) {
		radius -= 2
	}
	turned := r.oneStep("Aim Spot 1", "drag %s %s", round(radius, -135), round(radius, -45))[0]
	if want := (mgl64.Vec3{-l.Aim[1], l.Aim[0], l.Aim[2]}); want.Sub(turned.Aim).Len() > 1e-4 || turned.At != l.At {
		t.Errorf("a quarter turn of %v gives %v", l.Aim, turned.Aim)
	}
	steps := r.steps()
	if r.play("key Esc\nmove %s\ndown\nmove %s\nkey Esc\nmove %[1]s\nup", r.at(60, 60, 0), r.at(0, 60, 0)); r.steps() != steps || len(r.doc.shown().Lamps) != 1 {
		t.Error("Esc did not take back the light being placed")
	}
}

func TestALightStopsHalfwayAcrossAndHasALimit(t *testing.T) {
	roofed := slab().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-100, -100, 9}, Max: world.Pos{100, 100, 12}}, Material: 2})
	lamps := slices.Repeat([]world.Lamp{{At: [3]float64{0, -900, 4}, Off: true}}, world.MaxLamps-1)
	r := rigOn(t, roofed.WithLamps(lamps), [3]float64{0, -30, 8}, [3]float64{})
	if l := r.oneStep("Place Light 1", "key Shift+L\nclick %s", r.at(0.5, -9.5, 0))[world.MaxLamps-1]; l.At[2] != 4.5 {
		t.Errorf("under a roof at 9 it is at %v", l.At)
	}
	if r.play("key Ctrl+D\nkey Esc\nclick %s", r.at(5, -15, 0)); r.steps() != 1 {
		t.Errorf("there are %d lights", len(r.doc.world().Lamps))
	}
}

func (r *rig) statusSays(words string) {
	r.t.Helper()
	if all := r.notices(); !slices.ContainsFunc(all, func(n notice) bool { return strings.Contains(n.text, words) }) {
		r.t.Errorf("the status bar lacks %q: %v", words, all)
	}
}

func TestStatusBarNamesTheFaceAndTheView(t *testing.T) {
	w := slab().Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, -30}, Max: world.Pos{30, 30, -10}}})
	w = w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{50, 0, 0}, Max: world.Pos{70, 20, 20}}, Material: 2})
	r := rigOn(t, w, [3]float64{0, -130, 150}, [3]float64{})
	r.play("move %s", r.at(60.5, 0, 10.5))
	r.statusSays(materialName(w.Materials, 2) + " at 60, 0, 10 · -Y face")
	r.play("key Z\nmove %s", r.at(3.5, 4.5, -10))
	r.statusSays(materialName(w.Materials, 1) + " at 3, 4, -10 · -Z face")
	r.statusSays("X-ray: air is solid")

	var listed []render.View
	for _, v := range viewEntries() {
		listed = append(listed, v.view)
	}
	if slices.Sort(listed); !slices.Equal(listed, render.Views()) {
		t.Errorf("the list has the views %v", listed)
	}
	r.play("key Ctrl+P\nwait 2\ntype Steps per ray\nkey Enter")
	r.statusSays("Steps per ray: blue is few")

	r.doc.state.Look.Quality.Auto, r.doc.state.Look.Quality.Scale = false, 2
	for _, f := range playback("drag 600 300 620 300 right 3") {
		r.frames(f.Events)
		if r.scene.status.Traced != r.scene.status.Size {
			break
		}
	}
	r.statusSays("Upscaled 2×")
}
