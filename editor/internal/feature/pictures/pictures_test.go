package pictures

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/projects"
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type picturesRig struct {
	*rig.Rig
	e *Pictures
}

func newRig(t *testing.T, gpu bool) *picturesRig {
	r := new(picturesRig)
	r.Rig = rig.New(t, rig.Options{GPU: gpu, Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		r.e = New(env)
		return []feature.Feature{r.e.Feature()}
	})}).OpenSlab()
	return r
}

func rigOnSlab(t *testing.T) *picturesRig { return newRig(t, true) }

func (r *picturesRig) put(o scene.Object) scene.ID {
	r.Doc.Commit("Add", rig.Must(r.Doc.Current().Put(o)))
	r.Settle()
	return o.ID
}

func TestARenderKeepsToItsCameraAndHasTheLightsAndFog(t *testing.T) {
	r := newRig(t, false)
	gate := r.put(scene.NewCamera(world.Camera{Name: "Gate", Eye: [3]float64{0, -90, 20}, FOV: 40}))
	r.put(scene.NewCamera(world.Camera{Name: "Plan", Eye: [3]float64{0, -10, 90}, FOV: 40, Orthographic: true, Look: "dusk"}))
	r.put(scene.Light.New([3]float64{0, 0, 9}))
	r.put(scene.Fog.New([3]float64{0, 0, 9}))
	r.Do("file.render")
	r.Play("click %s", r.Control("Camera", 0.5))
	r.Play("click %s", r.Control("Plan", 0.5))
	r.Answer("Cancel")
	d := r.Doc.Current()
	r.Doc.Commit("Delete", rig.Must(d.WithObjects(t.Context(), d.Objects.Removed(gate), nil)))
	r.Do("file.render")
	p, _, err := r.e.renderChoices()
	if err != nil || p.Camera.Name != "Plan" || !p.Orthographic() || p.Look.Sky != rig.Must(look.Preset("dusk")).Sky {
		t.Errorf("it is seen from %+v, orthographic %v: %v", p.Camera, p.Orthographic(), err)
	}
	if len(p.Lights.Lamps()) != 1 || len(p.Look.Fog.Volumes()) != 1 || p.View != render.Lit {
		t.Errorf("it has %d lights and %d volumes of fog, in the view %v", len(p.Lights.Lamps()), len(p.Look.Fog.Volumes()), p.View)
	}
	r.Answer("Cancel")
	r.Doc.Jump(1)
	r.Do("file.render")
	if p, _, _ := r.e.renderChoices(); p.Camera != r.Stage.Camera() {
		t.Errorf("with its camera undone, it is seen from %+v", p.Camera)
	}
}

func TestTheRenderDialogWritesItsFiles(t *testing.T) {
	r := rigOnSlab(t)
	x := &r.e.choices
	r.Play("key Ctrl+F12")
	r.Picture("render-dialog")
	x.width, x.height, x.samples, x.transparent = 40, 24, 1, true
	r.Play("key Enter")
	if m := rig.Must(png.Decode(bytes.NewReader(rig.Must(os.ReadFile(filepath.Join(r.Dir, "test.png")))))); m.Bounds().Dx() != 40 {
		t.Errorf("the picture is %v", m.Bounds())
	}
	if r.Play("click %s", r.Control("Copy the path", 0.5)); r.Host.Clipboard != filepath.Join(r.Dir, "test.png") || r.e.result.texture == nil {
		t.Errorf("its card has no picture, or the path %q", r.Host.Clipboard)
	}
	if r.Play("key Esc"); r.e.result.path != "" {
		t.Error("Esc leaves its card")
	}

	r.Play("key Ctrl+F12")
	for want, choose := range map[string]func(){
		"two cameras": func() { x.kind = renderPath }, "cannot be transparent": func() { x.setPath(filepath.Join(r.Dir, "a.PFM")) },
		"does not exist": func() { x.Stem = filepath.Join(r.Dir, "none", "a") }, "not among": func() { x.kind, x.last = renderTurntable, 500 },
	} {
		before := *x
		choose()
		if r.Play("key Enter"); len(r.Dialogs.All()) != 1 || !strings.Contains(r.e.renderObstacle(), want) {
			t.Fatalf("got %q, want %q", r.e.renderObstacle(), want)
		}
		*x = before
	}
	x.kind, x.first, x.last = renderTurntable, 7, 8
	x.setPath(filepath.Join(r.Dir, "turn.exr"))
	r.Picture("render-dialog-film")
	if r.Play("key Enter"); len(rig.Must(filepath.Glob(filepath.Join(r.Dir, "turn-000[78].exr")))) != 2 {
		t.Error("the turntable's frames are missing")
	}
}

