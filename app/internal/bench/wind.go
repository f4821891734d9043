package bench

import (
	"fmt"
	"time"

	"karst/exchange"
)

// Wind measures what swaying and waves add to the glade's moving frame, and how near the picture is while they play.
func (r *Rig) Wind() error {
	s, err := r.loaded(exchange.FromTemplate("glade", 1))
	if err != nil {
		return err
	}
	defer s.close()
	var calm time.Duration
	for _, with := range []struct {
		name, what string
		strength   float64
	}{{"off", "with no wind", 0}, {"on", "with waves and sway", 1}} {
		s.scene.Look.Wind.Sway, s.scene.Look.Wind.Waves, s.scene.Blow = with.strength, with.strength, s.scene.LookSeconds()
		start := timed(func() { err = s.Load(r.Ctx, s.scene) })
		var m motion
		for range 2 { // the first finds what the camera comes to
			if err == nil {
				m, err = s.move()
			}
		}
		if err != nil {
			return err
		}
		frame := quantile(m.totals, 0.5)
		r.time("wind."+with.name, frame, "GPU time of the glade's moving frame "+with.what+":"+m.parts())
		if held := s.Metrics().Sway; calm == 0 {
			calm = frame
		} else {
			r.Add(Figure{"wind.share", 100 * float64(frame-calm) / float64(calm), "%", "what the wind adds to it"})
			r.time("wind.start", start, fmt.Sprintf("to make %d chunks ready, with %.1f million voxels in %d bricks", held.Chunks, float64(held.Voxels)/1e6, held.Bricks))
			r.bytes("wind.memory", held.Bytes, "of the GPU's pool that they take")
			r.time("wind.sync", s.Metrics().Sync, "the CPU's time to bring the mirror up to date, in the last of those frames")
		}
	}
	return s.playing()
}

// settledFrame stands for the converged picture. Its noise is far below that of a playing one.
const settledFrame = 256

// playing holds the picture of a second's wind, from a still camera, against the converged one at its last time.
func (s *stage) playing() error {
	if _, err := s.screenAt(restingFrame); err != nil {
		return err
	}
	for range 60 {
		s.scene.Blow += 1.0 / 60
		if _, _, err := s.frame(); err != nil {
			return err
		}
	}
	live, err := s.Screen()
	if err != nil {
		return err
	}
	converged, err := s.screenAt(settledFrame)
	if err != nil {
		return err
	}
	s.rig.Add(Figure{"wind.psnr_playing", psnr(live, converged), "dB", fmt.Sprintf("a playing frame against frame %d at the same time", settledFrame)})
	s.scene.Blow -= 0.25
	earlier, err := s.screenAt(settledFrame)
	if err == nil {
		s.rig.Add(Figure{"wind.psnr_earlier", psnr(live, earlier), "dB", "and against that of a quarter of a second before"})
	}
	return err
}
