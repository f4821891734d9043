package looks

import "testing"

func TestThePanelOpensOnTheSunHoweverItIsPlaced(t *testing.T) {
	r := onSlab(t)
	r.Reveal(panelTitle)
	if r.Play("click %s", r.Control("Hour", 0.1)); r.present().Sky.Hour > 6 || r.Steps() != 1 {
		t.Errorf("the hour is %g after %d steps", r.present().Sky.Hour, r.Steps())
	}
	r.preset("studio")
	was := r.present().Sun.Elevation
	if r.Play("click %s", r.Control("Sun's height", 0.1)); r.present().Sun.Elevation >= was {
		t.Errorf("the sun is still %g degrees up", r.present().Sun.Elevation)
	}
	if r.Play("click %s", r.Control("Place", 0.1)); r.Stage.Tool() != r.looks.sun {
		t.Error("the Sun tool is not in hand")
	}
}
