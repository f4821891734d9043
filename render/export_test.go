package render

// AsOnAGPU gives a renderer a real GPU's settings on any device, and has it take one sample a frame as one does at 1080p.
func (r *Renderer) AsOnAGPU() {
	speed := r.quality.speed
	r.quality = gpuQuality
	r.quality.speed, r.quality.samplesAFrame, r.quality.budget = speed, 1, offlineBudget*100
}

var sharedUses uint64
var sharedKernels = map[variant]*kernel{}

// ShareKernels has a renderer use the kernels of earlier ones on its device. Call what it returns before Close.
func (r *Renderer) ShareKernels() (unshare func()) {
	r.kernels.compiled, r.kernels.uses = sharedKernels, sharedUses
	return func() { r.kernels.compiled, sharedUses = nil, r.kernels.uses }
}
