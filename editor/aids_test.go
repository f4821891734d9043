package editor

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/render"
	"karst/world"
	"karst/world/worldtest"
)

// buriedRoom is a block of rock with a room 60 x 60 x 30 whose floor is at Z = 0.
func buriedRoom() *world.World {
	return worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-400, -400, -100}, Max: world.Pos{400, 400, 90}}, Material: 2}).
		Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: world.Pos{-30, -30, 0}, Max: world.Pos{30, 30, 30}}})
}

func TestACutawayOpensARoomToTheBrush(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{0, -90, 170}, [3]float64{0, 0, 18})
	r.play("key C\nkey PageDown\nkey '\nmove %s\nkey J", r.at(12.5, 8.5, 0))
	if r.scene.cut.Min[2] != 14 || r.aids.personAt != (world.Pos{12, 8, 0}) {
		t.Fatalf("the cut is %v, and the person at %v", r.scene.cut, r.aids.personAt)
	}
	r.panels.reveal = viewPanel
	r.picture("cutaway")
	if r.play("click %s", r.at(0.5, 0.5, 0)); r.voxel(0, 0, -3) != world.Air || r.voxel(0, -45, 85) == world.Air {
		t.Fatal("the click should carve the room's floor, and not the ground above")
	}
	r.aids.cut.follows = true
	before := r.aids.cut.at
	if r.play("wait\ndown E\nwait 30\nup E"); r.aids.cut.at <= before {
		t.Fatal("the plane did not rise with the camera")
	}
}

func TestXRayBacksOutOfTheCaveAndPicksItsAir(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{10, -20, 20}, [3]float64{0, 0, 15})
	r.play("key Z\nmove %s", r.at(0, 0, 15))
	r.play("move %s", r.at(0, 0, 15))
	r.picture("xray")
	if r.scene.view != render.XRay || !r.pointer.hovered || r.pointer.hover.Cell[1] != -30 {
		t.Fatalf("the cursor is on %+v", r.pointer.hover)
	}
}

func TestOrthographicViewsAndTheRuler(t *testing.T) {
	r := rigOn(t, buriedRoom(), [3]float64{0, -25, 20}, [3]float64{0, 5, 5})
	if r.play("key K\nclick %s", r.at(5, 20, 0)); math.Abs(r.aids.ruler.metres().Len()-3) > 1e-3 {
		t.Fatalf("the room is %g m high", r.aids.ruler.metres().Len())
	}
	r.play("key F2\nmove 640 400\nwheel -7")
	r.play("drag %s %s", r.at(-20, -10, 0), r.at(20, 20, 0))
	r.picture("ruler")
	if lens := r.scene.lens(); lens.Parallel == 0 || lens.Forward[2] > -1+1e-12 || math.Abs(r.aids.ruler.metres().Len()-5) > 0.03 {
		t.Fatalf("from %v the ruler reads %g m", lens.Forward, r.aids.ruler.metres().Len())
	}
	if r.play("click %d %d", r.scene.area.Max.X-20, r.scene.area.Min.Y+48); r.scene.lens().Forward[0] > -1+1e-12 {
		t.Fatalf("the gizmo's +X looks along %v", r.scene.lens().Forward)
	}
}

func TestBookmarksAreSavedAndTheWorkLightIsNot(t *testing.T) {
	r := rigOnSlab(t)
	kept := r.scene.rig.Camera()
	if r.play("key Shift+H"); r.doc.session.Modified() || !r.prefs.WorkLight {
		t.Fatal("the work light should be on, and no part of the document")
	}
	r.play("key Ctrl+B\ndrag 600 300 700 350 right\nkey Ctrl+S")
	r.close()
	r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst"))
	if r.play("key End"); r.scene.rig.Camera() != kept || !r.prefs.WorkLight {
		t.Fatalf("the camera is %v, want %v", r.scene.rig.Camera(), kept)
	}
}

