package render

import (
	"image"

	"karst/shaders/feature"
	"karst/world"
)

// maxSamplesAFrame keeps the window live on a fast device.
const maxSamplesAFrame = 8

// A sample is how the next one is to be taken. It holds until that is finished, however many frames it takes.
type sample struct {
	recipe
	memory
	repeatable bool
	tallyShare float32     // of their rays that the lights' tallies keep
	features   feature.Set // beside the scene's

	occlusionReach float32 // voxels
}

// nextSample goes through three stages at rest: paths end in the cache; they are followed
// to their ends but still denoised; and then they join the picture as they are.
func (r *Renderer) nextSample(plan plan) sample {
	p, view := &r.progress, r.scene.View
	s := sample{memory: p.doubts.memory(), recipe: recipe{first: p.samples == 0, lit: view.traced()}}
	s.outdoorRecipe = r.outdoorRecipe()
	s.farRecipe = r.farRecipe()
	s.aovRecipe, s.occlusionReach = plan.aovRecipe(), float32(plan.aovs.Occlusion)
	resting := p.shot.resolution == fullResolution && !view.ofDenoiser()
	s.denoised = view.ofDenoiser() || s.lit && plan.denoise && (!resting || p.samples < denoisedSamples)
	s.repeatable = plan.repeatable
	s.cached = s.denoised && (!s.repeatable || view.ofDenoiser()) && (!resting || p.samples < cachedSamples)
	s.tallies, s.blank, s.tallyShare = s.lit && r.features.Has(feature.Lights), !p.talliesUsable, max(s.cache, leastTallyShare)
	if s.repeatable {
		s.tallyShare = 0 // which tallies share a slot follows the order in which chunks arrived
	}
	if !p.cacheUsable {
		s.cache = 0
	}
	if !p.historyUsable {
		s.light = 0
	}
	s.ages = s.cached && s.cache < 1
	if s.denoised && !view.ofDenoiser() {
		s.strides = r.quality.strides
	}
	// A device that cannot afford the full size cannot afford to follow the picture either.
	if view.ofDenoiser() || s.first && (p.shot.resolution.scale < 1 && !s.fading || p.shown.size != p.shot.size) {
		s.picture = 0
	}
	s.reproject = s.first && s.picture > 0 && !s.fading
	s.rims = s.denoised && resting && (!s.first || !plan.live) && r.features.Has(feature.Lights)
	s.briefly = s.cached && p.cacheUsable && r.quality.thrifty
	s.cores = s.lit && r.materials.glows && r.scene.Look.Surface.Core > 0
	caustics := r.causticsOf(s.first && (plan.denoise || plan.hasty))
	s.caustics = s.lit && caustics != 0 && r.features.Has(feature.Sun|feature.Lamps)
	s.lightRays = r.lightRaysOf(&s, resting)
	if (s.light == 0 || p.lightAge < youngAirFrames) && s.tallies && r.features.Has(foggy) && !r.quality.thrifty {
		s.airSamples = youngAirSamples
	}
	s.features = feature.Cached.When(s.cached) | feature.Denoised.When(s.denoised) | p.shot.resolution.features() | caustics
	return s
}

// leastTallyShare is what is kept when all is forgotten: next to nothing, since none would clear this sample's rays too.
const leastTallyShare = 0.01

// lightRaysOf gives a resting picture more shadow rays where glow and lamps are all its light. They are most of its noise, and a small part of its time.
func (r *Renderer) lightRaysOf(s *sample, resting bool) int {
	switch {
	case s.first || !resting || !s.tallies || r.features.Has(feature.Sun) || r.quality.thrifty:
		return 1
	case s.cached:
		return 3
	}
	return 2
}

// work records passes until the frame's budget is spent. A sample that does not
// fit is taken a few rows at a time, so that the window stays live on a slow device.
func (r *Renderer) work(plan plan) {
	p := &r.progress
	left, taken, checked := float64(plan.budget), 0, false
	if !p.begun() && !p.underWay() {
		r.clearCounters()
	}
	for left > 0 && r.wantsSample(plan) {
		if !p.underWay() {
			if p.sample = r.thin(r.nextSample(plan), plan); p.sample.picture == 0 {
				p.jitters = 0
			}
			if p.sample.light == 0 {
				p.lightAge = 0
			}
		}
		if (!p.underWay() || !checked) && !r.canTake(plan) {
			break
		}
		checked = true
		chain := r.chain(p.sample.recipe)
		if !r.slice(&chain[p.pass], &left) {
			break
		}
		if p.pass++; p.pass < len(chain) {
			continue
		}
		taken++
		if p.endSample(); taken == r.quality.samplesAFrame || !r.recorder.hasStampsFor(len(chain)) || plan.repeatable && p.betweenRounds() || plan.live && (p.samples == 1 || p.sample.fading || left < r.sampleCost(p.shot.resolution, p.sample.recipe)) {
			break
		}
	}
	r.display(taken > 0)
}

func (r *Renderer) chain(k recipe) []pass {
	chain, known := r.chains[k]
	if !known {
		chain = k.passes()
		r.chains[k] = chain
	}
	return chain
}

func (p *progress) endSample() {
	p.samples, p.pass, p.row, p.seed, p.jitters = p.samples+1, 0, 0, p.seed+1, p.jitters+1
	p.lightAge++
	p.shown, p.edited, p.redraw = p.shot, world.Box{}, image.Rectangle{Max: p.shot.size}
	// Plain samples leave the last denoised history alone, ready for when the camera moves again.
	p.historySide ^= int(flag(p.sample.denoised))
	p.cacheUsable, p.talliesUsable = p.cacheUsable || p.sample.cached, p.talliesUsable || p.sample.tallies
	p.historyUsable = p.sample.denoised || p.historyUsable && !p.sample.first
	p.doubts.endSample()
}

