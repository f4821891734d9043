package render

import (
	"errors"
	"image"

	"karst/render/gpu"
	"karst/render/internal/grade"
	"karst/render/internal/mirror"
	"karst/shaders/feature"
)

// grading is what the display depends on: the grade's bits, without the thin lens.
const grading = feature.ThinLens - 1<<feature.FirstGradeBit

// gradeParams is GradeParams in shaders/grade_params.glsl.
type gradeParams struct {
	grade.Params
	elapsed          float32
	toBright, toDark float32
	sharpen          float32
	focusParams
}

// grader is what a renderer keeps in order to show its picture. It outlives restarts of the picture.
type grader struct {
	params     grade.Params
	lut        asset[grade.LUT]
	meter      lightMeter
	lens       feature.Set // LensBlur, ThinLens or neither
	lensStale  bool
	bloomStale bool
}

// exposed reports whether a view shows light, and so is graded.
func (v View) exposed() bool { return v == Lit || v >= Direct && v <= Cache }

// noticeGrade prepares the scene's grade, and has the screen made again from the same picture if it has changed.
func (r *Renderer) noticeGrade(old *Scene, plan plan) error {
	s, g, p := &r.scene, &r.grader, &r.progress
	newLUT := g.lut.sync(&r.assets, s.Look.Grade.LUT, grade.DecodeCube)
	regraded := newLUT || s.Look.Exposure != old.Look.Exposure || s.Look.Grade != old.Look.Grade || s.Look.Backdrop != old.Look.Backdrop || s.View != old.View ||
		s.Width != old.Width || s.Height != old.Height || s.Camera.Panorama != old.Camera.Panorama
	if regraded {
		g.params, g.bloomStale = grade.NewParams(&s.Look, g.lut.value, image.Pt(s.Width, s.Height)), true
		if s.Camera.Panorama {
			g.params.Steps &^= grade.Vignetted // it has no corners
		}
		if !s.View.exposed() {
			g.params.Steps &= grade.Dithered
		}
	}
	if lens := lensOf(s, plan); lens != g.lens || s.Look.Focus != old.Look.Focus {
		g.lens, g.lensStale, regraded = lens, true, true
	}
	regraded = regraded || s.Scopes != old.Scopes || s.Look.Quality.Sharpen != old.Look.Quality.Sharpen
	if g.meter.notice(s, old, regraded); regraded || g.meter.due {
		p.redraw = image.Rectangle{Max: p.shown.size}
	}
	return r.fitGrade(newLUT)
}

// fitGrade gives each of the grade's buffers the size that is needed now.
func (r *Renderer) fitGrade(newLUT bool) error {
	g := &r.grader
	var table []byte
	var pyramid int64
	if g.lut.value != nil {
		table = mirror.Bytes(g.lut.value.Entries)
	}
	if g.params.Steps.Has(grade.Bloomed) {
		pyramid = bloomCellBytes * int64(r.bloomThreads(r.largestPicture()))
	}
	lutLost, lutErr := r.targets.resize(lutEntries, "LUT", int64(len(table)))
	bloomLost, bloomErr := r.targets.resize(bloomPyramid, "bloom", pyramid)
	lensLost, lensErr := r.targets.resize(lensCells, "lens blur", r.lensBytes())
	g.bloomStale, g.lensStale = g.bloomStale || bloomLost, g.lensStale || lensLost
	if lutErr == nil && (newLUT || lutLost) {
		r.mirror.Staging.Write(r.targets.buffers[lutEntries], 0, table)
	}
	return errors.Join(lutErr, bloomErr, lensErr)
}

// resize replaces a buffer that is too small or far too large, and reports whether it did.
func (t *targets) resize(r resource, label string, bytes int64) (lost bool, err error) {
	bytes = max(bytes, 16) // a kernel must be given a buffer even for what is compiled out of it
	if held := t.buffers[r].Size(); bytes <= held && 2*bytes > held {
		return false, nil
	}
	fresh, err := t.device.NewBuffer(gpu.BufferDesc{Label: label, Bytes: bytes})
	if err != nil {
		return false, err
	}
	t.buffers[r].Release()
	t.buffers[r] = fresh
	return true, nil
}

