package render

import "image"

// maxSamplesAFrame keeps a submission within its timestamps.
const maxSamplesAFrame = 16

// work records passes until the frame's budget is spent. A sample that does not
// fit is taken a few rows at a time, so that the window stays live on a slow
// device and no submission is long enough for the system to reset the GPU.
func (r *Renderer) work(plan plan) {
	p := &r.progress
	left, developed := float64(plan.budget), false
	for taken := 0; !developed && left > 0 && (taken < maxSamplesAFrame || p.underWay()) && r.wantsSample(plan); {
		c := r.chain()
		r.push = p.shot.push()
		r.push.samples, r.push.seed, r.push.jitter = uint32(p.samples), p.seed, jitter(p.samples)
		var pass *pass
		if p.pass < len(c.take) {
			pass = &c.take[p.pass]
		} else {
			pass = &c.develop[p.pass-len(c.take)]
		}
		if !r.slice(pass, &left) {
			break
		}
		switch p.pass++; p.pass {
		case len(c.take):
			// Developing is skipped if another sample fits, or only the last one is wanted.
			if taken++; r.skipsDeveloping(plan, left, taken) {
				r.endSample()
			}
		case len(c.take) + len(c.develop):
			r.endSample()
			developed = true
		}
	}
	if developed {
		p.shown, p.redraw = p.shot, image.Rect(0, 0, p.shot.width, p.shot.height)
	}
	r.display(developed)
}

func (r *Renderer) chain() chain {
	key := chainKey{first: r.progress.samples == 0, lit: r.scene.View == Lit}
	if r.params.plain < 1 {
		key.filters = r.quality.filters
	}
	c, known := r.chains[key]
	if !known {
		c = newChain(key)
		r.chains[key] = c
	}
	return c
}

func (r *Renderer) sampleCost() float64 {
	return r.pixelCost(r.progress.shot.sparse) * float64(r.progress.shot.pixels())
}

func (r *Renderer) skipsDeveloping(plan plan, left float64, taken int) bool {
	next := r.progress.samples + 1
	if !plan.live {
		// Edges take their light from the last filtered picture, so that is made anew as the samples double.
		return next < plan.samples && (!plan.denoise || next&(next-1) != 0)
	}
	return next > 1 && next < r.goal() && taken < maxSamplesAFrame && left > 1.5*r.sampleCost()
}

func (r *Renderer) endSample() {
	p := &r.progress
	p.samples, p.pass, p.row, p.seed, p.past = p.samples+1, 0, 0, p.seed+1, p.shot
}

// slice records the rows of a pass that the budget allows, and reports whether that finished it.
func (r *Renderer) slice(pass *pass, left *float64) bool {
	p := &r.progress
	width, height := p.shot.width, p.shot.height
	if pass.stage == lightStage {
		width, height = (width+p.shot.sparse-1)/p.shot.sparse, (height+p.shot.sparse-1)/p.shot.sparse
	}
	rowCost := r.timers[pass.stage].perThread * float64(width)
	rows := height - p.row
	// The picture is written whole, because the overlay may be drawn from it at any time.
	if !p.atOnce && pass.stage != resolveStage && float64(rows)*rowCost > *left {
		rows = min(rows, max(int(*left/rowCost)/groupEdge, 1)*groupEdge)
	}
	r.dispatch(pass, p.shot, image.Rect(0, p.row, width, p.row+rows))
	if !p.atOnce {
		*left -= float64(rows) * rowCost
	}
	if p.row += rows; p.row < height {
		return false
	}
	p.row = 0
	return true
}

// display draws the part of the screen that is out of date.
func (r *Renderer) display(developed bool) {
	p, cmd := &r.progress, r.recorder.cmd
	if p.redraw.Empty() {
		return
	}
	r.push = p.shown.push()
	if developed {
		if !p.metered {
			r.recorder.order(0, 1<<meter)
			cmd.Fill(r.targets.buffers[meter], 0, 4, 0)
		}
		r.dispatch(&meterPass, p.shown, image.Rect(0, 0, groupEdge, groupEdge))
		// Until the eye's chunks are in, a reading is not worth easing away from.
		p.metered = p.metered || r.scene.View == Lit && p.samples > 1
	}
	r.dispatch(&displayPass, p.shown, p.redraw)
	r.recorder.order(1<<screen, 0)
	cmd.CopyToImage(r.targets.buffers[screen], r.targets.image, p.shown.width, p.shown.height)
	p.redraw = image.Rectangle{}
}
