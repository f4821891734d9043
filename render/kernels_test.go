package render

import (
	"slices"
	"testing"

	"karst/render/gpu"
	"karst/render/gputest"
	"karst/render/internal/grade"
	"karst/render/internal/wind"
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

func TestAnyAmountOfSwayLeavesTimestampsForThePicture(t *testing.T) {
	for _, c := range [...]struct{ chunks, bricks int }{{1, 0}, {300, 0}, {40, 512}, {1800, 170}, {30_000, 400}} {
		jobs := slices.Repeat([]wind.Job{{BrickCount: uint32(c.bricks)}}, c.chunks)
		room, batches, end := shareScratch(jobs), 0, uint32(0)
		for _, job := range jobs {
			if job.Scratch == 0 {
				batches, end = batches+1, 0
			}
			if job.Scratch < end || job.Scratch+job.BrickCount > room {
				t.Fatalf("%+v: a job begins at %d of %d, and the last ended at %d", c, job.Scratch, room, end)
			}
			end = job.Scratch + job.BrickCount
		}
		if room == 0 || 2*batches > gpu.MaxTimestamps/2 || batches > 1 && c.chunks*c.bricks <= mostLandedBricks {
			t.Errorf("%+v takes %d batches of %d bricks", c, batches, room)
		}
	}
}

// Otherwise a live picture would wait for a whole chain of kernels without that feature, and never use them.
func TestNoFeatureOfASampleIsTakenForOneOfTheScreen(t *testing.T) {
	for s := range stageCount {
		if both := stages[s].uses & showing; both != 0 && !slices.Contains([]stage{meterStage, lensStage, bloomStage, displayStage}, s) {
			t.Errorf("the %s pass uses %x", stages[s].name, uint64(both))
		}
	}
}
