package materials

import (
	"math"
	"testing"
)

func TestAMaterialsSoundStartsFromItsSubstanceAndIsThenItsOwn(t *testing.T) {
	r := newRig(t).OpenSlab()
	r.Selection.Material = 2
	usual, over := r.Doc.World().Materials[2].Sounds(), r.Control("Metal", -0.3)
	scroll := func() { r.Play("move %s\nwheel -40\nwait 3", over) }
	unfold(r, "Games and sound", 40)
	r.Play("click %s", r.Control("Sound", 0.8))
	if usual.Own = true; r.Doc.World().Materials[2].Sound != usual {
		t.Fatalf("its own sound starts as %+v", r.Doc.World().Materials[2].Sound)
	}
	scroll()
	r.Play("drag %s %s", r.Control("Absorbs mid", 0.2), r.Control("Absorbs mid", 0.5))
	r.Picture("sound")
	if s := r.Doc.World().Materials[2].Sound; math.Abs(float64(s.Absorption[1])-0.5) > 0.03 || s.Scattering != usual.Scattering || r.Steps() != 2 {
		t.Errorf("%+v after %d steps", s, r.Steps())
	}
}
