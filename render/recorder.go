package render

import (
	"image"
	"time"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/shaders/feature"
)

// groupEdge is the width and height of a workgroup, in pixels.
const groupEdge = 8

// A submission is what the renderer needs back from one trip to the GPU.
type submission struct {
	ticket  gpu.Ticket
	spans   []span
	report  mirror.Report
	traced  bool
	guide   bool // it traced a first sample
	whole   bool // it traced, and the first sample is complete
	moving  bool // it is one whole frame of a scene that had just changed
	shot    shot // of such a frame
	metered bool
	wall    time.Duration // that it took, if it was waited for to find that out
	open    bool          // submitted, and not read back yet
}

// A span is one run of a pass, between two timestamps.
type span struct {
	stage      stage
	threads    int
	start, end int
	firstRun   bool          // of its kernel
	spent      time.Duration // once the submission is done
}

// A recorder turns passes into commands, with the barriers and timers they need.
type recorder struct {
	cmd           *gpu.Commands
	submission    *submission
	read, written uint64 // resources touched since the last barrier, a bit each
	lastStamp     int
	job           float64 // the nanoseconds that the driver's present job may take, at worst
	buffers       []*gpu.Buffer
	err           error
}

func (c *recorder) begin(cmd *gpu.Commands, s *submission) {
	*s = submission{spans: s.spans[:0]}
	// The uploads come first, and may have written anything.
	*c = recorder{cmd: cmd, submission: s, buffers: c.buffers, written: ^uint64(0), lastStamp: -1}
}

// hasStampsFor reports whether the submission can time another sample of about so many passes, and then the display's.
func (c *recorder) hasStampsFor(passes int) bool {
	const spare = 48 // for a longer chain, the meter, the lens and the bloom
	return len(c.submission.spans)+passes+spare < gpu.MaxTimestamps
}

// order puts a barrier before work that conflicts with what may still be running.
func (c *recorder) order(reads, writes uint64) {
	if c.written&(reads|writes) != 0 || c.read&writes != 0 {
		c.cmd.Barrier()
		c.read, c.written = 0, 0
	}
	c.read, c.written = c.read|reads, c.written|writes
}

// wantsBit stands for the mirror's tables of wanted chunks, which every ray may write.
const wantsBit = 1 << resourceCount

// dispatch runs a pass over an area, given in the pass's own threads.
func (r *Renderer) dispatch(p *pass, f feature.Set, s shot, area image.Rectangle, extra ...*gpu.Buffer) {
	c := &r.recorder
	c.buffers = append(c.buffers[:0], r.targets.params)
	var read, written uint64
	if stages[p.stage].traces {
		if !c.submission.traced {
			r.mirror.ClearWants(c.cmd, r.stream.Shells())
			c.submission.traced, c.written = true, c.written|wantsBit
		}
		c.submission.guide = c.submission.guide || r.push.samples == 0
		written = wantsBit
	}
	if m := r.mirrorOf(p.stage); m != nil {
		c.buffers = m.AppendBindings(c.buffers)
	}
	for _, use := range p.resources {
		c.buffers = append(c.buffers, r.targets.at(use.resource, s.guideSide, r.progress.historySide))
		read, written = read|use.bits(), written|use.bits()*uint64(flag(use.written))
	}
	c.buffers = append(c.buffers, extra...)
	kernel, firstRun, err := r.kernels.get(r.variantOf(p, f, len(extra)))
	if err != nil {
		c.err = err
		return
	}
	c.order(read, written)
	if c.lastStamp < 0 {
		c.lastStamp = c.cmd.Timestamp()
	}
	r.push.firstColumn, r.push.stride, r.push.switches = int32(area.Min.X), int32(p.stride), switchesOf(f&stages[p.stage].uses)
	r.runInJobs(kernel, area, max(p.layers, 1), r.timers[p.stage].atWorst)
	end := c.cmd.Timestamp()
	c.submission.spans = append(c.submission.spans, span{stage: p.stage, threads: area.Dx() * area.Dy(), start: c.lastStamp, end: end, firstRun: firstRun})
	c.lastStamp = end
}

