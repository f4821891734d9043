package editor

import "testing"

func TestTheFirstStrokeWorksOnTheStartScreen(t *testing.T) {
	r := newRig(t, t.TempDir(), "")
	r.Picture("start")
	if r.Play("drag 640 560 700 560"); r.Steps() != 1 || r.files.Starting() || r.Title() != "Untitled* - Karst" {
		t.Fatalf("%d steps, title %q", r.Steps(), r.Title())
	}
	if r.Play("key Ctrl+Z"); r.Title() != "Untitled - Karst" {
		t.Fatalf("after undo the title is %q", r.Title())
	}
}
