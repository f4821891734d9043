package selection

import (
	"testing"

	"karst/scene/scenetest"
	"karst/world"
)

func TestABoxOnThePlanKeepsToItsLevel(t *testing.T) {
	w := scenetest.RockWorld(scenetest.Box(-64, -64, -704, 64, 64, 128))
	for _, cave := range []world.Box{scenetest.Box(-30, -30, 0, 0, 30, 40), scenetest.Box(-30, -30, -200, 20, 30, -150), scenetest.Box(40, -10, -600, 50, 10, -100)} {
		w = w.Apply(0, world.Edit{Op: world.Erase, Shape: cave})
	}
	for name, c := range map[string]struct{ west, east, floor, roof int32 }{
		"a hall over another": {-20, 10, -9, 48}, "only the lower hall": {5, 15, -209, -142}, "a deep shaft": {35, 55, -502, -92},
	} {
		box := throughCaves(t.Context(), world.NewView(w), scenetest.Box(c.west, -5, 10, c.east, 5, 11))
		if box.Min[2] != c.floor || box.Max[2] != c.roof {
			t.Errorf("through %s it goes from %d to %d", name, box.Min[2], box.Max[2])
		}
	}
}