// runInJobs runs a kernel over an area, in bands of rows if it must, so that the driver never has a job
// long enough for the system to reset the GPU. That holds for every pass, however much a frame insists on doing.
func (r *Renderer) runInJobs(kernel *gpu.Kernel, area image.Rectangle, layers int, perThread float64) {
	c, limit, rowCost := &r.recorder, float64(r.quality.job), perThread*float64(area.Dx())
	band := max(int(min(limit/rowCost, 1<<20))/groupEdge, 1) * groupEdge
	for row := area.Min.Y; row < area.Max.Y; row += band {
		rows := min(band, area.Max.Y-row)
		cost := float64(rows) * rowCost
		if row > area.Min.Y {
			c.cmd.Barrier() // the bands share no pixel, but they do share buffers, which is all that validation can see
		}
		if c.job > 0 && c.job+cost > limit {
			c.cmd.Split()
			c.job = 0
		}
		c.job, r.push.firstRow = c.job+cost, uint32(row)
		c.cmd.Dispatch(kernel, c.buffers, bytesOf(&r.push), (area.Dx()+groupEdge-1)/groupEdge, (rows+groupEdge-1)/groupEdge, layers)
	}
}

// bits returns a resource's bit. The two histories share theirs, since they change places between samples.
func (r resource) bits() uint64 {
	if r == pastHistory || r == aovPastHistory {
		return 1 << (r - 1)
	}
	return 1 << r
}

// submit ends the recording. With nothing recorded, the GPU is left alone.
func (r *Renderer) submit(uploaded bool) (err error) {
	c := &r.recorder
	defer c.cmd.Discard()
	if c.err != nil || !uploaded && len(c.submission.spans) == 0 {
		return c.err
	}
	if c.submission.traced {
		c.order(wantsBit, 0)
		c.submission.report = r.mirror.CopyWants(c.cmd, r.stream.Shells())
	}
	c.submission.whole = c.submission.traced && r.progress.samples > 0
	now := r.grader.meter.clock
	sent := now()
	if c.submission.ticket, err = c.cmd.Submit(); err != nil {
		return err
	}
	c.submission.open, r.lastTicket = true, c.submission.ticket
	if r.untimed && len(c.submission.spans) > 0 {
		err = r.device.Wait(r.lastTicket)
		c.submission.wall = now().Sub(sent)
	}
	return err
}

// time finds what each span of a finished submission took. A device with no timer is timed by the clock from then on.
func (r *Renderer) time(s *submission) {
	var timed bool
	if r.stamps, timed = r.device.Timestamps(s.ticket, r.stamps); !timed || len(s.spans) == 0 {
		return
	}
	for i, span := range s.spans {
		s.spans[i].spent = r.stamps[span.end] - r.stamps[span.start]
	}
	if r.untimed = r.stamps[len(r.stamps)-1] == 0; r.untimed {
		r.timers.shareOut(s.wall, s.spans)
	}
	r.lastGPUTime = r.timers.learn(s.spans)
	r.timeOnGPU(s)
}

// collect reads the timers and wanted chunks of every finished submission. It never waits.
func (r *Renderer) collect() {
	for age := range r.submissions {
		i := (int(r.lastTicket) + age) % gpu.InFlight // the oldest first
		s := &r.submissions[i]
		if !s.open || !r.device.Done(s.ticket) {
			continue
		}
		s.open = false
		r.collectReading(i)
		r.time(s)
		if s.traced {
			var byEye bool // the newest report replaces what is left of older ones
			r.wanted, byEye = r.mirror.AppendWants(r.wanted[:0], s.report)
			// A sliver that only a jittered ray finds is not worth starting again for.
			r.eyeWaits, r.eyeWaited = r.eyeWaits || byEye && s.guide, r.eyeWaited && !s.whole
		}
	}
}