func TestThePaletteRunsACommandByName(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key Ctrl+P\nwait 4\ntype from\nwait 2\nkey Down\nwait 2")
	r.picture("palette")
	if r.play("key Enter"); r.scene.lens().Forward[1] != 1 || len(r.dialogs) != 0 {
		t.Fatalf("the second match should look from the front, not along %v", r.scene.lens().Forward)
	}
}

func TestKeysCanBeReboundAndStayThatWay(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key F1")
	r.rebinding = r.actions.byID["view.grid"]
	r.picture("keys")
	r.play("key H")
	r.rebinding = r.actions.byID["move.forward"]
	r.play("key Up\nkey Esc")
	r.close()

	r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst"))
	eye, lamp := r.scene.lens().Eye, r.doc.state.Look.Light.Headlamp
	if r.play("key H\ndown W\nwait 5\nup W"); !r.prefs.Grid || r.doc.state.Look.Light.Headlamp != lamp || r.scene.lens().Eye != eye {
		t.Fatal("H should now be the grid alone, and W nothing")
	}
	if r.play("down Up\nwait 5\nup Up"); r.scene.lens().Eye == eye {
		t.Fatal("Up does not move forward")
	}
}

func TestMistakesInPreferencesCostLittle(t *testing.T) {
	table := newActionTable()
	err := table.applyKeys(map[string]string{"view.gird": "G", "view.grid": "ctrl+g or F11", "edit.undo": "Ctrl+Nope", "move.up": "Ctrl+U"})
	if err == nil || !strings.Contains(err.Error(), "view.gird") || !strings.Contains(err.Error(), "Nope") || !strings.Contains(err.Error(), "move.up") {
		t.Fatalf("got %v", err)
	}
	if table.byShortcut[must(input.ParseShortcut("F11"))].id != "view.grid" || table.byID["edit.undo"].key() != "Ctrl+Z" {
		t.Fatal("the good line should hold, and the bad ones change nothing")
	}
	dir, broken := t.TempDir(), "zoom = 1.5\r\ngrid = maybe\r\n"
	if err := os.WriteFile(filepath.Join(dir, preferencesFile), []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	var p preferences
	if err := p.load(dir); err == nil || !strings.Contains(err.Error(), "line 2") || p.save(dir) != nil || string(must(os.ReadFile(filepath.Join(dir, preferencesFile)))) != broken {
		t.Fatalf("got %v; the file should be left to mend", err)
	}
}

func TestThePaletteLosesNothingTypedWithinOneFrame(t *testing.T) {
	r := rigOnSlab(t)
	var events []input.Event
	for _, f := range playback("key Ctrl+P\nkey G\ntype g\nkey R\ntype rid\nkey Enter") {
		events = append(events, f.Events...)
	}
	r.frames(events)
	if r.play("wait 8"); !r.prefs.Grid || len(r.dialogs) > 0 {
		t.Errorf("the grid is off, or %d dialogs are open", len(r.dialogs))
	}
}

func TestPreferencesSayWhatTheyDoNotTake(t *testing.T) {
	dir, p := t.TempDir(), preferences{}
	typed := "zoom = 1.1\rworklight = true\rgrid_metres = 900\r[brush.erase]\rshape = 'Rock'\r[brush.add]\rshape = 'teapot'\r"
	if err := os.WriteFile(filepath.Join(dir, preferencesFile), []byte(typed), 0o600); err != nil {
		t.Fatal(err)
	}
	const want = "brush.add.shape cannot be “teapot”, so it is sphere, grid_metres cannot be “900”, so it is 1 and there is no setting worklight"
	if err := p.load(dir); err == nil || !strings.HasSuffix(err.Error(), preferencesFile+", "+want) || p.Zoom != 1.1 || p.Brush.Erase.Shape != "rock" {
		t.Fatalf("got %v, and %+v", err, p)
	}
	if err := errors.Join(p.save(dir), p.load(dir)); err != nil {
		t.Errorf("what was saved is not taken: %v", err)
	}
}
