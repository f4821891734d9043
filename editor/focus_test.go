package editor

import (
	"testing"

	"karst/editor/input"
	"karst/editor/internal/rig"
)

// inOneFrame gives the editor a whole script at once, as a slow machine does.
func (r *editorRig) inOneFrame(script string, args ...any) {
	var events []input.Event
	for _, f := range rig.Playback(script, args...) {
		events = append(events, f.Events...)
	}
	r.Frames(events)
	r.Settle()
}

func TestAClickForFocusNeverCarves(t *testing.T) {
	r := rigOnSlab(t)
	away, back := []input.Event{{Kind: input.Focus}}, []input.Event{{Kind: input.Focus, Focused: true}}
	for name, before := range map[string]func(){
		"the window gets the focus before it": func() { r.Frames(away, back) },
		"the window gets the focus after it":  func() { r.Frames(away) },
		"it ends the typing in a field":       func() { r.typeInto("Radius", 0.5, "9") },
	} {
		hash, spot := r.Hash(), r.At(float64(30*r.Steps()-60), 0, 0)
		before()
		if r.Play("click %s", spot); r.Hash() != hash {
			t.Errorf("a click carved, though %s", name)
		}
		if r.Play("click %s", spot); r.Hash() == hash {
			t.Errorf("the next click did not carve, after one for which %s", name)
		}
	}
	hash := r.Hash()
	r.Frames(away, back)
	if r.Play("wait 30\nclick %s", r.At(0, 50, 0)); r.Hash() == hash {
		t.Error("a click half a second after the window got the focus did not carve")
	}
	hash = r.Hash()
	r.Play("key O\nkey Shift+F\nclick %[1]s\nclick %[1]s\nwait 60\nclick %s", r.At(0, -50, 0), r.At(20, -50, 0))
	if r.Hash() != hash || r.Doc.Current().Look.Focus.Aperture == 0 {
		t.Error("clicks to focus an orthographic lens carved, or did not focus it")
	}
}

func TestDigitsAfterAClickOnASliderAreItsValue(t *testing.T) {
	r := rigOnSlab(t)
	tool, slider := r.Stage.Tool(), r.Control("Radius", 0.8)
	const typing = "click %s\ndown 1\ntype 1\nup 1\ndown %[2]d\ntype %[2]d\nup %[2]d\nkey Enter"
	for digit, play := range map[int]func(string, ...any){2: r.Play, 4: r.inOneFrame} {
		play(typing, slider, digit)
		if radius := *tool.Size().Voxels; radius != 10+digit || r.Notices.Last != "" {
			t.Fatalf("typing 1%d gave a radius of %d, and the notice %q", digit, radius, r.Notices.Last)
		}
	}
	// Back in the viewport they are shortcuts again.
	if r.Play("click %s\nmove 640 400\nwait 2\ndown 1\ntype 1\nup 1", slider); r.Notices.Last == "" || r.Stage.Typing() {
		t.Error("a digit in the viewport went to the slider")
	}
}

func TestAClickInTheViewportWaitsForTheClickOnAPanelBeforeIt(t *testing.T) {
	r := rigOnSlab(t)
	hash := r.Hash()
	if r.inOneFrame("click %s\nclick %s", r.Control("Shape", 0.3), r.At(0, 0, 0)); r.Hash() == hash {
		t.Error("the click on the rock was lost")
	}
}
