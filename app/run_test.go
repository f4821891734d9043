package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRunCommand(t *testing.T) {
	ledge := ledgeVox(t)
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"post.star": `height = param("height", 5, 1, 9)
preset("Tall", {"height": 9})
fill(box((0, 0, 0), (2 if toggle("wide", False) else 1, 1, height)), material("Post", "#806040"))
print("seed", SEED)`,
		"cap.star":   `fill(box((0, 0, 0), (1, 1, 1)).move((0, 0, ground(0, 0))), material_at((0, 0, 0)))`,
		"bad.star":   "print('so far')\nfill(1, 2)",
		"ledge.star": `place(prefab("ledge.vox"), (100, 0, 0))`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	karst := func(args ...string) (int, string) {
		var out strings.Builder
		status := run(args, &env{ctx: t.Context(), stdout: &out, stderr: &out})
		return status, out.String()
	}
	karst("new", "w.karst", "--template", "empty")
	for _, c := range []struct {
		args         []string
		status       int
		says, voxels string
	}{
		{[]string{"post.star"}, 0, "seed 1", "5"},
		{[]string{"post.star", "--set", "height=3", "--seed", "7"}, 0, "seed 7", "3"},
		{[]string{"post.star", "--set", "wide=on"}, 0, "seed 7", "6"},
		{[]string{"post.star", "--preset", "tall"}, 0, "", "9"},
		{[]string{"post.star", "--set", "height=10"}, exitUsage, "from 1 to 9", "9"},
		{[]string{"post.star", "--set", "depth=1"}, exitUsage, `no parameter "depth"`, "9"},
		{[]string{"bad.star"}, exitFailure, "so far\nkarst: ", "9"},
		{[]string{"bad.star"}, exitFailure, "bad.star:2: fill: shape must be", "9"},
		{[]string{"none.star"}, exitFailure, "none.star: there is no such file", "9"},
		{[]string{"cap.star", "--apply"}, 0, "", "10"},
		{[]string{"ledge.star"}, exitFailure, "ledge.vox: there is no such file", "10"},
		{[]string{"ledge.star", "--prefabs", filepath.Dir(ledge)}, 0, "", "1130"},
	} {
		if status, said := karst(append([]string{"run", "w.karst"}, c.args...)...); status != c.status || !strings.Contains(said, c.says) {
			t.Errorf("%s: status %d, and %s", c.args, status, said)
		}
		if _, info := karst("info", "w.karst", "--json"); !strings.Contains(strings.ReplaceAll(info, " ", ""), `"voxels":`+c.voxels+",") {
			t.Errorf("%s: %s", c.args, info)
		}
	}
}
