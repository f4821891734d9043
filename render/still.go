package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"
	"unsafe"

	"karst/render/gpu"
	"karst/world"
)

// StillOptions says how [Renderer.Still] makes a picture.
type StillOptions struct {
	Samples     int
	Denoise     bool   // as the viewport does, at the look's quality; otherwise the picture is the plain, unbiased mean
	Transparent bool   // leave out what is behind the world; see [Renderer.Coverage]
	AOVs        AOVs   // only of the view [Lit]
	Seed        uint32 // of the noise
	// Repeatable makes it the same at any speed and in any order of threads: chunks arrive only between rounds of samples, no path ends in the cache, and the tallies learn nothing.
	Repeatable bool
	Progress   func(done float64) // from 0 to 1; may be nil
}

// ErrStarved is returned when not even the nearest chunks fit the budget.
var ErrStarved = errors.New("not enough GPU memory for the nearest chunks; raise --gpu-memory, or close other programs that use the GPU")

var errNoPicture = errors.New("there is no picture yet")

// offlineBudget is the GPU time between looks at the context when nobody is watching. The driver gets it in much shorter jobs.
const offlineBudget = 250 * time.Millisecond

// Scouting finds the chunks a picture needs with a small one, which is much cheaper on a slow device.
const (
	scoutPixels = 128 * 72
	// Rounds after the eye's rays are content. Each lets light go a little deeper into the world.
	scoutLightRounds = 6
	// A GPU looks again while so many chunks are still being made, so that the workers never run dry.
	scoutLead = 96
)

// Still makes the picture of a scene and waits for it. Read it with
// [Renderer.Screen] or [Renderer.Radiance].
func (r *Renderer) Still(ctx context.Context, s Scene, o StillOptions) error {
	hasty := o.Denoise && o.Samples <= hastySamples
	if err := r.load(ctx, s, hasty, o.Repeatable); err != nil {
		return err
	}
	if o.AOVs.wanted() && s.View != Lit {
		return fmt.Errorf("the view %s has no passes", s.View)
	}
	if err := r.targets.needAOVs(o.AOVs); err != nil {
		return err
	}
	r.progress = progress{seed: o.Seed}
	r.ResetTimers()
	plan := plan{denoise: o.Denoise, hasty: hasty, budget: offlineBudget, samples: max(o.Samples, 1), matte: o.Transparent, aovs: o.AOVs, repeatable: o.Repeatable}
	if o.Denoise && !o.AOVs.wanted() && s.View != Depth {
		plan.resolution = resolutionOf(s.Look.Quality)
	}
	for {
		if err := r.step(ctx, s, plan); err != nil {
			return err
		}
		if o.Progress != nil {
			o.Progress(float64(r.progress.samples) / float64(plan.samples))
		}
		if !r.wantsSample(plan) && !r.eyeWaits {
			return r.countRays()
		}
	}
}

// raySampling is how many threads there are for each that counts its rays.
const raySampling = groupEdge * groupEdge

func (r *Renderer) clearCounters() {
	r.recorder.order(0, 1<<counters)
	r.recorder.cmd.Fill(r.targets.buffers[counters], 0, counterBytes, 0)
}

// countRays reads how many rays have been walked since the picture began, beside the eye's.
func (r *Renderer) countRays() error {
	counts, err := readBack[uint32](r, r.targets.buffers[counters], 2)
	if err == nil {
		r.lightRays = int64(counts[1]) * raySampling
	}
	return err
}

// Load streams in what a scene's rays reach, and waits for it.
func (r *Renderer) Load(ctx context.Context, s Scene) error { return r.load(ctx, s, false, false) }

func (r *Renderer) load(ctx context.Context, s Scene, hasty, repeatable bool) error {
	if err := r.startAfresh(); err != nil {
		return err
	}
	if _, err := r.targets.fit(s.Width, s.Height); err != nil {
		return err
	}
	small := fullResolution
	if s.View.ofDenoiser() {
		s.View = Lit
	}
	if r.device.Info().Kind == gpu.Software {
		small.scale = min(math.Sqrt(scoutPixels/float64(s.Width*s.Height)), 1)
	}
	unlit := s
	if s.View.traced() {
		unlit.View = Depth
	}
	for _, at := range []resolution{small, fullResolution} {
		if err := r.scout(ctx, unlit, plan{resolution: at, repeatable: repeatable}, 0); err != nil {
			return err
		}
	}
	return r.scout(ctx, s, plan{resolution: small, hasty: hasty, repeatable: repeatable}, scoutLightRounds)
}

