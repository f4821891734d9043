package bench

import (
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"karst/exchange"
	"karst/internal/memo"
	"karst/render"
	"karst/scene/course"
	"karst/viewport"
	"karst/world"
)

// The descent takes this long. Reading a frame back to look for holes takes longer than drawing it, so only some are.
const (
	descentTime = 10 * time.Second
	searchEvery = 10 // frames
)

// A descent is the flight from orbit to the planet template's opening view.
type descent struct {
	*stage
	orbit, ground world.Camera
}

// fly takes it in real time, with chunks made on the way, and calls after with each frame. Frames
// are taken as fast as they come, since a GPU that waits for the display lowers its clock.
func (d descent) fly(after func(render.Status) error) error {
	memo.Forget()
	d.Reset()
	d.store.Forget()
	d.scene.Camera = d.orbit
	if err := d.Load(d.rig.Ctx, d.scene); err != nil {
		return err
	}
	if _, err := d.move(); err != nil {
		return err
	}
	for start, before, done := time.Now(), d.clock, 0.0; done < 1; {
		done, d.clock = min(float64(time.Since(start))/float64(descentTime), 1), before.Add(time.Since(start))
		d.scene.Camera = course.Leap(d.ground.Globe, d.orbit, d.ground, course.Eased(done, 0, 0))
		d.ResetTimers()
		status, _, err := d.frame()
		if err == nil {
			err = after(status)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Descent flies once to look for holes, and once more for its times.
func (r *Rig) Descent() error {
	s, err := r.stage(exchange.FromTemplate("planet", 1))
	if err != nil {
		return err
	}
	defer s.close()
	globe := s.scene.World.Globe()
	d := descent{stage: s, ground: s.scene.Camera.On(globe)}
	d.orbit = viewport.FromOrbit(d.ground, float64(r.Width)/float64(r.Height))
	var frames, holes, searched int64
	err = d.fly(func(status render.Status) error {
		if frames++; frames%searchEvery != 0 {
			return nil
		}
		found, err := s.holes(status.Traced)
		holes, searched = holes+found, searched+int64(status.Traced.X*status.Traced.Y)
		return err
	})
	if err != nil {
		return err
	}
	var gpu, syncs []time.Duration
	var decades [10]motion // by the digits of the height
	var gpuPeak, ramPeak int64
	err = d.fly(func(render.Status) error {
		m, held := s.Metrics(), s.store.Stats()
		decades[int(math.Log10(max(globe.Clearance(s.scene.Camera.Eye), 1)))].add(m)
		gpu, syncs = append(gpu, m.FrameGPU), append(syncs, m.Sync)
		gpuPeak, ramPeak = max(gpuPeak, m.VoxelBytes), max(ramPeak, held.Bytes+held.KeptBytes)
		return nil
	})
	if err != nil {
		return err
	}
	r.time("descent.gpu_median", quantile(gpu, 0.5), "GPU time of a frame")
	r.time("descent.gpu_p99", quantile(gpu, 0.99), "at the 99th percentile")
	r.time("descent.gpu_worst", quantile(gpu, 1), "the slowest")
	for digits, m := range slices.Backward(decades[:]) {
		if m.totals != nil {
			r.time(fmt.Sprintf("descent.gpu_from_1e%d", digits), quantile(m.totals, 1), "the slowest from so many voxels up, and the medians:"+m.parts())
		}
	}
	r.time("descent.sync_median", quantile(syncs, 0.5), "CPU time to bring the mirror up to date")
	r.time("descent.sync_p99", quantile(syncs, 0.99), "at the 99th percentile")
	r.bytes("descent.gpu_peak", gpuPeak, "in the pool")
	r.bytes("descent.store_peak", ramPeak, "of chunks in RAM")
	r.bytes("descent.heap", liveHeap(), "of live Go heap at the end")
	r.Add(Figure{"descent.holes", float64(holes), "", fmt.Sprintf("of %d pixels that were searched showed a missing chunk, or the sky through the globe", searched)})
	return nil
}

// holes counts the pixels of the last frame that met a missing chunk, or met nothing although they look well below the horizon.
func (s *stage) holes(size image.Point) (count int64, err error) {
	hits, err := s.Hits()
	lens, globe := s.scene.Lens(), s.scene.World.Globe()
	up, margin := globe.Up(lens.Eye), 3*lens.HalfHeight/float64(size.Y)
	horizon := -math.Sin(globe.Dip(globe.Height(lens.Eye)) + margin)
	for i, hit := range hits {
		if hit.Found {
			continue
		}
		dir := lens.Direction((float64(i%size.X)+0.5)/float64(size.X), (float64(i/size.X)+0.5)/float64(size.Y))
		if hit.Unknown || dir.Normalize().Dot(up) < horizon {
			count++
		}
	}
	return count, err
}
