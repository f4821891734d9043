package looks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/statetest"
	"karst/internal/watch"
	"karst/projects"
	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	looks *Looks
}

func newBench(t testing.TB, gpu bool) *bench {
	r := new(bench)
	r.Rig = rig.New(t, rig.Options{GPU: gpu, Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.looks = New(env)
		return []feature.Feature{r.looks.Feature()}
	})})
	return r
}

func onSlab(t testing.TB) *bench {
	r := newBench(t, false)
	r.OpenSlab()
	return r
}

func onSlabWithGPU(t testing.TB) *bench {
	r := newBench(t, true)
	r.OpenSlab()
	r.Stage.View, r.Stage.Picture.Shrink = render.Lit, 3
	return r
}

func (r *bench) present() look.Look { return r.looks.present() }

func (r *bench) label() string { return r.Doc.History.Steps()[r.Steps()].Label }

// set makes a step of a change of the look.
func (r *bench) set(change func(*look.Look)) {
	r.looks.change("test", change)
	r.Settle()
}

// findSetting brings a setting's row into view, and returns the top left of its reset button.
func (r *bench) findSetting(key string) (at imgui.Vec2) {
	r.T.Helper()
	r.looks.search = key
	r.Reveal(panelTitle)
	rig.Must(fmt.Sscan(r.Control(look.Settings.Only(key)[0].Title, 1), &at.X, &at.Y))
	return at.Sub(imgui.Vec2{Y: imgui.FrameHeight() / 2})
}

func (r *bench) preset(name string) {
	r.looks.UseNamed(name)
	r.Settle()
}

func TestADragOfASettingIsOneStepThatOutlastsASave(t *testing.T) {
	r := onSlab(t)
	at, w := r.findSetting("exposure.ev"), r.Doc.World()
	r.Play("drag %g %g %g %[2]g", at.X-60, at.Y+10, at.X-20)
	ev := r.present().Exposure.EV
	if ev <= 0 || r.Steps() != 1 || r.Doc.History.Steps()[1].Label != "Look: Exposure" || !r.Doc.Session.Modified() || r.Doc.World() != w {
		t.Fatalf("the drag gave %g stops in %d steps", ev, r.Steps())
	}
	if r.Play("key Ctrl+Z"); r.present() != look.Default() || r.Doc.Session.Modified() {
		t.Fatal("undo did not put the look back")
	}
	r.Play("key Ctrl+Y")
	r.Doc.CommitWorld("Carve", w.Apply(0, world.Edit{Shape: world.Cube(world.Pos{0, 0, -4}, 4)}))
	r.Play("click %g %g", at.X+10, at.Y+10)
	if r.present() != look.Default() || r.Steps() != 3 {
		t.Fatalf("after a stroke and a reset there are %d steps and %g stops", r.Steps(), r.present().Exposure.EV)
	}
	r.Reopen()
	for step, want := range []float64{0, ev, ev, 0} {
		if r.Features.Jump(step); r.present().Exposure.EV != want {
			t.Errorf("step %d has %g stops, want %g", step, r.present().Exposure.EV, want)
		}
	}
}

func TestEveryKindOfControlSetsItsValue(t *testing.T) {
	r := onSlab(t)
	at := r.findSetting("exposure.metered")
	if r.Play("click %g %g", at.X-100, at.Y+10); r.present().Exposure.Metered {
		t.Error("the switch is still on")
	}
	at = r.findSetting("grade.curve")
	if r.Play("click %g %g\nwait 3\nclick %[1]g %[3]g", at.X-60, at.Y+10, at.Y+68); r.present().Grade.Curve != look.ACES {
		t.Errorf("the curve is %d", r.present().Grade.Curve)
	}
	at = r.findSetting("grade.gain_tint")
	if r.Play("click %g %g\nwait 3\nclick %g %g\nkey Esc", at.X-60, at.Y+10, at.X-90, at.Y+70); r.present().Grade.GainTint == look.Default().Grade.GainTint {
		t.Error("the colour is as it was")
	}
	at = r.findSetting("light.bounces")
	if r.Play("click %g %g Ctrl+left\nwait 2\ntype 40\nkey Enter", at.X-60, at.Y+10); r.present().Light.Bounces != 40 {
		t.Errorf("a value typed beyond the slider's end gave %g", r.present().Light.Bounces)
	}
	at, r.Host.Paths = r.findSetting("grade.lut"), []string{filepath.Join(r.Dir, "missing.cube")}
	if r.Play("click %g %g", at.X-60, at.Y+10); r.present().Grade.LUT.Path != filepath.Join(r.Dir, "missing.cube") || r.Steps() != 5 {
		t.Errorf("the file is %q, after %d steps", r.present().Grade.LUT.Path, r.Steps())
	}
}

