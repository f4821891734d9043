package render

import (
	"slices"

	"karst/render/internal/mirror"
	"karst/shaders/feature"
)

// showing is the features of the passes between a picture and the screen. The others are those of a sample's chain, even if these use them too.
var showing = stages[displayStage].uses &^ (feature.Backdrop | feature.Round)

// passing is the features that a pass may gain or lose from one frame to the next, in the same scene at the same size.
const passing = feature.Moved | feature.Suspect | feature.Sharpened

// mirrorOf returns the mirror that a stage is bound to, if any.
func (r *Renderer) mirrorOf(s stage) *mirror.Mirror {
	switch {
	case stages[s].traces || s == swayStage:
		return r.mirror
	case s == displayStage:
		return r.marksMirror()
	}
	return nil
}

// A flexible kernel takes the switchable features from its push constants, as shaders/features.glsl has it.
var (
	flexibleStages = []stage{surfaceStage, directStage, causticStage, bounceStage, cacheStage, pathStage, deliverStage}
	switchable     = [...]feature.Set{feature.Sparse, feature.Thinned, feature.Cached, feature.Denoised, feature.Thrifty, feature.Caustics}
)

func switchesOf(f feature.Set) (bits uint32) {
	for bit, switched := range switchable {
		bits |= flag(f.Has(switched)) << bit
	}
	return bits
}

// lensless is the stages that need not be compiled again for a panorama, because they never ask where a pixel looks.
var lensless = []stage{ageStage, swayStage, shelterStage, directStage, bounceStage, cacheStage, pathStage, deliverStage, tallyStage, filterStage, keepStage, meterStage}

// variantOf returns the kernel of a pass that is given so many extra buffers.
func (r *Renderer) variantOf(p *pass, f feature.Set, extra int) variant {
	v := variant{stage: p.stage, features: f & stages[p.stage].uses, buffers: 1 + len(p.resources) + extra}
	if !slices.Contains(lensless, p.stage) {
		v.features |= f & feature.AllRound
	}
	if r.quality.flexible && slices.Contains(flexibleStages, p.stage) {
		for _, switched := range switchable {
			v.features &^= switched
		}
		if v.features |= feature.Flexible; p.stage == cacheStage {
			v.stage = pathStage // which then differs in nothing
		}
	}
	if m := r.mirrorOf(p.stage); m != nil {
		v.buffers += mirror.Bindings
		v.pages, v.pageShift = m.Constants()
	}
	return v
}

// appendEach appends a variant with each choice of some features that its stage uses.
func appendEach(variants []variant, v variant, optional feature.Set) []variant {
	optional &= stages[v.stage].uses
	for some, sure := optional, v.features&^optional; ; some = (some - 1) & optional {
		v.features = sure | some
		if variants = append(variants, v); some == 0 {
			return variants
		}
	}
}

// appendSample appends all that a sample may need, in a scene with some features.
func (r *Renderer) appendSample(variants []variant, f feature.Set, s *sample) []variant {
	chain := r.chain(s.recipe)
	for i := range chain {
		variants = appendEach(variants, r.variantOf(&chain[i], f|s.features, 0), passing&^feature.Moved.When(!s.first))
	}
	return variants
}

// appendShowing appends what it takes to show a picture, with each choice of the optional features.
func (r *Renderer) appendShowing(variants []variant, f, optional feature.Set) []variant {
	if r.grader.meter.on {
		variants = append(variants, r.variantOf(&meterPass, f, 0))
	}
	if f.Has(feature.LensBlur) {
		variants = append(variants, r.variantOf(&lensPass, f, 1))
	}
	if f.Has(feature.Bloomed) {
		variants = append(variants, r.variantOf(&bloomPass, f, 0))
	}
	return appendEach(variants, r.variantOf(&displayPass, f, 0), optional)
}

// appendForeseen appends what a live sample of a view would need, so many samples after a move of the camera.
func (r *Renderer) appendForeseen(variants []variant, view View, f feature.Set, at resolution, samples int) []variant {
	s := r.foresee(view, f, at, samples)
	return r.appendSample(variants, f, &s)
}

