package render

import (
	"karst/render/gpu"
	"karst/shaders"
)

// A stage is a kind of pass, with one shader and one timer.
type stage int

const (
	hitStage stage = iota
	lightStage
	accumulateStage
	flatStage
	filterStage
	resolveStage
	meterStage
	displayStage
	probeStage
	stageCount
)

var stages = [stageCount]struct {
	name   string
	spirv  []byte
	traces bool    // it is given the mirror
	guess  float64 // nanoseconds a pixel on two cores of lavapipe, until measured
}{
	hitStage:        {"hit", shaders.Hit, true, 400},
	lightStage:      {"light", shaders.Light, true, 4000},
	accumulateStage: {"accumulate", shaders.Accumulate, false, 100},
	flatStage:       {"flat", shaders.Flat, false, 30},
	filterStage:     {"filter", shaders.Filter, false, 60},
	resolveStage:    {"resolve", shaders.Resolve, false, 40},
	meterStage:      {"meter", shaders.Meter, false, 0},
	displayStage:    {"display", shaders.Display, false, 40},
	probeStage:      {"probe", shaders.Probe, true, 0},
}

// A pass is one dispatch over the picture. Its bindings are the frame's
// parameters, a mirror if it traces or displays, what it reads, and then what it writes.
// Its barriers follow from the same two lists.
type pass struct {
	stage         stage
	reads, writes []resource
	stride        int // of a filter
}

// A chain is the passes of one sample: those that take it, then those that make a picture of the samples so far.
type chain struct{ take, develop []pass }

// chainKey is what the choice of passes depends on.
type chainKey struct {
	first   bool // the sample after a change
	lit     bool
	filters int
}

func newChain(k chainKey) (c chain) {
	hits := otherHits
	if k.first {
		hits = guideHits
	}
	c.take = []pass{{stage: hitStage, writes: []resource{hits}}}
	if k.lit {
		c.take = append(c.take,
			pass{stage: lightStage, reads: []resource{materials, litChunks, hits}, writes: []resource{lightSamples}},
			pass{
				stage: accumulateStage,
				reads: []resource{materials, guideHits, otherHits, lightSamples, pastHistory, filtered}, writes: []resource{history, plainMean, coats, texels},
			})
	} else {
		c.take = append(c.take, pass{stage: flatStage, reads: []resource{materials, hits}, writes: []resource{plainMean}})
	}
	from := texels
	for round := range k.filters {
		to := [2]resource{halfFiltered, filtered}[(k.filters-round)%2] // the last round writes filtered
		c.develop = append(c.develop, pass{stage: filterStage, reads: []resource{from}, writes: []resource{to}, stride: 1 << round})
		from = to
	}
	c.develop = append(c.develop, pass{stage: resolveStage, reads: []resource{from, coats, plainMean}, writes: []resource{picture}})
	return c
}

var (
	meterPass   = pass{stage: meterStage, reads: []resource{picture}, writes: []resource{meter}}
	displayPass = pass{stage: displayStage, reads: []resource{materials, picture, guideHits, meter}, writes: []resource{screen}}
)

// A variant is a stage's shader with its specialisation constants, from id 0.
type variant struct {
	stage     stage
	constants [6]uint32
	count     int
}

func newVariant(s stage, constants ...uint32) variant {
	v := variant{stage: s, count: len(constants)}
	copy(v.constants[:], constants)
	return v
}

// kernels compiles each variant when it is first used.
type kernels struct {
	device   *gpu.Device
	compiled map[variant]*gpu.Kernel
}

func (k *kernels) get(v variant, buffers int) (*gpu.Kernel, error) {
	if kernel := k.compiled[v]; kernel != nil {
		return kernel, nil
	}
	return k.compile(v, buffers)
}

// compile is apart from get so that the steady frame does not allocate v.
func (k *kernels) compile(v variant, buffers int) (*gpu.Kernel, error) {
	s := stages[v.stage]
	kernel, err := k.device.NewKernel(gpu.KernelDesc{Label: s.name, SPIRV: s.spirv, Buffers: buffers, Constants: v.constants[:v.count]})
	if err == nil {
		k.compiled[v] = kernel
	}
	return kernel, err
}

func (k *kernels) release() {
	for _, kernel := range k.compiled {
		kernel.Release()
	}
}
