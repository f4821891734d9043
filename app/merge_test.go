package app

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/world"
)

const cut = " --region=-40,-40,-100:40,40,-40" // solid rock in the template of that name

// inFolderWithScripts has scripts that dig and fill a cube of 6 voxels, at x.
func inFolderWithScripts(t *testing.T) {
	t.Chdir(t.TempDir())
	const cube = "x = param('x', 0, -999, 999)\ncube = box((x, 0, -80), (x + 6, 6, -74))\n"
	writeFile(t, "dig.star", cube+"carve(cube)")
	writeFile(t, "gold.star", cube+"fill(cube, material('Gold', '#ffcc00'))\nobject('light', 'Glint', (x, 0, -70))")
}

func copyFile(t *testing.T, from string, to ...string) {
	for _, path := range to {
		writeFile(t, path, string(must(os.ReadFile(from))))
	}
}

func fail(t *testing.T, line, want string) (stdout string) {
	t.Helper()
	status, stdout, stderr := command(t, line)
	if status != 1 || !strings.Contains(stderr, want) {
		t.Fatalf("karst %s: status %d and %q, want 1 and %q", line, status, stderr, want)
	}
	return stdout
}

func TestDiffMergeAndResolve(t *testing.T) {
	inFolderWithScripts(t)
	succeed(t, "new base.karst --template rock")
	copyFile(t, "base.karst", "ours.karst", "theirs.karst", "both.karst")
	for _, line := range []string{"run ours.karst dig.star --apply", "run theirs.karst gold.star --set x=10", "run ours.karst gold.star --set x=20", "set theirs.karst look sky.hour=3"} {
		succeed(t, line)
		words := strings.Fields(line)
		succeed(t, strings.Replace(line, words[1], "both.karst", 1)+map[bool]string{true: " --new-layer"}[strings.Contains(line, "gold")])
	}
	var got struct {
		Added, Removed, Repainted int
		Places                    []struct{ Min, Max world.Pos }
		Objects                   []struct{ Name, Change string }
	}
	must(0, json.Unmarshal([]byte(succeed(t, "diff base.karst ours.karst --json")), &got))
	if got.Added != 0 || got.Removed != 216 || got.Repainted != 216 || len(got.Places) != 1 || got.Places[0].Max != (world.Pos{26, 6, -74}) || len(got.Objects) != 1 {
		t.Errorf("the diff is %+v", got)
	}
	steps := len(stateIn("ours.karst").Steps)
	succeed(t, "merge base.karst ours.karst theirs.karst")
	succeed(t, "check ours.karst")
	merged := stateIn("ours.karst")
	if infoOf(t, "ours.karst"+cut).Hash != infoOf(t, "both.karst"+cut).Hash || len(merged.Steps) != steps+1 || len(merged.World().Materials) != len(stateIn("both.karst").World().Materials) {
		t.Errorf("the merge is not both in turn, as one step: %s", succeed(t, "diff both.karst ours.karst"))
	}
	// Each script still knows its own light.
	succeed(t, "run ours.karst gold.star --set x=30 --layer gold")
	copyFile(t, "theirs.karst", "base.karst")
	succeed(t, "run theirs.karst gold.star --set x=-10")
	succeed(t, "merge base.karst ours.karst theirs.karst")
	var lights []float64
	for _, o := range infoOf(t, "ours.karst"+cut).Objects {
		if o.Name == "Glint" {
			lights = append(lights, o.At[0])
		}
	}
	if slices.Sort(lights); !slices.Equal(lights, []float64{-10, 30}) {
		t.Errorf("the lights are at %v", lights)
	}

	copyFile(t, "ours.karst", "base.karst", "theirs.karst")
	for _, line := range []string{"run ours.karst dig.star --apply --set x=-30", "run theirs.karst gold.star --apply --set x=-27", "set ours.karst look sky.hour=4", "set theirs.karst look sky.hour=5"} {
		succeed(t, line)
	}
	if out := fail(t, "merge base.karst ours.karst theirs.karst", "has 2 conflicts"); !strings.Contains(out, "108 voxels, at -27,0,-80:-24,6,-74") {
		t.Errorf("it lists %s", out)
	}
	succeed(t, "add ours.karst marker --name Later")
	var left []struct{ ID, Title string }
	must(0, json.Unmarshal([]byte(succeed(t, "conflicts ours.karst --json")), &left))
	fail(t, "resolve ours.karst mine nothing", "0 conflicts whose id")
	succeed(t, "resolve ours.karst theirs "+left[0].ID[:8])
	succeed(t, "resolve ours.karst mine")
	const disputed = " --region=-27,0,-80:-21,6,-74"
	if d := stateIn("ours.karst").Document(); len(d.Conflicts) > 0 || d.Look.Get("sky.hour").Number() != 4 || infoOf(t, "ours.karst"+disputed).Hash != infoOf(t, "theirs.karst"+disputed).Hash {
		t.Errorf("once resolved: %s", succeed(t, "diff theirs.karst ours.karst"))
	}

	succeed(t, "variant ours.karst new Wide")
	succeed(t, "run ours.karst dig.star --apply --set x=50")
	if out := succeed(t, "diff ours.karst ours.karst --variant main --variant wide"); !strings.Contains(out, "216 removed") {
		t.Errorf("the variants differ by %s", out)
	}

	before := must(os.ReadFile("ours.karst"))
	succeed(t, "new other.karst --template rock")
	writeFile(t, "short.karst", string(before[:len(before)/2]))
	succeed(t, "export ours.karst part.karst"+cut)
	for theirs, cause := range map[string]string{"other.karst": "not versions of one project", "short.karst": "cut short", "dig.star": "not a Karst project", "part.karst": "import the region"} {
		fail(t, "merge base.karst ours.karst "+theirs, cause)
	}
	if !slices.Equal(must(os.ReadFile("ours.karst")), before) {
		t.Error("a refusal has changed it")
	}
}

