package render

// AsOnAGPU gives a renderer a real GPU's settings on any device, and has it take one sample a frame as one does at 1080p.
func (r *Renderer) AsOnAGPU() {
	speed := r.quality.speed
	r.quality = gpuQuality
	r.quality.speed, r.quality.samplesAFrame, r.quality.budget = speed, 1, offlineBudget*100
}
