package reverb

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/render"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func TestTheOverlayFollowsCarvingAndMaterials(t *testing.T) {
	e := new(reverb)
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, _ *inspect.Objects) []feature.Feature {
		e.Env = env
		return []feature.Feature{e.feature()}
	})})
	carved := func(w *world.World, b world.Box) *world.World {
		return w.Apply(0, world.Edit{Op: world.Erase, Shape: b})
	}
	w := world.New().WithMaterials(world.Materials{{}, world.Plain("Rock", 99, 99, 99)}).Push(world.Layer{Sculpt: scenetest.Block(scenetest.Box(-70, -70, -9, 70, 70, 80), 1)})
	r.Open(scene.New(carved(w, scenetest.Box(-8, -60, 0, 8, 60, 20))), [3]float64{0, -20, 15}, [3]float64{})
	floor := func() render.Mark {
		r.Settle()
		var s render.Scene
		e.feature().Preview(&s)
		return s.Overlay.Marks[1].Patch(world.ChunkAt(world.Pos{0, 0, -1}, 0)).Solid.At(world.Pos{0, 0, -1})
	}
	// By Eyring's formula these are 0.9, 3.0 and 0.3 s, less a little for the air.
	if r.Do("reverb.show"); floor() != render.Blue {
		t.Errorf("a passage's floor has the tint %d", floor())
	}
	if r.Play("move %s", r.At(0, 0, 0)); !strings.Contains(e.caption(), "0.9 s") {
		t.Errorf("the legend says %q", e.caption())
	}
	if r.Doc.CommitWorld("Carve", carved(r.Doc.World(), scenetest.Box(-50, -60, 0, 50, 60, 53))); floor() != render.Orange {
		t.Errorf("a hall's floor has the tint %d", floor())
	}
	soft := w.Materials[1]
	soft.Substance = world.OfGrass
	if r.Doc.CommitWorld("Moss", r.Doc.World().WithMaterials(w.Materials.With(1, soft))); floor() != render.Violet {
		t.Errorf("a mossy hall's floor has the tint %d", floor())
	}
	r.Host.Paths = []string{filepath.Join(r.Dir, "hall")}
	if r.Do("reverb.save"); !bytes.HasPrefix(rig.Must(os.ReadFile(filepath.Join(r.Dir, "hall.wav"))), []byte("RIFF")) {
		t.Error("the response is no WAV file")
	}
	if r.Play("click %s", r.Control("Hide the reverberation", 0.5)); floor() != 0 || e.Survey != nil {
		t.Error("it is not off")
	}
}
