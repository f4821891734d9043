package editor

import (
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

func TestAFastStrokeHasNoGapsAndIsOneStep(t *testing.T) {
	r := rigOnSlab(t)
	before := r.hash()
	r.brush.Radius = 1
	r.play("drag %s %s left 1", r.at(-80.5, 10.5, 0), r.at(80.5, 10.5, 0))
	for x := int32(-81); x <= 80; x++ {
		if r.voxel(x, 10, -1) != world.Air {
			t.Fatalf("the stroke skipped x = %d", x)
		}
	}
	if left := summarise(r.doc.world()).Voxels; r.steps() != 1 || left != 200*200*40-162 || r.Title() != "test* - Karst" {
		t.Fatalf("%d steps, %d voxels, title %q", r.steps(), left, r.Title())
	}
	after := r.hash()
	if r.play("key Ctrl+Z"); r.hash() != before || r.Title() != "test - Karst" {
		t.Fatalf("undo did not restore the slab; the title is %q", r.Title())
	}
	if r.play("key Ctrl+Shift+Z"); r.hash() != after {
		t.Fatal("redo did not restore the stroke")
	}
}

func TestAddPaintSwapPickAndCancel(t *testing.T) {
	r := rigOnSlab(t)
	r.brush.material = 3
	r.play("key T\nclick %s", r.at(-40.5, 0.5, 0))
	r.brush.material = 4
	r.play("key G\nclick %s\nkey T\nclick %s Shift+left", r.at(0.5, 0.5, 0), r.at(40.5, 0.5, 0))
	if got := [4]world.MaterialID{r.voxel(-41, 0, 7), r.voxel(0, 0, -8), r.voxel(0, 0, 0), r.voxel(40, 0, -8)}; got != [4]world.MaterialID{3, 4, 0, 0} || r.steps() != 3 {
		t.Fatalf("got %v in %d steps", got, r.steps())
	}
	before := r.hash()
	r.play("click %s Alt+left\nmove %s\ndown\nmove %s\nkey Esc\nmove %s\nup", r.at(70, 70, 0), r.at(0, 50, 0), r.at(20, 50, 0), r.at(30, 50, 0))
	if r.brush.material != 1 || r.hash() != before || r.doc.shown() != r.doc.world() {
		t.Fatalf("the material is %d, or the cancelled stroke stayed", r.brush.material)
	}
}

func TestAStrokeAcrossAnOutlineBuildsNoBeam(t *testing.T) {
	tower := world.Box{Min: world.Pos{-10, -70, 0}, Max: world.Pos{10, -50, 90}}
	r := rigOn(t, slab().Apply(0, world.Edit{Shape: tower, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	r.brush.Radius = 2
	r.play("key T\ndrag %s %s", r.at(0, -60, 90), r.at(40, -60, 90))
	for p := range (world.Box{Min: world.Pos{-100, -45, 10}, Max: world.Pos{100, 40, 80}}).Positions {
		if p[2]%7 == 0 && r.view().At(p) != world.Air {
			t.Fatalf("there is a voxel in mid-air at %v", p)
		}
	}
	if r.voxel(5, -60, 90) == world.Air {
		t.Fatal("the stroke left nothing on the tower")
	}
}

func TestAnEmptyWorldIsBuiltOnTheGround(t *testing.T) {
	r := rigOn(t, worldtest.Blank(2), [3]float64{0, -100, 80}, [3]float64{})
	if r.play("click %s", r.at(5.5, 5.5, 0)); r.voxel(5, 5, 0) != 1 {
		t.Fatal("the first click added nothing")
	}
}

func TestTheFirstStrokeWorksOnTheStartScreen(t *testing.T) {
	r := newRig(t, t.TempDir(), "")
	r.picture("start")
	if r.play("drag 640 560 700 560"); r.steps() != 1 || r.start.visible || r.Title() != "Untitled* - Karst" {
		t.Fatalf("%d steps, title %q", r.steps(), r.Title())
	}
}

func TestTheCameraOrbitsPansZoomsAndFlies(t *testing.T) {
	r := rigOnSlab(t)
	pivot := r.at(30, 20, 0)
	r.play("drag %s 700 500 right\nmove %[1]s\nwheel 3", pivot)
	if r.at(30, 20, 0)[:5] != pivot[:5] || r.scene.rig.Camera().Eye[0] == 0 {
		t.Fatalf("the pivot went from %s to %s", pivot, r.at(30, 20, 0))
	}
	before := r.scene.lens()
	r.play("key Tab\ndown W\nwait 59\nup W")
	if flown := r.scene.lens().Eye.Sub(before.Eye).Dot(before.Forward); flown < 58 || flown > 62 {
		t.Fatalf("a second of W flew %g voxels", flown)
	}
	eye := r.scene.lens().Eye
	if r.play("drag 600 400 700 400 right"); r.scene.lens().Eye.Sub(eye).Len() > 1e-6 || r.scene.lens().Forward == before.Forward || r.doc.session.Modified() {
		t.Fatal("looking around should turn the camera in place, and change no work")
	}
}
