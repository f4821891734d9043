package looks

import (
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
)

func TestAClickFocusesInOneStep(t *testing.T) {
	r := onSlab(t)
	r.Do("tool.sun")
	before, hash := r.Stage.Tool(), r.Hash()
	if r.Play("key Shift+F\nkey Escape"); r.Stage.Tool() != before || r.present().Focus.Aperture != 0 {
		t.Fatal("Esc did not back out of focusing")
	}
	r.Play("key Shift+F\ndrag %s %s", r.At(40, -60, 0), r.At(0, 0, 0))
	if want := math.Hypot(130, 150) / 10; math.Abs(r.present().Focus.Distance-want) > 0.1 || r.present().Focus.Aperture < 10 {
		t.Fatalf("the focus is %+v, want it at %.2f m", r.present().Focus, want)
	}
	if r.Play("key Escape"); r.Stage.Tool() != before || r.Hash() != hash || r.Steps() != 1 {
		t.Fatalf("focusing took %d steps, edited the world or kept the tool", r.Steps())
	}
	if r.Play("key Ctrl+Z"); r.present().Focus.Aperture != 0 {
		t.Fatalf("after undo the focus is %+v", r.present().Focus)
	}
}

func TestTheLockHoldsWhatTheMeterChose(t *testing.T) {
	r := onSlabWithGPU(t)
	r.Play("key Ctrl+2\nwait 5")
	r.Play("click %s", r.Control("section Exposure", 0.5))
	r.set(func(l *look.Look) { l.Quality.Samples, l.Exposure.Metered = 1, false })
	var m render.Metering
	r.Until("the histogram of a manual exposure", func() (read bool) {
		m, read = r.Stage.Picture.Renderer.Metering()
		return read && !r.Stage.Picture.Status.Busy
	})
	r.set(func(l *look.Look) { l.Exposure.Metered = true })
	at := r.findSetting("exposure.lock")
	steps := r.Steps()
	r.Play("click %g %g", at.X-100, at.Y+10)
	if exposure := r.present().Exposure; !exposure.Lock || m.Stops == 0 || math.Abs(exposure.LockedAt-m.Stops) > 0.02 || r.Steps() != steps+1 {
		t.Fatalf("the meter chose %g stops, and after %d steps the exposure is %+v", m.Stops, r.Steps()-steps, exposure)
	}
}
