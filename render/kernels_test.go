package render

import (
	"testing"

	"karst/render/gpu"
	"karst/render/gputest"
	"karst/render/internal/grade"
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

func TestALongChainLeavesTimestampsForTheDisplay(t *testing.T) {
	longest := recipe{lit: true, cached: true, ages: true, denoised: true, rims: true, cores: true, caustics: true, tallies: true, lightRays: 3, strides: gpuQuality.strides}
	longest.aovRecipe = aovRecipe{lightParts: true, guides: true}
	passes, c := len(longest.passes()), recorder{submission: new(submission)}
	for c.submission.spans = make([]span, passes); c.hasStampsFor(passes); {
		c.submission.spans = append(c.submission.spans, make([]span, passes)...)
	}
	if used := len(c.submission.spans) + 2*grade.BloomLevels + lensSteps + 4; used > gpu.MaxTimestamps || passes*maxSamplesAFrame < gpu.MaxTimestamps {
		t.Errorf("samples of %d passes take %d timestamps", passes, used)
	}
}
