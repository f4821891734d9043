package bench

import (
	"fmt"
	"runtime"
	"time"

	"karst/exchange"
	"karst/internal/memo"
	"karst/procgen"
	"karst/render"
)

// landscapes lists the templates that have one.
func landscapes() (names []string) {
	for _, t := range procgen.Templates() {
		if t.Name != "rock" && t.Name != "empty" {
			names = append(names, t.Name)
		}
	}
	return names
}

// Streaming measures the time from nothing to each template's first complete picture, as render --frames 1 makes it.
func (r *Rig) Streaming() error {
	for _, name := range landscapes() {
		memo.Forget()
		runtime.GC()
		start := time.Now()
		s, err := r.stage(exchange.FromTemplate(name, 1))
		if err != nil {
			return err
		}
		err = s.Still(r.Ctx, s.scene, render.StillOptions{Samples: 1, Denoise: true})
		took, made := time.Since(start), s.store.Stats().Generated
		if s.close(); err != nil {
			return err
		}
		r.time(name+".first_picture", took, fmt.Sprintf("from nothing to the first complete picture, for which %d chunks were made", made))
	}
	return r.Device.SaveCache()
}

// Templates measures the moving frame of each template that has a landscape, at two scales.
func (r *Rig) Templates() error { return r.eachTemplate((*stage).scales) }

func (r *Rig) eachTemplate(measure func(s *stage, name string) error) error {
	for _, name := range landscapes() {
		s, err := r.loaded(exchange.FromTemplate(name, 1))
		if err != nil {
			return err
		}
		err = measure(s, name)
		if s.close(); err != nil {
			return err
		}
	}
	return nil
}

func (s *stage) scales(name string) error {
	for _, scale := range []float64{1, 1.5} {
		s.scene.Look.Quality.Scale = scale
		m, err := s.move()
		if err != nil {
			return err
		}
		s.rig.time(fmt.Sprintf("%s.frame_%g", name, scale), quantile(m.totals, 0.5), "GPU time of a moving frame:"+m.parts())
		if scale == 1 {
			s.rig.time(name+".denoise", quantile(m.denoise, 0.5), "of that, the denoiser")
		}
	}
	return nil
}
