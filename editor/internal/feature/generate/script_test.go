package generate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/editor/internal/rig"
	"karst/world"
)

const pillarScript = `about("Pillar", "A test pillar.")
height = param("height", 20, 1, 60, "voxels")
print("height", height)
fill(box((0, 0, 0), (8, 8, height)), material("Pillar %d" % (height // 40), "#c04030"))
`

func (r *bench) saveScript(path, text string) {
	r.T.Helper()
	if err := os.WriteFile(path+".tmp", []byte(text), 0o600); err != nil {
		r.T.Fatal(err)
	}
	if err := os.Rename(path+".tmp", path); err != nil {
		r.T.Fatal(err)
	}
}

func (r *bench) pillarReaches(z int32) bool {
	return r.Voxel(1, 1, z-1) != world.Air && r.Voxel(1, 1, z) == world.Air
}

func TestAScriptLayerFollowsItsFile(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(r.Dir, "pillar.star")
	r.saveScript(path, pillarScript)
	r.Frames([]input.Event{{Kind: input.Drop, Paths: []string{path}}})
	r.Settle()
	id := r.Selection.LayerID()
	if !r.pillarReaches(20) || r.Steps() != 1 {
		t.Fatalf("dropping the script made %d steps, and no pillar", r.Steps())
	}

	r.saveScript(path, pillarScript+"fill(oops, 1)\n")
	r.Until("the error", func() bool { return r.generate.scripts.links[id].fault != nil })
	r.Picture("script-error")
	if at := r.generate.scripts.links[id].fault.Short(); at != "pillar.star:5" || !r.pillarReaches(20) || r.Steps() != 1 {
		t.Fatalf("the error is at %s, after %d steps", at, r.Steps())
	}

	r.saveScript(path, "while True: pass")
	r.Until("the runaway", func() bool { return r.generate.scripts.links[id].job != nil })
	r.saveScript(path, strings.Replace(pillarScript, "20", "30", 1))
	r.Until("the reload", func() bool { return r.pillarReaches(30) })
	if r.generate.scripts.links[id].fault != nil || r.Steps() != 2 {
		t.Fatalf("after mending there are %d steps and the error %v", r.Steps(), r.generate.scripts.links[id].fault)
	}

	r.generate.changeGenerator(id, "height", func(spec *world.GeneratorSpec) { spec.Params["height"] = 50 })
	r.Settle()
	if name := r.Doc.World().Materials.At(r.Voxel(1, 1, 49)).Name; name != "Pillar 1" || r.Steps() != 3 {
		t.Fatalf("a parameter gave %q in %d steps", name, r.Steps())
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); !r.pillarReaches(20) {
		t.Error("undo did not bring the first pillar back")
	}
}

func TestAScriptThatFailsAtFirstIsAddedOnceMended(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(t.TempDir(), "pillar.star")
	r.saveScript(path, pillarScript[:60])
	r.Host.Paths = []string{path}
	if r.Do("script.add"); r.generate.scripts.links[unadded].fault == nil || r.Steps() != 0 {
		t.Fatal("half a script was taken")
	}
	r.saveScript(path, pillarScript)
	r.Until("the layer", func() bool { return r.pillarReaches(20) })
}

func TestAProjectCarriesItsScript(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(r.Dir, "pillar.star")
	r.saveScript(path, pillarScript)
	r.Host.Paths = []string{path}
	r.Do("script.add")
	saved := r.Save()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	r.OpenFile(saved)
	if !r.pillarReaches(20) {
		t.Fatal("the pillar did not come with the project")
	}
	r.Host.Paths = []string{filepath.Join(r.Dir, "copy")}
	r.Do("script.extract")
	copied := filepath.Join(r.Dir, "copy.star")
	if text := rig.Must(os.ReadFile(copied)); string(text) != pillarScript {
		t.Fatalf("the copy is %q", text)
	}
	saved = r.Save()

	r.saveScript(copied, strings.Replace(pillarScript, "20", "25", 1))
	if r.OpenFile(saved); !r.pillarReaches(25) {
		t.Error("the project did not catch up with its script")
	}
}

func TestApplyingAScriptLeavesVoxels(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(r.Dir, "pit.star")
	r.saveScript(path, `carve(sphere((0, 0, ground(0, 0)), 9))`)
	r.Host.Paths = []string{path}
	r.Do("script.apply")
	if _, l := r.Selection.Layer(); !l.Plain() || r.Voxel(0, 0, -5) != world.Air || r.Steps() != 1 {
		t.Errorf("the layer is %+v", l)
	}
}

func TestAMovedProjectKnowsItsScriptFromANamesake(t *testing.T) {
	r := onSlab(t)
	path := filepath.Join(t.TempDir(), "pillar.star")
	r.saveScript(path, pillarScript)
	r.Host.Paths = []string{path}
	r.Do("script.add")
	layers := len(r.Doc.World().Layers)
	saved := r.Save()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	beside := filepath.Join(r.Dir, "pillar.star")
	r.saveScript(beside, `fill(sphere((0, 0, 90), 3), material("Other", "#ffffff"))`)
	if r.OpenFile(saved); !r.pillarReaches(20) {
		t.Fatal("another script of the same name took the layer")
	}
	r.saveScript(beside, strings.Replace(pillarScript, "20", "10", 1))
	r.Host.Paths = []string{beside}
	if r.Do("script.add"); !r.pillarReaches(10) || len(r.Doc.World().Layers) != layers {
		t.Errorf("adding its own script left %d layers of %d", len(r.Doc.World().Layers), layers)
	}
}

func TestAScriptsObjectsChangeInTheSameStep(t *testing.T) {
	r := onSlab(t)
	const text = pillarScript + "camera(\"Top\", (0, -50, height), (0, 0, height))\n"
	path := filepath.Join(r.Dir, "pillar.star")
	step := func(steps int, heights ...float64) {
		t.Helper()
		var got []float64
		for _, c := range r.Doc.Current().Cameras() {
			got = append(got, c.Eye[2])
		}
		if !slices.Equal(got, heights) || r.Steps() != steps {
			t.Fatalf("step %d has cameras at %v; want step %d with %v", r.Steps(), got, steps, heights)
		}
	}
	r.saveScript(path, text)
	r.Host.Paths = []string{path, path}
	r.Do("script.add")
	step(1, 20)
	r.saveScript(path, strings.Replace(text, "20", "30", 1))
	r.Until("the reload", func() bool { return r.pillarReaches(30) })
	step(2, 30)
	r.generate.changeGenerator(r.Selection.LayerID(), "height", func(spec *world.GeneratorSpec) { spec.Params["height"] = 50 })
	r.Settle()
	step(3, 50)
	r.Features.Jump(0)
	r.Settle()
	step(0)
	r.saveScript(path, `camera("Alone", (0, -50, 7), (0, 0, 7))`)
	r.Do("script.apply")
	step(1, 7)
}
