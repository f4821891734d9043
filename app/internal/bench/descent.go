package bench

import (
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"karst/exchange"
	"karst/scene/course"
	"karst/viewport"
)

// The descent takes 15 s at 60 frames a second. Reading a frame back to look for holes takes longer than drawing it, so only some are.
const (
	descentFrames = 900
	searchEvery   = 15
)

// Descent measures the flight from orbit to the planet template's opening view, in real time, with chunks made on the way.
func (r *Rig) Descent() error {
	s, err := r.stage(exchange.FromTemplate("planet", 1))
	if err != nil {
		return err
	}
	defer s.close()
	globe := s.scene.World.Globe()
	ground := s.scene.Camera.On(globe)
	orbit := viewport.FromOrbit(ground, float64(r.Width)/float64(r.Height))
	s.scene.Camera = orbit
	if err := s.Load(r.Ctx, s.scene); err != nil {
		return err
	}
	if _, err := s.move(); err != nil {
		return err
	}
	var gpu, syncs []time.Duration
	var decades [10]motion // by the digits of the height
	var gpuPeak, ramPeak, holes, searched int64
	for i := range descentFrames + 1 {
		s.scene.Camera = course.Leap(globe, orbit, ground, course.Eased(float64(i)/descentFrames, 0, 0))
		s.ResetTimers()
		status, wall, err := s.frame()
		if err != nil {
			return err
		}
		m, held := s.Metrics(), s.store.Stats()
		s.clock = s.clock.Add(time.Second / 60)
		decades[int(math.Log10(max(globe.Clearance(s.scene.Camera.Eye), 1)))].add(m)
		gpu, syncs = append(gpu, m.FrameGPU), append(syncs, m.Sync)
		gpuPeak, ramPeak = max(gpuPeak, m.VoxelBytes), max(ramPeak, held.Bytes+held.KeptBytes)
		if i%searchEvery == 0 {
			var found int64
			if wall += timed(func() { found, err = s.holes(status.Traced) }); err != nil {
				return err
			}
			holes, searched = holes+found, searched+int64(status.Traced.X*status.Traced.Y)
		}
		time.Sleep(time.Second/60 - wall)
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