// appendThinned appends what a moving sample would need if it were thinned.
func (r *Renderer) appendThinned(variants []variant, view View, f feature.Set, at resolution) []variant {
	thin, may := r.thinnedForm(r.foresee(view, f, at, 0), view, f, at)
	if !may {
		return variants
	}
	return r.appendSample(variants, f, &thin)
}

func (r *Renderer) foresee(view View, f feature.Set, at resolution, samples int) sample {
	p, realView, features := r.progress, r.scene.View, r.features
	defer func() { r.progress, r.scene.View, r.features = p, realView, features }()
	at.scale = 1 // a smaller picture needs only some of the same
	r.progress = progress{shot: shot{resolution: at}, samples: samples, cacheUsable: true, historyUsable: true}
	r.progress.doubts.camera, r.scene.View, r.features = doubt{memoryOnMove, settling - samples}, view, f
	return r.nextSample(plan{live: true, denoise: true})
}

// askForSample has the kernels of the sample under way compiled side by side, for a caller that will wait for them.
func (r *Renderer) askForSample() {
	s := &r.progress.sample
	chain, f := r.chain(s.recipe), r.features|s.features
	isNew := func(p pass) bool {
		return !stages[p.stage].uses.Has(passing) && r.kernels.known[r.variantOf(&p, f, 0)] == nil
	}
	if !slices.ContainsFunc(chain, isNew) {
		return
	}
	// Only preparing a pass tells its passing features, and that changes the renderer.
	rehearsal, variants := *r, r.variants[:0]
	for i := range chain {
		exact, _ := rehearsal.prepare(&chain[i])
		variants = append(variants, r.variantOf(&chain[i], exact, 0))
	}
	r.variants = r.appendShowing(variants, r.features|r.sharpening(r.progress.shot), 0)
	r.kernels.ask(atOnce, r.variants...)
}

// A forecast is what the kernels that are asked for ahead depend on.
type forecast struct {
	features feature.Set
	view     View
	asked    resolution
	auto     bool
	pages    uint32
}

// askAhead has those kernels compiled that the scene will need, or may, with no change of look. The likeliest come first.
func (r *Renderer) askAhead() {
	f, view, at, quality := r.features, r.scene.View, r.standIn.resolution, r.scene.Look.Quality
	pages, pageShift := r.mirror.NextConstants()
	now := forecast{f, view, resolutionOf(quality), quality.Auto, pages}
	if r.quality.thrifty && r.touchedLately() {
		now = forecast{} // the cores are needed for drawing
	}
	if now == r.standIn.forecast {
		return
	}
	r.kernels.dropAhead()
	if r.standIn.forecast = now; now == (forecast{}) {
		return
	}
	list := r.appendForeseen(nil, view, f, at, 0)
	if r.wind.params.Sway > 0 {
		list = append(list, r.variantOf(&swayPass, 0, 0))
	}
	for i := range list {
		if r.mirrorOf(list[i].stage) == r.mirror {
			list[i].pages, list[i].pageShift = pages, pageShift
		}
	}
	list = r.appendThinned(list, view, f, fullResolution)
	for _, samples := range [...]int{0, 1, cachedSamples, denoisedSamples} {
		if samples < r.goal() {
			list = r.appendForeseen(list, view, f, fullResolution, samples)
		}
	}
	list = r.appendShowing(list, f, passing|feature.Cursor|feature.Aids)
	list = r.appendForeseen(list, view, f&^feature.Finest, at, 0)
	list = r.appendForeseen(list, view, f|feature.Lights.When(r.materials.glows), at, 0)
	if !r.quality.thrifty {
		list = r.appendForeseen(list, view, f^feature.Buried, at, 0)
		list = r.appendFlat(list, f)
		for _, g := range append(fullSized[1:len(fullSized):len(fullSized)], resolution{1, 1, 2, false}) {
			if quality.Auto {
				list = r.appendThinned(r.appendForeseen(list, view, f, g, 0), view, f, g)
			}
		}
	}
	r.kernels.ask(ahead, list...)
}
