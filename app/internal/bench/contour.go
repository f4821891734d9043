package bench

import (
	"time"

	"karst/render/look"
)

// Contour measures a moving frame with each shape of rock.
func (r *Rig) Contour(load Loader) error {
	s, err := r.loaded(load())
	if err != nil {
		return err
	}
	defer s.close()
	var frames [2]time.Duration
	for i, shape := range []look.Shape{look.Blocky, look.Contour} {
		s.scene.Look.Surface.Shape = shape
		m, err := s.move()
		if err != nil {
			return err
		}
		frames[i] = quantile(m.totals, 0.5)
		r.time("contour.frame_"+[]string{"off", "on"}[i], frames[i], "GPU time of a moving frame:"+m.parts())
	}
	r.Add(Figure{"contour.share", 100 * float64(frames[1]-frames[0]) / float64(max(frames[1], 1)), "%", "of the frame"})
	return nil
}
