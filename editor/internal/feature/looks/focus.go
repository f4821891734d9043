package looks

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/render/look"
)

// focusTool sets the focus to what is under the pointer. It stays in hand, since a second try would otherwise be a stroke.
type focusTool struct {
	stage.IdleTool
	e      *Looks
	before stage.Tool
	found  bool // something to focus on, since the press
}

// A lens that was a pinhole is opened until it blurs the far distance over this share
// of the picture's height, but to no more than so many centimetres.
const (
	firstBlur         = 0.014
	mostFirstAperture = 150
	// Parallel rays blur by depth alone, and a model has little of that beside its distance.
	parallelOpening = 4
)

func (e *Looks) focusing() bool {
	_, focusing := e.Stage.Tool().(*focusTool)
	return focusing
}

func (e *Looks) toggleFocusing() {
	if e.focusing() {
		e.Stage.Tool().Cancel()
		return
	}
	e.Stage.PassTo(&focusTool{e: e, before: e.Stage.Tool()})
	e.Notices.Toast(kit.Info, "Click what should be sharp.")
}

// metresTo returns the distance of the focus that makes a point sharp.
func (t *focusTool) metresTo(point mgl64.Vec3) float64 {
	depth := t.e.Stage.Lens().FocusThrough(t.e.present().Focus, point)
	return mgl64.Clamp(math.Round(depth*t.e.Doc.World().VoxelMetres*100)/100, 0.05, 10000)
}

func (t *focusTool) Press(at imgui.Vec2) { t.Drag(at, at) }

func (t *focusTool) Drag(_, to imgui.Vec2) {
	pick, ok := t.e.Stage.Pick(t.e.Doc.View(), to)
	if !ok || pick.Ground || t.e.Stage.Lens().AllRound {
		return
	}
	focus := t.e.present().Focus
	focus.Distance, focus.OnTarget = t.metresTo(pick.Point), false
	if focus.Aperture == 0 {
		focus.Aperture = min(math.Ceil(100*firstBlur*2*t.e.Stage.Lens().HalfHeight*focus.Distance), mostFirstAperture)
		if t.e.Stage.Rig.Parallel {
			focus.Aperture *= parallelOpening
		}
	}
	t.found = true
	t.e.change("Focus", func(l *look.Look) { l.Focus = focus })
}

func (t *focusTool) Finish() {
	if t.found {
		next := "Aperture, in the Look panel, sets the blur. Esc when done."
		t.found = false
		if t.e.Stage.View != render.Lit {
			next = "The blur shows in the lit view."
		}
		t.e.Notices.Toast(kit.Info, fmt.Sprintf("Focused at %.2f m. %s", t.e.present().Focus.Distance, next))
	} else if t.e.Stage.Pointer.Using && t.e.Stage.Lens().AllRound {
		t.e.Notices.Toast(kit.Warning, "A panorama has no depth of field.")
	} else if t.e.Stage.Pointer.Using {
		t.e.Notices.Toast(kit.Warning, "There is nothing there to focus on.")
	}
}

func (t *focusTool) Cancel() bool {
	if t.found {
		t.e.Doc.DiscardSettings()
	}
	t.e.Stage.PassTo(t.before)
	t.e.Stage.Pointer.Using = false
	return true
}

func (t *focusTool) Commit() { t.e.Stage.PassTo(t.before) }

func (t *focusTool) Overlay() {
	if p := &t.e.Stage.Pointer; p.Hovered && !p.Hover.Ground {
		list, end := t.e.Stage.Canvas()
		defer end()
		kit.DrawTag(list, p.At.Add(imgui.Vec2{Y: kit.Px(28)}), fmt.Sprintf("Focus at %.2f m", t.metresTo(p.Hover.Point)))
	}
}

func (t *focusTool) Options() {
	kit.Hint("Click what should be sharp, or drag to pull the focus. The aperture is in the Look panel, under Focus.")
}

func (*focusTool) Hints() [][2]string {
	return [][2]string{{"Click", "Focus"}, {"Drag", "Pull the focus"}, {"Esc", "Done"}}
}

// focusButton heads the Look panel's focus.
func (e *Looks) focusButton() {
	a := e.Actions.Get("view.focus")
	if kit.ToggleRow("", kit.Toggle{Segment: kit.Segment{Label: a.Title, Icon: a.Icon, Tip: e.Actions.Tip(a.ID)}, On: e.focusing()}) == 0 {
		e.Actions.Run(a)
	}
}
