package render

import (
	"image"
	"math"
	"slices"
	"time"

	"karst/shaders/feature"
)

// A standIn is how a live picture goes on while its kernels compile. It is drawn with the features that it last
// had, if those can do no harm. Otherwise it stays as it is until the camera moves, and then is the draft view.
type standIn struct {
	frame      urgency
	features   feature.Set // the last that had their kernels
	view       View        // of those
	resolution resolution  // the last moving one that had
	forecast   forecast

	wrong   feature.Set // the features by which the picture is not the scene's
	waiting bool        // the last frame lacked a kernel
	stuck   bool        // and so could not go on
	since   time.Time   // when the wait began
	flatFor []*kernel   // the draft view is shown until these are ready
}

const (
	// unseen features change nothing in a scene that has no use for them.
	unseen = feature.Buried | feature.Lights | feature.Lamps | feature.Areas | feature.Shine | feature.Glass | feature.Water | feature.Currents | feature.Optics | feature.Subsurface
	// harmless ones may outlast a look: they read no buffer or setting that goes with it. The two bits are the tone curve's.
	harmless = unseen | feature.Windy | feature.Headlamp | feature.Contour | feature.Stylised | feature.Aids | feature.Dithered | 3<<feature.FirstGradeBit
	// flatFeatures are those that the draft view keeps while it stands in.
	flatFeatures = feature.AllRound | feature.Round | feature.Distant | feature.Buried | feature.Cut | feature.Thrifty | feature.Cursor | feature.Aids | feature.Marked | feature.Dithered
)

// kernelGrace is how long a picture waits before anything is said or shown in its place. Cached kernels are ready by then.
const kernelGrace = 150 * time.Millisecond

func (s *standIn) flat() bool    { return s.flatFor != nil }
func (s *standIn) showing() bool { return s.flat() || s.wrong != 0 }
func (s *standIn) overdue() bool {
	return (s.stuck || s.showing()) && time.Since(s.since) > kernelGrace
}

// wrongLight reports whether the samples so far will be thrown away.
func (s *standIn) wrongLight() bool { return s.wrong&^showing != 0 }

// begin starts a live frame, and returns the view to draw.
func (s *standIn) begin(view View) View {
	if s.frame++; !s.waiting {
		s.since = time.Now()
	}
	if !slices.ContainsFunc(s.flatFor, func(k *kernel) bool { return !k.ready() }) {
		s.flatFor = nil
		return view
	}
	return Draft
}

func (r *Renderer) inBackground(plan plan) bool { return r.options.Background && plan.live }

// need reports whether some kernels are ready, and asks for them if not.
func (r *Renderer) need(u urgency, variants []variant) bool {
	if r.variants = variants; r.kernels.has(variants) {
		return true
	}
	r.kernels.ask(u, variants...)
	r.standIn.waiting, r.standIn.stuck = true, true
	return false
}

func (r *Renderer) appendFlat(variants []variant, f feature.Set) []variant {
	f &= flatFeatures
	return appendEach(r.appendForeseen(variants, Draft, f, fullResolution, 0), r.variantOf(&displayPass, f, 0), passing|feature.Cursor)
}

// readyResolution returns a moving resolution if it has its kernels. Until then it is one like the last that had.
func (r *Renderer) readyResolution(g resolution, plan plan) resolution {
	s := &r.standIn
	if s.flat() && g.features() != 0 {
		g = r.shrunk(1, plan.budget)
		g.scale = math.Ceil(g.scale/scaleSlack) * scaleSlack // in steps, so that it does not pulse
		return g
	}
	if !r.inBackground(plan) || s.flat() || s.resolution.scale == 0 || g.features() == s.resolution.features() || s.view != r.scene.View {
		return g
	}
	r.variants = r.appendForeseen(r.variants[:0], s.view, s.features, g, 0)
	if r.kernels.has(r.variants) {
		return g
	}
	if r.kernels.ask(max(s.frame, 2)-1, r.variants...); s.resolution.features() == 0 {
		return r.shrunk(1, plan.budget)
	}
	return s.resolution
}

