package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/projects"
	"karst/render"
	"karst/render/look"
	"karst/world"
)

// findSetting brings a setting's row into view, and returns the top left of its reset button.
func (r *rig) findSetting(key string) (at imgui.Vec2) {
	r.t.Helper()
	r.panels.reveal, r.looks.search = lookPanel, key
	r.looks.shownRow = func(shown string, reset imgui.Vec2) {
		if shown == key {
			at = reset
		}
	}
	if r.settle(); at.X == 0 {
		r.t.Fatalf("a search does not find %s", key)
	}
	return at
}

func (r *rig) preset(name string) {
	r.useLook(lookEntry{name: name, look: must(look.Preset(name)), preset: true})
	r.settle()
}

func (r *rig) reopened() *rig {
	r.do("file.save")
	r.close()
	return newRig(r.t, r.dir, r.doc.path())
}

func TestADragOfASettingIsOneStepThatOutlastsASave(t *testing.T) {
	r := rigOnSlab(t)
	at, w := r.findSetting("exposure.ev"), r.doc.world()
	r.play("drag %g %g %g %[2]g", at.X-60, at.Y+10, at.X-20)
	ev := r.doc.state.Look.Exposure.EV
	if ev <= 0 || r.steps() != 1 || r.doc.history.Steps()[1].Label != "Look: Exposure" || !r.doc.session.Modified() || r.doc.world() != w {
		t.Fatalf("the drag gave %g stops in %d steps", ev, r.steps())
	}
	if r.play("key Ctrl+Z"); r.doc.state.Look != look.Default() || r.doc.session.Modified() {
		t.Fatal("undo did not put the look back")
	}
	r.play("key Ctrl+Y\nclick %s\nclick %g %g", r.at(0, 0, 0), at.X+10, at.Y+10)
	if r.doc.state.Look != look.Default() || r.steps() != 3 {
		t.Fatalf("after a stroke and a reset there are %d steps and %g stops", r.steps(), r.doc.state.Look.Exposure.EV)
	}
	r = r.reopened()
	for step, want := range []float64{0, ev, ev, 0} {
		if r.jump(step); r.doc.state.Look.Exposure.EV != want {
			t.Errorf("step %d has %g stops, want %g", step, r.doc.state.Look.Exposure.EV, want)
		}
	}
}

func TestEveryKindOfControlSetsItsValue(t *testing.T) {
	r := rigOnSlab(t)
	l := &r.doc.state.Look
	at := r.findSetting("exposure.metered")
	if r.play("click %g %g", at.X-100, at.Y+10); l.Exposure.Metered {
		t.Error("the switch is still on")
	}
	at = r.findSetting("grade.curve")
	if r.play("click %g %g\nwait 3\nclick %[1]g %[3]g", at.X-60, at.Y+10, at.Y+68); l.Grade.Curve != look.ACES {
		t.Errorf("the curve is %d", l.Grade.Curve)
	}
	at = r.findSetting("grade.gain_tint")
	if r.play("click %g %g\nwait 3\nclick %g %g\nkey Esc", at.X-60, at.Y+10, at.X-90, at.Y+70); l.Grade.GainTint == look.Default().Grade.GainTint {
		t.Error("the colour is as it was")
	}
	at = r.findSetting("light.bounces")
	if r.play("click %g %g Ctrl+left\nwait 2\ntype 40\nkey Enter", at.X-60, at.Y+10); l.Light.Bounces != 40 {
		t.Errorf("a value typed beyond the slider's end gave %g", l.Light.Bounces)
	}
	at, r.host.paths = r.findSetting("grade.lut"), []string{filepath.Join(r.dir, "missing.cube")}
	if r.play("click %g %g", at.X-60, at.Y+10); l.Grade.LUT.Path != filepath.Join(r.dir, "missing.cube") || r.steps() != 5 {
		t.Errorf("the file is %q, after %d steps", l.Grade.LUT.Path, r.steps())
	}
}

