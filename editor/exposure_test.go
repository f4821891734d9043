package editor

import (
	"math"
	"testing"

	"karst/render"
)

func TestAClickFocusesInOneStep(t *testing.T) {
	r := rigOnSlab(t)
	brush, hash, focus := r.tool, r.hash(), &r.doc.state.Look.Focus
	if r.play("key Shift+F\nkey Escape"); r.tool != brush || focus.Aperture != 0 {
		t.Fatal("Esc did not back out of focusing")
	}
	r.play("key Shift+F\ndrag %s %s", r.at(40, -60, 0), r.at(0, 0, 0))
	if want := math.Hypot(130, 150) / 10; math.Abs(focus.Distance-want) > 0.1 || focus.Aperture < 10 {
		t.Fatalf("the focus is %+v, want it at %.2f m", *focus, want)
	}
	if r.tool != brush || r.hash() != hash || r.steps() != 1 {
		t.Fatalf("focusing took %d steps, edited the world or kept the tool", r.steps())
	}
	if r.play("key Ctrl+Z"); focus.Aperture != 0 {
		t.Fatalf("after undo the focus is %+v", *focus)
	}
}

func TestTheLockHoldsWhatTheMeterChose(t *testing.T) {
	r := rigOnSlab(t)
	exposure := &r.doc.state.Look.Exposure
	r.scene.view, r.scene.shrink, r.panels.reveal = render.Lit, 3, lookPanel
	r.doc.state.Look.Quality.Samples, exposure.Metered = 1, false
	var m render.Metering
	r.until("the histogram of a manual exposure", func() (read bool) {
		m, read = r.scene.renderer.Metering()
		return read && !r.scene.status.Busy
	})
	exposure.Metered = true
	at := r.findSetting("exposure.lock")
	steps := r.steps()
	r.play("click %g %g", at.X-100, at.Y+10)
	if !exposure.Lock || m.Stops == 0 || math.Abs(exposure.LockedAt-m.Stops) > 0.02 || r.steps() != steps+1 {
		t.Fatalf("the meter chose %g stops, and after %d steps the exposure is %+v", m.Stops, r.steps()-steps, *exposure)
	}
}
