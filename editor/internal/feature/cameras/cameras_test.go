package cameras

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/feature/edit"
	"karst/editor/internal/feature/view"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

// newRig stands in for the looks with the plainest ones that keep their contract.
func newRig(t *testing.T, dir string) *rig.Rig {
	return rig.New(t, rig.Options{Dir: dir, Features: func(env feature.Env) []feature.Feature {
		objects := inspect.New(env)
		use := func(name string) {
			env.Doc.ProposeSettings("Look", func(s *scene.Settings) { s.Look = rig.Must(env.Doc.Shown().NamedLook(name)) })
		}
		keep := func(name string) string {
			env.Doc.Propose("Keep", env.Doc.Shown().WithSettings(func(s *scene.Settings) { s.Looks[name] = s.Look }))
			return name
		}
		e := New(env, objects, use, keep)
		return []feature.Feature{edit.New(env, nil), view.New(env, e.Rows), objects.Feature(), e.Feature()}
	}})
}

func sameView(a, b world.Camera) bool {
	return a.Eye == b.Eye && mgl64.Vec3(a.Target).Sub(b.Target).Len() < 1e-6 && a.FOV == b.FOV && a.Orthographic == b.Orthographic
}

func TestViewsAreSavedAndTheWorkLightIsNot(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	first := r.Stage.Camera()
	if r.Play("key Shift+H"); r.Doc.Session.Modified() || !r.Actions.Get("view.work-light").On() {
		t.Fatal("the work light should be on, and no part of the document")
	}
	r.OneStep("Add View 1", "key Ctrl+B")
	r.OneStep("Add View 2", "key F2\nkey Ctrl+B")
	above := r.Stage.Camera()
	r.Play("key O\ndrag 600 300 700 350 right")
	saved := r.Save()
	r.End()
	r = newRig(t, r.Dir).OpenFile(saved)
	for _, want := range []world.Camera{first, above, first} {
		if r.Play("key End"); !sameView(r.Stage.Camera(), want) || !r.Actions.Get("view.work-light").On() {
			t.Fatalf("the camera is %v, want %v", r.Stage.Camera(), want)
		}
	}
	r.Play("key End\nkey O")
	if s := r.Stage.Scene(); s.Orthographic() {
		t.Error("the picture stays orthographic after a camera that is")
	}
}

func TestTheNextCameraGoesPastOnesWithTheSameView(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	r.Play("key Ctrl+B\nkey Ctrl+B\nkey F3\nkey Ctrl+B")
	for _, want := range []string{"View 1", "View 2", "View 3", "View 1"} {
		if r.Play("key End"); r.Notices.Last != want {
			t.Fatalf("it went to %s, not %s", r.Notices.Last, want)
		}
	}
}

func TestACameraCarriesItsLook(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	expose := func(ev float64) {
		r.Doc.ProposeSettings("Exposure", func(s *scene.Settings) { s.Look.Exposure.EV = ev })
		r.Settle()
	}
	expose(2)
	r.Play("key Ctrl+B")
	r.Reveal("View")
	r.OneStep("Look of View 1", "click %s", r.Control("Carry the present look", 0.5))
	r.Picture("cameras")
	if r.Play("key Ctrl+Z"); len(r.Doc.Current().Looks) != 0 || r.Doc.Current().Cameras()[0].Look != "" {
		t.Fatal("one undo should take back the look's name and the camera's tie to it")
	}
	r.Play("key Ctrl+Y")
	expose(0)
	r.Reopen()
	if r.Play("key End"); r.Doc.Current().Look.Exposure.EV != 2 {
		t.Fatalf("the camera brought %+v", r.Doc.Current().Look.Exposure)
	}
}

func TestTheInspectorChoosesALookAndMovesTheCamera(t *testing.T) {
	r := newRig(t, "").OpenSlab()
	r.Do("object.add.camera")
	preset := look.PresetNames()[0]
	r.Play("click %s", r.Control("Look", 0.5))
	r.OneStep("Look of View 1", "click %s", r.Control(inspect.ChoiceTitle(preset), 0.5))
	r.Play("key F4")
	r.Picture("camera-chosen")
	r.Do("camera.move-here")
	if c := r.Doc.Current().Cameras()[0]; !sameView(c, r.Stage.Camera()) || !c.Orthographic || c.Name != "View 1" || c.Look != preset {
		t.Errorf("the camera is %+v", c)
	}
}