func TestChangesOfLookReachTheJournal(t *testing.T) {
	r := rigOnSlab(t)
	r.preset("cave")
	r.close()
	work := must(projects.Recoverable(r.recoveryDir()))
	session, state, _, err := projects.Recover(work[0], world.NewStore(world.StoreOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Discard() }()
	if state.Look != must(look.Preset("cave")) || state.Steps[state.At].Label != "Look: Cave" {
		t.Errorf("recovered %+v", state.Look)
	}
}

func TestChoosingALookKeepsTheQuality(t *testing.T) {
	r := rigOnSlab(t)
	fast := must(look.QualityPreset("fast"))
	r.doc.state.Look.Quality = fast
	if r.preset("neutral"); r.doc.state.Look.Quality != fast || r.lookTitle() != "Neutral" {
		t.Errorf("%s has %+v", r.lookTitle(), r.doc.state.Look.Quality)
	}
}

func TestABookmarkCarriesItsLook(t *testing.T) {
	r := rigOnSlab(t)
	r.doc.state.Look.Exposure.EV = 2
	r.play("key Ctrl+B")
	r.toggleCameraLook(0)
	r.preset("cave")
	r = r.reopened()
	if r.play("key End"); r.doc.state.Look.Exposure.EV != 2 || r.lookTitle() != "View 1" {
		t.Fatalf("the camera brought %q", r.lookTitle())
	}
	r.forgetLook("View 1")
	if r.play("wait\nkey Ctrl+Z"); r.doc.state.Looks["View 1"].Exposure.EV != 2 || r.doc.state.Cameras[0].Look != "View 1" {
		t.Errorf("undo left %v and %v", r.doc.state.Looks, r.doc.state.Cameras)
	}
}

func TestALookIsKeptUnderATypedName(t *testing.T) {
	r := rigOnSlab(t)
	r.preset("cave")
	r.do("look.name")
	if r.play("type Deep ## 100%%\nkey Enter"); r.doc.state.Looks["Deep ## 100%"] != r.doc.state.Look {
		t.Errorf("the project has %v", r.doc.state.Looks)
	}
}

func TestALookFollowsItsFile(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.dirs.Looks, "mine.toml")
	save := func(text string) {
		if err := os.WriteFile(path+".tmp", []byte(text), 0o666); err != nil || os.Rename(path+".tmp", path) != nil {
			t.Fatal(err)
		}
	}
	r.host.paths = []string{path}
	r.do("look.export")
	save("\ufeff[exposure]\r\nev = 1.5\r\n[grade]\r\nlut = \"luts\\teal.cube\"\r\n")
	r.until("the saved look", func() bool { return r.doc.state.Look.Exposure.EV == 1.5 })
	good := r.doc.state.Look
	if want := filepath.Join(r.dirs.Looks, "luts", "teal.cube"); good.Grade.LUT.Path != want {
		t.Errorf("the LUT is %s, want %s", good.Grade.LUT.Path, want)
	}
	for text, want := range map[string]string{"[exposure]\n\nve = 3": `line 3: there is no setting "exposure.ve"; did you mean exposure.ev?`, "": "no settings", "[exposure]\nev =": "line 2"} {
		save(text)
		r.until(want, func() bool { return strings.Contains(strings.Join(r.lookProblems(), ""), want) })
		if r.doc.state.Look != good {
			t.Fatalf("%q changed the look", text)
		}
	}
	r.panels.reveal = lookPanel
	r.picture("look-problem")
	save("exposure.ev = -1")
	r.until("the mended look", func() bool { return r.doc.state.Look.Exposure.EV == -1 })
	if r.play("key Ctrl+Z"); r.doc.state.Look != good {
		t.Error("a reload cannot be undone")
	}
	path = filepath.Join(r.dirs.Looks, "other.toml")
	save("exposure.ev = 5")
	if r.until("a new file", func() bool { return len(r.looks.files) == 2 }); r.doc.state.Look != good {
		t.Error("a file that was not chosen changed the look")
	}
}

func TestTheWipeShowsTwoLooks(t *testing.T) {
	r := rigOnSlab(t)
	r.scene.view, r.scene.shrink = render.Lit, 3
	r.doc.state.Look.Exposure = look.Exposure{EV: -8}
	r.play("key Shift+K")
	r.doc.state.Look.Exposure.EV = 1
	area, hash := r.scene.area, r.hash()
	middle, quarter := area.Min.Add(area.Max).Div(2), area.Dx()/4
	r.play("drag %d %d %d %[2]d", middle.X, middle.Y, middle.X+quarter)
	r.until("both pictures", func() bool { return r.Refined(1) })
	target := must(r.device.NewTarget(rigWidth, rigHeight))
	defer target.Release()
	r.draw(target)
	window, y := must(target.Read()), middle.Y+int(kit.Px(40))
	left, _, _, _ := window.At(middle.X+quarter-20, y).RGBA()
	right, _, _, _ := window.At(middle.X+quarter+20, y).RGBA()
	if 3*left > right || r.hash() != hash {
		t.Errorf("beside the line are reds of %d and %d", left, right)
	}
	if r.play("key Shift+K"); r.looks.wipe != nil {
		t.Error("the wipe did not end")
	}
}
