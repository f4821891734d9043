package render

import (
	"unsafe"

	"karst/render/gpu"
)

// FrameBytes is what every frame uploads.
const FrameBytes = int64(unsafe.Sizeof(frameParams{}))

// AsOnAGPU gives a renderer a real GPU's settings on any device, and has it take one sample a frame as one does at 1080p.
func (r *Renderer) AsOnAGPU() {
	job, flexible := r.quality.job, r.quality.flexible
	r.quality = gpuQuality
	r.quality.job, r.quality.flexible, r.quality.samplesAFrame, r.quality.budget = job, flexible, 1, offlineBudget*100
}

// LimitCache gives a renderer that has made no picture yet a light cache of one row.
func (r *Renderer) LimitCache() { r.targets.mostCacheRows = 1 }

// MovesWithCaustics reports whether a moving picture of the last scene would have them.
func (r *Renderer) MovesWithCaustics() bool { return r.causticsOf(true) != 0 }

// Specialise has a renderer use the very kernels that a real GPU does, which with no GPU take long to compile.
func (r *Renderer) Specialise() { r.quality.flexible = false }

// PaceAsAGPU has a renderer meet its device as it would a real GPU.
func (r *Renderer) PaceAsAGPU() { r.quality, r.timers = gpuQuality, newTimers(gpuQuality) }

// Guess returns the nanoseconds that a thread of a kernel is first taken to need.
func Guess(kernel string) float64 {
	for s := range stageCount {
		if stages[s].name == kernel {
			return s.guess()
		}
	}
	return 0
}

var sharedKernels = map[*gpu.Device]*kernels{}

// ShareKernels has a renderer use the kernels of earlier ones on its device. Call what it returns before Close.
func (r *Renderer) ShareKernels() (unshare func()) {
	if sharedKernels[r.device] == nil {
		sharedKernels[r.device] = r.kernels
	}
	r.kernels = sharedKernels[r.device]
	return func() { r.kernels = newKernels(r.device) }
}

// CompileOn gives a renderer's compiler so many workers.
func (r *Renderer) CompileOn(cores int) { r.kernels.cores = cores }

// Stalls counts the kernels that a frame has waited for.
func (r *Renderer) Stalls() int { return r.kernels.stalls }

// CompilerIdle reports whether every kernel that was asked for is ready.
func (r *Renderer) CompilerIdle() bool {
	r.kernels.mu.Lock()
	defer r.kernels.mu.Unlock()
	return r.kernels.busy == 0
}

// Prune says whether a renderer that has made no picture yet is to prune its kernels, whatever its device.
func (r *Renderer) Prune(on bool) { r.kernels.prunes = on }

// SkylineAxes returns the last frame's direction to the sun and that along its skyline, which is zero if it had none.
func (r *Renderer) SkylineAxes() (sun, across [3]float32) {
	if r.params.hasSkyline != 0 {
		across = r.params.sunAcross
	}
	return r.params.sky.sunDir, across
}