func TestARegionIsHandedOverAndTakenBack(t *testing.T) {
	inFolderWithScripts(t)
	for _, line := range []string{"new main.karst --template rock", "add main.karst light --name Near --at=0,0,-60", "add main.karst light --name Far --at=500,0,0", "export main.karst part.karst" + cut} {
		succeed(t, line)
	}
	copyFile(t, "part.karst", "untouched.karst")
	if part := stateIn("part.karst"); part.Document().Objects.Len() != 1 || part.View != (world.Camera{}) {
		t.Errorf("it has %d objects and the view %v", part.Document().Objects.Len(), part.View)
	}
	copyFile(t, "main.karst", "old.karst")
	succeed(t, "run main.karst dig.star --apply --set x=-20")
	copyFile(t, "main.karst", "both.karst")
	for _, path := range []string{"part.karst", "both.karst"} {
		succeed(t, "run "+path+" dig.star --apply")
		succeed(t, "run "+path+" gold.star --set x=10")
		succeed(t, "set "+path+" Near power=3")
	}
	succeed(t, "import main.karst untouched.karst")
	succeed(t, "import main.karst part.karst")
	got, want := stateIn("main.karst").Document(), stateIn("both.karst").Document()
	if infoOf(t, "main.karst"+cut).Hash != infoOf(t, "both.karst"+cut).Hash || len(got.World.Materials) != len(want.World.Materials) || got.Objects.Len() != want.Objects.Len() {
		t.Errorf("it differs from doing both in turn: %s", succeed(t, "diff both.karst main.karst"))
	}

	// A region of a copy that has gone its own way, and the whole of another project, bring their holes.
	succeed(t, "export both.karst theirs.karst"+cut)
	succeed(t, "new other.karst --template rock")
	for into, from := range map[string]string{"old.karst": "theirs.karst", "other.karst": "both.karst"} {
		succeed(t, "import "+into+" "+from)
		if d := stateIn(into).Document(); infoOf(t, into+cut).Hash != infoOf(t, "both.karst"+cut).Hash || len(d.World.Materials) != len(want.World.Materials) || d.Objects.Len() != want.Objects.Len() {
			t.Errorf("%s lacks some of %s: %s", into, from, succeed(t, "diff both.karst "+into))
		}
	}
}

