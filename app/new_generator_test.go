package app

import (
	"path/filepath"
	"strings"
	"testing"

	"karst/projects"
)

func TestNewSetsTheGenerator(t *testing.T) {
	path, other := filepath.Join(t.TempDir(), "new.karst"), ledgeVox(t)
	for _, c := range []struct {
		flags  []string
		status int
		says   string
	}{
		{[]string{"--set", "forest"}, exitUsage, "a key and a number"},
		{[]string{"--set", "forest=900"}, exitUsage, "from 0 to 100"},
		{[]string{"--input", "heightmap=" + other}, 1, "ledge.vox: a heightmap must be"},
		{[]string{"--preset", "canyon", "--set", "forest=3"}, 0, ""},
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