// prepare sets the push constants for a pass of the sample under way, and returns its features and its threads.
func (r *Renderer) prepare(pass *pass) (f feature.Set, threads image.Point) {
	p := &r.progress
	s, size, shot := &p.sample, p.shot.traced(), p.sample.lights(p.shot)
	f = r.features | s.features | feature.Moved.When(s.first)
	threads = r.threadsOf(stages[pass.stage].grid, shot)
	if g := stages[pass.stage].grid; g != litGrid && g != queueGrid && g != airGrid {
		size = threads
	}
	r.push = shot.push(size)
	r.push.samples, r.push.seed, r.push.jitter = uint32(p.samples), p.seed, jitter(p.jitters)
	if r.scene.View == Depth {
		r.push.jitter = [2]float32{} // the mean of two depths is where nothing is
	}
	switch pass.stage {
	case aovGuidesStage, aovGatherStage:
		r.push.share, r.push.memory = p.weight(), s.occlusionReach
	case ageStage:
		r.push.memory = s.cache
	case tallyStage:
		r.push.memory = s.tallyShare * float32(flag(pass.stride != clearing))
	case composeStage:
		r.push.memory = float32(flag(!s.first))
	case directStage, cacheStage, pathStage:
		// The last frame's light at the same pixel says what is too faint to matter.
		// Its draw is by workgroup, and the queue puts a path in any.
		r.push.memory = s.light * float32(flag(s.denoised && p.shown.traced() == size && (!s.repeatable || pass.stage == directStage)))
	case bounceStage:
		r.push.share = leastRefresh
		if p.shot.resolution.scale == 1 {
			r.push.share = min(max(refreshPaths/float32(area(threads)), leastRefresh), r.quality.mostRefresh)
		}
		if !s.first && !r.quality.thrifty {
			r.push.share = max(r.push.share, restingRefresh)
		}
	case fogStage:
		r.push.memory = r.airMemory(s)
	case fogFilterStage:
		r.sky.airUsable = true
	case temporalStage:
		r.push.share = float32(flag(s.stirred))
		r.push.memory, r.push.bounceMemory, f = min(s.light, maxCount), min(s.bounce, p.youngBounce()), f|feature.Suspect.When(s.shadowsMoved && s.light > 0)
	case resolveStage:
		r.push.share, r.push.bounceMemory = p.weight(), float32(flag(s.stirred && s.denoised))
		r.push.memory, f = s.picture, f&^feature.Moved|feature.Moved.When(s.reproject)|feature.Suspect.When(s.picture > 0 && s.picture < forever && !s.fading)
	}
	return f, threads
}

// youngBounce returns the samples of bounce light that a history may keep. While the cache fills, the later ones are the better.
func (p *progress) youngBounce() float32 {
	if p.lightAge >= cachedSamples {
		return forever
	}
	return 0.6*float32(p.lightAge) + 1
}

// rampSamples is how many of a denoised picture's first samples count for less, as their light is the noisiest and the most blurred.
const rampSamples = 8

// weight returns that of the sample under way.
func (p *progress) weight() float32 {
	if s := &p.sample; s.denoised && p.jitters == p.samples && (s.picture == 0 || s.picture == forever) {
		return min(float32(p.samples+1)/rampSamples, 1)
	}
	return 1
}

// One path in twenty refreshes the cache, and more in a small picture: its cache would stay noisy. At rest there is time for many more.
const (
	restingRefresh = 0.25
	leastRefresh   = 0.05
	refreshPaths   = 8192
)

// ticketsAThread is the most paths that one takes from the queue, on a device with no GPU.
const ticketsAThread = 6

// maxCount is the most samples that a texel of history can count, less the one being added.
const maxCount = 254

func (r *Renderer) threadsOf(g grid, s shot) image.Point {
	switch g {
	case litGrid:
		return s.traced().Add(image.Pt(s.resolution.sparse-1, s.resolution.sparse-1)).Div(s.resolution.sparse)
	case queueGrid:
		threads := r.threadsOf(litGrid, s)
		// Lavapipe allows a thread's loops only so many turns in all, and a path through a cloud may need them.
		if r.quality.thrifty && !r.features.Has(feature.Optics) && r.scene.Look.Light.Bounces <= ticketsAThread {
			threads.X = (threads.X + ticketsAThread - 1) / ticketsAThread
		}
		return threads
	case airGrid:
		return airCellsOf(s.traced())
	case groupGrid:
		return s.traced().Add(image.Pt(groupEdge-1, groupEdge-1)).Div(groupEdge)
	case shownGrid:
		return s.size
	case skylineGrid:
		return image.Pt(skylineColumns*groupEdge, groupEdge)
	case cacheGrid:
		return image.Pt(cacheWidth, r.targets.cacheRows)
	}
	return s.traced()
}

// slice records the rows of a pass that the budget allows, and reports whether that finished it.
func (r *Renderer) slice(pass *pass, left *float64) bool {
	p := &r.progress
	f, threads := r.prepare(pass)
	rowCost := r.timers[pass.stage].perThread * float64(threads.X)
	rows := threads.Y - p.row
	// The picture is written whole, because the overlay may be drawn from it at any time.
	if !p.atOnce && pass.stage != resolveStage && float64(rows)*rowCost > *left {
		rows = min(rows, max(int(*left/rowCost)/groupEdge, 1)*groupEdge)
	}
	r.dispatch(pass, f, p.shot, image.Rect(0, p.row, threads.X, p.row+rows))
	if !p.atOnce {
		*left -= float64(rows) * rowCost
	}
	if p.row += rows; p.row < threads.Y {
		return false
	}
	p.row = 0
	return true
}
