package loop_test

import "testing"

func TestTheCameraOrbitsPansZoomsAndFlies(t *testing.T) {
	r := plainRig(t)
	pivot := r.At(30, 20, 0)
	r.Play("drag %s 700 500 right\nmove %[1]s\nwheel 3", pivot)
	if r.At(30, 20, 0)[:5] != pivot[:5] || r.Stage.Rig.Camera().Eye[0] == 0 {
		t.Fatalf("the pivot went from %s to %s", pivot, r.At(30, 20, 0))
	}
	before := r.Stage.Lens()
	r.Play("key Tab\ndown W\nwait 59\nup W")
	if flown := r.Stage.Lens().Eye.Sub(before.Eye).Dot(before.Forward); flown < 58 || flown > 62 {
		t.Fatalf("a second of W flew %g voxels", flown)
	}
	eye := r.Stage.Lens().Eye
	if r.Play("drag 600 400 700 400 right"); r.Stage.Lens().Eye.Sub(eye).Len() > 1e-6 || r.Stage.Lens().Forward == before.Forward || r.Doc.Session.Modified() {
		t.Fatal("looking around should turn the camera in place, and change no work")
	}
}