// scout takes single samples until the eye's rays want nothing, and for up to so many rounds more.
func (r *Renderer) scout(ctx context.Context, s Scene, work plan, rounds int) error {
	work.budget, work.samples = offlineBudget, 1
	if r.device.Info().Kind != gpu.Software && !work.repeatable {
		work.lead = scoutLead
	}
	for {
		r.progress = progress{seed: r.progress.seed}
		for r.progress.samples == 0 {
			if err := r.step(ctx, s, work); err != nil {
				return err
			}
		}
		if !r.eyeWaits {
			if rounds--; rounds < 0 || r.progress.streamed == 0 {
				return r.step(ctx, s, plan{budget: offlineBudget, paused: true})
			}
		}
	}
}

// roundSamples is how many a round has, after as many rounds of one.
const roundSamples = 8

func (p *progress) betweenRounds() bool {
	return !p.underWay() && (p.samples < roundSamples || p.samples%roundSamples == 0)
}

// round takes one frame or, if the plan is in rounds, as many as the next needs. What their rays want is held back until it ends.
func (r *Renderer) round(ctx context.Context, s Scene, work plan) error {
	var held []world.ChunkKey
	for eyeWaits := false; ; {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := errors.Join(r.frame(s, work), r.Wait()); err != nil {
			return err
		}
		if !work.repeatable || work.paused || r.progress.betweenRounds() || !r.wantsSample(work) || len(r.assets.problems) > 0 {
			r.wanted, r.eyeWaits = append(r.wanted, held...), r.eyeWaits || eyeWaits
			return nil
		}
		held, eyeWaits = append(held, r.wanted...), eyeWaits || r.eyeWaits
		r.wanted, r.eyeWaits = r.wanted[:0], false
	}
}

// step takes one round, and then waits for the chunks that its rays wanted.
func (r *Renderer) step(ctx context.Context, s Scene, work plan) error {
	for next := work; ; next.paused = true {
		if err := r.round(ctx, s, next); err != nil {
			return err
		}
		if len(r.assets.problems) > 0 {
			return errors.Join(r.assets.problems...)
		}
		stats := r.stream.Stats()
		if stats.Starved {
			return ErrStarved
		}
		leads := next.paused && stats.Queued > 0 && stats.Queued <= work.lead
		if (stats.Settled && !r.wind.busy() || leads) && len(r.wanted) == 0 && !r.marks.busy() {
			return nil
		}
		if r.stream.Wait(); stats.Settled {
			r.wind.wait()
		}
	}
}

// Screen returns the last picture as it is displayed.
func (r *Renderer) Screen() (*image.RGBA, error) {
	size := r.progress.shown.size
	pixels, err := readBack[uint8](r, r.targets.buffers[screen], 4*area(size))
	return &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, err
}

// Radiance returns the last picture before exposure, in linear sRGB, row by row from the top.
func (r *Renderer) Radiance() ([][3]float32, error) {
	weighted, err := r.readPicture()
	rgb := make([][3]float32, len(weighted))
	for i := range weighted {
		rgb[i] = [3]float32(weighted[i][:3])
	}
	return rgb, err
}

// readBack waits for the GPU and returns the start of a buffer.
func readBack[T any](r *Renderer, from *gpu.Buffer, count int) ([]T, error) {
	if count == 0 {
		return nil, errNoPicture
	}
	values := make([]T, count)
	bytes := int64(count) * int64(unsafe.Sizeof(values[0]))
	to, err := r.device.NewBuffer(gpu.BufferDesc{Label: "readback", Bytes: bytes, Memory: gpu.Readback})
	if err != nil {
		return nil, err
	}
	defer to.Release()
	cmd, err := r.device.Begin()
	if err != nil {
		return nil, err
	}
	cmd.Copy(from, to, gpu.Region{Bytes: bytes})
	ticket, err := cmd.Submit()
	if err == nil {
		err = r.device.Wait(ticket)
	}
	if err != nil {
		return nil, err
	}
	copy(values, unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(to.Mapped()))), count))
	return values, nil
}
