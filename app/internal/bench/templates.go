package bench

import (
	"fmt"

	"karst/exchange"
	"karst/procgen"
)

// Templates measures the moving frame of each template that has a landscape, at two scales.
func (r *Rig) Templates() error {
	for _, t := range procgen.Templates() {
		if t.Name == "rock" || t.Name == "empty" {
			continue
		}
		s, err := r.loaded(exchange.FromTemplate(t.Name, 1))
		if err != nil {
			return err
		}
		err = s.scales(t.Name)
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
		s.rig.time(fmt.Sprintf("%s.frame_%g", name, scale), quantile(m.totals, 0.5), "GPU time of a moving frame:"+m.parts(s))
		if scale == 1 {
			s.rig.time(name+".denoise", quantile(m.denoise, 0.5), "of that, the denoiser")
		}
	}
	return nil
}
