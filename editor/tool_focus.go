package editor

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
)

// focusTool sets the focus to what is under the pointer, and then hands back to the tool before it.
type focusTool struct {
	idleTool
	e      *Editor
	before tool
	found  bool // something to focus on, since the press
}

// A lens that was a pinhole is opened until it blurs the far distance over this share
// of the picture's height, but to no more than so many centimetres.
const (
	firstBlur         = 0.014
	mostFirstAperture = 150
)

func (e *Editor) focusing() bool {
	_, focusing := e.tool.(*focusTool)
	return focusing
}

func (e *Editor) toggleFocusing() {
	switch {
	case e.focusing():
		e.tool.cancel()
	case e.scene.rig.Parallel:
		e.kit.Toast(kit.Warning, "An orthographic view has no depth of field. "+e.tip("view.parallel").Shortcut+" goes back to perspective.")
	default:
		e.useTool(&focusTool{e: e, before: e.tool})
		e.kit.Toast(kit.Info, "Click what should be sharp.")
	}
}

// metresTo returns how far along the view a point is.
func (t *focusTool) metresTo(point mgl64.Vec3) float64 {
	_, _, depth := t.e.scene.lens().Project(point)
	return mgl64.Clamp(math.Round(depth*t.e.doc.world().VoxelMetres*100)/100, 0.05, 10000)
}

func (t *focusTool) press(at imgui.Vec2) { t.drag(at, at) }

func (t *focusTool) drag(_, to imgui.Vec2) {
	pick, ok := t.e.scene.pick(t.e.view(), to)
	if !ok || pick.Ground {
		return
	}
	focus := &t.e.doc.state.Look.Focus
	if focus.Distance = t.metresTo(pick.Point); focus.Aperture == 0 {
		focus.Aperture = min(math.Ceil(100*firstBlur*2*t.e.scene.lens().HalfHeight*focus.Distance), mostFirstAperture)
	}
	t.found, t.e.doc.lookLabel = true, "Look: Focus"
}

func (t *focusTool) finish() {
	if t.found {
		next := "Aperture, in the Look panel, sets the blur."
		if t.e.tool = t.before; t.e.scene.view != render.Lit {
			next = "The blur shows in the lit view."
		}
		t.e.kit.Toast(kit.Info, fmt.Sprintf("Focused at %.2f m. %s", t.e.doc.state.Look.Focus.Distance, next))
	} else if t.e.pointer.using {
		t.e.kit.Toast(kit.Warning, "There is nothing there to focus on.")
	}
}

func (t *focusTool) cancel() bool {
	t.e.tool, t.e.pointer.using = t.before, false
	return true
}

func (t *focusTool) overlay() {
	if p := &t.e.pointer; p.hovered && !p.hover.Ground {
		list, end := t.e.overViewportList()
		defer end()
		drawTag(list, p.at.Add(imgui.Vec2{Y: kit.Px(28)}), fmt.Sprintf("Focus at %.2f m", t.metresTo(p.hover.Point)))
	}
}

func (t *focusTool) options() {
	kit.Hint("Click what should be sharp, or drag to pull the focus. The aperture is in the Look panel, under Focus.")
}

func (*focusTool) hints() [][2]string {
	return [][2]string{{"Click", "Focus"}, {"Drag", "Pull the focus"}, {"Esc", "Cancel"}}
}

// focusButton heads the Look panel's focus.
func (e *Editor) focusButton() {
	a := e.actions.byID["view.focus"]
	if kit.ToggleRow("", kit.Toggle{Segment: kit.Segment{Label: a.title, Icon: a.icon, Tip: e.tip(a.id)}, On: e.focusing()}) == 0 {
		e.run(a)
	}
}
