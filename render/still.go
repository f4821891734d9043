package render

import (
	"context"
	"errors"
	"image"
	"math"
	"time"
	"unsafe"

	"karst/render/gpu"
)

// StillOptions says how [Renderer.Still] makes a picture.
type StillOptions struct {
	Samples  int
	Denoise  bool               // as the viewport does; otherwise the picture is the plain, unbiased mean
	Progress func(done float64) // from 0 to 1; may be nil
}

// ErrStarved is returned when not even the nearest chunks fit the budget.
var ErrStarved = errors.New("not enough GPU memory for the nearest chunks; raise --gpu-memory, or close other programs that use the GPU")

// offlineBudget is the GPU time of one submission when nobody is watching: far below any system's watchdog.
const offlineBudget = 250 * time.Millisecond

// Scouting finds the chunks a picture needs with a small one, which is much cheaper on a slow device.
const (
	scoutPixels = 128 * 72
	// Rounds after the eye's rays are content. Each lets light go a little deeper into the world.
	scoutLightRounds = 6
)

// Still makes the picture of a scene and waits for it. Read it with
// [Renderer.Screen] or [Renderer.Radiance].
func (r *Renderer) Still(ctx context.Context, s Scene, o StillOptions) error {
	if err := r.Load(ctx, s); err != nil {
		return err
	}
	r.progress = progress{}
	r.ResetTimers()
	plan := plan{denoise: o.Denoise, budget: offlineBudget, samples: max(o.Samples, 1)}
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

// countRays reads how many rays the last sample's paths walked. Counting them
// all as they go would cost the light pass an atomic add.
func (r *Renderer) countRays() error {
	if r.scene.View != Lit {
		return nil
	}
	samples, err := readBack[[4]uint16](r, r.targets.buffers[lightSamples], r.progress.shown.pixels())
	r.raysPerPath = 0
	for _, s := range samples {
		r.raysPerPath += float64(widen(s[3])) / float64(len(samples))
	}
	return err
}

// Load streams in what a scene's rays reach, and waits for it.
func (r *Renderer) Load(ctx context.Context, s Scene) error {
	if _, err := r.targets.fit(s.Width, s.Height); err != nil {
		return err
	}
	small := fullRung
	if r.device.Info().Kind == gpu.Software {
		small.scale = min(math.Sqrt(scoutPixels/float64(s.Width*s.Height)), 1)
	}
	unlit := s
	if s.View == Lit {
		unlit.View = Depth
	}
	for _, at := range []rung{small, fullRung} {
		if err := r.scout(ctx, unlit, at, 0); err != nil {
			return err
		}
	}
	return r.scout(ctx, s, small, scoutLightRounds)
}

// scout takes single samples until the eye's rays want nothing, and for up to so many rounds more.
func (r *Renderer) scout(ctx context.Context, s Scene, at rung, rounds int) error {
	for {
		r.progress = progress{seed: r.progress.seed}
		for r.progress.samples == 0 {
			if err := r.step(ctx, s, plan{budget: offlineBudget, samples: 1, rung: at}); err != nil {
				return err
			}
		}
		if !r.eyeWaits {
			if rounds--; rounds < 0 || r.progress.streamed == 0 {
				return nil
			}
		}
	}
}

// step takes one frame, and then waits for every chunk that its rays wanted.
func (r *Renderer) step(ctx context.Context, s Scene, work plan) error {
	for next := work; ; next.paused = true {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := errors.Join(r.frame(s, next), r.Wait()); err != nil {
			return err
		}
		stats := r.stream.Stats()
		if stats.Starved {
			return ErrStarved
		}
		if stats.Settled && len(r.wanted) == 0 && !r.marks.busy() {
			return nil
		}
		r.stream.Wait()
	}
}

// Screen returns the last picture as it is displayed.
func (r *Renderer) Screen() (*image.RGBA, error) {
	shown := r.progress.shown
	pixels, err := readBack[uint8](r, r.targets.buffers[screen], 4*shown.pixels())
	return &image.RGBA{Pix: pixels, Stride: 4 * shown.width, Rect: image.Rect(0, 0, shown.width, shown.height)}, err
}

// Radiance returns the last picture before exposure, in linear sRGB, row by row from the top.
func (r *Renderer) Radiance() ([][3]float32, error) {
	rgb := make([][3]float32, r.progress.shown.pixels())
	if r.params.plain == 1 {
		mean, err := readBack[[4]float32](r, r.targets.buffers[plainMean], len(rgb))
		for i := range mean {
			rgb[i] = [3]float32(mean[i][:3])
		}
		return rgb, err
	}
	halves, err := readBack[[4]uint16](r, r.targets.buffers[picture], len(rgb))
	for i, h := range halves {
		rgb[i] = [3]float32{widen(h[0]), widen(h[1]), widen(h[2])}
	}
	return rgb, err
}

// widen converts a half float that is finite and not negative.
func widen(half uint16) float32 { return math.Float32frombits(uint32(half&0x7fff)<<13) * 0x1p112 }

// readBack waits for the GPU and returns the start of a buffer.
func readBack[T any](r *Renderer, from *gpu.Buffer, count int) ([]T, error) {
	if count == 0 {
		return nil, errors.New("there is no picture yet")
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
