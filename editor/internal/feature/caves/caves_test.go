package caves

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/scene"
	"karst/tools/caves/cavetest"
	"karst/tools/selection"
	"karst/world"
)

func TestMain(m *testing.M) { statetest.Main(m) }

func inCave(t *testing.T) *rig.Rig {
	r := rig.New(t, rig.Options{Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		return []feature.Feature{New(env, objects)}
	})})
	r.Open(scene.New(rig.Slab()), [3]float64{0, -1, 600}, [3]float64{})
	r.Doc.CommitWorld("Cave", cavetest.New(nil).World)
	return r
}

func TestAClickOrTheSelectionMakesTunnelsInOneStep(t *testing.T) {
	r := inCave(t)
	steps, tunnels := r.Steps(), func() int { return r.Doc.Current().Objects.Count(scene.Tunnel) }
	r.Do("caves.tunnels")
	if r.Play("click %s", r.At(-100, 120, 0)); r.Steps() != steps {
		t.Fatal("a click on rock made a step")
	}
	// The square passage's corners are rock once a round tunnel has taken its place.
	if r.Play("click %s", r.At(80, 120, 0)); tunnels() != 1 || r.Steps() != steps+1 || r.Voxel(80, 120, 0) != world.Air || r.Voxel(80, 132, 12) != cavetest.Rock {
		t.Fatalf("a click made %d tunnels in %d steps", tunnels(), r.Steps()-steps)
	}
	r.Selection.Voxels = rig.Must(selection.Of(world.Box{Min: world.Pos{50, -9, -9}, Max: world.Pos{170, 9, 9}}))
	if r.Do("caves.selection"); tunnels() != 2 || r.Steps() != steps+2 || len(r.Doc.World().Layers) != 4 {
		t.Fatalf("the selection left %d tunnels in %d layers", tunnels(), len(r.Doc.World().Layers))
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); tunnels() != 0 || r.Voxel(80, 132, 12) != world.Air {
		t.Error("undo did not bring the passage back")
	}
}

func TestTheSheetIsSavedFromTheWindow(t *testing.T) {
	r := inCave(t)
	r.Host.Paths = []string{filepath.Join(r.Dir, "map")}
	r.Do("caves.sheet")
	if svg := string(rig.Must(os.ReadFile(filepath.Join(r.Dir, "map.svg")))); !strings.Contains(svg, "<title>test</title>") || !strings.Contains(svg, ">Entrance 1<") {
		t.Errorf("it begins %.300s", svg)
	}
}
