package sculpt

import (
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/tools/materials"
	"karst/world"
)

func TestTheBrushKeepsItsMaterialsWhenOthersGo(t *testing.T) {
	r := rigOnSlab(t)
	b, table := r.brush, r.Doc.World().Materials
	b.coat.mix, b.coat.weights, b.coat.stops = []world.MaterialID{8, 2}, []int{1, 1}, []world.MaterialID{3, 8}
	b.coat.slopes, b.masks.materials, b.replaces, r.Selection.Material = [3]world.MaterialID{8, 0, 7}, []world.MaterialID{8}, 8, 8
	expect := func(when string, want ...world.MaterialID) {
		t.Helper()
		got := slices.Concat(b.coat.mix, b.coat.stops, b.coat.slopes[:], b.masks.materials, []world.MaterialID{b.replaces, r.Selection.Material})
		if !slices.EqualFunc(got, want, func(id, was world.MaterialID) bool { return r.Doc.World().Materials[id] == table[was] }) {
			t.Fatalf("%s the brush has %v, which are not what %v were", when, got, want)
		}
	}
	d, to, err := materials.Merge(t.Context(), r.Doc.Current(), 2, 5, nil)
	r.Features.CommitRenumbered("Merge", rig.Must(d, err), to)
	for _, keys := range []string{"wait 1", "key Ctrl+Z", "key Ctrl+Shift+Z"} {
		r.Play("%s", keys)
		expect("after "+keys, 8, 5, 3, 8, 8, 0, 7, 8, 8, 8)
	}
	b.masks.on[materialMask] = true
	d, to, err = materials.RemoveUnused(t.Context(), r.Doc.Current(), materials.Usage{}, nil)
	r.Features.CommitRenumbered("Remove", rig.Must(d, err), to)
	if expect("with one material left", 1, 1, 1, 1, 1, 0, 1, 0, 1); b.masks.on[materialMask] {
		t.Error("a mask of no materials is on")
	}
}
