package app

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"karst/world"
)

// noisyPNG does not compress, and its average is known.
func noisyPNG(t *testing.T, path string, average color.NRGBA) string {
	picture, random := image.NewNRGBA(image.Rect(0, 0, 256, 256)), rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		picture.Pix[i] = []uint8{average.R, average.G, average.B, 250}[i%4] + uint8(random.IntN(9)) - 4
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	writeFile(t, path, file.String())
	return file.String()
}

func TestAMaterialsImagesAreCarriedOnceAndListedAsALoss(t *testing.T) {
	inFolderWithProject(t)
	contents := noisyPNG(t, "wall.png", color.NRGBA{R: 150, G: 90, B: 60})
	writeFile(t, "room.star", `fill(box((0, 0, 0), (4, 4, 4)), material("Pier", None, texture=texture(colour_map="wall.png", size=3)))
fill(box((4, 0, 0), (8, 4, 4)), material("Deck", "#a07040", texture="planks"))
fill(box((8, 0, 0), (9, 4, 4)), material("Post", "#a07040"))`)
	succeed(t, "run a.karst room.star")
	before := must(os.Stat("a.karst")).Size()
	succeed(t, "material a.karst post texture.size=0.5 texture.colour_map=wall.png texture.height_map=wall.png")
	if grown := must(os.Stat("a.karst")).Size() - before; grown > int64(len(contents))/2 {
		t.Errorf("an image that the project had already made it %d bytes larger", grown)
	}
	if err := os.Remove("wall.png"); err != nil {
		t.Fatal(err)
	}
	_, _, said := command(t, "export a.karst shared.karst")
	textures := map[string]world.Texture{}
	for _, m := range stateIn("shared.karst").Document().World.Materials {
		if textures[m.Name] = m.Texture; m.Texture.Pattern == world.OwnImages && m.Colour != [3]uint8{150, 90, 60} {
			t.Errorf("%s has the colour %v", m.Name, m.Colour)
		}
	}
	wall := world.NewImage("wall.png", contents)
	if pier, post := textures["Pier"], textures["Post"]; pier.Maps != (world.Maps{wall}) || pier.Size != 3 || post.Maps != (world.Maps{wall, wall}) || post.Size != 0.5 ||
		textures["Deck"] != world.NewTexture(world.Planks) || strings.Contains(said, "texture") {
		t.Errorf("the textures are %v, and the export said %q", textures, said)
	}
	if printed := succeed(t, "material a.karst Post"); !strings.Contains(printed, "texture=images\ntexture.size=0.5\n") || !strings.Contains(printed, "texture.height_map=wall.png") {
		t.Errorf("it printed %q", printed)
	}
	succeed(t, "add a.karst light --name Panel --at 2,2,9 --set type=disc --set flicker=candle")
	for _, target := range []string{"a.vox", "a.glb", "a.obj"} {
		status, _, said := command(t, "export a.karst "+target)
		if status != 0 || !strings.Contains(said, `lose their textures, and keep their average colours: "Pier", "Deck", "Post"`) ||
			(strings.Contains(said, "Area lights become spot lights") && strings.Contains(said, `do not flicker: light "Panel"`)) != (target == "a.glb") {
			t.Errorf("the export of %s said %q", target, said)
		}
	}
}

func TestBadSettingsOfAMaterialAreRefusedWithTheCause(t *testing.T) {
	inFolderWithProject(t)
	writeFile(t, "notes.png", "some text")
	before := must(os.ReadFile("a.karst"))
	for settings, want := range map[string]string{
		"Nothing texture=brick":              `no material "Nothing"`,
		"0 texture=brick":                    "is air",
		"1 texture=marble":                   "one of look, none, images, rock",
		"1 texture.size=2":                   "needs a texture",
		"1 texture=sand texture.size=0":      "from 0.05 to 100",
		"1 texture.color_map=notes.png":      "texture.colour_map",
		"1 texture.colour_map=notes.png":     "notes.png: it is not a PNG or JPEG",
		"1 texture.normal_map=elsewhere.png": "elsewhere.png",
	} {
		if status, _, said := command(t, "material a.karst "+settings); status == 0 || !strings.Contains(said, want) {
			t.Errorf("%s said %q, want %q", settings, said, want)
		}
	}
	if !bytes.Equal(before, must(os.ReadFile("a.karst"))) {
		t.Error("the project has changed")
	}
}
