package render

import (
	"karst/render/gpu"
	"karst/shaders"
	"karst/shaders/feature"
)

// A variant is a stage's shader with its specialisation constants.
type variant struct {
	stage            stage
	pages, pageShift uint32
	features         feature.Set
}

// kernels compiles each variant when it is first used.
type kernels struct {
	device   *gpu.Device
	compiled map[variant]*kernel
	compiles int
	uses     uint64
}

type kernel struct {
	*gpu.Kernel
	lastUse uint64
}

// maxKernels is several looks' worth. Trying one look after another would else keep hundreds,
// and on lavapipe each takes megabytes. One that is dropped comes back from the device's cache.
const maxKernels = 96

func (k *kernels) get(v variant, buffers int) (*gpu.Kernel, error) {
	k.uses++
	if known := k.compiled[v]; known != nil {
		known.lastUse = k.uses
		return known.Kernel, nil
	}
	s := &stages[v.stage]
	spirv, err := shaders.Kernel(s.shader)
	if err != nil {
		return nil, err
	}
	constants := []uint32{v.pages, v.pageShift, uint32(v.features), uint32(v.features >> 32)}
	made, err := k.device.NewKernel(gpu.KernelDesc{Label: s.name, SPIRV: spirv, Buffers: buffers, Constants: constants})
	if err != nil {
		return nil, err
	}
	if k.compiled[v], k.compiles = (&kernel{made, k.uses}), k.compiles+1; len(k.compiled) > maxKernels {
		k.dropStalest()
	}
	return made, nil
}

func (k *kernels) dropStalest() {
	stalest, when := variant{}, k.uses
	for v, known := range k.compiled {
		if known.lastUse <= when {
			stalest, when = v, known.lastUse
		}
	}
	k.compiled[stalest].Release()
	delete(k.compiled, stalest)
}

func (k *kernels) release() {
	for _, kernel := range k.compiled {
		kernel.Release()
	}
	clear(k.compiled)
}
