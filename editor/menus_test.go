package editor

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/rig"
)

func TestEveryMenuFitsASmallWindow(t *testing.T) {
	r := rigOnSlab(t)
	for _, menu := range r.Actions.Menus() {
		at := r.Control(menu, 0.5)
		if menu == "Select" { // which the tool bar has too
			at = r.Control("Object", 1.5)
		}
		r.Play("click %s\nwait 3", at)
		r.Picture("menu " + menu)
		w := imgui.CurrentContext().NavWindow()
		if w.Flags()&imgui.WindowFlagsPopup == 0 || w.ScrollMax().Y > 0 || areaOf(w).Max.Y > rig.Height {
			t.Errorf("the %s menu is not open, or is at %v and scrolls by %g pixels", menu, areaOf(w), w.ScrollMax().Y)
		}
		r.Play("key Esc")
	}
	for _, item := range []string{"View", "Look from", "From above"} {
		r.clickOn(item)
	}
	if gaze := r.Stage.Lens().Gaze; gaze[2] > -0.99 {
		t.Errorf("the submenu's command left the gaze at %v", gaze)
	}
}
