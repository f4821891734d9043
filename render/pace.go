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
	filters       int           // rounds of the denoiser
	doubtSamples  int           // over which the light from before a change fades away
	cacheEntries  int           // the most
	thrifty       bool
	speed         float64 // against the stages' guesses
}

func qualityOf(device gpu.Info) quality {
	if device.Kind == gpu.Software {
		// With the interface, this gives ten frames a second.
		return quality{budget: 60 * time.Millisecond, samples: 12, samplesAFrame: maxSamplesAFrame, filters: 4, doubtSamples: 10, cacheEntries: 1 << 17, thrifty: true, speed: 1}
	}
	return gpuQuality
}

var gpuQuality = quality{budget: 11 * time.Millisecond, samples: 2048, samplesAFrame: maxSamplesAFrame, filters: 5, doubtSamples: 16, cacheEntries: 1 << 21, speed: 1000}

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

// A timer knows how long a stage takes.
type timer struct {
	perThread float64 // nanoseconds, smoothed
	total     time.Duration
	threads   int64
	runs      int
}

// timerMemory is the threads over which a timer forgets: a slice of a picture
// may be all sky, and must not be taken for the whole.
const timerMemory = 150_000

func (t *timer) add(spent time.Duration, threads int) {
	t.total, t.threads, t.runs = t.total+spent, t.threads+int64(threads), t.runs+1
	// Some drivers compile a kernel during its first run, which must not be taken for its speed.
	measured := min(float64(spent)/float64(threads), 3*t.perThread)
	if spent > 0 {
		t.perThread += (measured - t.perThread) * min(float64(threads)/timerMemory+0.05, 0.5)
	}
}

// sampleCost is the nanoseconds that one sample of the scene takes on a rung, with its display.
func (r *Renderer) sampleCost(at rung, k recipe) float64 {
	s := shot{rung: at, size: at.of(r.scene.Width, r.scene.Height)}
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

// A rung is a size at which the picture is made. A device that cannot keep up
// moves on a low one, and climbs to the full size once all is still.
type rung struct {
	scale   float64 // of the picture, against the scene's size
	upscale float64 // of the picture, against the rays
	sparse  int     // one pixel is lit in each square this wide
	coarse  bool    // shadows
}

var fullRung = rung{1, 1, 1, false}

// ladder is the rungs that keep the picture's full size, best first. Below them the picture itself shrinks.
var ladder = [...]rung{fullRung, {1, 1.5, 1, false}, {1, 2, 1, false}, {1, 2, 2, true}}

func rungOf(q look.Quality) rung {
	return rung{1, max(q.Scale, 1), 1 + int(flag(q.HalfLight)), q.CoarseShadows}
}

const (
	leastScale = 0.1
	// A rung is kept until the one that fits the budget is this far off, so that the picture does not pulse.
	scaleSlack = 0.1
	// Below this scale edges are worth more than light samples, and light goes sparser.
	sparserBelow = 0.45
	// Each step up at rest has this many times the width.
	climb = 2.5
	// A rung below the top takes this many samples, which the next one inherits.
	rungSamples = 4
	// restDelay is how long all must be still before a climb: longer than a pause between mouse events.
	restDelay = 200 * time.Millisecond
)

// movingRung returns the rung that the look asks for or, if it allows, the best below that which fits the budget.
func (r *Renderer) movingRung(budget time.Duration) rung {
	asked := rungOf(r.scene.Look.Quality)
	if !r.scene.Look.Quality.Auto {
		return asked
	}
	k := recipe{first: true}
	if r.scene.View.traced() {
		k = recipe{first: true, lit: true, cached: true, ages: true, denoised: true, filters: r.quality.filters}
	}
	k.outdoorRecipe = r.outdoorRecipe()
	room := 1 - 2*scaleSlack // a better rung than the last must fit with room to spare
	for _, g := range ladder {
		g = rung{1, max(g.upscale, asked.upscale), max(g.sparse, asked.sparse), g.coarse || asked.coarse}
		if g == r.moving {
			room = 1
		}
		if r.sampleCost(g, k) < room*float64(budget) {
			r.moving = g
			return g
		}
	}
	// Only the cache's cost does not go by area, and it is small.
	fit := func(sparse int) rung {
		g := rung{1, 1, sparse, false}
		g.scale = min(max(math.Sqrt(float64(budget)/r.sampleCost(g, k)), leastScale), 1-scaleSlack)
		return g
	}
	best := fit(2)
	if best.scale < sparserBelow {
		best = fit(3)
	}
	if best.sparse != r.moving.sparse || r.moving.scale == 1 || math.Abs(best.scale/r.moving.scale-1) > scaleSlack {
		r.moving = best
	}
	return r.moving
}

func (g rung) above() rung {
	if g.scale*climb > 0.8 {
		return fullRung
	}
	return rung{g.scale * climb, 1, 1, false}
}

func (g rung) features() feature.Set {
	return feature.Upscaled.When(g.upscale > 1) | feature.Sparse.When(g.sparse > 1) | feature.CoarseShadows.When(g.coarse)
}

// of returns the size of the picture of a scene.
func (g rung) of(width, height int) image.Point { return scaled(image.Pt(width, height), g.scale) }

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*by)), 1), max(int(math.Round(float64(size.Y)*by)), 1))
}
