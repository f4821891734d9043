package render

import (
	"testing"

	"karst/render/gputest"
)

func TestOnlyTheKernelsInUseAreKept(t *testing.T) {
	k := newKernels(gputest.Open(t))
	get := func(pages int) {
		if _, _, err := k.get(variant{stage: keepStage, buffers: 4, pages: uint32(pages)}); err != nil {
			t.Fatal(err)
		}
	}
	for i := range maxKernels + 10 {
		get(i)
		get(0)
	}
	if get(maxKernels); len(k.known) != maxKernels || k.firstRuns != maxKernels+10 {
		t.Errorf("%d are kept of %d compiled", len(k.known), k.firstRuns)
	}
	if get(1); k.firstRuns != maxKernels+11 {
		t.Error("the stalest was kept")
	}
}
