package render

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/render/look"
	"karst/world"
)

// BakeOptions says how [Renderer.Bake] finds light.
type BakeOptions struct {
	Samples  int                // at each probe; it is rounded up to an even number
	Progress func(done float64) // from 0 to 1; may be nil
}

// bakeProbe is Probe in shaders/bake.comp.
type bakeProbe struct {
	cell         [4]int32
	frac, normal [4]float32
}

const (
	// Probes are baked by cubes of 2^districtShift voxels, with the eye in the middle, well within the distance of full detail.
	districtShift = 9
	// Probes in one dispatch. On the CPU that is about [offlineBudget].
	batchOnCPU, batchOnGPU = 1 << 15, 1 << 19
	// Rounds of rays that only find the chunks they need. Each lets light go a little deeper into the world.
	bakeScoutRounds = 32
)

// Bake returns the light at each probe, in a scene of which it uses the world, the lights and the look. There is no headlamp, and no flicker.
func (r *Renderer) Bake(ctx context.Context, s Scene, probes []world.Probe, o BakeOptions) ([]world.Irradiance, error) {
	// A tiny picture keeps the mirror and the frame's parameters up to date.
	s.Look.Wind = look.Wind{} // the probes are on the voxels as they are stored
	s = Scene{World: s.World, Lights: s.Lights.steady(), Look: s.Look, View: Depth, Width: groupEdge, Height: groupEdge}
	s.Look.Light.Headlamp = 0
	b := &baking{Renderer: r, probes: probes, found: make([]world.Irradiance, len(probes)), samples: max(o.Samples+1, 2) &^ 1, tell: o.Progress}
	size := batchOnGPU
	if r.device.Info().Kind == gpu.Software {
		size = batchOnCPU
	}
	if err := b.allocate(max(min(size, len(probes)), 1)); err != nil {
		return nil, err
	}
	defer b.release()
	districts := map[world.Pos][]int32{}
	for i, p := range probes {
		at := world.PosAt(p.At).Shr(districtShift)
		districts[at] = append(districts[at], int32(i))
	}
	for _, at := range slices.SortedFunc(maps.Keys(districts), func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) }) {
		eye := mgl64.Vec3(at.Shl(districtShift).Offset(1 << (districtShift - 1)).Point())
		s.Camera = world.Camera{Eye: eye, Target: eye.Add(mgl64.Vec3{0, 1, 0}), FOV: 1}
		b.scene = s
		for batch := range slices.Chunk(districts[at], size) {
			if err := b.bake(ctx, batch); err != nil {
				return nil, err
			}
		}
	}
	return b.found, nil
}

// Device describes the GPU that the renderer uses.
func (r *Renderer) Device() gpu.Info { return r.device.Info() }

// A baking is one call of [Renderer.Bake].
type baking struct {
	*Renderer
	scene    Scene
	probes   []world.Probe
	found    []world.Irradiance
	samples  int
	in, sums *gpu.Buffer
	seed     uint32
	finished int // probes
	tell     func(done float64)
}

func (b *baking) allocate(probes int) (err error) {
	if b.in, err = b.device.NewBuffer(gpu.BufferDesc{Label: "bake probes", Bytes: int64(probes) * int64(unsafe.Sizeof(bakeProbe{})), Memory: gpu.Upload}); err != nil {
		return err
	}
	if b.sums, err = b.device.NewBuffer(gpu.BufferDesc{Label: "baked light", Bytes: int64(probes) * int64(unsafe.Sizeof([2]mgl32.Vec4{}))}); err != nil {
		b.in.Release()
	}
	return err
}

func (b *baking) release() {
	b.in.Release()
	b.sums.Release()
}

// bake finds the light of some probes, by their indices.
func (b *baking) bake(ctx context.Context, batch []int32) error {
	if err := b.refresh(ctx); err != nil {
		return err
	}
	const few = 16 // one probe in so many finds most of the chunks
	for _, every := range []int{few, 1} {
		if err := b.explore(ctx, b.upload(batch, every)); err != nil {
			return err
		}
	}
	for taken, atOnce := 0, 1; taken < b.samples; {
		n := min(atOnce, b.samples-taken)
		if err := b.trace(ctx, len(batch), taken, n); err != nil {
			return err
		}
		if b.lastGPUTime < offlineBudget/4 {
			atOnce = min(2*atOnce, mostSamplesAtOnce)
		}
		if taken += n; b.tell != nil {
			b.tell((float64(b.finished) + float64(len(batch)*taken)/float64(b.samples)) / float64(len(b.probes)))
		}
	}
	sums, err := readBack[[2]mgl32.Vec4](b.Renderer, b.sums, len(batch))
	for i, parts := range sums {
		for part, sum := range parts {
			if mean := sum.Mul(1 / float32(b.samples)); mean.Len() < mgl32.MaxValue { // one that is no number would spread to all its neighbours
				b.found[batch[i]][part] = world.Estimate{Light: mean.Vec3(), Error: mean[3]}
			}
		}
	}
	b.finished += len(batch)
	return err
}

// mostSamplesAtOnce keeps a submission within its timers, of which each dispatch takes one.
const mostSamplesAtOnce = 32

// refresh takes pictures until no chunk arrives after one, so that the frame's parameters are those of the mirror as it is.
func (b *baking) refresh(ctx context.Context) error {
	return b.scout(ctx, b.scene, plan{resolution: fullResolution}, bakeScoutRounds)
}

// upload gives the GPU one in every so many of a batch, and returns how many that is.
func (b *baking) upload(batch []int32, every int) int {
	var all []bakeProbe
	for i := 0; i < len(batch); i += every {
		p, made := b.probes[batch[i]], bakeProbe{}
		ray := world.NewRay(p.At, [3]float64{0, 0, 1})
		cell := ray.Cell.Sub(b.mirror.Origin())
		copy(made.cell[:], cell[:])
		copy(made.frac[:], ray.Frac[:])
		copy(made.normal[:], p.Normal[:])
		all = append(all, made)
	}
	copy(b.in.Mapped(), mirror.Bytes(all))
	return len(all)
}

// explore streams in what the probes' paths reach, until a round finds next to nothing new.
func (b *baking) explore(ctx context.Context, probes int) error {
	for range bakeScoutRounds {
		if err := b.trace(ctx, probes, 0, 1); err != nil || len(b.wanted) == 0 {
			return err
		}
		b.progress.streamed = 0
		if err := b.step(ctx, b.scene, plan{paused: true, budget: offlineBudget}); err != nil {
			return err
		}
		arrived := b.progress.streamed
		if err := b.refresh(ctx); err != nil || arrived <= b.stream.Stats().Resident/256 {
			return err
		}
	}
	return nil
}

// trace takes some samples of the probes that were uploaded, and waits for them.
func (b *baking) trace(ctx context.Context, probes, first, samples int) error {
	if err := errors.Join(ctx.Err(), b.Wait()); err != nil {
		return err
	}
	if err := b.beginAside(); err != nil {
		return err
	}
	rows, pass := (probes+probeWidth-1)/probeWidth, pathPass(bakeStage)
	for sample := first; sample < first+samples; sample++ {
		b.seed++
		b.push = pushConstants{width: probeWidth, height: int32(rows), traced: [2]int32{int32(probes)}, samples: uint32(sample), seed: b.seed}
		b.push.eyeCell = world.PosAt(b.scene.Camera.Eye).Sub(b.params.origin) // which a globe's figures are relative to
		b.dispatch(&pass, b.features, b.progress.shown, image.Rect(0, 0, probeWidth, rows), b.in, b.sums)
	}
	return errors.Join(b.submit(false), b.Wait())
}