func TestGitComparesAndMergesProjects(t *testing.T) {
	inFolderWithScripts(t)
	// The program's path has what a shell or git would take for more than text.
	program := filepath.Join(t.TempDir(), "it's 100%A $HOME", "karst")
	must(0, os.Mkdir(filepath.Dir(program), 0o700))
	if self := must(os.Executable()); os.Link(self, program) != nil {
		must(0, os.WriteFile(program, must(os.ReadFile(self)), 0o700))
	}
	try := func(name string, arguments ...string) (string, error) {
		cmd := exec.Command(name, arguments...)
		cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }),
			"KARST_TEST_CLI=1", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
			"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.org", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.org")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	says := func(want, name string, arguments ...string) {
		t.Helper()
		if out, err := try(name, arguments...); err != nil || !strings.Contains(out, want) {
			t.Fatalf("%s %q: %v, and it does not say %q:\n%s", name, arguments, err, want, out)
		}
	}
	git := func(want, line string) { t.Helper(); says(want, "git", strings.Fields(line)...) }
	const cave = "my levels/the cave's.karst"
	karst := func(verb string, arguments ...string) (stdout string) {
		t.Helper()
		var out strings.Builder
		if run(append([]string{verb, cave}, arguments...), &env{ctx: t.Context(), stdout: &out, stderr: &out}) != 0 {
			t.Fatal(out.String())
		}
		return out.String()
	}
	edit := func(script, x string) { karst("run", script, "--apply", "--set", "x="+x) }
	dug := func(want int64) {
		t.Helper()
		var info worldInfo
		if must(0, json.Unmarshal([]byte(karst("info", "--json", strings.TrimSpace(cut))), &info)); 80*80*60-info.Voxels != want {
			t.Fatalf("%d voxels are dug, want %d", 80*80*60-info.Voxels, want)
		}
	}

	fail(t, "git-setup nowhere", "not a folder")
	git("", "init -b main")
	must(0, os.Mkdir(filepath.Dir(cave), 0o700))
	writeFile(t, ".gitattributes", "*.png binary\r\n*.txt text")
	for range 2 {
		says("now compares", program, "git-setup", filepath.Dir(cave))
	}
	if got := string(must(os.ReadFile(".gitattributes"))); got != "*.png binary\r\n*.txt text\r\n"+gitAttributes+"\r\n" {
		t.Errorf("the attributes are %q", got)
	}
	karst("new", "--template", "rock")
	git("", "add .")
	git("a project with layers", "diff --cached")
	git("", "commit -m start")

	git("", "checkout -b theirs")
	edit("dig.star", "10")
	karst("add", "light", "--name", "Torch")
	git("216 removed", "diff")
	git("", "commit -am theirs")
	git(`+layer "dig": 10,0,-80:16,6,-74 has 216 dug`, "show")
	git(`+light "Torch"`, "log -p")
	git("", "checkout main")
	edit("dig.star", "0")
	git("", "commit -am ours")
	git("", "branch rebased")
	git("", "merge theirs")
	dug(2 * 216)
	git("", "checkout rebased")
	git("", "rebase theirs")
	git("nothing differs", "diff main")

	edit("dig.star", "20")
	git("", "stash")
	edit("dig.star", "30")
	git("", "commit -am more")
	git("", "stash pop")
	dug(4 * 216)
	git("", "commit -am popped")

	git("", "checkout main")
	edit("gold.star", "20")
	git("", "commit -am gold")
	if out, err := try("git", "merge", "rebased"); err == nil || !strings.Contains(out, cave+" has 1 conflict") {
		t.Fatalf("%v: %s", err, out)
	}
	git("", "diff")
	karst("resolve", "theirs")
	git("", "commit -am resolved")
	dug(4 * 216)

	says("", "git", "mv", cave, "moved.karst")
	git("moved.karst", "diff --cached")
	git("", "rm -f moved.karst")
	git("deleted ", "diff --cached")
	writeFile(t, "broken.karst", "no project")
	git("", "add broken.karst")
	git("not a Karst project", "diff --cached")
	git("", "commit -m broken")
	git("not a Karst project", "log -p")
}
