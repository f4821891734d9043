package scene

import (
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

func TestHistoryStaysWithinItsBudget(t *testing.T) {
	const budget = 200 << 10
	h := NewHistory("start", New(worldtest.Blank(8)), budget)
	for i := range 200 {
		h.Commit("paint", h.Document().WithWorld(h.Document().World.Apply(0, world.Edit{Shape: world.Sphere{Radius: 20}, Material: world.MaterialID(1 + i%8)})))
		if h.Bytes() > budget {
			t.Fatalf("history holds %d bytes", h.Bytes())
		}
	}
	undone := 0
	for ; h.Undo(); undone++ {
	}
	if want := world.MaterialID(1 + (199-undone)%8); undone < 3 || undone > 100 || world.NewView(h.Document().World).At(world.Pos{}) != want {
		t.Fatalf("%d steps were left, and the oldest should be of material %d", undone, want)
	}
}
