package render

import (
	"time"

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
