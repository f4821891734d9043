package bench

import (
	"time"

	"karst/render"
)

// Walk measures the rays alone.
func (r *Rig) Walk(load Loader) error {
	s, err := r.stage(load())
	if err != nil {
		return err
	}
	defer s.close()
	return s.walk()
}

// walk times the rays alone, and then the whole of a plain sample, from the scene's own camera.
func (s *stage) walk() error {
	var primary, paths []time.Duration
	var rays int64
	var plain time.Duration
	if err := s.Still(s.rig.Ctx, s.scene, render.StillOptions{Samples: 8}); err != nil {
		return err
	}
	for _, p := range s.Metrics().Passes {
		plain += p.GPU * time.Duration(s.rig.Width*s.rig.Height) / time.Duration(s.Metrics().PrimaryRays)
	}
	for range timedFrames {
		first, _, err := s.TimeWalk(0)
		if err != nil {
			return err
		}
		all, walked, err := s.TimeWalk(3)
		if err != nil {
			return err
		}
		primary, paths, rays = append(primary, first), append(paths, all), walked
	}
	s.rig.time("walk.primary", quantile(primary, 0.5), "GPU time of a ray a pixel, median of 41")
	s.rig.time("walk.paths", quantile(paths, 0.5), "of that and three diffuse bounces")
	s.rig.Add(Figure{"walk.rate", float64(rays) / max(quantile(paths, 0.5).Seconds(), 1e-9) / 1e6, "M/s", "rays in those paths"})
	s.rig.time("sample.plain", plain, "GPU time of one unbiased sample, with its light")
	return nil
}
