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
	metered bool
	open    bool // submitted, and not read back yet
}

// A span is one dispatch, between two timestamps.
type span struct {
	stage      stage
	threads    int
	start, end int
}

// A recorder turns passes into commands, with the barriers and timers they need.
type recorder struct {
	cmd           *gpu.Commands
	submission    *submission
	read, written uint64 // resources touched since the last barrier, a bit each
	lastStamp     int
	buffers       []*gpu.Buffer
	err           error
}

func (c *recorder) begin(cmd *gpu.Commands, s *submission) {
	*s = submission{spans: s.spans[:0]}
	// The uploads come first, and may have written anything.
	*c = recorder{cmd: cmd, submission: s, buffers: c.buffers, written: ^uint64(0), lastStamp: -1}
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
	v := variant{stage: p.stage, features: f & stages[p.stage].uses}
	var read, written uint64
	if stages[p.stage].traces {
		if !c.submission.traced {
			r.mirror.ClearWants(c.cmd)
			c.submission.traced, c.written = true, c.written|wantsBit
		}
		c.submission.guide = c.submission.guide || r.push.samples == 0
		c.buffers, written = r.mirror.AppendBindings(c.buffers), wantsBit
		v.pages, v.pageShift = r.mirror.Constants()
	} else if p.stage == displayStage {
		c.buffers = r.marksMirror().AppendBindings(c.buffers)
		v.pages, v.pageShift = r.marksMirror().Constants()
	}
	for _, use := range p.resources {
		c.buffers = append(c.buffers, r.targets.at(use.resource, s.guideSide, r.progress.historySide))
		read, written = read|use.bits(), written|use.bits()*uint64(flag(use.written))
	}
	c.buffers = append(c.buffers, extra...)
	kernel, err := r.kernels.get(v, len(c.buffers))
	if err != nil {
		c.err = err
		return
	}
	c.order(read, written)
	if c.lastStamp < 0 {
		c.lastStamp = c.cmd.Timestamp()
	}
	r.push.firstColumn, r.push.firstRow, r.push.stride = int32(area.Min.X), uint32(area.Min.Y), int32(p.stride)
	c.cmd.Dispatch(kernel, c.buffers, bytesOf(&r.push), (area.Dx()+groupEdge-1)/groupEdge, (area.Dy()+groupEdge-1)/groupEdge, 1)
	end := c.cmd.Timestamp()
	c.submission.spans = append(c.submission.spans, span{p.stage, area.Dx() * area.Dy(), c.lastStamp, end})
	c.lastStamp = end
}

// bits returns a resource's bit. The two histories share theirs, since they change places between samples.
func (r resource) bits() uint64 {
	if r == pastHistory {
		return 1 << history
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
		c.submission.report = r.mirror.CopyWants(c.cmd)
	}
	c.submission.whole = c.submission.traced && r.progress.samples > 0
	if c.submission.ticket, err = c.cmd.Submit(); err == nil {
		c.submission.open, r.lastTicket = true, c.submission.ticket
	}
	return err
}

// collect reads the timers and wanted chunks of every finished submission. It never waits.
func (r *Renderer) collect() {
	for i := range r.submissions {
		s := &r.submissions[i]
		if !s.open || !r.device.Done(s.ticket) {
			continue
		}
		s.open = false
		r.collectReading(i)
		var timed bool
		if r.stamps, timed = r.device.Timestamps(s.ticket, r.stamps); timed {
			var spent time.Duration
			for _, span := range s.spans {
				r.timers[span.stage].add(r.stamps[span.end]-r.stamps[span.start], span.threads)
				spent += r.stamps[span.end] - r.stamps[span.start]
			}
			r.lastGPUTime = spent
			r.timeOnGPU(s)
		}
		if s.traced {
			var byEye bool // the newest report replaces what is left of older ones
			r.wanted, byEye = r.mirror.AppendWants(r.wanted[:0], s.report)
			// A sliver that only a jittered ray finds is not worth starting again for.
			r.eyeWaits, r.eyeWaited = r.eyeWaits || byEye && s.guide, r.eyeWaited && !s.whole
		}
	}
}
