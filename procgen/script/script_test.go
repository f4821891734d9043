package script

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"karst/procgen/script/internal/lang"
	"karst/scene"
	"karst/world"
)

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, words := range map[string]string{
		`x = (1 +* 2)`:                              "want primary expression",
		`fil(1)`:                                    "undefined: fil",
		`sphere((0, 0), 3)`:                         "sphere: centre must be (x, y, z), not a tuple of 2",
		`sphere((0, 0, 0), -3)`:                     "radius must be from 0.01 to 100000, not -3",
		`sphere((0, 0, float("nan")), 3)`:           "each of centre must be from",
		`sphere((0, 0, 0))`:                         "radius is missing; it is sphere(centre, radius)",
		`sphere(center=(0, 0, 0), radius=1)`:        "no argument called center",
		`fill(red, below(0))`:                       "shape must be a shape, not a material",
		`below(0).rotate(3)`:                        "shape has no .rotate",
		`below(0) + below(1)`:                       "shape + shape",
		`material("red", "#000000")`:                `another material called "red"`,
		`material("x", "blue")`:                     `"#rrggbb" or (r, g, b)`,
		`param("a", 0.5, 0, 1)`:                     "default must be a whole number",
		`param("a", 1, 0, 2) + param("a", 1, 0, 2)`: `called "a" already`,
		`preset("p", {"a": 1})`:                     `preset "p": there is no parameter called "a"`,
		`bands(Z, [red, blue], [])`:                 "2 coats need 1 limits",
		`X < Y`:                                     "fields cannot be compared",
		`X / 0`:                                     "by zero",
		`prefab("sofa")`:                            `"torch"`,
		`prefab("sofa.vox")`:                        "sofa.vox: there is no such file",
		`load("missing.star", "x")`:                 "cannot load missing.star: there is no such file",
		`model(lambda: fill(below(0), red))`:        "model: it has no end",
		`model(lambda: 1 // 0)`:                     "division by zero",
		`brush("melt", [(0, 0, 0)], 3)`:             `one of "add"`,
		`tower((0, 0, 0), radius=2)`:                "tower needs a radius from 6",
		`fail("too tall")`:                          "too tall",
		`"a" * "b"`:                                 "string * string",
		"x = 'caf\xe9'":                             "not UTF-8",
	} {
		_, err := try(t, "\n"+text)
		wantFault(t, err, "main.star:3", words)
	}
}