func TestTheRenderDialogChoosesPassesAndBits(t *testing.T) {
	r := newRig(t, os.Getenv("KARST_TEST_PICTURES") != "")
	r.Do("file.render")
	for _, control := range []string{"Turntable", "Pictures", "section More options", "PNG 16", "Passes", "All", "Normal"} {
		r.Play("click %s\nwait 3", r.Control(control, 0.5))
	}
	r.Picture("render-dialog-passes")
	p, _, err := r.e.renderChoices()
	if err != nil || p.Bits != 16 || p.Passes != offline.AllPasses&^(1<<offline.Normal) || p.Document == nil || !strings.Contains(r.e.renderNotice().Text, "8 more files") {
		t.Errorf("it has %d bits and %v, and says %q: %v", p.Bits, p.Passes, r.e.renderNotice().Text, err)
	}
	if r.e.setPath(filepath.Join(r.Dir, "a.pfm")); r.e.renderObstacle() != "" {
		t.Errorf("a format with no 16 bits is refused: %s", r.e.renderObstacle())
	}
}

func TestAStoppedRenderLeavesNothing(t *testing.T) {
	r := rigOnSlab(t)
	r.Do("file.render")
	r.e.width, r.e.height, r.e.samples = 32, 32, 1<<20
	r.Frames(rig.Playback("key Enter\nwait")[0].Events, nil, nil)
	r.Until("progress", func() bool { return len(r.Jobs.All()) == 1 && r.Jobs.All()[0].Progress() > 0 })
	job := r.Jobs.All()[0]
	job.Stop()
	r.Settle()
	if job.Loss == "" || len(rig.Must(filepath.Glob(filepath.Join(r.Dir, "*.[pt][nm][gp]")))) > 0 || len(r.Dialogs.All()) > 0 {
		t.Error("quitting would not ask about it, or it left a file, or complained")
	}
}

