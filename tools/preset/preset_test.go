package preset

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pelletier/go-toml/v2"

	"karst/scene/property"
	"karst/world"
)

var settings = property.List{
	{Key: "radius", Min: 1, Max: 256, Whole: true, Default: property.Number(8)},
	{Key: "strength", Max: 1, Share: true},
	{Key: "marks", Type: property.ChoiceType, Choices: []string{"scallops", "by-slope"}, Default: property.Choice(0)},
	{Key: "keep_floor", Type: property.SwitchType, Default: property.Switch(false)},
	{Key: "wall.size", Type: property.VectorType, Min: -9, Max: 9, Default: property.Vector([3]float64{})},
	{Key: "prefabs", Type: property.TextType, Form: ListForm, Default: property.Text("")},
	{Key: "floor", Max: 65535, Whole: true, Material: true},
	{Key: "roof", Max: 65535, Whole: true, Material: true},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, f Folder, name string, values property.Values, table world.Materials) (Preset, string) {
	t.Helper()
	name, kept, err := f.Save(name, New("erase", settings, values, table))
	if err != nil {
		t.Fatal(err)
	}
	return *Find(must(f.List()), name), kept
}

func TestSettingsAndMaterialsComeBackInAnotherProject(t *testing.T) {
	var picture bytes.Buffer
	must(0, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	tiled, pool := world.Plain(`Tile "A" \ é`, 10, 20, 30), world.Plain(`Tile "A" \ é`, 1, 2, 3).With(world.Water|world.Resists)
	tiled.Texture, tiled.Substance, tiled.Block = world.NewTexture(world.OwnImages), world.OfBrick, "minecraft:oak_log[axis=y]"
	tiled.Texture.Maps[world.ColourMap], tiled.Texture.Size = world.NewImage("tile.png", picture.String()), 3
	values := property.ValuesOf(map[string]property.Value{
		"radius": property.Number(31), "strength": property.Number(0.125), "marks": property.Choice(1), "keep_floor": property.Switch(true),
		"wall.size": property.Vector([3]float64{1, -2.5, 3}), "prefabs": property.Text("Boulder\nC:\\new, old\\tree.vox"), "floor": property.Number(1), "roof": property.Number(2),
	})
	f := Folder(filepath.Join(t.TempDir(), "presets"))
	p, _ := save(t, f, ` a/b: "c" `, values, world.Materials{{}, tiled, pool})
	var strict map[string]any
	if err := toml.Unmarshal(must(os.ReadFile(p.Path)), &strict); err != nil || filepath.Dir(p.Path) != string(f) || p.Tool != "erase" {
		t.Fatalf("%s is for %q, and another reader says %v", p.Path, p.Tool, err)
	}
	got, table, err := p.Values(settings, world.Materials{{}, world.Plain("Rock", 9, 9, 9)})
	if want := values.With("floor", property.Number(2)).With("roof", property.Number(3)); err != nil || !got.Equal(want) {
		t.Fatalf("got %v and %v", got, err)
	}
	if pool.Kind = table[3].Kind; table[2] != tiled || table[3] != pool {
		t.Errorf("the materials came back as %+v", table[2:])
	}
	// Their places and names do not count, and nothing is added twice.
	tiled.Name = "Renamed"
	if got, table, _ = p.Values(settings, world.Materials{{}, pool, tiled}); len(table) != 3 || got.Get("floor").Int() != 2 || got.Get("roof").Int() != 1 {
		t.Errorf("got %v in %d materials", got, len(table))
	}
}

const typed = "tool = \"erase\"\nradius = 20\nstrength = 0.5\nmarks = \"by-slope\"\nfloor = \"Moss\"\n\n[materials.Moss]\ncolour = \"#607c42\"\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(typed)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{
		typed, string(wide), "\ufeff" + strings.ReplaceAll(typed, "\n", "\r\n"), "# mine\n" + strings.TrimSpace(typed),
		strings.NewReplacer("tool", "Tool", "erase", "Erase", "20", "20.0", "0.5", `"50 %"`, "by-slope", "By slope", "materials.Moss", "Materials.moss").Replace(typed),
		strings.NewReplacer(`"Moss"`, "\"Gre\u0300s\u00a0vert\"", ".Moss", `."Grès vert"`).Replace(typed),
	} {
		got, table, err := parse("p", "p.toml", []byte(text)).Values(settings, world.New().Materials)
		if err != nil || got.Get("radius").Int() != 20 || got.Get("strength").Number() != 0.5 || got.Get("marks").Int() != 1 || table.At(world.MaterialID(got.Get("floor").Int())).Colour != [3]uint8{0x60, 0x7c, 0x42} {
			t.Errorf("%q gave %v and %v", text, got, err)
		}
	}
	for says, change := range map[string][2]string{
		"line 2: there is no setting \"radus\"; did you mean radius": {"radius", "radus"}, "line 2: radius must be from 1 to 256": {"20", "2000"},
		"write decimals with a point": {"0.5", "0,5"}, `line 3: strength is a share from 0 to 1; write 0.5 or "50%"`: {"0.5", "50"},
		"does not name its tool": {"tool =", "# "}, "line 3: radius is already set on line 2": {"strength", "Radius"},
		"line 5: this project has no material called \"Moss\"": {"materials.Moss", "materials.Mud"}, "line 8, of the material \"Moss\"": {"#607c42", "green"},
	} {
		_, _, err := parse("p", "p.toml", []byte(strings.Replace(typed, change[0], change[1], 1))).Values(settings, world.New().Materials)
		if err == nil || !strings.Contains(err.Error(), says) || !strings.HasPrefix(err.Error(), "p.toml") {
			t.Errorf("got %v, and want it to say %s", err, says)
		}
	}
}

