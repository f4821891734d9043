package render

import (
	"image"
	"math"
	"time"
)

// gradeParams is GradeParams in shaders/grade_params.glsl.
type gradeParams struct {
	ev         float32
	metered    uint32
	adaptation float32
	sharpen    float32
}

// adaptation is the share of the way to the metered exposure that a picture goes.
const adaptation = 0.3

// regraded reports whether the screen has to be made again from the same picture.
func regraded(now, then *Scene) bool {
	return now.Look.Exposure != then.Look.Exposure || now.Look.Quality.Sharpen != then.Look.Quality.Sharpen
}

// setGrade fills in the frame's grade, and returns its features.
func (r *Renderer) setGrade(plan plan) features {
	l, p := &r.scene.Look, &r.params.grade
	*p = gradeParams{ev: float32(l.Exposure.EV), metered: flag(l.Exposure.Metered), adaptation: 1, sharpen: float32(l.Quality.Sharpen)}
	if plan.live && r.progress.metered {
		// The same pace on any device: about a third of the way in 70 ms.
		p.adaptation = float32(1 - math.Pow(1-adaptation, float64(plan.budget)/float64(70*time.Millisecond)))
	}
	return 0
}

var (
	meterPass   = newPass(meterStage, reads(picture), writes(meter))
	displayPass = newPass(displayStage, reads(materials), reads(picture), reads(guideHits), reads(meter), writes(screen))
)

// display draws the part of the screen that is out of date.
func (r *Renderer) display(sampled bool) {
	p, cmd := &r.progress, r.recorder.cmd
	if p.redraw.Empty() {
		return
	}
	r.push = p.shown.push(p.shown.size)
	if sampled {
		if !p.metered {
			r.recorder.order(0, 1<<meter)
			cmd.Fill(r.targets.buffers[meter], 0, 4, 0)
		}
		r.dispatch(&meterPass, 0, p.shown, image.Rect(0, 0, groupEdge, groupEdge))
		// Until the eye's chunks are in, a reading is not worth easing away from.
		p.metered = p.metered || r.scene.View == Lit && (p.samples > 1 || p.sample.reproject)
	}
	soft := p.shown.rung.upscale > 1 || p.sample.reproject
	r.dispatch(&displayPass, r.features|sharpened.when(soft && r.params.grade.sharpen > 0), p.shown, p.redraw)
	r.recorder.order(1<<screen, 0)
	cmd.CopyToImage(r.targets.buffers[screen], r.targets.image, p.shown.size.X, p.shown.size.Y)
	p.redraw = image.Rectangle{}
}
