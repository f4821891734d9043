package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/editor/input"
	"karst/world"
)

const pillarScript = `about("Pillar", "A test pillar.")
height = param("height", 20, 1, 60, "voxels")
print("height", height)
fill(box((0, 0, 0), (8, 8, height)), material("Pillar %d" % (height // 40), "#c04030"))
`

func (r *rig) saveScript(path, text string) {
	r.t.Helper()
	if err := os.WriteFile(path+".tmp", []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
	if err := os.Rename(path+".tmp", path); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) pillarReaches(z int32) bool {
	return r.voxel(1, 1, z-1) != world.Air && r.voxel(1, 1, z) == world.Air
}

func TestAScriptLayerFollowsItsFile(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.dir, "pillar.star")
	r.saveScript(path, pillarScript)
	r.frames([]input.Event{{Kind: input.Drop, Paths: []string{path}}})
	r.settle()
	id := r.activeLayerID()
	if !r.pillarReaches(20) || r.steps() != 1 {
		t.Fatalf("dropping the script made %d steps, and no pillar", r.steps())
	}

	r.saveScript(path, pillarScript+"fill(oops, 1)\n")
	r.until("the error", func() bool { return r.scripts.links[id].fault != nil })
	r.picture("script-error")
	if at := r.scripts.links[id].fault.Short(); at != "pillar.star:5" || !r.pillarReaches(20) || r.steps() != 1 {
		t.Fatalf("the error is at %s, after %d steps", at, r.steps())
	}

	r.saveScript(path, "while True: pass")
	r.until("the runaway", func() bool { return r.scripts.links[id].job != nil })
	r.saveScript(path, strings.Replace(pillarScript, "20", "30", 1))
	r.until("the reload", func() bool { return r.pillarReaches(30) })
	if r.scripts.links[id].fault != nil || r.steps() != 2 {
		t.Fatalf("after mending there are %d steps and the error %v", r.steps(), r.scripts.links[id].fault)
	}

	r.changeGenerator(id, "height", func(spec *world.GeneratorSpec) { spec.Params["height"] = 50 })
	r.settle()
	if name := r.doc.world().Materials.At(r.voxel(1, 1, 49)).Name; name != "Pillar 1" || r.steps() != 3 {
		t.Fatalf("a parameter gave %q in %d steps", name, r.steps())
	}
	if r.play("key Ctrl+Z\nkey Ctrl+Z"); !r.pillarReaches(20) {
		t.Error("undo did not bring the first pillar back")
	}
}

func TestAScriptThatFailsAtFirstIsAddedOnceMended(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(t.TempDir(), "pillar.star")
	r.saveScript(path, pillarScript[:60])
	r.host.paths = []string{path}
	if r.do("script.add"); r.scripts.links[unadded].fault == nil || r.steps() != 0 {
		t.Fatal("half a script was taken")
	}
	r.saveScript(path, pillarScript)
	r.until("the layer", func() bool { return r.pillarReaches(20) })
}

func TestAProjectCarriesItsScript(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.dir, "pillar.star")
	r.saveScript(path, pillarScript)
	r.host.paths = []string{path}
	r.do("script.add")
	r.play("key Ctrl+S")
	r.close()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst"))
	if !r.pillarReaches(20) {
		t.Fatal("the pillar did not come with the project")
	}
	r.host.paths = []string{filepath.Join(r.dir, "copy")}
	r.do("script.extract")
	copied := filepath.Join(r.dir, "copy.star")
	if text := must(os.ReadFile(copied)); string(text) != pillarScript {
		t.Fatalf("the copy is %q", text)
	}
	r.play("key Ctrl+S")
	r.close()

	r.saveScript(copied, strings.Replace(pillarScript, "20", "25", 1))
	if r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst")); !r.pillarReaches(25) {
		t.Error("the project did not catch up with its script")
	}
}

func TestApplyingAScriptLeavesVoxels(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.dir, "pit.star")
	r.saveScript(path, `carve(sphere((0, 0, ground(0, 0)), 9))`)
	r.host.paths = []string{path}
	r.do("script.apply")
	if _, l := r.activeLayer(); !l.Plain() || r.voxel(0, 0, -5) != world.Air || r.steps() != 1 {
		t.Errorf("the layer is %+v", l)
	}
}

func TestAMovedProjectKnowsItsScriptFromANamesake(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(t.TempDir(), "pillar.star")
	r.saveScript(path, pillarScript)
	r.host.paths = []string{path}
	r.do("script.add")
	r.play("key Ctrl+S")
	layers := len(r.doc.world().Layers)
	r.close()
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}

	beside := filepath.Join(r.dir, "pillar.star")
	r.saveScript(beside, `fill(sphere((0, 0, 90), 3), material("Other", "#ffffff"))`)
	if r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst")); !r.pillarReaches(20) {
		t.Fatal("another script of the same name took the layer")
	}
	r.saveScript(beside, strings.Replace(pillarScript, "20", "10", 1))
	r.host.paths = []string{beside}
	if r.do("script.add"); !r.pillarReaches(10) || len(r.doc.world().Layers) != layers {
		t.Errorf("adding its own script left %d layers of %d", len(r.doc.world().Layers), layers)
	}
}
