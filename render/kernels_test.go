package render

import (
	"testing"

	"karst/render/gputest"
)

func TestOnlyTheKernelsInUseAreKept(t *testing.T) {
	k := kernels{device: gputest.Open(t), compiled: map[variant]*kernel{}}
	get := func(pages int) {
		if _, err := k.get(variant{stage: keepStage, pages: uint32(pages)}, 3); err != nil {
			t.Fatal(err)
		}
	}
	for i := range maxKernels + 10 {
		get(i)
		get(0)
	}
	if get(maxKernels); len(k.compiled) != maxKernels || k.compiles != maxKernels+10 {
		t.Errorf("%d are kept of %d compiled", len(k.compiled), k.compiles)
	}
	if get(1); k.compiles != maxKernels+11 {
		t.Error("the stalest was kept")
	}
}
