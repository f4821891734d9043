package sculpt

import (
	"testing"

	"karst/editor/internal/rig"

	"karst/world"
)

func TestABasinFillsToALevelOrWarnsWhereItSpills(t *testing.T) {
	dig := func(w *world.World, lo, hi world.Pos) *world.World {
		return w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Box{Min: lo, Max: hi}})
	}
	// A pit 20 deep, with a gutter 6 deep from it to the slab's edge.
	r := rigOn(t, dig(dig(rig.Slab(), world.Pos{-30, -30, -20}, world.Pos{30, 30, 0}), world.Pos{30, 0, -6}, world.Pos{100, 2, 0}), [3]float64{0, -60, 80}, [3]float64{0, 10, -10})
	dry := r.Hash()
	filledTo := func(top int32) {
		t.Helper()
		water := r.Voxel(0, 0, top)
		if r.Doc.World().Materials.At(water).Traits != world.Water || r.Voxel(-30, -30, -20) != water || r.Voxel(29, 29, top) != water || r.Voxel(0, 0, top+1) != world.Air || r.Voxel(40, 0, -6) != world.Air {
			t.Fatalf("the pit is not full of water up to %d", top)
		}
	}
	r.Play("key Shift+0\nclick %s", r.At(0, 30, -12.5))
	filledTo(-13)

	r.Play("key Ctrl+Z\nclick %s", r.At(0, 30, -2.5))
	r.Picture("basin")
	if basin := r.e.basin; r.Hash() != dry || !basin.warns() || basin.spilt.Spill[0] != 100 || basin.spilt.Spill[2] != -6 {
		t.Fatalf("it should have warned of the gutter's end, and left the pit dry: %+v", basin.spilt)
	}
	r.Play("key Enter")
	filledTo(-7)
}
