package editor

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/viewport"
)

func TestWorkspacesGiveRoomAndAreRemembered(t *testing.T) {
	r := rigOnSlab(t)
	sculpting, hash := r.Stage.Room, r.Hash()
	for _, w := range [][2]string{{"Rendering", shell.LookPanel}, {"Lighting", shell.LookPanel}} {
		r.clickOn(w[0])
		r.Picture(w[0])
		if size := imgui.InternalFindWindowByName(w[1]).Size(); !r.Panels.InFront(w[1]) || size.X < 340 || size.Y < 600 || r.Stage.Room.Dx() < rig.Width/2 {
			t.Errorf("in %s, %s has %v and the viewport %v", w[0], w[1], size, r.Stage.Room)
		}
		tabs := imgui.InternalFindWindowByName(shell.ToolPanel).DockOrder()
		if tabs != 2 {
			t.Errorf("in %s, the Tool panel is tab %d", w[0], tabs)
		}
		if r.Play("key Esc\ndrag 600 380 660 400"); r.Hash() != hash {
			t.Errorf("a drag in %s carved", w[0])
		}
	}
	edge := r.Stage.Room.Max.X
	r.Play("move %[1]d 400\nwait 10\ndrag %[1]d 400 %d 400", edge+1, edge-60)
	r.Reveal(shell.LayersPanel)
	lighting := r.Stage.Room
	if r.Play("key Ctrl+1"); r.Stage.Room != sculpting || lighting.Max.X > edge-50 || !r.Panels.InFront(shell.MaterialsPanel) {
		t.Fatalf("the viewport was %v, then %v, and is %v", sculpting, lighting, r.Stage.Room)
	}
	if r.Play("drag 600 380 660 400"); r.Hash() == hash {
		t.Error("the brush did not come back")
	}
	r.Play("key Ctrl+2\nkey Ctrl+S")
	r.End()

	r = newRig(t, r.Dir, filepath.Join(r.Dir, "test.karst"))
	hash = r.Hash()
	if r.Play("drag 500 380 560 400"); r.Stage.Room != lighting || r.Hash() != hash || imgui.InternalFindWindowByName(shell.LayersPanel).CData == nil {
		t.Errorf("it started again with the viewport %v, not %v, or with a brush, or without the added panel", r.Stage.Room, lighting)
	}
	if r.Do("view.reset-layout"); r.Stage.Room.Max.X != edge || r.Panels.InFront(shell.LayersPanel) {
		t.Errorf("after a reset the viewport is %v", r.Stage.Room)
	}
	if r.Play("key Ctrl+1"); r.Stage.Room != sculpting {
		t.Errorf("the first workspace's viewport is %v, not %v", r.Stage.Room, sculpting)
	}
}

func TestTheFrameGuideShowsWhatARenderDoes(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key Ctrl+3")
	pitch := r.Control("Pitch", 0.5)
	r.Play("key Ctrl+1")
	if r.inOneFrame("key Ctrl+3\nclick %s\ntype 40\nkey Tab\ntype 20\nkey Enter", pitch); r.Stage.Camera().Roll != 20 || r.Stage.Rig.Mode != viewport.Orbit {
		t.Fatalf("what was typed ahead gave a roll of %g", r.Stage.Camera().Roll)
	}
	for _, size := range [][2]int32{{1920, 1080}, {4000, 1000}, {900, 2400}} {
		r.Stage.Guide.Size = size
		r.Settle()
		area, final := r.Stage.Area, r.Stage.Scene()
		final.Width, final.Height = int(size[0]), int(size[1])
		if !area.In(r.Stage.Room) || area.Dx() < r.Stage.Room.Dx()-20 && area.Dy() < r.Stage.Room.Dy()-20 {
			t.Fatalf("the frame for %v is %v, in %v", size, area, r.Stage.Room)
		}
		for _, corner := range []image.Point{{0, 0}, {1, 0}, {1, 1}} {
			u, v := float64(corner.X), float64(corner.Y)
			at, _ := r.Stage.PixelOf(final.Lens().Eye.Add(final.Lens().Direction(u, v)))
			if want := r.Stage.PixelAt(u, v); math.Hypot(float64(at.X-want.X), float64(at.Y-want.Y)) > 1.5 {
				t.Errorf("a corner of a render of %v is at %v, and the frame's at %v", size, at, want)
			}
		}
	}
	// The mask takes no stroke, but the camera can be moved from it.
	hash, eye := r.Hash(), r.Stage.Lens().Eye
	r.Play("key Ctrl+1\nkey Shift+F12")
	if r.Play("click %[1]d 400\nwheel 2", r.Stage.Area.Min.X-30); r.Hash() != hash || r.Stage.Lens().Eye == eye {
		t.Error("a click beside the frame carved, or the wheel there did nothing")
	}
	if r.Play("click %s", r.At(10, 5, 0)); r.Voxel(10, 5, -1) != 0 {
		t.Error("a click in a rolled frame did not carve what it showed")
	}
}