// largestPicture covers the scene's picture and the one on the screen, which differ while the window is resized.
func (r *Renderer) largestPicture() image.Point {
	shown := r.progress.shown.size
	return image.Pt(max(shown.X, r.scene.Width), max(shown.Y, r.scene.Height))
}

// setGrade fills in the frame's grade, and returns its features.
func (r *Renderer) setGrade(plan plan) feature.Set {
	s, g := &r.scene, &r.grader
	r.params.grade = gradeParams{
		Params: g.params, elapsed: g.meter.begin(plan), toBright: float32(s.Look.Exposure.ToBright), toDark: float32(s.Look.Exposure.ToDark),
		sharpen: float32(s.Look.Quality.Sharpen), focusParams: focusOf(s),
	}
	r.params.grade.FalseColour, r.params.grade.Clipping = flag(s.Scopes.FalseColour), flag(s.Scopes.Clipping)
	scopes := feature.Scoped.When(s.Scopes.FalseColour || s.Scopes.Clipping)
	return feature.Set(g.params.Steps)<<feature.FirstGradeBit | scopes.When(s.View.exposed()) | g.lens | feature.AllRound.When(s.Camera.Panorama)
}

var (
	bloomPass   = newPass(bloomStage, reads(picture), reads(lensCells), writes(bloomPyramid))
	displayPass = newPass(displayStage, reads(materials), reads(picture), reads(guideHits), reads(meter),
		reads(lensCells), reads(bloomPyramid), reads(lutEntries), writes(screen), reads(behind))
)

// display draws the part of the screen that is out of date.
func (r *Renderer) display(sampled bool) {
	p, g := &r.progress, &r.grader
	if p.redraw.Empty() {
		return
	}
	r.push = p.shown.push(p.shown.size)
	if g.meter.on && (sampled || g.meter.due) {
		r.runMeter()
	}
	if r.features.Has(feature.LensBlur) && (sampled || g.lensStale) {
		r.blurByDepth()
	}
	if r.features.Has(feature.Bloomed) && (sampled || g.lensStale || g.bloomStale) {
		r.bloom()
	}
	g.lensStale, g.bloomStale = false, false
	r.dispatch(&displayPass, r.features|r.sharpening(p.shown), p.shown, p.redraw)
	r.recorder.order(1<<screen, 0)
	r.recorder.cmd.CopyToImage(r.targets.buffers[screen], r.targets.image, p.shown.size.X, p.shown.size.Y)
	p.redraw = image.Rectangle{}
}

// sharpening is for a picture that its last sample has left soft.
func (r *Renderer) sharpening(s shot) feature.Set {
	return feature.Sharpened.When((s.resolution.upscale > 1 || r.progress.sample.reproject) && r.params.grade.sharpen > 0)
}

// runStep dispatches one step of a shader that has several, over the picture on the screen.
func (r *Renderer) runStep(p pass, step int, threads image.Point, extra ...*gpu.Buffer) {
	p.stride = step
	r.dispatch(&p, r.features, r.progress.shown, image.Rectangle{Max: threads}, extra...)
}

const bloomCellBytes = 4

// bloom takes the picture's light down the pyramid, and its glow back up.
func (r *Renderer) bloom() {
	finest, params := grade.FinestLevel(r.progress.shown.size), &r.grader.params
	for level := finest; level >= 0; level-- {
		r.runStep(bloomPass, 2*level, params.Cells(level))
	}
	for level := range finest + 1 {
		r.runStep(bloomPass, 2*level+1, params.Cells(level))
	}
}

// bloomThreads returns the cells of both planes of a picture's pyramid.
func (r *Renderer) bloomThreads(size image.Point) (cells int) {
	for level := range grade.FinestLevel(size) + 1 {
		cells += 2 * area(r.grader.params.Cells(level))
	}
	return cells
}

// gradeCost is the nanoseconds that the passes between a picture and its display take.
func (r *Renderer) gradeCost(size image.Point) (cost float64) {
	if r.grader.params.Steps.Has(grade.Bloomed) {
		cost += r.timers[bloomStage].perThread * float64(r.bloomThreads(size))
	}
	if r.grader.lens == feature.LensBlur {
		cost += r.timers[lensStage].perThread * float64(lensSteps*area(lensSize(size)))
	}
	return cost
}