func TestAnErrorInALoadedFileShowsTheWayThere(t *testing.T) {
	dir := t.TempDir()
	main := write(t, filepath.Join(dir, "main.star"), "\nload('lib/a.star', 'f')\nprint('so far')\nf()")
	write(t, filepath.Join(dir, "lib/a.star"), "load('b.star', 'n')\ndef f():\n  return 1 // n")
	for text, want := range map[string][]string{
		"n = 0":                     {"a.star:3", "main.star:4"},
		"\n\n\nn = )":               {"b.star:4", "a.star:1", "main.star:2"},
		"n = [][1]":                 {"b.star:1", "a.star:1", "main.star:2"},
		"load('a.star', n = 'f')\n": {"b.star:1", "a.star:1", "main.star:2"},
	} {
		b := write(t, filepath.Join(dir, "lib/b.star"), text)
		_, err := Load(background, main, Options{Folders: Folders{Project: dir}})
		wantFault(t, err, want[0], "")
		fault := err.(*Error) //nolint:errorlint // wantFault has checked it
		var callers []string
		for _, c := range fault.Callers {
			callers = append(callers, c.Short())
		}
		if !slices.Equal(callers, want[1:]) || !slices.Contains(fault.Paths, b) {
			t.Errorf("%q: got %v, which read %q", text, err, fault.Paths)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const text = prelude + "about('Café')\nfor r in [3]:\n    fill(sphere((0, 0, 0), r), red)\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, variant := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "    ", "\t"), string(wide)} {
		g := must(Load(background, write(t, filepath.Join(t.TempDir(), "a.star"), variant), Options{}))
		if n := summary(world.NewView(over(world.New(), g))).Voxels; n != 136 || g.Info().Title != "Café" {
			t.Errorf("%.20q gives %d voxels, called %q", variant, n, g.Info().Title)
		}
	}
}

func TestReloadKeepsWhatTheUserChanged(t *testing.T) {
	const text = `
a, b, c = param("a", 1, 1, 9), param("b", 1, 1, 9), param("c", 1, 1, 9)
fill(box((0, 0, 0), (a, b, c)), material("own", "#102030") if toggle("own", False) else red)`
	w := over(world.New(), generate(t, text))
	g, id := topScript(w), w.Layers[0].ID
	spec := g.Spec()
	spec.Params["b"], spec.Params["c"], spec.Params["own"] = 4, 9, 1
	w = replace(w, id, must(g.Remake(background, spec, Folders{})))
	w = w.WithMaterials(w.Materials.With(spec.Materials["red"], world.Plain("the user's", 1, 1, 1)))
	if v := world.NewView(w); summary(v).Voxels != 36 || nameAt(v, world.Pos{}) != "own" {
		t.Fatalf("got %+v", summary(v))
	}

	write(t, g.Path(), prelude+strings.NewReplacer(`"a", 1`, `"a", 2`, `"b", 1`, `"b", 2`, `"c", 1, 1, 9`, `"c", 1, 1, 5`, "#102030", "#405060").Replace(text))
	next := replace(w, id, must(topScript(w).Reload(background, g.Path(), Folders{})))
	spec = topScript(next).Spec()
	if want := (map[string]float64{"a": 2, "b": 4, "c": 5, "own": 1}); !maps.Equal(spec.Params, want) {
		t.Errorf("the parameters are %v", spec.Params)
	}
	table := next.Materials
	if len(table) != len(w.Materials) || table[spec.Materials["own"]].Colour != [3]uint8{0x40, 0x50, 0x60} || table[spec.Materials["red"]].Name != "the user's" {
		t.Errorf("the materials are %v", table)
	}
}

func TestTwoLayersOfOneScriptKeepTheirOwnColours(t *testing.T) {
	g := generate(t, `fill(sphere((0, 0, 0), 3), material("m", (param("r", 0, 0, 255), 0, 0)))`)
	w := over(over(world.New(), g), g)
	spec := topScript(w).Spec()
	spec.Params["r"] = 200
	w = replace(w, w.Layers[1].ID, must(topScript(w).Remake(background, spec, Folders{})))
	for i, want := range []uint8{0, 200} {
		if got := w.Materials[w.Layers[i].Generator.Spec().Materials["m"]].Colour[0]; got != want {
			t.Errorf("layer %d has red %d", i, got)
		}
	}
}

func TestAStoredScriptThatFailsMakesNothing(t *testing.T) {
	spec := generate(t, "fill(below(0), red)").Spec()
	spec.Files[lang.Main] = world.File{Source: `C:\worlds\main.star`, Data: "fail('no')"}
	g := must(Reopen(spec))
	if wantFault(t, g.Err(), "main.star:1", "no"); !g.Generate(world.ChunkKey{Pos: world.Pos{0, 0, -1}}).Empty() {
		t.Error("it made voxels")
	}
	spec.Version = lang.WideVersion + 1
	if _, err := Reopen(spec); err == nil {
		t.Error("a later version was accepted")
	}
}

func TestAStoredScriptThatFailsIsNotPutInALayer(t *testing.T) {
	w := over(world.New(), generate(t, "fill(below(0), red)"))
	spec := topScript(w).Spec()
	spec.Files[lang.Main] = world.File{Source: "main.star", Data: "fail('no')"}
	next, err := must(Reopen(spec)).Replace(background, scene.New(w), w.Layers[0].ID)
	if wantFault(t, err, "main.star:1", "no"); topScript(next.World).Text() == "" {
		t.Error("the layer has lost its script")
	}
}

func TestAChoiceTellsOptionsApartByCase(t *testing.T) {
	g := generate(t, `print(choice("a", "M", ["m", "M"]), choice("b", "OAK", ["elm", "oak"]))`)
	if got := g.Output()[0]; got != "M oak" {
		t.Errorf("the defaults are %q", got)
	}
}