// chooseKernels leaves r.features as some that can be drawn without waiting, and reports whether there are any.
func (r *Renderer) chooseKernels(plan plan) bool {
	s, p, want := &r.standIn, &r.progress, r.features
	if !r.inBackground(plan) {
		return true
	}
	if s.waiting, s.stuck = s.flat(), false; s.flat() {
		r.features &= flatFeatures
		return r.need(forStandIn, r.appendShowing(r.variants[:0], r.features, passing))
	}
	want |= feature.Lights.When(!p.begun() && r.materials.glows) // which the first chunks are about to bring
	if s.frame == 1 {
		r.kernels.ask(forStandIn, r.appendFlat(nil, want)...) // before the slow ones have taken every core
	}
	lit, canLight := r.settle(want&^showing, s.features&^showing, func(f feature.Set) []variant {
		return r.appendForeseen(r.variants[:0], r.scene.View, f, p.shot.resolution, 0)
	})
	shown, canShow := r.settle(want&showing, s.features&showing, func(f feature.Set) []variant {
		return r.appendShowing(r.variants[:0], f|want&^showing, passing)
	})
	if r.features = lit | shown; !canLight || !canShow {
		r.considerFlat(want)
		return canShow && p.begun() && s.view == r.scene.View
	}
	return r.adopt(want)
}

// settle returns the features that are wanted if their kernels are ready, or else the last if those will do.
func (r *Renderer) settle(want, last feature.Set, kernelsOf func(feature.Set) []variant) (_ feature.Set, ok bool) {
	if r.need(r.standIn.frame, kernelsOf(want)) {
		return want, true
	}
	if last&^want&^harmless == 0 && !(last ^ want).Has(feature.XRay|feature.Debug|feature.Round) && r.kernels.has(kernelsOf(last)) {
		return last, true
	}
	return want, false
}

// considerFlat turns to the draft view once there has been no true picture for a while.
func (r *Renderer) considerFlat(want feature.Set) {
	s, p := &r.standIn, &r.progress
	if p.begun() && p.shot.lens == p.shown.lens && p.edited.Empty() && s.view == r.scene.View || !s.overdue() {
		return
	}
	for _, v := range r.appendShowing(r.appendForeseen(nil, r.scene.View, want, p.shot.resolution, 0), want, passing) {
		if asked := r.kernels.known[v]; asked != nil {
			s.flatFor = append(s.flatFor, asked)
		}
	}
	s.features, s.view, s.resolution, s.wrong = want, r.scene.View, p.shot.resolution, 0
}

// adopt notes that r.features can be drawn, and puts right what was drawn in place of those that are wanted.
func (r *Renderer) adopt(want feature.Set) (draw bool) {
	s, p, g := &r.standIn, &r.progress, &r.grader
	wrong := (want&^r.features | r.features&^want&^unseen) &^ feature.Finest
	mended := s.wrong &^ wrong
	s.stuck = false
	if s.features, s.view, s.wrong = r.features, r.scene.View, wrong; p.atOnce {
		s.resolution = p.shot.resolution
	}
	if mended&^showing != 0 {
		p.shot.size, p.samples, s.waiting = image.Point{}, 0, true // so the next frame starts from nothing
		return false
	}
	if mended != 0 {
		p.redraw, g.bloomStale, g.lensStale = image.Rectangle{Max: p.shown.size}, true, true
	}
	if !s.waiting {
		r.askAhead()
	}
	return true
}

// canTake reports whether the sample under way can be recorded. For a caller that waits for kernels it always can.
func (r *Renderer) canTake(plan plan) bool {
	s, p := &r.standIn, &r.progress
	if !r.inBackground(plan) {
		r.askForSample()
		return true
	}
	r.variants = r.appendSample(r.variants[:0], r.features, &p.sample)
	switch {
	case s.flat():
		return r.need(forStandIn, r.variants)
	case s.wrongLight():
		return p.samples < resolutionSamples && r.kernels.has(r.variants)
	}
	return r.need(s.frame, r.variants)
}
