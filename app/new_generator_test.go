package app

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/exchange"
	"karst/procgen"
	"karst/projects"
	"karst/scene"
	"karst/tools/reach"
	"karst/world"
)

func TestNewSetsTheGenerator(t *testing.T) {
	path, other := filepath.Join(t.TempDir(), "new.karst"), ledgeVox(t)
	for _, c := range []struct {
		flags  []string
		status int
		says   string
	}{
		{[]string{"--set", "forest"}, exitUsage, "a key and a value"},
		{[]string{"--set", "forest=900"}, exitUsage, "from 0 to 100"},
		{[]string{"--input", "heightmap=" + other}, 1, "ledge.vox: a heightmap must be"},
		{[]string{"--preset", "canyon", "--set", "forest=3", "--set", "ponds=12.5"}, 0, ""},
	} {
		var out strings.Builder
		status := run(append([]string{"new", path, "--template", "terrain"}, c.flags...), &env{ctx: t.Context(), stdout: &out, stderr: &out})
		if status != c.status || !strings.Contains(out.String(), c.says) {
			t.Errorf("%q: status %d, and %s", c.flags, status, &out)
		}
	}
	state, _, err := projects.Read(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	if p := state.World().Layers[0].Generator.Spec().Params; p["forest"] != 3 || p["cliff_height"] != 600 {
		t.Errorf("the parameters are %v", p)
	}
}

// futureGenerator claims a version that this Karst does not have.
type futureGenerator struct{ world.Generator }

func (g futureGenerator) Spec() world.GeneratorSpec {
	spec := g.Generator.Spec()
	spec.Version += 100
	return spec
}

func TestForceReplacesAProjectThatCannotBeOpenedAndKeepsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	w := must(exchange.FromTemplate("rock", 1)).World()
	for _, aside := range []string{"a.old.karst", "a.old-2.karst"} {
		future := projects.NewState(scene.New(w.WithLayer(0, world.Layer{Generator: futureGenerator{w.Layers[0].Generator}})))
		if err := projects.Write(t.Context(), "a.karst", future, nil); err != nil {
			t.Fatal(err)
		}
		old := must(os.ReadFile("a.karst"))
		status, _, stderr := command(t, "new a.karst --template empty --force")
		if kept, _ := os.ReadFile(aside); status != 0 || !strings.Contains(stderr, aside) || !bytes.Equal(kept, old) {
			t.Fatalf("status %d, %q", status, stderr)
		}
		succeed(t, "check a.karst")
	}
}

func TestTemplatesHaveASpawnToWalkFrom(t *testing.T) {
	for _, template := range procgen.Templates() {
		state := must(exchange.FromTemplate(template.Name, 1))
		p, hasSpawn := state.Document().Spawn()
		if hasSpawn == state.World().Region().Empty() {
			t.Errorf("%s has %+v", template.Name, p)
		} else if hasSpawn {
			report := must(reach.Survey(t.Context(), world.NewView(state.World()), reach.Person, p.Feet(), reach.RegionAbout(p.Feet(), 128), nil))
			if room := report.Tally[reach.Walkable].SquareMetres; room < 30 {
				t.Errorf("%s has %g square metres to walk on from %v", template.Name, room, p.Feet())
			}
		}
	}
}