func TestChangesOfLookReachTheJournal(t *testing.T) {
	r := onSlab(t)
	r.preset("cave")
	r.End()
	work := rig.Must(projects.Recoverable(filepath.Join(r.Dirs.State, "recovery")))
	session, state, _, err := projects.Recover(work[0], world.NewStore(world.StoreOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Discard() }()
	if state.Document().Look != rig.Must(look.Preset("cave")) || state.Steps[state.At].Label != "Look: Cave" {
		t.Errorf("recovered %+v", state.Document().Look)
	}
}

func TestChoosingALookKeepsTheQuality(t *testing.T) {
	r := onSlab(t)
	fast := rig.Must(look.QualityPreset("fast"))
	r.set(func(l *look.Look) { l.Quality = fast })
	if r.preset("neutral"); r.present().Quality != fast || r.looks.title() != "Neutral" {
		t.Errorf("%s has %+v", r.looks.title(), r.present().Quality)
	}
}

func TestACameraCarriesItsLook(t *testing.T) {
	r := onSlab(t)
	if name := r.looks.NameOfPresent("View 1"); name != "default" && rig.Must(look.Preset(name)) != look.Default() || r.Doc.Shown() != r.Doc.Current() {
		t.Fatalf("a preset was kept again, as %q", name)
	}
	r.set(func(l *look.Look) { l.Exposure.EV = 2 })
	camera := r.Stage.Rig.Camera()
	camera.Name, camera.Look = "View 1", r.looks.NameOfPresent("View 1")
	r.Doc.Propose("Add a camera", rig.Must(r.Doc.Shown().Put(scene.NewCamera(camera))))
	if r.Settle(); r.Steps() != 2 || r.looks.NameOfPresent("Other") != "View 1" {
		t.Fatalf("after %d steps the looks are %v", r.Steps(), r.Doc.Shown().Looks)
	}
	r.preset("cave")
	r.Reopen()
	if r.preset(r.Doc.Current().Cameras()[0].Look); r.present().Exposure.EV != 2 || r.looks.title() != "View 1" {
		t.Fatalf("the camera brought %q", r.looks.title())
	}
	r.looks.forget("View 1")
	if r.Settle(); len(r.Doc.Current().Looks) != 0 || r.Doc.Current().Cameras()[0].Look != "" {
		t.Fatal("the look is not forgotten")
	}
	r.Play("key Ctrl+Z")
	if d := r.Doc.Current(); d.Looks["View 1"].Exposure.EV != 2 || d.Cameras()[0].Look != "View 1" {
		t.Errorf("undo left %v and %v", d.Looks, d.Cameras())
	}
}

func TestALookFileHoldsTheFog(t *testing.T) {
	r, path := onSlab(t), filepath.Join(t.TempDir(), "misty.toml")
	fog := func(x float64) scene.Object {
		return scene.NewFog(look.FogVolume{At: [3]float64{x, 0, 10}, Size: [3]float64{20, 20, 20}, Density: 100})
	}
	r.Doc.Commit("Fog", rig.Must(r.Doc.Current().Put(fog(30), fog(-30), fog(0))))
	r.set(func(l *look.Look) { l.Exposure.EV = 2 })
	written := r.Stage.Look()
	r.Host.Paths = []string{path}
	if r.Do("look.export"); rig.Must(look.ReadFile(path)) != written || r.Steps() != 2 {
		t.Fatalf("after %d steps the file is\n%s", r.Steps(), rig.Must(os.ReadFile(path)))
	}
	r.Features.Jump(0)
	r.drop(path)
	if d := r.Doc.Current(); d.Objects.Count(scene.Fog) != 3 || len(d.Look.Fog.Volumes()) != 0 || r.Steps() != 1 || r.looks.title() != "misty" {
		t.Fatalf("%q has %d volumes after %d steps", r.looks.title(), d.Objects.Count(scene.Fog), r.Steps())
	}
	r.Doc.Commit("Fog", rig.Must(r.Doc.Current().Put(fog(60))))
	if title := r.looks.title(); title != "misty, changed" {
		t.Errorf("with more fog it is %q", title)
	}
}

func TestALookIsKeptUnderATypedName(t *testing.T) {
	r := onSlab(t)
	r.preset("cave")
	r.Do("look.name")
	if r.Play("type Deep ## 100%%\nkey Enter"); r.Doc.Current().Looks["Deep ## 100%"] != r.present() {
		t.Errorf("the project has %v", r.Doc.Current().Looks)
	}
}

func TestALookFollowsItsFile(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(r.Dirs.Looks, "mine.toml")
	save := func(text string) {
		if err := os.WriteFile(path+".tmp", []byte(text), 0o666); err != nil || os.Rename(path+".tmp", path) != nil {
			t.Fatal(err)
		}
	}
	r.Host.Paths = []string{path}
	r.Do("look.export")
	save("\ufeff[exposure]\r\nev = 1.5\r\n[grade]\r\nlut = \"luts\\teal.cube\"\r\n")
	r.Until("the saved look", func() bool { return r.present().Exposure.EV == 1.5 })
	good := r.present()
	if want := filepath.Join(r.Dirs.Looks, "luts", "teal.cube"); good.Grade.LUT.Path != want {
		t.Errorf("the LUT is %s, want %s", good.Grade.LUT.Path, want)
	}
	for text, want := range map[string]string{"[exposure]\n\nve = 3": `line 3: there is no setting "exposure.ve"; did you mean exposure.ev?`, "": "no settings", "[exposure]\nev =": "line 2"} {
		save(text)
		r.Until(want, func() bool { return strings.Contains(strings.Join(r.looks.problems(), ""), want) })
		if r.present() != good {
			t.Fatalf("%q changed the look", text)
		}
	}
	r.Reveal(panelTitle)
	r.Picture("look-problem")
	save("exposure.ev = -1")
	r.Until("the mended look", func() bool { return r.present().Exposure.EV == -1 })
	if r.Play("key Ctrl+Z"); r.present() != good {
		t.Error("a reload cannot be undone")
	}
	path = filepath.Join(r.Dirs.Looks, "other.toml")
	save("exposure.ev = 5")
	if r.Until("a new file", func() bool { return len(r.looks.library.files) == 2 }); r.present() != good {
		t.Error("a file that was not chosen changed the look")
	}
}

func TestTheWipeShowsTwoLooks(t *testing.T) {
	r := onSlabWithGPU(t)
	r.set(func(l *look.Look) { l.Exposure = look.Exposure{EV: -8} })
	r.Play("key Shift+K")
	r.set(func(l *look.Look) { l.Exposure.EV = 1 })
	area, hash := r.Stage.Area, r.Hash()
	middle, quarter := area.Min.Add(area.Max).Div(2), area.Dx()/4
	r.Play("drag %d %d %d %[2]d", middle.X, middle.Y, middle.X+quarter)
	r.Until("both pictures", func() bool { return r.Refined(1) })
	target := rig.Must(r.Stage.Picture.GPU().NewTarget(rig.Width, rig.Height))
	defer target.Release()
	r.Draw(target)
	window, y := rig.Must(target.Read()), middle.Y+int(kit.Px(40))
	left, _, _, _ := window.At(middle.X+quarter-20, y).RGBA()
	right, _, _, _ := window.At(middle.X+quarter+20, y).RGBA()
	if 3*left > right || r.Hash() != hash {
		t.Errorf("beside the line are reds of %d and %d", left, right)
	}
	if r.Play("key Shift+K"); r.looks.wipe.On() {
		t.Error("the wipe did not end")
	}
}

func TestTheGalleryAsksForALookInTheDocumentsFog(t *testing.T) {
	r := onSlab(t)
	r.Doc.Commit("Fog", rig.Must(r.Doc.Current().Put(scene.Fog.New([3]float64{0, 0, 10}))))
	r.looks.keep("Misty")
	r.looks.pictures.of(r.looks, r.looks.entries()[0])
	if wanted := r.looks.pictures.wanted; len(wanted) != 1 || len(wanted[0].Fog.Volumes()) != 1 {
		t.Errorf("none of %d pictures has the fog", len(wanted))
	}
}

func TestEveryFileOfTheFolderIsRead(t *testing.T) {
	folder, watcher := t.TempDir(), watch.New(func() {})
	defer watcher.Close()
	for i := range 300 {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, look.Extension)), []byte("sky.hour = 3"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if read := readLookFiles(folder, nil, watcher); len(read) != 300 {
		t.Errorf("%d were read", len(read))
	}
}

func TestACrampedWindowCutsNoLookOffTheGallery(t *testing.T) {
	r := onSlab(t)
	r.Resize(960, 540)
	r.Reveal(shell.LookPanel)
	r.Play("click %s", r.Control("look", 0.5))
	stop := kit.WatchAll()
	r.Frames(nil)
	tiles := 0
	for _, c := range stop() {
		if c.Depth == 1 && c.At.Max.Y-c.At.Min.Y > kit.Px(lookTileWidth/2) {
			if tiles++; c.At.Max.X > c.Pane.Max.X {
				t.Errorf("%s ends at %g, and the gallery at %g", c.Label, c.At.Max.X, c.Pane.Max.X)
			}
		}
	}
	if want := len(look.PresetNames()); tiles < want {
		t.Errorf("it has %d of %d presets", tiles, want)
	}
}
