package prune

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/shaders"
)

// The tests that draw hold pruned kernels to the validation layer and to their pictures. This one tries features that no scene of theirs has.
func TestEveryBranchAndPhiOfAPrunedKernelNamesItsNeighbours(t *testing.T) {
	paths, err := filepath.Glob("../*.comp")
	if err != nil {
		t.Fatal(err)
	}
	r, before, after := rand.New(rand.NewPCG(1, 2)), 0, 0
	for _, path := range slices.Repeat(paths, 3) {
		spirv, err := shaders.Kernel(strings.TrimSuffix(filepath.Base(path), ".comp"))
		if err != nil {
			t.Fatal(err)
		}
		constants := []uint32{1, 0, r.Uint32() & r.Uint32(), r.Uint32() & r.Uint32()}
		pruned := Kernel(spirv, constants)
		before, after = before+len(spirv), after+len(pruned)
		m, from := parse(pruned), map[uint32][]uint32{}
		for _, b := range m.blocks {
			for _, to := range b.targets() {
				if m.byLabel[to] == nil {
					t.Fatalf("%s with %x: block %d branches to %d, which is gone", path, constants, b.label(), to)
				}
				from[to] = append(from[to], b.label())
			}
		}
		for _, b := range m.blocks {
			for _, in := range b.code {
				var named []uint32
				for i := 4; in.op() == opPhi && i < len(in); i += 2 {
					named = append(named, in[i])
				}
				slices.Sort(named)
				if want := slices.Compact(slices.Sorted(slices.Values(from[b.label()]))); in.op() == opPhi && !slices.Equal(named, want) {
					t.Fatalf("%s with %x: a phi of block %d names %v, and %v branch there", path, constants, b.label(), named, want)
				}
			}
		}
	}
	if after > before*2/3 {
		t.Errorf("%d bytes of %d are left", after, before)
	}
}
