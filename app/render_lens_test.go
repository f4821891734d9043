package app

import (
	"bytes"
	"image"
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/world"
	"karst/world/worldtest"
)

// silhouette renders a cube of 20 voxels that has no camera, and returns the pixels that it covers: their box and their number.
func silhouette(t *testing.T, flags string) (box image.Rectangle, covered int) {
	t.Helper()
	succeed(t, "render cube.vox out.png --size 120x120 --samples 1 --view depth --look neutral "+flags)
	picture := pictureAt("out.png")
	for i := range 120 * 120 {
		if _, green, _, _ := picture.At(i%120, i/120).RGBA(); green > 0x800 {
			box, covered = box.Union(image.Rect(i%120, i/120, i%120+1, i/120+1)), covered+1
		}
	}
	return box, covered
}

func TestTheLensFlagsFrameAModelThatHasNoCamera(t *testing.T) {
	t.Chdir(t.TempDir())
	writeWorld(t, "cube.karst", worldtest.Blank(1).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 20), Material: 1}))
	succeed(t, "export cube.karst cube.vox")
	// The width of its outline over the height, and the share of that box which it covers.
	for flags, want := range map[string][2]float64{
		"--isometric":                            {math.Sqrt(3) / 2, 0.75},
		"--dimetric --yaw -135":                  {math.Sqrt2 / (math.Sqrt2/2 + math.Sqrt(3)/2), 0.775},
		"--yaw 45 --pitch 0 --orthographic":      {math.Sqrt2, 1},
		"--yaw 0 --pitch 0 --roll -45":           {1, 0.5},
		"--yaw 45 --pitch 90 --focal-length 200": {1, 0.5},
	} {
		box, covered := silhouette(t, flags)
		shape, share := float64(box.Dx())/float64(box.Dy()), float64(covered)/float64(box.Dx()*box.Dy())
		if math.Abs(shape-want[0]) > 0.03 || math.Abs(share-want[1]) > 0.03 || max(box.Dx(), box.Dy()) < 100 || !box.In(image.Rect(2, 2, 118, 118)) {
			t.Errorf("with %s the cube covers %.2f of %v", flags, share, box)
		}
	}
	if box, _ := silhouette(t, "--upright --pitch 40"); max(box.Dx(), box.Dy()) < 90 || !box.In(image.Rect(2, 2, 118, 118)) {
		t.Errorf("held upright, the cube is in %v", box)
	}
}

func TestAPanoramaIsAFlagOrACamerasOwnAndComesBackFromACompanion(t *testing.T) {
	inFolderWithYard(t)
	const depth = " --view depth"
	flat, flagged := rendering(t, "yard.karst --camera Bright"+depth), rendering(t, "yard.karst --camera Bright --panorama"+depth)
	succeed(t, "set yard.karst Bright panorama=true")
	if bytes.Equal(flat, flagged) || !bytes.Equal(rendering(t, "yard.karst --camera Bright"+depth), flagged) || !bytes.Equal(rendering(t, "yard.karst --camera Bright --panorama=false"+depth), flat) {
		t.Error("the flag and the camera disagree")
	}
	view := stateIn("yard.karst").View
	for flags, change := range map[string]func(*world.Camera){
		"--panorama":                            func(c *world.Camera) { c.Panorama = true },
		"--roll 30 --upright --shift 0.25,-0.1": func(c *world.Camera) { c.Roll, c.Upright, c.Shift = 30, true, [2]float64{0.25, -0.1} },
	} {
		shot := offline.Shot{World: "yard.karst", Scene: render.Scene{Camera: view, Look: look.Default(), Width: 16, Height: 8}}
		change(&shot.Scene.Camera)
		must(0, shot.WriteFile("shot.toml"))
		if got := rendering(t, "shot.toml"+depth); bytes.Equal(got, flat) || !bytes.Equal(got, rendering(t, "yard.karst "+flags+depth)) {
			t.Errorf("a companion does not give what %s does", flags)
		}
	}
	for flags, why := range map[string]string{
		"--pitch 91": "-90 to 90", "--yaw nan": "number of degrees", "--isometric --pitch 3": "can't be used together", "--fov 30 --focal-length 50": "can't be used together",
		"--focal-length 0": "--focal-length must", "--panorama --roll 5": "level", "--shift 1": "two numbers", "--shift 0,11": "within 10",
		"--eye 1,2,3 --target 0,0,0 --yaw 5": "only one of them",
	} {
		refused(t, "render yard.karst out.png "+flags, why)
	}
}
