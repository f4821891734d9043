package minecraft

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/world"
)

type files map[string]string

func picture(height int, at func(x, y int) color.NRGBA) string {
	m := image.NewNRGBA(image.Rect(0, 0, 16, height))
	for i := range 16 * height {
		m.SetNRGBA(i%16, i/16, at(i%16, i/16))
	}
	var b bytes.Buffer
	must(0, png.Encode(&b, m))
	return b.String()
}

func flat(r, g, b, a uint8) string {
	return picture(16, func(int, int) color.NRGBA { return color.NRGBA{r, g, b, a} })
}

// split has one colour above a row, and another from there on.
func split(height, row int, above, below color.NRGBA) string {
	return picture(height, func(_, y int) color.NRGBA { return map[bool]color.NRGBA{true: above, false: below}[y < row] })
}

func (f files) zip(path string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, data := range f {
		must(must(w.Create(name)).Write([]byte(data)))
	}
	must(0, w.Close())
	files{filepath.Base(path): b.String()}.folder(filepath.Dir(path))
	return path
}

func (f files) folder(dir string) string {
	for name, data := range f {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600))
	}
	return dir
}

const (
	statesDir   = "assets/minecraft/blockstates/"
	modelsDir   = "assets/minecraft/models/block/"
	texturesDir = "assets/minecraft/textures/block/"
)

// client is a small stand-in for the game's jar, in colours that no rule has.
func client() files {
	red, blue, none := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{}
	box := func(extra, top, side string) string {
		return fmt.Sprintf(`{"elements": [{"from": [0,0,0], "to": [16,16,16], %s "faces": {"up": {%s}, "north": {%s}, "down": {"texture": "#under"}}}]}`, extra, top, side)
	}
	f := files{
		"version.json": `{"world_version": 3700}`,
		"assets/minecraft/textures/colormap/grass.png": split(16, 9, red, color.NRGBA{10, 200, 90, 255}),
		modelsDir + "box.json":                         box("", `"texture": "#top"`, `"texture": "#side"`),
		modelsDir + "same.json":                        "\ufeff" + `{"parent": "block/box", "textures": {"top": "#all", "side": "#all"}}`,
		modelsDir + "grass_block.json":                 strings.Replace(box("", `"texture": "#t", "tintindex": 0`, `"texture": "#s"`), "{", `{"textures": {"t": "block/white", "s": "block/red"},`, 1),
		modelsDir + "bricks.json":                      `{"textures": {"t": "block/halves"}, "elements": [{"from": [0,0,0], "to": [16,8,16], "faces": {"north": {"texture": "#t"}}}]}`,
		modelsDir + "clay.json":                        strings.Replace(box(`"light_emission": 15,`, `"texture": "#t"`, `"texture": "#t"`), "{", `{"textures": {"t": {"sprite": "block/red"}},`, 1),
		modelsDir + "chest.json":                       `{"textures": {"particle": "block/red"}}`,
		modelsDir + "sand.json":                        `{"parent": "block/sand"}`,
		modelsDir + "gravel.json":                      `{"parent": `,
		statesDir + "stone.json":                       `{"variants": {"": [{"model": "minecraft:block/red"}, {"model": "block/white"}]}}`,
		statesDir + "oak_log.json":                     `{"variants": {"axis=x": {"model": "block/red"}, "axis=y": {"model": "block/white"}}}`,
		statesDir + "oak_fence.json":                   `{"multipart": [{"when": {"OR": [{"up": true}, {"east": "low|tall"}]}, "apply": {"model": "block/red"}}, {"when": {"east": "none"}, "apply": {"model": "block/white"}}]}`,
		"assets/mod/blockstates/thing.json":            `{"variants": {"": {"model": "block/veil"}}}`,
		texturesDir + "red.png":                        flat(255, 0, 0, 255),
		texturesDir + "white.png":                      flat(255, 255, 255, 255),
		texturesDir + "veil.png":                       flat(0, 255, 0, 128),
		texturesDir + "halves.png":                     split(32, 8, red, blue),
		texturesDir + "prismarine.png":                 split(32, 16, red, blue),
		texturesDir + "prismarine.png.mcmeta":          `{"animation": {}}`,
		texturesDir + "poppy.png":                      split(16, 4, blue, none),
		texturesDir + "glass.png":                      split(16, 4, red, none),
		texturesDir + "torch.png":                      split(16, 2, color.NRGBA{0, 255, 255, 255}, color.NRGBA{40, 20, 0, 255}),
		texturesDir + "water_still.png":                flat(255, 255, 255, 180),
		texturesDir + "dirt.png":                       "no picture",
	}
	for _, name := range []string{"red", "white", "veil", "prismarine", "poppy", "glass", "torch"} {
		f[modelsDir+name+".json"] = fmt.Sprintf(`{"parent": "minecraft:block/same", "textures": {"all": "block/%s", "under": "block/white"}}`, name)
	}
	return f
}

func materialOf(state string, assets ...string) (world.Material, []string) {
	f := must(decode(plain(rowOf(state).schem(2)), assets...))
	return f.World.Materials[1], f.Warnings
}