func TestScreenshotsOfOneWorldShareItsCopy(t *testing.T) {
	r := rigOnSlab(t)
	r.Play("key F12")
	r.Play("wheel 1\nkey F12")
	var names []string
	for _, entry := range rig.Must(os.ReadDir(filepath.Join(r.Dir, screenshotFolder))) {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != "test-0001.karst test-0001.png test-0001.toml test-0002.png test-0002.toml" {
		t.Errorf("there are %s", got)
	}
	r.put(scene.Light.New([3]float64{0, 0, 9}))
	r.put(scene.Fog.New([3]float64{0, 0, 9}))
	r.Play("key O\nkey F12")
	shot := rig.Must(offline.ReadShot(filepath.Join(r.Dir, screenshotFolder, "test-0003.toml")))
	state, _, err := projects.Read(shot.World, nil)
	if err != nil {
		t.Fatal(err)
	}
	if d := state.Document(); len(d.Lamps()) != 1 || d.Objects.Count(scene.Fog) != 1 || !state.View.Orthographic || !shot.Scene.Orthographic() {
		t.Errorf("the copy has %d objects, and is seen from %+v", d.Objects.Len(), state.View)
	}
}

func TestTheRenderDialogOffersTheAnimation(t *testing.T) {
	r, light := newRig(t, false), scene.Light.New([3]float64{})
	light.Keys = []scene.Key{{Frame: 6, Pose: light.Pose}}
	r.put(light)
	r.Do("file.render")
	for kind, want := range []int{7, 126} {
		r.Play("click %s\nwait 3", r.Control([]string{"Animation", "Turntable"}[kind], 0.5))
		if _, film, err := r.e.renderChoices(); err != nil || film.Last != want || film.Animation.Orbits != (kind == 1) {
			t.Errorf("%+v, %v", film, err)
		}
	}
	r.Picture("render-animation")
}

func TestAScreenshotHoldsNoPathAndKeepsItsLUT(t *testing.T) {
	stem, d := filepath.Join(t.TempDir(), "a"), scene.New(world.New())
	shot := offline.Shot{World: stem + projects.Extension}
	shot.Scene.Look = d.Look
	shot.Scene.Look.Grade.LUT = property.File{Path: filepath.Join(filepath.Dir(stem), "..", "private", "teal.cube"), Contents: new("table")}
	if err := writeScreenshot(stem, image.NewGray(image.Rect(0, 0, 1, 1)), shot, d); err != nil {
		t.Fatal(err)
	}
	state, _, err := projects.Read(shot.World, nil)
	if err != nil {
		t.Fatal(err)
	}
	carried, named := state.Document().Look.Grade.LUT, rig.Must(offline.ReadShot(stem+".toml")).Scene.Look.Grade.LUT
	if carried.Path != "teal.cube" || *carried.Contents != "table" || string(rig.Must(os.ReadFile(named.Path))) != "table" {
		t.Errorf("the copy names %q, and the companion %q", carried.Path, named.Path)
	}
}

func TestTheRenderDialogMakesAVideo(t *testing.T) {
	r := rigOnSlab(t)
	x := &r.e.choices
	t.Setenv("PATH", "")
	r.Do("file.render")
	x.kind, x.length, x.last, x.width, x.height, x.samples, x.more = renderTurntable, 2, 2, 40, 24, 1, true
	if filepath.Base(x.path()) != "test.gif" {
		t.Errorf("with no ffmpeg a film starts as %s", x.path())
	}
	r.Play("wait 3") // for the dialog to find its new height
	r.Play("click %s", r.Control("Turn the light", 0.5))
	if r.Play("click %s", r.Control("MP4", 0.5)); !strings.Contains(r.e.renderObstacle(), "needs ffmpeg") {
		t.Errorf("with no ffmpeg it says %q", r.e.renderObstacle())
	}
	r.Play("click %s", r.Control("GIF", 0.5))
	r.Picture("render-dialog-video")
	if _, film, err := r.e.renderChoices(); err != nil || !film.TurnsLight {
		t.Fatalf("the light does not turn, or %v", err)
	}
	r.Answer("Render")
	path := filepath.Join(r.Dir, "test.gif")
	if g := rig.Must(gif.DecodeAll(bytes.NewReader(rig.Must(os.ReadFile(path))))); len(g.Image) != 2 || len(rig.Must(filepath.Glob(path+"*"))) != 1 {
		t.Errorf("it has %d frames, and left %v", len(g.Image), rig.Must(filepath.Glob(path+"*")))
	}
}

func TestTheRenderDialogFitsASmallWindow(t *testing.T) {
	r := newRig(t, false)
	r.Resize(960, 540)
	r.Do("file.render")
	for _, kind := range []string{"Picture", "Turntable", "Camera path"} {
		if r.Play("click %s\nwait 3", r.Control(kind, 0.5)); kit.DialogScrolls() {
			t.Errorf("it scrolls for a %s", kind)
		}
	}
	r.Play("click %s", r.Control("section More options", 0.5))
	for frame := range 6 {
		if r.Frames(nil); !r.e.more || !kit.DialogScrolls() {
			t.Fatalf("its options fold again in frame %d", frame)
		}
	}
}

func TestTheEnterThatEndsANumberDoesNotStartTheRender(t *testing.T) {
	r := newRig(t, false)
	r.Do("file.render")
	if r.Play("click %s\nwait 2\ntype 640\nkey Enter", r.Control("Pixels", 0.25)); r.e.width != 640 || len(r.Dialogs.All()) != 1 || r.Dialogs.All()[0].Title != "Render" {
		t.Errorf("the width is %d, and the dialog has gone", r.e.width)
	}
}

func TestTheTimeLeftLeavesOutTheStart(t *testing.T) {
	var u underWay
	for _, c := range []struct {
		minutes time.Duration
		done    float32
		want    string
	}{{0, 0, ""}, {30, 0.1, ""}, {31, 0.2, "About 8 minutes left"}, {230, 0.5, "About 4 hours left"}, {231, 0.999, "Under a minute left"}} {
		if got := u.left(c.done, time.Time{}.Add(c.minutes*time.Minute)); got != c.want {
			t.Errorf("%g done after %d minutes: %q, want %q", c.done, c.minutes, got, c.want)
		}
	}
}

func TestAPathStartsThroughTheChosenCamerasOrAll(t *testing.T) {
	r := newRig(t, false)
	var ids []scene.ID
	for _, name := range []string{"A", "B", "C"} {
		ids = append(ids, r.put(scene.NewCamera(world.Camera{Name: name, Eye: [3]float64{0, -90, 20}, FOV: 40})))
	}
	for _, want := range []string{"ABC", "CA"} {
		r.Do("file.render")
		r.Play("click %s", r.Control("Camera path", 0.5))
		_, film, err := r.e.renderChoices()
		got := ""
		for _, key := range film.Keys {
			got += key.Camera.Name
		}
		if r.Answer("Cancel"); err != nil || got != want {
			t.Errorf("it goes through %s, and not %s: %v", got, want, err)
		}
		r.Selection.Choose(ids[2], ids[0])
	}
}
