package app

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/projects"
	"karst/render/look"
	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// inFolderWithYard moves to an empty folder but for yard.karst, whose camera Dark carries a look.
func inFolderWithYard(t *testing.T) {
	t.Chdir(t.TempDir())
	w := worldtest.Blank(1).WithMaterials(world.Materials{{}, world.Plain("Stone", 190, 170, 150)})
	d := scene.New(w.Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-30, -30, -4}, Max: world.Pos{30, 30, 0}}, Material: 1}))
	view := world.Camera{Name: "Bright", Eye: [3]float64{-30, -60, 50}, FOV: 45}
	dark, camera := look.Default(), view
	dark.Exposure.EV, camera.Name, camera.Look = -4, "Dark", "gloom"
	d = d.WithSettings(func(s *scene.Settings) { s.Looks["gloom"] = dark })
	state := projects.NewState(must(d.Put(scene.NewCamera(view), scene.NewCamera(camera))))
	state.View = view
	if err := projects.Write(t.Context(), "yard.karst", state, nil); err != nil {
		t.Fatal(err)
	}
}

func pictureAt(path string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
}

// meanDifference is in levels of green. b may be nil for black.
func meanDifference(a, b image.Image) (sum float64) {
	size := a.Bounds().Size()
	if b == nil {
		b = image.Black
	}
	for i := range size.X * size.Y {
		_, one, _, _ := a.At(i%size.X, i/size.X).RGBA()
		_, other, _, _ := b.At(i%size.X, i/size.X).RGBA()
		sum += math.Abs(float64(one)-float64(other)) / 257
	}
	return sum / float64(size.X*size.Y)
}

func TestACompanionReproducesItsScreenshot(t *testing.T) {
	inFolderWithYard(t)
	// An unsaved stroke, another projection and a cursor over the world, none of which the project has.
	writeFile(t, "play", "click 330 200\nkey O\nmove 340 210\nwait 20\nkey F12\n")
	succeed(t, "shot yard.karst window.png --size 640x400 --scale 0.75 --play play")
	if err := os.Rename("screenshots", "moved"); err != nil {
		t.Fatal(err)
	}
	succeed(t, "render moved/yard-0001.toml again.png")
	shot, again := pictureAt("moved/yard-0001.png"), pictureAt("again.png")
	if difference := meanDifference(shot, again); shot.Bounds() != again.Bounds() || difference > 2 || meanDifference(shot, nil) < 40 {
		t.Errorf("the screenshot of %v and the render of %v differ by %.2f levels", shot.Bounds(), again.Bounds(), difference)
	}
	if infoOf(t, "moved/yard-0001.karst").Hash == infoOf(t, "yard.karst").Hash {
		t.Error("the companion's world lacks the unsaved stroke")
	}
}

func TestAPathFadesBetweenItsCamerasLooks(t *testing.T) {
	inFolderWithYard(t)
	succeed(t, "render yard.karst f##.png --size 24x16 --frames 2 --path bright,dark --length 4 --range 2:4")
	last := math.Inf(1)
	frames := must(filepath.Glob("f*"))
	for _, path := range frames {
		now := meanDifference(pictureAt(path), nil)
		if now > last-10 {
			t.Errorf("%s has %.0f levels after %.0f", path, now, last)
		}
		last = now
	}
	if strings.Join(frames, " ") != "f02.png f03.png f04.png" {
		t.Errorf("it wrote %v", frames)
	}
}

func TestRenderNamesItsMistakes(t *testing.T) {
	inFolderWithYard(t)
	writeFile(t, "bad.toml", "[sky]\nhuor = 3\n")
	writeFile(t, "plain.toml", "sky.hour = 3\n")
	for arguments, want := range map[string]string{
		"yard.karst a.jpg":                         ".png, .exr and .pfm",
		"yard.karst a.pfm --transparent":           "cannot be transparent",
		"yard.karst a.png --size 16385x2":          "16384",
		"yard.karst a.png --tile 3":                "a tile is from 16",
		"yard.karst a.png --range 1:2":             "--path or --animation",
		"yard.karst a.png --turntable --range 0:2": "1 to 120",
		"yard.karst a.png --turntable --range 5:":  "as in 1:60",
		"yard.karst a.png --turntable --length 1":  "from 2 to",
		"yard.karst a.png --path Dark":             "two cameras",
		"yard.karst a.png --path Dark,Light":       `no camera "Light"`,
		"yard.karst a.png --look glom":             "the project's are gloom",
		"yard.karst a.png --look bad.toml":         `bad.toml: line 2: there is no setting "sky.huor"; did you mean sky.hour?`,
		"yard.karst a.png --set exposure.stops=1":  "did you mean exposure.",
		"plain.toml a.png":                         "--look",
	} {
		if status, _, stderr := command(t, "render "+arguments); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q; want %q", arguments, status, stderr, want)
		}
	}
}

const smallFilm = "render yard.karst f#.pfm --turntable --samples 1 "

func TestAShorterFilmRemovesOnlyItsOwnFramesOnceItIsWhole(t *testing.T) {
	inFolderWithYard(t)
	succeed(t, smallFilm+"--size 8x8 --length 5")
	writeFile(t, "f5.pfm", "retouched")
	writeFile(t, "f6.pfm", "the user's")
	succeed(t, smallFilm+"--size 8x8 --length 2 --range 2")
	wantFiles(t, "f*", "f1.pfm", "f2.pfm", "f3.pfm", "f4.pfm", "f5.pfm", "f6.pfm")
	succeed(t, smallFilm+"--size 8x8 --length 2 --range 1")
	wantFiles(t, "f*", "f1.pfm", "f2.pfm", "f5.pfm", "f6.pfm")
}

func TestResumeKeepsOnlyFramesOfTheSameFilm(t *testing.T) {
	inFolderWithYard(t)
	rendersAgain := func(flags string) bool {
		before := must(os.Stat("f1.pfm"))
		succeed(t, smallFilm+"--length 2 --range 1 --resume "+flags)
		return !os.SameFile(before, must(os.Stat("f1.pfm")))
	}
	succeed(t, smallFilm+"--length 2 --size 8x8")
	if rendersAgain("--size 8x8") {
		t.Error("a good frame was rendered again")
	}
	if !rendersAgain("--size 16x16") || !rendersAgain("--size 16x16 --set sky.hour=3") {
		t.Error("a frame with other settings was kept")
	}
	dig(t, "yard.karst", world.Cube(world.Pos{0, 0, -1}, 1))
	if !rendersAgain("--size 16x16 --set sky.hour=3") {
		t.Error("a frame of another world was kept")
	}
	writeFile(t, "f1.pfm", "retouched")
	if status, _, stderr := command(t, smallFilm+"--length 2 --resume"); status != exitFailure || string(must(os.ReadFile("f1.pfm"))) != "retouched" {
		t.Errorf("a changed frame gave status %d: %s", status, stderr)
	}
}

func TestTheUsersLookComesBeforeAPreset(t *testing.T) {
	inFolderWithYard(t)
	path := filepath.Join(userDirs().Looks, "dusk.toml")
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	writeFile(t, path, "exposure.ev = -3\n")
	defer os.Remove(path)
	l := must((&renderCommand{Look: "dusk"}).chosenLook(stateIn("yard.karst").Document(), world.Camera{}))
	if l.Exposure.EV != -3 {
		t.Errorf("the exposure is %g", l.Exposure.EV)
	}
}
