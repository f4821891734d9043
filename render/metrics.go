package render

import (
	"image"
	"time"

	"karst/render/budget"
	"karst/render/internal/wind"
	"karst/render/look"
	"karst/shaders/feature"
	"karst/world"
)

// Metrics is what a renderer has measured.
type Metrics struct {
	Passes       []PassMetrics // that have run since ResetTimers
	FrameGPU     time.Duration // all passes of the last frame that was timed
	Sync         time.Duration // the CPU's time to bring the mirror up to date, in the last frame
	LightSync    time.Duration // of that and of the workers' time, what went on finding lights and building their tree
	PrimaryRays  int64         // since ResetTimers
	LightRays    int64         // shadow and bounce rays, of the last Still, counted on one thread in 64
	VoxelBytes   int64         // of the pool, in use
	BudgetBytes  int64         // of the pool
	TargetBytes  int64         // of the picture's own buffers
	UploadBytes  int64         // since the renderer was made
	GlowingFaces int
	Stream       world.StreamStats
	Sway         wind.Stats
}

// PassMetrics is the total of one kind of pass.
type PassMetrics struct {
	Name    string
	Runs    int
	GPU     time.Duration
	Threads int64 // pixels; for the hit pass these are rays
}

// Metrics returns the figures of the frames that the GPU has finished.
func (r *Renderer) Metrics() Metrics {
	held := r.mirror.Stats()
	m := Metrics{
		FrameGPU: r.lastGPUTime, Sync: r.lastSync, LightSync: held.LightTime, VoxelBytes: held.UsedBytes, BudgetBytes: held.BudgetBytes,
		TargetBytes: r.targets.bytes(), UploadBytes: held.UploadedBytes, GlowingFaces: held.GlowingFaces, Stream: r.stream.Stats(),
	}
	m.PrimaryRays, m.LightRays = r.timers[hitStage].threads, r.lightRays
	if r.wind.field != nil {
		m.Sway = r.wind.field.Stats()
	}
	for s, t := range r.timers {
		if t.threads > 0 {
			m.Passes = append(m.Passes, PassMetrics{stages[s].name, t.runs, t.total, t.threads})
		}
	}
	return m
}

// ResetTimers starts the passes' totals again.
func (r *Renderer) ResetTimers() {
	for s := range r.timers {
		t := &r.timers[s]
		t.total, t.threads, t.runs = 0, 0, 0
	}
}

// motion is the times of the last moving frames. A frame at rest takes as many
// samples as fit, so its time says nothing about what the scene costs.
type motion struct {
	gpu, cpu budget.Timeline
	inFull   budget.Timeline // the GPU's, as if automatic quality had taken nothing away
	of       workload
	last     shot
	kernels  int // that had run by the last frame
}

// A workload is what frames must share for their times to be compared.
type workload struct {
	look      look.Look
	view      View
	size      image.Point
	cut       bool
	materials feature.Set
}

// noticeWorkload forgets the times of another one at once, though the next moving frame may be long in coming.
func (r *Renderer) noticeWorkload() {
	s := &r.scene
	if of := (workload{s.Look, s.View, image.Pt(s.Width, s.Height), s.cuts(), r.materials.features}); of != r.motion.of {
		r.ForgetMovingFrames()
		r.motion.of = of
	}
}

// timeOnCPU counts the frame being recorded, if it is a moving one.
func (r *Renderer) timeOnCPU(plan plan, began time.Time) {
	m, p := &r.motion, &r.progress
	// Compiling a kernel takes far longer than any frame, and happens once.
	compiled := r.kernels.firstRuns != m.kernels
	if m.kernels = r.kernels.firstRuns; compiled || r.standIn.waiting || !plan.live || !p.atOnce || p.samples != 1 || p.touched.Before(began) {
		return
	}
	r.noticeWorkload()
	r.recorder.submission.moving, r.recorder.submission.shot, m.last = true, p.shot, p.shot
	m.cpu.Begin()
	m.cpu.Add("stream", r.lastSync)
	m.cpu.AddBeside("lights", r.mirror.Stats().LightTime)
	m.cpu.Add("commands", time.Since(began)-r.lastSync)
}

// timeOnGPU counts a submission whose timestamps have just been read, if it was a moving frame.
func (r *Renderer) timeOnGPU(s *submission) {
	if !s.moving {
		return
	}
	m := &r.motion
	m.gpu.Begin()
	m.inFull.Begin()
	for _, span := range s.spans {
		m.gpu.Add(stages[span.stage].name, span.spent)
		m.inFull.Add(stages[span.stage].name, time.Duration(float64(span.spent)*r.shortfall(span.stage, s.shot)))
	}
}

// shortfall returns how many times as many threads a stage has at the look's own quality as it had in a shot.
func (r *Renderer) shortfall(s stage, taken shot) float64 {
	g, asked := stages[s].grid, shot{resolution: resolutionOf(r.motion.of.look.Quality), size: r.motion.of.size}
	if s == meterStage { // it reads a fixed number of pixels
		return 1
	} else if g == ownGrid {
		g = shownGrid
	}
	return float64(area(r.threadsOf(g, asked))) / float64(max(area(r.threadsOf(g, taken)), 1))
}

// ForgetMovingFrames empties the timelines of [Renderer.Usage], as a change of look, view or size does.
func (r *Renderer) ForgetMovingFrames() {
	r.motion.gpu.Clear()
	r.motion.inFull.Clear()
	r.motion.cpu.Clear()
	for i := range r.submissions {
		r.submissions[i].moving = false
	}
}

// Usage returns all that the renderer knows of what a budget limits. The timelines are its own, and go on changing.
func (r *Renderer) Usage() budget.Usage {
	r.noticeWorkload()
	m, traced := &r.motion, image.Point{}
	if m.cpu.Frames() > 0 {
		traced = m.last.traced()
	}
	held, cache := r.mirror.Stats(), r.targets.buffers[lightCache].Size()
	return budget.Usage{
		GPU: &m.gpu, InFull: &m.inFull, CPU: &m.cpu, Size: m.of.size, Traced: traced,
		HalfLight: m.last.resolution.sparse > 1, CoarseShadows: m.last.resolution.coarse, Unlit: !m.of.view.traced(),
		Shiny: m.of.materials.Has(feature.Shine | feature.Glass), Generated: r.scene.World != nil && r.scene.World.Generated(),
		VoxelBytes: held.UsedBytes, PictureBytes: r.targets.bytes() - cache, CacheBytes: cache,
		Stream: r.stream.Stats(), Store: r.store.Stats(), Lamps: r.mirror.Lights().Lamps, GlowingFaces: held.GlowingFaces,
	}
}

// CPUTimes returns the CPU's timeline. If [Renderer.Frame] has begun a frame of it, the caller may add its own stages.
func (r *Renderer) CPUTimes() *budget.Timeline { return &r.motion.cpu }

// Calibrate is [Calibrate] on the renderer's device.
func (r *Renderer) Calibrate() (speed float64, err error) { return Calibrate(r.device) }
