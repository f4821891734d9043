package editor

import (
	"image"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/rig"
	"karst/world"
)

// A window of 1280 x 720 at 150% has less room than one of 1920 x 1080 at 200%.
func crampedRig(t *testing.T) *editorRig {
	r := rigOnSlab(t)
	r.Frames([]input.Event{{Kind: input.Resize, Width: rig.Width, Height: rig.Height, Scale: 1.5}})
	r.Do("view.reset-layout")
	return r
}

func TestATallDialogKeepsItsButtonsInView(t *testing.T) {
	r := crampedRig(t)
	r.Do("file.render")
	r.clickOn("Turntable")
	r.Play("wait 8")
	r.Picture("cramped-render")
	dialog := imgui.InternalFindWindowByName("###dialog")
	corner := dialog.Pos().Add(dialog.Size())
	if r.Play("click %.0f %.0f", corner.X-33-126-12-60, corner.Y-30-22); len(r.Dialogs.All()) > 0 || len(r.Jobs.All()) > 0 {
		t.Error("Cancel is not at the dialog's foot")
	}
}

func TestTheListOfViewsOpensWithinTheWindowAndEscClosesIt(t *testing.T) {
	r := crampedRig(t)
	for x := rig.Width - 20; x > rig.Width/2 && !r.Stage.Typing(); x -= 40 {
		r.Play("click %d 68", x)
	}
	r.Picture("cramped-views")
	list := imgui.CurrentContext().NavWindow()
	from, to := list.Pos(), list.Pos().Add(list.Size())
	if !r.Stage.Typing() || !image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)).In(image.Rect(0, 0, rig.Width, rig.Height)) {
		t.Errorf("the list is from %v to %v", from, to)
	}
	if r.Play("key Esc"); r.Stage.Typing() {
		t.Error("it stays open")
	}
}

func TestHiddenPanelsComeBackWhereTheyWere(t *testing.T) {
	r := crampedRig(t)
	between := r.Stage.Area
	if r.Play("key F10"); r.Stage.Area.Dx() < rig.Width*8/10 {
		t.Errorf("the viewport is only %v", r.Stage.Area)
	}
	r.Picture("no-panels")
	if r.Play("key F10"); r.Stage.Area != between {
		t.Errorf("the viewport was %v and is %v", between, r.Stage.Area)
	}
}

func TestACutawayOpensARoomToTheBrush(t *testing.T) {
	room := world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, -30}, Max: world.Pos{30, 30, -8}}}
	r := rigOn(t, rig.Slab().Apply(0, room), [3]float64{0, -40, 120}, [3]float64{0, 0, -14})
	r.Play("key C\nclick %s", r.At(0.5, 0.5, -30))
	if r.Voxel(0, 0, -33) != world.Air || r.Voxel(0, -7, -2) == world.Air {
		t.Fatal("the click should carve the room's floor, and not the ground above")
	}
}

// A slow frame leaves a backlog of input, and what comes after it is aimed at the window's new size.
func TestAResizeDoesNotWaitBehindClicks(t *testing.T) {
	r := rigOnSlab(t)
	var backlog []input.Event
	for range 4 {
		backlog = append(backlog, input.Event{Kind: input.MouseDown, Button: input.Middle, X: 600, Y: 300}, input.Event{Kind: input.MouseUp, Button: input.Middle, X: 600, Y: 300})
	}
	want := r.Stage.Area.Max.Y - 100
	if r.Frames(append(backlog, input.Event{Kind: input.Resize, Width: rig.Width, Height: rig.Height - 100, Scale: 1})); r.Stage.Area.Max.Y != want {
		t.Errorf("the viewport is %v, and should end at %d", r.Stage.Area, want)
	}
}
