package script

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"karst/procgen/script/internal/lang"
	"karst/world"
)

const (
	towerText = "stone = material('Stone', '#888888')\nfill(box((0, 0, 0), (4, 4, 9)), stone)\nfill(box((0, 0, 9), (2, 2, 12)), stone)\n"
	otherText = "fill(sphere((0, 0, 0), 3), material('Leaf', '#00ff00'))\n"
)

// storedAt returns a world whose layer carries a script from a path, and any other files.
func storedAt(source, text string, files map[string]world.File) *world.World {
	spec := world.GeneratorSpec{Name: Name, Version: lang.FirstVersion, Files: map[string]world.File{lang.Main: {Source: source, Data: text}}}
	for key, file := range files {
		spec.Files[key] = file
	}
	return world.New().Push(world.Layer{Name: "tower", Generator: must(Reopen(spec))})
}

func TestAFileIsALayersOwnOnlyByMoreThanItsName(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	write(t, "tower.star", towerText) // what a bare name would find in the working folder
	gone, elsewhere := filepath.Join(dir, "gone/src/tower.star"), write(t, filepath.Join(dir, "else/src/tower.star"), towerText)
	taller := strings.Replace(towerText, "12", "15", 1)
	for i, c := range []struct {
		source, place, text       string
		followed, updated, unsure bool
	}{
		{gone, "src/tower.star", towerText, true, true, false},
		{gone, "src/tower.star", strings.ReplaceAll(towerText, "\n", "\r\n"), true, true, false},
		{gone, "src/tower.star", taller, false, true, false},
		{gone, "tower.star", otherText, false, false, true},
		{`C:\old\src\tower.star`, "src/tower.star", towerText, true, true, false},
		{elsewhere, "src/tower.star", towerText, true, true, false},
		{elsewhere, "tower.star", otherText, false, false, false},
		{elsewhere, "tower.star", taller, false, false, false},
		{"tower.star", "tower.star", towerText, true, true, false},
		{"tower.star", "tower.star", otherText, false, false, true},
		{"tower (2).star", "src/tower.star", towerText, false, true, false},
		{"", "tower.star", taller, true, true, false}, // "" is the file's own path
		{"", "tower.star", otherText, false, true, false},
	} {
		folders := Folders{Project: filepath.Join(dir, "project"+strconv.Itoa(i))}
		path := write(t, filepath.Join(folders.Project, c.place), c.text)
		if c.source == "" {
			c.source = path
		}
		w := storedAt(c.source, towerText, nil)
		if got, found := folders.Locate(topScript(w)); (found && got == path) != c.followed || found && got != path && got != elsewhere {
			t.Errorf("%d: opening follows %q: %v", i, got, found)
		}
		if id, doubtful := folders.LayerOf(w, path); (id != 0) != c.updated || (len(doubtful) > 0) != c.unsure {
			t.Errorf("%d: running gives layer %d, and %d in doubt", i, id, len(doubtful))
		}
	}
}

func TestOpeningTakesNoOtherFileForALoadedOne(t *testing.T) {
	const main, lib = "load('lib.star', 'n')\nprint(n)", "# sizes\nn = 3"
	dir := t.TempDir()
	path := write(t, filepath.Join(dir, "main.star"), main)
	for _, c := range []struct{ source, text, want string }{
		{"/gone/lib.star", "# sizes\nn = 4", "4"}, {"/gone/lib.star", "n = len('other')", "3"}, {"/prefabs/lib.star", "# sizes\nn = 4", "3"}, {"lib.star", "# sizes\nn = 4", "3"},
	} {
		write(t, filepath.Join(dir, "lib.star"), c.text)
		g := topScript(storedAt("/gone/main.star", main, map[string]world.File{"lib.star": {Source: c.source, Data: lib}}))
		if got := must(g.CatchUp(background, path, Folders{Project: dir})).Output()[0]; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestBareNamesLeadNowhere(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(filepath.Dir(write(t, filepath.Join(dir, "sub/lib.star"), "n = 1")))
	g := topScript(storedAt("main.star", "load('lib.star', 'n')", nil))
	_, err := g.Remake(background, g.Spec(), Folders{Project: dir})
	wantFault(t, err, "main.star:1", "no such file")

	g = topScript(storedAt("main.star", "load('a/main.star', 'n')\nload('b.star', 'm')\nprint(n, m)", map[string]world.File{
		"a/main.star": {Source: "main.star", Data: "n = 1"}, "b.star": {Source: "b.star", Data: "m = 2"},
	}))
	if !slices.Equal(g.Output(), []string{"1 2"}) {
		t.Errorf("got %q and %v", g.Output(), g.Err())
	}
}

func TestMathsIsRightForLargeNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"hypot(3e5, 4e5)": 5e5, "hypot(X, Y).at(3e6, 4e6)": 5e6, "hypot(X, Y).at(3, 4)": 5, "sqrt(1e14)": 1e7, "lerp(0, 1e12, 0.5)": 5e11,
		"clamp(1e12, 0, 1e13)": 1e12, "sin(360e9 + 30)": 0.5, "cos(360e9 + 60)": 0.5, "atan2(1e12, 2e12)": 26.565051, "smoothstep(0, 4e12, 2e12)": 0.5,
	} {
		g := must(Reopen(generate(t, "print("+text+")").Spec()))
		if got := must(strconv.ParseFloat(g.Output()[0], 64)); math.Abs(got/want-1) > 1e-5 {
			t.Errorf("%s is %v", text, got)
		}
	}
	if got := topScript(storedAt("a.star", "print(floor(hypot(3e5, 4e5)), floor(hypot(X, Y).at(3e6, 4e6)))", nil)).Output()[0]; got != "370727 370727" {
		t.Errorf("a stored layer has changed to %s", got)
	}
}
