package editor

import (
	"image"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
)

// A window of 1280 x 720 at 150% has less room than one of 1920 x 1080 at 200%.
func crampedRig(t *testing.T) *rig {
	r := rigOnSlab(t)
	r.frames([]input.Event{{Kind: input.Resize, Width: rigWidth, Height: rigHeight, Scale: 1.5}})
	r.do("view.reset-layout")
	return r
}

func TestATallDialogKeepsItsButtonsInView(t *testing.T) {
	r := crampedRig(t)
	r.do("file.render")
	r.rendering.kind = renderTurntable
	r.play("wait 8")
	r.picture("cramped-render")
	dialog := imgui.InternalFindWindowByName("###dialog")
	corner := dialog.Pos().Add(dialog.Size())
	if r.play("click %.0f %.0f", corner.X-33-126-12-60, corner.Y-30-22); len(r.dialogs) > 0 || len(r.jobs) > 0 {
		t.Error("Cancel is not at the dialog's foot")
	}
}

func TestTheListOfViewsOpensWithinTheWindowAndEscClosesIt(t *testing.T) {
	r := crampedRig(t)
	for x := rigWidth - 20; x > rigWidth/2 && !r.kit.WantsKeyboard(); x -= 40 {
		r.play("click %d 68", x)
	}
	r.picture("cramped-views")
	list := imgui.CurrentContext().NavWindow()
	from, to := list.Pos(), list.Pos().Add(list.Size())
	if !r.kit.WantsKeyboard() || !image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)).In(image.Rect(0, 0, rigWidth, rigHeight)) {
		t.Errorf("the list is from %v to %v", from, to)
	}
	if r.play("key Esc"); r.kit.WantsKeyboard() {
		t.Error("it stays open")
	}
}

func TestHiddenPanelsComeBackWhereTheyWere(t *testing.T) {
	r := crampedRig(t)
	between := r.scene.area
	if r.play("key F10"); r.scene.area.Dx() < rigWidth*8/10 {
		t.Errorf("the viewport is only %v", r.scene.area)
	}
	r.picture("no-panels")
	if r.play("key F10"); r.scene.area != between {
		t.Errorf("the viewport was %v and is %v", between, r.scene.area)
	}
	r.do("help.about")
	r.picture("about")
	r.play("key Esc")
	r.start.open(r.Editor, false)
	r.picture("cramped-start")
}

func TestEscClosesTheDialogsThatAreAlwaysBeingTypedIn(t *testing.T) {
	r := rigOnSlab(t)
	for _, key := range []string{"Ctrl+P", "F1"} {
		if r.play("key %s\nwait 5\ntype undo\nwait 3\nkey Esc", key); len(r.dialogs) > 0 {
			t.Fatalf("the dialog of %s stays open", key)
		}
	}
}

func TestTheLayoutAndTheBrushAreKeptWithoutClosing(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key ]")
	r.Update(nil, time.Minute)
	var kept preferences
	if err := kept.load(r.dirs.Config); err != nil || kept.Brush.Radius != r.brush.Radius || kept.Layout == "" {
		t.Errorf("%v; the radius is %d, not %d", err, kept.Brush.Radius, r.brush.Radius)
	}
}

// A slow frame leaves a backlog of input, and what comes after it is aimed at the window's new size.
func TestAResizeDoesNotWaitBehindClicks(t *testing.T) {
	r := rigOnSlab(t)
	var backlog []input.Event
	for range 4 {
		backlog = append(backlog, input.Event{Kind: input.MouseDown, Button: input.Middle, X: 600, Y: 300}, input.Event{Kind: input.MouseUp, Button: input.Middle, X: 600, Y: 300})
	}
	want := r.scene.area.Max.Y - 100
	if r.frames(append(backlog, input.Event{Kind: input.Resize, Width: rigWidth, Height: rigHeight - 100, Scale: 1})); r.scene.area.Max.Y != want {
		t.Errorf("the viewport is %v, and should end at %d", r.scene.area, want)
	}
}
