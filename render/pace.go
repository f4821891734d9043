package render

import (
	"cmp"
	"image"
	"math"
	"time"

	"karst/render/gpu"
	"karst/render/look"
	"karst/shaders/feature"
)

// quality is what a kind of device can afford.
type quality struct {
	budget        time.Duration // of GPU time, for one frame
	samples       int           // at which the picture counts as converged
	samplesAFrame int           // the most
	strides       strides
	doubtSamples  int     // over which the light from before a change fades away
	cacheEntries  int     // the most
	mostRefresh   float32 // the share of paths that refresh the cache, in the smallest picture
	thrifty       bool
	flexible      bool          // kernels are slow to compile, so each serves more kinds of sample
	job           time.Duration // the most GPU time, at worst, that the driver is given in one piece
}

func qualityOf(device gpu.Info) quality {
	if device.Kind == gpu.Software {
		// With the interface, this gives ten frames a second.
		return quality{budget: 60 * time.Millisecond, samples: 12, samplesAFrame: maxSamplesAFrame, strides: strides{1, 2, 4, 8}, doubtSamples: 10, cacheEntries: 1 << 17, mostRefresh: 0.25, thrifty: true, flexible: true, job: 120 * time.Millisecond}
	}
	return gpuQuality
}

// gpuJob lets a scene turn fifty times dearer than was feared before a job takes 250 ms, which is an eighth of Windows' watchdog.
const gpuJob = 5 * time.Millisecond

var gpuQuality = quality{budget: 11 * time.Millisecond, samples: 2048, samplesAFrame: maxSamplesAFrame, strides: strides{1, 2, 4, 8, 16}, doubtSamples: 16, cacheEntries: 1 << 21, mostRefresh: 0.5, job: gpuJob}

// budgetFor returns the GPU time of one live frame.
func (q quality) budgetFor(l look.Quality) time.Duration {
	return cmp.Or(time.Duration(l.FrameMs*float64(time.Millisecond)), q.budget)
}

// Samples at rest.
const (
	flatSamples     = 8   // a view with no light has converged: its edges are smooth
	cachedSamples   = 32  // paths stop ending in the cache
	denoisedSamples = 384 // the denoiser stops: a plain sample no longer makes the picture shimmer
)

func (r *Renderer) goal() int {
	samples := cmp.Or(int(r.scene.Look.Quality.Samples), r.quality.samples)
	switch view := r.scene.View; {
	case !view.traced():
		return min(flatSamples, max(samples/3, 1))
	case view.ofDenoiser():
		return min(cachedSamples, samples)
	}
	return samples
}

// sampleCost is the nanoseconds that one sample of the scene takes at a resolution, with its display.
func (r *Renderer) sampleCost(at resolution, k recipe) float64 {
	s := k.lights(shot{resolution: at, size: at.of(r.scene.Width, r.scene.Height)})
	cost := func(stage stage) float64 {
		threads := r.threadsOf(stages[stage].grid, s)
		return r.timers[stage].perThread * float64(threads.X*threads.Y)
	}
	sum := cost(displayStage) + r.gradeCost(s.size)
	for _, pass := range r.chain(k) {
		sum += cost(pass.stage)
	}
	return sum
}

// A resolution is a size at which the picture is made. A device that cannot keep up
// moves at a low one, and climbs to the full size once all is still.
type resolution struct {
	scale   float64 // of the picture, against the scene's size
	upscale float64 // of the picture, against the rays
	sparse  int     // one pixel is lit in each square this wide
	coarse  bool    // shadows
}

var fullResolution = resolution{1, 1, 1, false}

// fullSized is the resolutions that keep the picture's full size, best first. Below them the picture itself shrinks.
var fullSized = [...]resolution{fullResolution, {1, 1.5, 1, false}, {1, 2, 1, false}, {1, 2, 2, true}}

func resolutionOf(q look.Quality) resolution {
	return resolution{1, max(q.Scale, 1), 1 + int(flag(q.HalfLight)), q.CoarseShadows}
}

const (
	leastScale = 0.1
	// A resolution is kept until the one that fits the budget is this far off, so that the picture does not pulse.
	scaleSlack = 0.1
	// Below this scale edges are worth more than light samples, and light goes sparser.
	sparserBelow = 0.45
	// Each step up at rest has this many times the width.
	climb = 2.5
	// A resolution below the top takes this many samples, which the next one inherits.
	resolutionSamples = 4
	// restDelay is how long all must be still before a climb: longer than a pause between mouse events.
	restDelay = 200 * time.Millisecond
)

// movingResolution returns the resolution that the look asks for or, if it allows, the best below that which fits the budget.
func (r *Renderer) movingResolution(budget time.Duration) resolution {
	asked := resolutionOf(r.scene.Look.Quality)
	if !r.scene.Look.Quality.Auto {
		return asked
	}
	if r.timers[hitStage].widest == 0 {
		return r.shrunk(1, budget) // a GPU that is yet to be timed may never need the kernels of another resolution
	}
	k := r.movingRecipe()
	room := 1 - 2*scaleSlack // a better resolution than the last must fit with room to spare
	for _, g := range fullSized {
		g = resolution{1, max(g.upscale, asked.upscale), max(g.sparse, asked.sparse), g.coarse || asked.coarse}
		if g == r.moving {
			room = 1
		}
		if r.sampleCost(g, k) < room*float64(budget) {
			r.moving = g
			return g
		}
	}
	best := r.shrunk(2, budget)
	if best.scale < sparserBelow {
		best = r.shrunk(3, budget)
	}
	best.scale = min(best.scale, 1-scaleSlack)
	if best.sparse != r.moving.sparse || r.moving.scale == 1 || math.Abs(best.scale/r.moving.scale-1) > scaleSlack {
		r.moving = best
	}
	return r.moving
}

func (r *Renderer) movingRecipe() recipe {
	k := recipe{first: true}
	if r.scene.View.traced() {
		k = recipe{first: true, lit: true, cached: true, ages: true, denoised: true, lightRays: 1, strides: r.quality.strides}
		if r.mayThin(r.scene.View, r.progress.doubts.memory()) {
			k = k.thinnedFor(r.features)
		}
	}
	k.outdoorRecipe = r.outdoorRecipe()
	return k
}

// shrunk returns the largest picture that fits the budget. Only the cache's cost does not go by area, and it is small.
func (r *Renderer) shrunk(sparse int, budget time.Duration) resolution {
	g := resolution{1, 1, sparse, false}
	g.scale = min(max(math.Sqrt(float64(budget)/r.sampleCost(g, r.movingRecipe())), leastScale), 1)
	return g
}

// outdoes reports whether g is so much better than the resolution in use that the picture should go there without waiting for rest.
func (g resolution) outdoes(at resolution) bool {
	return g != at && (g == fullResolution || g.scale/g.upscale > (1+2*scaleSlack)*at.scale/at.upscale)
}

func (r *Renderer) touchedLately() bool { return time.Since(r.progress.touched) < restDelay }

func (g resolution) above() resolution {
	if g.scale*climb > 0.8 {
		return fullResolution
	}
	return resolution{g.scale * climb, 1, 1, false}
}

func (g resolution) features() feature.Set {
	return feature.Upscaled.When(g.upscale > 1) | feature.Sparse.When(g.sparse > 1) | feature.CoarseShadows.When(g.coarse)
}

// of returns the size of the picture of a scene.
func (g resolution) of(width, height int) image.Point {
	return scaled(image.Pt(width, height), g.scale)
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*by)), 1), max(int(math.Round(float64(size.Y)*by)), 1))
}