func TestLooksComeFromTheGamesFiles(t *testing.T) {
	jar := client().zip(filepath.Join(t.TempDir(), "client.jar"))
	own := func(state string) string { m, _ := materialOf(state); return fmt.Sprintf("%x", m.Colour) }
	for state, want := range map[string]string{
		"stone": "ff0000", "oak_log[axis=x]": "ff0000", "oak_log[axis=y]": "ffffff",
		"oak_fence[east=tall,up=false]": "ff0000", "oak_fence[east=none,up=false]": "ffffff", "oak_fence[east=none,up=true]": "ffbcbc",
		"grass_block": "0ac85a", "bricks": "0000ff", "prismarine": "bc00bc", "poppy": "0000ff",
		"glass": "ffe1e1 clear 0.75", "mod:thing": "00ff00 clear 0.75", "water": "3f76e4 clear 1.00",
		"torch": "00ffff glows", "clay": "ff0000 glows",
		"chest": own("chest"), "tuff": own("tuff"), "sand": own("sand") + " circle", "gravel": own("gravel") + " gravel.json", "dirt": own("dirt") + " dirt.png",
	} {
		m, notes := materialOf(state, jar)
		got := fmt.Sprintf("%x", m.Colour)
		if m.Glows() {
			got = fmt.Sprintf("%x glows", [3]uint8{m.Colour[0]&^3 | m.Colour[0]>>6, m.Colour[1], m.Colour[2]}) // the stick adds a trace
		}
		if m.Transparency > 0 {
			got += fmt.Sprintf(" clear %.2f", m.Transparency)
		}
		if _, fault, _ := strings.Cut(want, " "); notes != nil && strings.Contains(notes[0], fault) {
			got += " " + fault
		}
		if got != want {
			t.Errorf("%s is %s, not %s; the notes are %q", state, got, want, notes)
		}
	}
}

func TestPacksInEveryForm(t *testing.T) {
	dir := t.TempDir()
	jar, green := client().zip(filepath.Join(dir, ".minecraft/versions/1.20.4/1.20.4.jar")), files{texturesDir + "red.png": flat(0, 255, 0, 255)}
	files{"version.json": `{"world_version": 3000}`, texturesDir + "stone.png": flat(1, 1, 1, 255)}.zip(filepath.Join(dir, ".minecraft/versions/1.9/1.9.jar"))
	pack, game := green.zip(filepath.Join(dir, ".minecraft/resourcepacks/a pack.zip")), filepath.Join(dir, ".minecraft")
	alone := files{"wrapped/" + texturesDir + "oak_planks.png": flat(9, 99, 199, 255), "wrapped/" + texturesDir + "birch_leaves.png": flat(255, 255, 255, 255)}
	check := func(state, want string, assets ...string) {
		t.Helper()
		if m, notes := materialOf(state, assets...); fmt.Sprintf("%x", m.Colour) != want || notes != nil {
			t.Errorf("with %q, %s is %x, not %s; the notes are %q", assets, state, m.Colour, want, notes)
		}
	}
	check("stone", "ff0000", game)
	check("stone", "00ff00", jar, pack)
	check("stone", "ff0000", pack, jar)
	check("stone", "00ff00", jar, green.folder(t.TempDir()))
	check("oak_stairs", "0963c7", alone.zip(filepath.Join(dir, "alone.zip")))
	check("birch_leaves", "80a755", alone.folder(t.TempDir()))
	files{"options.txt": "fov:0.0\r\nresourcePacks:[\"vanilla\",\"file/a pack.zip\"]\r\n"}.folder(game)
	check("stone", "00ff00", game)
	for path, want := range map[string]string{t.TempDir(): "no blocks", filepath.Join(game, "options.txt"): "whole .jar", filepath.Join(dir, "gone"): "does not exist"} {
		says(t, []string{fmt.Sprint(CheckAssets(path))}, path, want)
	}
}

func TestOversizedAssetsAreNotRead(t *testing.T) {
	var large bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&large, image.NewGray(image.Rect(0, 0, 4097, 4096))))
	pack := files{texturesDir + "stone.png": large.String(), statesDir + "stone.json": strings.Repeat(" ", 2<<20)}.zip(filepath.Join(t.TempDir(), "a.zip"))
	_, notes := materialOf("stone", pack)
	says(t, notes, "4097 × 4096", "over 1 MB")
}

func FuzzPack(f *testing.F) {
	c := client()
	f.Add(c[statesDir+"oak_fence.json"], c[modelsDir+"grass_block.json"], c[texturesDir+"halves.png"], `{"animation": {"width": 3}}`)
	f.Add(c[statesDir+"stone.json"], c[modelsDir+"clay.json"], c[texturesDir+"veil.png"], "")
	dir, schem := f.TempDir(), plain(rowOf("minecraft:oak_fence[east=low]").schem(2))
	f.Fuzz(func(t *testing.T, state, model, texture, meta string) {
		files{statesDir + "oak_fence.json": state, modelsDir + "red.json": model, texturesDir + "red.png": texture, texturesDir + "red.png.mcmeta": meta}.folder(dir)
		if m := must(decode(schem, dir)).World.Materials[1]; !(m.Transparency >= 0 && m.Transparency <= 1 && m.Emission >= 0 && m.Emission <= 64) {
			t.Fatalf("the material is %+v", m)
		}
	})
}