func TestAMaterialOfTheSameNameIsTheProjectsOwn(t *testing.T) {
	got, table, err := parse("p", "", []byte(typed)).Values(settings, world.Materials{{}, world.Plain("Rock", 9, 9, 9), world.Plain("moss", 0, 99, 0)})
	if err != nil || len(table) != 3 || got.Get("floor").Int() != 2 {
		t.Errorf("got %v in %d materials, and %v", got, len(table), err)
	}
}

func TestNothingTypedIsLost(t *testing.T) {
	f := Folder(t.TempDir())
	path := filepath.Join(string(f), "Mine.toml")
	for _, text := range []string{"tool = erase\n# an hour's work", "tool = \"erase\"\nradus = 3", "tool = \"paint\""} {
		must(0, os.WriteFile(path, []byte(text), 0o600))
		if p, kept := save(t, f, "mine", settings.Defaults(), nil); p.Path != path || p.Err != nil || string(must(os.ReadFile(kept))) != text {
			t.Fatalf("%q was replaced by %+v, and kept as %q", text, p, kept)
		}
	}
	mine, kept := save(t, f, "Mine", settings.Defaults(), nil)
	other, _ := save(t, f, "Scree", settings.Defaults(), nil)
	if _, err := f.Rename(mine, "scree"); err == nil || kept != "" || other.Path == "" || len(must(os.ReadDir(string(f)))) != 5 {
		t.Errorf("renaming onto another gave %v; a good file was kept as %q; the user's Scree is at %q", err, kept, other.Path)
	}
	if name := must(f.Rename(other, "SCREE 2")); name != "SCREE 2" || Find(must(f.List()), "Scree").Path != "" {
		t.Errorf("it is now %q, and the shipped one is not back", name)
	}
	if _, _, err := f.Save(" /. ", Unsaved{}); err == nil {
		t.Error("a name of nothing was taken")
	}
	must(0, os.WriteFile(path, make([]byte, 2<<20), 0o600))
	if all := must(f.List()); Find(all, "Mine").Err == nil || slices.ContainsFunc(all, func(p Preset) bool { return p.Err != nil && p.Name != "Mine" }) {
		t.Error("one bad file must be listed with its fault, and spoil no other")
	}
}
