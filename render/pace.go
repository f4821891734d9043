package render

import (
	"math"
	"time"

	"karst/render/gpu"
)

// quality is what a kind of device can afford.
type quality struct {
	budget     time.Duration // of GPU time, for one frame
	samples    int           // at which the picture counts as converged
	filters    int           // rounds of the denoiser
	candidates uint32        // see CANDIDATES in shaders/light.comp
	speed      float64       // against the stages' guesses
}

func qualityOf(device gpu.Info) quality {
	if device.Kind == gpu.Software {
		// With the interface, this gives ten frames a second.
		return quality{budget: 60 * time.Millisecond, samples: 8, filters: 4, candidates: 4, speed: 1}
	}
	return quality{budget: 11 * time.Millisecond, samples: 1024, filters: 5, candidates: 8, speed: 1000}
}

// flatSamples is where a view with no light has converged: its edges are smooth by then.
const flatSamples = 8

// The picture fades from denoised to the plain mean between these sample counts.
const (
	fadeFrom = 128
	fadeTo   = 1024
)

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

// pixelCost is the nanoseconds that a pixel of a moving picture takes.
func (r *Renderer) pixelCost(sparse int) float64 {
	cost := func(s stage) float64 { return r.timers[s].perThread }
	common := cost(hitStage) + cost(resolveStage) + cost(displayStage)
	if r.scene.View != Lit {
		return common + cost(flatStage)
	}
	return common + cost(lightStage)/float64(sparse*sparse) + cost(accumulateStage) + float64(r.quality.filters)*cost(filterStage)
}

// A rung is a size at which the picture is made. A slow device moves on a low
// one, and climbs to the full size once all is still.
type rung struct {
	scale  float64 // of the full width
	sparse int     // one pixel is lit in each square this wide
}

var fullRung = rung{1, 1}

const (
	leastScale = 0.1
	// A rung is kept until the scale that fits the budget is this far off, so that the picture does not pulse.
	scaleSlack = 0.1
	// Below these scales edges are worth more than light samples, and light goes sparse.
	sparseBelow  = 0.7
	sparserBelow = 0.45
	// Each step up at rest has this many times the width.
	climb = 2.5
	// A rung below the top takes this many samples, which the next one inherits.
	rungSamples = 4
	// restDelay is how long all must be still before a climb: longer than a pause between mouse events.
	restDelay = 200 * time.Millisecond
)

// movingRung returns the best rung that fits the frame's budget.
func (r *Renderer) movingRung() rung {
	if r.fullSize {
		return fullRung
	}
	scale := func(sparse int) float64 {
		return math.Sqrt(float64(r.quality.budget) / (r.pixelCost(sparse) * float64(r.scene.Width*r.scene.Height)))
	}
	best := rung{scale(1), 1}
	if r.scene.View == Lit && best.scale < sparseBelow {
		if best = (rung{scale(2), 2}); best.scale < sparserBelow {
			best = rung{scale(3), 3}
		}
	}
	if best.scale = min(max(best.scale, leastScale), 1); best.scale > 1-scaleSlack {
		best.scale = 1
	}
	if best.sparse != r.moving.sparse || best.scale == 1 || math.Abs(best.scale/r.moving.scale-1) > scaleSlack {
		r.moving = best
	}
	return r.moving
}

func (g rung) above() rung {
	if g.scale*climb > 0.8 {
		return fullRung
	}
	return rung{g.scale * climb, 1}
}

func (g rung) of(pixels int) int { return max(int(math.Round(float64(pixels)*g.scale)), 1) }
