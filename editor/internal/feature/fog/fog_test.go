package fog

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/render/look"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func onSlab(t *testing.T) *rig.Rig {
	return rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{New(env, objects)}
	})}).OpenSlab()
}

func volumes(r *rig.Rig) []look.FogVolume {
	l := r.Stage.Look()
	return l.Fog.Volumes()
}

func TestFogIsPlacedSizedSavedAndRemoved(t *testing.T) {
	r := onSlab(t)
	r.OneStep("Place Fog 1", "key Shift+M\nclick %s", r.At(-60, 10, 0))
	r.OneStep("Place Fog 2", "move %s\nwait 2\ndrag %[1]s %s", r.At(25, -40, 0), r.At(40, -40, 0))
	r.Picture("fog")
	all := volumes(r)
	if len(all) != 2 || mgl64.Vec3(all[0].At).Sub(mgl64.Vec3{-60, 10, 10}).Len() > 1.5 || math.Abs(all[1].Size[0]-30) > 3 {
		t.Fatalf("it placed %+v", all)
	}
	r.Play("click %s\nkey Delete", r.At(all[0].At[0], all[0].At[1], all[0].At[2]))
	if left := volumes(r); len(left) != 1 || left[0] != all[1] {
		t.Fatalf("deleting the first left %+v", left)
	}
	r.Do("edit.undo")
	if r.Play("key Esc\nmove %s\nwait 2\ndown\nkey Esc\nup", r.At(50, 60, 0)); len(volumes(r)) != 2 {
		t.Error("Esc did not take back the fog being placed")
	}
	r.Reopen()
	if !slices.Equal(volumes(r), all) {
		t.Fatal("the fog did not outlast undo and a save")
	}
}

func TestTheNextFogTakesAfterOneThatIsChangedButNotOneThatIsDrawnOut(t *testing.T) {
	r := onSlab(t)
	r.Play("key Shift+M\ndrag %s %s", r.At(-60, 10, 0), r.At(-50, 10, 0))
	r.Play("move %s\nwait 2\nclick", r.At(0, -50, 0))
	r.OneStep("Shape of Fog 2", "click %s", r.Control("Shape", 0.8))
	r.Play("move %s\nwait 2\nclick", r.At(70, 70, 0))
	if all := volumes(r); len(all) != 3 || all[0].Box || !all[2].Box || all[2].Size != [3]float64{80, 80, 40} {
		t.Errorf("it placed %+v", all)
	}
}
